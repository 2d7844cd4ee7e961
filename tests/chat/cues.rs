//! Longer things that people do on the [`Stage`], and what they hear.

use alenkin::testing::{Call, Message};
use sqlx::{AssertSqlSafe, query};

use crate::stage::*;

pub const HOUR: f64 = 3_600.0;

/// How many matches a page of history offers to open.
pub fn listed(page: &Message) -> usize {
    let data = page.buttons.iter().flatten().filter_map(|button| button.data.as_ref());
    data.filter(|data| data.starts_with("score:")).count()
}

/// The code of the deals that a message shows.
pub fn code(message: &Message) -> String {
    let (_, rest) = message.markup.split_once("<code>").expect("a code");
    rest.split_once("</code>").unwrap().0.into()
}

impl Stage {
    /// Someone who has had the short rules already.
    pub async fn regular(&mut self, name: &str, language: &str) -> i64 {
        let person = self.person(name, language).await;
        let briefing = query("UPDATE people SET briefed = 1 WHERE telegram_id = ?").bind(person);
        self.sql(async |db| briefing.execute(db).await);
        person
    }

    /// Lets time pass in steps, so that one wait can follow another.
    pub async fn idle(&mut self, seconds: f64, step: f64) {
        for _ in 0..(seconds / step).round() as u32 {
            self.wait(step).await;
        }
    }

    /// Opens a table, taps these choices in its settings, and has the others join.
    pub async fn sit_choosing(
        &mut self,
        group: i64,
        people: &[i64],
        command: &str,
        choices: &[&str],
    ) {
        self.says(people[0], group, command).await;
        for label in ["⚙ Настройки"].iter().chain(choices).chain(&["Готово"]) {
            self.taps(people[0], group, label).await;
        }
        for &person in &people[1..] {
            self.says(person, group, "/join").await;
        }
    }

    /// Taps a button of the menu behind a hand's "⋯", and returns the toast.
    pub async fn picks_in_menu(&mut self, person: i64, label: &str) -> String {
        self.taps(person, person, "⋯").await;
        self.toast(person, person, label).await
    }

    /// The newest state of a person's hand.
    pub fn hand(&self, person: i64) -> Message {
        self.newest(person, |message| button(message, "⋯").is_some())
    }

    /// The group's message for the newest round in play.
    pub fn table(&self, group: i64) -> Message {
        self.newest(group, |message| message.silent && !message.buttons.is_empty())
    }

    /// Every message that has been sent to a chat, even if it has since been changed or deleted.
    pub fn sent(&self, chat: i64) -> Vec<Message> {
        self.sandbox.look(|world| {
            let sends = world.calls().iter().filter(|call: &&Call| call.method.starts_with("send"));
            sends.filter_map(|call| call.message.clone()).filter(|m| m.chat == chat).collect()
        })
    }

    pub fn sounds(&self, chat: i64) -> usize {
        self.sent(chat).iter().filter(|message| !message.silent).count()
    }

    /// Copies the results of the only match until there are `count`. Three at a time end in one minute.
    pub async fn repeat_first_match(&mut self, count: u16) {
        self.shut_down().await;
        let mut script = format!(
            "BEGIN; CREATE TEMP TABLE copies AS
             WITH RECURSIVE counted (n) AS (SELECT 2 UNION SELECT n + 1 FROM counted WHERE n < {count})
             SELECT n FROM counted;"
        );
        for (table, id) in [
            ("tables", "id"),
            ("matches", "id"),
            ("seat_holders", "match_id"),
            ("round_results", "match_id"),
            ("match_results", "match_id"),
            ("appearances", "match_id"),
        ] {
            let has_time = ["matches", "match_results", "appearances"].contains(&table);
            let later = if has_time { ", ended_at = ended_at + n / 3 * 60000" } else { "" };
            script += &format!(
                "CREATE TEMP TABLE made AS SELECT * FROM {table}, copies; UPDATE made SET {id} = n{later};
                 ALTER TABLE made DROP n; INSERT INTO {table} SELECT * FROM made; DROP TABLE made;"
            );
        }
        self.execute(AssertSqlSafe(script + "COMMIT"));
        self.restart().await;
    }

    pub fn moves(&self) -> i64 {
        self.count("SELECT count(*) FROM moves")
    }

    pub fn moves_by(&self, author: &str) -> i64 {
        let count = sqlx::query_scalar("SELECT count(*) FROM moves WHERE author = ?").bind(author);
        self.sql(async |db| count.fetch_one(db).await)
    }
}
