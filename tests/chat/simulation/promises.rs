//! Promises 1, 2, 4, 5 and 7, checked on every toast as it comes and on the whole record at the end.

use std::{collections::HashMap, sync::LazyLock, time::Duration};

use alenkin::{
    game::{Card, Move, Seat, Sixes},
    testing::{Call, Message},
};
use jiff::Timestamp;

use super::{players::Tap, population::Room, reading, run::Simulation};
use crate::harness::*;

/// The most that a prompt may take without faults. It may wait for the overall budget, the call
/// before it, its private chat's budget and the network, but never for a group's 30 s flood wait.
const PROMPT_WITHIN: Duration = Duration::from_secs(5);

/// A stored time as the clock's uptime.
pub fn uptime(milliseconds: i64) -> Duration {
    static START: LazyLock<Timestamp> = LazyLock::new(|| START_TIME.parse().unwrap());
    Duration::from_millis((milliseconds - START.as_millisecond()) as u64)
}

/// Whether `reader` could know of this card of this round at that time. `None` is a group.
pub fn may_see(
    stored: &StoredMatch,
    reader: Option<i64>,
    round: u8,
    card: Card,
    at: Duration,
) -> bool {
    let made = |made_at| uptime(made_at) <= at;
    let is_played = stored.moves.iter().any(|m| {
        m.round == round
            && made(m.made_at)
            && matches!(m.choice, Move::Play(play) if play.card == card)
    });
    let is_dealt = round <= stored.game.public_view().round().number()
        && stored.moves.iter().all(|m| m.round >= round || made(m.made_at));
    let seat = reader.and_then(|person| stored.seat_in_round(person, round)).filter(|_| is_dealt);
    is_played
        || seat.is_some_and(|seat| stored.deals[usize::from(round - 1)].hand(seat).contains(card))
}

/// Each round of an ended match in which a person made every move is in their stats once, and no other is.
fn check_stats(db: &mut Database, room: &Room, matches: &[(i64, StoredMatch)]) {
    let has_ended = |id| room.tables.iter().any(|table| table.id == id && !table.is_open());
    for person in room.people.iter().filter(|person| !person.has_erased).map(|person| person.id) {
        let (mut rounds, mut exact) = (0, 0);
        for (_, stored) in matches.iter().filter(|(id, _)| has_ended(*id)) {
            for (round, score) in (1..).zip(stored.game.public_view().sheet().rounds) {
                let is_own = |&seat: &Seat| {
                    let moves = stored.moves.iter().filter(|m| (m.round, m.seat) == (round, seat));
                    let mut chosen = moves.filter(|made| made.author != "rules");
                    chosen.all(|made| made.holder == Some(person) && made.author != "stand-in")
                };
                for seat in Seat::ALL.into_iter().filter(is_own) {
                    rounds += 1;
                    exact += u32::from(score.bids[seat] == score.taken[seat]);
                }
            }
        }
        assert_eq!(db.counted_rounds(person), (rounds, exact), "the stats of {person}");
    }
}

impl Simulation {
    pub fn check_toast(&mut self, tap: &Tap, toast: &str) {
        let button = read_button(&tap.data);
        if tap.person == self.population.stranger {
            let refusals =
                ["refused-not-seated", "refused-too-fast", "notice-not-saved", "notice-double-tap"];
            return assert!(toast.shows_key(&refusals), "promise 7: {} gets {toast:?}", tap.data);
        }
        if let Some(table) = tap
            .data
            .trim_start_matches("take")
            .strip_prefix("hint:")
            .filter(|_| toast.shows_key(&["hint-bid", "hint-play", "hint-only", "hint-alike"]))
        {
            return self.check_hint(tap, table.parse().unwrap(), toast);
        }
        if !is_acknowledgement(toast) {
            return assert!(reading::cards(toast).is_empty(), "promise 2: a toast says {toast}");
        }
        let (turn, choice) = button.expect("only a move is acknowledged");
        self.check_acknowledged(tap.person, turn, choice);
    }

    pub fn check_acknowledged(&mut self, person: i64, turn: Turn, choice: Move) {
        let stored = self.db.move_by(person, turn);
        assert_eq!(stored, Some(choice), "promise 1: {turn:?} is acknowledged, but not stored");
        let earlier = self.taps.acknowledged.insert((person, turn), choice);
        assert_eq!(earlier, None, "promise 4: {turn:?} is acknowledged twice");
    }

    /// A hint is for a solo player, and names only cards that they held in a round since their tap.
    fn check_hint(&mut self, tap: &Tap, table: i64, hint: &str) {
        let is_solo = self.db.tables().iter().any(|t| t.id == table && t.solo.is_some());
        let stored = self.db.stored_match(table).unwrap();
        let seat = stored.seat_of(tap.person).filter(|_| is_solo).expect("a solo player's hint");
        let first =
            stored.moves.iter().rfind(|m| uptime(m.made_at) < tap.at).map_or(1, |m| m.round);
        let is_held = |round: u8| {
            let hand = stored.deals[usize::from(round - 1)].hand(seat);
            reading::cards(hint).into_iter().all(|card| hand.contains(card))
        };
        let mut rounds = first..=stored.game.public_view().round().number();
        assert!(rounds.any(is_held), "promise 2: a hint says {hint}");
    }

    /// Allows a 429 only within a minute of a slow call, which can arrive together with later ones.
    pub fn check_limits(&mut self) {
        self.telegram.look(|world| {
            let is_slow = |call: &Call| call.network.request_delay > Duration::from_secs(1);
            let slow: Vec<_> =
                world.calls().iter().filter(|call| is_slow(call)).map(|call| call.at).collect();
            for &at in world.calls_past_the_limits() {
                let is_excused =
                    slow.iter().any(|&slow| slow <= at && at <= slow + Duration::from_secs(60));
                assert!(is_excused, "promise 5: the bot has drawn a 429 at {at:?}");
            }
        });
    }

    pub fn check_history(&mut self, faults_ended_at: Duration) {
        for (&(person, turn), &choice) in &self.taps.acknowledged {
            assert_eq!(self.db.move_by(person, turn), Some(choice), "promise 1: {turn:?} is lost");
        }
        for index in 0..self.population.rooms.len() {
            let room = &self.population.rooms[index];
            assert!(room.tables.len() <= room.openings_asked, "promise 4: {:?}", room.tables);
            let stored = |id| Some((id, self.db.stored_match(id)?));
            let matches: Vec<_> =
                room.tables.iter().map(|table| table.id).filter_map(stored).collect();
            self.check_secrecy(room, &matches);
            check_stats(&mut self.db, room, &matches);
            self.check_told_results(index, &matches);
            for (table, stored) in &matches {
                self.check_moves(*table, stored, faults_ended_at);
                let timeouts = self.check_timing(&self.population.rooms[index], *table, stored);
                self.count("moves: made by the clock, after a warning", timeouts);
                self.count_match(index, *table, stored);
            }
        }
        self.check_views_secrecy();
        assert_eq!(self.db.leftover_erased_seats(), 0);
        let (calls, past) =
            self.telegram.look(|w| (w.calls().len(), w.calls_past_the_limits().len()));
        self.count("moves: acknowledged", self.taps.acknowledged());
        self.count("calls", calls);
        self.count("calls: 429 after a call that took seconds to arrive", past);
        self.count("minutes simulated", self.now().as_secs() as usize / 60);
    }

    fn count_match(&mut self, room: usize, table: i64, stored: &StoredMatch) {
        let row =
            self.population.rooms[room].tables.iter().find(|t| t.id == table).unwrap().clone();
        let is_open = row.is_open();
        let ending = match stored.game.public_view().turn() {
            None => "matches: played out",
            Some(_) if is_open => "matches: left paused",
            Some(_) => "matches: stopped",
        };
        self.count("matches", 1);
        self.count(ending, 1);
        self.count("matches: by invitation", row.invite_code.is_some().into());
        self.count("matches: rematches", row.series.is_some().into());
        self.count("matches: deals of the day", row.daily.is_some().into());
        self.count("moves", stored.moves.len());
        for author in ["stand-in", "forced"] {
            let moves = stored.moves.iter().filter(|made| made.author == author).count();
            self.count(&format!("moves: {author}"), moves);
        }
        let rules = stored.game.public_view().rules();
        let kinds = [
            ("wild sixes", rules.sixes == Sixes::Wild),
            ("must-trump", rules.must_trump),
            ("a fixed dealer", rules.fixed_dealer),
        ];
        for (kind, holds) in kinds {
            self.count(&format!("matches with {kind}"), holds.into());
        }
        let changes = &stored.holders[3..];
        let taken = changes.iter().filter(|(.., person)| person.is_some()).count();
        self.count("seats: left", changes.len() - taken);
        self.count("seats: taken over or back", taken);
        for &(seat, _, person) in changes.iter().filter(|(.., person)| person.is_some()) {
            let is_one_seat = stored.holders.iter().all(|held| held.2 != person || held.0 == seat);
            assert!(is_one_seat, "promise 2: {person:?} has held two seats at table {table}");
        }
    }

    /// Checks that no version of any message has shown its reader a hidden card.
    fn check_secrecy(&self, room: &Room, matches: &[(i64, StoredMatch)]) {
        let group = self.population.group_of(room);
        let is_in_group = |message: &Message| {
            let chats =
                group.into_iter().flat_map(|group| group.old_chat.into_iter().chain([group.chat]));
            message.topic == room.topic && chats.into_iter().any(|chat| chat == message.chat)
        };
        self.telegram.look(|world| {
            for call in world.calls() {
                let Some(message) = &call.message else { continue };
                let reader =
                    room.people.iter().map(|person| person.id).find(|&id| id == message.chat);
                let is_admins = group.is_some_and(|group| group.admin == message.chat);
                if reader.is_none() && !is_admins && !is_in_group(message) {
                    continue;
                }
                let cards = reading::cards_by_round(message);
                let explains = |stored: &StoredMatch| {
                    cards.iter().all(|&(round, card)| {
                        round.is_some_and(|round| may_see(stored, reader, round, card, call.at))
                    })
                };
                assert!(
                    cards.is_empty() || matches.iter().any(|(_, stored)| explains(stored)),
                    "promise 2: at {:?} a hidden card is sent to {}: {:?}",
                    call.at,
                    message.chat,
                    message.text
                );
            }
        });
    }

    /// Checks that a person tapped each of their stored moves at that turn, and that, once the faults
    /// had ended, its prompt came in time.
    fn check_moves(&self, table: i64, stored: &StoredMatch, faults_ended_at: Duration) {
        let mut prompted = HashMap::new();
        self.telegram.look(|world| {
            let hands =
                world.calls().iter().filter_map(|call| Some((call.at, call.message.as_ref()?)));
            for (at, hand) in hands.filter(|(_, m)| {
                stored.holders.iter().any(|held| held.2 == Some(m.chat)) && m.asks_for_move()
            }) {
                let mut data =
                    hand.buttons.iter().flatten().filter_map(|button| button.data.as_deref());
                prompted.entry((hand.chat, data.find_map(read_button).unwrap().0)).or_insert(at);
            }
        });
        for (number, made) in
            stored.moves.iter().enumerate().filter(|(_, made)| made.author == "person")
        {
            let key = (made.holder.unwrap(), Turn { table, number: made.turn });
            let was_asked =
                self.taps.asked.get(&key).is_some_and(|asked| asked.contains(&made.choice));
            assert!(
                was_asked,
                "promises 4 and 7: its player has not asked for {made:?} at table {table}"
            );
            let due = number.checked_sub(1).map(|before| uptime(stored.moves[before].made_at));
            if let Some(due) = due.filter(|&due| due > faults_ended_at) {
                let shown =
                    prompted.get(&key).into_iter().chain(self.views.prompted.get(&key)).min();
                let shown = shown.copied().unwrap_or(uptime(made.made_at));
                let wait = shown.saturating_sub(due);
                assert!(
                    wait <= PROMPT_WITHIN,
                    "promise 5: {key:?} was due at {due:?}, and took {wait:?}"
                );
            }
        }
    }
}
