//! The buttons that make moves.

use super::{Button, RenderContext, cards};
use crate::{
    game::{Call, Card, Move, Play, SeatView},
    table::Command,
    telegram::action::Action,
};

pub const ACROSS: usize = 5;

fn button(ctx: &RenderContext, view: &SeatView, choice: Move, mark: &str) -> Button {
    let turn = view.public().moves_by(view.seat());
    let label = format!("{mark}{}", cards::choice(ctx.language, choice));
    Button::labelled(label, Action::Move { table: ctx.table.id, turn, choice })
}

pub fn bids(ctx: &RenderContext, view: &SeatView) -> Vec<Button> {
    let bids = 0..=view.public().round().hand_size();
    bids.map(|bid| button(ctx, view, Move::Bid(bid), "")).collect()
}

/// A card keeps its place for the whole round, so that nothing slides under a thumb.
fn card(ctx: &RenderContext, view: &SeatView, play: Play) -> Button {
    if !view.hand().contains(play.card) {
        return Button::labelled("·".into(), Action::Blank);
    }
    let (turn, choice) = (view.public().moves_by(view.seat()), Move::Play(play));
    button(
        ctx,
        view,
        choice,
        if ctx.table.offers(Command::Move { turn, choice, typed: None }) { "▸" } else { "" },
    )
}

pub fn suited_cards(ctx: &RenderContext, view: &SeatView) -> Vec<Button> {
    let suited = view.dealt() - view.public().rules().wild_cards();
    suited.into_iter().map(|one| card(ctx, view, one.into())).collect()
}

/// A wild six has a button for each call, so that it is played with one tap.
pub fn wild_cards(ctx: &RenderContext, view: &SeatView) -> Vec<Button> {
    let plays = |card: Card| [Call::Take, Call::Blank].map(|call| Play { card, call: Some(call) });
    let sixes = (view.dealt() & view.public().rules().wild_cards()).into_iter();
    sixes.flat_map(plays).map(|play| card(ctx, view, play)).collect()
}
