//! Showing and changing settings: a person's, a group's and a table's.

use super::visit::{Answer, Handled, Visit};
use crate::{
    id::{MessageId, TableId},
    screen::{Notice, settings},
    settings::{Pace, Setting},
    table::{Input, Requester, Table},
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

    async fn store_choice(&self, setting: Setting, message: Option<MessageId>) -> Handled {
        let services = self.services;
        let chosen = services.store.choose(self.place.chat, setting).await?;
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
        if matches!(setting, Setting::Language(_) | Setting::Pins(_)) {
            services.host.redraw(self.place.chat).await?;
        }
        if matches!(setting, Setting::Level(_)) && !self.in_group() {
            self.set_at_untouched_solo_game(setting).await?;
        }
        Ok(Answer::Toast(Notice::Saved(language)))
    }

    /// Its hand offers the same choice, and the two must not disagree.
    async fn set_at_untouched_solo_game(&self, setting: Setting) -> Handled<()> {
        for table in self.services.host.tables_at(self.place).await? {
            if table.is_solo_game() && table.sitting().is_some_and(|s| !s.has_a_person_moved()) {
                self.set(table.id, setting).await?;
            }
        }
        Ok(())
    }

    pub async fn unfold(&self, table: &Table, unfolded: bool) -> Handled {
        let by = self.requester(table).await?;
        self.services.host.apply(table.id, Input::Unfold(by, unfolded)).await?;
        Ok(Answer::Nothing)
    }

    pub async fn set(&self, id: TableId, setting: Setting) -> Handled {
        let table = self.own_table(id).await?;
        let by = self.requester(&table).await?;
        let table = self.services.host.apply(id, Input::Set(by, setting)).await?;
        let is_put_to_a_vote =
            setting == Setting::Pace(Pace::Live) && table.setup.pace != Pace::Live;
        let language = table.setup.language.filter(|_| self.in_group()).unwrap_or(self.language);
        Ok(Answer::Toast(if is_put_to_a_vote { Notice::Voted } else { Notice::Saved(language) }))
    }

    /// Telegram is asked only if the answer matters.
    async fn requester(&self, table: &Table) -> Handled<Requester> {
        let is_outsider = table.lobby().is_some() && !table.may_stop_alone(self.person_id());
        let admin = is_outsider && self.is_admin(table.place.chat).await?;
        Ok(Requester { person: self.person_id(), admin })
    }
}
