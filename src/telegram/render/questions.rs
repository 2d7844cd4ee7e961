//! Replies that ask the player to choose.

use super::{
    Button, Content, RenderContext, cards, counting, fair_deal, hand, invitation, keyboard, names,
};
use crate::{
    game::Move,
    i18n::{escape, html},
    table::{
        Actor, Command, Home, Language, Pace, Right, Setting, TableId, TableView,
        counts_if_replaced,
    },
    telegram::action::{Action, Link, TableAction},
};

/// The question before a table is stopped. In a group its buttons work only for the person who is
/// asked. A tap cannot prove that it is an anonymous admin's, so they are given a command instead.
pub fn stop(ctx: &RenderContext, by: Actor) -> Content {
    let (language, table, in_group) = (ctx.language, &ctx.table, by.chat.group().is_some());
    let (question, yes, action, no) = match table.match_view() {
        Some(_) => ("ask-stop", "button-stop", TableAction::Stop, "button-play-on"),
        None => ("ask-close", "button-close", TableAction::Close, "button-keep-open"),
    };
    let asked = by.person.filter(|_| in_group);
    let player = asked.filter(|_| table.is_seated());
    let number = table.number.map(|number| format!(" {number}")).unwrap_or_default();
    // In private a group's table is named, since the person may have it confused with another.
    let name = match table.number {
        Some(number) if in_group => vec![names::table_name(language, number)],
        _ if in_group => Vec::new(),
        _ if table.home == Home::Invitation => vec![escape(&ctx.own_table_name())],
        _ => hand::title(ctx),
    };
    let lines = [
        player.map(|player| html!(language, "ask-stop-of", name = ctx.name_of(player))),
        Some(html!(language, question)),
        (!table.access.allows(Right::StopWithNoVote)).then(|| html!(language, "ask-stop-vote")),
        (by.admin && by.person.is_none())
            .then(|| html!(language, "ask-stop-anonymous", number = number)),
    ];
    let button = |key, action| match asked {
        Some(person) => Button::new(language, key, Action::Reply(table.id, action, person)),
        None => ctx.button(key, action),
    };
    let question = name.into_iter().chain(lines.into_iter().flatten()).collect();
    Content::of([question, counting::if_stopped(ctx, by.person)])
        .row([button(yes, action), button(no, TableAction::PlayOn)])
}

pub fn hint(language: Language, table: TableId) -> Content {
    Content::text(html!(language, "ask-hint")).row([
        Button::new(language, "button-take-hint", Action::At(table, TableAction::TakeHint)),
        Button::new(language, "button-no-hint", Action::At(table, TableAction::Dismiss)),
    ])
}

/// Adds a button that resends the hand that this reply pushes out of sight, if there is one.
pub fn with_hand_button(language: Language, content: Content, has_hand: bool) -> Content {
    content.row(has_hand.then(|| Button::new(language, "button-cards", Action::Table)))
}

/// For someone who asks for a new solo game, with a largest hand of `top`, in the middle of one.
pub fn restart(ctx: &RenderContext, top: u8) -> Option<Content> {
    let (language, table, view) = (ctx.language, &ctx.table, &ctx.table.match_view()?.public);
    let (number, rounds) = (view.round().number(), view.rules().rounds());
    let question = html!(language, "ask-restart", number = number, rounds = rounds);
    let counting = match counts_if_replaced(view) {
        true => counting::if_stopped(ctx, table.viewer),
        false => vec![html!(language, "ask-restart-free")],
    };
    Some(Content::of([vec![question], counting]).row([
        ctx.button("button-go-on", TableAction::PlayOn),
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

/// The menu that a hand's "⋯" opens.
pub fn menu(language: Language, table: &TableView, bot_name: &str) -> Content {
    let at = |key, action| Button::new(language, key, Action::At(table.id, action));
    let (key, other_pace) = match table.setup.pace {
        Pace::Live => ("button-go-relaxed", Pace::Relaxed),
        Pace::Relaxed => ("button-go-live", Pace::Live),
    };
    let pace = Button::new(language, key, Action::Set(table.id, Setting::Pace(other_pace)));
    let is_paused = table.match_view().is_some_and(|state| state.pause.is_some());
    let pause = (!is_paused).then(|| at("button-pause", TableAction::Pause));
    let has_code = table.match_view().is_some_and(|state| state.commitment.is_some());
    // With it, a friend who comes late can wait for the next match.
    let link = table.invite_code.map(|code| Link::Join(code).url(bot_name));
    Content::text(html!(language, "ask-menu"))
        .row([
            Button::new(language, "button-rules", Action::Rules),
            Button::new(language, "button-history", Action::History),
        ])
        .row([
            Button::new(language, "button-games", Action::Games),
            Button::new(language, "button-settings", Action::Settings),
        ])
        .row(has_code.then(|| fair_deal::button(language, table.id)))
        .row(link.map(|link| invitation::share_button(language, &link)))
        .row(pause.into_iter().chain([pace]).filter(|_| !table.home.is_solo()))
        .row(table.offers(Command::Leave).then(|| at("button-leave-match", TableAction::Leave)))
        .row([at("button-ask-stop", TableAction::AskStop)])
        .row([at("button-to-cards", TableAction::Dismiss)])
}
