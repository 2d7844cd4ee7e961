//! What everyone may know of a match besides its cards: who is away, the clock, a pause and a vote.

use super::{Button, Content, RenderContext, counting};
use crate::{
    game::Seat,
    i18n::{escape, html, talk},
    table::{MatchView, Motion, Said, Stage, Turn, Vote},
    telegram::action::{Action, Response, TableAction},
};

/// The lines that a table and its hands show for as long as they hold.
pub fn lines(ctx: &RenderContext, state: &MatchView) -> Vec<String> {
    let language = ctx.language;
    let stand_ins = ctx.names_of(|seat| state.stand_ins[seat] && state.pause.is_none());
    let stand_ins = stand_ins.map(|names| html!(language, "stand-ins", names = names));
    // A group has a notice of its own for this.
    let lost = ctx.names_of(|seat| state.unreachable[seat] && !state.stand_ins[seat]);
    let lost = lost
        .filter(|_| !ctx.has_group())
        .map(|names| html!(language, "unreachable", names = names));
    stand_ins
        .into_iter()
        .chain(lost)
        .chain(ctx.wording().notes(state).iter().map(|note| escape(note)))
        .collect()
}

pub fn remarks(ctx: &RenderContext, state: &MatchView) -> Vec<String> {
    let line = |said: &Said| {
        let (name, words) = (ctx.name_of(said.by), talk::phrase(ctx.language, said.remark));
        html!(ctx.language, "talk-line", name = name, words = words)
    };
    state.remarks.iter().filter(|_| ctx.settings.talk).map(line).collect()
}

pub fn free_seats(ctx: &RenderContext, state: &MatchView) -> Vec<String> {
    ctx.wording().free_seats(state).iter().map(|line| escape(line)).collect()
}

pub fn pause_lines(ctx: &RenderContext, state: &MatchView) -> Vec<String> {
    let (language, Some(pause)) = (ctx.language, state.pause) else { return Vec::new() };
    let reason = match pause.by {
        Some(by) => html!(language, "paused-by", name = ctx.name_of(by)),
        None => html!(language, "paused"),
    };
    [reason].into_iter().chain(pause.offered.then(|| html!(language, "paused-long"))).collect()
}

pub fn pause_buttons(ctx: &RenderContext, state: &MatchView) -> Vec<Button> {
    let Some(pause) = state.pause.filter(|_| !state.is_deserted) else { return Vec::new() };
    let close = pause.offered.then(|| ctx.button("button-ask-close", TableAction::AskStop));
    [ctx.button("button-go-on", TableAction::Resume)].into_iter().chain(close).collect()
}

pub fn take_over_button(ctx: &RenderContext, state: &MatchView) -> Option<Button> {
    state.seats.freed().next().map(|_| ctx.button("button-take-over", TableAction::TakeOver))
}

/// The line about the turn's clock, as `reader` sees it.
pub fn clock_line(ctx: &RenderContext, state: &MatchView, reader: Option<Seat>) -> Option<String> {
    let (seat, turn) = awaited(state)?;
    let (language, is_own) = (ctx.language, reader == Some(seat));
    Some(match turn.stage {
        Stage::Warned | Stage::Overdue if is_own => html!(language, "clock-yours"),
        Stage::Warned | Stage::Overdue => html!(language, "clock-warning"),
        Stage::Extended => html!(language, "clock-extended"),
        Stage::Silent if !is_own => html!(language, "clock-silent", name = ctx.name(seat)),
        Stage::Fresh | Stage::Alerted | Stage::Silent => return None,
    })
}

pub fn more_time_button(ctx: &RenderContext, state: &MatchView) -> Option<Button> {
    let (_, turn) = awaited(state).filter(|(_, turn)| turn.stage == Stage::Warned)?;
    Some(response(ctx, "button-more-time", turn.since_version, Response::MoreTime))
}

pub fn hand_over_button(
    ctx: &RenderContext,
    state: &MatchView,
    reader: Option<Seat>,
) -> Option<Button> {
    let is_due = |(seat, turn): &(Seat, Turn)| turn.stage == Stage::Silent && reader != Some(*seat);
    let (_, turn) = awaited(state).filter(is_due)?;
    Some(response(ctx, "button-hand-over", turn.since_version, Response::HandOver))
}

pub fn vote_lines(ctx: &RenderContext, state: &MatchView) -> Vec<String> {
    let (language, Some(vote)) = (ctx.language, state.vote) else { return Vec::new() };
    let (question, rule) = match (vote.motion, vote.until) {
        (Motion::Stop, None) => ("vote-stop", "vote-two-minutes"),
        (Motion::Stop, Some(_)) => ("vote-stop", "vote-a-day"),
        (Motion::GoLive, _) => ("vote-live", "vote-most"),
    };
    let name = ctx.name_of(vote.by);
    let side = |key, agrees| {
        let names = ctx.names_of(|seat| vote.ballot(seat) == Some(agrees))?;
        Some(html!(language, key, names = names))
    };
    let if_stopped = if vote.motion == Motion::Stop {
        counting::if_stopped(ctx, Some(vote.by))
    } else {
        Vec::new()
    };
    let sides = [side("vote-ayes", true), side("vote-noes", false)].into_iter().flatten();
    [html!(language, question, name = name), html!(language, rule)]
        .into_iter()
        .chain(sides)
        .chain(if_stopped)
        .collect()
}

/// The buttons of an open vote. A hand shows them only until its seat has answered.
pub fn vote_buttons(ctx: &RenderContext, state: &MatchView, reader: Option<Seat>) -> Vec<Button> {
    let is_open = |vote: &Vote| reader.is_none_or(|seat| vote.ballot(seat).is_none());
    let Some(vote) = state.vote.filter(is_open) else { return Vec::new() };
    let (aye, no) = match vote.motion {
        Motion::Stop => ("button-stop", "button-play-on"),
        Motion::GoLive => ("button-live", "button-stay-relaxed"),
    };
    vec![
        response(ctx, aye, vote.since_version, Response::Aye),
        response(ctx, no, vote.since_version, Response::No),
    ]
}

/// The group's message for a vote.
pub fn vote_message(ctx: &RenderContext, state: &MatchView) -> Content {
    match state.vote {
        Some(_) => Content::of([vote_lines(ctx, state)]).row(vote_buttons(ctx, state, None)),
        None => Content::text(html!(ctx.language, "vote-over")),
    }
}

/// The turn of the person whom the match is waiting for.
fn awaited(state: &MatchView) -> Option<(Seat, Turn)> {
    Some((state.awaited.and(state.public.turn())?, state.turn))
}

fn response(ctx: &RenderContext, key: &str, since_version: u32, response: Response) -> Button {
    Button::new(ctx.language, key, Action::Respond { table: ctx.table.id, since_version, response })
}
