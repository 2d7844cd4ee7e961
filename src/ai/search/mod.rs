//! The parts of a search: a fast copy of the rules, the networks, and the sampling of unseen cards.

pub mod board;
pub mod endings;
mod evaluation;
pub mod features;
mod net;
mod observation;
pub mod open_play;
mod playout;
pub mod rival_styles;
pub mod sampler;
mod scores;
mod stakes;
mod style;
mod unseen;

pub use board::{Action, Bits, Board};
pub use evaluation::{Candidate, Evaluation};
pub use features::Features;
pub use net::Net;
pub use observation::{Observation, PastMove};
pub use playout::{NETS, Nets, OpponentModel, Policy, SeatModels, SharedRandoms};
pub use rival_styles::RivalStyles;
pub use scores::Scores;
pub use stakes::Stakes;
pub use style::{Kind, Style};
pub use unseen::{Hands, Unseen, shuffle};
