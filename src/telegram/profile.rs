//! Registers the bot's command menus and its profile text, and keeps up with its username.

use std::time::Duration;

use super::{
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
pub async fn register_profile(api: Api, clock: Clock) {
    if let Err(failure) = register(&api, &clock).await {
        log::warn!("cannot register the menus and the profile: {failure}");
    }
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
