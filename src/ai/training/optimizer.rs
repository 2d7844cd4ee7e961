//! Gradient ascent on a network: back-propagation, Adam, and the weights as they are stored.

use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;

use super::dealing::any_round;
use crate::ai::{
    FastRng,
    search::{Action, Bits, Board, Features, Layer, Net, board::pick},
};

/// A step's work is split into this many parts, however many threads there are.
pub const PARTS: usize = 4;
/// Adam's decay rates.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;

/// Adds to `gradient` the gradient of each choice's score, times that choice's `factor`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn backpropagate<const WIDE: usize, const NARROW: usize>(
    net: &Net<WIDE, NARROW>,
    gradient: &mut Net<WIDE, NARROW>,
    (board, hand, naive): (&Board, Bits, [bool; 3]),
    factors: &[(Action, f32)],
) {
    let features = Features::new(board, hand);
    let (position, output) = (features.position(naive), usize::from(board.is_bidding()));
    let (wide, narrow) = net.layers(&position);
    let mut at_narrow = Layer::ZERO;
    for &(choice, factor) in factors {
        let rows = features.choice(choice);
        let units = narrow.plus_rows(&net.choice, &rows).relu();
        gradient.output[output].add(&units, factor);
        let mut at_units = net.output[output];
        for (slope, unit) in at_units.0.iter_mut().zip(units.0) {
            *slope *= if unit > 0.0 { factor } else { 0.0 };
        }
        for row in rows {
            gradient.choice[usize::from(row)].add(&at_units, 1.0);
        }
        at_narrow.add(&at_units, 1.0);
    }
    let mut at_wide = Layer::ZERO;
    for unit in wide.active() {
        at_wide.0[unit] = net.hidden[unit].dot(&at_narrow);
        gradient.hidden[unit].add(&at_narrow, wide.0[unit]);
    }
    for row in position {
        gradient.position[usize::from(row)].add(&at_wide, 1.0);
    }
}

/// A network to start from. Only rows that random play reaches get random weights. The rest are zero.
pub fn random_net<const WIDE: usize, const NARROW: usize>(rng: &mut FastRng) -> Net<WIDE, NARROW> {
    let mut net = Net::zero();
    let mut randomize = |row: &mut [f32], spread: f32| {
        row.iter_mut().for_each(|weight| *weight = rng.random_range(-spread..spread));
    };
    net.hidden.iter_mut().for_each(|row| randomize(&mut row.0, 0.2));
    net.output.iter_mut().for_each(|row| randomize(&mut row.0, 0.3));
    for _ in 0..2_000 {
        let (mut board, mut hands) = any_round(rng);
        while !board.is_over() {
            let hand = &mut hands[board.turn()];
            let action = pick(board.legal(*hand), rng.random());
            let features = Features::new(&board, *hand);
            // The first rows are those of whole holdings, many of them rare.
            for &row in &features.position(rng.random())[4..] {
                let row = &mut net.position[usize::from(row)].0;
                *row = [(); WIDE].map(|()| rng.random_range(-0.1..0.1));
            }
            for &row in &features.choice(action)[..3] {
                let row = &mut net.choice[usize::from(row)].0;
                *row = [(); NARROW].map(|()| rng.random_range(-0.1..0.1));
            }
            board.apply(action, hand);
        }
    }
    net
}

pub struct Adam<const WIDE: usize, const NARROW: usize> {
    gradients: [Net<WIDE, NARROW>; PARTS],
    momentum: Net<WIDE, NARROW>,
    /// Each row's mean square gradient.
    variance: Vec<f32>,
    steps: i32,
}

impl<const WIDE: usize, const NARROW: usize> Adam<WIDE, NARROW> {
    pub fn new() -> Self {
        let mut momentum = Net::zero();
        let variance = vec![0.0; momentum.rows_mut().count()];
        Self { gradients: [(); PARTS].map(|()| Net::zero()), momentum, variance, steps: 0 }
    }

    /// Has `work` add up a gradient for each part.
    pub fn accumulate(&mut self, work: impl Fn(usize, &mut Net<WIDE, NARROW>) + Sync) {
        self.gradients.par_iter_mut().enumerate().for_each(|(part, sum)| work(part, sum));
    }

    /// Applies the accumulated gradients to `net`, with weight decay.
    pub fn step(&mut self, net: &mut Net<WIDE, NARROW>, rate: f32, decay: f32) {
        self.steps += 1;
        let correction = 1.0 - BETA2.powi(self.steps);
        let mut parts = self.gradients.each_mut().map(Net::rows_mut);
        for ((row, momentum), variance) in
            net.rows_mut().zip(self.momentum.rows_mut()).zip(&mut self.variance)
        {
            let [sum, others @ ..] = parts.each_mut().map(|part| part.next().expect("a row"));
            for other in others {
                sum.iter_mut().zip(&*other).for_each(|(sum, other)| *sum += other);
                other.fill(0.0);
            }
            let square: f32 =
                sum.as_chunks::<8>().0.iter().map(|c| Layer(*c).dot(&Layer(*c))).sum();
            *variance = BETA2 * *variance + (1.0 - BETA2) * (square / row.len() as f32 + 1e-12);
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
}

/// What [`Net::from_bytes`] reads.
pub fn to_bytes<const WIDE: usize, const NARROW: usize>(mut net: Net<WIDE, NARROW>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for row in net.rows_mut() {
        let largest = row.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let scale = if largest < 0.01 { 0.0 } else { largest / 127.0 };
        bytes.extend(scale.to_le_bytes());
        if scale > 0.0 {
            bytes.extend(row.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
        }
    }
    bytes
}
