//! Each player's part in the end of a match, so that stopping or deserting one is no way out of losing it.

use super::{PersonId, Player, Stage, Table};
use crate::game::BySeat;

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
    /// For those who hold the seats, if the match ends now. `stopper` ends it, or has asked for the vote.
    pub fn partings(&self, stopper: Option<PersonId>) -> BySeat<Parting> {
        let Some(sitting) = self.sitting() else { return BySeat::default() };
        let stoppers_seat = stopper.and_then(|person| sitting.seat_of(Player::Person(person)));
        let is_away = |seat| {
            let is_on_turn = sitting.game.public_view().turn() == Some(seat);
            sitting.is_away(seat) || (is_on_turn && sitting.flow.turn.stage == Stage::Silent)
        };
        BySeat::from_fn(|seat| match seat {
            _ if is_away(seat) => Parting::Away,
            _ if stoppers_seat == Some(seat) => Parting::Stopped,
            _ => Parting::Stayed,
        })
    }
}
