//! The owners' commands, which work only in private.

use std::collections::BTreeSet;

use super::{Handled, Request};
use crate::{
    service::{Owner, Snapshot},
    table::{Place, Player},
    telegram::{
        inbound::OwnerCommand,
        outbound::{Body, Reply},
        render::{Notice, owner},
    },
};

const USUAL_DAYS: u8 = 14;
/// As many as fit a message.
const MOST_DAYS: u8 = 90;

impl Request<'_> {
    pub async fn owner_command(&self, command: OwnerCommand, argument: &str) -> Handled {
        let rights = self.bot.service.owner(self.account).ok_or(Notice::UnknownCommand)?;
        let language = self.language;
        Ok(self.reply(match (command, argument) {
            (OwnerCommand::Usage, "") => owner::usage(language, &rights.usage(USUAL_DAYS).await?),
            (OwnerCommand::Usage, days) => {
                let days = days.parse().ok().filter(|days| (1..=MOST_DAYS).contains(days));
                owner::usage(language, &rights.usage(days.ok_or(Notice::BadDays)?).await?)
            }
            (OwnerCommand::Block, "") => owner::whom_to_block(language, &rights.busiest().await?),
            (OwnerCommand::Block, id) => {
                owner::blocked(language, &rights.block(telegram_id(id)?).await?)
            }
            (OwnerCommand::Unblock, "") => {
                owner::whom_to_unblock(language, &rights.blocked().await?)
            }
            (OwnerCommand::Unblock, id) => {
                owner::unblocked(language, &rights.unblock(telegram_id(id)?).await?)
            }
            (OwnerCommand::Warn, _) => owner::warned(language, self.warn_tables(&rights).await?),
        }))
    }

    /// Writes once to each chat that has a match in play. Returns the number of matches.
    async fn warn_tables(&self, rights: &Owner<'_>) -> Handled<usize> {
        let (tables, mut warned) = (rights.warn_of_restart().await?, BTreeSet::new());
        for table in &tables {
            for place in places(table) {
                let to = self.bot.service.people.address(place.chat).await?;
                let Some(to) = to.filter(|_| warned.insert((place.chat, place.topic))) else {
                    continue;
                };
                let chosen = table.public_view().setup.language.filter(|_| place.is_group());
                let warning = owner::restart_warning(chosen.unwrap_or(to.language));
                self.bot.outbound.reply(Reply {
                    comments_on: table.comments_on().filter(|_| place.is_group()),
                    is_for_this_run: true,
                    ..Reply::new(place, Body::Message(warning))
                });
            }
        }
        Ok(tables.len())
    }
}

/// A table's group, or else its players' private chats.
fn places(table: &Snapshot) -> Vec<Place> {
    let view = table.public_view();
    match view.home.place().filter(|place| place.is_group() && !view.is_cut_off) {
        Some(group) => vec![group],
        None => {
            let seated = view.participants().into_iter().take(3);
            seated.filter_map(Player::person).map(Place::private).collect()
        }
    }
}

/// Phones and documents turn a minus into a dash.
fn telegram_id(text: &str) -> Handled<i64> {
    text.replace(['−', '–', '—'], "-").parse().ok().filter(|&id| id != 0).ok_or(Notice::BadId)
}
