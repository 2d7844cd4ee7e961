//! One card of the 34, and its notation: `10H`, `AS`.

use std::{fmt, str::FromStr};

use strum::{IntoStaticStr, VariantArray};

/// A suit. Hands are sorted in this order, trumps last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Suit {
    Spades,
    Clubs,
    Hearts,
    Diamonds,
}

impl Suit {
    /// The trump suit of every round.
    pub const TRUMP: Self = Self::Diamonds;

    fn letter(self) -> &'static str {
        ["S", "C", "H", "D"][self as usize]
    }

    /// Its letter, its signs, its Russian initials, and a Cyrillic letter that looks like its own.
    fn spellings(self) -> &'static str {
        ["S♠♤П", "C♣♧ТКС", "H♥♡❤ЧН", "D♦♢Б"][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// A rank, from low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Rank {
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    pub(crate) fn symbol(self) -> &'static str {
        ["6", "7", "8", "9", "10", "J", "Q", "K", "A"][self as usize]
    }

    /// Takes Russian ranks too, and letters of either alphabet that look like the right one. A Latin T
    /// is not among them: it is the ten to some people, and the Russian ace to others.
    fn read(text: &str) -> Option<Self> {
        match text {
            "В" | "B" => Some(Self::Jack),
            "Д" => Some(Self::Queen),
            "К" => Some(Self::King),
            "Т" | "А" => Some(Self::Ace),
            _ => Self::VARIANTS.iter().copied().find(|rank| rank.symbol() == text),
        }
    }
}

pub(super) const RANKS: u8 = 9;

/// A card of the deck. Cards sort by suit, then by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(super) u8);

impl Card {
    /// The card, or `None` for a red six, which the deck lacks.
    pub fn new(rank: Rank, suit: Suit) -> Option<Self> {
        let red_six = rank == Rank::Six && matches!(suit, Suit::Hearts | Suit::Diamonds);
        (!red_six).then_some(Self(suit as u8 * RANKS + rank as u8))
    }

    pub fn suit(self) -> Suit {
        Suit::VARIANTS[usize::from(self.0 / RANKS)]
    }

    pub fn rank(self) -> Rank {
        Rank::VARIANTS[usize::from(self.0 % RANKS)]
    }
}

/// Text that names no card or move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    #[error("{0:?} is not a card: write a rank (6 to 10, J, Q, K, A) and a suit (S, C, H, D)")]
    UnknownCard(String),
    #[error("{0:?} is not in the deck, which has no red sixes")]
    RedSix(String),
    #[error("{0:?} is not a call: a wild six is \"take\" or \"blank\"")]
    UnknownCall(String),
}

impl FromStr for Card {
    type Err = NotationError;

    /// Reads `10H`, `AS`, `Q♥`, `♠7`, `Д♥` or `тп`, whatever the letter case and spacing.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A suit's sign may be followed by a variation selector, for its text or emoji form.
        let is_invisible = |c: char| c.is_whitespace() || matches!(c, '\u{fe0e}' | '\u{fe0f}');
        let tidy = text.replace(is_invisible, "").to_uppercase();
        let (rank, suit) = Suit::VARIANTS
            .iter()
            .find_map(|&suit| {
                let is_suit = |c| suit.spellings().contains(c);
                let is_sign = |c: char| is_suit(c) && !c.is_alphabetic();
                let rank = tidy.strip_suffix(is_suit).or_else(|| tidy.strip_prefix(is_sign))?;
                Some((Rank::read(rank)?, suit))
            })
            .ok_or_else(|| NotationError::UnknownCard(text.to_owned()))?;
        Self::new(rank, suit).ok_or_else(|| NotationError::RedSix(text.to_owned()))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().symbol(), self.suit().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cards;

    #[test]
    fn every_card_reads_back_as_written() {
        assert_eq!(Cards::DECK.len(), 34);
        for card in Cards::DECK {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        assert_eq!(" 10 h ".parse().ok(), Card::new(Rank::Ten, Suit::Hearts));
    }

    #[test]
    fn suit_signs_and_russian_letters_are_read() {
        for (card, spellings) in [
            ("JS", "J♠|j♤|В♠\u{fe0f}|вп|B♠|♠В|ВS"),
            ("QH", "Q♥|Д❤\u{fe0f}|д ♡|дч|QН|♥ q"),
            ("KC", "К♣|кт|кк|КС|k♧"),
            ("AC", "Т♣|тт|Тк|АС|ТC"),
            ("10D", "10♦|10♢|10б|♦\u{fe0e}10"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(text.parse::<Card>().unwrap().to_string(), card, "{text}");
            }
        }
    }

    #[test]
    fn red_sixes_and_nonsense_are_refused() {
        for text in ["6H", "6d"] {
            assert_eq!(text.parse::<Card>(), Err(NotationError::RedSix(text.into())));
        }
        for text in ["", "S", "5S", "AX", "11H", "ё", "TH", "SA", "♠", "♠A♠"] {
            assert_eq!(text.parse::<Card>(), Err(NotationError::UnknownCard(text.into())));
        }
    }
}
