//! The people, groups and matches that tests start from.

use sqlx::{AssertSqlSafe, query};

use super::*;

impl TestEnv {
    /// Someone who has never opened the bot.
    pub fn stranger(&self, name: &str, language: &str) -> i64 {
        self.sandbox
            .act(|world| world.add_person(name, Some(language).filter(|code| !code.is_empty())))
    }

    /// Someone who has opened the bot.
    pub async fn person(&mut self, name: &str, language: &str) -> i64 {
        let person = self.stranger(name, language);
        self.says(person, person, "/start").await;
        person
    }

    /// A group whose admin has added the bot.
    pub async fn group(&mut self, title: &str, admin: i64) -> i64 {
        let group = self.sandbox.act(|world| world.add_group(title, admin));
        self.act(|world| world.add_bot(group, admin)).await;
        group
    }

    /// Аня, Боря and Вера, who have all opened the bot, and their group.
    pub async fn friends(&mut self) -> (i64, [i64; 3]) {
        let people = [
            self.person("Аня", "ru").await,
            self.person("Боря", "ru").await,
            self.person("Вера", "ru").await,
        ];
        (self.group("Пятница", people[0]).await, people)
    }

    /// The first person sends the command, and the others join.
    pub async fn sit(&mut self, group: i64, people: &[i64], command: &str) {
        self.says(people[0], group, command).await;
        for &person in &people[1..] {
            self.says(person, group, "/join").await;
        }
    }

    /// [`TestEnv::friends`] at a match that `command` opened.
    pub async fn friends_playing(&mut self, command: &str) -> (i64, [i64; 3]) {
        let (group, people) = self.friends().await;
        self.sit(group, &people, command).await;
        (group, people)
    }

    /// Someone who has opened the bot, and will not be sent the short rules before a first match.
    pub async fn briefed_person(&mut self, name: &str, language: &str) -> i64 {
        let person = self.person(name, language).await;
        let briefing = query("UPDATE people SET briefed = 1 WHERE telegram_id = ?").bind(person);
        self.sql(async |db| briefing.execute(db).await);
        person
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
        for label in [ru!("button-settings")].iter().chain(choices).chain(&[ru!("button-done")]) {
            self.taps(people[0], group, label).await;
        }
        for &person in &people[1..] {
            self.says(person, group, "/join").await;
        }
    }

    /// An environment for [`Self::quick_match`]: in both one-card rounds, seat 0 holds the best card.
    pub async fn for_quick_matches() -> Self {
        Self::with(dealing(&["AD | 7S | 8S", "KD | 7H | 8H"]), &[]).await
    }

    /// Plays a two-round match. The people sit down in this order, and finish with 40, 20 and 0.
    pub async fn quick_match(&mut self, group: i64, [first, second, third]: [i64; 3]) {
        self.sit(group, &[first, second, third], "/new 1").await;
        self.play(&[(first, "1"), (second, "0"), (third, "1")]).await;
        self.play(&[(second, "0"), (third, "1"), (first, "1")]).await;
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

    /// Restarts the bot as a private one that serves these chats.
    pub async fn allow(&mut self, chats: &[i64]) {
        let list: Vec<_> = chats.iter().map(i64::to_string).collect();
        self.restart_with(&[("ALENKIN_ALLOWED_CHATS", &list.join(", "))]).await;
    }
}
