//! A small network that scores the choices of the seat on turn.
//!
//! The position's rows add up to a wide layer, which is mixed down to a narrow one. Each choice
//! adds its own rows to that, and is read off as one number. Sums run in one fixed order, so every
//! processor gets the same scores.

use multiversion::multiversion;

use super::{
    board::{Action, Bits, Board, each},
    features::{Features, MOVE_ROWS, POSITION_ROWS, Row},
};

/// Eleven cards and two calls; or twelve bids.
const MOST_CHOICES: usize = 13;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Layer<const N: usize>(pub [f32; N]);

impl<const N: usize> Layer<N> {
    pub const ZERO: Self = Self([0.0; N]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self, times: f32) {
        // An iterator would make a debug build, and so the tests, several times slower.
        let mut n = 0;
        while n < N {
            self.0[n] += other.0[n] * times;
            n += 1;
        }
    }

    #[inline(always)]
    pub fn plus_rows(mut self, table: &[Self], rows: &[Row]) -> Self {
        for &row in rows {
            self.add(&table[usize::from(row)], 1.0);
        }
        self
    }

    #[inline(always)]
    pub fn rectified(mut self) -> Self {
        for unit in &mut self.0 {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        self
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; 8];
        for (own, other) in self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0) {
            for lane in 0..8 {
                lanes[lane] += own[lane] * other[lane];
            }
        }
        // Seen through, the last sum tempts the compiler into narrow vectors for the whole loop.
        std::hint::black_box(lanes).iter().sum()
    }

    /// The units that are above zero.
    #[inline(always)]
    pub fn active(&self) -> impl Iterator<Item = usize> {
        let (mut units, mut count) = ([0; N], 0);
        for (unit, &value) in self.0.iter().enumerate() {
            units[count] = unit as u8;
            count += usize::from(value > 0.0);
        }
        (0..count).map(move |place| units[place].into())
    }
}

/// The choices in a position, each with a number: a score, or a chance.
#[derive(Clone, Copy)]
pub struct Scores {
    pub choices: Bits,
    values: [f32; MOST_CHOICES],
}

impl Scores {
    #[inline(always)]
    pub fn even(choices: Bits) -> Self {
        Self { choices, values: [0.0; MOST_CHOICES] }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Action, f32)> + use<> {
        each(self.choices).zip(self.values)
    }

    pub fn of(&self, choice: Action) -> f32 {
        self.values[(self.choices & ((1 << choice) - 1)).count_ones() as usize]
    }

    #[inline(always)]
    pub fn best(&self) -> Action {
        self.iter().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    /// The chances of a player who follows these scores so sharply: 0 is at random.
    #[inline(always)]
    pub fn chances(mut self, sharpness: f32) -> Self {
        let values = &mut self.values[..self.choices.count_ones() as usize];
        let top = values.iter().copied().fold(f32::MIN, f32::max);
        values.iter_mut().for_each(|value| *value = ((*value - top) * sharpness).exp());
        let share = values.iter().sum::<f32>().recip();
        values.iter_mut().for_each(|value| *value *= share);
        self
    }

    /// Of chances: the choice that a random number picks.
    #[inline(always)]
    pub fn draw(&self, lot: u32) -> Action {
        let (mut rest, mut drawn) = ((lot >> 8) as f32 / (1 << 24) as f32, 0);
        for (choice, chance) in self.iter() {
            drawn = if rest >= 0.0 { choice } else { drawn };
            rest -= chance;
        }
        drawn
    }
}

#[derive(Clone)]
pub struct Net<const WIDE: usize, const NARROW: usize> {
    pub position: Vec<Layer<WIDE>>,
    /// A row for each wide unit.
    pub mixing: Vec<Layer<NARROW>>,
    pub choice: Vec<Layer<NARROW>>,
    /// For plays, and for bids.
    pub reading: Vec<Layer<NARROW>>,
}

impl<const WIDE: usize, const NARROW: usize> Net<WIDE, NARROW> {
    pub fn zero() -> Self {
        Self {
            position: vec![Layer::ZERO; POSITION_ROWS],
            mixing: vec![Layer::ZERO; WIDE],
            choice: vec![Layer::ZERO; MOVE_ROWS],
            reading: vec![Layer::ZERO; 2],
        }
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let narrow = self.mixing.iter_mut().chain(&mut self.choice).chain(&mut self.reading);
        let wide = self.position.iter_mut().map(|row| &mut row.0[..]);
        wide.chain(narrow.map(|row| &mut row.0[..]))
    }

    /// Reads each row as a scale, and unless that is zero a signed byte for each weight.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut net = Self::zero();
        for row in net.rows_mut() {
            let scale = f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
            let steps = bytes.split_off(..if scale == 0.0 { 0 } else { row.len() })?;
            for (weight, step) in row.iter_mut().zip(steps) {
                *weight = scale * f32::from(step.cast_signed());
            }
        }
        bytes.is_empty().then_some(net)
    }

    /// The wide layer and the narrow one, which all the choices share.
    #[inline(always)]
    pub fn layers(&self, rows: &[Row]) -> (Layer<WIDE>, Layer<NARROW>) {
        let wide = Layer::ZERO.plus_rows(&self.position, rows);
        let mut narrow = Layer::ZERO;
        for unit in wide.active() {
            narrow.add(&self.mixing[unit], wide.0[unit]);
        }
        (wide, narrow)
    }

    /// `naive` says which seats play for their own points alone.
    pub fn scores(&self, board: &Board, hand: Bits, naive: [bool; 3]) -> Scores {
        scores(self, board, hand, naive)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn scores<const WIDE: usize, const NARROW: usize>(
    net: &Net<WIDE, NARROW>,
    board: &Board,
    hand: Bits,
    naive: [bool; 3],
) -> Scores {
    let features = Features::new(board, hand);
    let mut scores = Scores::even(features.choices());
    if scores.choices.count_ones() > 1 {
        let (_, narrow) = net.layers(&features.position(naive));
        let reading = &net.reading[usize::from(board.is_bidding())];
        for (score, choice) in scores.values.iter_mut().zip(each(scores.choices)) {
            *score =
                narrow.plus_rows(&net.choice, &features.choice(choice)).rectified().dot(reading);
        }
    }
    scores
}
