//! Teaches the portrait to predict the moves of the rounds that were watched.

use rand::seq::IndexedRandom;

use super::{
    dealing::dice_for,
    learner::{Learner, PARTS, newborn, push_scores},
    watching::Example,
};
use crate::ai::{features::Features, style::Portrait};

const EXAMPLES_A_PART: usize = 512;
const RATE: f32 = 0.01;
/// Strong, since the examples are few for so many weights.
const DECAY: f32 = 0.25;

pub fn imitate(seed: u64, examples: &[Example], steps: usize) -> Portrait {
    let has_a_choice = |it: &&Example| Features::new(&it.board, it.hand).choices().count_ones() > 1;
    let examples: Vec<_> = examples.iter().filter(has_a_choice).collect();
    let (mut net, mut learner) = (newborn(&mut dice_for(seed, 0)), Learner::new());
    for step in 0..steps {
        learner.gather(|part, gradient| {
            let dice = &mut dice_for(seed, step * PARTS + part);
            for _ in 0..EXAMPLES_A_PART {
                let Some(&&Example { board, hand, action }) = examples.choose(dice) else { return };
                let made = Features::new(&board, hand).choice_for(action);
                let chances = net.scores(&board, hand, [true; 3]).chances(1.0);
                let surprise = |(choice, chance)| (choice, f32::from(choice == made) - chance);
                let pushes: Vec<_> = chances.iter().map(surprise).collect();
                push_scores(&net, gradient, (&board, hand, [true; 3]), &pushes);
            }
        });
        learner.step(&mut net, RATE * (1.0 - step as f32 / steps as f32), DECAY);
    }
    net
}
