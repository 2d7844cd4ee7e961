//! The deal of the day: playing it in private, and its standings in a group.

use super::{Answer, Handled, Request};
use crate::{
    service::{Error, history::DailyResult},
    table::{Chat, Day, Rejection, Setting},
    telegram::{
        action::Link,
        render::{Content, Notice, daily},
    },
};

impl Request<'_> {
    pub async fn daily(&self) -> Handled {
        let (service, today) = (&self.bot.service, self.bot.service.today());
        if let Some(group) = self.place.chat.group() {
            if let Some(person) = self.sender.person() {
                service.join_daily_standings(group, person.id).await?;
            }
            if self.is_tap {
                return Ok(Answer::Follow(Link::Daily));
            }
            return Ok(self.reply(self.daily_page(today).await?));
        }
        match service.open_daily(self.actor()).await {
            Ok(_) => Ok(Answer::Nothing),
            Err(Error::Rejected(Rejection::MatchOn(id))) => match self.view(id).await?.daily {
                Some(day) if day != today => {
                    Ok(self.reply(daily::unfinished(self.language, id, day)))
                }
                _ => self.resend(id).await,
            },
            Err(Error::Rejected(Rejection::DailyTried)) => match self.daily_page(today).await {
                Err(Notice::Rejected(Rejection::DailyUnfinished)) => {
                    Err(Rejection::DailyTried.into())
                }
                page => self.reply_long(page?).await,
            },
            Err(error) => Err(error.into()),
        }
    }

    /// A group's standings of that day, or in private the person's result.
    pub async fn daily_page(&self, day: Day) -> Handled<Content> {
        let (service, language) = (&self.bot.service, self.language);
        Ok(match self.place.chat {
            Chat::Group(group) => {
                let leaders = service.history.daily_standings(group, day).await?;
                daily::standings(language, &leaders, day, service.today())
            }
            Chat::Private(_) => {
                let result = self.daily_result(day).await?;
                daily::result(language, &result, self.settings.reminder, &self.bot.api.name())
            }
        })
    }

    pub async fn daily_result(&self, day: Day) -> Handled<DailyResult> {
        let person = self.place.chat.person().ok_or(Notice::PrivateOnly)?;
        let result = self.bot.service.history.daily_result(person, day).await?;
        Ok(result.ok_or(Rejection::DailyUnfinished)?)
    }

    pub async fn remind(&self, is_on: bool) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly);
        }
        self.bot.service.choose(self.actor(), Setting::Reminder(is_on)).await?;
        Ok(Answer::Toast(if is_on { Notice::ReminderOn } else { Notice::ReminderOff }))
    }
}
