//! A seat's view, in the terms of the search. Nothing else of a match enters it.

use super::board::{Action, Bits, Board, TRUMP, action_of, each, suit_cards};
use crate::game::{BySeat, Cards, Round, Rules, SeatView};

/// A move that a rival has made.
#[derive(Clone, Copy)]
pub struct Deed {
    /// As it stood before the move.
    pub board: Board,
    pub action: Action,
    /// The cards that the rival then held and has played since.
    pub shown: Bits,
}

pub struct Sight {
    pub board: Board,
    pub hand: Bits,
    /// What this round's points are multiplied by.
    pub multiplier: f32,
    /// Of this round.
    pub deeds: Vec<Deed>,
    /// Of the finished rounds, in which every card that was held has been shown.
    pub earlier_deeds: Vec<Deed>,
}

impl Sight {
    /// `None` unless the seat is on turn.
    pub fn of(view: &SeatView) -> Option<Self> {
        let (public, rules) = (view.public(), view.public().rules());
        public.turn().filter(|&turn| turn == view.seat())?;
        let rivals_deeds = |round| {
            let (board, mut deeds) = retrace(rules, round);
            deeds.retain(|deed| deed.board.turn() != usize::from(view.seat().number()));
            (board, deeds)
        };
        let (board, deeds) = rivals_deeds(public.round());
        let earlier = public.rounds().rev().skip(1);
        Some(Self {
            board,
            hand: view.hand().bits(),
            multiplier: rules.multiplier(public.round().number()).into(),
            deeds,
            earlier_deeds: earlier.flat_map(|round| rivals_deeds(round).1).collect(),
        })
    }

    /// The tricks that the hand cannot help taking: its trumps, less one for each card that can beat one.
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
fn retrace(rules: Rules, round: &Round) -> (Board, Vec<Deed>) {
    let mut board = Board::new(rules, round.hand_size(), round.dealer().next().number());
    let mut shown = BySeat::<Bits>::default();
    round.plays().for_each(|(seat, play)| shown[seat] |= Cards::from(play.card).bits());
    let mut deeds = Vec::new();
    for (seat, choice) in round.moves() {
        deeds.push(Deed { board, action: action_of(choice), shown: shown[seat] });
        board.apply(action_of(choice), &mut shown[seat]);
    }
    (board, deeds)
}
