//! Replies about matches by their results: the list of past ones, and one match's score.

use jiff::{Timestamp, tz::TimeZone};

use super::{Button, Content, fair_deal, names, outcome, settings, sheet};
use crate::{
    i18n::{escape, html, plain},
    service::{
        Cursor, Venue,
        history::{Listed, Listing, Summary},
    },
    table::{Language, Place},
    telegram::action::{Action, Page, TableAction},
};

const ROUNDS_ACROSS: usize = 8;

/// Who is reading, in which chat, and in which time zone.
pub struct Reader<'a> {
    pub language: Language,
    pub place: Place,
    pub zone: &'a TimeZone,
}

impl Reader<'_> {
    pub(super) fn time(&self, format: &str, time: Option<Timestamp>) -> Option<String> {
        time.map(|time| time.to_zoned_datetime(self.zone.clone()).strftime(format).to_string())
    }

    fn date(&self, format_key: &str, time: Option<Timestamp>) -> Option<String> {
        self.time(&plain!(self.language, format_key), time)
    }

    /// A date and a time of day, with its zone: the bot's may not be the reader's.
    fn moment(&self, time: Option<Timestamp>) -> Option<String> {
        let offset = self.time("%:::z", time).filter(|offset| offset != "+00").unwrap_or_default();
        Some(format!("{} UTC{offset}", self.date("date-time", time)?))
    }

    /// In private, where a match was played. A group knows that already.
    fn title(&self, venue: &Venue) -> Option<String> {
        (!self.place.is_group()).then(|| escape(&names::table_title(self.language, venue, None)))
    }

    fn length(&self, played: u8, rounds: u8, has_ended: bool) -> String {
        let progress = html!(self.language, "sheet-progress", played = played, rounds = rounds);
        match has_ended {
            false => progress,
            true if played == rounds => html!(self.language, "rounds", count = rounds),
            true => format!("{}: {progress}", html!(self.language, "history-stopped")),
        }
    }

    fn entry(&self, number: u8, listed: &Listed) -> Vec<String> {
        let date = self.moment(listed.ended_at).unwrap_or_default();
        let mut lines = vec![format!("<b>{number}. {date}</b>")];
        let length = self.length(listed.played, listed.rules.rounds(), true);
        let about = self.title(&listed.venue).into_iter().chain([length]);
        lines.push(about.collect::<Vec<_>>().join(" · "));
        lines.extend(settings::opposition(self.language, listed.level, listed.is_hinted));
        let labels = names::labels(self.language, &listed.players, names::WIDTH);
        lines.extend(labels.iter().zip(listed.results).map(|(name, result)| {
            let cup = if result.won { " 🏆" } else { "" };
            format!("{} — {}{cup}", escape(name), result.total)
        }));
        lines
    }
}

pub fn list(reader: &Reader, Listing { matches, newer, older }: &Listing) -> Content {
    let language = reader.language;
    if matches.is_empty() && newer.or(*older).is_none() {
        return Content::text(html!(language, "history-empty"))
            .row([Button::new_game(language, reader.place.is_group())]);
    }
    let title = if newer.is_some() { "history-earlier" } else { "history-title" };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, title)]], Vec::new());
    for (number, listed) in (1..).zip(matches) {
        paragraphs.push(reader.entry(number, listed));
        let day = reader.date("date-short", listed.ended_at).unwrap_or_default();
        let opens = Action::At(listed.bookmark.table, TableAction::Score);
        buttons.push(Button::labelled(format!("{number} · {day}"), opens));
    }
    paragraphs.push(vec![html!(language, "history-hint")]);
    let turns = [
        newer.map(|_| ("button-newest", Cursor::Newest)),
        newer.map(|bookmark| ("button-newer", Cursor::After(bookmark))),
        older.map(|bookmark| ("button-older", Cursor::Before(bookmark))),
        older.map(|_| ("button-oldest", Cursor::Oldest)),
    ];
    let turn = |(key, cursor)| Button::new(language, key, Action::Page(Page::History(cursor)));
    Content::of(paragraphs)
        .grid(buttons, 3)
        .row(turns.into_iter().flatten().map(turn))
        .row([Button::new(language, "button-csv", Action::Csv(None))])
}

/// Where, when and how a match was played.
pub fn about(reader: &Reader, summary: &Summary) -> Vec<String> {
    let lines = [
        reader.title(&summary.venue),
        reader.moment(summary.ended_at),
        settings::house_rules(reader.language, summary.sheet.rules),
        settings::opposition(reader.language, summary.level, summary.is_hinted),
    ];
    lines.into_iter().flatten().collect()
}

pub fn score(reader: &Reader, summary: &Summary, counting: Vec<String>, has_code: bool) -> Content {
    let (language, Summary { table, sheet, .. }) = (reader.language, summary);
    let (played, rounds) = (sheet.rounds.len() as u8, sheet.rules.rounds());
    let (has_ended, names) =
        (summary.ended_at.is_some(), names::labels(language, &summary.players, names::WIDTH));
    let length = reader.length(played, rounds, has_ended);
    let mut lines = vec![format!("{} · {length}", html!(language, "sheet-title"))];
    lines.extend(about(reader, summary));
    lines.extend(sheet::lines(language, &names, sheet));
    lines.extend(summary.has_replay().then(|| html!(language, "sheet-rounds-hint")));
    let shares = outcome::shares(language, &names, &summary.seats);
    let content = Content::of([lines, counting, shares]);
    let fair_deal = has_code.then(|| fair_deal::button(language, *table));
    if !summary.has_replay() {
        return content.row(fair_deal);
    }
    // A stopped match has dealt one round more than it has played.
    let round = |number: u8| {
        Button::labelled(number.to_string(), Action::Page(Page::Round(*table, number)))
    };
    content
        .grid((1..=rounds.min(played + 1)).map(round).collect(), ROUNDS_ACROSS)
        .row([
            Button::new(language, "button-review", Action::At(*table, TableAction::Review)),
            Button::new(language, "button-export", Action::At(*table, TableAction::Export)),
        ])
        .row(summary.daily().map(|day| {
            Button::new(language, "button-daily-result", Action::Page(Page::Daily(day)))
        }))
        .row(fair_deal)
}
