//! A small network that scores the choices of the seat on turn.
//!
//! The position's rows add up to a wide layer, which feeds a narrow one. Each choice adds its own
//! rows to that, and the output layer gives its score. Sums run in one fixed order, so every
//! processor gets the same scores.

use multiversion::multiversion;

use super::{
    board::{Action, Bits, Board, each},
    features::{Features, MOVE_ROWS, POSITION_ROWS, Row},
};

/// Eleven cards, of which two are wild sixes with two calls each. There are at most twelve bids.
const MAX_CHOICES: usize = 13;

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
    pub fn relu(mut self) -> Self {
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
        // If the compiler sees this last sum, it uses narrow vectors for the whole loop.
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
    values: [f32; MAX_CHOICES],
}

impl Scores {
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

    /// The choice that a random number picks, if the values are chances.
    #[inline(always)]
    pub fn draw(&self, random: u32) -> Action {
        let (mut rest, mut drawn) = ((random >> 8) as f32 / (1 << 24) as f32, 0);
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
    pub hidden: Vec<Layer<NARROW>>,
    pub choice: Vec<Layer<NARROW>>,
    /// For plays, and for bids.
    pub output: Vec<Layer<NARROW>>,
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

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let narrow = self.hidden.iter_mut().chain(&mut self.choice).chain(&mut self.output);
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
            narrow.add(&self.hidden[unit], wide.0[unit]);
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
    let mut scores = Scores { choices: features.choices(), values: [0.0; MAX_CHOICES] };
    if scores.choices.count_ones() > 1 {
        let (_, narrow) = net.layers(&features.position(naive));
        let output = &net.output[usize::from(board.is_bidding())];
        for (score, choice) in scores.values.iter_mut().zip(each(scores.choices)) {
            *score = narrow.plus_rows(&net.choice, &features.choice(choice)).relu().dot(output);
        }
    }
    scores
}
