//! A seat's view, in the terms of the search. Nothing else of a match enters it.

use super::{
    Stakes,
    board::{Action, Bits, Board, TAKES, TRUMP, action_of, each, suit_cards},
};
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
    pub stakes: Stakes,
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
            stakes: Stakes::of(view),
            moves,
            earlier_moves: earlier.flat_map(|round| rivals_moves(round).1).collect(),
        })
    }

    /// The same, for a player who does not look at the totals.
    pub fn for_the_round(self) -> Self {
        Self { stakes: self.stakes.for_the_round(), ..self }
    }

    pub fn unseen(&self) -> Bits {
        self.board.unseen(self.hand)
    }

    /// The trumps in the hand that no unseen card beats.
    pub fn top_trumps(&self) -> Bits {
        let has_wild = self.unseen() & self.board.wild_cards() != 0;
        let highest = (self.unseen() & suit_cards(TRUMP)).checked_ilog2().unwrap_or(0);
        if has_wild { 0 } else { (self.hand & suit_cards(TRUMP)) >> highest << highest }
    }

    /// Whether this play takes the trick, whatever the rivals who are still to play may hold.
    pub fn is_sure_to_take(&self, play: Action) -> bool {
        let (mut after, me) = (self.board, self.board.turn());
        after.apply(play, &mut { self.hand });
        let may_overtake = |places: u8| {
            let held = self.unseen() & !after.lacks((me + usize::from(places)) % 3);
            let takes = if held & after.wild_cards() != 0 { TAKES } else { 0 };
            each(held | takes).any(|card| after.power_of(card) >= after.best)
        };
        after.taker() == me && !(1..3 - self.board.on_table).any(may_overtake)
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
