//! A club player's rules of thumb. The normal level starts from them.
//!
//! They have no weights and no randomness, so they are also a fixed baseline for the arena and the tests.

mod bidding;
mod odds;
mod playing;

use crate::game::{Move, SeatView};

/// A legal move chosen by rules of thumb, or `None` unless the seat is on turn.
///
/// The player counts likely tricks to bid, takes tricks until the bid is made, and then ducks. The
/// same view always gives the same move.
pub fn rule_based_move(view: &SeatView) -> Option<Move> {
    if view.public().turn() != Some(view.seat()) {
        None
    } else if view.public().round().is_bidding() {
        Some(Move::Bid(bidding::bid(view)))
    } else {
        playing::play(view).map(Move::Play)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cards, Deal, Match, Rules, Seat};

    /// The move chosen after `moves` in a round with these hands, in which seat 0 bids first.
    fn choice(hands: [&str; 3], moves: &str) -> String {
        let staged = Deal::new(hands.map(|hand| hand.parse().unwrap())).unwrap();
        let size = staged.hand(Seat::ALL[0]).len() as u8;
        let mut rules = Rules::default();
        rules.fixed_dealer = true;
        let filler = |size: u8| {
            let nth = |n| Cards::DECK.into_iter().skip(n).step_by(3).take(size.into()).collect();
            Deal::new([0, 1, 2].map(nth)).unwrap()
        };
        let deals = rules.hand_sizes().map(|n| if n == size { staged } else { filler(n) });
        let mut game = Match::new(rules, Seat::ALL[2], deals.collect()).unwrap();
        let mut moves = moves.split_whitespace();
        loop {
            let seat = game.public_view().turn().unwrap();
            let chosen = rule_based_move(&game.seat_view(seat)).unwrap();
            if game.public_view().round().number() < size {
                game.apply(seat, chosen).unwrap();
            } else if let Some(given) = moves.next() {
                game.apply(seat, given.parse().unwrap()).unwrap();
            } else {
                return chosen.to_string();
            }
        }
    }

    #[test]
    fn it_bids_its_sure_tricks_and_nothing_on_low_cards() {
        assert_eq!(choice(["AD KD QD", "7S 8S 9S", "7H 8H 9H"], ""), "3");
        assert_eq!(choice(["6S 7C 8H", "7S 8S 9S", "7H AH 9H"], ""), "0");
        assert_eq!(choice(["AD 6S 7H", "7S 8S 9S", "8H AH 9H"], ""), "1");
    }

    #[test]
    fn a_lone_plain_ace_is_a_trick_only_on_lead() {
        assert_eq!(choice(["AS", "7H", "8H"], ""), "1");
        assert_eq!(choice(["7H", "AS", "8H"], "0"), "0");
    }

    #[test]
    fn a_lone_low_card_is_no_trick_even_on_lead() {
        assert_eq!(choice(["7H", "AS", "8S"], ""), "0");
    }

    #[test]
    fn it_takes_as_cheaply_as_it_can_while_it_needs_tricks() {
        let hands = ["9H 7S 8S", "10H 7C 8C", "7H JH AH"];
        assert_eq!(choice(hands, "0 0 2 9H 10H"), "JH");
        let void = ["9H 7S 8S", "10H 7C 8C", "7D AD 9S"];
        assert_eq!(choice(void, "0 0 2 9H 10H"), "7D");
    }

    #[test]
    fn it_ducks_with_its_highest_loser_once_the_bid_is_made() {
        let hands = ["QH 7S 8S", "10H 7C 8C", "7H JH AH"];
        assert_eq!(choice(hands, "0 0 0 QH 10H"), "JH");
    }

    #[test]
    fn it_escapes_with_a_black_six_rather_than_overtake() {
        let hands = ["9H 7S 8S", "10H 7C 8C", "6C KH AH"];
        assert_eq!(choice(hands, "0 0 0 9H 10H"), "6C");
    }
}
