//! The lesson: a solo match of prepared deals, in which the computers follow a script.
//!
//! The learner may make any legal move. They deal every round, so they bid last and play last to the
//! first trick. Each round therefore teaches its rule whatever they did in earlier rounds.

use super::{Draw, Setup, Table};
use crate::game::{Card, Deal, Match, Move, Round, Rules, Salt, Seat};

const LEARNER: Seat = Seat::ALL[0];
pub const LESSON_ROUNDS: usize = 6;

/// Each round's hands, a computer's in the order in which it prefers its cards, and the computers' bids.
const SCRIPT: [(&str, [u8; 2]); LESSON_ROUNDS] = [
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
    Draw { first_dealer: LEARNER, salt: Salt::default(), deals }
}

impl Table {
    /// The move of the computer on turn, if this is a lesson and its script has a legal one.
    pub fn scripted_move(&self) -> Option<Move> {
        scripted_move(&self.match_state().filter(|_| self.is_lesson)?.game)
    }
}

fn scripted_move(game: &Match) -> Option<Move> {
    let seat = game.public_view().turn()?;
    let (view, index) = (game.seat_view(seat), usize::from(seat.number()));
    let (hands, bids) = SCRIPT.get(usize::from(view.public().round().number() - 1))?;
    let cards = hands.split('|').nth(index)?.split(' ').flat_map(str::parse::<Card>);
    let bid = Move::Bid(bids[index.checked_sub(1)?]);
    let mut preferred = [bid].into_iter().chain(cards.map(|card| Move::Play(card.into())));
    preferred.find(|&choice| view.check(choice).is_ok())
}

/// The card that scores the most for the bid that the learner has made. The script is known, so every
/// way to play the round is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub choice: Move,
    pub takes_trick: bool,
    pub makes_bid: bool,
}

impl Advice {
    /// `None` unless the learner is to play a card.
    pub(super) fn at(game: &Match) -> Option<Self> {
        let round = game.public_view().round();
        if game.public_view().turn() != Some(LEARNER) || round.is_bidding() {
            return None;
        }
        let (choice, ended) = best_play(game)?;
        let score = ended.score()?;
        Some(Self {
            choice,
            takes_trick: ended.tricks()[round.tricks().len()].taker() == LEARNER,
            makes_bid: score.taken[LEARNER] == score.bids[LEARNER],
        })
    }
}

/// The next move on the way to the learner's best score in this round, and the round as it then ends.
fn best_play(game: &Match) -> Option<(Move, Round)> {
    let (seat, number) = (game.public_view().turn()?, game.public_view().round().number());
    let choices = scripted_move(game).map_or(game.seat_view(seat).legal_moves(), |only| vec![only]);
    let outcome = |choice| {
        let mut next = game.clone();
        next.apply(seat, choice).ok()?;
        let round = next.public_view().rounds().find(|round| round.number() == number)?;
        Some((choice, if round.is_over() { round.clone() } else { best_play(&next)?.1 }))
    };
    let points = |(_, round): &(Move, Round)| round.score().map(|score| score.points[LEARNER]);
    choices.into_iter().filter_map(outcome).max_by_key(points)
}
