//! Inline mode: someone types the bot's name in any chat, and is offered an invitation to post there.

use teloxide::types::{ChatId, InlineQuery};

use super::origin::fallback_language;
use crate::{
    service::{Identity, Person},
    telegram::{
        Bot,
        handlers::Handled,
        render::{
            Content, RenderContext,
            invitation::{self, InlineOffer},
        },
    },
};

/// A query comes with each key that is typed, so it opens no table and stores no new person.
pub async fn on_query(bot: &Bot, query: &InlineQuery) -> Handled<()> {
    let (service, account) = (&bot.service, ChatId::from(query.from.id).0);
    if bot.limits.as_ref().is_some_and(|limits| !limits.queries.take(account, bot.clock.uptime())) {
        return Ok(());
    }
    let person = service.people.find_person(account).await?;
    let offer = match person.filter(|person| person.reachable) {
        Some(person) if service.serves_person(account).await? => {
            InlineOffer::card(person.language, card(bot, person, &query.from.first_name).await?)
        }
        _ => InlineOffer::start(fallback_language(bot, Some(&query.from))),
    };
    bot.unpaced.answer_query(query.id.clone(), offer);
    Ok(())
}

async fn card(bot: &Bot, person: Person, name: &str) -> Handled<Content> {
    let (service, language) = (&bot.service, person.language);
    let code = service.code_to_offer(person.id).await?;
    let Some(id) = service.invited_table(code).await? else {
        return Ok(invitation::first_card(
            language,
            Identity::Person(person.id, name.into()),
            code,
        ));
    };
    let table = service.snapshot(id).await?.public_view();
    let names = service.people.names(&table).await?;
    Ok(invitation::card(&RenderContext::new(language, bot.api.name(), table, names), code))
}
