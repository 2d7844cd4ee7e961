//! The lesson: a solo match of prepared deals, in which the computers follow a script.
//!
//! The learner may make any legal move. They deal every round, so they bid last and play last to the
//! first trick. Each round therefore teaches its rule whatever they did in earlier rounds.

use super::{Draw, Setup, Table};
use crate::game::{Card, Deal, Move, Rules, Salt, Seat};

/// Each round's hands, a computer's in the order in which it prefers its cards, and the computers' bids.
const SCRIPT: [(&str, [u8; 2]); 6] = [
    // Bidding: the highest trump.
    ("AD|KS|9S", [1, 0]),
    // Following suit: the trump may not be played yet.
    ("7H KD|KH 10C|9H JC", [1, 0]),
    // Trumps: the lowest beats an ace.
    ("7D 8C 9C|AS KS AC|9S 10S KC", [3, 0]),
    // Triple points, and a black six that saves a bid of none.
    ("AH 6C 7S|9H 8S 10C|10H AS KC", [0, 2]),
    // An exact bid: the queen must go, or she takes a trick too many.
    ("AD QS|10H JS|KH 9S", [0, 1]),
    // The learner's own decision.
    ("8C|9D|QC", [1, 0]),
];

pub fn lesson_setup() -> Setup {
    let mut rules = Rules::default().with_top(SCRIPT.len() as u8 / 2).expect("a short match");
    rules.fixed_dealer = true;
    Setup { rules, ..Setup::default() }
}

pub(super) fn draw() -> Draw {
    let deals = SCRIPT.map(|(hands, _)| Deal::from_line(hands).expect("a prepared deal")).into();
    Draw { first_dealer: Seat::ALL[0], salt: Salt::default(), deals }
}

impl Table {
    /// The move of the computer on turn, if this is a lesson and its script has a legal one.
    pub fn scripted_move(&self) -> Option<Move> {
        let (state, (seat, _)) = (self.match_state().filter(|_| self.is_lesson)?, self.turn()?);
        let (view, index) = (state.game.seat_view(seat), usize::from(seat.number()));
        let (hands, bids) = SCRIPT.get(usize::from(view.public().round().number() - 1))?;
        let cards = hands.split('|').nth(index)?.split(' ').flat_map(str::parse::<Card>);
        let bid = Move::Bid(bids[index.checked_sub(1)?]);
        let mut preferred = [bid].into_iter().chain(cards.map(|card| Move::Play(card.into())));
        preferred.find(|&choice| view.check(choice).is_ok())
    }
}
