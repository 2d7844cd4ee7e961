//! How a match counts for its people, as lines of a message.

use super::RenderContext;
pub use crate::i18n::counting::of_leaving;
use crate::{
    i18n::{
        counting::{self, Counting},
        escape,
    },
    table::PersonId,
};

pub fn as_ended(ctx: &RenderContext) -> Vec<String> {
    marked_up(counting::as_ended(ctx.wording()))
}

pub fn if_stopped(ctx: &RenderContext, by: Option<PersonId>) -> Vec<String> {
    marked_up(counting::if_stopped(ctx.wording(), by))
}

fn marked_up(Counting { heading, lines }: Counting) -> Vec<String> {
    let heading = heading.map(|heading| format!("<b>{heading}</b>"));
    heading.into_iter().chain(lines.iter().map(|line| escape(line))).collect()
}
