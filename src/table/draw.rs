//! Where a table's deals come from: the operating system's randomness, or a seed.

use std::sync::{Arc, Mutex};

use rand::{
    SeedableRng,
    rngs::{StdRng, SysRng},
};

use crate::game::Rules;
pub use crate::game::draw::Draw;

/// Where a table gets its draw.
pub type DrawSource = dyn Fn(Rules) -> Draw + Send + Sync;

impl Draw {
    /// A draw from a ChaCha generator that the operating system seeds for this match alone.
    pub fn fair(rules: Rules) -> Self {
        let rng = StdRng::try_from_rng(&mut SysRng);
        Self::random(rules, &mut rng.expect("the system gives random bytes"))
    }

    /// A series of draws that the same seed repeats.
    pub fn series(seed: u64) -> Arc<DrawSource> {
        let rng = Mutex::new(StdRng::seed_from_u64(seed));
        Arc::new(move |rules| Self::random(rules, &mut *rng.lock().expect("a draw cannot panic")))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::{Card, Cards, Deal, Salt, Seat};

    const DRAWS: usize = 3_000;

    /// Pearson's statistic against equal counts, in standard deviations from its mean.
    fn surprise(counts: &[u32], freedom: usize) -> f64 {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        let chi_squared: f64 =
            counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
        (chi_squared - freedom as f64) / (2.0 * freedom as f64).sqrt()
    }

    fn index(card: Card) -> usize {
        Cards::DECK.into_iter().position(|other| other == card).unwrap()
    }

    /// Where the first round's three cards come from, and how they go together; whether a round tells of
    /// the one before; and who deals.
    fn surprises(draw: impl Fn(&mut StdRng) -> Draw) -> [f64; 4] {
        let (mut places, mut pairs, mut repeats, mut dealers) =
            ([0; 3 * 34], [0; 34 * 33], [0; 34], [0; 3]);
        let mut rng = StdRng::seed_from_u64(6);
        for _ in 0..10 * DRAWS {
            let Draw { first_dealer, deals, .. } = draw(&mut rng);
            let card =
                |round: usize, seat| index(deals[round].hand(seat).into_iter().next().unwrap());
            let first = Seat::ALL.map(|seat| card(0, seat));
            (0..3).for_each(|seat| places[34 * seat + first[seat]] += 1);
            pairs[33 * first[0] + (first[1] + 33 - first[0]) % 34] += 1;
            repeats[(card(1, Seat::ALL[0]) + 34 - first[0]) % 34] += 1;
            dealers[usize::from(first_dealer.number())] += 1;
        }
        [
            surprise(&places, 99),
            surprise(&pairs, 1_121),
            surprise(&repeats, 33),
            surprise(&dealers, 2),
        ]
    }

    #[test]
    fn cards_pairs_rounds_and_dealers_are_uniform() {
        let rules = Rules::default().with_top(1).unwrap();
        let found = surprises(|rng| Draw::random(rules, rng));
        assert!(found.iter().all(|surprise| surprise.abs() < 4.0), "{found:?}");
    }

    #[test]
    fn the_check_finds_the_classic_mistake_of_swapping_with_any_card() {
        let found = surprises(|rng| {
            let mut deck = Vec::from_iter(Cards::DECK);
            (0..34).for_each(|place| deck.swap(place, rng.random_range(0..34)));
            let deal = Deal::new([0, 1, 2].map(|seat| deck[seat].into())).unwrap();
            Draw { first_dealer: Seat::ALL[0], salt: Salt::default(), deals: vec![deal; 2] }
        });
        assert!(found[0] > 10.0, "{found:?}");
    }

    #[test]
    fn every_card_is_as_likely_in_each_hand_of_every_size() {
        let (mut counts, mut rng) = ([[0; 3 * 34]; 22], StdRng::seed_from_u64(7));
        for _ in 0..DRAWS {
            for (counts, deal) in
                counts.iter_mut().zip(Draw::random(Rules::default(), &mut rng).deals)
            {
                for (number, seat) in Seat::ALL.into_iter().enumerate() {
                    deal.hand(seat)
                        .into_iter()
                        .for_each(|card| counts[34 * number + index(card)] += 1);
                }
            }
        }
        // No card is dealt twice, so these counts vary less than independent ones: only excess is a fault.
        let found = counts.map(|counts| surprise(&counts, 99));
        assert!(found.iter().all(|&surprise| surprise < 4.0), "{found:?}");
    }

    #[test]
    fn fair_draws_differ() {
        let [a, b] = [(); 2].map(|()| Draw::fair(Rules::default()));
        assert!(a.salt != b.salt && a.deals != b.deals);
    }
}
