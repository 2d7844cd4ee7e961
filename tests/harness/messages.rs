//! Reads the parts of one message: its buttons, the move that it asks for, a code or a record.

use std::collections::HashSet;

use alenkin::{
    game::{Record, Sheet},
    testing::{BOT_NAME, Button, Message, World},
};

use super::*;

pub fn labels(message: &Message) -> Vec<String> {
    message.buttons.iter().flatten().map(|button| plain(&button.label)).collect()
}

pub fn button(message: &Message, label: &str) -> Option<Button> {
    let mut buttons = message.buttons.iter().flatten();
    buttons.find(|button| plain(&button.label).trim_start_matches('▸') == label).cloned()
}

/// The callback data of every button that has any.
pub fn button_data(message: &Message) -> impl Iterator<Item = &str> {
    message.buttons.iter().flatten().filter_map(|button| button.data.as_deref())
}

/// The callback data of the button with this label.
pub fn data(message: &Message, label: &str) -> String {
    button(message, label)
        .and_then(|button| button.data)
        .unwrap_or_else(|| panic!("no {label} on {message:?}"))
}

#[track_caller]
pub fn assert_shows(message: &Message, expected: &str) {
    assert!(message.shows(expected), "expected {expected:?} in:\n{}", message.text);
}

/// The moves that people have made, as their chats and button data.
pub type Moved = HashSet<(i64, String)>;

/// Each hand that asks one of these people for a move, and a legal move's data.
pub fn prompts<'a>(
    world: &'a World,
    people: &'a [i64],
) -> impl Iterator<Item = (&'a Message, String)> {
    let hands = people.iter().flat_map(|&person| world.messages(person).rev());
    hands.filter(|message| message.asks_for_move()).filter_map(|hand| {
        let legal: Vec<_> =
            hand.buttons.iter().flatten().filter(|button| is_legal(button)).collect();
        Some((hand, legal[legal.len() / 3].data.clone()?))
    })
}

/// The first of the [`prompts`] for a move that has not yet been made.
pub fn prompt(world: &World, people: &[i64], moved: &Moved) -> Option<(Message, String)> {
    let fresh =
        prompts(world, people).find(|(hand, data)| !moved.contains(&(hand.chat, data.clone())));
    fresh.map(|(hand, data)| (hand.clone(), data))
}

/// How many matches a page of history offers to open.
pub fn listed(page: &Message) -> usize {
    button_data(page).filter(|data| data.starts_with("score:")).count()
}

/// The commitment to the deals, from the `<code>` element of a message.
pub fn code(message: &Message) -> String {
    let (_, rest) = message.markup.split_once("<code>").expect("a code");
    rest.split_once("</code>").unwrap().0.into()
}

/// What Telegram sends the bot for someone who follows the invitation's link in this message.
pub fn invitation(lobby: &Message) -> String {
    start_command(lobby.text.lines().last().unwrap())
}

/// What the client sends when a link to the bot is followed.
pub fn start_command(link: &str) -> String {
    let payload = link.strip_prefix(&format!("https://t.me/{BOT_NAME}?start=")).unwrap();
    format!("/start {payload}")
}

/// The commitment in a text, if it has one.
pub fn commitment(text: &str) -> Option<&str> {
    let mut words = text.split(|character: char| !character.is_ascii_hexdigit());
    words.find(|word| word.len() == 32)
}

/// The record that an `/export` reply carries, and the score sheet that its replay gives.
pub fn replayed(export: &Message) -> (Record, Sheet) {
    let record = Record::from_json(&export.file.as_ref().expect("a file").1).unwrap();
    let sheet = record.replay().unwrap();
    (record, sheet)
}
