//! A table as one reader is told of it: in their language, and with the players' labels.

use super::plain;
use crate::{
    game::Seat,
    table::{Language, MatchView, Motion, PersonId, Status, TableView},
};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub language: Language,
    pub view: &'a TableView,
    /// The labels of [`TableView::participants`].
    pub names: &'a [String],
}

impl<'a> Wording<'a> {
    pub fn name(self, seat: Seat) -> &'a str {
        &self.names[usize::from(seat.number())]
    }

    pub fn name_of(self, person: PersonId) -> &'a str {
        let index = self.view.participants().iter().position(|own| own.person() == Some(person));
        index.map_or("?", |index| &self.names[index])
    }

    pub fn free_seats(self, state: &MatchView) -> Vec<String> {
        let line = |(_, left)| plain!(self.language, "seat-free", name = self.name_of(left));
        state.seats.freed().map(line).collect()
    }

    /// What is unusual at the table: free seats, a slower pace, a failed vote, a new deal of the day.
    pub fn notes(self, state: &MatchView) -> Vec<String> {
        let slowed = |by| plain!(self.language, "slowed-by", name = self.name_of(by));
        let outvoted = |motion| match motion {
            Motion::Stop => plain!(self.language, "outvoted-stop"),
            Motion::GoLive => plain!(self.language, "outvoted-live"),
        };
        let mut notes = self.free_seats(state);
        notes.extend(state.slowed_by.map(slowed).into_iter().chain(state.outvoted.map(outvoted)));
        let is_new_daily = self.view.daily.is_some() && !state.seats.has_a_person_moved();
        notes.extend(is_new_daily.then(|| plain!(self.language, "daily-about")));
        notes
    }
}

pub fn status(language: Language, status: Status) -> String {
    let key = match status {
        Status::Answer => "games-answer",
        Status::Turn | Status::SoloTurn => "games-turn",
        Status::StandIn => "games-stand-in",
        Status::Paused => "games-paused",
        Status::Playing => "games-playing",
        Status::Lobby => "games-lobby",
        Status::Left => "games-left",
    };
    plain!(language, key)
}
