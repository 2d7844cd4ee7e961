//! Showing and changing settings: a person's, a group's and a table's.

use super::{Answer, Handled, Request};
use crate::{
    table::{Actor, Command, MessageId, Pace, Rejection, Right, Setting, TableId, TableView},
    telegram::render::{Notice, settings},
};

impl Request<'_> {
    /// `/settings`, with whatever follows the command.
    pub async fn settings(&self, argument: &str) -> Handled {
        let language = self.language;
        if !self.in_group() {
            return self.reply_long(settings::personal(language, self.settings)).await;
        }
        if self.is_admin(self.place.chat).await? {
            if argument.is_empty() {
                let is_anonymous = self.sender.is_anonymous_admin();
                return Ok(self.reply(settings::group(language, self.settings, is_anonymous)));
            }
            let argument = argument.to_lowercase();
            let words: Vec<_> = argument.split_whitespace().collect();
            let setting = <[_; 2]>::try_from(words)
                .ok()
                .and_then(|[name, value]| Setting::parse(name, value));
            return self
                .choose(setting.filter(|s| s.suits_a_group()).ok_or(Notice::BadSetting)?, None)
                .await;
        }
        // Anyone else can still set up their own table.
        let tables = self.tables().await?;
        let table = tables.iter().find(|table| table.is_seated() && argument.is_empty());
        let table = table.ok_or(Rejection::AdminsOnly)?;
        if table.match_view().is_some() {
            return Ok(self.reply(settings::pace(language, table.id, table.setup.pace)));
        }
        self.unfold(table, true).await?;
        self.resend(table.id).await
    }

    /// The rules for games against computers: those of the game that has not begun, if there is one.
    pub async fn solo_setup(&self) -> Handled {
        let game = self.tables().await?.into_iter().find(TableView::is_untouched_solo_game);
        Ok(self.reply(settings::solo(
            self.language,
            game.map_or(self.settings, |game| game.setup.into()),
        )))
    }

    /// Changes a setting of this chat's own. `message` is the one whose button was tapped.
    pub async fn choose(&self, setting: Setting, message: Option<MessageId>) -> Handled {
        let service = &self.bot.service;
        let actor = Actor { admin: self.is_admin(self.place.chat).await?, ..self.actor() };
        let (chosen, is_for_later) = service.choose(actor, setting).await?;
        let language =
            service.people.address(self.place.chat).await?.ok_or(Notice::Failed)?.language;
        let content = match setting {
            _ if self.in_group() => {
                settings::group(language, chosen, self.sender.is_anonymous_admin())
            }
            rule if rule.is_match_rule() => settings::solo(language, chosen),
            _ => settings::personal(language, chosen),
        };
        match self.editable(message).await? {
            Some(message) => self.edit(message, content),
            None => drop(self.reply(content)),
        }
        if matches!(
            setting,
            Setting::Language(_) | Setting::Pins(_) | Setting::ForcedCards(_) | Setting::Talk(_)
        ) {
            self.bot.outbound.redraw(actor).await?;
        }
        Ok(Answer::Toast(if is_for_later {
            Notice::SavedForLater
        } else {
            Notice::Saved(language)
        }))
    }

    pub async fn unfold(&self, table: &TableView, unfolded: bool) -> Handled {
        self.set_up(table, Command::Unfold(unfolded)).await.map(|_| Answer::Nothing)
    }

    pub async fn set(&self, id: TableId, setting: Setting) -> Handled {
        let table = self.set_up(&self.view(id).await?, Command::Set(setting)).await?;
        let is_put_to_a_vote =
            setting == Setting::Pace(Pace::Live) && table.setup.pace != Pace::Live;
        let language = table.setup.language.filter(|_| self.in_group()).unwrap_or(self.language);
        Ok(Answer::Toast(if is_put_to_a_vote { Notice::Voted } else { Notice::Saved(language) }))
    }

    async fn set_up(&self, table: &TableView, command: Command) -> Handled<TableView> {
        let actor = self.actor_for(table, Right::SetUp).await?;
        Ok(self.bot.service.act(actor, table.id, command).await?)
    }
}
