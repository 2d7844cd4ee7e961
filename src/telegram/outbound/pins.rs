//! Keeps a table's live message pinned in a group that wants that, and no older one.

use super::{
    Reply,
    job::place_of,
    sender::{Call, SendError, Sender},
};
use crate::{
    service::{Address, Posted, Receipt, Slot, Snapshot},
    telegram::{client::ApiError, render::Notice},
};

impl Sender {
    /// Pins or unpins one message, if that is needed. Also returns whether another call must follow.
    pub(super) async fn pin(
        &self,
        group: Address,
        snapshot: &Snapshot,
    ) -> Result<(Call, bool), SendError> {
        // What is pinned is known only from the database, which may be behind.
        if !self.receipts.flush().await {
            return Ok((Call::None, false));
        }
        let (table, place) = (snapshot.public_view(), place_of(snapshot, Slot::Pin));
        let is_here = |posted: &Posted| posted.group == Some(group.telegram_id);
        let pinned = self.service.chat_store.message(table.id, Slot::Pin).await?.filter(is_here);
        let live_slot = table.round_number().map_or(Slot::Lobby, Slot::Round);
        let wanted = if group.settings.pins && table.is_open() {
            let live = self.service.chat_store.message(table.id, live_slot).await?;
            // Until the new message is there, the old one stays.
            live.filter(is_here).or(pinned)
        } else {
            None
        };
        let (outcome, posted) = match (pinned, wanted) {
            (Some(old), _) if pinned != wanted => {
                (self.api.unpin(group.telegram_id, old.message).await, None)
            }
            (None, Some(new)) => (self.api.pin(group.telegram_id, new.message).await, wanted),
            _ => return Ok((Call::None, false)),
        };
        match outcome {
            Err(ApiError::MayNotPin) if posted.is_some() => {
                self.service.chat_store.stop_pinning(place.chat).await?;
                let content = Notice::MayNotPin.reply(group.language, true);
                let comments_on = snapshot.comments_on();
                self.outbound.reply(Reply { comments_on, ..Reply::notice(place, content) });
                return Ok((Call::Edit, false));
            }
            // The message has been deleted, or is no longer the bot's to unpin.
            Ok(()) | Err(ApiError::MayNotPin | ApiError::Rejected(_) | ApiError::MessageGone) => {}
            Err(failure) => return Err(failure.into()),
        }
        self.receipts.record([Receipt::Message { table: table.id, slot: Slot::Pin, posted }]).await;
        Ok((Call::Edit, posted != wanted))
    }
}
