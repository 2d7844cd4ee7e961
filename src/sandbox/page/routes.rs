//! The page's files, and what its visitor does as one of the three people.

use std::time::Duration;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, Query, Request, State},
    http::{
        HeaderValue, StatusCode,
        header::{
            CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST,
            X_CONTENT_TYPE_OPTIONS,
        },
    },
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::timeout;

use super::{Language, TryOut};
use crate::sandbox::{
    Message, TapAnswer, WriteOptions,
    methods::{ANSWERABLE_FOR, LONGEST_TEXT},
};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 8] = [
    ("/", "text/html; charset=utf-8", include_str!("../../../assets/page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../../../assets/page/style.css")),
    ("/main.js", SCRIPT, include_str!("../../../assets/page/main.js")),
    ("/api.js", SCRIPT, include_str!("../../../assets/page/api.js")),
    ("/dock.js", SCRIPT, include_str!("../../../assets/page/dock.js")),
    ("/messages.js", SCRIPT, include_str!("../../../assets/page/messages.js")),
    ("/markup.js", SCRIPT, include_str!("../../../assets/page/markup.js")),
    ("/words.js", SCRIPT, include_str!("../../../assets/page/words.js")),
];
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LARGEST_BODY: usize = 64 << 10;

type Result<T> = std::result::Result<T, (StatusCode, &'static str)>;

pub fn router(try_out: TryOut) -> Router {
    let files = FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)))
    });
    files
        .route("/api/open", post(open))
        .route("/api/state", get(state))
        .route("/api/say", post(say))
        .route("/api/tap", post(tap))
        .route("/api/launch", post(launch))
        .route("/files/{chat}/{message}", get(file))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn(require_local_host))
        .with_state(try_out)
}

/// Guards against DNS rebinding. Another site's forms cannot post here either, since they send no JSON.
async fn require_local_host(request: Request, next: Next) -> Result<Response> {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.split(':').next().unwrap_or_default();
    if name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return Err((StatusCode::FORBIDDEN, "open this page at 127.0.0.1 or localhost"));
    }
    let mut response = next.run(request).await;
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    Ok(response)
}

#[derive(Deserialize)]
struct OpenBody {
    language: Language,
}

async fn open(
    State(page): State<TryOut>,
    Json(OpenBody { language }): Json<OpenBody>,
) -> StatusCode {
    page.open(language).await;
    StatusCode::NO_CONTENT
}

#[derive(Deserialize)]
struct Since {
    after: Option<String>,
}

async fn state(State(page): State<TryOut>, Query(Since { after }): Query<Since>) -> Json<Value> {
    let changed = page.telegram.wait_until(|world| Some(page.version(world)) != after);
    let _ = timeout(LONGEST_WAIT, changed).await;
    Json(page.telegram.look(|world| page.state(world)))
}

#[derive(Deserialize)]
struct SayBody {
    person: i64,
    chat: i64,
    text: String,
}

async fn say(State(page): State<TryOut>, Json(body): Json<SayBody>) -> Result<StatusCode> {
    let SayBody { person, chat, text } = body;
    check_sender(&page, person, chat)?;
    if !(1..=LONGEST_TEXT).contains(&text.trim().chars().count()) {
        return Err((StatusCode::BAD_REQUEST, "a message has 1 to 4096 characters"));
    }
    page.telegram.act(|world| world.write(person, chat, &text, WriteOptions::default()));
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
struct TapBody {
    person: i64,
    chat: i64,
    message: i32,
    data: String,
}

async fn tap(State(page): State<TryOut>, Json(body): Json<TapBody>) -> Result<Json<TapAnswer>> {
    let TapBody { person, chat, message, data } = body;
    check_sender(&page, person, chat)?;
    let tap = page.telegram.act(|world| world.tap(person, chat, message, &data));
    let answered = page.telegram.wait_until(|world| world.answer(tap).is_some());
    let _ = timeout(ANSWERABLE_FOR, answered).await;
    let answer = page.telegram.look(|world| world.answer(tap).cloned());
    answer.map(Json).ok_or((StatusCode::GATEWAY_TIMEOUT, "the bot has not answered"))
}

#[derive(Deserialize)]
struct LaunchBody {
    person: i64,
    start_param: Option<String>,
}

/// The signed data with which a person's client opens the Mini App.
async fn launch(State(page): State<TryOut>, Json(body): Json<LaunchBody>) -> Result<Json<String>> {
    check_sender(&page, body.person, body.person)?;
    Ok(Json(page.telegram.look(|world| world.init_data(body.person, body.start_param.as_deref()))))
}

fn check_sender(page: &TryOut, person: i64, chat: i64) -> Result<()> {
    let stranger = (StatusCode::BAD_REQUEST, "there is no such person in this chat");
    page.may_write(person, chat).then_some(()).ok_or(stranger)
}

async fn file(State(page): State<TryOut>, Path((chat, id)): Path<(i64, i32)>) -> Result<Response> {
    match page.telegram.look(|world| world.chats.get(&chat)?.messages.get(&id).cloned()) {
        Some(Message { photo: Some(photo), .. }) => {
            Ok(([(CONTENT_TYPE, "image/png")], photo.png.to_vec()).into_response())
        }
        Some(Message { file: Some((name, contents)), .. }) => {
            let name: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
            let disposition = format!("attachment; filename*=UTF-8''{}", name.replace('+', "%20"));
            Ok(([(CONTENT_DISPOSITION, disposition)], contents.into_bytes()).into_response())
        }
        _ => Err((StatusCode::NOT_FOUND, "there is no such file")),
    }
}
