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
    #[serde(default)]
    has_main_web_app: bool,
    /// The uptime at which Telegram was last asked.
    #[serde(skip)]
    asked_at: Duration,
}

impl Api {
    /// The bot's username, as Telegram last gave it.
    pub fn name(&self) -> String {
        self.server_info.lock().me.username.clone()
    }

    /// Whether its owner has given BotFather the address of a Mini App, which a link can then open.
    pub fn has_main_app(&self) -> bool {
        self.server_info.lock().me.has_main_web_app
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
        let bot = self.server_info.lock().me.id;
        self.has_member(group, bot as i64).await
    }

    pub async fn has_member(&self, group: i64, user: i64) -> Result<bool> {
        let question = payloads::GetChatMember::new(ChatId(group), UserId(user as u64));
        let member: Value = self.call(question).await?;
        let is_in =
            member["status"].as_str().is_some_and(|status| !["left", "kicked"].contains(&status));
        Ok(is_in && member["is_member"] != false)
    }
}
