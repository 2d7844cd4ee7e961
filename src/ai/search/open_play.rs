//! A round's last tricks played with every card in sight, each seat for its own margin.
//!
//! Late in a large round a good player has worked out much of the deal, and finds plays that the
//! policy misses. Playouts that end so now and then predict real endings better than either way alone.

use rustc_hash::FxHashMap;

use super::{
    Action, Bits, Board, Hands,
    board::{DECK, each},
};
use crate::game::points;

/// Each further trick takes about six times as long.
pub const OPEN_TRICKS: u8 = 4;
/// This many moves take about as long as a network takes to score a position.
const MOVES_PER_WORK: u32 = 10;

type Taken = [u8; 3];

/// For one deal and one set of bids.
#[derive(Default)]
pub struct OpenPlay {
    /// By the cards still held, the tricks taken and the seat on lead: the tricks taken in the end.
    known: FxHashMap<(Bits, Taken, u8), Taken>,
    moves: u32,
}

impl OpenPlay {
    pub fn work(&self) -> u32 {
        self.moves / MOVES_PER_WORK
    }

    /// The best play for the seat on turn. Of equally good ones, the first.
    pub fn choose(&mut self, board: &Board, hands: Hands) -> Action {
        self.best(board, hands).0
    }

    fn best(&mut self, board: &Board, hands: Hands) -> (Action, Taken) {
        let (seat, gone) = (board.turn(), DECK & !(hands[0] | hands[1] | hands[2]));
        let (mut best, mut most) = ((0, board.taken), i32::MIN);
        for play in each(board.choices(hands[seat], gone)) {
            let (mut after, mut hands) = (*board, hands);
            after.apply(play, &mut hands[seat]);
            let taken = self.end(&after, hands);
            let points = [0, 1, 2].map(|seat| i32::from(points(board.bids[seat], taken[seat])));
            let twice_the_margin = 3 * points[seat] - points[0] - points[1] - points[2];
            if twice_the_margin > most {
                (best, most) = ((play, taken), twice_the_margin);
            }
        }
        best
    }

    fn end(&mut self, board: &Board, hands: Hands) -> Taken {
        self.moves += 1;
        if board.is_over() {
            return board.taken;
        } else if board.on_table > 0 || board.left == 1 {
            return self.best(board, hands).1;
        }
        let key = (hands[0] | hands[1] | hands[2], board.taken, board.turn() as u8);
        if let Some(&taken) = self.known.get(&key) {
            return taken;
        }
        let (_, taken) = self.best(board, hands);
        self.known.insert(key, taken);
        taken
    }
}
