//! The hash that fixes all of a match's deals before its first bid, and the proof that lets anyone check it.
//!
//! `docs/fair-deals.md` gives the exact bytes. They are never changed.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Deal, Match, Rules, Seat};

/// The hex digits that players are shown: 128 bits, which fit one line of a phone.
const SHOWN_DIGITS: usize = 32;

/// Keeps anyone from finding the deals by trying them against the hash.
pub(crate) type Salt = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commitment([u8; 32]);

impl Commitment {
    pub fn new(salt: &Salt, first_dealer: Seat, deals: &[Deal]) -> Self {
        let mut text =
            format!("alenkin-deals-1\n{}\n{}\n", hex::encode(salt), first_dealer.number());
        for deal in deals {
            text += &(deal.line() + "\n");
        }
        Self(Sha256::digest(text).into())
    }

    pub fn of_match(game: &Match, salt: &Salt) -> Self {
        Self::new(salt, game.first_dealer(), game.deals())
    }

    pub fn shown(self) -> String {
        hex::encode(self.0)[..SHOWN_DIGITS].to_owned()
    }

    /// Whether a text is this hash, or a prefix of it at least as long as the one that players are shown.
    pub fn matches(self, text: &str) -> Result<bool, String> {
        let digits = without_spaces(text).to_lowercase();
        let is_hex = digits.chars().all(|digit| digit.is_ascii_hexdigit());
        if !is_hex || !(SHOWN_DIGITS..=64).contains(&digits.len()) {
            return Err(format!("a commitment is {SHOWN_DIGITS} to 64 hex digits"));
        }
        Ok(hex::encode(self.0).starts_with(&digits))
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A commitment with all that went into it, as a record writes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a commitment with its salt, first dealer and deals")]
pub(super) struct Proof {
    sha256: String,
    salt: String,
    first_dealer: i64,
    deals: Vec<Vec<Vec<String>>>,
}

/// A proof that has been checked against its hash.
pub(super) struct Committed {
    pub commitment: Commitment,
    pub first_dealer: Seat,
    /// One for each round of the match.
    pub deals: Vec<Deal>,
}

impl Proof {
    pub fn of(game: &Match, salt: &Salt) -> Self {
        Self {
            sha256: hex::encode(Commitment::of_match(game, salt).0),
            salt: hex::encode(salt),
            first_dealer: game.first_dealer().number().into(),
            deals: game.deals().iter().map(|deal| deal.to_strings()).collect(),
        }
    }

    pub fn check(&self, rules: Rules) -> Result<Committed, String> {
        let mut salt = Salt::default();
        hex::decode_to_slice(without_spaces(&self.salt), &mut salt)
            .map_err(|_| "the salt is 64 hex digits")?;
        let first_dealer = Seat::read(self.first_dealer).ok_or_else(|| {
            format!("the first dealer is seat 0, 1 or 2, not {}", self.first_dealer)
        })?;
        let (found, rounds) = (self.deals.len(), rules.rounds());
        if found != usize::from(rounds) {
            return Err(format!("the match has {rounds} rounds, and there are {found} deals"));
        }
        let read = |(round, hands): (u8, &Vec<_>)| {
            Deal::read(hands, rules.hand_size(round))
                .map_err(|fault| format!("deal {round}: {fault}"))
        };
        let deals = (1..).zip(&self.deals).map(read).collect::<Result<Vec<_>, _>>()?;
        let commitment = Commitment::new(&salt, first_dealer, &deals);
        if !commitment.matches(&self.sha256)? {
            let (found, given) = (hex::encode(commitment.0), without_spaces(&self.sha256));
            return Err(format!(
                "the salt, the first dealer and the deals do not match it: their hash is {found}, not {given}"
            ));
        }
        Ok(Committed { commitment, first_dealer, deals })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example of `docs/fair-deals.md`, whose hash is from `sha256sum`.
    #[test]
    fn the_documented_bytes_give_the_documented_hash() {
        let deal = |hands: [&str; 3]| Deal::new(hands.map(|hand| hand.parse().unwrap())).unwrap();
        let deals = [
            deal(["AS", "7D", "6C"]),
            deal(["AD 9H", "8S 7S", "KH 6C"]),
            deal(["10H 10S", "JC QC", "6S 7D"]),
            deal(["KD", "8H", "9C"]),
        ];
        let salt = std::array::from_fn(|index| index as u8);
        let commitment = Commitment::new(&salt, Seat::ALL[2], &deals);
        assert_eq!(
            hex::encode(commitment.0),
            "bd2aa81cee5b862342e07dad8a9751f2629f3ac4615347f6431232cd068d24a7"
        );
    }
}
