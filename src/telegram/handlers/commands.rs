//! What each command does, and any other message in private.

use super::{Answer, Handled, Request};
use crate::{
    table::{Command, Presence, Rejection, TableId},
    telegram::{
        action::{Link, TableAction},
        inbound::{Age, ChatCommand},
        outbound::Body,
        render::{Notice, guide, owner},
    },
};

impl Request<'_> {
    /// Handles a command, or with `None` some other message in private.
    pub async fn command(&self, command: Option<ChatCommand>) -> Handled {
        if !matches!(command, Some(ChatCommand::At(action)) if !action.brings_a_message()) {
            self.spend_group_message()?;
        }
        let linked = match command {
            Some(ChatCommand::Start(Some(Link::Table(table)))) if !self.in_group() => Some(table),
            _ => None,
        };
        // The group's own buttons lead to this link.
        if linked.is_some() {
            self.bot.service.note_in_group(self.account);
        }
        let is_greeting = matches!(command, Some(ChatCommand::Start(_)) | None);
        let confirmed = !self.in_group() && self.confirm_seats(linked, is_greeting).await?;
        let (language, in_group, bot_name) = (self.language, self.in_group(), &self.bot.api.name());
        let app = self.bot.app_url.as_ref();
        match command {
            Some(ChatCommand::Start(Some(Link::Review(table)))) if !in_group => {
                self.at_table(table, TableAction::Review).await
            }
            Some(ChatCommand::Start(Some(Link::Learn))) if !in_group => self.learn().await,
            Some(ChatCommand::Start(Some(Link::Daily))) if !in_group => self.daily().await,
            Some(ChatCommand::Start(Some(Link::Invite))) if !in_group => self.invite(None).await,
            Some(ChatCommand::Start(Some(Link::Join(code)))) if !in_group => {
                self.follow_invitation(code).await
            }
            Some(ChatCommand::Start(Some(Link::App(table)))) if !in_group => match app {
                Some(url) => Ok(self.reply(guide::way_to_app(language, url, table))),
                None => self.follow_link(table).await,
            },
            Some(ChatCommand::Start(_)) | None if confirmed => Ok(Answer::Nothing),
            Some(ChatCommand::Start(link)) => self.start(link).await,
            Some(ChatCommand::Help) => {
                let help = guide::help(language, in_group, bot_name, app);
                match self.bot.service.owner(self.telegram_chat) {
                    Some(_) => self.reply_long(owner::with_commands(language, help)).await,
                    None => self.reply_long(help).await,
                }
            }
            Some(ChatCommand::New(top)) if top.is_empty() => self.open(self.usual_setup()).await,
            Some(ChatCommand::New(top)) => {
                let setup = top.parse().ok().and_then(|top| self.usual_setup().with_top(top));
                self.open(setup.ok_or(Notice::BadTop)?).await
            }
            Some(ChatCommand::Invite(top)) if top.is_empty() => self.invite(None).await,
            Some(ChatCommand::Invite(top)) => {
                self.invite(Some(top.parse().or(Err(Notice::BadTop))?)).await
            }
            Some(ChatCommand::At(action)) => self.at_own_table(action).await,
            Some(ChatCommand::StopNow(number)) => self.stop_now(number).await,
            Some(ChatCommand::Settings(argument)) => self.settings(&argument).await,
            Some(ChatCommand::Games) => self.games().await,
            Some(ChatCommand::Move(typed)) => self.typed(typed).await,
            Some(ChatCommand::Rules) => self.reply_long(guide::rules(language, in_group)).await,
            Some(ChatCommand::History) => self.history().await,
            Some(ChatCommand::Stats) => self.stats().await,
            Some(ChatCommand::Top) => self.top().await,
            Some(ChatCommand::Export(argument)) => self.export(&argument).await,
            Some(ChatCommand::Daily) => self.daily().await,
            Some(ChatCommand::Learn) => self.learn().await,
            Some(ChatCommand::Privacy) => self.privacy().await,
            Some(ChatCommand::Forget) => self.ask_to_forget().await,
            Some(ChatCommand::Hint) => self.hint_at_solo_game().await,
            Some(ChatCommand::Review) => self.review_latest().await,
            Some(ChatCommand::Owner(command, argument)) => {
                self.owner_command(command, &argument).await
            }
            Some(ChatCommand::Unknown { .. } | ChatCommand::Foreign) => Err(Notice::UnknownCommand),
            None => self.other_text().await,
        }
    }

    /// Handles the fact that the sender has written in private, and so is reachable: takes their seats
    /// back from stand-ins, and confirms their waiting lobby seats and the `linked` one. A greeting
    /// also answers "still there?". Returns whether any seat was confirmed.
    async fn confirm_seats(&self, linked: Option<TableId>, is_greeting: bool) -> Handled<bool> {
        let person = self.person()?;
        if !person.reachable {
            self.bot.service.report_delivery(self.place, None, true).await?;
            self.bot.outbound.resend_hands(person.id, true).await?;
        }
        // A late message does not show that they are still there.
        if self.age == Age::Late {
            return Ok(false);
        }
        let mut confirmed = false;
        for table in self.tables().await? {
            let Some(guest) = table.guest() else { continue };
            let is_answer = is_greeting && matches!(guest.presence, Presence::Asked { .. });
            if guest.presence.is_waiting() || is_answer || linked == Some(table.id) {
                self.act(table.id, Command::Confirm).await?;
                confirmed = true;
            }
        }
        Ok(confirmed)
    }

    /// Any text from someone whose seat a stand-in has means "I'm back".
    async fn other_text(&self) -> Handled {
        let mut tables = self.tables().await?;
        tables.retain(|table| table.own().is_some_and(|own| own.is_idle));
        if self.age == Age::Late && !tables.is_empty() {
            return Err(Notice::Late);
        }
        for table in &tables {
            self.at_table(table.id, TableAction::Back).await?;
        }
        if tables.is_empty() { Err(Notice::NotACommand) } else { Ok(Answer::Nothing) }
    }

    async fn start(&self, link: Option<Link>) -> Handled {
        let (bot_name, app) = (self.bot.api.name(), self.bot.app_url.as_ref());
        let welcome = guide::welcome(self.language, self.in_group(), &bot_name, app);
        match link {
            // Adding the bot has just sent the same welcome, so this one may be dropped.
            Some(_) if self.in_group() => self.send(Body::Message(welcome), true),
            _ if self.in_group() => drop(self.reply(welcome)),
            Some(Link::Table(table)) => return self.follow_link(table).await,
            _ => {
                self.reply(welcome);
                // The welcome scrolls their hands out of sight, so resend those that other people wait for.
                self.bot.outbound.resend_hands(self.person()?.id, false).await?;
            }
        }
        Ok(Answer::Nothing)
    }

    /// Anyone can follow a link, so it seats nobody and tells a stranger nothing of the group.
    async fn follow_link(&self, id: TableId) -> Handled {
        let table = self.bot.service.table_head(id).await?.ok_or(Notice::NotYourMatch)?;
        if let Some(place) = self.bot.service.place_on_waitlist(self.actor(), id).await? {
            Err(Notice::OnWaitlist(place))
        } else if !table.is_open {
            Err(Rejection::TableGone.into())
        } else if self.tables().await?.iter().all(|own| own.id != id) {
            Err(if table.is_lobby { Notice::NoSeat } else { Notice::NotYourMatch })
        } else if table.is_lobby {
            // A link that was followed in time has confirmed the seat, and never gets here.
            Err(Notice::Late)
        } else {
            self.resend(id).await
        }
    }
}
