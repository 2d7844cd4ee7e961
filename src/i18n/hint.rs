//! A hint in words. It is plain text, short enough for the 200 characters of an alert.

use super::{Wording, cards, plain, tenths};
use crate::{
    ai::hint::{Hint, Motive, Reason},
    game::{Move, SeatView},
};

pub fn text(table: Wording, view: &SeatView, Hint { choice, reason }: &Hint) -> String {
    let language = table.language;
    let named = |choice: &Move| cards::in_prose(language, *choice);
    let advice = match choice {
        Move::Bid(bid) => plain!(language, "hint-bid", bid = *bid),
        Move::Play(_) => plain!(language, "hint-play", card = named(choice)),
    };
    let why = match reason {
        Reason::OnlyMove => return plain!(language, "hint-only", card = named(choice)),
        Reason::AllAlike => return plain!(language, "hint-alike"),
        Reason::Bids { prospects, motive } => {
            let lines = prospects.iter().map(|one| {
                let points = tenths(language, one.points);
                plain!(
                    language,
                    "hint-prospect",
                    bid = one.bid,
                    chance = one.chance,
                    points = points
                )
            });
            let note = motive.map(|motive| match motive {
                Motive::Hinders => plain!(language, "hint-hinders"),
                Motive::Match => plain!(language, "hint-bid-for-match"),
            });
            lines.chain(note).collect::<Vec<_>>().join("\n")
        }
        Reason::Safer { other } => plain!(language, "hint-safer", other = named(other)),
        Reason::Match { other } => plain!(language, "hint-for-match", other = named(other)),
        Reason::Close { other, chance } => {
            let key = if *chance == 0 { "hint-lost" } else { "hint-chance" };
            let close = plain!(language, "hint-close", other = named(other));
            format!("{} {close}", plain!(language, key, chance = *chance))
        }
        &Reason::Bid { seat, ref other, chances: [chance, otherwise] } => {
            let key = if seat == view.seat() { "hint-own-bid" } else { "hint-their-bid" };
            let (name, other) = (table.name(seat), named(other));
            plain!(
                language,
                key,
                name = name,
                chance = chance,
                other = other,
                otherwise = otherwise
            )
        }
        Reason::Points { other, gain } => {
            let gain = tenths(language, gain.max(0.1));
            plain!(language, "hint-points", other = named(other), gain = gain)
        }
    };
    format!("{advice}\n{why}")
}
