//! Improves the policy by play, at tables of sound, selfish and naive players.
//!
//! At each of its decisions the other choices are played out too, on the same cards and with the
//! same random numbers. The differences between its scores are moved toward those between the results.

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    dealing::{rng_for, strong_hand_round},
    optimizer::{Adam, PARTS},
    weights::{Weights, backpropagate},
};
use crate::ai::{
    FastRng,
    search::{
        Action, Bits, Board,
        Kind::{self, Naive, Selfish, Sound},
        Net, Nets, OpponentModel, Policy, SeatModels, SharedRandoms, Style,
    },
};

/// Who sits at a table, and how often. The policy plays, and learns from, every seat but a naive one.
const TABLES: [([Kind; 3], u32); 6] = [
    ([Sound, Sound, Sound], 8),
    ([Sound, Sound, Selfish], 1),
    ([Sound, Selfish, Selfish], 2),
    ([Sound, Sound, Naive], 1),
    ([Sound, Selfish, Naive], 1),
    ([Sound, Naive, Naive], 3),
];
const NAIVE_SHARPNESS: f32 = 1.3;
/// A full step would take a debug build a minute.
const ROUNDS_PER_PART: usize = if cfg!(test) { 8 } else { 192 };
const RATE: f32 = 0.003;
const DECAY: f32 = 0.02;
/// A choice is always played out if its share of the lesson is at least one in this many.
const TRIES: f32 = 6.0;

/// In points: a choice that scores this much less than another counts e times less.
#[derive(Clone, Copy)]
struct Temperatures {
    /// For the move that is made.
    play: f32,
    /// For a choice's share of the lesson.
    study: f32,
}

impl Temperatures {
    /// They start high, to keep the policy from settling too soon.
    fn at(remaining: f32) -> Self {
        let between = |first: f32, last: f32| last + (first - last) * remaining * remaining;
        Self { play: between(0.8, 0.2), study: between(3.0, 1.0) }
    }
}

/// One stretch of self-play.
#[derive(Clone, Copy)]
pub struct Course {
    pub steps: usize,
    /// How much of the schedule of rates and temperatures is left at the start: 1 for all of it.
    pub start: f32,
    /// A round's size is the largest of this many draws.
    pub size_draws: u8,
}

/// Trains `policy` further, or a new one. Returns its weights as they are stored.
pub fn train(
    seed: u64,
    policy: Option<Policy>,
    opponent_model: OpponentModel,
    Course { steps, start, size_draws }: Course,
    after_each_step: impl Fn(),
) -> Vec<u8> {
    let mut weights = policy.map_or_else(|| Weights::random(&mut rng_for(seed, 0)), Weights::of);
    let (mut nets, mut adam) = (Nets { policy: Net::zero(), opponent_model }, Adam::new());
    for step in 0..steps {
        let remaining = start * (1.0 - step as f32 / steps as f32);
        weights.copy_to(&mut nets.policy);
        adam.accumulate(|part, gradient| {
            let (rng, mut lessons) = (&mut rng_for(seed, step * PARTS + part), Vec::new());
            for _ in 0..ROUNDS_PER_PART {
                play_round(&nets, Temperatures::at(remaining), size_draws, &mut lessons, rng);
            }
            // Playing and learning each have their own weights, and both do not fit in the cache.
            for Lesson { board, hand, kinds, factors } in lessons {
                backpropagate(&weights, gradient, (&board, hand, kinds), &factors);
            }
        });
        adam.step(&mut weights, RATE * remaining, DECAY);
        after_each_step();
    }
    weights.into_bytes()
}

/// A decision, and how far each choice's score should rise.
struct Lesson {
    board: Board,
    hand: Bits,
    kinds: [Kind; 3],
    factors: Vec<(Action, f32)>,
}

fn random_table<'a>(nets: &'a Nets, sharpness: f32, rng: &mut FastRng) -> SeatModels<'a> {
    let (mut kinds, _) = *TABLES.choose_weighted(rng, |table| table.1).expect("a table");
    kinds.shuffle(rng);
    let style = |kind| Style::new(kind, if kind == Naive { NAIVE_SHARPNESS } else { sharpness });
    SeatModels { nets, styles: kinds.map(style) }
}

fn play_round(
    nets: &Nets,
    heat: Temperatures,
    size_draws: u8,
    lessons: &mut Vec<Lesson>,
    rng: &mut FastRng,
) {
    let models = random_table(nets, heat.play.recip(), rng);
    let (randoms, (mut board, mut hands)) =
        (SharedRandoms::new(rng), strong_hand_round(size_draws, rng));
    let mut decisions = Vec::with_capacity(36);
    while !board.is_over() {
        let (seat, style) = (board.turn(), models.styles[board.turn()]);
        let scores = models.scores(&board, hands[seat]);
        let action = scores.draw(style.sharpness, randoms.at(&board));
        if style.kind != Naive && scores.choices.count_ones() > 1 {
            decisions.push((board, hands, scores, action));
        }
        board.apply(action, &mut hands[seat]);
    }
    let end = board;
    for (board, hands, scores, made) in decisions {
        let (seat, kinds) = (board.turn(), models.kinds());
        let worth = |end: &Board| {
            let penalty = if board.is_bidding() { end.overbid_penalty(seat) } else { 0.0 };
            (if kinds[seat] == Sound { end.margin(seat) } else { end.points(seat) }) - penalty
        };
        // High bids lie far apart in points. Without this the next one up would never be tried.
        let stake = if board.is_bidding() { 1.0 + f32::from(scores.best()) / 2.0 } else { 1.0 };
        let shares = scores.chances((heat.study * stake).recip());
        let weighted_error = |(choice, share): (Action, f32)| {
            // An unlikely choice is seldom tried, and counts for more when it is.
            let tried = (TRIES * share).min(1.0);
            if choice == made || rng.random::<f32>() >= tried {
                return (choice, 0.0);
            }
            let gain = worth(&models.play_out(board, hands, choice, &randoms)) - worth(&end);
            (choice, (gain - scores.of(choice) + scores.of(made)) * share / tried / 10.0)
        };
        let mut factors: Vec<_> = shares.iter().map(weighted_error).collect();
        // Only differences between scores count, so the factors add up to nothing.
        let sum: f32 = factors.iter().map(|(_, error)| error).sum();
        factors.iter_mut().for_each(|(choice, factor)| *factor -= sum * shares.of(*choice));
        factors.retain(|(_, factor)| factor.abs() > 2e-4);
        if !factors.is_empty() {
            lessons.push(Lesson { board, hand: hands[seat], kinds, factors });
        }
    }
}
