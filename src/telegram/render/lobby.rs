//! The lobby's message in the group, and what its guests are told in private.

use super::{Button, Content, Scene, names, seal, settings};
use crate::i18n::{escape, html};
use crate::{
    ai::Level,
    table::{ANSWER_MINUTES, Lobby, Presence, SEAT_HELD_MINUTES, Setup, Sitting},
    telegram::action::{Action, Verb},
};

fn numbered(seats: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    (1..=3).zip(seats).map(|(number, seat)| format!("{number}. {seat}"))
}

fn seats(scene: &Scene, lobby: &Lobby) -> impl Iterator<Item = String> {
    let language = scene.language;
    let mut seats = Vec::new();
    for (guest, name) in lobby.guests.iter().zip(&scene.names) {
        seats.push(match guest.presence {
            Presence::Waiting { .. } => html!(language, "lobby-waiting", name = name),
            Presence::Invited { .. } => html!(language, "lobby-invited", name = name),
            Presence::Asked { .. } => html!(language, "lobby-asked", name = name),
            Presence::Expected | Presence::Ready => escape(name),
        });
    }
    let empty_seat = if lobby.begun_by.is_some() { "lobby-computer" } else { "lobby-free" };
    seats.resize(3, html!(language, empty_seat));
    numbered(seats.into_iter())
}

pub fn open(scene: &Scene, setup: Setup, lobby: &Lobby) -> Content {
    let language = scene.language;
    let note = |key, minutes: u8, fits: fn(Presence) -> bool| {
        let guests = lobby.guests.iter().zip(&scene.names).filter(|(g, _)| fits(g.presence));
        let names: Vec<_> = guests.map(|(_, name)| name.as_str()).collect();
        (!names.is_empty())
            .then(|| html!(language, key, names = names.join(", "), minutes = minutes))
    };
    let unopened = note("lobby-how-to-come", SEAT_HELD_MINUTES, Presence::is_waiting);
    let invited = note("lobby-held", ANSWER_MINUTES, |p| matches!(p, Presence::Invited { .. }));
    let asked = note("lobby-still-there", ANSWER_MINUTES, |p| matches!(p, Presence::Asked { .. }));
    let link = unopened.is_some().then(|| scene.link_to_private("button-private"));
    let can_begin = asked.is_some() || (lobby.has_room() && !lobby.guests.is_empty());
    let mut top = vec![html!(language, "lobby-open")];
    top.extend(settings::summary(language, setup));
    // Like a house rule, it is named only if somebody has chosen it.
    let is_of_note = lobby.guests.len() < 3 && setup.level != Level::default();
    top.extend(settings::opposition(language, is_of_note.then_some(setup.level), false));
    top.extend(seats(scene, lobby));
    let notes = [unopened, invited, asked].into_iter().flatten().collect();
    let legend = if lobby.unfolded { settings::legend(language) } else { Vec::new() };
    let content = Content::of([top, notes, legend])
        .row([scene.button("button-sit", Verb::Sit), scene.button("button-leave", Verb::Leave)])
        .row(link)
        .row(can_begin.then(|| scene.button("button-begin", Verb::Begin)));
    if lobby.unfolded {
        let content = settings::with_lobby_rows(content, language, scene.table, setup);
        return content.row([scene.button("button-done", Verb::Fold)]);
    }
    let rules = Button::new(language, "button-rules", Action::Rules);
    content.row([scene.button("button-settings", Verb::Unfold), rules])
}

pub fn started(scene: &Scene, setup: Setup, sitting: &Sitting, is_open: bool) -> Content {
    let mut lines = vec![html!(scene.language, "lobby-started")];
    lines.extend(settings::summary(scene.language, setup));
    lines.extend(scene.opposition());
    lines.extend(numbered(scene.names.iter().map(|name| escape(name))));
    lines.push(html!(scene.language, "lobby-where-cards"));
    let has_computer = is_open && sitting.computer_seats().next().is_some();
    Content::of([lines, seal(scene.language, sitting.commitment(), is_open)])
        .row(has_computer.then(|| scene.button("button-take-over", Verb::TakeOver)))
        .row(is_open.then(|| scene.button("button-wait", Verb::Wait)))
}

pub fn closed(scene: &Scene, lapsed: bool) -> Content {
    Content::text(html!(scene.language, if lapsed { "lobby-lapsed" } else { "lobby-closed" }))
}

fn to_a_guest(scene: &Scene, key: &str) -> Content {
    let title = names::table_title(scene.language, scene.title.as_deref(), scene.number);
    Content::text(html!(scene.language, key, title = title, minutes = ANSWER_MINUTES))
}

pub fn seated(scene: &Scene) -> Content {
    to_a_guest(scene, "seated")
}

pub fn invited(scene: &Scene) -> Content {
    to_a_guest(scene, "invited")
        .row([scene.button("button-sit", Verb::Sit), scene.button("button-decline", Verb::Leave)])
}

pub fn still_there(scene: &Scene) -> Content {
    to_a_guest(scene, "still-there")
        .row([scene.button("button-here", Verb::Sit), scene.button("button-leave", Verb::Leave)])
}
