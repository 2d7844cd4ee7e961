//! Keeps up to date the cards that show an invitation in other chats.

use super::sender::{Call, SendError, Sender};
use crate::{
    service::Snapshot,
    telegram::{
        client::ApiError,
        render::{RenderContext, invitation},
    },
};

impl Sender {
    pub(super) async fn cards(&self, table: &Snapshot) -> Result<Call, SendError> {
        let cards = self.service.chat_store.cards(table.id()).await?;
        let Some(code) = table.invite_code().filter(|_| !cards.is_empty()) else {
            return Ok(Call::None);
        };
        let view = self.service.snapshot(table.id()).await?.public_view();
        let language = view.setup.language.unwrap_or(self.service.policy.default_language);
        let names = self.service.people.names(&view).await?;
        let ctx = RenderContext::new(language, self.api.name(), view, names);
        let content = invitation::card(&ctx, code);
        for card in cards {
            match self.api.edit_inline(&card, &content).await {
                // Its owner has deleted it, and the table needs none of them.
                Ok(())
                | Err(ApiError::MessageGone | ApiError::Rejected(_) | ApiError::Unreachable(_)) => {
                }
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(Call::Edit)
    }
}
