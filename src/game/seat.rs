//! The three seats, and a value for each.

use std::ops::{Index, IndexMut};

/// A seat: 0, 1 or 2, in playing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];

    /// The seat with this number, if it is 0, 1 or 2.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// As [`Seat::new`], for any number that a file may hold.
    pub(super) fn read(number: i64) -> Option<Self> {
        Self::new(number.try_into().ok()?)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The seat that plays after this one.
    pub fn next(self) -> Self {
        Self((self.0 + 1) % 3)
    }

    /// All three seats in playing order, starting with this one.
    pub(crate) fn onwards(self) -> [Self; 3] {
        [self, self.next(), self.next().next()]
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 3]);

impl<T> BySeat<T> {
    pub(crate) fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::ALL.map(value))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Seat, &T)> {
        Seat::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;
    fn index(&self, seat: Seat) -> &T {
        &self.0[usize::from(seat.0)]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[usize::from(seat.0)]
    }
}
