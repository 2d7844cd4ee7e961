//! Rough chances that a card takes a trick, from the cards that a seat has not seen.

use crate::game::{Card, Cards, SeatView, Sixes, Suit};

pub struct Odds {
    hand: Cards,
    unseen: Cards,
    wild_sixes: bool,
    /// The chance that a given opponent holds a given unseen card.
    held: f64,
}

impl Odds {
    pub fn new(view: &SeatView) -> Self {
        let hand = view.hand();
        let played: Cards = view.public().round().plays().map(|(_, play)| play.card).collect();
        let unseen = Cards::DECK - hand - played;
        Self {
            hand,
            unseen,
            wild_sixes: view.public().rules().sixes == Sixes::Wild,
            held: (hand.len() as f64 / unseen.len() as f64).min(0.5),
        }
    }

    pub fn is_wild(&self, card: Card) -> bool {
        self.wild_sixes && Cards::SIXES.contains(card)
    }

    /// The chance that one opponent holds none of these cards.
    fn lacks(&self, cards: Cards) -> f64 {
        (1.0 - self.held).powi((cards & self.unseen).len() as i32)
    }

    /// The chance that one opponent cannot beat this card in a trick of its own suit.
    pub fn survives(&self, card: Card) -> f64 {
        let no_higher = self.lacks(Cards::above(card));
        if card.suit() == Suit::TRUMP {
            return no_higher;
        }
        let void = self.lacks(Cards::of_suit(card.suit()));
        no_higher - void * (1.0 - self.lacks(Cards::of_suit(Suit::TRUMP)))
    }

    /// The chance that this card takes a trick at some point of the round.
    pub fn takes_a_trick(&self, card: Card, on_lead: bool) -> f64 {
        if self.is_wild(card) {
            return 1.0;
        }
        let size = self.hand.len() as f64;
        let suit = self.hand & Cards::of_suit(card.suit());
        let own_higher = (suit & Cards::above(card)).len();
        let guards = suit.len() - own_higher - 1;
        // Each lower card of the suit can be given up to one of the opponents' higher ones.
        let higher_out = (self.unseen & Cards::above(card)).len() as f64 * 2.0 * self.held;
        let outlasts = (-(higher_out - 0.5 * guards as f64).max(0.0)).exp();
        if card.suit() == Suit::TRUMP {
            // Even a low trump takes a trick in a suit that the hand lacks.
            let ruffs = if on_lead && size == 1.0 { 0.0 } else { 0.45 };
            return ruffs + (1.0 - ruffs) * outlasts;
        }
        let unruffed = self.survives(card) / self.lacks(Cards::above(card));
        // A suit's later tricks are ruffed more often, and in a small hand it may never be led.
        let early = 0.65_f64.powi(own_higher as i32);
        let led = if on_lead { 1.0 } else { size / (size + 2.0) };
        outlasts * unruffed * unruffed * early * led
    }
}
