//! Promise 8: the totals and winners that players are told, on either face, are those that the history,
//! the stats and the league hold.

use std::cmp::Reverse;

use alenkin::testing::Message;
use serde_json::json;

use super::{population::Room, run::Simulation};
use crate::harness::*;

/// Each line of a result's ranking: its total, and whether it has the winner's medal.
fn ranking(message: &Message) -> Vec<(u16, bool)> {
    let text = plain(&message.text);
    let after_heading = text.lines().skip_while(|line| !line.shows_key(&["match-over"])).skip(1);
    let line =
        |line: &str| (line.rsplit(' ').next().unwrap().parse().unwrap(), line.starts_with('🥇'));
    let mut lines: Vec<_> = after_heading.take(3).map(line).collect();
    lines.sort_by_key(|&line| Reverse(line));
    lines
}

impl Simulation {
    pub fn check_told_results(&mut self, room: usize, matches: &[(i64, StoredMatch)]) {
        let room = &self.population.rooms[room];
        let mut rankings = Vec::new();
        for (table, stored) in
            matches.iter().filter(|(_, it)| it.game.public_view().turn().is_none())
        {
            let (sheet, mut results) = (stored.game.public_view().sheet(), self.db.results(*table));
            let (totals, winners): (Vec<_>, Vec<_>) = results.iter().copied().unzip();
            assert_eq!(totals, sheet.totals().0, "promise 8: the history of table {table}");
            if let Some(view) = self.views.endings.get(table) {
                let told = &view["game"]["ending"];
                let expected = (&json!(winners), &json!(sheet.places().0));
                assert_eq!(
                    (&told["winners"], &told["places"]),
                    expected,
                    "promise 8: table {table}"
                );
            }
            results.sort_by_key(|&line| Reverse(line));
            rankings.push(results);
        }
        let told = self.told_rankings(room);
        for ranking in &told {
            assert!(rankings.contains(ranking), "promise 8: {ranking:?} is none of {rankings:?}");
        }
        // Someone whom an admin has removed keeps their seat's win, which the history lists under its last holder.
        for person in room.people.iter().filter(|person| !person.has_vanished) {
            let (listed, counted) = self.db.wins(person.id);
            assert_eq!(listed, counted, "promise 8: the wins of {}", person.name);
        }
        assert_eq!(self.db.ratings_unlike_their_news(), 0, "promise 8: the league");
        self.count("results checked", told.len());
    }

    fn told_rankings(&self, room: &Room) -> Vec<Vec<(u16, bool)>> {
        let group = self.population.group_of(room);
        let is_here = |message: &&Message| {
            room.people.iter().any(|person| person.id == message.chat)
                || group.is_some_and(|group| {
                    [Some(group.chat), group.old_chat].contains(&Some(message.chat))
                        && message.topic == room.topic
                })
        };
        self.telegram.look(|world| {
            let messages = world.calls().iter().filter_map(|call| call.message.as_ref());
            messages
                .filter(is_here)
                .filter(|it| it.shows_key(&["match-over"]))
                .map(ranking)
                .collect()
        })
    }
}
