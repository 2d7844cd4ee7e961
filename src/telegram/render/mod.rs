//! Views to text, buttons, files and pictures, in Russian and English.
//!
//! Everything here is pure, and knows nothing of teloxide or SQL. A table is drawn from its reader's
//! `TableView`, so no screen can show a card that its reader may not see.

mod content;
mod context;
pub mod counting;
pub mod daily;
pub mod fair_deal;
pub mod files;
pub mod games;
pub mod guide;
mod hand;
pub mod history;
mod holdups;
pub mod invitation;
mod keyboard;
pub mod lesson;
mod lobby;
mod names;
mod notice;
mod outcome;
pub mod owner;
pub mod past_round;
pub mod picture;
pub mod privacy;
mod private_lobby;
pub mod questions;
pub mod review;
mod round;
pub mod settings;
pub mod sheet;
mod slots;
pub mod stats;
mod status;
pub mod top;

pub use content::{Button, Content, Target};
pub use context::RenderContext;
pub use files::Document;
pub use hand::peek;
pub use names::full_names;
pub use notice::Notice;
pub use slots::{Drawn, draw_post, draw_slot};

use crate::i18n::cards;

const MEDALS: [&str; 3] = ["🥇", "🥈", "🥉"];
