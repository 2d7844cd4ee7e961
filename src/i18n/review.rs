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
    match *reason {
        Reason::SureTricks { tricks } => plain!(language, "reason-sure-tricks", tricks = tricks),
        Reason::LongTrumps { trumps, usual } => {
            plain!(language, "reason-long-trumps", trumps = trumps, usual = tenths(language, usual))
        }
        Reason::SpareTricks { spare } => {
            plain!(language, "reason-spare-tricks", spare = spare, size = round.hand_size())
        }
        Reason::Uncounted { card, chance } => {
            plain!(language, "reason-uncounted", card = named(card), chance = chance)
        }
        Reason::PaysMore { points: [low, high] } => {
            plain!(language, "reason-pays-more", better = better, low = low, high = high)
        }
        Reason::Crowded { claimed } => {
            plain!(language, "reason-crowded", claimed = claimed, size = round.hand_size())
        }
        Reason::Doubtful { card, chance } => {
            plain!(language, "reason-doubtful", card = named(card), chance = chance)
        }
        Reason::SureTrumps { trumps } => {
            plain!(
                language,
                "reason-sure-trumps",
                cards = cards::row(language, trumps),
                count = trumps.len()
            )
        }
        Reason::UnwantedTrick { chance } => {
            plain!(language, "reason-unwanted-trick", needed = own, made = made, chance = chance)
        }
        Reason::KeptDanger { card, chances: [chance, otherwise] }
        | Reason::SpoiledWinner { card, chances: [chance, otherwise] } => plain!(
            language,
            if chance > otherwise { "reason-kept-danger" } else { "reason-spoiled-winner" },
            card = named(card),
            chance = chance,
            better = better,
            otherwise = otherwise
        ),
        Reason::KeptStronger { chances: [chance, otherwise] }
        | Reason::KeptWeaker { chances: [chance, otherwise] } => plain!(
            language,
            if chance > otherwise { "reason-kept-stronger" } else { "reason-kept-weaker" },
            made = made,
            better = better,
            chance = chance,
            otherwise = otherwise
        ),
        Reason::Overpaid => plain!(language, "reason-overpaid", made = made, better = better),
        Reason::IntoVoid { seat } => {
            plain!(language, "reason-into-void", name = table.name(seat), made = made)
        }
        Reason::PassedTrick { chance } => {
            plain!(language, "reason-passed-trick", needed = own, better = better, chance = chance)
        }
        Reason::DenyTrick { seat, chances: [otherwise, chance] }
        | Reason::ForceTrick { seat, chances: [otherwise, chance] } => plain!(
            language,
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
