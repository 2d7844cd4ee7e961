//! Promises 1 to 4 and 7, checked on every answer of the graphic table's API.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use alenkin::game::{Card, Move};
use serde_json::Value;

use super::{
    app_players::read_move,
    page::{Exchange, PageState},
    promises::may_see,
    reading,
    run::Simulation,
};
use crate::harness::*;

const WARNING_MS: u64 = 30_000;

/// What the bot's views have shown. Each time is the first.
#[derive(Default)]
pub struct Views {
    /// By table: who was shown which card of which round.
    cards: BTreeMap<i64, HashMap<(i64, u8, Card), Duration>>,
    pub prompted: HashMap<(i64, Turn), Duration>,
    pub warned: HashMap<(i64, Turn), Duration>,
    pub moved_in_app: HashSet<(i64, Turn)>,
    /// The last view of each table whose match has ended.
    pub endings: BTreeMap<i64, Value>,
}

/// Every card anywhere in a part of a view, as a record or as a sentence spells it, with its round.
fn find_cards(value: &Value, round: u8, found: &mut Vec<(u8, Card)>) {
    match value {
        Value::String(text) => {
            let play = text.parse().ok().and_then(|choice| match choice {
                Move::Play(play) => Some(play.card),
                Move::Bid(_) => None,
            });
            found.extend(play.into_iter().chain(reading::cards(text)).map(|card| (round, card)));
        }
        Value::Array(items) => items.iter().for_each(|item| find_cards(item, round, found)),
        // The result of a deal of the day lists the reader's own hand of each round.
        Value::Object(fields) if fields.contains_key("words_to_share") => {
            let rounds = (1..).zip(fields["rounds"].as_array().unwrap());
            rounds.for_each(|(round, hand)| find_cards(hand, round, found));
        }
        Value::Object(fields) => {
            // The wild cards are a rule, and the choices name rules.
            for (name, field) in
                fields.iter().filter(|(name, _)| !["wild", "choices"].contains(&name.as_str()))
            {
                find_cards(field, round - u8::from(name == "previous"), found);
            }
        }
        _ => {}
    }
}

impl Simulation {
    pub fn read_exchanges(&mut self) {
        let exchanges = std::mem::take(&mut *self.network.exchanges.lock().unwrap());
        self.count("app: requests answered", exchanges.len());
        for Exchange { person, table, at, command, status, answer } in exchanges {
            if person == self.population.stranger {
                assert!(
                    status >= 400,
                    "promise 7: a stranger's {command:?} is taken at table {table}"
                );
                self.count("app: a stranger's commands refused", 1);
            }
            if status != 200 {
                continue;
            }
            if let Some((turn, choice)) = command.and_then(|command| read_move(table, &command)) {
                self.check_acknowledged(person, turn, choice);
                self.count("moves: acknowledged in the app", 1);
            }
            self.note_view(person, table, at, answer);
        }
    }

    fn note_view(&mut self, person: i64, table: i64, at: Duration, view: Value) {
        let (game, mut cards) = (&view["game"], Vec::new());
        find_cards(&view, game["round"]["number"].as_u64().unwrap_or(1) as u8, &mut cards);
        let shown = self.views.cards.entry(table).or_default();
        cards
            .into_iter()
            .for_each(|(round, card)| _ = shown.entry((person, round, card)).or_insert(at));
        let commands = view["commands"].as_array().unwrap();
        if let Some((turn, _)) = commands.iter().find_map(|command| read_move(table, command)) {
            self.views.prompted.entry((person, turn)).or_insert(at);
            if game["clock"]["left"].as_u64().is_some_and(|left| left <= WARNING_MS) {
                self.views.warned.entry((person, turn)).or_insert(at);
            }
        }
        if view["phase"] == "over" {
            self.views.endings.insert(table, view);
        }
    }

    pub fn check_views_secrecy(&mut self) {
        for (&table, shown) in &self.views.cards {
            let stored = self.db.stored_match(table);
            for (&(person, round, card), &at) in shown {
                assert!(
                    stored.as_ref().is_some_and(|stored| may_see(
                        stored,
                        Some(person),
                        round,
                        card,
                        at
                    )),
                    "promise 2: at {at:?} a view of table {table} shows {person} the hidden {card} of round {round}"
                );
            }
        }
    }

    /// While nobody taps, every open page must come to show its table as it is stored.
    pub fn check_pages(&mut self) {
        let people = self.population.rooms.iter().flat_map(|room| &room.people);
        let mut checked = 0;
        for (name, page) in people.filter_map(|person| Some((&person.name, person.page.as_ref()?)))
        {
            let PageState { view, is_refused: false, .. } = &*page.state.lock().unwrap() else {
                continue;
            };
            let view = view.as_ref().unwrap_or_else(|| panic!("promise 3: {name}'s page is blank"));
            let stored = self.db.tables().into_iter().find(|table| table.id == page.table).unwrap();
            let is_current = view["phase"] == stored.phase
                && (!stored.is_open() || view["version"] == stored.version);
            assert!(is_current, "promise 3: {name}'s page shows {view} of {stored:?}");
            checked += 1;
        }
        self.count("app: pages checked", checked);
    }
}
