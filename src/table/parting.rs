//! Each player's part in the end of a match, so that stopping or deserting one is no way out of losing it.

use super::{Stage, Table};
use crate::game::{BySeat, Seat};

/// In the order of how far a player has given the match up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parting {
    #[default]
    Stayed,
    /// They have stopped it, or asked for the vote that did.
    Stopped,
    /// A stand-in has their seat, the bot cannot reach them, or they have been silent for a day.
    Away,
    /// They have given up their seat. It is never stored, since a result names only a seat's last
    /// holder: the figures infer it for the earlier ones.
    Left,
}

impl Parting {
    const ALL: [Self; 4] = [Self::Stayed, Self::Stopped, Self::Away, Self::Left];

    pub fn word(self) -> &'static str {
        ["stayed", "stopped", "away", "left"][self as usize]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|parting| parting.word() == word)
    }
}

impl Table {
    /// Whether whoever stops it now while behind would concede it to the other people.
    pub fn is_rated_if_stopped(&self) -> bool {
        self.sitting().is_some_and(|sitting| {
            let round = sitting.game.public_view().round().number();
            round > self.setup.rules.top() && sitting.people().len() > 1
        })
    }

    /// For those who hold the seats now.
    pub(super) fn partings(&self, stops_it: impl Fn(Seat) -> bool) -> BySeat<Parting> {
        let is_away = |seat| {
            self.sitting().is_some_and(|sitting| {
                let is_on_turn = sitting.game.public_view().turn() == Some(seat);
                let is_silent = is_on_turn && sitting.flow.turn.stage == Stage::Silent;
                sitting.is_idle(seat) || sitting.unreachable[seat] || is_silent
            })
        };
        BySeat::from_fn(|seat| match seat {
            _ if is_away(seat) => Parting::Away,
            _ if stops_it(seat) => Parting::Stopped,
            _ => Parting::Stayed,
        })
    }
}
