//! The ways in which a seat may be assumed to play.

/// What a player is after, and how well they go about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Plays well for their own points less the rivals' mean, and so spoils bids.
    Sound,
    /// Plays well for their own points alone.
    Selfish,
    /// Seeks their own points, and assumes that the others play at random.
    Naive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub kind: Kind,
    /// How closely the player follows their network: 0 is at random.
    pub sharpness: f32,
}

impl Style {
    /// The policy's first choice, unless another all but ties with it.
    pub const BEST: Self = Self::new(Kind::Sound, 1_000.0);

    pub const fn new(kind: Kind, sharpness: f32) -> Self {
        Self { kind, sharpness }
    }
}
