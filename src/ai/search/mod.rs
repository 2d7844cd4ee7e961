//! The parts of a search: a fast copy of the rules, the networks, and the sampling of unseen cards.

pub mod board;
mod evaluation;
mod features;
mod net;
mod observation;
mod playout;
pub mod rival_styles;
pub mod sampler;
mod unseen;

pub use board::{Action, Bits, Board};
pub use evaluation::{Candidate, Evaluation};
pub use features::Features;
pub use net::{Layer, Net};
pub use observation::{Observation, PastMove};
pub use playout::{NETS, Nets, OpponentModel, Policy, SeatModels, SharedRandoms, Style};
pub use rival_styles::RivalStyles;
pub use unseen::{Hands, Unseen, shuffle};
