//! What may be known of a match: by anybody, and by one seat.

use std::{mem, sync::Arc};

use super::{BySeat, Cards, Illegal, Move, Round, Rules, Seat, Sheet};

/// A match as a spectator sees it. It has no place for a card that has not been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicView {
    rules: Rules,
    /// Shared, since a view is copied at every move.
    earlier: Arc<Vec<Round>>,
    round: Round,
}

impl PublicView {
    pub(super) fn new(rules: Rules, dealer: Seat) -> Self {
        Self::from_round(rules, Round::new(rules, 1, dealer))
    }

    /// A view that knows nothing of the rounds before this one.
    pub(super) fn from_round(rules: Rules, round: Round) -> Self {
        Self { rules, earlier: Arc::default(), round }
    }

    /// This view, with `round` as the round in play.
    pub(super) fn with_round(self, round: Round) -> Self {
        Self { round, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The round in play, or the last round once the match is over.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Every round that has been dealt, in order.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = &Round> {
        self.earlier.iter().chain([&self.round])
    }

    /// The seat to move, or `None` once the match is over.
    pub fn turn(&self) -> Option<Seat> {
        self.round.turn()
    }

    /// The scores of the finished rounds.
    pub fn sheet(&self) -> Sheet {
        Sheet { rules: self.rules, rounds: self.rounds().filter_map(Round::score).collect() }
    }

    /// How many moves this seat has made in the match.
    pub(crate) fn moves_by(&self, seat: Seat) -> u16 {
        let earlier: u16 = self.earlier.iter().map(|round| 1 + u16::from(round.hand_size())).sum();
        let bid = u16::from(self.round.bids()[seat].is_some());
        earlier + bid + self.round.played_by(seat).len() as u16
    }

    /// Makes a move for `seat`, which was dealt `dealt`, and opens the next round when one ends.
    pub(super) fn apply(&mut self, seat: Seat, dealt: Cards, choice: Move) -> Result<(), Illegal> {
        self.round.apply(seat, dealt, choice)?;
        if self.round.is_over() && self.round.number() < self.rules.rounds() {
            let dealer =
                if self.rules.fixed_dealer { self.round.dealer() } else { self.round.last_taker() };
            let next = Round::new(self.rules, self.round.number() + 1, dealer);
            Arc::make_mut(&mut self.earlier).push(mem::replace(&mut self.round, next));
        }
        Ok(())
    }
}

/// A match as one seat sees it: the public view and its own cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatView {
    pub(super) public: PublicView,
    pub(super) seat: Seat,
    pub(super) dealt: Cards,
    /// The totals that a position of the engine protocol gives, in place of the rounds' own.
    pub(super) stated_totals: Option<BySeat<i32>>,
}

impl SeatView {
    pub fn public(&self) -> &PublicView {
        &self.public
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The cards that the seat still holds.
    pub fn hand(&self) -> Cards {
        self.dealt - self.public.round.played_by(self.seat)
    }

    /// The totals before this round. `None` for a position that has neither them nor the earlier rounds.
    pub(crate) fn totals(&self) -> Option<BySeat<i32>> {
        let has_all = self.public.rounds().count() == usize::from(self.public.round.number());
        let counted = || BySeat(self.public.sheet().totals().0.map(i32::from));
        self.stated_totals.or_else(|| has_all.then(counted))
    }

    /// The seat's hand as it was dealt this round.
    pub(crate) fn dealt(&self) -> Cards {
        self.dealt
    }

    /// Whether the match would accept this move from this seat now.
    pub(crate) fn check(&self, choice: Move) -> Result<(), Illegal> {
        self.public.round.clone().apply(self.seat, self.dealt, choice)
    }

    /// Exactly the moves that the match would accept from this seat now: none unless it is on turn.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.public.turn() == Some(self.seat) {
            self.public.round.legal_moves(self.hand())
        } else {
            Vec::new()
        }
    }
}
