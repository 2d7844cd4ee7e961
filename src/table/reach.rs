//! What a table does when the bot loses touch with a player or with the group, and regains it.

use jiff::SignedDuration;

use super::{Event, PersonId, Phase, Player, Post, Step};

/// A group that lets the bot write again after this long gets nothing of a match that has ended.
const NEWS_KEPT: SignedDuration = SignedDuration::from_hours(24);

impl Step {
    pub(super) fn note_reach(&mut self, person: PersonId, reached: bool) {
        let now = self.now;
        let (is_open, in_group) = (self.table.is_open(), self.table.place.is_group());
        let sitting = match &mut self.table.phase {
            Phase::Lobby(lobby) => return lobby.note_reach(person, reached, now),
            Phase::Closed { .. } => return,
            // After the end, an absence means that the hand's last state is still owed.
            Phase::Playing(sitting) | Phase::Over(sitting) => sitting,
        };
        let seat = sitting.seat_of(Player::Person(person));
        let Some(seat) = seat.filter(|&seat| sitting.unreachable[seat] == reached) else { return };
        sitting.unreachable[seat] = !reached;
        self.events.push(Event::ReachChanged);
        if reached && !in_group {
            self.events.push(Event::Reconnected);
        } else if !reached && in_group && is_open {
            self.posts.push(Post::Away { person });
        }
    }

    pub(super) fn note_group_reach(&mut self, reached: bool) {
        let now = self.now;
        match self.table.cut_off {
            Some(since) if reached => {
                self.table.cut_off = None;
                self.events.push(Event::Reconnected);
                if !self.table.is_open() && now.duration_since(since) > NEWS_KEPT {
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
