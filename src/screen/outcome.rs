//! How a table ends: the result of a match, or the notice that it was stopped.

use super::{
    Button, Content, Scene,
    words::{escape, html},
};
use crate::{
    action::Verb,
    game::{Seat, Sheet},
    id::Place,
};

pub fn places(scene: &Scene, sheet: &Sheet) -> Vec<String> {
    let (places, totals) = (sheet.places(), sheet.totals());
    let mut seats = Seat::ALL;
    seats.sort_by_key(|&seat| places[seat]);
    let line = |seat| {
        let medal = ["🥇", "🥈", "🥉"][usize::from(places[seat] - 1)];
        format!("{medal} {} — {}", escape(scene.name(seat)), totals[seat])
    };
    [html!(scene.language, "match-over")].into_iter().chain(seats.map(line)).collect()
}

pub fn result(scene: &Scene, sheet: &Sheet) -> Content {
    let winners: Vec<_> = sheet.winners().into_iter().map(|seat| scene.name(seat)).collect();
    let verdict = match winners[..] {
        [winner] => html!(scene.language, "match-winner", name = winner),
        _ => html!(scene.language, "match-tie", names = winners.join(", ")),
    };
    Content::of([places(scene, sheet), vec![verdict]]).row([
        scene.button("button-rematch", Verb::Rematch),
        scene.button("button-score", Verb::Score),
    ])
}

pub enum StoppedBy {
    Player(Seat),
    Admin,
    /// The only player of a solo game, or whoever has cleared a table that all had left.
    Unnamed,
}

pub fn stopped(scene: &Scene, place: Place, sheet: &Sheet, by: StoppedBy) -> Content {
    let notice = match by {
        StoppedBy::Player(seat) => html!(scene.language, "stopped-by", name = scene.name(seat)),
        StoppedBy::Admin => html!(scene.language, "stopped-by-admin"),
        StoppedBy::Unnamed => html!(scene.language, "match-stopped"),
    };
    let score = (!sheet.rounds.is_empty()).then(|| scene.button("button-score", Verb::Score));
    Content::text(notice)
        .row([Button::new_game(scene.language, place.is_group())].into_iter().chain(score))
}

pub fn lobby_closed(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "stopped-lobby"))
        .row([Button::new_game(scene.language, true)])
}
