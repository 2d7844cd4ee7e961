//! What a match has changed in a league, for its result to tell.

use serde::{Deserialize, Serialize};

use super::{Month, Record};
use crate::table::PersonId;

/// It is stored as JSON, so its spellings never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct News {
    /// The best result of the match first.
    pub changes: Vec<Change>,
    /// Each record that was set, with the value that it has beaten.
    pub records: Vec<(Record, u16)>,
    /// The champions of the month that has ended since the league's last result.
    pub champions: Option<(Month, Vec<PersonId>)>,
}

/// A person's rating, and their place in the month, before the match and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub person: PersonId,
    pub old_rating: i64,
    pub rating: i64,
    pub old_place: Option<u32>,
    pub place: u32,
}
