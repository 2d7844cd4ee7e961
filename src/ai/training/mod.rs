//! Makes the computer players' two networks from nothing but a seed.
//!
//! The result does not depend on the number of cores. Every part of the work has dice of its own,
//! and the parts are added up in one order.

mod dealing;
mod imitation;
mod learner;
mod practice;
mod watching;

use crate::ai::style::{Nets, Policy, Portrait};
use learner::{newborn, to_bytes};
use practice::Term;

/// How much to train.
#[derive(Clone, Copy)]
pub struct Course {
    pub seed: u64,
    pub rounds_to_watch: usize,
    pub imitation_steps: usize,
    pub practice_steps: usize,
    pub polishing_steps: usize,
}

/// The files that [`crate::ai`] embeds.
#[derive(PartialEq)]
pub struct Weights {
    pub portrait: Vec<u8>,
    pub policy: Vec<u8>,
}

impl Course {
    /// That of the embedded weights.
    pub const FULL: Self = Self {
        seed: 1,
        rounds_to_watch: 50_000,
        imitation_steps: 5_000,
        practice_steps: 32_000,
        polishing_steps: 5_000,
    };

    /// The same with this share of every stage.
    pub fn cut_to(self, percent: usize) -> Self {
        let cut = |count: usize| (count * percent).div_ceil(100);
        Self {
            rounds_to_watch: cut(self.rounds_to_watch),
            imitation_steps: cut(self.imitation_steps),
            practice_steps: cut(self.practice_steps),
            polishing_steps: cut(self.polishing_steps),
            ..self
        }
    }

    /// How many times [`Course::take`] reports progress.
    pub fn length(self) -> usize {
        self.rounds_to_watch + self.practice_steps + self.polishing_steps
    }

    pub fn take(self, progress: impl Fn() + Sync) -> Weights {
        let examples = watching::watch(self.seed, self.rounds_to_watch, &progress);
        let portrait = to_bytes(imitation::imitate(self.seed + 1, &examples, self.imitation_steps));
        let mut nets = Nets {
            policy: newborn(&mut dealing::dice_for(self.seed + 2, 0)),
            portrait: Portrait::from_bytes(&portrait).expect("weights that were just written"),
        };
        Term::MAIN.practise(self.seed + 2, &mut nets, self.practice_steps, &progress);
        // The last steps go on from the weights as they will be stored.
        nets.policy = Policy::from_bytes(&to_bytes(nets.policy)).expect("the same");
        Term::POLISH.practise(self.seed + 3, &mut nets, self.polishing_steps, &progress);
        Weights { portrait, policy: to_bytes(nets.policy) }
    }
}

#[cfg(test)]
mod tests {
    use rayon::ThreadPoolBuilder;

    use super::{dealing::*, learner::push_scores, *};
    use crate::ai::{
        board::{Board, pick},
        net::Net,
        style::NETS,
    };

    #[test]
    fn stored_weights_read_back_and_a_cut_file_is_refused() {
        let bytes = to_bytes(NETS.portrait.clone());
        let mut read = Portrait::from_bytes(&bytes).unwrap();
        let mut original = NETS.portrait.clone();
        let mut weights = read.rows_mut().flatten().zip(original.rows_mut().flatten());
        assert!(weights.all(|(read, original)| (*read - *original).abs() < 1e-5));
        assert!(Portrait::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_score() {
        let (mut board, mut hands) = any_round(&mut dice_for(0, 1));
        let (net, step) = (&NETS.policy, 1e-4);
        let check = |board: &Board, hand| {
            let scores = net.scores(board, hand, [false; 3]);
            let (choice, mut gradient, mut moved) = (scores.best(), Net::zero(), net.clone());
            push_scores(net, &mut gradient, (board, hand, [false; 3]), &[(choice, 1.0)]);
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
    fn practice_gives_the_same_weights_on_any_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let mut nets = Nets { policy: NETS.policy.clone(), portrait: NETS.portrait.clone() };
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Term::POLISH.practise(0, &mut nets, 1, || {}));
            to_bytes(nets.policy)
        });
        assert!(one == three && one != to_bytes(NETS.policy.clone()));
    }
}
