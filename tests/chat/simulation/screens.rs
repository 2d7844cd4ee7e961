//! Promises 3 and 6, checked in each idle period: every screen shows the stored state, and the
//! group has one message a round.

use std::{collections::HashSet, time::Duration};

use alenkin::{
    game::{Card, Cards, Move, Seat},
    testing::{Call, Message, World},
};

use super::{
    population::{Group, Person, Room},
    reading,
    run::Simulation,
};
use crate::harness::*;

const STOPPED: &[&str] = &["match-stopped", "stopped-by", "stopped-by-admin", "stopped-by-vote"];

const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// A screen that must be right, and the test of it.
struct Expected<'a> {
    screen: &'static str,
    number: i64,
    /// Whether this is a screen's final state, which the bot edits in but never sends as a new message.
    is_final: bool,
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
fn shows_standing(message: &Message, room: &Room, stored: &StoredMatch) -> bool {
    let (view, text) = (stored.game.public_view(), plain(&message.text));
    let name = |id| room.people.iter().find(|person| person.id == id).map(|person| &person.name);
    let line = |fits: fn(&&str) -> bool| text.lines().find(fits).unwrap_or_default();
    let stand_ins = line(|line| line.shows_key(&["stand-ins"]));
    let awaited = line(|line| line.starts_with('⏳'));
    let on_turn = stored.holder(view.turn().unwrap());
    let bids = view.round().bids().0.into_iter().flatten().reduce(|sum, bid| sum + bid);
    let shows_bids =
        |bids: u8| Locale::all().any(|it| text.shows(text!(it, "round-bids", bids = bids, ..)));
    let is_marked = |id| stand_ins.contains(name(id).unwrap());
    reading::round(message) == Some(view.round().number())
        && bids.map_or(!text.shows_key(&["round-bids"]), shows_bids)
        && text.asks_for_move() == (on_turn == Some(message.chat) && !stored.is_paused())
        && on_turn
            .filter(|&id| id != message.chat && !stored.is_paused())
            .is_none_or(|id| awaited.contains(name(id).unwrap()))
        && stored.people().all(|id| stored.is_paused() || is_marked(id) == stored.has_stand_in(id))
        && text.shows_pause() == stored.is_paused()
}

fn hand<'a>(
    room: &'a Room,
    table: &'a StoredTable,
    stored: &'a StoredMatch,
    seat: Seat,
) -> Expected<'a> {
    let view = stored.game.public_view();
    let is_right = move |message: &Message| {
        if !table.is_open() {
            // A result in private, which follows, has the review's button.
            let review = table.title.is_some().then(|| format!("review:{}", table.id));
            return message.buttons.iter().flatten().map(|it| it.data.clone()).eq(review.map(Some))
                && message.shows_key(STOPPED) == view.turn().is_some();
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
        shows_standing(message, room, stored)
            && shown - (played - needed) == needed
            && turn == may_move.then(|| stored.moves.iter().filter(|m| m.seat == seat).count())
            && message.shows_key(&["cut-off", "damaged"]) == table.cut_off
    };
    let is_final = !table.is_open() && view.turn().is_some();
    Expected {
        screen: "hand",
        number: stored.holder(seat).unwrap(),
        is_final,
        is_right: Box::new(is_right),
    }
}

fn former_hand(person: i64) -> Expected<'static> {
    let is_right = |message: &Message| message.shows_key(&["you-left", "you-left-free"]);
    Expected { screen: "hand", number: person, is_final: true, is_right: Box::new(is_right) }
}

fn round<'a>(
    room: &'a Room,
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
            None if table.is_open() => shows_standing(message, room, stored),
            None => text.shows_key(STOPPED),
        };
        has_rest
            && reading::round(message) == Some(number)
            && reading::cards(&text) == plays(stored, number)
            && message.buttons.is_empty() == (score.is_some() || !table.is_open())
    };
    let is_final = score.is_none() && !table.is_open();
    Expected { screen: "round", number: number.into(), is_final, is_right: Box::new(is_right) }
}

fn lobby<'a>(room: &'a Room, table: &'a StoredTable, guests: Vec<(i64, String)>) -> Expected<'a> {
    let is_open = table.phase == "lobby";
    let is_right = move |message: &Message| {
        let is_listed = |name: &str| message.text.contains(&format!(". {name}"));
        let mut people = room.people.iter();
        message.buttons.is_empty() != table.is_open()
            && (!is_open
                || people.all(|p| is_listed(&p.name) == guests.iter().any(|(id, _)| *id == p.id)))
    };
    Expected { screen: "lobby", number: 0, is_final: !is_open, is_right: Box::new(is_right) }
}

impl Simulation {
    pub fn check_screens(&mut self) {
        self.population.assign_tables(&mut self.db);
        let (mut checked, mut overtaken, mut copies) = (0, 0, 0);
        for room in &self.population.rooms {
            let group = self.population.group_of(room).filter(|_| !room.topic_deleted);
            let (mut own_rounds, mut results) = (Vec::new(), 0);
            for table in &room.tables {
                let stored = self.db.stored_match(table.id);
                let mut expected = Vec::new();
                if group.is_some() {
                    assert!(!table.cut_off, "promise 3: {table:?} has not found its group again");
                    expected.push(lobby(room, table, self.db.guests(table.id)));
                }
                if table.phase == "lobby" && (table.invite_code.is_some() || table.series.is_some())
                {
                    let guests = self.db.guests(table.id);
                    let is_owed = |id| room.people.iter().any(|p| p.id == id && !p.deleted);
                    for (number, _) in guests.clone().into_iter().filter(|(id, _)| is_owed(*id)) {
                        let own = lobby(room, table, guests.clone());
                        expected.push(Expected { screen: "hand", number, ..own });
                    }
                }
                if let Some(stored) = &stored {
                    let view = stored.game.public_view();
                    let rounds = group.map_or(0, |_| view.round().number());
                    expected.extend((1..=rounds).map(|number| round(room, table, stored, number)));
                    // An erased person gets no final hand, and the bot does not retry one that was refused.
                    let is_owed = |p: &&Person| table.is_open() || !(p.has_erased || p.was_refused);
                    let people =
                        room.people.iter().filter(|person| !person.deleted).filter(is_owed);
                    for (person, seat) in people.filter_map(|p| Some((p.id, stored.seat_of(p.id)?)))
                    {
                        assert!(
                            !stored.away.contains(&person),
                            "promise 3: {person} is kept away from {table:?}"
                        );
                        expected.push(hand(room, table, stored, seat));
                    }
                    let has_left = |person: &&Person| {
                        let has_sat = stored.holders.iter().any(|held| held.2 == Some(person.id));
                        has_sat
                            && stored.seat_of(person.id).is_none()
                            && !person.has_vanished
                            && !person.was_refused
                    };
                    expected.extend(room.people.iter().filter(has_left).map(|p| former_hand(p.id)));
                    // While nobody taps, only a match that has no clock may still wait for a move.
                    let has_no_clock = table.relaxed || room.is_solo();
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
                    let own = self.db.message(table.id, screen.screen, screen.number);
                    own_rounds.extend(
                        own.filter(|_| screen.screen == "round").map(|own| (table.id, own)),
                    );
                    overtaken += usize::from(!self.check_screen(room, table, &screen, own));
                    checked += 1;
                }
            }
            if room.is_by_invitation {
                let stored = room.tables.iter().filter_map(|table| self.db.stored_match(table.id));
                let matches = Vec::from_iter(stored);
                room.people.iter().for_each(|person| self.check_results(person, &matches));
            }
            copies += group.map_or(0, |group| self.check_group(room, group, &own_rounds, results));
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
        room: &Room,
        table: &StoredTable,
        expected: &Expected,
        own: Option<(i64, i32)>,
    ) -> bool {
        let Expected { screen, number, is_final, ref is_right } = *expected;
        let home = if screen == "hand" { number } else { self.population.chat_of(room, number) };
        self.telegram.look(|world| {
            let Some((chat, id)) = own.filter(|&own| !self.is_replacement_forgotten(world, own))
            else {
                // The bot has died while it was replacing this message.
                let is_shown = is_final || world.messages(home).any(is_right);
                assert!(is_shown, "promise 3: {screen} {number} of {table:?} is shown nowhere");
                return true;
            };
            let is_out_of_reach = chat != home || self.tampered.contains(&(chat, id));
            let message = world.messages(chat).find(|message| message.id == id);
            let Some(message) = message.filter(|_| !(is_final && is_out_of_reach)) else {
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
                self.disruptions(self.population.group_of(room).unwrap())
                    .iter()
                    .any(|at| around.contains(at))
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
    fn disruptions(&self, group: &Group) -> Vec<Duration> {
        self.endings
            .borrow()
            .iter()
            .map(|(at, _)| *at)
            .chain(group.disruptions.iter().copied())
            .collect()
    }

    /// Whether the bot could not know, or not remember, that this send arrived.
    fn is_in_doubt(&self, send: &Call) -> bool {
        let (left_at, back_at) =
            (send.at - send.network.request_delay, send.at + send.network.response_delay);
        let is_forgotten = self.endings.borrow().iter().any(|&(end, is_crash)| {
            // What cannot be stored waits in memory, until some seconds after the disk has recovered.
            let since = self.disk_faults.iter().rev().fold(end, |since, fault| {
                if since < fault.end + seconds(5) { since.min(fault.start) } else { since }
            });
            let margin =
                if is_crash || since < end { seconds(1) } else { Duration::from_millis(100) };
            left_at <= end && since <= back_at + margin
        });
        send.network.fault.is_some() || back_at - left_at >= seconds(17) || is_forgotten
    }

    /// At tables by invitation, each player gets each result once.
    fn check_results(&self, person: &Person, matches: &[StoredMatch]) {
        let is_owed = |stored: &&StoredMatch| {
            stored.game.public_view().turn().is_none() && stored.seat_of(person.id).is_some()
        };
        let owed = matches.iter().filter(is_owed).count();
        self.telegram.look(|world| {
            let is_result = |send: &&Call| {
                let shown = send.message.as_ref().filter(|_| send.method.starts_with("send"));
                shown.is_some_and(|it| it.chat == person.id && it.shows_key(&["match-over"]))
            };
            let sent = Vec::from_iter(world.calls().iter().filter(is_result));
            let sure = sent.iter().filter(|send| !self.is_in_doubt(send)).count();
            let (name, may_lack) = (&person.name, person.has_vanished || person.was_refused);
            assert!(sent.len() >= owed || may_lack, "promise 3: {name} lacks a result");
            assert!(sure <= owed || person.has_erased, "promise 6: {name} has a result twice");
        })
    }

    /// Returns how many messages came twice, each for a reason that the docs give.
    fn check_group(
        &self,
        room: &Room,
        group: &Group,
        own_rounds: &[(i64, (i64, i32))],
        results: usize,
    ) -> usize {
        let here: Vec<_> = own_rounds.iter().filter(|(_, (chat, _))| *chat == group.chat).collect();
        // If the bot could not write to the group, a match's rounds may arrive after the next match's.
        let may_mix = !group.disruptions.is_empty() || !self.disk_faults.is_empty();
        let is_in_order = here.is_sorted_by(|a, b| a.1 < b.1 || (may_mix && a.0 != b.0));
        assert!(is_in_order, "promise 6: the rounds of {} are out of order: {here:?}", group.title);
        self.telegram.look(|world| {
            let kept: HashSet<_> = world.messages(group.chat).map(|message| message.id).collect();
            let (mut copies, mut sure_results, mut all_results) = (0, 0, 0);
            for send in world.calls().iter().filter(|call| call.method.starts_with("send")) {
                let Some(message) = send.message.as_ref().filter(|m| m.topic == room.topic) else {
                    continue;
                };
                if message.shows_key(&["match-over"])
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
                        self.disruptions(group).iter().any(|&at| at > since.max(send.at))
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
