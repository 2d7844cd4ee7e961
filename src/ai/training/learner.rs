//! Gradient ascent on a network: back-propagation, Adam, and the weights as they are stored.

use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;

use super::dealing::any_round;
use crate::ai::{
    Dice,
    board::{Action, Bits, Board, pick},
    features::Features,
    net::{Layer, Net},
};

/// A step's work is cut into this many parts, however many threads there are.
pub const PARTS: usize = 4;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

/// Adds to `gradient` what would raise each choice's score by its `push`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn push_scores<const WIDE: usize, const NARROW: usize>(
    net: &Net<WIDE, NARROW>,
    gradient: &mut Net<WIDE, NARROW>,
    (board, hand, naive): (&Board, Bits, [bool; 3]),
    pushes: &[(Action, f32)],
) {
    let features = Features::new(board, hand);
    let (position, reading) = (features.position(naive), usize::from(board.is_bidding()));
    let (wide, narrow) = net.layers(&position);
    let mut at_narrow = Layer::ZERO;
    for &(choice, push) in pushes {
        let rows = features.choice(choice);
        let units = narrow.plus_rows(&net.choice, &rows).rectified();
        gradient.reading[reading].add(&units, push);
        let mut at_units = net.reading[reading];
        for (slope, unit) in at_units.0.iter_mut().zip(units.0) {
            *slope *= if unit > 0.0 { push } else { 0.0 };
        }
        for row in rows {
            gradient.choice[usize::from(row)].add(&at_units, 1.0);
        }
        at_narrow.add(&at_units, 1.0);
    }
    let mut at_wide = Layer::ZERO;
    for unit in wide.active() {
        at_wide.0[unit] = net.mixing[unit].dot(&at_narrow);
        gradient.mixing[unit].add(&at_narrow, wide.0[unit]);
    }
    for row in position {
        gradient.position[usize::from(row)].add(&at_wide, 1.0);
    }
}

/// A network to start from. Only rows that random play meets are stirred, so the rest stay silent.
pub fn newborn<const WIDE: usize, const NARROW: usize>(dice: &mut Dice) -> Net<WIDE, NARROW> {
    let mut net = Net::zero();
    let mut scatter = |row: &mut [f32], spread: f32| {
        row.iter_mut().for_each(|weight| *weight = dice.random_range(-spread..spread));
    };
    net.mixing.iter_mut().for_each(|row| scatter(&mut row.0, 0.2));
    net.reading.iter_mut().for_each(|row| scatter(&mut row.0, 0.3));
    for _ in 0..2_000 {
        let (mut board, mut hands) = any_round(dice);
        while !board.is_over() {
            let hand = &mut hands[board.turn()];
            let action = pick(board.legal(*hand), dice.random());
            let features = Features::new(&board, *hand);
            // The first rows are those of whole holdings, many of them rare.
            for &row in &features.position(dice.random())[4..] {
                let row = &mut net.position[usize::from(row)].0;
                *row = [(); WIDE].map(|()| dice.random_range(-0.1..0.1));
            }
            for &row in &features.choice(action)[..3] {
                let row = &mut net.choice[usize::from(row)].0;
                *row = [(); NARROW].map(|()| dice.random_range(-0.1..0.1));
            }
            board.apply(action, hand);
        }
    }
    net
}

pub struct Learner<const WIDE: usize, const NARROW: usize> {
    gradients: [Net<WIDE, NARROW>; PARTS],
    drift: Net<WIDE, NARROW>,
    /// Each row's mean square gradient.
    unrest: Vec<f32>,
    steps: i32,
}

impl<const WIDE: usize, const NARROW: usize> Learner<WIDE, NARROW> {
    pub fn new() -> Self {
        let mut drift = Net::zero();
        let unrest = vec![0.0; drift.rows_mut().count()];
        Self { gradients: [(); PARTS].map(|()| Net::zero()), drift, unrest, steps: 0 }
    }

    /// Has `work` add up a gradient for each part.
    pub fn gather(&mut self, work: impl Fn(usize, &mut Net<WIDE, NARROW>) + Sync) {
        self.gradients.par_iter_mut().enumerate().for_each(|(part, sum)| work(part, sum));
    }

    /// Moves `net` along what was gathered, and shrinks it by `decay`.
    pub fn step(&mut self, net: &mut Net<WIDE, NARROW>, rate: f32, decay: f32) {
        self.steps += 1;
        let warmth = 1.0 - MEMORY.powi(self.steps);
        let mut parts = self.gradients.each_mut().map(Net::rows_mut);
        for ((row, drift), unrest) in
            net.rows_mut().zip(self.drift.rows_mut()).zip(&mut self.unrest)
        {
            let [sum, others @ ..] = parts.each_mut().map(|part| part.next().expect("a row"));
            for other in others {
                sum.iter_mut().zip(&*other).for_each(|(sum, other)| *sum += other);
                other.fill(0.0);
            }
            let square: f32 =
                sum.as_chunks::<8>().0.iter().map(|c| Layer(*c).dot(&Layer(*c))).sum();
            *unrest = MEMORY * *unrest + (1.0 - MEMORY) * (square / row.len() as f32 + 1e-12);
            // The constant keeps a rare row from leaping at each of its few examples.
            let stride = rate / ((*unrest / warmth).sqrt() + 0.02);
            for ((weight, drift), slope) in row.iter_mut().zip(drift).zip(&*sum) {
                // Numbers that dwindle for ever become very slow to multiply.
                let kept = if drift.abs() > 1e-12 { *drift } else { 0.0 };
                *drift = MOMENTUM * kept + (1.0 - MOMENTUM) * slope;
                *weight += stride * *drift - rate * decay * *weight;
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
