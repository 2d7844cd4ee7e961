//! Sends the reminders of the deal of the day, to those who have asked for one.

use std::{sync::Arc, time::Duration};

use super::{
    Bot,
    outbound::{Body, Reply},
    render::daily,
};
use crate::{
    service::Error,
    table::{Chat, Place},
};

/// The pause between two batches. It leaves most of Telegram's limit to the people who are playing.
const PAUSE: Duration = Duration::from_secs(10);

/// It never returns.
pub async fn keep_reminding(bot: Arc<Bot>) {
    loop {
        bot.clock.sleep(PAUSE).await;
        remind_some(&bot).await;
    }
}

/// A reminder that a fault cuts short is lost, rather than sent twice.
pub async fn remind_some(Bot { service, outbound, tasks, .. }: &Bot) {
    let _busy = tasks.guard();
    let reminding = async {
        for person in service.take_reminders().await? {
            let Some(to) = service.people.address(Chat::Private(person)).await? else { continue };
            let streak = service.history.daily_streak(person, service.today()).await?;
            let body = Body::Message(daily::reminder(to.language, streak));
            outbound.reply(Reply { is_backlog: true, ..Reply::new(Place::private(person), body) });
        }
        Ok::<_, Error>(())
    };
    if let Err(error) = reminding.await {
        log::debug!("cannot send reminders: {error}");
    }
}
