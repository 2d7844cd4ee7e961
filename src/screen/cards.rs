//! Cards as players read them.

use super::words::plain;
use crate::{
    game::{Call, Card, Move, Play, Rank, Suit},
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

/// A card as it was played. A no-break space keeps a wild six with its call.
pub fn play(language: Language, Play { card: played, call }: Play) -> String {
    let key = call.map(|call| if call == Call::Take { "call-take" } else { "call-blank" });
    let call = key.map(|key| format!("\u{a0}{}", plain!(language, key)));
    card(language, played) + &call.unwrap_or_default()
}

pub fn choice(language: Language, choice: Move) -> String {
    match choice {
        Move::Bid(bid) => bid.to_string(),
        Move::Play(played) => play(language, played),
    }
}
