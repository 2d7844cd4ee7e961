//! The buttons that make moves, and those of table talk.

use super::{Button, RenderContext, cards};
use crate::{
    game::{Call, Card, Move, Play, SeatView},
    i18n::talk,
    table::{Command, Remark},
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

/// The cards by suit. Suits share a row where they fit, and only a suit that fits no row is split.
pub fn suited_cards(ctx: &RenderContext, view: &SeatView) -> Vec<Vec<Button>> {
    let suited = Vec::from_iter(view.dealt() - view.public().rules().wild_cards());
    let buttons = |row: Vec<Card>| row.into_iter().map(|one| card(ctx, view, one.into())).collect();
    rows_by_suit(&suited).into_iter().map(buttons).collect()
}

fn rows_by_suit(cards: &[Card]) -> Vec<Vec<Card>> {
    let mut rows: Vec<Vec<Card>> = Vec::new();
    for suit in cards.chunk_by(|a, b| a.suit() == b.suit()) {
        match rows.last_mut() {
            Some(row) if row.len() + suit.len() <= ACROSS => row.extend(suit),
            _ => rows.extend(
                suit.chunks(suit.len().div_ceil(suit.len().div_ceil(ACROSS))).map(Vec::from),
            ),
        }
    }
    rows
}

/// One tap says a phrase, so that talking brings no message of its own.
pub fn remarks(ctx: &RenderContext) -> Vec<Button> {
    let is_offered = |&remark: &Remark| ctx.settings.talk && ctx.table.offers(Command::Say(remark));
    let button =
        |remark| Button::labelled(talk::sign(remark).into(), Action::Say(ctx.table.id, remark));
    Remark::ALL.into_iter().filter(is_offered).map(button).collect()
}

/// A wild six has a button for each call, so that it is played with one tap.
pub fn wild_cards(ctx: &RenderContext, view: &SeatView) -> Vec<Button> {
    let plays = |card: Card| [Call::Take, Call::Blank].map(|call| Play { card, call: Some(call) });
    let sixes = (view.dealt() & view.public().rules().wild_cards()).into_iter();
    sixes.flat_map(plays).map(|play| card(ctx, view, play)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cards;

    #[test]
    fn a_suit_that_fits_one_row_is_never_split() {
        let lengths = |hand: &str| {
            let cards = Vec::from_iter(hand.parse::<Cards>().unwrap());
            Vec::from_iter(rows_by_suit(&cards).iter().map(Vec::len))
        };
        assert_eq!(lengths("7S 8C 9H AD"), [4]);
        assert_eq!(lengths("7S 8S 9S 7C 8C 9C 7H 8H 7D 8D 9D"), [3, 5, 3]);
        assert_eq!(lengths("7S 6C 7C 8C 9C JC QC KC AD"), [1, 4, 4]);
    }
}
