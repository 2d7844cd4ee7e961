//! Cards as players read them.

use crate::{
    game::{Call, Card, Move, Play, Rank, Suit},
    i18n::plain,
    table::Language,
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

fn call(language: Language, call: Call) -> String {
    plain!(language, if call == Call::Take { "call-take" } else { "call-blank" })
}

/// A card as it was played. A no-break space keeps a wild six with its call.
pub fn play(language: Language, played: Play) -> String {
    let called = played.call.map(|called| format!("\u{a0}{}", call(language, called)));
    card(language, played.card) + &called.unwrap_or_default()
}

/// A move for use within a sentence. A wild six's call goes in brackets, so that it is not read with
/// the words around it.
pub fn in_prose(language: Language, made: Move) -> String {
    match made {
        Move::Play(Play { card: six, call: Some(called) }) => {
            format!("{}\u{a0}({})", card(language, six), call(language, called))
        }
        _ => choice(language, made),
    }
}

pub fn choice(language: Language, choice: Move) -> String {
    match choice {
        Move::Bid(bid) => bid.to_string(),
        Move::Play(played) => play(language, played),
    }
}
