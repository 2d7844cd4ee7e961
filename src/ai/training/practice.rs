//! Improves the policy by play, against itself and against the portrait.
//!
//! At each of its decisions the other choices are played out too, on the same cards and with the
//! same luck, and the policy leans toward those that did better.

use rand::RngExt;

use super::{
    dealing::{any_round, dice_for, round_with_a_strong_hand_at_times},
    learner::{Learner, PARTS, push_scores},
};
use crate::ai::{
    Dice,
    board::Board,
    style::{Company, Luck, Nets, Policy, Style},
    unseen::Hands,
};

const LEARNING: Style = Style { is_naive: false, sharpness: 1.0 };
const NAIVE: Style = Style { is_naive: true, sharpness: 1.3 };
const ROUNDS_A_PART: usize = 96;
const DECAY: f32 = 0.01;
/// What variety is worth at the last step, in points.
const LAST_CURIOSITY: f32 = 0.25;
/// How sharply the lessons keep to the choices that the policy already likes.
const FOCUS: f32 = 0.5;

pub struct Term {
    rate: f32,
    /// What variety is worth at the first step. It keeps the policy from settling too soon.
    curiosity: f32,
    deal: fn(&mut Dice) -> (Board, Hands),
    /// What a finished round is worth to a seat that is about to bid.
    worth_of_a_bid: fn(&Board, usize) -> f32,
}

impl Term {
    /// The game as it comes, for the margin alone.
    pub const MAIN: Self =
        Self { rate: 0.004, curiosity: 1.4, deal: any_round, worth_of_a_bid: Board::margin };
    /// Teaches the hands that are too strong to come often, and unteaches the bluff.
    pub const POLISH: Self = Self {
        rate: 0.002,
        curiosity: 0.5,
        deal: round_with_a_strong_hand_at_times,
        worth_of_a_bid: Board::honest_margin,
    };

    pub fn practise(&self, seed: u64, nets: &mut Nets, steps: usize, after_each_step: impl Fn()) {
        let mut learner = Learner::new();
        for step in 0..steps {
            let ahead = 1.0 - step as f32 / steps as f32;
            let curiosity = LAST_CURIOSITY + (self.curiosity - LAST_CURIOSITY) * ahead * ahead;
            learner.gather(|part, gradient| {
                let dice = &mut dice_for(seed, step * PARTS + part);
                (0..ROUNDS_A_PART)
                    .for_each(|_| play_a_round(self, nets, curiosity, gradient, dice));
            });
            learner.step(&mut nets.policy, self.rate * ahead, DECAY);
            after_each_step();
        }
    }
}

fn any_company<'a>(nets: &'a Nets, dice: &mut Dice) -> Company<'a> {
    let naive_rivals = [0, 0, 1, 2, 2, 2, 2, 2][dice.random_range(0..8)];
    let mut styles = [LEARNING; 3];
    styles[..naive_rivals].fill(NAIVE);
    styles.rotate_left(dice.random_range(0..3));
    Company { nets, styles }
}

fn play_a_round(term: &Term, nets: &Nets, curiosity: f32, gradient: &mut Policy, dice: &mut Dice) {
    let (company, luck) = (any_company(nets, dice), Luck::new(dice));
    let (mut board, mut hands) = (term.deal)(dice);
    let mut decisions = Vec::with_capacity(36);
    while !board.is_over() {
        let (seat, style) = (board.turn(), company.styles[board.turn()]);
        let scores = company.scores(&board, hands[seat]);
        let action = scores.chances(style.sharpness).draw(luck.at(&board));
        if !style.is_naive && scores.choices.count_ones() > 1 {
            decisions.push((board, hands, scores, action));
        }
        board.apply(action, &mut hands[seat]);
    }
    let (end, mut pushes) = (board, Vec::new());
    for (board, hands, scores, made) in decisions {
        let (seat, chances) = (board.turn(), scores.chances(FOCUS));
        let worth = if board.is_bidding() { term.worth_of_a_bid } else { Board::margin };
        pushes.clear();
        pushes.extend(chances.iter().map(|(choice, chance)| {
            // An unlikely choice is seldom tried, and counts for more when it is.
            let tried = (4.0 * chance).clamp(0.01, 1.0);
            let gain = if choice != made && dice.random::<f32>() < tried {
                let other_end = company.play_out(board, hands, choice, &luck);
                (worth(&other_end, seat) - worth(&end, seat)) / tried
            } else {
                0.0
            };
            (choice, gain - curiosity * scores.of(choice))
        }));
        let mean: f32 = pushes.iter().map(|&(choice, worth)| chances.of(choice) * worth).sum();
        for (choice, worth) in &mut pushes {
            *worth = chances.of(*choice) * (*worth - mean) / 10.0;
        }
        push_scores(&nets.policy, gradient, (&board, hands[seat], company.naive()), &pushes);
    }
}
