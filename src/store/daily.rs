//! Each day's deal, and reading the tries at it.

use sqlx::{FromRow, query, query_as, query_scalar};

use super::{Named, Result, Store, StoreError, notation};
use crate::{
    game::Seat,
    stats::{BidCount, DailyRank, DailyRound, Field},
    table::{Day, Draw, GroupId, PersonId, TableId},
};

pub struct DailyDeal {
    pub draw: Draw,
    /// What the expert has made of the player's seat.
    pub expert: Vec<DailyRound>,
}

/// A person's try.
pub struct Entry {
    pub table: TableId,
    /// `None` unless it was played out.
    pub finished: Option<Finished>,
}

#[derive(FromRow)]
pub struct Finished {
    rounds: String,
    /// The days in a row that they have finished, up to this one.
    pub streak: u32,
}

impl Finished {
    pub fn rounds(&self) -> Vec<DailyRound> {
        notation::read_fields(Some(&self.rounds))
    }
}

impl Store {
    pub async fn daily_deal(&self, day: Day) -> Result<Option<DailyDeal>> {
        let row =
            query_as("SELECT first_dealer, salt, deals, expert FROM daily_deals WHERE day = ?");
        let row = row.bind(day.code());
        let row = self.read(async |db| Ok(row.fetch_optional(db).await?)).await?;
        let deal = |(dealer, salt, deals, expert): (u8, Vec<u8>, String, String)| {
            let (first_dealer, salt) = (Seat::new(dealer)?, salt.try_into().ok()?);
            let draw = Draw { first_dealer, salt, deals: notation::read_deals(&deals)? };
            Some(DailyDeal { draw, expert: serde_json::from_str(&expert).ok()? })
        };
        row.map(|row| deal(row).ok_or(StoreError::BadRow)).transpose()
    }

    /// Fails if the day has a deal already.
    pub async fn add_daily_deal(
        &self,
        day: Day,
        DailyDeal { draw, expert }: &DailyDeal,
    ) -> Result<()> {
        let insert = query(
            "INSERT INTO daily_deals (day, first_dealer, salt, deals, expert) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(day.code())
        .bind(draw.first_dealer.number())
        .bind(Vec::from(draw.salt))
        .bind(notation::write_deals(&draw.deals))
        .bind(notation::json(expert));
        self.execute(insert).await
    }

    pub async fn daily_entry(&self, person: PersonId, day: Day) -> Result<Option<Entry>> {
        let row = query_as(
            "SELECT table_id, rounds, streak FROM daily_entries WHERE person_id = ? AND day = ?",
        );
        let row = row.bind(person.0).bind(day.code());
        let row: Option<(_, Option<_>, _)> =
            self.read(async |db| Ok(row.fetch_optional(db).await?)).await?;
        Ok(row.map(|(table, rounds, streak)| Entry {
            table: TableId(table),
            finished: rounds.zip(streak).map(|(rounds, streak)| Finished { rounds, streak }),
        }))
    }

    /// The days in a row that a person has finished, up to `today` or the day before.
    pub async fn daily_streak(&self, person: PersonId, today: Day) -> Result<u32> {
        let streaks = query_scalar(
            "SELECT streak FROM daily_entries WHERE person_id = ? AND day IN (?, ?) AND streak NOT NULL",
        );
        let streaks = streaks.bind(person.0).bind(today.code()).bind(today.previous().code());
        Ok(self.column(streaks).await?.into_iter().max().unwrap_or(0))
    }

    /// It counts along the day's part of one index.
    pub async fn daily_rank(&self, day: Day, total: u16) -> Result<DailyRank> {
        let counts = query_as(
            "SELECT (SELECT count(*) FROM daily_entries WHERE day = ?1 AND total < ?2),
                    (SELECT count(*) FROM daily_entries WHERE day = ?1 AND total = ?2),
                    (SELECT count(*) FROM daily_entries WHERE day = ?1 AND total > ?2)",
        );
        let counts = counts.bind(day.code()).bind(total);
        let (below, level, above): (u32, u32, u32) =
            self.read(async |db| Ok(counts.fetch_one(db).await?)).await?;
        Ok(DailyRank { entrants: below + level + above, below, above })
    }

    /// What everybody has done in each round.
    pub async fn daily_field(&self, day: Day) -> Result<Vec<Field>> {
        let rows = query_as(
            "SELECT round, bid, entrants, points FROM daily_bids WHERE day = ? ORDER BY round",
        );
        let rows: Vec<(u8, _, _, _)> =
            self.read(async |db| Ok(rows.bind(day.code()).fetch_all(db).await?)).await?;
        let count = |&(_, bid, entrants, points): &_| BidCount { bid, entrants, points };
        let rounds = rows.chunk_by(|a, b| a.0 == b.0);
        Ok(rounds.map(|round| Field::of(round.iter().map(count).collect())).collect())
    }

    /// The tries of those whom a person has met in a match, those met most first.
    pub async fn friends_tries(
        &self,
        person: PersonId,
        day: Day,
        most: u8,
    ) -> Result<Vec<Named<Finished>>> {
        let rows = query_as(
            "SELECT id, name, rounds, streak FROM meetings
             CROSS JOIN daily_entries AS entry ON entry.person_id = rival_id AND day = ?2
             CROSS JOIN people ON id = rival_id
             WHERE meetings.person_id = ?1 AND chat_id = 0 AND total NOT NULL
             ORDER BY met DESC, rival_id LIMIT ?3",
        );
        let rows = rows.bind(person.0).bind(day.code()).bind(most);
        self.read(async |db| Ok(rows.fetch_all(db).await?)).await
    }

    /// The best tries of a group's players.
    pub async fn group_tries(
        &self,
        group: GroupId,
        day: Day,
        most: u8,
    ) -> Result<Vec<Named<Finished>>> {
        let rows = query_as(
            "SELECT id, name, rounds, streak FROM players
             CROSS JOIN daily_entries USING (person_id) CROSS JOIN people ON id = players.person_id
             WHERE chat_id = ? AND day = ? AND total NOT NULL ORDER BY total DESC, id LIMIT ?",
        );
        let rows = rows.bind(group.0).bind(day.code()).bind(most);
        self.read(async |db| Ok(rows.fetch_all(db).await?)).await
    }
}
