//! How each player stood when a match ended. The stats use it, so that quitting cannot dodge a loss.

use strum::{EnumString, IntoStaticStr};

use super::{MatchState, PersonId, Seats, Stage};
use crate::game::BySeat;

/// A player's status at the end of a match, ordered from having stayed to having left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum EndStatus {
    #[default]
    Stayed,
    /// They have stopped it, or asked for the vote that did.
    Stopped,
    /// A stand-in has their seat, the bot cannot reach them, or they have been silent for a day.
    Away,
    /// They have given up their seat. It is never stored, since a result names only a seat's last
    /// holder: the stats infer it for the earlier ones.
    Left,
}

impl EndStatus {
    /// The statuses once `stopper` has ended the match, or has asked for the vote that did.
    pub fn stopped_by(
        mut all: BySeat<Self>,
        seats: &Seats,
        stopper: Option<PersonId>,
    ) -> BySeat<Self> {
        if let Some(seat) = stopper.and_then(|person| seats.seat_of(person)) {
            all[seat] = all[seat].max(Self::Stopped);
        }
        all
    }
}

impl MatchState {
    /// The statuses if the match ended now.
    pub(super) fn statuses_now(&self) -> BySeat<EndStatus> {
        let silent =
            self.game.public_view().turn().filter(|_| self.turn_state.turn.stage == Stage::Silent);
        BySeat::from_fn(|seat| {
            if self.is_away(seat) || silent == Some(seat) {
                EndStatus::Away
            } else {
                EndStatus::Stayed
            }
        })
    }
}
