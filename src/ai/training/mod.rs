//! Makes the computer players' two networks from nothing but a seed.
//!
//! The result does not depend on the number of cores. Every part of the work has its own generator,
//! and the parts are added up in one order.

mod dealing;
mod examples;
mod imitation;
mod optimizer;
mod self_play;

use crate::ai::search::{Nets, OpponentModel, Policy};
use optimizer::{random_net, to_bytes};
use self_play::Stage;

/// The length of each stage of the training that made the embedded weights.
const EXAMPLE_ROUNDS: usize = 50_000;
const IMITATION_STEPS: usize = 5_000;
const SELF_PLAY_STEPS: usize = 32_000;
const FINE_TUNING_STEPS: usize = 5_000;

/// The files that [`crate::ai`] embeds.
pub struct Weights {
    pub opponent_model: Vec<u8>,
    pub policy: Vec<u8>,
}

/// How many times [`train`] reports progress.
pub fn steps(percent: usize) -> usize {
    [EXAMPLE_ROUNDS, SELF_PLAY_STEPS, FINE_TUNING_STEPS].iter().map(|n| n / 100 * percent).sum()
}

/// Runs this percentage of each stage. Seed 1 at 100 gives the embedded weights.
pub fn train(seed: u64, percent: usize, progress: impl Fn() + Sync) -> Weights {
    let scaled = |length: usize| length / 100 * percent;
    let examples = examples::generate(seed, scaled(EXAMPLE_ROUNDS), &progress);
    let opponent_model = to_bytes(imitation::imitate(seed + 1, &examples, scaled(IMITATION_STEPS)));
    let mut nets = Nets {
        policy: random_net(&mut dealing::rng_for(seed + 2, 0)),
        opponent_model: OpponentModel::from_bytes(&opponent_model).expect("weights just written"),
    };
    Stage::MAIN.train(seed + 2, &mut nets, scaled(SELF_PLAY_STEPS), &progress);
    // Fine-tuning starts from the weights as they are rounded for storage.
    nets.policy = Policy::from_bytes(&to_bytes(nets.policy)).expect("weights just written");
    Stage::FINE_TUNING.train(seed + 3, &mut nets, scaled(FINE_TUNING_STEPS), &progress);
    Weights { opponent_model, policy: to_bytes(nets.policy) }
}

#[cfg(test)]
mod tests {
    use rayon::ThreadPoolBuilder;

    use super::{dealing::*, optimizer::backpropagate, *};
    use crate::ai::search::{Board, NETS, Net, board::pick};

    #[test]
    fn stored_weights_read_back_and_a_cut_file_is_refused() {
        let bytes = to_bytes(NETS.opponent_model.clone());
        let mut read = OpponentModel::from_bytes(&bytes).unwrap();
        let mut original = NETS.opponent_model.clone();
        let mut weights = read.rows_mut().flatten().zip(original.rows_mut().flatten());
        assert!(weights.all(|(read, original)| (*read - *original).abs() < 1e-5));
        assert!(OpponentModel::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_score() {
        let (mut board, mut hands) = any_round(&mut rng_for(0, 1));
        let (net, step) = (&NETS.policy, 1e-4);
        let check = |board: &Board, hand| {
            let scores = net.scores(board, hand, [false; 3]);
            let (choice, mut gradient, mut moved) = (scores.best(), Net::zero(), net.clone());
            backpropagate(net, &mut gradient, (board, hand, [false; 3]), &[(choice, 1.0)]);
            let mut due = 0.0;
            for (weight, slope) in moved.rows_mut().flatten().zip(gradient.rows_mut().flatten()) {
                *weight += step * *slope;
                due += step * *slope * *slope;
            }
            let rise = moved.scores(board, hand, [false; 3]).of(choice) - scores.of(choice);
            assert!(
                scores.choices.count_ones() == 1 || (rise / due - 1.0).abs() < 0.1,
                "{rise}, {due}"
            );
        };
        for _ in 0..6 {
            let hand = &mut hands[board.turn()];
            check(&board, *hand);
            board.apply(pick(board.legal(*hand), 0), hand);
        }
    }

    #[test]
    fn self_play_gives_the_same_weights_on_any_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let mut nets =
                Nets { policy: NETS.policy.clone(), opponent_model: NETS.opponent_model.clone() };
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Stage::FINE_TUNING.train(0, &mut nets, 1, || {}));
            to_bytes(nets.policy)
        });
        assert!(one == three && one != to_bytes(NETS.policy.clone()));
    }
}
