//! What `/export` sends: a match's record, and a chat's results as a spreadsheet.

use csv::{Terminator, WriterBuilder};
use serde::{Deserialize, Serialize};

use super::{
    Button, Content,
    history::{self, Reader},
    names, settings,
};
use crate::{
    game::Record,
    i18n::{html, plain},
    service::{
        Venue,
        history::{Listed, Listing, Replay, Summary},
    },
    table::Setting,
    telegram::action::Action,
};

const COLUMNS: [&str; 12] = [
    "csv-match",
    "csv-ended",
    "csv-where",
    "csv-rounds",
    "csv-played",
    "csv-rules",
    "csv-level",
    "csv-hints",
    "csv-player",
    "csv-total",
    "csv-place",
    "csv-exact",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub text: String,
    pub caption: Content,
}

/// A match's record as a JSON file. It shows every deal, so the match must be over.
pub fn record(
    reader: &Reader,
    summary: &Summary,
    Replay { table, game, salt }: &Replay,
) -> Document {
    let names = names::full_names(reader.language, &summary.players);
    let record = Record::new(game, [0, 1, 2].map(|seat| names[seat].clone()))
        .with_hinted(summary.is_hinted)
        .with_proof(game, salt.as_ref());
    let about = [vec![html!(reader.language, "export-caption")], history::about(reader, summary)];
    let proof = salt.map(|_| html!(reader.language, "export-proof"));
    Document {
        name: format!("alenkin-{}.json", table.id.0),
        text: record.to_json() + "\n",
        caption: Content::of([about.concat(), Vec::from_iter(proof)]).row([Button::new(
            reader.language,
            "button-csv",
            Action::Csv(None),
        )]),
    }
}

/// A row for each seat of each match, oldest first. `None` if there are no matches.
pub fn spreadsheet(reader: &Reader, Listing { matches, older, .. }: &Listing) -> Option<Document> {
    let (language, newest) = (reader.language, matches.first()?);
    // Excel reads a file as UTF-8 only if it has a byte order mark, and expects its own locale's delimiter.
    let mut writer = WriterBuilder::new()
        .delimiter(plain!(language, "csv-delimiter").as_bytes()[0])
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    let heading = COLUMNS.map(|key| plain!(language, key));
    for row in [heading].into_iter().chain(matches.iter().rev().flat_map(|one| rows(reader, one))) {
        writer.write_record(row).ok()?;
    }
    let earlier = older
        .map(|bookmark| Button::new(language, "button-csv-earlier", Action::Csv(Some(bookmark))));
    let zone = reader.zone.iana_name().unwrap_or("UTC");
    Some(Document {
        name: format!("alenkin-results-{}.csv", reader.time("%F", newest.ended_at)?),
        text: String::from_utf8(writer.into_inner().ok()?).ok()?,
        caption: Content::text(html!(language, "csv-caption", count = matches.len(), zone = zone))
            .row(earlier),
    })
}

fn rows(reader: &Reader, listed: &Listed) -> [[String; COLUMNS.len()]; 3] {
    let language = reader.language;
    let title = match &listed.venue {
        Venue::Group(title) => as_text(&names::visible(title)),
        other => names::table_title(language, other, None),
    };
    let about = [
        listed.bookmark.table.0.to_string(),
        reader.time("%F %R", listed.ended_at).unwrap_or_default(),
        title,
        listed.rules.rounds().to_string(),
        listed.played.to_string(),
        settings::house_rules(language, listed.rules).unwrap_or_default(),
        listed
            .level
            .map(|level| settings::label(language, Setting::Level(level)))
            .unwrap_or_default(),
        if listed.is_hinted { plain!(language, "csv-yes") } else { String::new() },
    ];
    let names = names::full_names(language, &listed.players);
    std::array::from_fn(|seat| {
        let result = listed.results[seat];
        let place = result.place.map(|place| place.to_string()).unwrap_or_default();
        let own =
            [as_text(&names[seat]), result.total.to_string(), place, result.exact.to_string()];
        let mut cells = about.iter().cloned().chain(own);
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date. One also follows
/// a comma or a semicolon, where a program of another locale would start a new cell.
fn as_text(name: &str) -> String {
    let guarded = |(index, part): (usize, &str)| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let is_value =
            index == 0 && start.starts_with(|c: char| c.is_ascii_digit() || "#$(.,".contains(c));
        format!("{}{part}", if is_formula || is_value { "'" } else { "" })
    };
    name.split_inclusive([',', ';']).enumerate().map(guarded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_and_an_ordinary_one_stays_as_it_is() {
        for name in ["=1+1", "+7 900", "-Аня-", "@anya", "＝1", "\"=1", "007", "1/2", "#N/A"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(as_text("a,=1; -2"), "a,'=1;' -2");
        for name in ["Аня", "Анна-Мария", "O'Neil, 2nd", "<b>_x", "🔥"] {
            assert_eq!(as_text(name), name);
        }
    }
}
