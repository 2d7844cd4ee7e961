//! The lesson's end, and the way to it from a group.

use super::{Button, Content, RenderContext};
use crate::{
    game::PublicView,
    i18n::{self, html},
    table::Language,
    telegram::action::{Action, Link},
};

/// `played` is `None` if the learner has left before the end.
pub fn ending(ctx: &RenderContext, played: Option<&PublicView>) -> Content {
    let language = ctx.language;
    let text = match played {
        Some(played) => i18n::lesson::summary(language, played),
        None => html!(language, "lesson-left"),
    };
    Content::text(text)
        .row([Button::new_game(language, false)])
        .row([Button::invite(language)])
        .row([
            Button::new(language, "button-all-rules", Action::Rules),
            Button::new(language, "button-learn-again", Action::Learn),
        ])
}

/// The answer to `/learn` in a group: a link to the private chat.
pub fn elsewhere(language: Language, bot_name: &str) -> Content {
    Content::text(html!(language, "lesson-elsewhere")).row([Button::link(
        language,
        "button-learn",
        Link::Learn,
        bot_name,
    )])
}
