//! A seat's view, in the terms of the search. Nothing else of a match enters it.

use super::board::{Action, Bits, Board, TRUMP, action_of, each, suit_cards};
use crate::game::{BySeat, Cards, Round, Rules, SeatView};

/// A move that has been made.
#[derive(Clone, Copy)]
pub struct PastMove {
    /// The board before the move.
    pub board: Board,
    pub action: Action,
    /// The cards that the player then held and has played since.
    pub shown: Bits,
}

pub struct Observation {
    pub board: Board,
    pub hand: Bits,
    /// What this round's points are multiplied by.
    pub multiplier: f32,
    /// The rivals' moves in this round.
    pub moves: Vec<PastMove>,
    /// Their moves in the finished rounds, where their whole hands are known.
    pub earlier_moves: Vec<PastMove>,
}

impl Observation {
    /// `None` unless the seat is on turn.
    pub fn of(view: &SeatView) -> Option<Self> {
        let (public, rules) = (view.public(), view.public().rules());
        public.turn().filter(|&turn| turn == view.seat())?;
        let rivals_moves = |round| {
            let (board, mut moves) = replay(rules, round);
            moves.retain(|past| past.board.turn() != usize::from(view.seat().number()));
            (board, moves)
        };
        let (board, moves) = rivals_moves(public.round());
        let earlier = public.rounds().rev().skip(1);
        Some(Self {
            board,
            hand: view.hand().bits(),
            multiplier: rules.multiplier(public.round().number()).into(),
            moves,
            earlier_moves: earlier.flat_map(|round| rivals_moves(round).1).collect(),
        })
    }

    /// The tricks that the hand is sure to take: its trumps, less one for each unseen card that beats one.
    pub fn sure_tricks(&self) -> Action {
        let (mut threats, mut sure) = ((self.board.wild_cards() & !self.hand).count_ones(), 0);
        for trump in Vec::from_iter(each(suit_cards(TRUMP))).into_iter().rev() {
            match (self.hand >> trump & 1, threats) {
                (0, _) => threats += 1,
                (_, 0) => sure += 1,
                _ => threats -= 1,
            }
        }
        sure
    }
}

/// The board as the round now stands, and all the moves that led to it.
fn replay(rules: Rules, round: &Round) -> (Board, Vec<PastMove>) {
    let mut board = Board::new(rules, round.hand_size(), round.dealer().next().number());
    let mut shown = BySeat::<Bits>::default();
    round.plays().for_each(|(seat, play)| shown[seat] |= Cards::from(play.card).bits());
    let mut moves = Vec::new();
    for (seat, choice) in round.moves() {
        moves.push(PastMove { board, action: action_of(choice), shown: shown[seat] });
        board.apply(action_of(choice), &mut shown[seat]);
    }
    (board, moves)
}
