//! Improves the policy by play, against itself and against the opponent model.
//!
//! At each of its decisions the other choices are played out too, on the same cards and with the
//! same random numbers, and the policy is moved toward those that did better.

use rand::RngExt;

use super::{
    dealing::{any_round, rng_for, strong_hand_round},
    optimizer::{Adam, PARTS, backpropagate},
};
use crate::ai::{
    FastRng,
    search::{Board, Hands, Nets, Policy, SeatModels, SharedRandoms, Style},
};

const LEARNING: Style = Style { is_naive: false, sharpness: 1.0 };
const NAIVE: Style = Style { is_naive: true, sharpness: 1.3 };
const ROUNDS_PER_PART: usize = 96;
const DECAY: f32 = 0.01;
/// The weight of the exploration bonus at the last step, in points.
const LAST_EXPLORATION: f32 = 0.25;
/// How strongly training concentrates on the choices that the policy already prefers.
const FOCUS: f32 = 0.5;

pub struct Stage {
    rate: f32,
    /// The weight of the exploration bonus at the first step. It keeps the policy from settling too soon.
    exploration: f32,
    deal: fn(&mut FastRng) -> (Board, Hands),
    /// What a finished round is worth to a seat that is about to bid.
    bid_value: fn(&Board, usize) -> f32,
}

impl Stage {
    /// Ordinary deals, judged by the margin alone.
    pub const MAIN: Self =
        Self { rate: 0.004, exploration: 1.4, deal: any_round, bid_value: Board::margin };
    /// Deals very strong hands more often, and penalizes bluffs.
    pub const FINE_TUNING: Self = Self {
        rate: 0.002,
        exploration: 0.5,
        deal: strong_hand_round,
        bid_value: Board::penalized_margin,
    };

    pub fn train(&self, seed: u64, nets: &mut Nets, steps: usize, after_each_step: impl Fn()) {
        let mut adam = Adam::new();
        for step in 0..steps {
            let remaining = 1.0 - step as f32 / steps as f32;
            let exploration =
                LAST_EXPLORATION + (self.exploration - LAST_EXPLORATION) * remaining * remaining;
            adam.accumulate(|part, gradient| {
                let rng = &mut rng_for(seed, step * PARTS + part);
                (0..ROUNDS_PER_PART)
                    .for_each(|_| play_round(self, nets, exploration, gradient, rng));
            });
            adam.step(&mut nets.policy, self.rate * remaining, DECAY);
            after_each_step();
        }
    }
}

fn random_models<'a>(nets: &'a Nets, rng: &mut FastRng) -> SeatModels<'a> {
    let naive_rivals = [0, 0, 1, 2, 2, 2, 2, 2][rng.random_range(0..8)];
    let mut styles = [LEARNING; 3];
    styles[..naive_rivals].fill(NAIVE);
    styles.rotate_left(rng.random_range(0..3));
    SeatModels { nets, styles }
}

fn play_round(
    stage: &Stage,
    nets: &Nets,
    exploration: f32,
    gradient: &mut Policy,
    rng: &mut FastRng,
) {
    let (models, randoms) = (random_models(nets, rng), SharedRandoms::new(rng));
    let (mut board, mut hands) = (stage.deal)(rng);
    let mut decisions = Vec::with_capacity(36);
    while !board.is_over() {
        let (seat, style) = (board.turn(), models.styles[board.turn()]);
        let scores = models.scores(&board, hands[seat]);
        let action = scores.chances(style.sharpness).draw(randoms.at(&board));
        if !style.is_naive && scores.choices.count_ones() > 1 {
            decisions.push((board, hands, scores, action));
        }
        board.apply(action, &mut hands[seat]);
    }
    let (end, mut factors) = (board, Vec::new());
    for (board, hands, scores, made) in decisions {
        let (seat, chances) = (board.turn(), scores.chances(FOCUS));
        let worth = if board.is_bidding() { stage.bid_value } else { Board::margin };
        factors.clear();
        factors.extend(chances.iter().map(|(choice, chance)| {
            // An unlikely choice is seldom tried, and counts for more when it is.
            let tried = (4.0 * chance).clamp(0.01, 1.0);
            let gain = if choice != made && rng.random::<f32>() < tried {
                let other_end = models.play_out(board, hands, choice, &randoms);
                (worth(&other_end, seat) - worth(&end, seat)) / tried
            } else {
                0.0
            };
            (choice, gain - exploration * scores.of(choice))
        }));
        let mean: f32 = factors.iter().map(|&(choice, worth)| chances.of(choice) * worth).sum();
        for (choice, worth) in &mut factors {
            *worth = chances.of(*choice) * (*worth - mean) / 10.0;
        }
        backpropagate(&nets.policy, gradient, (&board, hands[seat], models.naive()), &factors);
    }
}
