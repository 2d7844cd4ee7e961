//! That a move is made for a person only when the clock, or their own wish, allows it.

use std::time::Duration;

use super::{cast::Venue, evening::Evening, promises::uptime};
use crate::books::{StoredMatch, StoredMove, Turn, read_button};

impl Evening {
    /// When this person was first shown a hand for this turn that has this sign.
    fn first_shown(&self, person: i64, turn: Turn, sign: char) -> Option<Duration> {
        self.telegram.look(|world| {
            let mut shown = world.calls().iter().filter(|call| {
                call.message.as_ref().is_some_and(|hand| {
                    let mut data = hand.buttons.iter().flatten().filter_map(|b| b.data.as_deref());
                    hand.chat == person
                        && hand.text.contains('👉')
                        && hand.text.contains(sign)
                        && data.find_map(read_button).is_some_and(|(own, _)| own == turn)
                })
            });
            shown.next().map(|call| call.at)
        })
    }

    /// Returns how many turns ran out.
    pub fn check_timing(&self, venue: &Venue, table: i64, stored: &StoredMatch) -> usize {
        let mut timeouts = 0;
        for (number, made) in stored.moves.iter().enumerate() {
            let Some(person) = venue.people.iter().find(|person| Some(person.id) == made.holder)
            else {
                assert!(["computer", "rules"].contains(&made.author.as_str()), "{made:?}");
                continue;
            };
            let is_own =
                |earlier: &&StoredMove| earlier.seat == made.seat && earlier.author != "rules";
            let last_two = stored.moves[..number].iter().rev().filter(is_own).take(2);
            let is_idle = last_two.filter(|earlier| earlier.author == "stand-in").count() == 2;
            let waited = |sign| {
                let shown = self.first_shown(person.id, Turn { table, number: made.turn }, sign)?;
                // Stored times are whole milliseconds.
                Some(
                    (uptime(made.made_at) + Duration::from_millis(1)).checked_sub(shown)?.as_secs(),
                )
            };
            let is_right = match made.author.as_str() {
                "forced" => person.plays_forced && made.was_only_move && waited('👉') >= Some(1),
                "stand-in" if !is_idle && !person.has_vanished => {
                    timeouts += 1;
                    waited('👉') >= Some(90) && waited('⏰') >= Some(30)
                }
                author => author != "computer",
            };
            assert!(is_right, "the clock: {made:?} was made for {} at table {table}", person.name);
        }
        timeouts
    }
}
