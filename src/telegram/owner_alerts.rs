//! Tells the owners of what needs a person.

use super::{Bot, client::Recipient, render::owner};

/// An alert skips the queue, which may drop a reply. One that fails is sent at the next call.
pub async fn send(Bot { api, service, .. }: &Bot) {
    for (owner, problem) in service.untold_problems().await.unwrap_or_default() {
        let to = Recipient { chat: owner.telegram_id, topic: owner.topic, comments_on: None };
        match api.send(to, &owner::alert(owner.language, &problem), false).await {
            Ok(_) => service.note_told(owner.id, problem.kind),
            Err(failure) => log::debug!("cannot alert an owner: {failure}"),
        }
    }
}
