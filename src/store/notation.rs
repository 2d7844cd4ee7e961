//! How values that are not plain numbers are written in their columns.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{OrCorrupt, Result};
use crate::{
    game::{Deal, Rules},
    table::{Chat, GroupId, Home, PersonId, TableId},
};

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("rules, posts and settings hold only plain values")
}

pub fn read_rules(table: TableId, text: &str) -> Result<Rules> {
    serde_json::from_str(text).ok().or_corrupt(table, "set of rules")
}

/// Reads JSON in which each field that cannot be read takes its default, and spoils no other.
pub fn read_fields<T: Default + Serialize + DeserializeOwned>(text: Option<&str>) -> T {
    let Some(text) = text else { return T::default() };
    serde_json::from_str(text).unwrap_or_else(|_| {
        let mut valid = serde_json::to_value(T::default()).unwrap_or_default();
        salvage::<T>(&mut valid, "", &serde_json::from_str(text).unwrap_or_default());
        T::deserialize(valid).unwrap_or_default()
    })
}

/// Puts `stored` into `valid` at this JSON pointer: whole if the result is still a `T`, or else field by field.
fn salvage<T: DeserializeOwned>(valid: &mut Value, pointer: &str, stored: &Value) {
    let mut tried = valid.clone();
    let Some(place) = tried.pointer_mut(pointer) else { return };
    *place = stored.clone();
    if T::deserialize(&tried).is_ok() {
        *valid = tried;
        return;
    }
    for (name, field) in stored.as_object().into_iter().flatten() {
        salvage::<T>(valid, &format!("{pointer}/{name}"), field);
    }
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

/// A table's home, from its `chat_id`, `topic` and `person_id` columns.
pub fn read_home(group: Option<i64>, topic: Option<i32>, person: Option<i64>) -> Home {
    match (group, person) {
        (Some(group), _) => Home::Group { group: GroupId(group), topic },
        (None, Some(person)) => Home::Solo(PersonId(person)),
        (None, None) => Home::Invitation,
    }
}

/// A league's id: a group's own, or minus a person's.
pub fn league(chat: Chat) -> i64 {
    match chat {
        Chat::Group(group) => group.0,
        Chat::Private(person) => -person.0,
    }
}
