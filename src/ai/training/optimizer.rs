//! Gradient ascent by Adam, with one step size for each row.

use multiversion::multiversion;
use rayon::prelude::*;

use super::weights::{Weights, dot};

/// A step's work is split into this many parts, however many threads there are.
pub const PARTS: usize = 4;
/// Adam's decay rates.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;

pub struct Adam<const WIDE: usize, const NARROW: usize> {
    gradients: [Weights<WIDE, NARROW>; PARTS],
    momentum: Weights<WIDE, NARROW>,
    /// Each row's mean square gradient.
    variance: Vec<f32>,
    steps: i32,
}

impl<const WIDE: usize, const NARROW: usize> Adam<WIDE, NARROW> {
    pub fn new() -> Self {
        let mut momentum = Weights::zero();
        let variance = vec![0.0; momentum.rows_mut().count()];
        Self { gradients: [(); PARTS].map(|()| Weights::zero()), momentum, variance, steps: 0 }
    }

    /// Has `work` add up a gradient for each part.
    pub fn accumulate(&mut self, work: impl Fn(usize, &mut Weights<WIDE, NARROW>) + Sync) {
        self.gradients.par_iter_mut().enumerate().for_each(|(part, sum)| work(part, sum));
    }

    /// Applies the accumulated gradients to `net`, with weight decay.
    pub fn step(&mut self, net: &mut Weights<WIDE, NARROW>, rate: f32, decay: f32) {
        step(self, net, rate, decay);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn step<const WIDE: usize, const NARROW: usize>(
    adam: &mut Adam<WIDE, NARROW>,
    net: &mut Weights<WIDE, NARROW>,
    rate: f32,
    decay: f32,
) {
    adam.steps += 1;
    let correction = 1.0 - BETA2.powi(adam.steps);
    let mut parts = adam.gradients.each_mut().map(Weights::rows_mut);
    for ((row, momentum), variance) in
        net.rows_mut().zip(adam.momentum.rows_mut()).zip(&mut adam.variance)
    {
        let [sum, others @ ..] = parts.each_mut().map(|part| part.next().expect("a row"));
        for other in others {
            sum.iter_mut().zip(&*other).for_each(|(sum, other)| *sum += other);
            other.fill(0.0);
        }
        *variance = BETA2 * *variance + (1.0 - BETA2) * (dot(sum, sum) / row.len() as f32 + 1e-12);
        // The constant limits the step of a row that has few examples.
        let step_size = rate / ((*variance / correction).sqrt() + 0.02);
        for ((weight, momentum), slope) in row.iter_mut().zip(momentum).zip(&*sum) {
            // Subnormal numbers are very slow to multiply.
            let kept = if momentum.abs() > 1e-12 { *momentum } else { 0.0 };
            *momentum = BETA1 * kept + (1.0 - BETA1) * slope;
            *weight += step_size * *momentum - rate * decay * *weight;
        }
        sum.fill(0.0);
    }
}
