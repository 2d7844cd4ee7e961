//! Who the bot is. Its owner can change its username while it runs.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use teloxide::{
    payloads,
    types::{ChatId, UserId},
};

use super::{Api, Result};

/// Short, since a command may be waiting for the answer.
const ANSWER_WITHIN: Duration = Duration::from_secs(1);

#[derive(Default, Deserialize)]
pub(super) struct Me {
    #[serde(default)]
    id: u64,
    username: String,
    /// The uptime at which Telegram was last asked.
    #[serde(skip)]
    asked_at: Duration,
}

impl Api {
    /// The bot's username, as Telegram last gave it.
    pub fn name(&self) -> String {
        self.server_info.lock().me.username.clone()
    }

    pub async fn ask_name(&self) -> Result<String> {
        let me: Me = self.call(payloads::GetMe::new()).await?;
        let known = &mut self.server_info.lock().me;
        if !known.username.is_empty() && known.username != me.username {
            log::info!("the bot has been renamed to @{}", me.username);
        }
        *known = Me { asked_at: self.clock.uptime(), ..me };
        Ok(known.username.clone())
    }

    /// Asks for the username again, unless that was done less than `age` ago. A failure changes nothing.
    pub async fn refresh_name(&self, age: Duration) {
        let now = self.clock.uptime();
        if now >= self.server_info.lock().me.asked_at + age {
            self.server_info.lock().me.asked_at = now;
            let _ = self.clock.within(ANSWER_WITHIN, self.ask_name()).await;
        }
    }

    /// Whether the bot is a member. A public group answers most other questions even if it is not.
    pub async fn is_in(&self, group: i64) -> Result<bool> {
        let bot = UserId(self.server_info.lock().me.id);
        let member: Value = self.call(payloads::GetChatMember::new(ChatId(group), bot)).await?;
        Ok(member["status"] != "left"
            && member["status"] != "kicked"
            && member["is_member"] != false)
    }
}
