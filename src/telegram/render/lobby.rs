//! The lobby's message in the group, and what its guests are told in private.

use super::{Button, Content, RenderContext, fair_deal, names, settings};
use crate::{
    ai::Level,
    i18n::{escape, html},
    table::{ANSWER_MINUTES, Lobby, MatchView, Presence, SEAT_HELD_MINUTES},
    telegram::action::{Action, TableAction},
};

pub fn numbered(seats: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    (1..=3).zip(seats).map(|(number, seat)| format!("{number}. {seat}"))
}

fn seats(ctx: &RenderContext, lobby: &Lobby) -> impl Iterator<Item = String> {
    let language = ctx.language;
    let mut seats = Vec::new();
    for (guest, name) in lobby.guests.iter().zip(&ctx.names) {
        seats.push(match guest.presence {
            Presence::Waiting { .. } => html!(language, "lobby-waiting", name = name),
            Presence::Invited { .. } if lobby.previous.is_some() => {
                html!(language, "lobby-unanswered", name = name)
            }
            Presence::Invited { .. } => html!(language, "lobby-invited", name = name),
            Presence::Asked { .. } => html!(language, "lobby-asked", name = name),
            Presence::Expected | Presence::Ready => escape(name),
        });
    }
    let empty_seat = if lobby.begun_by.is_some() { "lobby-computer" } else { "lobby-free" };
    seats.resize(3, html!(language, empty_seat));
    numbered(seats)
}

/// How the match will be played, and who sits where.
pub fn overview(ctx: &RenderContext, lobby: &Lobby) -> Vec<String> {
    let (language, setup) = (ctx.language, ctx.table.setup);
    let mut lines = settings::summary(language, setup);
    // Like a house rule, the level is shown only if it is not the default.
    let is_of_note = lobby.guests.len() < 3 && setup.level != Level::default();
    lines.extend(settings::opposition(language, is_of_note.then_some(setup.level), false));
    lines.extend(seats(ctx, lobby));
    lines
}

pub fn overview_of_match(ctx: &RenderContext) -> Vec<String> {
    let mut lines = settings::summary(ctx.language, ctx.table.setup);
    lines.extend(ctx.opposition());
    lines.extend(numbered(ctx.names.iter().map(|name| escape(name))));
    lines
}

pub fn open(ctx: &RenderContext, lobby: &Lobby) -> Content {
    let language = ctx.language;
    let note = |key, minutes: u8, fits: fn(Presence) -> bool| {
        let guests = lobby.guests.iter().zip(&ctx.names).filter(|(g, _)| fits(g.presence));
        let names: Vec<_> = guests.map(|(_, name)| name.as_str()).collect();
        (!names.is_empty())
            .then(|| html!(language, key, names = names.join(", "), minutes = minutes))
    };
    let unopened = note("lobby-how-to-come", SEAT_HELD_MINUTES, Presence::is_waiting);
    let (heading, held) = match lobby.previous {
        Some(_) => ("rematch-title", "lobby-rematch"),
        None => ("lobby-open", "lobby-held"),
    };
    let invited = note(held, ANSWER_MINUTES, |p| matches!(p, Presence::Invited { .. }));
    let asked = note("lobby-still-there", ANSWER_MINUTES, |p| matches!(p, Presence::Asked { .. }));
    let link = unopened.is_some().then(|| ctx.link_to_private("button-private"));
    let can_begin = asked.is_some() || (lobby.has_room() && !lobby.guests.is_empty());
    let top = [vec![html!(language, heading)], overview(ctx, lobby)].concat();
    let notes = [unopened, invited, asked].into_iter().flatten().collect();
    let legend = if lobby.unfolded { settings::legend(language) } else { Vec::new() };
    let content = Content::of([top, notes, legend])
        .row([
            ctx.button("button-sit", TableAction::Sit),
            ctx.button("button-leave", TableAction::Leave),
        ])
        .row(link)
        .row(can_begin.then(|| ctx.button("button-begin", TableAction::Begin)))
        .row(ctx.app_button());
    if lobby.unfolded {
        let content = settings::with_lobby_rows(content, ctx);
        return content.row([ctx.button("button-done", TableAction::Fold)]);
    }
    let rules = Button::new(language, "button-rules", Action::Rules);
    content.row([ctx.button("button-settings", TableAction::Unfold), rules])
}

pub fn started(ctx: &RenderContext, state: &MatchView) -> Content {
    let is_open = ctx.table.is_open();
    let mut lines = [vec![html!(ctx.language, "lobby-started")], overview_of_match(ctx)].concat();
    lines.push(html!(ctx.language, "lobby-where-cards"));
    let has_computer = is_open && state.seats.computer_seat().is_some();
    Content::of([lines, fair_deal::code_line(ctx.language, state.commitment)])
        .row(has_computer.then(|| ctx.button("button-take-over", TableAction::TakeOver)))
        .row(is_open.then(|| ctx.button("button-wait", TableAction::Wait)))
}

pub fn closed(ctx: &RenderContext, lapsed: bool) -> Content {
    Content::text(html!(ctx.language, if lapsed { "lobby-lapsed" } else { "lobby-closed" }))
}

fn to_a_guest(ctx: &RenderContext, key: &str) -> Content {
    let title = names::table_title(ctx.language, &ctx.venue, ctx.table.number);
    Content::text(html!(ctx.language, key, title = title, minutes = ANSWER_MINUTES))
}

pub fn seated(ctx: &RenderContext) -> Content {
    to_a_guest(ctx, "seated").row(ctx.app_button())
}

pub fn invited(ctx: &RenderContext) -> Content {
    to_a_guest(ctx, "invited").row([
        ctx.button("button-sit", TableAction::Sit),
        ctx.button("button-decline", TableAction::Leave),
    ])
}

pub fn still_there(ctx: &RenderContext) -> Content {
    to_a_guest(ctx, "still-there").row([
        ctx.button("button-here", TableAction::Sit),
        ctx.button("button-leave", TableAction::Leave),
    ])
}
