//! Showing and changing settings: a person's, a group's and a table's.

use std::sync::Arc;

use super::visit::{Answer, Handled, Visit};
use crate::{
    table::{Command, Input, MessageId, Pace, Right, Setting, Settings, Table, TableId},
    telegram::render::{Notice, settings},
};

impl Visit<'_> {
    /// `/settings`, with whatever follows the command.
    pub async fn settings(&self, argument: &str) -> Handled {
        let (language, host) = (self.language, &self.services.host);
        if !self.in_group() {
            return self.reply_aside(settings::personal(language, self.settings)).await;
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
                .store_choice(
                    setting.filter(|s| s.suits_a_group()).ok_or(Notice::BadSetting)?,
                    None,
                )
                .await;
        }
        // Anyone else can still set up their own table.
        let tables = host.tables_at(self.place).await?;
        let table = tables.iter().find(|table| self.sits_at(table) && argument.is_empty());
        let table = table.ok_or(Notice::AdminsOnly)?;
        if table.sitting().is_some() {
            return Ok(self.reply(settings::pace(language, table.id, table.setup.pace)));
        }
        self.unfold(table, true).await?;
        host.bring_down(table.id, self.place).await?;
        Ok(Answer::Nothing)
    }

    /// Changes a setting of this chat's own, by a button on `message`.
    pub async fn choose(&self, setting: Setting, message: Option<MessageId>) -> Handled {
        if !(if self.in_group() { setting.suits_a_group() } else { setting.suits_a_person() }) {
            return Err(Notice::UnknownButton.into());
        }
        if self.in_group() && !self.is_admin(self.place.chat).await? {
            return Err(Notice::AdminsOnly.into());
        }
        self.store_choice(setting, message).await
    }

    /// The rules for games against computers: those of the game that has not begun, if there is one.
    pub async fn solo_setup(&self) -> Handled {
        let game = self.solo_game().await?.filter(|game| game.is_untouched_solo_game());
        let shown = game.map_or(self.settings, |game| game.setup.into());
        Ok(self.reply(settings::solo(self.language, shown)))
    }

    pub async fn solo_game(&self) -> Handled<Option<Arc<Table>>> {
        let tables = self.services.host.tables_at(self.place).await?;
        Ok(tables.into_iter().find(|table| table.is_solo_game()))
    }

    async fn store_choice(&self, setting: Setting, message: Option<MessageId>) -> Handled {
        let services = self.services;
        let game = if setting.shapes_a_match() { self.solo_game().await? } else { None };
        let (chosen, is_for_later) = match game {
            Some(game) if game.is_untouched_solo_game() => {
                let game = self.command(game.id, Command::Set(setting)).await?;
                (Settings::from(game.setup), false)
            }
            game => (services.store.choose(self.place.chat, setting).await?, game.is_some()),
        };
        let address = services.people.address(self.place.chat).await?.ok_or(Notice::Failed)?;
        let language = address.language;
        let content = match setting {
            _ if self.in_group() => {
                settings::group(language, chosen, self.sender.is_anonymous_admin())
            }
            rule if rule.shapes_a_match() => settings::solo(language, chosen),
            _ => settings::personal(language, chosen),
        };
        match self.editable(message).await? {
            Some(message) => self.edit(message, content),
            None => drop(self.reply(content)),
        }
        if matches!(setting, Setting::Language(_) | Setting::Pins(_) | Setting::ForcedCards(_)) {
            services.host.redraw(self.place.chat).await?;
        }
        Ok(Answer::Toast(if is_for_later {
            Notice::SavedForLater
        } else {
            Notice::Saved(language)
        }))
    }

    pub async fn unfold(&self, table: &Table, unfolded: bool) -> Handled {
        self.set_up(table, Command::Unfold(unfolded)).await?;
        Ok(Answer::Nothing)
    }

    pub async fn set(&self, id: TableId, setting: Setting) -> Handled {
        let table = self.set_up(&*self.own_table(id).await?, Command::Set(setting)).await?;
        let is_put_to_a_vote =
            setting == Setting::Pace(Pace::Live) && table.setup.pace != Pace::Live;
        let language = table.setup.language.filter(|_| self.in_group()).unwrap_or(self.language);
        Ok(Answer::Toast(if is_put_to_a_vote { Notice::Voted } else { Notice::Saved(language) }))
    }

    async fn set_up(&self, table: &Table, command: Command) -> Handled<Arc<Table>> {
        let by = self.requester_for(table, Right::SetUp).await?;
        Ok(self.services.host.apply(table.id, Input::Command(by, command)).await?)
    }
}
