//! Keeps a private bot to the chats on its list and to their players. Of others it stores nothing.

use teloxide::types::Chat;

use super::{Services, membership, origin::is_group, visit::Handled};
use crate::{service::Person, table::GroupId, telegram::render::Notice};

pub async fn admit(services: &Services, chat: &Chat) -> Handled<()> {
    if !is_group(chat) {
        return admit_person(services, chat.id.0).await;
    }
    if serves_group(services, chat).await? {
        Ok(())
    } else {
        Err(Notice::NotServed(chat.id.0).into())
    }
}

pub async fn admit_person(services: &Services, id: i64) -> Handled<()> {
    match unless_listed(services, id) {
        Some(listed) if !services.store.is_of_listed_group(id, listed).await? => {
            Err(Notice::NotServed(id).into())
        }
        _ => Ok(()),
    }
}

pub async fn serves_group(services: &Services, chat: &Chat) -> Handled<bool> {
    let Some(listed) = unless_listed(services, chat.id.0) else { return Ok(true) };
    membership::look_for_upgrade(services, chat).await?;
    Ok(services.store.is_listed_group(chat.id.0, listed).await?)
}

/// Lets someone who has used the bot in an admitted group use it in private too.
pub async fn note_visitor(services: &Services, group: GroupId, person: Option<Person>) {
    if let Some(person) = person.filter(|_| services.allowed_chats.is_some())
        && let Err(error) = services.store.note_visitor(group, person.id).await
    {
        log::debug!("cannot note a group's visitor: {error}");
    }
}

/// The list, if there is one and this id is not on it.
fn unless_listed(services: &Services, id: i64) -> Option<&[i64]> {
    services.allowed_chats.as_deref().filter(|listed| !listed.contains(&id))
}
