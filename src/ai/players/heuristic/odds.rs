//! Rough chances that a card takes a trick, from the cards that a seat has not seen.

use crate::game::{Card, Cards, SeatView, Suit};

/// How much each lower card of its suit raises a card's chance to outlast the higher ones.
const GUARD: f64 = 2.0;
/// The chance that even a low trump takes a trick, in a suit that the hand lacks.
const RUFF: f64 = 0.65;
/// What is left of a plain card's chance for each higher one of ours: later tricks get ruffed.
const LATER_TRICK: f64 = 0.65;

pub struct Odds {
    hand: Cards,
    unseen: Cards,
    wild: Cards,
}

impl Odds {
    pub fn new(view: &SeatView) -> Self {
        let hand = view.hand();
        let played: Cards = view.public().round().plays().map(|(_, play)| play.card).collect();
        let wild = view.public().rules().wild_cards();
        Self { hand, unseen: Cards::DECK - hand - played, wild }
    }

    pub fn is_wild(&self, card: Card) -> bool {
        self.wild.contains(card)
    }

    /// The chance that an opponent with a hand of our size holds none of these cards.
    fn lacks(&self, cards: Cards) -> f64 {
        let (unseen, others) = (self.unseen.len(), (self.unseen - cards).len());
        let draw = |drawn| others.saturating_sub(drawn) as f64 / (unseen - drawn) as f64;
        (0..self.hand.len()).map(draw).product()
    }

    /// The chance that one opponent is void in this suit and holds a trump.
    fn can_ruff(&self, suit: Suit) -> f64 {
        let suit = Cards::of_suit(suit);
        self.lacks(suit) - self.lacks(suit | Cards::of_suit(Suit::TRUMP))
    }

    /// The chance that one opponent cannot beat this card in a trick of its own suit.
    pub fn survives(&self, card: Card) -> f64 {
        self.lacks(Cards::above(card)) - self.can_ruff(card.suit())
    }

    /// The chance that this card takes a trick at some point of the round.
    pub fn takes_a_trick(&self, card: Card, on_lead: bool) -> f64 {
        if self.is_wild(card) {
            return 1.0;
        }
        let size = self.hand.len() as f64;
        let suit = self.hand & Cards::of_suit(card.suit());
        let own_higher = (suit & Cards::above(card)).len() as i32;
        let guarded = GUARD.powi(suit.len() as i32 - own_higher - 1);
        let unbeaten = self.survives(card).powi(2);
        if card.suit() == Suit::TRUMP {
            let ruffs = if on_lead && size == 1.0 { 0.0 } else { RUFF };
            return ruffs + (1.0 - ruffs) * (unbeaten * guarded).min(1.0);
        }
        let unruffed = (1.0 - self.can_ruff(card.suit())).powi(2);
        // In a small hand, the suit may never be led.
        let led = if on_lead { 1.0 } else { size / (size + 2.0) };
        (unbeaten * guarded).min(unruffed) * LATER_TRICK.powi(own_higher) * led
    }
}
