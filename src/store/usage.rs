//! How much the bot is used, for its owners. Nothing here reads a card.

use std::ops::Range;

use jiff::Timestamp;
use sqlx::{FromRow, query_as, query_scalar};

use super::{Result, Store};
use crate::table::TableId;

/// What became of the matches that were dealt in a span of time. The rest are still in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRow)]
pub struct Usage {
    pub people: u32,
    pub tables: u32,
    pub finished: u32,
    pub abandoned: u32,
}

/// The matches dealt from `?1` until `?2`. It leaves out those that are cleared away later, so that a
/// day's figures stay the same: lessons, and solo games that were replaced in their first round.
macro_rules! dealt {
    () => {
        "WITH dealt AS (
             SELECT id, status, chat_id, changed_at
             FROM matches INDEXED BY matches_by_start JOIN tables USING (id)
             WHERE started_at >= ?1 AND started_at < ?2 AND NOT lesson
               AND (status <> 'stopped' OR EXISTS (SELECT 1 FROM match_results WHERE match_id = id)))"
    };
}

impl Store {
    /// An open match counts as abandoned if it has not changed since `idle_since`.
    pub async fn usage(&self, dealt: Range<Timestamp>, idle_since: Timestamp) -> Result<Usage> {
        let row = query_as(concat!(
            dealt!(),
            "SELECT (SELECT count(DISTINCT person_id) FROM dealt CROSS JOIN seat_holders ON match_id = id)
                        AS people,
                    count(*) AS tables,
                    count(*) FILTER (WHERE status = 'finished') AS finished,
                    count(*) FILTER (WHERE iif(status = 'playing', changed_at < ?3, status <> 'finished'))
                        AS abandoned
             FROM dealt",
        ));
        let times = [dealt.start, dealt.end, idle_since].map(Timestamp::as_millisecond);
        let row = row.bind(times[0]).bind(times[1]).bind(times[2]);
        self.read(async |db| Ok(row.fetch_one(db).await?)).await
    }

    /// The Telegram ids of the people, and then of the groups, with the most matches, and how many.
    pub async fn busiest(&self, dealt: Range<Timestamp>, each: u8) -> Result<Vec<(i64, u32)>> {
        let rows = query_as(concat!(
            dealt!(),
            "SELECT * FROM (SELECT telegram_id, count(DISTINCT match_id)
                            FROM dealt CROSS JOIN seat_holders ON match_id = dealt.id
                            JOIN people ON people.id = person_id WHERE telegram_id IS NOT NULL
                            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?3)
             UNION ALL
             SELECT * FROM (SELECT telegram_id, count(*) FROM dealt JOIN chats ON chats.id = chat_id
                            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?3)",
        ));
        let rows = rows.bind(dealt.start.as_millisecond()).bind(dealt.end.as_millisecond());
        self.read(async |db| Ok(rows.bind(each).fetch_all(db).await?)).await
    }

    /// The open matches that have changed since this time.
    pub async fn matches_active_since(&self, since: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables INDEXED BY tables_open
             WHERE phase NOT IN ('closed', 'over') AND phase = 'playing' AND changed_at >= ? ORDER BY id",
        );
        self.tables(ids.bind(since.as_millisecond())).await
    }
}
