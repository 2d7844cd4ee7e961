//! Matches as their results, read from plain columns with no replay.

use jiff::{Timestamp, civil::Date};
use sqlx::{SqliteConnection, query_as, query_scalar};

use super::{OrCorrupt, Result, Store, load::seats, notation};
use crate::{
    ai::Level,
    game::{Commitment, RoundScore, Seat, Sheet},
    table::{Day, Home, Seats, TableId},
};

pub struct MatchRow {
    pub home: Home,
    pub daily: Option<Day>,
    pub seats: Seats,
    pub sheet: Sheet,
    pub level: Level,
    pub is_hinted: bool,
    /// `None` while the match is in play.
    pub ended_at: Option<Timestamp>,
}

impl Store {
    /// The commitment to a match's deals, or `None` if its players were shown none.
    pub async fn commitment(&self, id: TableId) -> Result<Option<Commitment>> {
        let row =
            query_as("SELECT salt, first_dealer, deals FROM matches WHERE id = ? AND committed");
        let row = self.read(async |db| Ok(row.bind(id.0).fetch_optional(db).await?)).await?;
        Ok(row.and_then(|(salt, dealer, deals): (Vec<u8>, u8, String)| {
            let (salt, deals) = (salt.try_into().ok()?, notation::read_deals(&deals)?);
            Some(Commitment::new(&salt, Seat::new(dealer)?, &deals))
        }))
    }

    /// The day on which a match has ended.
    pub async fn day_ended(&self, id: TableId) -> Result<Option<Date>> {
        let time = query_scalar("SELECT ended_at FROM matches WHERE id = ?").bind(id.0);
        let time: Option<i64> = self.read(async |db| Ok(time.fetch_one(db).await?)).await?;
        let time = time.and_then(|time| Timestamp::from_millisecond(time).ok());
        Ok(time.map(|time| time.to_zoned_datetime(self.0.zone.clone()).date()))
    }

    pub async fn match_row(&self, id: TableId) -> Result<Option<MatchRow>> {
        self.read(async |db| match_row(db, id).await).await
    }
}

/// `None` for a lesson, or a table that was never dealt.
async fn match_row(db: &mut SqliteConnection, id: TableId) -> Result<Option<MatchRow>> {
    let row = query_as::<_, (_, _, _, String, Option<i64>, Option<String>, bool, Option<u32>)>(
        "SELECT chat_id, topic, person_id, matches.rules, ended_at, level, hinted, daily
         FROM matches JOIN tables USING (id) WHERE id = ? AND NOT lesson",
    )
    .bind(id.0)
    .fetch_optional(&mut *db)
    .await?;
    let Some((group, topic, person, rules, ended_at, level, is_hinted, daily)) = row else {
        return Ok(None);
    };
    let ended_at = ended_at.map(Timestamp::from_millisecond).transpose();
    Ok(Some(MatchRow {
        home: notation::read_home(group, topic, person),
        daily: daily.and_then(Day::from_code),
        seats: seats(db, id).await?,
        sheet: Sheet { rules: notation::read_rules(id, &rules)?, rounds: scores(db, id).await? },
        level: level.and_then(|word| word.parse().ok()).unwrap_or_default(),
        is_hinted,
        ended_at: ended_at.ok().or_corrupt(id, "time")?,
    }))
}

async fn scores(db: &mut SqliteConnection, id: TableId) -> Result<Vec<RoundScore>> {
    let rows: Vec<(u8, u8, u16)> = query_as(
        "SELECT bid, taken, points FROM round_results WHERE match_id = ? ORDER BY round, seat",
    )
    .bind(id.0)
    .fetch_all(db)
    .await?;
    let rounds = rows.chunks_exact(3).map(|round| {
        let mut score = RoundScore::default();
        for (seat, &row) in Seat::ALL.into_iter().zip(round) {
            (score.bids[seat], score.taken[seat], score.points[seat]) = row;
        }
        score
    });
    Ok(rounds.collect())
}
