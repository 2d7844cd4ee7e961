//! A small network that scores the choices of the seat on turn.
//!
//! The position's rows add up to a wide layer, which feeds a narrow one. Each choice adds its own
//! rows to that, and the output layer gives its score. All of it is in 16-bit fixed point, which is
//! faster than floats and gives the same scores on every processor.

use multiversion::multiversion;

use super::{
    board::{Bits, Board, each},
    features::{Features, MOVE_ROWS, POSITION_ROWS, Row},
    scores::Scores,
    style::Kind,
};

/// What 1.0 is in each table. A product of the first two keeps its high 16 bits, which gives the third.
const WIDE_ONE: f32 = 2048.0;
const HIDDEN_ONE: f32 = 16384.0;
const NARROW_ONE: f32 = WIDE_ONE * HIDDEN_ONE / 65536.0;
const OUTPUT_ONE: f32 = 2048.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Layer<const N: usize>([i16; N]);

// The loops have no iterators, which would make a debug build, and so the tests, several times slower.
impl<const N: usize> Layer<N> {
    const ZERO: Self = Self([0; N]);

    #[inline(always)]
    fn plus_rows(mut self, table: &[Self], rows: &[Row]) -> Self {
        for &row in rows {
            let (row, mut n) = (&table[usize::from(row)].0, 0);
            while n < N {
                self.0[n] = self.0[n].saturating_add(row[n]);
                n += 1;
            }
        }
        self
    }

    #[inline(always)]
    fn add_product(&mut self, other: &Self, times: i16) {
        let mut n = 0;
        while n < N {
            let product = (other.0[n] as i32 * times as i32) >> 16;
            self.0[n] = self.0[n].saturating_add(product as i16);
            n += 1;
        }
    }

    /// The dot product of the units that are above zero.
    #[inline(always)]
    fn relu_dot(&self, other: &Self) -> i32 {
        let (mut sum, mut n) = (0_i32, 0);
        while n < N {
            let unit = if self.0[n] > 0 { self.0[n] } else { 0 };
            sum = sum.wrapping_add(unit as i32 * other.0[n] as i32);
            n += 1;
        }
        sum
    }
}

/// A bit for each unit that is above zero.
#[inline(always)]
fn active(units: &[i16; 64]) -> Bits {
    let (mut flags, mut active, mut n) = ([0; 64], [0; 8], 0);
    while n < 64 {
        flags[n] = (units[n] > 0) as u8;
        n += 1;
    }
    for (byte, eight) in active.iter_mut().zip(flags.as_chunks().0) {
        // The multiplication gathers the low bits of eight bytes in the highest byte.
        *byte = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    Bits::from_le_bytes(active)
}

/// `WIDE` is a multiple of 64.
#[derive(Clone)]
pub struct Net<const WIDE: usize, const NARROW: usize> {
    position: Vec<Layer<WIDE>>,
    /// A row for each wide unit.
    hidden: Vec<Layer<NARROW>>,
    choice: Vec<Layer<NARROW>>,
    /// For plays, and for bids.
    output: Vec<Layer<NARROW>>,
}

impl<const WIDE: usize, const NARROW: usize> Net<WIDE, NARROW> {
    pub fn zero() -> Self {
        Self {
            position: vec![Layer::ZERO; POSITION_ROWS],
            hidden: vec![Layer::ZERO; WIDE],
            choice: vec![Layer::ZERO; MOVE_ROWS],
            output: vec![Layer::ZERO; 2],
        }
    }

    /// Each row in the order of the stored weights, with what 1.0 is in it.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (&mut [i16], f32)> {
        fn rows<const N: usize>(
            table: &mut [Layer<N>],
            one: f32,
        ) -> impl Iterator<Item = (&mut [i16], f32)> {
            table.iter_mut().map(move |row| (&mut row.0[..], one))
        }
        rows(&mut self.position, WIDE_ONE)
            .chain(rows(&mut self.hidden, HIDDEN_ONE))
            .chain(rows(&mut self.choice, NARROW_ONE))
            .chain(rows(&mut self.output, OUTPUT_ONE))
    }

    /// Reads each row as a scale, and unless that is zero a signed byte for each weight.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut net = Self::zero();
        for (row, one) in net.rows_mut() {
            let scale = one * f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
            let steps = bytes.split_off(..if scale == 0.0 { 0 } else { row.len() })?;
            for (weight, step) in row.iter_mut().zip(steps) {
                *weight = (scale * f32::from(step.cast_signed())).round() as i16;
            }
        }
        bytes.is_empty().then_some(net)
    }

    /// The narrow layer, which all the choices share.
    #[inline(always)]
    fn narrow(&self, rows: &[Row]) -> Layer<NARROW> {
        let wide = Layer::ZERO.plus_rows(&self.position, rows);
        let (mut narrow, mut products) = (Layer::ZERO, 0);
        let hidden = self.hidden.as_chunks::<64>().0;
        for (units, hidden) in wide.0.as_chunks().0.iter().zip(hidden) {
            let active = active(units);
            products += active.count_ones() as i16;
            for unit in each(active).map(|unit| usize::from(unit % 64)) {
                narrow.add_product(&hidden[unit], units[unit]);
            }
        }
        // Each product was rounded down, by a half on average.
        narrow.plus_rows(&[Layer([products / 2; NARROW])], &[0])
    }

    /// `kinds` says how each seat plays.
    pub fn scores(&self, board: &Board, hand: Bits, kinds: [Kind; 3]) -> Scores {
        scores(self, board, hand, kinds)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn scores<const WIDE: usize, const NARROW: usize>(
    net: &Net<WIDE, NARROW>,
    board: &Board,
    hand: Bits,
    kinds: [Kind; 3],
) -> Scores {
    let features = Features::new(board, hand);
    let mut scores = Scores::zero(features.choices());
    if scores.choices.count_ones() > 1 {
        let narrow = net.narrow(&features.position(kinds));
        let output = &net.output[usize::from(board.is_bidding())];
        for (choice, score) in scores.iter_mut() {
            let units = narrow.plus_rows(&net.choice, &features.choice(choice));
            *score = units.relu_dot(output) as f32 / (NARROW_ONE * OUTPUT_ONE);
        }
    }
    scores
}
