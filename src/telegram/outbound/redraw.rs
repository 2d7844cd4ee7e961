//! Which of a table's messages its events call for.

use super::job::{Job, place_of};
use crate::{
    game::Seat,
    service::{Cause, Change, Slot, Snapshot},
    table::{Event, Home, Place, Player, Post, TableView},
};

/// What to show of a table, besides the round in play and its players' hands.
pub struct Redraw {
    pub table: Snapshot,
    pub posts: Vec<Post>,
    /// Whether to redraw everything: the table's own chat may also lack the lobby, or older posts.
    pub is_full: bool,
    /// Whether the group's notice or vote may look different.
    pub notices: bool,
    /// Whether the group may want another message pinned, though none is new.
    pub pin: bool,
    /// Where the table is to be shown in new messages, at the end of the chat.
    pub resend_to: Option<Place>,
    /// Whether the last run may have left an edit on its way.
    pub after_restart: bool,
    /// Whether nobody has just asked for it, so that it can wait behind all that somebody has.
    pub is_backlog: bool,
    /// Whether `table` was read by a handler rather than announced, so that a newer version may exist.
    pub may_be_outdated: bool,
    /// The seat that has moved, if a move within a round is all that has happened.
    pub mover: Option<Seat>,
}

impl From<&Change> for Redraw {
    fn from(Change { table, events, posts, cause }: &Change) -> Self {
        use Event::*;
        let any = |fits: fn(&Event) -> bool| events.iter().any(fits);
        let is_reload = matches!(cause, Cause::Reload { .. });
        Self {
            table: table.clone(),
            posts: posts.clone(),
            is_full: is_reload
                || any(|event| {
                    matches!(event, LobbyChanged | SeatTaken { .. } | Reconnected | Restored)
                }),
            notices: any(|event| {
                matches!(
                    event,
                    SeatTaken { .. }
                        | ReachChanged { .. }
                        | StandInChanged { .. }
                        | PaceChanged(_)
                        | PauseChanged(_)
                        | VoteChanged(_)
                        | MatchEnded { .. }
                )
            }),
            pin: is_reload,
            // A restored table's messages are far up the chat, above those sent after the backup.
            resend_to: table.home().place().filter(|_| events.contains(&Restored)),
            after_restart: matches!(cause, Cause::Reload { after_restart: true, .. }),
            is_backlog: matches!(cause, Cause::Upkeep | Cause::Reload { is_backlog: true, .. })
                // So table talk never delays a prompt.
                || matches!(events[..], [Said { .. }]),
            may_be_outdated: false,
            mover: match events[..] {
                [BidMade { seat, .. } | CardPlayed { seat, .. }, ref rest @ ..]
                    if rest.iter().all(|it| matches!(it, TrickTaken { .. } | MoveTyped { .. })) =>
                {
                    Some(seat)
                }
                _ => None,
            },
        }
    }
}

impl Redraw {
    /// A redraw of a table that has not changed.
    pub fn requested(table: Snapshot) -> Self {
        let unchanged =
            Change { table, events: Vec::new(), posts: Vec::new(), cause: Cause::Input };
        Self { may_be_outdated: true, ..Self::from(&unchanged) }
    }

    /// The jobs for this redraw. Posts come first, so that a round's end precedes the next round.
    pub fn jobs(mut self) -> Vec<Job> {
        let view = self.table.public_view();
        self.is_full |= self
            .resend_to
            .is_some_and(|place| view.lobby().is_some() || (view.is_cut_off && place.is_group()));
        let (slots, Self { table, posts, resend_to, .. }) = (self.slots(&view), &self);
        let has_no_chat = view.home == Home::Invitation;
        let messages = posts.iter().filter(|post| !matches!(post, Post::Hand { .. }));
        let places = messages.filter_map(|post| post.place(view.home));
        // With no chat of its own, the table owes its result to each of its players.
        let players =
            view.participants().into_iter().filter_map(Player::person).map(Place::private);
        let own =
            view.home.place().into_iter().chain(players.filter(|_| has_no_chat && !view.is_open()));
        let places = places.chain(own.filter(|_| self.is_full));
        let mut jobs: Vec<_> =
            places.map(|place| Job::Posts { table: table.clone(), place }).collect();
        if has_no_chat && (self.is_full || (self.notices && !view.is_open())) {
            jobs.push(Job::Cards { table: table.clone() });
        }
        if self.after_restart {
            jobs.extend(slots.iter().map(|&slot| Job::recheck_later(table, slot)));
        }
        jobs.extend(slots.into_iter().map(|slot| {
            let resend = resend_to.is_some_and(|place| place.chat == place_of(table, slot).chat);
            let alert =
                matches!(slot, Slot::Hand(person) if posts.contains(&Post::Hand { person }));
            let is_for_onlooker = !alert && self.is_for_onlooker(&view, slot);
            Job::Screen { table: table.clone(), slot, resend, alert, is_for_onlooker }
        }));
        // Whoever asks for the table in a group may be waiting for a player who has lost their hand.
        if let Some(person) =
            table.awaited_person().filter(|_| resend_to.is_some_and(Place::is_group))
        {
            jobs.extend(Job::screen(table, Slot::Hand(person)).prompt_in_place());
        }
        jobs
    }

    /// Whether this screen's reader has neither made the move nor must make the next.
    fn is_for_onlooker(&self, table: &TableView, slot: Slot) -> bool {
        let Some((mover, state)) = self.mover.zip(table.match_view()) else { return false };
        match slot {
            Slot::Hand(person) => {
                state.seats.seat_of(person) != Some(mover)
                    && state.awaited != Some(person)
                    && !table.home.is_solo()
            }
            _ => true,
        }
    }

    /// The screens that may have changed.
    fn slots(&self, table: &TableView) -> Vec<Slot> {
        let (state, more) = (table.match_view(), self.is_full || self.notices);
        let has_ended = !table.is_open() && more;
        let mut slots = Vec::new();
        if table.home.group().is_some() {
            // After the deal, the lobby still shows the pace and has buttons until the end.
            slots.extend(
                (self.is_full || (self.notices && !table.is_cut_off)).then_some(Slot::Lobby),
            );
            slots.extend(table.round_number().map(Slot::Round));
            slots.extend((state.is_some() && more).then_some(Slot::Notice));
            // An open vote says how the match would count, which any move can change.
            slots.extend(state.filter(|state| more || state.vote.is_some()).map(|_| Slot::Vote));
            slots.extend((has_ended || self.pin).then_some(Slot::Pin));
        }
        let guests = table.private_lobby().into_iter().flat_map(|lobby| &lobby.guests);
        slots.extend(guests.map(|guest| Slot::Hand(guest.person)));
        let Some(state) = state else { return slots };
        let people =
            table.participants().into_iter().filter_map(Player::person).filter(|&person| {
                state.seats.seat_of(person).is_some()
                    || self.is_full
                    || has_ended
                    || self.resend_to == Some(Place::private(person))
                    || self.posts.contains(&Post::Hand { person })
            });
        slots.extend(people.map(Slot::Hand));
        slots
    }
}
