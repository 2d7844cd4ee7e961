//! `/privacy` and `/forget`.

use super::{Answer, Handled, Request};
use crate::{
    table::PersonId,
    telegram::{
        Bot,
        outbound::Reply,
        render::{Notice, privacy},
    },
};

impl Request<'_> {
    pub async fn privacy(&self) -> Handled {
        let backups = self.bot.service.policy.backups_kept;
        self.reply_long(privacy::statement(self.language, backups, self.in_group())).await
    }

    pub async fn ask_to_forget(&self) -> Handled {
        let person = self.place.chat.person().ok_or(Notice::PrivateOnly)?;
        Ok(self.reply(privacy::question(self.language, person, !self.tables().await?.is_empty())))
    }

    pub async fn forget(&self, person: PersonId) -> Handled {
        let Bot { service, unpaced, outbound, .. } = self.bot;
        if self.place.chat.person() != Some(person) {
            return Err(Notice::UnknownButton);
        }
        let hands = service.chat_store.open_hands(person).await?;
        service.erase(self.actor()).await?;
        // Delete their hands: those can never be redrawn, and a tap on one would store the person again.
        hands.into_iter().for_each(|hand| unpaced.delete(self.telegram_chat, hand));
        let content = Notice::Forgotten.reply(self.language, false);
        let reply = Reply::to_stranger(self.telegram_chat, self.person()?.topic, content);
        // Use the erased person's own queue, which knows how much of this chat's budget is left.
        outbound.reply(Reply { place: self.place, ..reply });
        Ok(Answer::Toast(Notice::Forgotten))
    }
}
