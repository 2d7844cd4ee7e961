//! Makes the computer players' two networks from nothing but a seed.
//!
//! The result does not depend on the number of cores. Every part of the work has its own generator,
//! and the parts are added up in one order.

mod dealing;
mod examples;
mod imitation;
mod optimizer;
mod self_play;
mod weights;

use crate::ai::search::{OpponentModel, Policy};
use self_play::Course;

/// The length of each stage of the training that made the embedded weights.
const EXAMPLE_ROUNDS: usize = 30_000;
const IMITATION_STEPS: usize = 4_000;
const ALL_ROUNDS: Course = Course { steps: 44_000, start: 1.0, size_draws: 1 };
/// Most of the points that the policy loses are in the large rounds.
const LARGE_ROUNDS: Course = Course { steps: 24_000, start: 0.5, size_draws: 3 };

/// The files that [`crate::ai`] embeds.
pub struct Files {
    pub opponent_model: Vec<u8>,
    pub policy: Vec<u8>,
}

/// How many times [`train`] reports progress.
pub fn steps(percent: usize) -> usize {
    [EXAMPLE_ROUNDS, ALL_ROUNDS.steps, LARGE_ROUNDS.steps].iter().map(|n| n / 100 * percent).sum()
}

/// Runs this percentage of each stage. Seed 1 at 100 gives the embedded weights.
pub fn train(seed: u64, percent: usize, progress: impl Fn() + Sync) -> Files {
    let scaled = |length: usize| length / 100 * percent;
    let examples = examples::generate(seed, scaled(EXAMPLE_ROUNDS), &progress);
    let opponent_model = imitation::imitate(seed + 1, &examples, scaled(IMITATION_STEPS));
    let naive = OpponentModel::from_bytes(&opponent_model).expect("weights just written");
    let self_play = |seed, policy, course: Course| {
        let course = Course { steps: scaled(course.steps), ..course };
        self_play::train(seed, policy, naive.clone(), course, &progress)
    };
    let first = Policy::from_bytes(&self_play(seed + 2, None, ALL_ROUNDS));
    let policy = self_play(seed + 3, Some(first.expect("weights just written")), LARGE_ROUNDS);
    Files { opponent_model, policy }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rayon::ThreadPoolBuilder;

    use super::{dealing::*, weights::*, *};
    use crate::{
        ai::search::{Board, Kind, NETS, Net, board::pick, shuffle},
        game::Rules,
    };

    const SOUND: [Kind; 3] = [Kind::Sound; 3];

    fn for_play(weights: &Weights<64, 32>) -> Net<64, 32> {
        let mut net = Net::zero();
        weights.clone().copy_to(&mut net);
        net
    }

    #[test]
    fn stored_weights_read_back_and_a_cut_file_is_refused() {
        let weights = Weights::random(&mut rng_for(0, 0));
        let (mut original, bytes) = (for_play(&weights), weights.into_bytes());
        let mut read = OpponentModel::from_bytes(&bytes).unwrap();
        for ((read, one), (original, _)) in read.rows_mut().zip(original.rows_mut()) {
            let mut pairs = read.iter().zip(&*original);
            assert!(
                pairs.all(|(read, original)| f32::from(read.abs_diff(*original)) < 0.003 * one)
            );
        }
        assert!(OpponentModel::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    }

    #[test]
    fn further_training_starts_from_the_weights_that_were_stored() {
        let course = Course { steps: 0, ..LARGE_ROUNDS };
        let (policy, naive) = (NETS.policy.clone(), NETS.opponent_model.clone());
        let bytes = self_play::train(0, Some(policy), naive, course, || {});
        let (board, hands) = (Board::new(Rules::default(), 9, 0), shuffle(9, &mut rng_for(0, 0)));
        let [before, after] = [&NETS.policy, &Policy::from_bytes(&bytes).unwrap()]
            .map(|net| net.scores(&board, hands[0], SOUND));
        assert!(before.iter().all(|(bid, score)| (score - after.of(bid)).abs() < 0.3));
    }

    /// The gradient is worked out in floats and the score in fixed point, so this also checks that they agree.
    #[test]
    fn the_gradient_is_the_slope_of_the_score() {
        let (mut board, mut hands) = any_round(&mut rng_for(0, 1));
        let (rng, step) = (&mut rng_for(0, 0), 0.004);
        let mut weights = Weights::random(rng);
        // From a weight of exactly zero, a small step would always be rounded away.
        weights.rows_mut().flatten().for_each(|weight| *weight += rng.random_range(-0.02..0.02));
        let (mut rise, mut due) = (0.0, 0.0);
        while !board.is_over() {
            let hand = &mut hands[board.turn()];
            let scores = for_play(&weights).scores(&board, *hand, SOUND);
            if scores.choices.count_ones() > 1 {
                let (choice, mut gradient) = (scores.best(), Weights::zero());
                backpropagate(&weights, &mut gradient, (&board, *hand, SOUND), &[(choice, 1.0)]);
                due += 2.0 * step * gradient.rows_mut().map(|row| dot(row, row)).sum::<f32>();
                let [high, low] = [step, -step].map(|step| {
                    let mut moved = weights.clone();
                    let pairs = moved.rows_mut().flatten().zip(gradient.rows_mut().flatten());
                    pairs.for_each(|(weight, slope)| *weight += step * *slope);
                    for_play(&moved).scores(&board, *hand, SOUND).of(choice)
                });
                rise += high - low;
            }
            board.apply(pick(board.legal(*hand), 0), hand);
        }
        assert!((rise / due - 1.0_f32).abs() < 0.1, "{rise}, {due}");
    }

    #[test]
    fn self_play_gives_the_same_weights_on_any_number_of_threads() {
        let train = |threads, steps| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let (naive, course) = (NETS.opponent_model.clone(), Course { steps, ..ALL_ROUNDS });
            pool.install(|| self_play::train(0, None, naive, course, || {}))
        };
        let on_one = train(1, 1);
        assert!(on_one == train(3, 1) && on_one != train(1, 0));
    }
}
