//! All the chance in a match, drawn once at its start from a generator that the caller supplies.

use rand::{Rng, RngExt, seq::SliceRandom};

use super::{Cards, Deal, Rules, Salt, Seat};

#[derive(Clone)]
pub struct Draw {
    pub first_dealer: Seat,
    pub salt: Salt,
    pub deals: Vec<Deal>,
}

impl Draw {
    /// Draws lots for the first dealer, and shuffles afresh for every round.
    pub fn random(rules: Rules, rng: &mut impl Rng) -> Self {
        let mut deck: Vec<_> = Cards::DECK.into_iter().collect();
        let deals = rules
            .hand_sizes()
            .map(|size| {
                deck.shuffle(rng);
                let size = usize::from(size);
                let hands = [0, 1, 2].map(|n| deck[n * size..][..size].iter().copied().collect());
                Deal::new(hands).expect("slices of one deck are even and share no card")
            })
            .collect();
        Self { first_dealer: Seat::ALL[rng.random_range(0..3)], salt: rng.random(), deals }
    }
}
