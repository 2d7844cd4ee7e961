//! The replies that were waiting when the bot stopped.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_scalar};

use super::{Result, Store, notation};

impl Store {
    pub async fn keep_replies(&self, replies: &[impl Serialize]) -> Result<()> {
        let insert = query("INSERT INTO replies SELECT value FROM json_each(?) ORDER BY key");
        self.execute(insert.bind(notation::json(&replies))).await
    }

    /// Takes them out, oldest first. One that another version wrote may not be readable, and is dropped.
    pub async fn take_replies<Reply: DeserializeOwned>(&self) -> Result<Vec<Reply>> {
        let rows = query_scalar("SELECT reply FROM replies ORDER BY rowid");
        let rows: Vec<String> = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        if !rows.is_empty() {
            self.execute(query("DELETE FROM replies")).await?;
        }
        Ok(rows.iter().filter_map(|row| serde_json::from_str(row).ok()).collect())
    }
}
