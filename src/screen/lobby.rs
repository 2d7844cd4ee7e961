//! The lobby's message in the group, and the note that confirms a seat in private.

use super::{
    Button, Content, Scene, names,
    words::{escape, html},
};
use crate::{
    action::{Action, Verb},
    game::Rules,
    table::{Lobby, SEAT_HELD_MINUTES},
};

/// A standard match of 462 moves takes about an hour.
fn length(scene: &Scene, rules: Rules) -> String {
    let moves: u32 = rules.hand_sizes().map(|size| 3 + 3 * u32::from(size)).sum();
    let duration = match (moves * 60 / 462).next_multiple_of(5) {
        60.. => html!(scene.language, "lobby-hour"),
        minutes => html!(scene.language, "lobby-minutes", minutes = minutes),
    };
    format!("{} · {duration}", html!(scene.language, "rounds", count = rules.rounds()))
}

fn numbered(seats: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    (1..=3).zip(seats).map(|(number, seat)| format!("{number}. {seat}"))
}

pub fn open(scene: &Scene, rules: Rules, lobby: &Lobby) -> Content {
    let language = scene.language;
    let mut waiting = Vec::new();
    let mut seats = Vec::new();
    for (guest, name) in lobby.guests.iter().zip(&scene.names) {
        if guest.presence.waiting_until().is_some() {
            seats.push(html!(language, "lobby-waiting", name = name));
            waiting.push(name.as_str());
        } else {
            seats.push(escape(name));
        }
    }
    let empty_seat = if lobby.begun_by.is_some() { "lobby-computer" } else { "lobby-free" };
    seats.resize(3, html!(language, empty_seat));
    let heading = [html!(language, "lobby-open"), length(scene, rules)];
    let how_to_come = (!waiting.is_empty()).then(|| {
        html!(
            language,
            "lobby-how-to-come",
            names = waiting.join(", "),
            minutes = SEAT_HELD_MINUTES
        )
    });
    let link = how_to_come.is_some().then(|| scene.link_to_private("button-private"));
    let can_begin = lobby.begun_by.is_none() && (1..3).contains(&lobby.guests.len());
    Content::of([
        heading.into_iter().chain(numbered(seats.into_iter())).collect(),
        Vec::from_iter(how_to_come),
    ])
    .row([scene.button("button-sit", Verb::Sit), scene.button("button-leave", Verb::Leave)])
    .row(link)
    .row(can_begin.then(|| scene.button("button-begin", Verb::Begin)))
    .row([Button::new(language, "button-rules", Action::Rules)])
}

pub fn started(scene: &Scene, rules: Rules) -> Content {
    let mut lines = vec![html!(scene.language, "lobby-started"), length(scene, rules)];
    lines.extend(numbered(scene.names.iter().map(|name| escape(name))));
    lines.push(html!(scene.language, "lobby-where-cards"));
    Content::of([lines])
}

pub fn closed(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "lobby-closed"))
}

pub fn seated(scene: &Scene) -> Content {
    let title = names::table_title(scene.language, scene.title.as_deref());
    Content::text(html!(scene.language, "seated", title = title))
}
