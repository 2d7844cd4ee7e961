//! The tables of one series. Each rematch names the series' first table.

use sqlx::{query_as, query_scalar};

use super::{Result, Store};
use crate::{
    stats::{Series, SeriesResult},
    table::{PersonId, Player, TableId},
};

impl Store {
    /// The newest table of a series, leaving out lobbies that were closed.
    pub async fn last_of_series(&self, first: TableId) -> Result<TableId> {
        let ids = query_scalar(
            "SELECT id FROM tables WHERE series = ? AND phase <> 'closed' ORDER BY id DESC LIMIT 1",
        );
        Ok(self.tables(ids.bind(first.0)).await?.pop().unwrap_or(first))
    }

    /// The score of a series as it stood after the table `last`.
    pub async fn series(&self, first: TableId, last: TableId) -> Result<Series> {
        let rows = query_as(
            "SELECT match_id, person_id, total, coalesce(won, place IS 1),
                    iif(person_id IS NULL, (SELECT computer FROM seat_holders
                                            WHERE match_id = result.match_id AND seat = result.seat
                                            ORDER BY number DESC LIMIT 1), NULL)
             FROM match_results AS result
             WHERE match_id IN (SELECT ?1 UNION ALL SELECT id FROM tables WHERE series = ?1 AND id <= ?2)
               AND place IS NOT NULL
             ORDER BY match_id, seat",
        );
        let rows = rows.bind(first.0).bind(last.0);
        let rows = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let result = |(id, person, total, won, computer): (_, Option<_>, _, _, Option<_>)| {
            let person = person.map(|id| Player::Person(PersonId(id)));
            let player = person.or(computer.map(Player::Computer))?;
            Some(SeriesResult { table: TableId(id), player, total, won })
        };
        Ok(Series::of(&Vec::from_iter(rows.into_iter().filter_map(result))))
    }

    /// The people who have ended a match, in seat order, without those who have since been erased or
    /// have left its group.
    pub async fn people_to_ask(&self, table: TableId) -> Result<Vec<PersonId>> {
        let ids = query_scalar(
            "SELECT id FROM match_results JOIN people ON id = person_id
             WHERE match_id = ? AND telegram_id IS NOT NULL AND NOT left_group ORDER BY seat",
        );
        Ok(self.column(ids.bind(table.0)).await?.into_iter().map(PersonId).collect())
    }
}
