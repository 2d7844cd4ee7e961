//! What the bot stores, and the question before it erases a person.

use super::{Button, Content, guide};
use crate::{
    i18n::html,
    table::{Language, PersonId},
    telegram::action::Action,
};

pub fn statement(language: Language, backups_kept: usize, in_group: bool) -> Content {
    let backups = match backups_kept {
        0 => html!(language, "privacy-no-backups"),
        days => html!(language, "privacy-backups", days = days),
    };
    let title = html!(language, "privacy-title");
    let text = format!("{}\n\n{backups}", html!(language, "privacy"));
    guide::folded_in_group(title, text, in_group)
        .row((!in_group).then(|| Button::new(language, "button-ask-forget", Action::AskForget)))
}

pub fn question(language: Language, person: PersonId, has_seats: bool) -> Content {
    let seats = has_seats.then(|| html!(language, "ask-forget-seats"));
    Content::of([vec![html!(language, "ask-forget")], Vec::from_iter(seats)]).row([
        Button::new(language, "button-forget", Action::Forget(person)),
        Button::new(language, "button-keep", Action::Keep),
    ])
}
