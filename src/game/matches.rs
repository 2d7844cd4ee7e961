//! A whole match: every deal, and the play so far.

use std::sync::Arc;

use super::{Cards, Deal, DealError, Illegal, Move, PublicView, Round, Rules, Seat, SeatView};

/// A match with all its cards. Show people a view of it, never the match itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    deals: Arc<[Deal]>,
    public: PublicView,
}

impl Match {
    /// Starts a match. Fails unless there is a deal for each of [`Rules::hand_sizes`].
    pub fn new(rules: Rules, first_dealer: Seat, deals: Vec<Deal>) -> Result<Self, DealError> {
        if !deals.iter().map(Deal::hand_size).eq(rules.hand_sizes().map(usize::from)) {
            return Err(DealError::WrongSizes);
        }
        Ok(Self { deals: deals.into(), public: PublicView::new(rules, first_dealer) })
    }

    /// Makes a move. A refused move changes nothing.
    pub fn apply(&mut self, seat: Seat, choice: Move) -> Result<(), Illegal> {
        self.public.apply(seat, self.dealt(seat), choice)
    }

    pub fn public_view(&self) -> &PublicView {
        &self.public
    }

    pub fn seat_view(&self, seat: Seat) -> SeatView {
        SeatView { public: self.public.clone(), seat, dealt: self.dealt(seat), stated_totals: None }
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = (Seat, Move)> {
        self.public.rounds().flat_map(Round::moves)
    }

    /// The same moves under other rules and deals. Panics unless they are legal there too.
    pub(crate) fn with_deals(&self, rules: Rules, deals: Vec<Deal>) -> Self {
        let mut game = Self::new(rules, self.first_dealer(), deals).expect("a deal for each round");
        for (seat, choice) in self.moves() {
            game.apply(seat, choice).expect("the rounds that have moves keep their deals");
        }
        game
    }

    /// The match as it stood after its first so many moves.
    pub(crate) fn rewound(&self, moves: usize) -> Self {
        let public = PublicView::new(self.public.rules(), self.first_dealer());
        let mut game = Self { deals: self.deals.clone(), public };
        for (seat, choice) in self.moves().take(moves) {
            game.apply(seat, choice).expect("a move that was legal once");
        }
        game
    }

    /// Every move so far, with the view that its seat had just before it.
    pub(crate) fn moves_with_views(&self) -> impl Iterator<Item = (SeatView, Move)> {
        let mut replay = self.rewound(0);
        self.moves().map(move |(seat, choice)| {
            let view = replay.seat_view(seat);
            replay.apply(seat, choice).expect("a move that was legal once");
            (view, choice)
        })
    }

    pub(crate) fn first_dealer(&self) -> Seat {
        self.public.rounds().next().unwrap_or(self.public.round()).dealer()
    }

    pub(crate) fn deals(&self) -> &[Deal] {
        &self.deals
    }

    fn dealt(&self, seat: Seat) -> Cards {
        self.deals[usize::from(self.public.round().number() - 1)].hand(seat)
    }
}
