//! The house rules, and the shape of a match that follows from them.

use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::Cards;

/// How the two black sixes play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[derive(Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Sixes {
    /// The lowest cards of their suits, which may be played at any time.
    #[default]
    Free,
    /// Cards of no suit, each called *take* or *blank* as it is played.
    Wild,
}

impl<'de> Deserialize<'de> for Sixes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        text.trim().to_lowercase().parse().map_err(|_| {
            de::Error::custom(format!("\"sixes\" is \"free\" or \"wild\", not {text:?}"))
        })
    }
}

/// The rules of one match. The default is the standard game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub sixes: Sixes,
    /// A player who cannot follow suit and holds a trump must play one, or a black six.
    pub must_trump: bool,
    /// One player deals the whole match.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fixed_dealer: bool,
    #[serde(deserialize_with = "read_top")]
    top: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { sixes: Sixes::Free, must_trump: false, fixed_dealer: false, top: Self::MAX_TOP }
    }
}

impl Rules {
    pub(crate) const MAX_TOP: u8 = 11;

    /// These rules with another largest hand, or `None` unless it is 1 to 11.
    pub fn with_top(self, top: u8) -> Option<Self> {
        (1..=Self::MAX_TOP).contains(&top).then_some(Self { top, ..self })
    }

    /// The largest hand.
    pub fn top(self) -> u8 {
        self.top
    }

    /// The number of rounds in a match.
    pub fn rounds(self) -> u8 {
        2 * self.top
    }

    /// The hand size of each round, in order.
    pub fn hand_sizes(self) -> impl Iterator<Item = u8> {
        (1..=self.rounds()).map(move |round| self.hand_size(round))
    }

    /// The number of moves in a round: three bids and every card.
    pub(crate) fn moves_in(self, round: u8) -> u16 {
        3 + 3 * u16::from(self.hand_size(round))
    }

    /// Rounds count from 1.
    pub(crate) fn hand_size(self, round: u8) -> u8 {
        round.min(self.rounds() + 1 - round)
    }

    /// The cards that have no suit, and are called as they are played.
    pub(crate) fn wild_cards(self) -> Cards {
        match self.sixes {
            Sixes::Free => Cards::default(),
            Sixes::Wild => Cards::SIXES,
        }
    }

    pub(crate) fn multiplier(self, round: u8) -> u16 {
        if round > self.top { 3 } else { 1 }
    }
}

fn read_top<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    let top = i64::deserialize(input)?;
    u8::try_from(top)
        .ok()
        .filter(|top| (1..=Rules::MAX_TOP).contains(top))
        .ok_or_else(|| de::Error::custom(format!("\"top\" is 1 to 11, not {top}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_match_has_22_rounds_and_132_tricks() {
        let sizes: Vec<_> = Rules::default().hand_sizes().collect();
        assert_eq!(sizes[9..13], [10, 11, 11, 10]);
        assert_eq!((sizes.len(), sizes.iter().sum::<u8>()), (22, 132));
    }

    #[test]
    fn the_second_half_of_a_short_match_scores_triple() {
        let rules = Rules::default().with_top(2).unwrap();
        assert_eq!([1, 2, 3, 4].map(|round| rules.multiplier(round)), [1, 1, 3, 3]);
    }

    #[test]
    fn a_rule_that_is_left_out_is_standard() {
        let rules: Rules = serde_json::from_str(r#"{"top":4,"later":1}"#).unwrap();
        assert_eq!(Some(rules), Rules::default().with_top(4));
        assert_eq!(
            serde_json::to_string(&Rules::default()).unwrap(),
            r#"{"sixes":"free","must_trump":false,"top":11}"#
        );
    }

    #[test]
    fn a_largest_hand_out_of_range_is_refused() {
        for top in [0, 12, -1, 267] {
            let error = serde_json::from_str::<Rules>(&format!(r#"{{"top":{top}}}"#)).unwrap_err();
            assert!(error.to_string().contains("1 to 11"), "{error}");
        }
    }
}
