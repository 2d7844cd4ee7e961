//! Replies that ask the player to choose.

use super::{Button, Content, Scene, cards, counting, hand, keyboard, names};
use crate::i18n::html;
use crate::{
    game::Move,
    table::{Language, Pace, Player, Requester, Right, Setting, Table, TableId},
    telegram::action::{Action, Verb},
};

/// In a group the buttons work only for the person who is asked. A tap cannot show that it comes from an
/// anonymous admin, so they are given a command.
pub fn stop(scene: &Scene, table: &Table, by: Requester) -> Content {
    let (language, in_group) = (scene.language, by.chat.group().is_some());
    let (question, yes, verb, no) = match table.sitting() {
        Some(_) => ("ask-stop", "button-stop", Verb::Stop, "button-play-on"),
        None => ("ask-close", "button-close", Verb::Close, "button-keep-open"),
    };
    let asked = by.person.filter(|_| in_group);
    let player = asked.filter(|&person| table.seats(person)).map(Player::Person);
    let number = table.number.map(|number| format!(" {number}")).unwrap_or_default();
    // In private a group's table is named, since the person may have it confused with another.
    let name = match table.number {
        Some(number) if in_group => vec![names::table_name(language, number)],
        _ if in_group => Vec::new(),
        _ => hand::title(scene),
    };
    let lines = [
        player.map(|player| html!(language, "ask-stop-of", name = scene.name_of(player))),
        Some(html!(language, question)),
        (!table.allows(by, Right::StopWithNoVote)).then(|| html!(language, "ask-stop-vote")),
        (by.admin && by.person.is_none())
            .then(|| html!(language, "ask-stop-anonymous", number = number)),
    ];
    let button = |key, verb| match asked {
        Some(person) => Button::new(language, key, Action::Reply(table.id, verb, person)),
        None => scene.button(key, verb),
    };
    let question = name.into_iter().chain(lines.into_iter().flatten()).collect();
    Content::of([question, counting::if_stopped(scene, table, by.person)])
        .row([button(yes, verb), button(no, Verb::PlayOn)])
}

pub fn hint(language: Language, table: TableId) -> Content {
    Content::text(html!(language, "ask-hint")).row([
        Button::new(language, "button-take-hint", Action::At(table, Verb::TakeHint)),
        Button::new(language, "button-no-hint", Action::At(table, Verb::Dismiss)),
    ])
}

/// Adds the way back to the hand that this reply pushes out of sight, if there is one.
pub fn with_way_back(language: Language, content: Content, has_hand: bool) -> Content {
    content.row(has_hand.then(|| Button::new(language, "button-cards", Action::Table)))
}

/// For someone who asks for a new solo game, with a largest hand of `top`, in the middle of one.
pub fn restart(scene: &Scene, table: &Table, top: u8) -> Option<Content> {
    let (language, view) = (scene.language, table.sitting()?.game.public_view());
    let (number, rounds) = (view.round().number(), view.rules().rounds());
    let question = html!(language, "ask-restart", number = number, rounds = rounds);
    let counting = match table.counts_if_replaced() {
        true => counting::if_stopped(scene, table, table.place.chat.person()),
        false => vec![html!(language, "ask-restart-free")],
    };
    Some(Content::of([vec![question], counting]).row([
        scene.button("button-go-on", Verb::PlayOn),
        Button::new(language, "button-restart", Action::Restart { table: table.id, top }),
    ]))
}

/// The moves that a typed text may stand for at one table.
pub struct Reading {
    pub table: TableId,
    pub table_name: String,
    pub turn: u16,
    pub moves: Vec<Move>,
}

/// With `name_tables`, each button says where its move would be made.
pub fn which_move(language: Language, readings: &[Reading], name_tables: bool) -> Content {
    let mut buttons = Vec::new();
    for &Reading { table, ref table_name, turn, ref moves } in readings {
        buttons.extend(moves.iter().map(|&choice| {
            let label = cards::choice(language, choice);
            let label = if name_tables { format!("{label} · {table_name}") } else { label };
            Button::labelled(label, Action::Move { table, turn, choice })
        }));
    }
    let across = if name_tables { 1 } else { keyboard::ACROSS - 1 };
    Content::text(html!(language, "ask-move")).grid(buttons, across)
}

/// What lies behind a hand's "⋯".
pub fn menu(language: Language, table: &Table) -> Content {
    let at = |key, verb| Button::new(language, key, Action::At(table.id, verb));
    let (key, other_pace) = match table.setup.pace {
        Pace::Live => ("button-go-relaxed", Pace::Relaxed),
        Pace::Relaxed => ("button-go-live", Pace::Live),
    };
    let pace = Button::new(language, key, Action::Set(table.id, Setting::Pace(other_pace)));
    let pause = (!table.is_paused()).then(|| at("button-pause", Verb::Pause));
    let has_company = table.sitting().is_some_and(|sitting| sitting.people().len() > 1);
    Content::text(html!(language, "ask-menu"))
        .row([
            Button::new(language, "button-rules", Action::Rules),
            Button::new(language, "button-history", Action::History),
        ])
        .row([
            Button::new(language, "button-games", Action::Games),
            Button::new(language, "button-settings", Action::Settings),
        ])
        .row(pause.into_iter().chain([pace]).filter(|_| table.place.is_group()))
        .row(has_company.then(|| at("button-leave-match", Verb::Leave)))
        .row([at("button-ask-stop", Verb::AskStop)])
        .row([at("button-to-cards", Verb::Dismiss)])
}
