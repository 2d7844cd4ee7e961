//! Sends a match's result as a picture, and knows when to give up and send its text.

use std::collections::HashMap;

use parking_lot::Mutex;

use super::{
    drawing::Destination,
    sender::{Call, SendError, Sender},
};
use crate::{
    runtime::Pool,
    table::TableId,
    telegram::{
        client::ApiError,
        render::{RenderContext, picture::Picture},
    },
};

/// After this many failures the result goes as text. A connection that is too slow for a picture may
/// still carry that.
const MOST_TRIES: u8 = 3;

pub struct PictureRenderer {
    pool: Pool,
    /// How often each table's picture has failed.
    failures: Mutex<HashMap<TableId, u8>>,
}

impl PictureRenderer {
    pub fn new(pool: Pool) -> Self {
        Self { pool, failures: Mutex::default() }
    }

    pub fn is_worth_trying(&self, table: TableId) -> bool {
        self.failures.lock().get(&table).is_none_or(|&failures| failures < MOST_TRIES)
    }

    pub fn forget(&self, table: TableId) {
        self.failures.lock().remove(&table);
    }

    fn give_up(&self, table: TableId) -> SendError {
        self.failures.lock().insert(table, MOST_TRIES);
        SendError::Fallback
    }
}

impl Sender {
    pub(super) async fn picture(
        &self,
        to: Destination,
        ctx: &RenderContext,
    ) -> Result<Call, SendError> {
        let (table, day) = (&ctx.table, self.service.history.day_ended(&ctx.table).await?);
        let Some((picture, caption)) = Picture::of(ctx, day) else {
            return Ok(Call::None);
        };
        let Some(png) = self.pictures.pool.run(move || picture.paint()).await.flatten() else {
            log::error!("the picture of table {} cannot be drawn", table.id.0);
            return Err(self.pictures.give_up(table.id));
        };
        match self.api.send_photo(to.recipient(), png, &caption).await {
            Ok(()) => Ok(Call::Send),
            // A group may forbid photos and still take text.
            Err(ApiError::Rejected(_)) => Err(self.pictures.give_up(table.id)),
            Err(failure) => {
                // Count the failure only if another call gets through. Otherwise the picture is not at fault.
                let is_lost = matches!(failure, ApiError::Timeout | ApiError::Transient(_));
                if is_lost && self.api.ask_name().await.is_ok() {
                    *self.pictures.failures.lock().entry(table.id).or_default() += 1;
                }
                Err(failure.into())
            }
        }
    }
}
