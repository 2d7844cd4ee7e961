//! Reads the bot's database by SQL and the public rules, so that checks share no code with the store.
//!
//! Every read blocks, so that no simulated time passes meanwhile.

use std::path::Path;

use alenkin::game::{Deal, Match, Move, Rules, Seat};
use futures_executor::block_on;
use sqlx::{
    ConnectOptions, Connection, FromRow, SqliteConnection, query_as, query_scalar, raw_sql,
    sqlite::SqliteConnectOptions,
};

/// A connection of the test's own. A pool will not do: its timeout runs on tokio's clock, which may be paused.
pub async fn connect(database: &Path) -> sqlx::Result<SqliteConnection> {
    SqliteConnectOptions::new().filename(database).connect().await
}

pub struct Database(SqliteConnection);

/// People are named by their Telegram ids throughout.
#[derive(Clone, Debug, FromRow)]
pub struct StoredTable {
    pub id: i64,
    pub phase: String,
    pub version: u32,
    /// The group's title.
    pub title: Option<String>,
    pub topic: Option<i32>,
    pub solo: Option<i64>,
    pub invite_code: Option<String>,
    /// The first table of its series, if it is a rematch.
    pub series: Option<i64>,
    pub daily: Option<u32>,
    pub cut_off: bool,
    pub relaxed: bool,
    rules: String,
}

impl StoredTable {
    pub fn rules(&self) -> Rules {
        serde_json::from_str(&self.rules).unwrap()
    }

    pub fn is_open(&self) -> bool {
        ["lobby", "playing"].contains(&self.phase.as_str())
    }
}

pub struct StoredMatch {
    /// Each seat's holders in order: the seat, their first move's number, and `None` for a computer.
    pub holders: Vec<(u8, i64, Option<i64>)>,
    /// Those whom the bot cannot reach.
    pub away: Vec<i64>,
    relaxed: bool,
    flow: serde_json::Value,
    pub deals: Vec<Deal>,
    pub moves: Vec<StoredMove>,
    pub game: Match,
}

impl StoredMatch {
    pub fn seat_of(&self, person: i64) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.holder(seat) == Some(person))
    }

    pub fn holder(&self, seat: Seat) -> Option<i64> {
        self.holders.iter().rfind(|(own, ..)| *own == seat.number()).unwrap().2
    }

    pub fn people(&self) -> impl Iterator<Item = i64> {
        Seat::ALL.into_iter().filter_map(|seat| self.holder(seat))
    }

    /// The seat that this person held at any time in this round.
    pub fn seat_in_round(&self, person: i64, round: u8) -> Option<Seat> {
        let round_at = |number: i64| {
            let now = self.game.public_view().round().number();
            self.moves.get(number as usize).map_or(now, |made| made.round)
        };
        let mut own = self.holders.iter().enumerate().filter(|(_, held)| held.2 == Some(person));
        own.find_map(|(index, &(seat, from, _))| {
            let next = self.holders[index + 1..].iter().find(|(other, ..)| *other == seat);
            let until = next.map_or(u8::MAX, |(_, from, _)| round_at(*from));
            Seat::new(seat).filter(|_| (round_at(from)..=until).contains(&round))
        })
    }

    fn is_idle(&self, person: i64) -> bool {
        let misses =
            |seat: Seat| self.flow["attention"][usize::from(seat.number())]["misses"].as_u64();
        self.seat_of(person).and_then(misses) >= Some(2)
    }

    pub fn has_stand_in(&self, person: i64) -> bool {
        self.is_idle(person) || (self.away.contains(&person) && !self.relaxed)
    }

    pub fn is_paused(&self) -> bool {
        !self.flow["pause"]["by"].is_null()
            || self.people().all(|person| self.away.contains(&person) || self.is_idle(person))
    }
}

#[derive(Debug)]
pub struct StoredMove {
    pub seat: Seat,
    /// How many moves the seat had made before.
    pub turn: usize,
    pub round: u8,
    pub choice: Move,
    pub was_only_move: bool,
    pub author: String,
    /// Who held the seat then.
    pub holder: Option<i64>,
    /// In Unix milliseconds.
    pub made_at: i64,
}

/// The table and the seat's turn number in a move button's data.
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

impl Database {
    pub fn open(database: &Path) -> Self {
        Self(block_on(connect(database)).unwrap())
    }

    /// Closes the connection. If it is the last one, SQLite moves the `-wal` file into the database.
    pub fn close(mut self) {
        self.people();
        block_on(self.0.close()).unwrap();
    }

    pub fn people(&mut self) -> i64 {
        block_on(query_scalar("SELECT count(*) FROM people").fetch_one(&mut self.0)).unwrap()
    }

    pub fn problems(&mut self) -> i64 {
        block_on(query_scalar("SELECT count(*) FROM problems").fetch_one(&mut self.0)).unwrap()
    }

    pub fn owed_posts(&mut self) -> i64 {
        block_on(query_scalar("SELECT count(*) FROM posts").fetch_one(&mut self.0)).unwrap()
    }

    /// Returns this person's row id, and notes their Telegram id, so that later queries find them even
    /// after they are erased.
    pub fn remember(&mut self, person: i64) -> Option<i64> {
        let shadowing = raw_sql(
            "CREATE TEMP TABLE IF NOT EXISTS accounts (row INTEGER PRIMARY KEY, account INTEGER);
             CREATE TEMP VIEW IF NOT EXISTS people AS
             SELECT id, coalesce(telegram_id, account) AS telegram_id, settings
             FROM main.people LEFT JOIN accounts ON row = id",
        );
        block_on(shadowing.execute(&mut self.0)).unwrap();
        let row = query_scalar(
            "REPLACE INTO accounts SELECT id, telegram_id FROM main.people WHERE telegram_id = ?
             RETURNING row",
        );
        block_on(row.bind(person).fetch_all(&mut self.0)).unwrap().pop()
    }

    /// How many hashes of erased accounts have outlasted their match.
    pub fn leftover_erased_seats(&mut self) -> i64 {
        let count = query_scalar(
            "SELECT count(*) FROM erased_seats JOIN matches ON id = match_id WHERE status <> 'playing'",
        );
        block_on(count.fetch_one(&mut self.0)).unwrap()
    }

    pub fn tables(&mut self) -> Vec<StoredTable> {
        let rows = query_as(
            "SELECT tables.id, phase, version, title, tables.topic, people.telegram_id AS solo,
                    invite_code, series, daily,
                    cut_off_at IS NOT NULL AS cut_off, pace = 'relaxed' AS relaxed, rules
             FROM tables LEFT JOIN chats ON chats.id = chat_id LEFT JOIN people ON people.id = person_id
             ORDER BY 1",
        );
        block_on(rows.fetch_all(&mut self.0)).unwrap()
    }

    /// Goes up with every change of any table.
    pub fn changes(&mut self) -> i64 {
        block_on(
            query_scalar("SELECT coalesce(sum(version), 0) FROM tables").fetch_one(&mut self.0),
        )
        .unwrap()
    }

    /// The rules of this person's next solo game.
    pub fn solo_rules(&mut self, person: i64) -> Rules {
        let row =
            query_scalar("SELECT settings -> '$.setup.rules' FROM people WHERE telegram_id = ?");
        let rules: Option<Option<String>> =
            block_on(row.bind(person).fetch_optional(&mut self.0)).unwrap();
        rules.flatten().map(|rules| serde_json::from_str(&rules).unwrap()).unwrap_or_default()
    }

    /// Who sits at an open table, and their presence.
    pub fn guests(&mut self, table: i64) -> Vec<(i64, String)> {
        let rows = query_as(
            "SELECT telegram_id, presence FROM guests JOIN people ON id = person_id
             WHERE table_id = ? ORDER BY position",
        );
        block_on(rows.bind(table).fetch_all(&mut self.0)).unwrap()
    }

    /// The people who have held a seat in this table's match.
    pub fn holders(&mut self, table: i64) -> Vec<i64> {
        let rows = query_scalar(
            "SELECT telegram_id FROM seat_holders JOIN people ON id = person_id
             WHERE match_id = ? AND telegram_id IS NOT NULL",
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

    /// The chat and the id of the message in which the bot keeps a screen. `number` is a
    /// round's number, or the Telegram id of a hand's owner.
    pub fn message(&mut self, table: i64, screen: &str, number: i64) -> Option<(i64, i32)> {
        let row = query_as(
            "SELECT coalesce(group_telegram_id, ?3), telegram_id FROM messages
             WHERE table_id = ?1 AND screen = ?2
               AND (number = ?3 OR number IN (SELECT id FROM people WHERE telegram_id = ?3))",
        );
        block_on(row.bind(table).bind(screen).bind(number).fetch_optional(&mut self.0)).unwrap()
    }

    /// The rounds in this person's stats, and the exact bids among them.
    pub fn counted_rounds(&mut self, person: i64) -> (u32, u32) {
        let row = query_as(
            "SELECT coalesce(sum((value ->> 'exact') + (value ->> 'over') + (value ->> 'under')), 0),
                    coalesce(sum(value ->> 'exact'), 0)
             FROM figures JOIN people ON people.id = person_id, json_each(figures, '$.bids')
             WHERE telegram_id = ? AND chat_id = 0",
        );
        block_on(row.bind(person).fetch_one(&mut self.0)).unwrap()
    }

    /// Each seat's total in the history, and whether it counts as a win.
    pub fn results(&mut self, table: i64) -> Vec<(u16, bool)> {
        let rows =
            query_as("SELECT total, won FROM match_results WHERE match_id = ? ORDER BY seat");
        block_on(rows.bind(table).fetch_all(&mut self.0)).unwrap()
    }

    /// A person's wins in the history, and in their stats.
    pub fn wins(&mut self, person: i64) -> (u32, u32) {
        let row = query_as(
            "WITH person AS (SELECT id FROM people WHERE telegram_id = ?)
             SELECT (SELECT count(*) FROM match_results WHERE person_id IN person AND won),
                    (SELECT coalesce(sum(figures ->> 'wins'), 0) FROM figures
                     WHERE person_id IN person AND chat_id = 0)",
        );
        block_on(row.bind(person).fetch_one(&mut self.0)).unwrap()
    }

    /// How many ratings differ from what the last result that named them has told.
    pub fn ratings_unlike_their_news(&mut self) -> i64 {
        let count = query_scalar(
            "SELECT count(*) FROM ratings WHERE round(rating) IS NOT (
                 SELECT value ->> 'rating'
                 FROM league_news JOIN matches ON matches.id = match_id, json_each(news, '$.changes')
                 WHERE league = ratings.league AND value ->> 'person' = person_id
                 ORDER BY ended_at DESC LIMIT 1)",
        );
        block_on(count.fetch_one(&mut self.0)).unwrap()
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
        let holders = query_as(
            "SELECT seat, from_move, telegram_id FROM seat_holders LEFT JOIN people ON id = person_id
             WHERE match_id = ? ORDER BY number",
        );
        let holders: Vec<(u8, i64, Option<i64>)> =
            block_on(holders.bind(table).fetch_all(&mut *db)).unwrap();
        let mut turns = [0; 3];
        let moves = (0..).zip(rows).map(|(index, (number, choice, author, made_at))| {
            let (seat, choice) = (Seat::new(number).unwrap(), choice.parse().unwrap());
            let (turn, round) = (turns[usize::from(number)], game.public_view().round().number());
            let was_only_move = author == "forced" && game.seat_view(seat).legal_moves().len() == 1;
            let holder =
                holders.iter().rfind(|held| held.0 == number && held.1 <= index).unwrap().2;
            turns[usize::from(number)] += 1;
            game.apply(seat, choice).unwrap();
            StoredMove { seat, turn, round, choice, was_only_move, author, holder, made_at }
        });
        let moves = moves.collect();

        let row = query_as("SELECT pace = 'relaxed', flow FROM tables WHERE id = ?").bind(table);
        let (relaxed, flow): (bool, String) = block_on(row.fetch_one(&mut *db)).unwrap();
        let flow = serde_json::from_str(&flow).unwrap();
        let away = query_scalar(
            "SELECT telegram_id FROM absences JOIN people ON id = person_id WHERE table_id = ?",
        );
        let away = block_on(away.bind(table).fetch_all(db)).unwrap();
        Some(StoredMatch { holders, away, relaxed, flow, deals, moves, game })
    }
}
