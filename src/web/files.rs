//! The page's files, which are part of the binary.
//!
//! Every file but the page itself has the build in its path, so a client keeps it for good and still
//! never mixes two builds.

use std::{
    collections::HashMap,
    io::Write,
    sync::{LazyLock, OnceLock},
};

use axum::{
    extract::{Path, RawQuery},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use crate::{i18n, table::Language};

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/app/", $name)))),*]
    };
}

const PAGE: &str = include_str!("../../assets/app/index.html");
pub const TYPES: &str = include_str!("../../assets/app/types.d.ts");
pub const SOURCES: &[(&str, &str)] = embedded![
    "base.css" "table.css" "screens.css" "actions.js" "api.js" "cards.js" "chart.js" "choices.js"
    "coach.js" "daily.js" "history.js" "league.js" "pages.css" "pages.js" "replay.js" "stats.js"
    "retry.js" "talk.js" "turning.js"
    "controls.js" "dom.js" "faces.js" "frames.js" "home.js" "input.js" "layout.js" "lobby.js"
    "main.js" "moves.js" "notation.js" "panels.js" "playback.js" "prompt.js" "result.js" "review.js"
    "score.js" "seats.js" "sheets.js" "state.js" "sync.js" "table.js" "telegram.js" "theme.js"
    "words.js"
];

/// It changes with the page's files, its words and the API's types.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let sources = SOURCES.iter().map(|(_, text)| *text);
    let texts = sources.chain([PAGE, TYPES]).chain(Language::ALL.map(i18n::source));
    hex::encode(&texts.fold(Sha256::new(), Digest::chain_update).finalize()[..6])
});

struct File {
    kind: &'static str,
    text: &'static str,
    gzipped: OnceLock<Vec<u8>>,
}

static INDEX: LazyLock<File> = LazyLock::new(|| {
    // Naming every module in the page saves a round trip for each level of imports.
    let link = |(name, _): &(&str, _)| {
        let kind = if name.ends_with(".css") { "stylesheet" } else { "modulepreload" };
        format!(r#"<link rel="{kind}" href="v/{{build}}/{name}">"#)
    };
    let page = PAGE.replace("{links}", &SOURCES.iter().map(link).collect::<String>());
    File::new("text/html; charset=utf-8", page.replace("{build}", &BUILD).leak())
});

static FILES: LazyLock<HashMap<String, File>> = LazyLock::new(|| {
    let sources = SOURCES.iter().map(|&(name, text)| {
        let kind = match name.ends_with(".css") {
            true => "text/css; charset=utf-8",
            false => "text/javascript; charset=utf-8",
        };
        (name.to_owned(), File::new(kind, text))
    });
    let words = Language::ALL.map(|language| {
        let json = serde_json::Value::from(i18n::catalog::catalog(language)).to_string();
        (format!("{}.json", <&str>::from(language)), File::new("application/json", json.leak()))
    });
    sources.chain(words).collect()
});

impl File {
    fn new(kind: &'static str, text: &'static str) -> Self {
        Self { kind, text, gzipped: OnceLock::new() }
    }

    fn respond(&'static self, request: &HeaderMap, caching: &'static str) -> Response {
        let tag = format!("W/\"{}\"", *BUILD);
        let has = |name, part: &str| {
            request
                .get(name)
                .and_then(|value| value.to_str().ok())
                .is_some_and(|v| v.contains(part))
        };
        let headers = [
            (header::CONTENT_TYPE, self.kind),
            (header::CACHE_CONTROL, caching),
            (header::ETAG, &tag),
            (header::VARY, "accept-encoding"),
        ];
        if has(header::IF_NONE_MATCH, &BUILD) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if has(header::ACCEPT_ENCODING, "gzip") {
            let gzipped: &[u8] = self.gzipped.get_or_init(|| gzip(self.text));
            (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response()
        } else {
            (headers, self.text).into_response()
        }
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let written = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    written.expect("writing to memory cannot fail")
}

/// The page's links are relative, and need the slash.
pub async fn add_slash(RawQuery(query): RawQuery) -> Redirect {
    Redirect::temporary(&query.map_or("app/".into(), |query| format!("app/?{query}")))
}

pub async fn page(request: HeaderMap) -> Response {
    INDEX.respond(&request, "no-cache")
}

pub async fn file(Path((build, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    match FILES.get(&name).filter(|_| build == *BUILD) {
        Some(file) => file.respond(&request, "public, max-age=31536000, immutable"),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
