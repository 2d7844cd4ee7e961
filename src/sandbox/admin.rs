//! What people do to the chats themselves: add, mute, kick and block the bot, close topics, upgrade.

use serde_json::{Value, json};

use super::{
    objects::merged,
    world::{BotStatus, Chat, World},
};

/// Supergroups have the ids below this, and basic groups those above.
pub(super) const LOWEST_GROUP_ID: i64 = -1_000_000_000_000;

impl World {
    /// A new supergroup, without the bot.
    pub fn add_group(&mut self, title: &str, admin: i64) -> i64 {
        self.add_chat(LOWEST_GROUP_ID - 1_000_000_001, title, vec![admin])
    }

    /// A new group that can still be upgraded.
    pub fn add_basic_group(&mut self, title: &str, admin: i64) -> i64 {
        self.add_chat(-4_000_000_001, title, vec![admin])
    }

    /// The chat in which a channel's readers write to its admins, of whom the bot is one.
    pub fn add_direct_messages(&mut self, title: &str, admin: i64) -> i64 {
        let id = self.add_group(title, admin);
        self.chat(id).is_direct_messages = true;
        self.set_status(id, admin, BotStatus::Member);
        id
    }

    pub fn make_public(&mut self, group: i64) {
        self.chat(group).is_public = true;
    }

    pub fn set_admins(&mut self, group: i64, admins: &[i64]) {
        self.chat(group).admins = admins.into();
    }

    /// Makes the bot an admin of a group of these people, so that it can ask who is a member.
    pub fn show_members(&mut self, group: i64, members: &[i64]) {
        self.chat(group).members = Some(members.into());
    }

    /// Answers every send and edit in this chat with a 400 of this detail, until it is called with `None`.
    pub fn refuse_writing(&mut self, chat: i64, detail: Option<&str>) {
        self.chat(chat).refusal = detail.map(Into::into);
    }

    fn add_chat(&mut self, first_id: i64, title: &str, admins: Vec<i64>) -> i64 {
        let id = first_id - self.chats.len() as i64;
        self.chats.insert(id, Chat { title: Some(title.into()), admins, ..Chat::default() });
        id
    }

    /// Adds the bot as an ordinary member.
    pub fn add_bot(&mut self, group: i64, by: i64) {
        self.set_status(group, by, BotStatus::Member);
        self.push_service(group, by, json!({ "new_chat_members": [self.bot_json()] }));
    }

    pub fn kick_bot(&mut self, group: i64, by: i64) {
        self.set_status(group, by, BotStatus::Kicked);
    }

    pub fn mute_bot(&mut self, group: i64, by: i64, muted: bool) {
        self.set_status(group, by, if muted { BotStatus::Muted } else { BotStatus::Member });
    }

    /// Takes the right to write from all members. No update reports it.
    pub fn mute_everyone(&mut self, group: i64, muted: bool) {
        self.chat(group).all_muted = muted;
    }

    /// Takes the right to send photos and files from all members. No update reports it.
    pub fn allow_only_text(&mut self, group: i64, text_only: bool) {
        self.chat(group).text_only = text_only;
    }

    pub fn let_bot_pin(&mut self, group: i64, may_pin: bool) {
        self.chat(group).may_pin = may_pin;
    }

    /// `by` is the person themselves, or the admin who removes them.
    pub fn leave_group(&mut self, person: i64, group: i64, by: i64) {
        self.chat(group).members.iter_mut().for_each(|all| all.retain(|&other| other != person));
        self.push_service(group, by, json!({ "left_chat_member": self.user_json(person) }));
    }

    pub fn block_bot(&mut self, person: i64, blocked: bool) {
        self.set_status(
            person,
            person,
            if blocked { BotStatus::Kicked } else { BotStatus::Member },
        );
    }

    /// No update reports it.
    pub fn delete_account(&mut self, person: i64) {
        self.chat(person).deactivated = true;
    }

    fn set_status(&mut self, chat: i64, by: i64, new: BotStatus) {
        let old = std::mem::replace(&mut self.chat(chat).status, new);
        let change = json!({
            "chat": self.chat_json(chat),
            "from": self.user_json(by),
            "date": self.clock.now().as_second(),
            "old_chat_member": self.membership_json(old),
            "new_chat_member": self.membership_json(new),
        });
        self.push_update("my_chat_member", change);
    }

    fn push_service(&mut self, group: i64, by: i64, content: Value) {
        self.chat(group).last_message_id += 1;
        let envelope = json!({
            "message_id": self.chat(group).last_message_id,
            "date": self.clock.now().as_second(),
            "chat": self.chat_json(group),
            "from": self.user_json(by),
        });
        if self.chats[&group].status.is_member() {
            self.push_update("message", merged(envelope, content));
        }
    }

    /// `None` is the General topic.
    pub fn close_topic(&mut self, group: i64, by: i64, topic: Option<i32>, closed: bool) {
        self.chat(group).is_forum = true;
        self.chat(group).closed_topics.retain(|&other| other != topic);
        self.chat(group).closed_topics.extend(closed.then_some(topic));
        let notice = if closed { "forum_topic_closed" } else { "forum_topic_reopened" };
        let place = json!({ "message_thread_id": topic, "is_topic_message": topic.map(|_| true) });
        self.push_service(group, by, merged(json!({ notice: {} }), place));
    }

    /// The topic's messages go with it, and no update reports it.
    pub fn delete_topic(&mut self, group: i64, topic: i32) {
        self.chat(group).messages.retain(|_, message| message.topic != Some(topic));
    }

    /// All messages stay, in one list. No update reports it.
    pub fn switch_topics_off(&mut self, chat: i64) {
        let chat = self.chat(chat);
        (chat.is_forum, chat.closed_topics) = (false, Vec::new());
        chat.messages.values_mut().for_each(|message| message.topic = None);
    }

    /// Makes a supergroup of a basic group, and returns its id. The old messages stay behind. The notices
    /// are sent by separate methods, since they come in either order.
    pub fn upgrade(&mut self, group: i64) -> i64 {
        let Chat { title, admins, status, bot_posted_last, .. } = &self.chats[&group];
        let (title, admins) = (title.clone().unwrap_or_default(), admins.clone());
        let (status, bot_posted_last) = (*status, *bot_posted_last);
        let new = self.add_chat(LOWEST_GROUP_ID - 1_000_000_001, &title, admins);
        (self.chat(new).status, self.chat(new).bot_posted_last) = (status, bot_posted_last);
        self.chat(group).upgraded_to = Some(new);
        new
    }

    /// Tells the bot that it has joined a supergroup of which it is a member already.
    pub fn tell_of_joining(&mut self, group: i64, by: i64) {
        self.chat(group).status = BotStatus::Outside;
        self.set_status(group, by, BotStatus::Member);
    }

    pub fn rename(&mut self, group: i64, title: &str) {
        self.chat(group).title = Some(title.into());
    }

    pub fn tell_of_upgrade_in_old_chat(&mut self, old: i64) {
        let Chat { upgraded_to, admins, .. } = &self.chats[&old];
        self.push_service(old, admins[0], json!({ "migrate_to_chat_id": upgraded_to }));
    }

    pub fn tell_of_upgrade_in_new_chat(&mut self, old: i64) {
        let new = self.chats[&old].upgraded_to.expect("the group has been upgraded");
        self.push_service(new, self.chats[&old].admins[0], json!({ "migrate_from_chat_id": old }));
    }
}
