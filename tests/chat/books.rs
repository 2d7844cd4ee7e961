//! The bot's database as an auditor reads it: by SQL and the public rules, with none of the bot's code.
//!
//! Every read blocks, so that no simulated time passes meanwhile.

use std::path::Path;

use alenkin::game::{Deal, Match, Move, Seat};
use futures_executor::block_on;
use sqlx::{
    ConnectOptions, FromRow, SqliteConnection, query_as, query_scalar, sqlite::SqliteConnectOptions,
};

pub struct Books(SqliteConnection);

/// People are named by their Telegram ids throughout.
#[derive(Clone, Debug, FromRow)]
pub struct StoredTable {
    pub id: i64,
    pub phase: String,
    /// The group's.
    pub title: Option<String>,
    pub topic: Option<i32>,
    pub solo: Option<i64>,
    pub cut_off: bool,
}

impl StoredTable {
    pub fn is_open(&self) -> bool {
        ["lobby", "playing"].contains(&self.phase.as_str())
    }
}

pub struct StoredMatch {
    pub holders: [Option<i64>; 3],
    pub away: Vec<i64>,
    pub deals: Vec<Deal>,
    pub moves: Vec<StoredMove>,
    pub game: Match,
}

impl StoredMatch {
    pub fn seat_of(&self, person: i64) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.holder(seat) == Some(person))
    }

    pub fn holder(&self, seat: Seat) -> Option<i64> {
        self.holders[usize::from(seat.number())]
    }

    pub fn is_paused(&self) -> bool {
        self.holders.iter().flatten().all(|person| self.away.contains(person))
    }
}

#[derive(Debug)]
pub struct StoredMove {
    pub seat: Seat,
    /// How many moves the seat had made before.
    pub turn: usize,
    pub round: u8,
    pub choice: Move,
    pub by_person: bool,
    /// In Unix milliseconds.
    pub made_at: i64,
}

/// What a move's button says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub table: i64,
    pub number: usize,
}

pub fn read_button(data: &str) -> Option<(Turn, Move)> {
    let ["move", table, number, choice] = data.splitn(4, ':').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some((Turn { table: table.parse().ok()?, number: number.parse().ok()? }, choice.parse().ok()?))
}

impl Books {
    pub fn open(database: &Path) -> Self {
        Self(block_on(SqliteConnectOptions::new().filename(database).connect()).unwrap())
    }

    pub fn tables(&mut self) -> Vec<StoredTable> {
        let rows = query_as(
            "SELECT tables.id, phase, title, topic, people.telegram_id AS solo,
                    cut_off_at IS NOT NULL AS cut_off
             FROM tables LEFT JOIN chats ON chats.id = chat_id LEFT JOIN people ON people.id = person_id
             ORDER BY 1",
        );
        block_on(rows.fetch_all(&mut self.0)).unwrap()
    }

    /// Who sits at an open table, and whether the bot is waiting for them to open its chat.
    pub fn guests(&mut self, table: i64) -> Vec<(i64, bool)> {
        let rows = query_as(
            "SELECT telegram_id, presence = 'waiting' FROM guests JOIN people ON id = person_id
             WHERE table_id = ? ORDER BY position",
        );
        block_on(rows.bind(table).fetch_all(&mut self.0)).unwrap()
    }

    /// The move that this person made at this turn, unless a computer made it or nobody has.
    pub fn move_by(&mut self, person: i64, turn: Turn) -> Option<Move> {
        let row = query_as(
            "SELECT choice, author, (
                 SELECT telegram_id FROM seat_holders LEFT JOIN people ON id = person_id
                 WHERE match_id = ?1 AND seat = moves.seat AND from_move <= moves.number
                 ORDER BY seat_holders.number DESC
             ) IS ?2
             FROM moves WHERE match_id = ?1 AND seat = (
                 SELECT seat FROM seat_holders JOIN people ON id = person_id
                 WHERE match_id = ?1 AND telegram_id = ?2
             ) ORDER BY number LIMIT 1 OFFSET ?3",
        );
        let row = row.bind(turn.table).bind(person).bind(turn.number as i64);
        let (choice, author, is_theirs): (String, String, bool) =
            block_on(row.fetch_optional(&mut self.0)).unwrap()?;
        (author == "person" && is_theirs).then(|| choice.parse().unwrap())
    }

    /// The chat and the id of the message in which the bot keeps a screen. A hand goes by its person.
    pub fn message(&mut self, table: i64, screen: &str, number: i64) -> Option<(i64, i32)> {
        let row = query_as(
            "SELECT coalesce(group_telegram_id, ?3), telegram_id FROM messages
             WHERE table_id = ?1 AND screen = ?2
               AND number = coalesce((SELECT id FROM people WHERE telegram_id = ?3), ?3)",
        );
        block_on(row.bind(table).bind(screen).bind(number).fetch_optional(&mut self.0)).unwrap()
    }

    pub fn is_sound(&mut self) -> bool {
        let verdict = query_scalar::<_, String>("PRAGMA integrity_check").fetch_one(&mut self.0);
        block_on(verdict).unwrap() == "ok"
    }

    /// Replays the match, and panics if a stored move is illegal.
    pub fn stored_match(&mut self, table: i64) -> Option<StoredMatch> {
        let db = &mut self.0;
        let row =
            query_as("SELECT rules, first_dealer, deals FROM matches WHERE id = ?").bind(table);
        let (rules, dealer, deals): (String, u8, String) =
            block_on(row.fetch_optional(&mut *db)).unwrap()?;
        let deal = |line: &str| {
            let hands: Vec<_> = line.split('|').map(|hand| hand.parse().unwrap()).collect();
            Deal::new(hands.try_into().unwrap()).unwrap()
        };
        let deals: Vec<_> = deals.lines().map(deal).collect();
        let (rules, dealer) = (serde_json::from_str(&rules).unwrap(), Seat::new(dealer).unwrap());
        let mut game = Match::new(rules, dealer, deals.clone()).unwrap();

        let rows = query_as(
            "SELECT seat, choice, author, made_at FROM moves WHERE match_id = ? ORDER BY number",
        );
        let rows: Vec<(u8, String, String, i64)> =
            block_on(rows.bind(table).fetch_all(&mut *db)).unwrap();
        let mut turns = [0; 3];
        let moves = rows.into_iter().map(|(number, choice, author, made_at)| {
            let (seat, choice) = (Seat::new(number).unwrap(), choice.parse().unwrap());
            let (turn, round) = (turns[usize::from(number)], game.public_view().round().number());
            turns[usize::from(number)] += 1;
            game.apply(seat, choice).unwrap();
            StoredMove { seat, turn, round, choice, by_person: author == "person", made_at }
        });
        let moves = moves.collect();

        let holders = query_scalar(
            "SELECT telegram_id FROM seat_holders LEFT JOIN people ON id = person_id
             WHERE match_id = ? ORDER BY seat",
        );
        let holders: Vec<_> = block_on(holders.bind(table).fetch_all(&mut *db)).unwrap();
        let away = query_scalar(
            "SELECT telegram_id FROM absences JOIN people ON id = person_id WHERE table_id = ?",
        );
        let away = block_on(away.bind(table).fetch_all(db)).unwrap();
        Some(StoredMatch { holders: holders.try_into().unwrap(), away, deals, moves, game })
    }
}
