//! Who can play in the arena: the three levels, and the baselines.

use rand::seq::IndexedRandom;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    ai::{
        self, Effort, FastRng, Level,
        players::{heuristic, ismcts},
    },
    game::{Move, SeatView},
};

#[derive(Clone, Copy, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Contender {
    Easy,
    Normal,
    Expert,
    /// The expert as it plays when the machine has no time at all for a search.
    Hurried,
    Ismcts,
    #[strum(serialize = "thumb")]
    Heuristic,
    Random,
}

impl Contender {
    pub(super) fn choose(
        self,
        view: &SeatView,
        iterations: u32,
        rng: &mut FastRng,
    ) -> Option<Move> {
        match self {
            Self::Easy => ai::choose_move(view, Level::Easy, rng),
            Self::Normal => ai::choose_move(view, Level::Normal, rng),
            Self::Expert => ai::choose_move(view, Level::Expert, rng),
            Self::Hurried => ai::choose_within(view, Level::Expert, Effort::of(0), rng),
            Self::Ismcts => ismcts::choose_move(view, iterations, rng),
            Self::Heuristic => heuristic::rule_based_move(view),
            Self::Random => view.legal_moves().choose(rng).copied(),
        }
    }
}
