//! One trick: what may be played to it, and who takes it.

use super::{Call, Card, Cards, Illegal, Play, Rules, Seat, Suit};

/// A trick of up to three cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    leader: Seat,
    plays: [Option<Play>; 3],
}

impl Trick {
    pub(super) fn led_by(leader: Seat) -> Self {
        Self { leader, plays: [None; 3] }
    }

    pub fn leader(&self) -> Seat {
        self.leader
    }

    /// The cards so far, in playing order.
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Play)> + use<> {
        self.leader.onwards().into_iter().zip(self.plays.into_iter().flatten())
    }

    /// The suit to follow: that of the first card that is not a wild six.
    pub fn suit(&self) -> Option<Suit> {
        let (_, first) = self.plays().find(|(_, play)| play.call.is_none())?;
        Some(first.card.suit())
    }

    /// The seat whose card is best so far. Once all three have played, it takes the trick.
    pub fn taker(&self) -> Seat {
        let led = self.suit();
        // Of equal keys `max_by_key` keeps the last, so the later of two takes wins.
        self.plays()
            .max_by_key(|(_, Play { card, call })| match call {
                Some(Call::Take) => (3, None),
                None if card.suit() == Suit::TRUMP => (2, Some(card.rank())),
                None if Some(card.suit()) == led => (1, Some(card.rank())),
                _ => (0, None),
            })
            .map_or(self.leader, |(seat, _)| seat)
    }

    /// Who plays next, or `None` when the trick is complete.
    pub(crate) fn turn(&self) -> Option<Seat> {
        self.leader.onwards().get(self.plays().count()).copied()
    }

    /// This trick after one more card.
    pub(crate) fn with(mut self, play: Play) -> Self {
        self.plays[self.plays().count()] = Some(play);
        self
    }

    /// The cards of which this hand must play one, unless it plays a black six, and the rule that says so.
    fn required_cards(&self, rules: Rules, hand: Cards) -> Option<(Cards, Illegal)> {
        let led = self.suit()?;
        let followers = (hand - rules.wild_cards()) & Cards::of_suit(led);
        let trumps = hand & Cards::of_suit(Suit::TRUMP);
        if !followers.is_empty() {
            Some((followers, Illegal::MustFollow { led }))
        } else if rules.must_trump && !trumps.is_empty() {
            Some((trumps, Illegal::MustTrump))
        } else {
            None
        }
    }

    pub(super) fn check(&self, rules: Rules, hand: Cards, play: Play) -> Result<(), Illegal> {
        if !hand.contains(play.card) {
            return Err(Illegal::NotHeld);
        }
        if !calls(rules, play.card).contains(&play.call) {
            return Err(play.call.map_or(Illegal::CallMissing, |_| Illegal::CallUnexpected));
        }
        match self.required_cards(rules, hand) {
            Some((due, rule)) if !(due | Cards::SIXES).contains(play.card) => Err(rule),
            _ => Ok(()),
        }
    }

    pub(super) fn legal_plays(&self, rules: Rules, hand: Cards) -> impl Iterator<Item = Play> {
        hand.into_iter()
            .flat_map(move |card| calls(rules, card).iter().map(move |&call| Play { card, call }))
            .filter(move |&play| self.check(rules, hand, play).is_ok())
    }
}

fn calls(rules: Rules, card: Card) -> &'static [Option<Call>] {
    if rules.wild_cards().contains(card) { &[Some(Call::Take), Some(Call::Blank)] } else { &[None] }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STANDARD: &str = "{}";
    const MUST_TRUMP: &str = r#"{"must_trump":true}"#;
    const WILD: &str = r#"{"sixes":"wild"}"#;

    fn trick(plays: &str) -> Trick {
        plays
            .split_whitespace()
            .fold(Trick::led_by(Seat::ALL[1]), |trick, play| trick.with(play.parse().unwrap()))
    }

    #[test]
    fn legal_cards_are_those_of_the_worked_examples() {
        for (rules, so_far, hand, legal) in [
            (STANDARD, "KH", "7H AD 6C 9S", "6C 7H"),
            (STANDARD, "KH", "AD 9S", "9S AD"),
            (STANDARD, "8D", "7D AH 6S", "6S 7D"),
            (STANDARD, "KS", "6S AD 9H", "6S"),
            (STANDARD, "KS", "6S 6C AD", "6S 6C"),
            (STANDARD, "6C", "9C AD", "9C"),
            (MUST_TRUMP, "KH", "AD 9S 6C", "6C AD"),
            (WILD, "KS", "6S AD 9H", "6S:take 6S:blank 9H AD"),
            (WILD, "6C:blank 9H", "7H AD", "7H"),
            (WILD, "6C:take", "9C 7H AD", "9C 7H AD"),
        ] {
            let found: Vec<_> = trick(so_far)
                .legal_plays(serde_json::from_str(rules).unwrap(), hand.parse().unwrap())
                .map(|play| play.to_string())
                .collect();
            assert_eq!(found.join(" "), legal, "{hand} after {so_far} under {rules}");
        }
    }

    #[test]
    fn takers_are_those_of_the_worked_examples() {
        for (plays, best) in [
            ("9H AS 7H", "9H"),
            ("AH 7D KH", "7D"),
            ("7H 6S 6C", "7H"),
            ("6S AH 6C", "6S"),
            ("6S 7S AC", "7S"),
            ("6S:take AD 6C:take", "6C"),
            ("6S:blank 6C:blank 7H", "7H"),
        ] {
            let trick = trick(plays);
            let (_, play) = trick.plays().find(|(seat, _)| *seat == trick.taker()).unwrap();
            assert_eq!(play.card.to_string(), best, "{plays}");
        }
    }

    #[test]
    fn a_refusal_names_the_broken_rule() {
        for (rules, hand, play, broken) in [
            (STANDARD, "7H AD", "AD", Illegal::MustFollow { led: Suit::Hearts }),
            (STANDARD, "7H AD", "8H", Illegal::NotHeld),
            (STANDARD, "7H 6S", "6S:take", Illegal::CallUnexpected),
            (MUST_TRUMP, "9S AD", "9S", Illegal::MustTrump),
            (WILD, "7H 6S", "6S", Illegal::CallMissing),
        ] {
            let rules = serde_json::from_str(rules).unwrap();
            let result = trick("KH").check(rules, hand.parse().unwrap(), play.parse().unwrap());
            assert_eq!(result, Err(broken));
        }
    }
}
