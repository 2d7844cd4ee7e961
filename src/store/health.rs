//! What the monitor asks of the database.

use sqlx::{AssertSqlSafe, query_as, query_scalar, raw_sql};

use super::{Result, Store};

impl Store {
    /// Reads a number and stores it again, since only a real write finds a full disk.
    pub async fn probe(&self) -> Result<()> {
        let read = query_scalar("PRAGMA user_version");
        let stored: i64 = self.read(async |db| Ok(read.fetch_one(db).await?)).await?;
        let write = raw_sql(AssertSqlSafe(format!("PRAGMA user_version = {stored}")));
        self.write(async |db| Ok(write.execute(db).await.map(drop)?)).await
    }

    /// The numbers of lobbies, and of matches in play.
    pub async fn count_open_tables(&self) -> Result<(i64, i64)> {
        let counts = query_as(
            "SELECT count(*) FILTER (WHERE phase = 'lobby'), count(*) FILTER (WHERE phase = 'playing')
             FROM tables INDEXED BY tables_open WHERE phase NOT IN ('closed', 'over')",
        );
        self.read(async |db| Ok(counts.fetch_one(db).await?)).await
    }
}
