//! How values that are not plain numbers stand in their columns.

use serde::Serialize;

use super::{OrCorrupt, Result};
use crate::{
    game::{Deal, Rules},
    id::{Chat, GroupId, PersonId, TableId},
    table::Flow,
};

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("rules, posts and settings hold only plain values")
}

pub fn read_rules(table: TableId, text: &str) -> Result<Rules> {
    serde_json::from_str(text).ok().or_corrupt(table, "set of rules")
}

/// The moves are safe without it: the turn starts afresh, and a pause or a vote must be asked again.
pub fn read_flow(text: Option<&str>) -> Flow {
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

pub fn write_deals(deals: &[Deal]) -> String {
    deals.iter().map(Deal::line).collect::<Vec<_>>().join("\n")
}

pub fn read_deals(text: &str) -> Option<Vec<Deal>> {
    text.lines().map(Deal::from_line).collect()
}

/// A chat as its `chat_id` and `person_id` columns, of which one is NULL.
pub fn write_chat(chat: Chat) -> (Option<i64>, Option<i64>) {
    (chat.group().map(|group| group.0), chat.person().map(|person| person.0))
}

pub fn read_chat(table: TableId, group: Option<i64>, person: Option<i64>) -> Result<Chat> {
    let private = person.map(|id| Chat::Private(PersonId(id)));
    group.map(|id| Chat::Group(GroupId(id))).or(private).or_corrupt(table, "chat")
}
