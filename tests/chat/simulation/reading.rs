//! Reads a screen as a player does, in either language.

use std::sync::LazyLock;

use alenkin::{game::Card, testing::Message};

use crate::harness::*;

pub fn says_turn_is_past(toast: &str) -> bool {
    toast.shows_key(&["refused-stale-button", "refused-table-gone", "refused-not-seated"])
}

/// The court cards and the ace as each language shows them, and in the record's notation.
static RANKS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let ranks = [("rank-jack", "J"), ("rank-queen", "Q"), ("rank-king", "K"), ("rank-ace", "A")];
    Locale::all().flat_map(|locale| ranks.map(|(key, code)| (text!(locale, key), code))).collect()
});

/// Every card in a text, in order.
pub fn cards(text: &str) -> Vec<Card> {
    let card = |word: &str| {
        let (rank, suit) = word.split_at(word.find(['♠', '♣', '♥', '♦'])?);
        let rank = rank.trim_start_matches('▸');
        let rank = RANKS.iter().find(|(shown, _)| *shown == rank).map_or(rank, |(_, code)| code);
        let suit = [('♠', 'S'), ('♣', 'C'), ('♥', 'H'), ('♦', 'D')]
            .into_iter()
            .find(|s| suit.starts_with(s.0))?;
        format!("{rank}{}", suit.1).parse().ok()
    };
    text.split_whitespace().filter_map(card).collect()
}

/// The round in a message's heading.
pub fn round(message: &Message) -> Option<u8> {
    message
        .text
        .lines()
        .filter_map(round_named)
        .find(|(_, is_over)| !is_over)
        .map(|(number, _)| number)
}

/// A message's cards, buttons included, each with the round of which it speaks.
pub fn cards_by_round(message: &Message) -> Vec<(Option<u8>, Card)> {
    let text = plain(&message.text);
    let lines: Vec<_> = text.lines().collect();
    // A hand opens with how the last round ended, down to the line that says so.
    let recap = lines.iter().enumerate().find_map(|(index, line)| {
        round_named(line).filter(|(_, is_over)| *is_over).map(|(number, _)| (index, number))
    });
    let labels = message.buttons.iter().flatten().map(|button| button.label.as_str());
    let mut heading = round(message);
    let dated = lines.iter().copied().chain(labels).enumerate().flat_map(|(index, line)| {
        // A review speaks of several rounds, each under its own heading.
        heading = round_named(line).filter(|(_, is_over)| !is_over).map(|it| it.0).or(heading);
        let round = recap.filter(|(end, _)| index < *end).map(|(_, number)| number).or(heading);
        cards(line).into_iter().map(move |card| (round, card))
    });
    dated.collect()
}
