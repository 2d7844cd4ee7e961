//! Cards as players read them.

use super::words::plain;
use crate::{
    game::{Card, Rank, Suit},
    language::Language,
};

/// The variation selector asks for the coloured form of the sign.
pub fn suit(suit: Suit) -> &'static str {
    match suit {
        Suit::Spades => "♠\u{fe0f}",
        Suit::Clubs => "♣\u{fe0f}",
        Suit::Hearts => "♥\u{fe0f}",
        Suit::Diamonds => "♦\u{fe0f}",
    }
}

pub fn card(language: Language, card: Card) -> String {
    let rank = match card.rank() {
        Rank::Jack => plain!(language, "rank-jack"),
        Rank::Queen => plain!(language, "rank-queen"),
        Rank::King => plain!(language, "rank-king"),
        Rank::Ace => plain!(language, "rank-ace"),
        number => number.symbol().to_owned(),
    };
    rank + suit(card.suit())
}

pub fn row(language: Language, cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|one| card(language, one)).collect::<Vec<_>>().join(" ")
}
