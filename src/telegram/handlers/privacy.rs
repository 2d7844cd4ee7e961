//! `/privacy` and `/forget`. Neither stores anything of someone whom the bot does not know.

use std::collections::BTreeSet;

use teloxide::types::Chat;

use super::{
    Services,
    visit::{Answer, Handled, Visit},
};
use crate::{
    table::{PersonId, Slot},
    telegram::{
        outbound::Reply,
        render::{Content, Notice, privacy},
    },
};

/// Whether this is the private chat of someone of whom nothing is stored.
pub async fn is_unknown(services: &Services, chat: &Chat) -> bool {
    chat.is_private() && matches!(services.people.find_chat(chat.id.0).await, Ok(None))
}

pub fn tell_unknown(services: &Services, telegram_id: i64, topic: Option<i32>, content: Content) {
    let reply = Reply::to_stranger(telegram_id, topic, content);
    services.delivery.reply(Reply { once_a_minute: services.allowances.is_some(), ..reply });
}

impl Visit<'_> {
    pub async fn privacy(&self) -> Handled {
        self.reply_aside(privacy::statement(self.language, self.in_group())).await
    }

    pub async fn ask_to_forget(&self) -> Handled {
        let person = self.place.chat.person().ok_or(Notice::PrivateOnly)?;
        let has_seats = !self.services.store.open_tables_of(person).await?.is_empty();
        Ok(self.reply(privacy::question(self.language, person, has_seats)))
    }

    pub async fn forget(&self, person: PersonId) -> Handled {
        let Services { store, host, unpaced, delivery, .. } = self.services;
        if self.place.chat.person() != Some(person) {
            return Err(Notice::UnknownButton.into());
        }
        let mut hands = Vec::new();
        let mut tables = BTreeSet::from_iter(store.open_tables_of(person).await?);
        tables.extend(store.matches_seen_by(person).await?);
        for table in tables {
            hands.extend(store.message(table, Slot::Hand(person)).await?);
        }
        if !host.erase(person).await? {
            return Err(Notice::Failed.into());
        }
        // They can never be redrawn, and a tap on one would store its person again.
        hands.into_iter().for_each(|hand| unpaced.delete(self.telegram_chat, hand.message));
        let (topic, content) =
            (self.person()?.topic, Notice::Forgotten.reply(self.language, false));
        // In the erased person's own queue, which knows how much of this chat's budget is left.
        let reply = Reply::to_stranger(self.telegram_chat, topic, content);
        delivery.reply(Reply { place: self.place, ..reply });
        Ok(Answer::Toast(Notice::Forgotten))
    }
}
