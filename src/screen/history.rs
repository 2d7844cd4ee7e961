//! Replies about matches by their results: the list of past ones, and one match's score.

use jiff::{Timestamp, tz::TimeZone};

use super::{
    Button, Content, names, outcome, settings, sheet,
    words::{escape, html, plain},
};
use crate::{
    action::{Action, Verb},
    game::Seat,
    history::Summary,
    id::Place,
    language::Language,
};

/// Who is reading, where, and by what clock.
pub struct Reader<'a> {
    pub language: Language,
    pub place: Place,
    pub zone: &'a TimeZone,
}

impl Reader<'_> {
    fn date(&self, format_key: &str, time: Option<Timestamp>) -> Option<String> {
        let format = plain!(self.language, format_key);
        time.map(|time| time.to_zoned_datetime(self.zone.clone()).strftime(&format).to_string())
    }

    /// In private, where a match was played. A group knows that already.
    fn title(&self, summary: &Summary) -> Option<String> {
        let title = || escape(&names::table_title(self.language, summary.title.as_deref(), None));
        (!self.place.is_group()).then(title)
    }

    fn length(&self, summary: &Summary) -> String {
        let (played, rounds) = (summary.sheet.rounds.len(), summary.sheet.rules.rounds());
        let progress = html!(self.language, "sheet-progress", played = played, rounds = rounds);
        match summary.ended_at {
            None => progress,
            Some(_) if summary.sheet.is_complete() => {
                html!(self.language, "rounds", count = rounds)
            }
            Some(_) => format!("{}: {progress}", html!(self.language, "history-stopped")),
        }
    }
}

pub fn list(reader: &Reader, summaries: &[Summary]) -> Content {
    let language = reader.language;
    if summaries.is_empty() {
        return Content::text(html!(language, "history-empty"))
            .row([Button::new_game(language, reader.place.is_group())]);
    }
    let mut paragraphs = vec![vec![html!(language, "history-title")]];
    let mut buttons = Vec::new();
    for (number, summary) in (1..).zip(summaries) {
        let date = reader.date("date-time", summary.ended_at).unwrap_or_default();
        let mut lines = vec![format!("<b>{number}. {date}</b>")];
        let about = reader.title(summary).into_iter().chain([reader.length(summary)]);
        lines.push(about.collect::<Vec<_>>().join(" · "));
        lines.extend(settings::opposition(language, summary.level, summary.is_hinted));
        let (totals, winners) = (summary.sheet.totals(), summary.sheet.winners());
        let labels = names::labels(language, &summary.players, names::WIDTH);
        lines.extend(Seat::ALL.into_iter().zip(labels).map(|(seat, name)| {
            let cup = if winners.contains(&seat) { " 🏆" } else { "" };
            format!("{} — {}{cup}", escape(&name), totals[seat])
        }));
        paragraphs.push(lines);
        let day = reader.date("date-short", summary.ended_at).unwrap_or_default();
        buttons.push(Button::labelled(
            format!("{number} · {day}"),
            Action::At(summary.table, Verb::Score),
        ));
    }
    paragraphs.push(vec![html!(language, "history-hint")]);
    Content::of(paragraphs).grid(buttons, 3)
}

/// Where, when and how a match was played.
pub fn about(reader: &Reader, summary: &Summary) -> Vec<String> {
    let lines = [
        reader.title(summary),
        reader.date("date-time", summary.ended_at),
        settings::house_rules(reader.language, summary.sheet.rules),
        settings::opposition(reader.language, summary.level, summary.is_hinted),
    ];
    lines.into_iter().flatten().collect()
}

pub fn score(reader: &Reader, summary: &Summary) -> Content {
    let language = reader.language;
    let grid = sheet::grid(language, &summary.players, &summary.sheet, sheet::PHONE_COLUMN);
    let mut lines =
        vec![format!("{} · {}", html!(language, "sheet-title"), reader.length(summary))];
    lines.extend(about(reader, summary));
    lines.extend([format!("<pre>{}</pre>", escape(&grid)), html!(language, "sheet-key")]);
    let export = Button::new(language, "button-export", Action::At(summary.table, Verb::Export));
    let review = Button::new(language, "button-review", Action::At(summary.table, Verb::Review));
    let names = names::labels(language, &summary.players, names::WIDTH);
    Content::of([lines, outcome::shares(language, &names, &summary.tenures)]).row(
        summary
            .ended_at
            .map(|_| review)
            .into_iter()
            .chain(summary.sheet.is_complete().then_some(export)),
    )
}

pub fn export_caption(language: Language) -> String {
    plain!(language, "export-caption")
}
