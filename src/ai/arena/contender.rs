//! Who can play in the arena: the three levels, the baselines, and anything else that can choose a move.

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

/// One side of a matchup.
pub trait Player: Sync {
    fn name(&self) -> &str;

    /// A move for the seat on turn, or why there is none.
    fn choose(&self, view: &SeatView, rng: &mut FastRng) -> Result<Move, String>;
}

pub struct BuiltIn {
    pub contender: Contender,
    /// Of each ISMCTS search.
    pub iterations: u32,
}

impl Player for BuiltIn {
    fn name(&self) -> &str {
        self.contender.into()
    }

    fn choose(&self, view: &SeatView, rng: &mut FastRng) -> Result<Move, String> {
        let choice = match self.contender {
            Contender::Easy => ai::choose_move(view, Level::Easy, rng),
            Contender::Normal => ai::choose_move(view, Level::Normal, rng),
            Contender::Expert => ai::choose_move(view, Level::Expert, rng),
            Contender::Hurried => ai::choose_within(view, Level::Expert, Effort::of(0), rng),
            Contender::Ismcts => ismcts::choose_move(view, self.iterations, rng),
            Contender::Heuristic => heuristic::rule_based_move(view),
            Contender::Random => view.legal_moves().choose(rng).copied(),
        };
        Ok(choice.expect("the seat is on turn"))
    }
}
