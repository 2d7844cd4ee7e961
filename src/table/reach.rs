//! What a table does when the bot loses touch with a player or with the group, and regains it.

use jiff::SignedDuration;

use super::{Event, PersonId, Phase, Post, Step};

/// If a group was unreachable for longer than this, the unsent posts of its ended matches are dropped.
const POSTS_KEPT: SignedDuration = SignedDuration::from_hours(24);

impl Step {
    pub(super) fn note_reach(&mut self, person: PersonId, reached: bool) {
        let now = self.now;
        let (is_open, is_shared) = (self.table.is_open(), !self.table.home.is_solo());
        let state = match &mut self.table.phase {
            Phase::Lobby(lobby) => return lobby.note_reach(person, reached, now),
            Phase::Closed { .. } => return,
            // After the end, an unreachable player is still owed their final hand.
            Phase::Playing(state) | Phase::Over(state) => state,
        };
        let seat = state.seats.seat_of(person);
        let Some(seat) = seat.filter(|&seat| state.unreachable[seat] == reached) else { return };
        state.unreachable[seat] = !reached;
        self.events.push(Event::ReachChanged { seat, is_reachable: reached });
        if reached && self.table.home.group().is_none() {
            self.events.push(Event::Reconnected);
        } else if !reached && is_shared && is_open {
            self.posts.push(Post::Away { person });
        }
    }

    pub(super) fn note_group_reach(&mut self, reached: bool) {
        let now = self.now;
        match self.table.cut_off {
            Some(since) if reached => {
                self.table.cut_off = None;
                self.events.push(Event::Reconnected);
                if !self.table.is_open() && now.duration_since(since) > POSTS_KEPT {
                    self.events.push(Event::PostsExpired);
                }
            }
            None if !reached => {
                self.table.cut_off = Some(now);
                let guests = self.table.lobby().into_iter().flat_map(|lobby| &lobby.guests);
                self.posts.extend(guests.map(|guest| Post::CutOff { person: guest.person }));
            }
            _ => {}
        }
    }
}
