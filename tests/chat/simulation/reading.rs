//! Reads a screen as a player does, in either language.

use alenkin::{game::Card, testing::Message};

use crate::stage::plain;

pub fn says_turn_is_past(toast: &str) -> bool {
    [
        "This button is old",
        "Эта кнопка устарела",
        "This table is already",
        "Этот стол уже",
        "You have no seat",
        "Вы не сидите",
    ]
    .iter()
    .any(|start| toast.starts_with(start))
}

/// Every card in a text, in order.
pub fn cards(text: &str) -> Vec<Card> {
    let card = |word: &str| {
        let (rank, suit) = word.split_at(word.find(['♠', '♣', '♥', '♦'])?);
        let rank = rank.trim_start_matches('▸');
        let rank = match rank {
            "В" => "J",
            "Д" => "Q",
            "К" => "K",
            "Т" => "A",
            other => other,
        };
        let suit = [('♠', 'S'), ('♣', 'C'), ('♥', 'H'), ('♦', 'D')]
            .into_iter()
            .find(|s| suit.starts_with(s.0))?;
        format!("{rank}{}", suit.1).parse().ok()
    };
    text.split_whitespace().filter_map(card).collect()
}

/// The round that a line names, and whether it says that the round is over.
fn round_named(line: &str) -> Option<(u8, bool)> {
    let (number, rest) =
        line.strip_prefix("Round ").or(line.strip_prefix("Кон "))?.split_once(' ')?;
    Some((number.parse().ok()?, ["is over", "сыгран"].contains(&rest)))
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
    let heading = round(message);
    let dated = lines.iter().copied().chain(labels).enumerate().flat_map(|(index, line)| {
        let round = recap.filter(|(end, _)| index < *end).map(|(_, number)| number).or(heading);
        cards(line).into_iter().map(move |card| (round, card))
    });
    dated.collect()
}
