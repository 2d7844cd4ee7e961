//! A review's reasons and verdict in words, as plain text.

use super::{Wording, cards, plain, tenths};
use crate::{
    ai::review::{Habit, Mistake, Reason, Split, Verdict},
    table::Language,
};

/// What was wrong with a move, and what to do next time.
pub fn reason(table: Wording, Mistake { view, made, better, reason, .. }: &Mistake) -> String {
    let (language, round) = (table.language, view.public().round());
    let [made, better] = [made, better].map(|choice| cards::in_prose(language, *choice));
    let named = |card| cards::card(language, card);
    let needed = |seat| round.bids()[seat].unwrap_or(0).saturating_sub(round.taken()[seat]);
    let own = needed(view.seat());
    macro_rules! say {
        ($($rest:tt)*) => { plain!(language, $($rest)*) };
    }
    match *reason {
        Reason::SureTricks { tricks } => say!("reason-sure-tricks", tricks = tricks),
        Reason::LongTrumps { trumps, usual } => {
            say!("reason-long-trumps", trumps = trumps, usual = tenths(language, usual))
        }
        Reason::SpareTricks { spare } => {
            say!("reason-spare-tricks", spare = spare, size = round.hand_size())
        }
        Reason::Uncounted { card, chance } => {
            say!("reason-uncounted", card = named(card), chance = chance)
        }
        Reason::PaysMore { points: [low, high] } => {
            say!("reason-pays-more", better = better, low = low, high = high)
        }
        Reason::Crowded { claimed } => {
            say!("reason-crowded", claimed = claimed, size = round.hand_size())
        }
        Reason::Doubtful { card, chance } => {
            say!("reason-doubtful", card = named(card), chance = chance)
        }
        Reason::SureTrumps { trumps } => {
            say!("reason-sure-trumps", cards = cards::row(language, trumps), count = trumps.len())
        }
        Reason::UnwantedTrick { chance } => {
            say!("reason-unwanted-trick", needed = own, made = made, chance = chance)
        }
        Reason::KeptDanger { card, chances: [chance, otherwise] } => say!(
            "reason-kept-danger",
            card = named(card),
            chance = chance,
            better = better,
            otherwise = otherwise
        ),
        Reason::KeptStronger { chances: [chance, otherwise] }
        | Reason::KeptWeaker { chances: [chance, otherwise] } => say!(
            if chance > otherwise { "reason-kept-stronger" } else { "reason-kept-weaker" },
            made = made,
            better = better,
            chance = chance,
            otherwise = otherwise
        ),
        Reason::Overpaid => say!("reason-overpaid", made = made, better = better),
        Reason::IntoVoid { seat } => say!("reason-into-void", name = table.name(seat), made = made),
        Reason::PassedTrick { chance } => {
            say!("reason-passed-trick", needed = own, better = better, chance = chance)
        }
        Reason::SpoiledWinner { card, chances: [otherwise, chance] } => say!(
            "reason-spoiled-winner",
            card = named(card),
            chance = chance,
            better = better,
            otherwise = otherwise
        ),
        Reason::DenyTrick { seat, chances: [otherwise, chance] }
        | Reason::ForceTrick { seat, chances: [otherwise, chance] } => say!(
            match reason {
                Reason::DenyTrick { .. } => "reason-deny-trick",
                _ => "reason-force-trick",
            },
            name = table.name(seat),
            needed = needed(seat),
            better = better,
            chance = chance,
            otherwise = otherwise
        ),
    }
}

/// How the move changes the chance of one's own bid, if the better one raises it.
pub fn chances(
    language: Language,
    &Mistake { chances: [own, best], .. }: &Mistake,
) -> Option<String> {
    (best > own).then(|| plain!(language, "review-chances", chance = own, better = best))
}

/// The verdict's paragraphs, each a list of lines.
pub fn verdict(language: Language, verdict: &Verdict) -> Vec<Vec<String>> {
    let &Verdict { decisions, close, split, habit } = verdict;
    let closeness = plain!(language, "verdict-close", close = close, decisions = decisions);
    let habit = habit.map(|(habit, count, cost)| {
        let habit = plain!(language, habit_key(habit));
        vec![plain!(language, "verdict-habit", habit = habit, count = count, cost = cost.round())]
    });
    [vec![closeness]].into_iter().chain(split.map(|it| parts(language, it))).chain(habit).collect()
}

fn parts(language: Language, split: Split) -> Vec<String> {
    let signed = |points: i32| match points {
        0 => "0".into(),
        _ => format!("{points:+}").replace('-', "−"),
    };
    vec![
        plain!(language, "verdict-result", points = signed(split.result())),
        plain!(language, "verdict-cards", points = signed(split.cards)),
        plain!(language, "verdict-play", points = signed(split.play)),
        plain!(language, "verdict-rest", points = signed(split.rest)),
    ]
}

fn habit_key(habit: Habit) -> &'static str {
    match habit {
        Habit::BiddingLowWithTrumps => "habit-low-with-trumps",
        Habit::BiddingLow => "habit-low",
        Habit::BiddingHigh => "habit-high",
        Habit::TakingUnwantedTricks => "habit-unwanted-tricks",
        Habit::KeepingDangerousCards => "habit-dangerous-cards",
        Habit::PassingTricks => "habit-passing-tricks",
        Habit::WastingWinners => "habit-wasting-winners",
        Habit::SparingRivals => "habit-sparing-rivals",
    }
}
