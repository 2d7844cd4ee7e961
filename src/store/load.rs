//! Finding tables, and loading one. A match is replayed, and so checked, as it loads.

use jiff::Timestamp;
use sqlx::{FromRow, query_as, query_scalar};

use super::{OrCorrupt, Result, Store, notation};
use crate::{
    game::{BySeat, Match, Seat},
    id::{GroupId, PersonId, Place, TableId},
    table::{Guest, Lobby, Phase, Player, Presence, Previous, Sitting, Table},
};

#[derive(FromRow)]
struct TableRow {
    chat_id: Option<i64>,
    topic: Option<i32>,
    person_id: Option<i64>,
    phase: String,
    rules: String,
    begun_by: Option<i64>,
    rematch_of: Option<i64>,
    version: u32,
}

pub(super) fn table_ids(ids: Vec<i64>) -> Vec<TableId> {
    ids.into_iter().map(TableId).collect()
}

impl Store {
    /// Reads in several queries, so the caller must keep the table from being saved meanwhile.
    pub async fn table(&self, id: TableId) -> Result<Option<Table>> {
        let row: Option<TableRow> = query_as(
            "SELECT chat_id, topic, person_id, phase, rules, begun_by, rematch_of, version
             FROM tables WHERE id = ?",
        )
        .bind(id.0)
        .fetch_optional(&self.readers)
        .await?;
        let Some(row) = row else { return Ok(None) };
        let phase = match row.phase.as_str() {
            "lobby" => Some(Phase::Lobby(self.lobby(id, &row).await?)),
            "closed" => Some(Phase::Closed),
            "playing" => {
                Some(self.sitting(id).await?).filter(|s| !s.is_played_out()).map(Phase::Playing)
            }
            "over" => Some(Phase::Over(self.sitting(id).await?)),
            _ => None,
        };
        let chat = notation::read_chat(id, row.chat_id, row.person_id)?;
        Ok(Some(Table {
            id,
            place: Place { chat, topic: row.topic },
            rules: notation::read_rules(id, &row.rules)?,
            version: row.version,
            phase: phase.or_corrupt(id, "phase")?,
        }))
    }

    async fn lobby(&self, id: TableId, row: &TableRow) -> Result<Lobby> {
        let rows: Vec<(i64, String, Option<i64>)> = query_as(
            "SELECT person_id, presence, waiting_until FROM guests WHERE table_id = ? ORDER BY position",
        )
        .bind(id.0)
        .fetch_all(&self.readers)
        .await?;
        let guests = rows.into_iter().map(|(person, presence, until)| {
            let presence = match presence.as_str() {
                "expected" => Presence::Expected,
                "waiting" => Presence::Waiting { until: Timestamp::from_millisecond(until?).ok()? },
                "ready" => Presence::Ready,
                _ => return None,
            };
            Some(Guest { person: PersonId(person), presence })
        });
        let guests = guests.collect::<Option<_>>().or_corrupt(id, "guest")?;
        let previous = match row.rematch_of {
            Some(previous) => Some(self.previous(TableId(previous)).await?),
            None => None,
        };
        Ok(Lobby { guests, begun_by: row.begun_by.map(PersonId), previous })
    }

    async fn previous(&self, table: TableId) -> Result<Previous> {
        let seat: Option<u8> = query_scalar("SELECT last_taker FROM matches WHERE id = ?")
            .bind(table.0)
            .fetch_one(&self.readers)
            .await?;
        let last_taker = seat.and_then(Seat::new).or_corrupt(table, "last taker")?;
        Ok(Previous { table, players: self.players(table).await?, last_taker })
    }

    async fn sitting(&self, id: TableId) -> Result<Sitting> {
        let (rules, dealer, deals): (String, u8, String) =
            query_as("SELECT rules, first_dealer, deals FROM matches WHERE id = ?")
                .bind(id.0)
                .fetch_one(&self.readers)
                .await?;
        let rules = notation::read_rules(id, &rules)?;
        let dealer = Seat::new(dealer).or_corrupt(id, "first dealer")?;
        let mut game = notation::read_deals(&deals)
            .and_then(|deals| Match::new(rules, dealer, deals).ok())
            .or_corrupt(id, "deal")?;
        let moves: Vec<(u8, String)> =
            query_as("SELECT seat, choice FROM moves WHERE match_id = ? ORDER BY number")
                .bind(id.0)
                .fetch_all(&self.readers)
                .await?;
        moves
            .into_iter()
            .try_for_each(|(seat, choice)| game.apply(Seat::new(seat)?, choice.parse().ok()?).ok())
            .or_corrupt(id, "move")?;
        Ok(Sitting { players: self.players(id).await?, game })
    }

    /// The latest holder of each seat of a match.
    pub(super) async fn players(&self, id: TableId) -> Result<BySeat<Player>> {
        // With max(), SQLite takes the other columns from the row that has the maximum.
        let rows: Vec<(Option<i64>, Option<u8>, i64)> = query_as(
            "SELECT person_id, computer, max(from_move) FROM seat_holders
             WHERE match_id = ? GROUP BY seat ORDER BY seat",
        )
        .bind(id.0)
        .fetch_all(&self.readers)
        .await?;
        let players = rows.into_iter().filter_map(|(person, computer, _)| {
            person.map(|id| Player::Person(PersonId(id))).or(computer.map(Player::Computer))
        });
        players.collect::<Vec<_>>().try_into().ok().map(BySeat).or_corrupt(id, "seat")
    }

    pub async fn last_table_id(&self) -> Result<TableId> {
        let id = query_scalar("SELECT coalesce(max(id), 0) FROM tables").fetch_one(&self.readers);
        Ok(TableId(id.await?))
    }

    /// The newest open table in this group and topic.
    pub async fn open_table_in(
        &self,
        group: GroupId,
        topic: Option<i32>,
    ) -> Result<Option<TableId>> {
        let id = query_scalar(
            "SELECT id FROM tables
             WHERE chat_id = ? AND topic IS ? AND phase NOT IN ('closed', 'over')
             ORDER BY id DESC LIMIT 1",
        )
        .bind(group.0)
        .bind(topic)
        .fetch_optional(&self.readers);
        Ok(id.await?.map(TableId))
    }

    /// The open tables at which this person sits, oldest first.
    pub async fn open_tables_of(&self, person: PersonId) -> Result<Vec<TableId>> {
        let ids = query_scalar("SELECT table_id FROM guests WHERE person_id = ? ORDER BY table_id")
            .bind(person.0)
            .fetch_all(&self.readers);
        Ok(table_ids(ids.await?))
    }

    pub async fn tables_due(&self, now: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar("SELECT id FROM tables WHERE wake_at <= ?")
            .bind(now.as_millisecond())
            .fetch_all(&self.readers);
        Ok(table_ids(ids.await?))
    }
}
