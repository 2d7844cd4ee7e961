//! Sends a match's result as a picture, and knows when to give up and send its text.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
};

use super::{
    courier::{Call, Courier, Mishap},
    drawing::Destination,
};
use crate::{
    runtime::Pool,
    table::{Table, TableId},
    telegram::{
        client::ApiError,
        render::{Scene, picture::Picture},
    },
};

/// A line that is too slow for a picture may still carry text, and the posts behind it are waiting.
const MOST_TRIES: u8 = 3;

pub struct Easel {
    painters: Pool,
    /// How often each table's picture has failed.
    failures: Mutex<HashMap<TableId, u8>>,
}

impl Easel {
    pub fn new(painters: Pool) -> Self {
        Self { painters, failures: Mutex::default() }
    }

    pub fn is_worth_trying(&self, table: TableId) -> bool {
        self.failures().get(&table).is_none_or(|&failures| failures < MOST_TRIES)
    }

    pub fn forget(&self, table: TableId) {
        self.failures().remove(&table);
    }

    fn give_up(&self, table: TableId) -> Mishap {
        self.failures().insert(table, MOST_TRIES);
        Mishap::Detour
    }

    fn failures(&self) -> MutexGuard<'_, HashMap<TableId, u8>> {
        self.failures.lock().expect("nothing panics while it holds the failures")
    }
}

impl Courier {
    pub(super) async fn picture(
        &self,
        to: Destination,
        table: &Table,
        scene: &Scene,
    ) -> Result<Call, Mishap> {
        let players = self.people.identities(&table.cast()).await?;
        let day = self.store.day_ended(table.id).await?;
        let Some((picture, caption)) = Picture::of(scene, table, players, day) else {
            return Ok(Call::None);
        };
        let Some(png) = self.easel.painters.run(move || picture.paint()).await.flatten() else {
            log::error!("the picture of table {} cannot be drawn", table.id.0);
            return Err(self.easel.give_up(table.id));
        };
        match self.api.send_photo(to.recipient(), png, &caption).await {
            Ok(()) => Ok(Call::Send),
            // A group may forbid photos and still take text.
            Err(ApiError::Rejected(_)) => Err(self.easel.give_up(table.id)),
            Err(failure) => {
                // While no call at all gets through, the picture is not at fault.
                let is_lost = matches!(failure, ApiError::Timeout | ApiError::Transient(_));
                if is_lost && self.api.ask_name().await.is_ok() {
                    *self.easel.failures().entry(table.id).or_default() += 1;
                }
                Err(failure.into())
            }
        }
    }
}
