//! Trains the opponent model to predict the moves in the examples.

use rand::seq::IndexedRandom;

use super::{
    dealing::rng_for,
    optimizer::{Adam, PARTS},
    weights::{Weights, backpropagate},
};
use crate::ai::search::{Features, Kind, OpponentModel, PastMove};

const EXAMPLES_PER_PART: usize = 512;
const RATE: f32 = 0.01;
/// Weight decay. It is strong, since the examples are few for so many weights.
const DECAY: f32 = 0.25;

/// The weights as they are stored.
pub fn imitate(seed: u64, examples: &[PastMove], steps: usize) -> Vec<u8> {
    let has_a_choice =
        |it: &&PastMove| Features::new(&it.board, it.shown).choices().count_ones() > 1;
    let examples: Vec<_> = examples.iter().filter(has_a_choice).collect();
    let (mut weights, mut adam) = (Weights::random(&mut rng_for(seed, 0)), Adam::new());
    let mut net = OpponentModel::zero();
    for step in 0..steps {
        weights.copy_to(&mut net);
        adam.accumulate(|part, gradient| {
            let rng = &mut rng_for(seed, step * PARTS + part);
            for _ in 0..EXAMPLES_PER_PART {
                let Some(&&PastMove { board, action, shown: hand }) = examples.choose(rng) else {
                    return;
                };
                let made = Features::new(&board, hand).choice_for(action);
                let chances = net.scores(&board, hand, [Kind::Naive; 3]).chances(1.0);
                let error = |(choice, chance)| (choice, f32::from(choice == made) - chance);
                let factors: Vec<_> = chances.iter().map(error).collect();
                backpropagate(&weights, gradient, (&board, hand, [Kind::Naive; 3]), &factors);
            }
        });
        adam.step(&mut weights, RATE * (1.0 - step as f32 / steps as f32), DECAY);
    }
    weights.into_bytes()
}
