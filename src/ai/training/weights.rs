//! A network in floats, as it is trained: its gradient, and its conversion for play and for storage.

use multiversion::multiversion;
use rand::RngExt;

use super::dealing::any_round;
use crate::ai::{
    FastRng,
    search::{
        Action, Bits, Board, Features, Kind, Net,
        board::pick,
        features::{MOVE_ROWS, POSITION_ROWS, Row},
    },
};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Layer<const N: usize>([f32; N]);

impl<const N: usize> Layer<N> {
    const ZERO: Self = Self([0.0; N]);

    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        for n in 0..N {
            self.0[n] += other.0[n] * times;
        }
    }

    #[inline(always)]
    fn plus_rows(mut self, table: &[Self], rows: &[Row]) -> Self {
        for &row in rows {
            self.add(&table[usize::from(row)], 1.0);
        }
        self
    }

    /// The units that are above zero.
    #[inline(always)]
    fn active(&self) -> impl Iterator<Item = usize> + Clone {
        let (mut units, mut count) = ([0; N], 0);
        for (unit, &value) in self.0.iter().enumerate() {
            units[count] = unit as u8;
            count += usize::from(value > 0.0);
        }
        (0..count).map(move |place| units[place].into())
    }
}

/// Of two rows whose length is a multiple of eight.
#[inline(always)]
pub fn dot(own: &[f32], other: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (own, other) in own.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += own[lane] * other[lane];
        }
    }
    // If the compiler sees this last sum, it uses narrow vectors for the whole loop.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
    ((a + b) + (c + d)) + ((e + f) + (g + h))
}

/// The tables of a [`Net`].
#[derive(Clone)]
pub struct Weights<const WIDE: usize, const NARROW: usize> {
    position: Vec<Layer<WIDE>>,
    hidden: Vec<Layer<NARROW>>,
    choice: Vec<Layer<NARROW>>,
    output: Vec<Layer<NARROW>>,
}

impl<const WIDE: usize, const NARROW: usize> Weights<WIDE, NARROW> {
    pub fn zero() -> Self {
        Self {
            position: vec![Layer::ZERO; POSITION_ROWS],
            hidden: vec![Layer::ZERO; WIDE],
            choice: vec![Layer::ZERO; MOVE_ROWS],
            output: vec![Layer::ZERO; 2],
        }
    }

    /// Weights to start from. Only rows that random play reaches get random ones. The rest are zero.
    pub fn random(rng: &mut FastRng) -> Self {
        let mut net = Self::zero();
        let randomize = |row: &mut [f32], spread: f32, rng: &mut FastRng| {
            row.iter_mut().for_each(|weight| *weight = rng.random_range(-spread..spread));
        };
        net.hidden.iter_mut().for_each(|row| randomize(&mut row.0, 0.15, rng));
        net.output.iter_mut().for_each(|row| randomize(&mut row.0, 0.3, rng));
        for _ in 0..500 {
            let (mut board, mut hands) = any_round(rng);
            while !board.is_over() {
                let hand = &mut hands[board.turn()];
                let action = pick(board.legal(*hand), rng.random());
                let features = Features::new(&board, *hand);
                // The first rows are those of whole holdings, many of them rare.
                for &row in &features.position([Kind::Sound; 3])[4..] {
                    randomize(&mut net.position[usize::from(row)].0, 0.1, rng);
                }
                for &row in &features.choice(action)[..3] {
                    randomize(&mut net.choice[usize::from(row)].0, 0.1, rng);
                }
                board.apply(action, hand);
            }
        }
        net
    }

    /// The weights of a network that is to be trained further.
    pub fn of(mut net: Net<WIDE, NARROW>) -> Self {
        let mut weights = Self::zero();
        for (row, (fixed, one)) in weights.rows_mut().zip(net.rows_mut()) {
            row.iter_mut().zip(fixed).for_each(|(weight, fixed)| *weight = f32::from(*fixed) / one);
        }
        weights
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let narrow = self.hidden.iter_mut().chain(&mut self.choice).chain(&mut self.output);
        let wide = self.position.iter_mut().map(|row| &mut row.0[..]);
        wide.chain(narrow.map(|row| &mut row.0[..]))
    }

    /// Sets a network for play to these weights, which are first limited to what it can hold.
    pub fn copy_to(&mut self, net: &mut Net<WIDE, NARROW>) {
        for (row, (fixed, one)) in self.rows_mut().zip(net.rows_mut()) {
            round_row(row, fixed, one);
        }
    }

    /// What [`Net::from_bytes`] reads.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in self.rows_mut() {
            let largest = row.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
            let scale = if largest < 0.01 { 0.0 } else { largest / 127.0 };
            bytes.extend(scale.to_le_bytes());
            if scale > 0.0 {
                let step = |weight: &f32| ((weight / scale).round() as i8).cast_unsigned();
                bytes.extend(row.iter().map(step));
            }
        }
        bytes
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn round_row(row: &mut [f32], fixed: &mut [i16], one: f32) {
    // Adding this leaves the nearest integer in the low bits. A cast would not be vectorized.
    const ROUNDER: f32 = (3 << 22) as f32;
    let limit = f32::from(i16::MAX) / one;
    for (weight, fixed) in row.iter_mut().zip(fixed) {
        *weight = weight.clamp(-limit, limit);
        *fixed = (*weight * one + ROUNDER).to_bits() as i16;
    }
}

/// Adds to `gradient` the gradient of each choice's score, times that choice's `factor`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn backpropagate<const WIDE: usize, const NARROW: usize>(
    net: &Weights<WIDE, NARROW>,
    gradient: &mut Weights<WIDE, NARROW>,
    (board, hand, kinds): (&Board, Bits, [Kind; 3]),
    factors: &[(Action, f32)],
) {
    let features = Features::new(board, hand);
    let (position, output) = (features.position(kinds), usize::from(board.is_bidding()));
    let wide = Layer::ZERO.plus_rows(&net.position, &position);
    let (active, mut narrow) = (wide.active(), Layer::ZERO);
    for unit in active.clone() {
        narrow.add(&net.hidden[unit], wide.0[unit]);
    }
    let mut at_narrow = Layer::ZERO;
    for &(choice, factor) in factors {
        let rows = features.choice(choice);
        let (mut units, mut at_units) = (narrow.plus_rows(&net.choice, &rows), net.output[output]);
        for (slope, unit) in at_units.0.iter_mut().zip(&mut units.0) {
            *slope *= if *unit > 0.0 { factor } else { 0.0 };
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        gradient.output[output].add(&units, factor);
        for row in rows {
            gradient.choice[usize::from(row)].add(&at_units, 1.0);
        }
        at_narrow.add(&at_units, 1.0);
    }
    let mut at_wide = Layer::ZERO;
    for unit in active {
        at_wide.0[unit] = dot(&net.hidden[unit].0, &at_narrow.0);
        gradient.hidden[unit].add(&at_narrow, wide.0[unit]);
    }
    for row in position {
        gradient.position[usize::from(row)].add(&at_wide, 1.0);
    }
}
