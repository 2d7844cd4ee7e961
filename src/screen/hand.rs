//! A player's private message: all that they need to move, and what happened since they last did.

use super::{
    Button, Content, Scene, cards, names, outcome, round,
    words::{escape, html},
};
use crate::{
    action::{Action, Verb},
    game::{Card, Cards, Move, Round, Seat, SeatView, Trick},
};

const ACROSS: usize = 5;

pub fn playing(scene: &Scene, view: &SeatView, troubles: Vec<String>) -> Content {
    let (public, me) = (view.public(), view.seat());
    let round = public.round();
    let must_bid = round.bids()[me].is_none();
    let previous = public.rounds().nth_back(1).filter(|_| must_bid);
    let mut top = title(scene);
    top.extend(previous.map(|previous| recap(scene, view, previous)));
    top.extend(round::standing(scene, public, Some(me)));

    let mut now = Vec::new();
    if round.is_bidding() {
        let leader = round::mention(scene, round.trick().leader(), Some(me));
        now.push(html!(scene.language, "first-lead", name = leader));
    }
    now.extend(round::on_table(scene, round, Some(me)));
    now.extend(public.turn().map(|turn| prompt(scene, view, turn)));

    let (middle, buttons) = if must_bid {
        (hand_in_text(scene, view.hand()), bid_buttons(scene, view))
    } else {
        (last_trick(scene, round, me), card_buttons(scene, view))
    };
    let menu = Button::labelled("⋯".into(), Action::At(scene.table, Verb::Menu));
    Content::of([top, troubles, middle, now])
        .grid(buttons, ACROSS)
        .row([scene.button("button-score", Verb::Score), menu])
}

/// The hand's last state. In a solo game the result is the next message, so it is not repeated.
pub fn over(scene: &Scene, view: &SeatView) -> Content {
    let public = view.public();
    let mut top = title(scene);
    let ending = if public.turn().is_some() {
        top.extend(round::standing(scene, public, Some(view.seat())));
        vec![html!(scene.language, "match-stopped")]
    } else {
        top.push(recap(scene, view, public.round()));
        scene.title.as_ref().map(|_| outcome::places(scene, &public.sheet())).unwrap_or_default()
    };
    Content::of([top, ending])
}

pub fn title(scene: &Scene) -> Vec<String> {
    let quoted = |title| escape(&names::table_title(scene.language, Some(title)));
    scene.title.as_deref().map(quoted).into_iter().collect()
}

fn taker(scene: &Scene, trick: &Trick, me: Seat) -> String {
    if trick.taker() == me {
        html!(scene.language, "trick-yours")
    } else {
        html!(scene.language, "trick-taker", name = scene.name(trick.taker()))
    }
}

/// How a round ended: the trick of the player's last tap, the one that played itself, and the points.
fn recap(scene: &Scene, view: &SeatView, round: &Round) -> String {
    let me = view.seat();
    let mut lines = Vec::new();
    for (number, trick) in (1..).zip(round.tricks()).skip(round.tricks().len().saturating_sub(2)) {
        let cards = escape(&round::named_cards(scene, trick, Some(me)));
        lines.extend([format!("{number}. {cards}"), taker(scene, trick, me)]);
    }
    lines.push(format!("<b>{}</b>", html!(scene.language, "round-ended", number = round.number())));
    lines.extend(round::results(scene, view.public(), round, Some(me)));
    format!("<blockquote>{}</blockquote>", lines.join("\n"))
}

fn last_trick(scene: &Scene, round: &Round, me: Seat) -> Vec<String> {
    let Some(trick) = round.tricks().last() else { return Vec::new() };
    let cards = round::named_cards(scene, trick, Some(me));
    vec![html!(scene.language, "last-trick", cards = cards), taker(scene, trick, me)]
}

/// A small hand on one line, and a large one with a line for each suit.
fn hand_in_text(scene: &Scene, hand: Cards) -> Vec<String> {
    let label = html!(scene.language, "your-cards");
    if hand.len() <= ACROSS {
        return vec![format!("{label} {}", cards::row(scene.language, hand))];
    }
    let held: Vec<_> = hand.into_iter().collect();
    let suits = held.chunk_by(|a, b| a.suit() == b.suit());
    [label].into_iter().chain(suits.map(|suit| cards::row(scene.language, suit.to_vec()))).collect()
}

fn prompt(scene: &Scene, view: &SeatView, turn: Seat) -> String {
    let (language, round) = (scene.language, view.public().round());
    match round.trick().suit() {
        _ if turn != view.seat() => round::waiting_for(scene, round, turn),
        _ if round.is_bidding() => html!(language, "your-bid"),
        None => html!(language, "your-lead"),
        Some(led) if (view.hand() & Cards::of_suit(led)).is_empty() => {
            html!(language, "your-discard", suit = led.name())
        }
        Some(led) => html!(language, "your-follow", suit = led.name()),
    }
}

fn move_button(scene: &Scene, view: &SeatView, label: String, choice: Move) -> Button {
    let turn = view.public().moves_by(view.seat());
    Button::labelled(label, Action::Move { table: scene.table, turn, choice })
}

fn bid_buttons(scene: &Scene, view: &SeatView) -> Vec<Button> {
    let bids = 0..=view.public().round().hand_size();
    bids.map(|bid| move_button(scene, view, bid.to_string(), Move::Bid(bid))).collect()
}

/// A card keeps its place for the whole round, so that nothing slides under a thumb.
fn card_buttons(scene: &Scene, view: &SeatView) -> Vec<Button> {
    let (hand, legal) = (view.hand(), view.legal_moves());
    let button = |card: Card| {
        if !hand.contains(card) {
            return Button::labelled("·".into(), Action::Blank);
        }
        let choice = Move::Play(card.into());
        let mark = if legal.contains(&choice) { "▸" } else { "" };
        move_button(scene, view, format!("{mark}{}", cards::card(scene.language, card)), choice)
    };
    view.dealt().into_iter().map(button).collect()
}
