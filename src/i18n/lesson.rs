//! What the lesson says before each of the learner's moves, and after each round. It is HTML.

use std::cmp::Ordering;

use super::{cards, html};
use crate::{
    game::{PublicView, Round, Seat},
    table::{Advice, LESSON_ROUNDS, Language, OwnSeat},
};

/// For each round of the script: what is said at the bid, and the rule that its first trick shows.
const NOTES: [(&str, Option<&str>); LESSON_ROUNDS] = [
    ("lesson-bid", None),
    ("lesson-suit-bid", Some("lesson-suit-play")),
    ("lesson-trump-bid", Some("lesson-trump-play")),
    ("lesson-six-bid", Some("lesson-six-play")),
    ("lesson-exact-bid", Some("lesson-exact-play")),
    ("lesson-own-bid", None),
];

/// The note on the move that is due. A rule holds whatever they have bid, and the advice follows their bid.
pub fn note(language: Language, own: &OwnSeat) -> Vec<String> {
    let (public, me) = (own.cards.public(), own.cards.seat());
    let notes = NOTES.get(usize::from(public.round().number() - 1));
    let Some(&(at_bid, at_first_trick)) = notes.filter(|_| public.turn() == Some(me)) else {
        return Vec::new();
    };
    let Some(bid) = public.round().bids()[me] else { return vec![html!(language, at_bid)] };
    let rule = at_first_trick.filter(|_| public.round().tricks().is_empty());
    let has_choice = own.cards.legal_moves().len() > 1;
    let advice = own.advice.filter(|_| has_choice || rule.is_none());
    let advice = advice.map(|Advice { choice, takes_trick, makes_bid }| {
        let key = match (makes_bid, takes_trick) {
            _ if !has_choice => "lesson-no-choice",
            (true, true) => "lesson-take",
            (true, false) => "lesson-duck",
            (false, _) => "lesson-lost",
        };
        html!(language, key, bid = bid, card = cards::in_prose(language, choice))
    });
    rule.map(|key| html!(language, key)).into_iter().chain(advice).collect()
}

/// Why the learner has scored what they have in a finished round.
pub fn verdict(language: Language, public: &PublicView, round: &Round, me: Seat) -> Option<String> {
    let score = round.score()?;
    let key = match (score.taken[me].cmp(&score.bids[me]), score.bids[me]) {
        (Ordering::Equal, 0) => "lesson-made-none",
        (Ordering::Equal, _) => "lesson-made",
        (Ordering::Greater, _) => "lesson-over",
        (Ordering::Less, _) => "lesson-under",
    };
    let is_triple = public.rules().multiplier(round.number()) > 1;
    let parts = [key].into_iter().chain(is_triple.then_some("lesson-tripled"));
    Some(parts.map(|key| html!(language, key)).collect::<Vec<_>>().join(" "))
}

pub fn summary(language: Language, public: &PublicView) -> String {
    let exact = public.sheet().exact_bids(Seat::ALL[0]);
    html!(language, "lesson-done", exact = exact, rounds = LESSON_ROUNDS)
}
