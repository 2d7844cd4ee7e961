//! Registers the bot's command menus and its profile text, and keeps up with its username.

use std::{sync::Arc, time::Duration};

use super::{
    Bot,
    client::{Api, ApiError, retry},
    render::guide,
};
use crate::{runtime::Clock, table::Language};

const NAME_KEPT: Duration = Duration::from_secs(60);

/// Refreshes the bot's username regularly. Telegram sends no update on a rename, and links to the old
/// name lead nowhere.
pub async fn follow_name(api: Api, clock: Clock) {
    loop {
        clock.sleep(NAME_KEPT).await;
        api.refresh_name(Duration::ZERO).await;
    }
}

/// Registers the menus and the profile. The bot works without them, so a failure is only logged, and
/// the next start tries again.
pub async fn register_profile(bot: Arc<Bot>) {
    for outcome in [register(&bot.api, &bot.clock).await, register_menu_button(&bot).await] {
        if let Err(failure) = outcome {
            log::warn!("cannot register the menus and the profile: {failure}");
        }
    }
}

/// With no graphic table, it removes the button of an earlier run, and leaves one that the owner has set.
async fn register_menu_button(bot: &Bot) -> Result<(), ApiError> {
    let Bot { api, clock, app_url, service, .. } = bot;
    let app = app_url.clone().map(|url| (guide::app_label(service.policy.default_language), url));
    if app.is_none() {
        let label = api.menu_button_label().await.ok().flatten();
        if !label.is_some_and(|label| Language::ALL.map(guide::app_label).contains(&label)) {
            return Ok(());
        }
    }
    retry(clock, || api.set_menu_button(app.clone())).await
}

async fn register(api: &Api, clock: &Clock) -> Result<(), ApiError> {
    let russian = Language::RUSSIAN_READERS.map(|code| (Some(code), Language::Russian));
    for (code, language) in [(None, Language::English)].into_iter().chain(russian) {
        for for_groups in [true, false] {
            retry(clock, || api.set_menu(for_groups, code, guide::menu(language, for_groups)))
                .await?;
        }
        let (long, short) = (guide::description(language), guide::short_description(language));
        retry(clock, || api.set_profile(code, long.clone(), short.clone())).await?;
    }
    Ok(())
}
