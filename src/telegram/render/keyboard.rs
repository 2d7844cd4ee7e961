//! The buttons that make moves.

use super::{Button, Scene, cards};
use crate::{
    game::{Call, Card, Move, Play, SeatView},
    telegram::action::Action,
};

pub const ACROSS: usize = 5;

fn button(scene: &Scene, view: &SeatView, choice: Move, mark: &str) -> Button {
    let turn = view.public().moves_by(view.seat());
    let label = format!("{mark}{}", cards::choice(scene.language, choice));
    Button::labelled(label, Action::Move { table: scene.table, turn, choice })
}

pub fn bids(scene: &Scene, view: &SeatView) -> Vec<Button> {
    let bids = 0..=view.public().round().hand_size();
    bids.map(|bid| button(scene, view, Move::Bid(bid), "")).collect()
}

/// A card keeps its place for the whole round, so that nothing slides under a thumb.
fn card(scene: &Scene, view: &SeatView, legal: &[Move], play: Play) -> Button {
    if !view.hand().contains(play.card) {
        return Button::labelled("·".into(), Action::Blank);
    }
    button(scene, view, Move::Play(play), if legal.contains(&Move::Play(play)) { "▸" } else { "" })
}

pub fn suited_cards(scene: &Scene, view: &SeatView) -> Vec<Button> {
    let (suited, legal) = (view.dealt() - view.public().rules().wild_cards(), view.legal_moves());
    suited.into_iter().map(|one| card(scene, view, &legal, one.into())).collect()
}

/// A wild six has a button for each call, so that it is played with one tap and never by half.
pub fn wild_cards(scene: &Scene, view: &SeatView) -> Vec<Button> {
    let legal = view.legal_moves();
    let plays = |card: Card| [Call::Take, Call::Blank].map(|call| Play { card, call: Some(call) });
    let sixes = (view.dealt() & view.public().rules().wild_cards()).into_iter();
    sixes.flat_map(plays).map(|play| card(scene, view, &legal, play)).collect()
}
