//! Promises 3 and 6, checked in each lull: every screen shows the stored state, and the group has one
//! message a round.

use std::{collections::HashSet, time::Duration};

use alenkin::{
    game::{Card, Cards, Move, Seat},
    testing::{Call, Message, World},
};

use super::{
    cast::{Group, Person, Venue},
    evening::Evening,
    reading,
};
use crate::{
    books::{StoredMatch, StoredTable, read_button},
    stage::plain,
};

const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// A screen that must be right, and the test of it.
struct Expected<'a> {
    screen: &'static str,
    number: i64,
    /// A last state, which the bot edits into a message but does not send anew.
    is_last_word: bool,
    is_right: Box<dyn Fn(&Message) -> bool + 'a>,
}

fn plays(stored: &StoredMatch, round: u8) -> Vec<Card> {
    let cards =
        stored.moves.iter().filter(|made| made.round == round).filter_map(|made| {
            match made.choice {
                Move::Play(play) => Some(play.card),
                Move::Bid(_) => None,
            }
        });
    cards.collect()
}

/// Whether a live screen names the round, the person on turn, the bids, and who is away.
fn shows_standing(message: &Message, venue: &Venue, stored: &StoredMatch) -> bool {
    let (view, text) = (stored.game.public_view(), plain(&message.text));
    let name = |id| venue.people.iter().find(|person| person.id == id).map(|person| &person.name);
    let line = |mark| text.lines().find(|line| line.starts_with(mark)).unwrap_or_default();
    let on_turn = stored.holder(view.turn().unwrap());
    let bids: u8 = view.round().bids().0.into_iter().flatten().sum();
    let is_marked = |id| line("🤖").contains(name(id).unwrap());
    reading::round(message) == Some(view.round().number())
        && [format!("bids {bids},"), format!("заказано {bids} ")]
            .iter()
            .any(|bids| text.contains(bids))
        && text.contains('👉') == (on_turn == Some(message.chat) && !stored.is_paused())
        && on_turn
            .filter(|&id| id != message.chat && !stored.is_paused())
            .is_none_or(|id| line("⏳").contains(name(id).unwrap()))
        && stored.people().all(|id| stored.is_paused() || is_marked(id) == stored.has_stand_in(id))
        && text.contains('⏸') == stored.is_paused()
}

fn hand<'a>(
    venue: &'a Venue,
    table: &'a StoredTable,
    stored: &'a StoredMatch,
    seat: Seat,
) -> Expected<'a> {
    let view = stored.game.public_view();
    let is_right = move |message: &Message| {
        if !table.is_open() {
            // A solo game's result, which follows, has the review's button.
            let review = table.solo.is_none().then(|| format!("review:{}", table.id));
            return message.buttons.iter().flatten().map(|it| it.data.clone()).eq(review.map(Some))
                && message.text.contains('⏹') == view.turn().is_some();
        }
        let data = message.buttons.iter().flatten().filter_map(|button| button.data.as_deref());
        let turn = data.filter_map(read_button).next().map(|(turn, _)| turn.number);
        let dated = reading::cards_by_round(message).into_iter();
        let shown: Cards =
            dated.filter(|(r, _)| *r == Some(view.round().number())).map(|(_, c)| c).collect();
        let tricks = view.round().tricks().last().into_iter().chain([view.round().trick()]);
        let seen = tricks.flat_map(|trick| trick.plays()).map(|(_, play)| play.card);
        let own = stored.game.seat_view(seat).hand();
        let (needed, played): (Cards, Cards) = (
            own.into_iter().chain(seen).collect(),
            plays(stored, view.round().number()).into_iter().collect(),
        );
        let may_move = !own.is_empty() && !stored.is_paused() && !stored.has_stand_in(message.chat);
        shows_standing(message, venue, stored)
            && shown - (played - needed) == needed
            && turn == may_move.then(|| stored.moves.iter().filter(|m| m.seat == seat).count())
            && message.text.contains('⚠') == table.cut_off
    };
    let is_last_word = !table.is_open() && view.turn().is_some();
    Expected {
        screen: "hand",
        number: stored.holder(seat).unwrap(),
        is_last_word,
        is_right: Box::new(is_right),
    }
}

fn former_hand(person: i64) -> Expected<'static> {
    let is_right =
        |message: &Message| ["Вы вышли", "You have left"].iter().any(|t| message.text.contains(t));
    Expected { screen: "hand", number: person, is_last_word: true, is_right: Box::new(is_right) }
}

fn round<'a>(
    venue: &'a Venue,
    table: &'a StoredTable,
    stored: &'a StoredMatch,
    number: u8,
) -> Expected<'a> {
    let score = stored.game.public_view().sheet().rounds.get(usize::from(number - 1)).copied();
    let is_right = move |message: &Message| {
        let text = plain(&message.text);
        let has_rest = match score {
            Some(score) => {
                score.points.0.iter().all(|points| text.contains(&format!(" · +{points} ")))
            }
            None if table.is_open() => shows_standing(message, venue, stored),
            None => text.contains('⏹'),
        };
        has_rest
            && reading::round(message) == Some(number)
            && reading::cards(&text) == plays(stored, number)
            && message.buttons.is_empty() == (score.is_some() || !table.is_open())
    };
    let is_last_word = score.is_none() && !table.is_open();
    Expected { screen: "round", number: number.into(), is_last_word, is_right: Box::new(is_right) }
}

fn lobby<'a>(venue: &'a Venue, table: &'a StoredTable, guests: Vec<(i64, String)>) -> Expected<'a> {
    let is_open = table.phase == "lobby";
    let is_right = move |message: &Message| {
        let is_listed = |name: &str| message.text.contains(&format!(". {name}"));
        let mut people = venue.people.iter();
        message.buttons.is_empty() != table.is_open()
            && (!is_open
                || people.all(|p| is_listed(&p.name) == guests.iter().any(|(id, _)| *id == p.id)))
    };
    Expected { screen: "lobby", number: 0, is_last_word: !is_open, is_right: Box::new(is_right) }
}

impl Evening {
    pub fn check_screens(&mut self) {
        self.cast.share_out(self.books.tables());
        let (mut checked, mut overtaken, mut copies) = (0, 0, 0);
        for venue in &self.cast.venues {
            let group = self.cast.group_of(venue).filter(|_| !venue.topic_deleted);
            let (mut own_rounds, mut results) = (Vec::new(), 0);
            for table in &venue.tables {
                let stored = self.books.stored_match(table.id);
                let mut expected = Vec::new();
                if group.is_some() {
                    assert!(!table.cut_off, "promise 3: {table:?} has not found its group again");
                    expected.push(lobby(venue, table, self.books.guests(table.id)));
                }
                if let Some(stored) = &stored {
                    let view = stored.game.public_view();
                    let rounds = group.map_or(0, |_| view.round().number());
                    expected.extend((1..=rounds).map(|number| round(venue, table, stored, number)));
                    // Nothing can be shown to the erased, and a last state that is refused is given up.
                    let is_owed = |p: &&Person| table.is_open() || !(p.has_erased || p.was_refused);
                    let people =
                        venue.people.iter().filter(|person| !person.deleted).filter(is_owed);
                    for (person, seat) in people.filter_map(|p| Some((p.id, stored.seat_of(p.id)?)))
                    {
                        assert!(
                            !stored.away.contains(&person),
                            "promise 3: {person} is kept away from {table:?}"
                        );
                        expected.push(hand(venue, table, stored, seat));
                    }
                    let has_left = |person: &&Person| {
                        let has_sat = stored.holders.iter().any(|held| held.2 == Some(person.id));
                        has_sat
                            && stored.seat_of(person.id).is_none()
                            && !person.has_vanished
                            && !person.was_refused
                    };
                    expected
                        .extend(venue.people.iter().filter(has_left).map(|p| former_hand(p.id)));
                    // With the phones down, only a match that has no clock may still wait for a move.
                    let has_no_clock = table.relaxed || venue.group.is_none();
                    let is_a_persons = |seat| {
                        has_no_clock && stored.holder(seat).is_some_and(|p| !stored.has_stand_in(p))
                    };
                    let waits_rightly = stored.is_paused() || view.turn().is_none_or(is_a_persons);
                    assert!(
                        !table.is_open() || waits_rightly,
                        "promise 3: no computer moves at {table:?}"
                    );
                    results += usize::from(view.turn().is_none());
                }
                for screen in expected {
                    let own = self.books.message(table.id, screen.screen, screen.number);
                    own_rounds.extend(
                        own.filter(|_| screen.screen == "round").map(|own| (table.id, own)),
                    );
                    overtaken += usize::from(!self.check_screen(venue, table, &screen, own));
                    checked += 1;
                }
            }
            copies += group.map_or(0, |group| self.check_group(venue, group, &own_rounds, results));
        }
        self.count("screens checked", checked);
        if self.is_over() {
            self.count("screens: left behind by a slow edit and a second fault", overtaken);
            self.count("screens: second copies in groups", copies);
        }
    }

    /// Returns `false` for the one wrong screen that the docs allow.
    fn check_screen(
        &self,
        venue: &Venue,
        table: &StoredTable,
        expected: &Expected,
        own: Option<(i64, i32)>,
    ) -> bool {
        let Expected { screen, number, is_last_word, ref is_right } = *expected;
        let home = if screen == "hand" { number } else { self.cast.chat_of(venue) };
        self.telegram.look(|world| {
            let Some((chat, id)) = own.filter(|&own| !self.is_replacement_forgotten(world, own))
            else {
                // The bot has died while it was replacing this message.
                let is_shown = is_last_word || world.messages(home).any(is_right);
                assert!(is_shown, "promise 3: {screen} {number} of {table:?} is shown nowhere");
                return true;
            };
            let is_out_of_reach = chat != home || self.tampered.contains(&(chat, id));
            let message = world.messages(chat).find(|message| message.id == id);
            let Some(message) = message.filter(|_| !(is_last_word && is_out_of_reach)) else {
                assert!(
                    is_out_of_reach,
                    "promise 3: the bot has deleted {screen} {number} of {table:?}"
                );
                return true;
            };
            if is_right(message) && (chat == home || message.buttons.is_empty()) {
                return true;
            }
            let last =
                world.calls().iter().rfind(|call| call.message.as_ref() == Some(message)).unwrap();
            let is_excused = screen != "hand" && last.network.request_delay > seconds(1) && {
                let around = last.at - last.network.request_delay..last.at + seconds(120);
                self.upsets(self.cast.group_of(venue).unwrap()).iter().any(|at| around.contains(at))
            };
            assert!(is_excused, "promise 3: {screen} {number} of {table:?} is wrong: {last:?}");
            false
        })
    }

    /// Whether the bot deleted this message, and died before it could store the id of the new one.
    fn is_replacement_forgotten(&self, world: &World, (chat, id): (i64, i32)) -> bool {
        let latest_first =
            world.calls().iter().rev().filter(|call| call.parameters["chat_id"] == chat);
        let is_deletion =
            |call: &&Call| call.method == "deletemessage" && call.parameters["message_id"] == id;
        world.messages(chat).all(|message| message.id != id)
            && latest_first
                .skip_while(|call| !is_deletion(call))
                .find(|call| call.method == "sendmessage")
                .is_some_and(|send| self.is_in_doubt(send))
    }

    /// When the bot restarted, or lost this group.
    fn upsets(&self, group: &Group) -> Vec<Duration> {
        self.endings
            .borrow()
            .iter()
            .map(|(at, _)| *at)
            .chain(group.upsets.iter().copied())
            .collect()
    }

    /// Whether the bot could not know, or not remember, that this send arrived.
    fn is_in_doubt(&self, send: &Call) -> bool {
        let (left_at, back_at) =
            (send.at - send.network.request_delay, send.at + send.network.response_delay);
        let is_forgotten = self.endings.borrow().iter().any(|&(end, is_crash)| {
            // What cannot be stored waits in memory, until some seconds after the disk has recovered.
            let since = self.disk_trouble.iter().rev().fold(end, |since, trouble| {
                if since < trouble.end + seconds(5) { since.min(trouble.start) } else { since }
            });
            let margin =
                if is_crash || since < end { seconds(1) } else { Duration::from_millis(100) };
            left_at <= end && since <= back_at + margin
        });
        send.network.fault.is_some() || back_at - left_at >= seconds(17) || is_forgotten
    }

    /// Returns how many messages came twice, each for a reason that the docs give.
    fn check_group(
        &self,
        venue: &Venue,
        group: &Group,
        own_rounds: &[(i64, (i64, i32))],
        results: usize,
    ) -> usize {
        let here: Vec<_> = own_rounds.iter().filter(|(_, (chat, _))| *chat == group.chat).collect();
        // A match that was kept from its group may get there only after the next has begun.
        let may_mix = !group.upsets.is_empty() || !self.disk_trouble.is_empty();
        let is_in_order = here.is_sorted_by(|a, b| a.1 < b.1 || (may_mix && a.0 != b.0));
        assert!(is_in_order, "promise 6: the rounds of {} are out of order: {here:?}", group.title);
        self.telegram.look(|world| {
            let kept: HashSet<_> = world.messages(group.chat).map(|message| message.id).collect();
            let (mut copies, mut sure_results, mut all_results) = (0, 0, 0);
            for send in world.calls().iter().filter(|call| call.method.starts_with("send")) {
                let Some(message) = send.message.as_ref().filter(|m| m.topic == venue.topic) else {
                    continue;
                };
                if message.text.contains('🏁')
                    && [Some(group.chat), group.old_chat].contains(&Some(message.chat))
                {
                    all_results += 1;
                    sure_results += usize::from(!self.is_in_doubt(send));
                }
                let is_round =
                    message.chat == group.chat && message.silent && kept.contains(&message.id);
                if is_round && own_rounds.iter().all(|(_, own)| *own != (message.chat, message.id))
                {
                    let replaced_at =
                        group.replacements.iter().find(|&&at| at + seconds(300) > send.at);
                    let is_not_tidied = replaced_at.is_some_and(|&since| {
                        self.upsets(group).iter().any(|&at| at > since.max(send.at))
                    });
                    assert!(
                        self.is_in_doubt(send) || is_not_tidied,
                        "promise 6: a round comes twice: {send:?}"
                    );
                    copies += 1;
                }
            }
            assert!(all_results >= results, "promise 3: {} lacks a result", group.title);
            assert!(sure_results <= results, "promise 6: {} has a result twice", group.title);
            copies + all_results - results
        })
    }
}
