//! Where a table stands for its viewer, in a list of their tables.

use super::TableView;

/// The most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answer,
    Turn,
    SoloTurn,
    StandIn,
    Paused,
    Playing,
    Lobby,
    Left,
}

impl TableView {
    pub fn status(&self) -> Status {
        match self.match_view() {
            None if self.guest().is_some_and(|guest| guest.presence.owes_an_answer()) => {
                Status::Answer
            }
            None => Status::Lobby,
            Some(_) if !self.is_seated() && self.known_seat().is_some() => Status::Left,
            Some(_) if self.awaits_viewer() && self.home.is_solo() => Status::SoloTurn,
            Some(_) if self.awaits_viewer() => Status::Turn,
            Some(state) if state.pause.is_some() => Status::Paused,
            Some(state) if self.known_seat().is_some_and(|seat| state.stand_ins[seat]) => {
                Status::StandIn
            }
            Some(_) => Status::Playing,
        }
    }
}

impl Status {
    pub fn awaits_viewer(self) -> bool {
        self <= Self::SoloTurn
    }
}
