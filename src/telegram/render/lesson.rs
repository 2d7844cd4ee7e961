//! What the lesson says beside the learner's hand, and at its end.

use std::cmp::Ordering;

use super::{Button, Content, RenderContext};
use crate::{
    game::{Round, SeatView},
    i18n::html,
    table::Language,
    telegram::action::{Action, Link},
};

/// For each round of the script: what is said at the bid, and at the first trick if there is a choice.
const NOTES: [(&str, Option<&str>); 6] = [
    ("lesson-bid", None),
    ("lesson-suit-bid", Some("lesson-suit-play")),
    ("lesson-trump-bid", Some("lesson-trump-play")),
    ("lesson-six-bid", Some("lesson-six-play")),
    ("lesson-exact-bid", Some("lesson-exact-play")),
    ("lesson-own-bid", None),
];

/// The note on the move that is due.
pub fn note(language: Language, view: &SeatView) -> Vec<String> {
    let (round, me) = (view.public().round(), view.seat());
    let notes = NOTES.get(usize::from(round.number() - 1));
    let key = match round.bids()[me] {
        _ if view.public().turn() != Some(me) => None,
        None => notes.map(|notes| notes.0),
        Some(_) if round.tricks().is_empty() => notes.and_then(|notes| notes.1),
        Some(bid) => Some(match round.taken()[me].cmp(&bid) {
            Ordering::Less => "lesson-short",
            Ordering::Equal => "lesson-enough",
            Ordering::Greater => "lesson-too-many",
        }),
    };
    key.map(|key| format!("🎓 {}", html!(language, key))).into_iter().collect()
}

/// Why the learner has scored what they have in a finished round.
pub fn verdict(language: Language, view: &SeatView, round: &Round) -> Option<String> {
    let (score, me) = (round.score()?, view.seat());
    let key = match (score.taken[me].cmp(&score.bids[me]), score.bids[me]) {
        (Ordering::Equal, 0) => "lesson-made-none",
        (Ordering::Equal, _) => "lesson-made",
        (Ordering::Greater, _) => "lesson-over",
        (Ordering::Less, _) => "lesson-under",
    };
    let is_triple = view.public().rules().multiplier(round.number()) > 1;
    let parts = [key].into_iter().chain(is_triple.then_some("lesson-tripled"));
    let parts = parts.chain((round.number() == 1).then_some("lesson-key"));
    Some(format!("🎓 {}", parts.map(|key| html!(language, key)).collect::<Vec<_>>().join(" ")))
}

/// `exact` is how many bids the learner has made, or `None` if they have left before the end.
pub fn ending(ctx: &RenderContext, exact: Option<u8>) -> Content {
    let language = ctx.language;
    let text = match exact {
        Some(exact) => html!(language, "lesson-done", exact = exact, rounds = NOTES.len()),
        None => html!(language, "lesson-left"),
    };
    Content::text(text)
        .row([Button::new_game(language, false)])
        .row([Button::add_to_group(language, &ctx.bot_name)])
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
