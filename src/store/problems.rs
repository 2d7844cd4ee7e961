//! What is wrong and needs a person, kept so that a restart does not tell the owners again.

use jiff::Timestamp;
use sqlx::{SqliteConnection, query, query_as};
use strum::{EnumString, IntoStaticStr};

use super::{Result, Store, notation};
use crate::table::PersonId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ProblemKind {
    Backup,
    Disk,
    /// Another program takes this token's updates.
    SecondPoller,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    /// As the log gives it.
    pub cause: String,
    pub seen_at: Timestamp,
    /// The owners who have been told.
    pub told: Vec<PersonId>,
}

impl Store {
    pub async fn problems(&self) -> Result<Vec<Problem>> {
        self.read(async |db| Ok(read(db).await?)).await
    }

    pub async fn replace_problems(&self, problems: &[Problem]) -> Result<()> {
        self.write(async |db| {
            query("DELETE FROM problems").execute(&mut *db).await?;
            for Problem { kind, cause, seen_at, told } in problems {
                query("INSERT INTO problems (kind, cause, seen_at, told) VALUES (?, ?, ?, ?)")
                    .bind(<&str>::from(kind))
                    .bind(cause)
                    .bind(seen_at.as_millisecond())
                    .bind(notation::json(told))
                    .execute(&mut *db)
                    .await?;
            }
            Ok(())
        })
        .await
    }
}

pub(super) async fn read(db: &mut SqliteConnection) -> sqlx::Result<Vec<Problem>> {
    let problem = |(kind, cause, seen_at, told): (String, String, i64, String)| {
        Some(Problem {
            kind: kind.parse().ok()?,
            cause,
            seen_at: Timestamp::from_millisecond(seen_at).ok()?,
            told: serde_json::from_str(&told).ok()?,
        })
    };
    let rows = query_as("SELECT kind, cause, seen_at, told FROM problems").fetch_all(db).await?;
    Ok(rows.into_iter().filter_map(problem).collect())
}
