//! Keeps a table's live message pinned in a group that wants that, and no older one.

use super::{
    Reply,
    courier::{Call, Courier, Mishap},
};
use crate::{
    service::Address,
    store::{Posted, Receipt},
    table::{Setting, Slot, Table},
    telegram::{client::ApiError, render::Notice},
};

impl Courier {
    /// Makes one call at most. Also returns whether another must follow.
    pub(super) async fn pin(&self, group: Address, table: &Table) -> Result<(Call, bool), Mishap> {
        // What is pinned is known only from the database, which may be behind.
        if !self.ledger.flush().await {
            return Ok((Call::None, false));
        }
        let is_here = |posted: &Posted| posted.group == Some(group.telegram_id);
        let pinned = self.store.message(table.id, Slot::Pin).await?.filter(is_here);
        let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
        let wanted = if group.settings.pins && table.is_open() {
            let live = self.store.message(table.id, round.map_or(Slot::Lobby, Slot::Round)).await?;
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
                self.store.choose(table.place.chat, Setting::Pins(false)).await?;
                let content = Notice::MayNotPin.reply(group.language, true);
                let comments_on = table.comments_on;
                self.delivery.reply(Reply { comments_on, ..Reply::notice(table.place, content) });
                return Ok((Call::Edit, false));
            }
            // The message has been deleted, or is no longer the bot's to unpin.
            Ok(()) | Err(ApiError::MayNotPin | ApiError::Rejected(_) | ApiError::MessageGone) => {}
            Err(failure) => return Err(failure.into()),
        }
        self.ledger.note([Receipt::Message { table: table.id, slot: Slot::Pin, posted }]).await;
        Ok((Call::Edit, posted != wanted))
    }
}
