//! Finds out who has left a private bot's groups unseen. Telegram may send no notice in a large group,
//! and keeps one for only a day.

use super::Bot;
use crate::service::Member;

/// Telegram reliably answers only an admin. With no answer, the person counts as still there.
pub async fn look_for(Bot { api, service, .. }: &Bot, members: Vec<Member>) {
    for Member { group, person, group_account, account } in members {
        if api.has_member(group_account, account).await == Ok(false)
            && let Err(error) = service.note_former_member(group, person).await
        {
            log::debug!("cannot note that someone has left a group: {error}");
        }
    }
}
