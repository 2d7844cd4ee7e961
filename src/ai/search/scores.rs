//! The choices in a position with a number for each, and drawing one of them.

use std::{array, hint::select_unpredictable as select, sync::LazyLock};

use rand::{SeedableRng, seq::SliceRandom};

use super::board::{Action, Bits, each};
use crate::ai::FastRng;

/// Eleven cards, of which two are wild sixes with two calls each. There are at most twelve bids.
const MAX_CHOICES: usize = 13;

/// The quantiles of Gumbel's distribution, shuffled.
static NOISE: LazyLock<[f32; 2048]> = LazyLock::new(|| {
    let mut noise = array::from_fn(|n| -(-((n as f32 + 0.5) / 2048.0).ln()).ln());
    noise.shuffle(&mut FastRng::seed_from_u64(0));
    noise
});

/// The choices in a position, each with a number: a score, or a chance.
#[derive(Clone, Copy)]
pub struct Scores {
    pub choices: Bits,
    values: [f32; MAX_CHOICES],
}

impl Scores {
    #[inline(always)]
    pub fn zero(choices: Bits) -> Self {
        Self { choices, values: [0.0; MAX_CHOICES] }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Action, f32)> + use<> {
        each(self.choices).zip(self.values)
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Action, &mut f32)> {
        each(self.choices).zip(&mut self.values)
    }

    pub fn of(&self, choice: Action) -> f32 {
        self.values[(self.choices & ((1 << choice) - 1)).count_ones() as usize]
    }

    #[inline(always)]
    pub fn best(&self) -> Action {
        self.best_by(|_, score| score)
    }

    #[inline(always)]
    fn best_by(&self, value: impl Fn(Action, f32) -> f32) -> Action {
        let values =
            each(self.choices).zip(&self.values).map(|(it, &score)| (it, value(it, score)));
        values.fold((0, f32::MIN), |best, next| select(next.1 > best.1, next, best)).0
    }

    /// The softmax of the scores times `sharpness`. At 0 every choice is equally likely.
    #[inline(always)]
    pub fn chances(mut self, sharpness: f32) -> Self {
        let values = &mut self.values[..self.choices.count_ones() as usize];
        let top = values.iter().copied().fold(f32::MIN, f32::max);
        values.iter_mut().for_each(|value| *value = ((*value - top) * sharpness).exp());
        let share = values.iter().sum::<f32>().recip();
        values.iter_mut().for_each(|value| *value *= share);
        self
    }

    /// Draws a choice by its [`Scores::chances`], as the best one after noise is added.
    ///
    /// One random number gives a card the same noise in any hand, so playouts that share it part less often.
    #[inline(always)]
    pub fn draw(&self, sharpness: f32, random: u32) -> Action {
        let (noise, start) = (&*NOISE, random as usize >> 8);
        self.best_by(|it, score| score * sharpness + noise[(start + usize::from(it)) % noise.len()])
    }
}
