//! Tables by invitation: opening one, following its link, and joining it.

use super::{Answer, Handled, Request};
use crate::{
    service::Error,
    table::{Actor, Command, InviteCode, Rejection, Setting, TableId, TableView},
    telegram::render::{Notice, invitation},
};

impl Request<'_> {
    /// `/invite`, with the largest hand if one was given.
    pub async fn invite(&self, top: Option<u8>) -> Handled {
        let (service, person) = (&self.bot.service, self.place.chat.person());
        let usual = service.offered_setup(person.ok_or(Notice::InviteInPrivate)?).await?;
        let setup = top.map_or(Some(usual), |top| usual.with_top(top)).ok_or(Notice::BadTop)?;
        match service.invite(self.actor(), setup).await {
            Err(Error::Rejected(Rejection::OwnLobbyOpen(own))) => {
                if let Some(top) = top {
                    self.act(own, Command::Set(Setting::Top(top))).await?;
                }
                self.resend(own).await
            }
            opened => Ok(opened.map(|_| Answer::Nothing)?),
        }
    }

    /// Following a link seats nobody: Telegram sends it with no tap, for someone who has used the bot.
    pub async fn follow_invitation(&self, code: InviteCode) -> Handled {
        let table = match self.bot.service.invited_table(code).await? {
            Some(id) => self.view_as_invitee(id).await?,
            None => None,
        };
        match table.filter(TableView::is_open) {
            Some(table) if table.known_seat().is_some() || table.is_seated() => {
                self.resend(table.id).await
            }
            Some(table) => Ok(self.reply(invitation::preview(&self.context(&table).await?, code))),
            None => Ok(self.reply(invitation::gone(self.language))),
        }
    }

    /// Sits down or waits, as the holder of a code. `card` is the inline message that was tapped, if any.
    pub async fn join(&self, code: InviteCode, command: Command, card: Option<&str>) -> Handled {
        let joined = self.try_to_join(code, command, card).await;
        // A toast has no button, so the table as it now stands follows in a message.
        let is_too_late =
            matches!(joined, Err(Notice::InvitationGone | Notice::Rejected(Rejection::TableFull)));
        if (is_too_late || (command == Command::Wait && joined.is_ok()))
            && card.is_none()
            && !self.in_group()
        {
            self.follow_invitation(code).await?;
        }
        joined
    }

    async fn try_to_join(&self, code: InviteCode, command: Command, card: Option<&str>) -> Handled {
        let service = &self.bot.service;
        let id = service.redeem(code).await?.ok_or(Notice::InvitationGone)?;
        if let Some(card) = card {
            service.chat_store.note_card(id, card).await?;
            self.bot.outbound.redraw_cards(id).await?;
        }
        let table = self.view_as_invitee(id).await?.filter(TableView::is_open);
        let table = table.ok_or(Notice::InvitationGone)?;
        match service.act(self.invitee(id), id, command).await {
            Err(Error::Rejected(Rejection::AlreadySeated)) if !self.person()?.reachable => {
                Ok(self.seated(&table))
            }
            joined => self.seated_or_waiting(&joined?).await,
        }
    }

    fn invitee(&self, id: TableId) -> Actor {
        Actor { invited_to: Some(id), ..self.actor() }
    }

    async fn view_as_invitee(&self, id: TableId) -> Handled<Option<TableView>> {
        match self.bot.service.view(self.invitee(id), id).await {
            Err(Error::Rejected(_) | Error::Damaged) => Ok(None),
            table => Ok(Some(table?)),
        }
    }
}
