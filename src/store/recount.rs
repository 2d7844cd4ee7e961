//! Counting stored matches again: after a migration, and when two rows turn out to be one group.

use jiff::{Timestamp, tz::TimeZone};
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{OrCorrupt, Result, Store, add_sums, add_to_league, load};
use crate::{
    stats::EndedMatch,
    table::{Chat, Day, GroupId, TableId, TableView},
};

/// The matches in one transaction. A start that is cut short goes on from the last whole one.
const BATCH: u16 = 500;

impl Store {
    /// Adds the matches that a migration has left uncounted to their leagues, oldest first.
    pub(super) async fn count_the_uncounted(&self) -> Result<()> {
        loop {
            let batch = query_as("SELECT ended_at, match_id FROM uncounted ORDER BY 1, 2 LIMIT ?");
            let batch: Vec<(i64, i64)> =
                self.read(async |db| Ok(batch.bind(BATCH).fetch_all(db).await?)).await?;
            let Some(&(last_time, last_id)) = batch.last() else { return Ok(()) };
            let counting = self.write(async |db| {
                for &(_, id) in &batch {
                    if let Some((table, ended, day)) = load(db, TableId(id), &self.0.zone).await? {
                        add_sums::add_to_leagues(db, &table, &ended, day).await?;
                    }
                }
                let done = query("DELETE FROM uncounted WHERE (ended_at, match_id) <= (?, ?)");
                done.bind(last_time).bind(last_id).execute(&mut *db).await?;
                Ok(query_scalar("SELECT count(*) FROM uncounted").fetch_one(db).await?)
            });
            let left: u32 = counting.await?;
            log::info!("counting the stored matches again for the leagues: {left} are left");
        }
    }
}

/// Recomputes a group's sums, after it has taken over the matches of `other`.
pub(super) async fn merged_group(
    db: &mut SqliteConnection,
    group: GroupId,
    other: GroupId,
    zone: &TimeZone,
) -> Result<()> {
    for league in [group, other] {
        add_to_league::delete(db, Chat::Group(league)).await?;
    }
    let ids = query_scalar(
        "SELECT match_id FROM match_results WHERE chat_id = ? AND seat = 0 ORDER BY ended_at, match_id",
    );
    for id in ids.bind(group.0).fetch_all(&mut *db).await? {
        if let Some((table, ended, day)) = load(db, TableId(id), zone).await? {
            add_sums::add_player_stats(db, group.0, &ended.verdict()).await?;
            add_sums::add_to_leagues(db, &table, &ended, day).await?;
        }
    }
    Ok(())
}

/// Loads a match, and the day on which it ended. A damaged one is logged and skipped.
async fn load(
    db: &mut SqliteConnection,
    id: TableId,
    zone: &TimeZone,
) -> Result<Option<(TableView, EndedMatch, Day)>> {
    let reading = async {
        let table = load::table(db, id).await?.or_corrupt(id, "match")?.public_view();
        let ended = EndedMatch::of(&table).or_corrupt(id, "match")?;
        let time = query_scalar("SELECT ended_at FROM matches WHERE id = ?").bind(id.0);
        let time = Timestamp::from_millisecond(time.fetch_one(db).await?);
        Result::Ok((table, ended, Day::of(time.ok().or_corrupt(id, "time")?, zone)))
    };
    match reading.await {
        Err(error) if error.is_damage() => {
            log::error!("the stats skip a match: {error}");
            Ok(None)
        }
        read => read.map(Some),
    }
}
