//! Seeded deals, and deals that a test writes out.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use alenkin::{
    game::{Deal, Rules, Seat},
    testing::Draw,
};
use rand::{SeedableRng, rngs::StdRng};

pub type DrawSource = Arc<dyn Fn(Rules) -> Draw + Send + Sync>;

/// Each match gets its own seed. Seat 2 deals first, so whoever sat down first bids first.
pub fn seeded() -> DrawSource {
    let matches = AtomicU64::new(0);
    Arc::new(move |rules| {
        let mut rng = StdRng::seed_from_u64(matches.fetch_add(1, Ordering::Relaxed));
        Draw { first_dealer: Seat::ALL[2], ..Draw::random(rules, &mut rng) }
    })
}

/// As [`seeded`], with the first rounds' hands written out: `"AS | 7D | 6C"`.
pub fn dealing(rounds: &'static [&'static str]) -> DrawSource {
    let seeded = seeded();
    Arc::new(move |rules| {
        let mut draw = seeded(rules);
        for (deal, hands) in draw.deals.iter_mut().zip(rounds) {
            let hands: Vec<_> = hands.split('|').map(|hand| hand.parse().unwrap()).collect();
            *deal = Deal::new(hands.try_into().unwrap()).unwrap();
        }
        draw
    })
}
