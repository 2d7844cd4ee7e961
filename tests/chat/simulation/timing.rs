//! Checks that a move is made for a person only after a timeout or as a forced card that they have
//! asked for, and never by a double tap.

use std::{collections::HashMap, ops::Range, time::Duration};

use alenkin::testing::{Call, Message};

use super::{population::Room, promises::uptime, run::Simulation, views::Views};
use crate::harness::*;

impl Simulation {
    /// When this person was first shown a hand that asks for this turn and passes `fits`.
    fn first_shown(&self, person: i64, turn: Turn, fits: fn(&Message) -> bool) -> Option<Duration> {
        self.telegram.look(|world| {
            let mut shown = world.calls().iter().filter(|call| {
                call.message.as_ref().is_some_and(|hand| {
                    let mut data = hand.buttons.iter().flatten().filter_map(|b| b.data.as_deref());
                    hand.chat == person
                        && hand.asks_for_move()
                        && fits(hand)
                        && data.find_map(read_button).is_some_and(|(own, _)| own == turn)
                })
            });
            shown.next().map(|call| call.at)
        })
    }

    /// Whether a person has tapped this move in the chat within a double tap's time of their last, in one run of the bot.
    /// The bot times the taps, and the stored moves come a little after those.
    fn is_a_repeat(&self, table: i64, stored: &StoredMatch, number: usize) -> bool {
        let made = &stored.moves[number];
        let is_in_chat = |made: &StoredMove| {
            !self
                .views
                .moved_in_app
                .contains(&(made.holder.unwrap(), Turn { table, number: made.turn }))
        };
        let is_own = |last: &&StoredMove| last.holder == made.holder && last.author == "person";
        stored.moves[..number].iter().rfind(is_own).is_some_and(|last| {
            let between = uptime(last.made_at)..uptime(made.made_at + 1);
            made.made_at - last.made_at < 400
                && is_in_chat(made)
                && is_in_chat(last)
                && !self.endings.borrow().iter().any(|(at, _)| between.contains(at))
        })
    }

    /// Whether a fault may have kept this person's hand from them in the minutes before `at`. More time
    /// that was granted makes those minutes longer.
    fn was_held_up(&self, person: i64, at: Duration, had_more_time: bool) -> bool {
        let minutes = at.saturating_sub(Duration::from_mins(if had_more_time { 6 } else { 3 }))..at;
        let is_on_time = |call: &Call| {
            call.refusal.is_none()
                && call.network.fault.is_none()
                && call.network.request_delay < Duration::from_secs(1)
        };
        let meets = |span: &Range<Duration>| span.start < minutes.end && minutes.start < span.end;
        self.faults.network_faults.iter().chain(&self.disk_faults).any(meets)
            || self.telegram.look(|world| {
                let mut calls = world.calls().iter().filter(|call| minutes.contains(&call.at));
                calls.any(|call| call.parameters["chat_id"] == person && !is_on_time(call))
            })
    }

    /// Returns how many turns ran out.
    pub fn check_timing(&self, room: &Room, table: i64, stored: &StoredMatch) -> usize {
        let mut timeouts = 0;
        for (number, made) in stored.moves.iter().enumerate() {
            let Some(person) = room.people.iter().find(|person| Some(person.id) == made.holder)
            else {
                assert!(["computer", "rules"].contains(&made.author.as_str()), "{made:?}");
                continue;
            };
            let is_own =
                |earlier: &&StoredMove| earlier.seat == made.seat && earlier.author != "rules";
            let last_two = stored.moves[..number].iter().rev().filter(is_own).take(2);
            let is_idle = last_two.filter(|earlier| earlier.author == "stand-in").count() == 2;
            let (Views { prompted, warned, .. }, turn) =
                (&self.views, Turn { table, number: made.turn });
            let waited = |fits: fn(&Message) -> bool, in_app: &HashMap<_, Duration>| {
                let in_app = in_app.get(&(person.id, turn)).copied();
                let shown =
                    self.first_shown(person.id, turn, fits).into_iter().chain(in_app).min()?;
                // Stored times are whole milliseconds.
                Some(
                    (uptime(made.made_at) + Duration::from_millis(1)).checked_sub(shown)?.as_secs(),
                )
            };
            let is_right = match made.author.as_str() {
                "forced" => {
                    person.plays_forced
                        && made.was_only_move
                        && waited(|_| true, prompted) >= Some(1)
                }
                "stand-in" if !is_idle && !person.has_vanished => {
                    timeouts += 1;
                    // A hand that is held up gets half a minute to arrive.
                    let since = number.checked_sub(1).map_or(0, |last| stored.moves[last].made_at);
                    let is_late = self.was_held_up(
                        person.id,
                        uptime(made.made_at),
                        made.made_at - since > 240_000,
                    );
                    (waited(|_| true, prompted) >= Some(90)
                        && waited(Shown::shows_warning, warned) >= Some(30))
                        || (is_late && made.made_at - since >= 119_999)
                }
                "person" => !self.is_a_repeat(table, stored, number),
                author => author != "computer",
            };
            assert!(is_right, "the clock: {made:?} was made for {} at table {table}", person.name);
        }
        timeouts
    }
}
