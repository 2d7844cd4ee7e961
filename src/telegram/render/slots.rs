//! Which screen a table shows in each of its slots and posts.

use super::{
    Content, RenderContext, counting, hand, holdups, lesson, lobby,
    outcome::{self, Ending, StoppedBy},
    private_lobby, round, status,
};
use crate::{
    service::Slot,
    stats::EndedMatch,
    table::{MatchView, Phase, Place, Post, Presence},
};

pub struct Drawn {
    pub content: Content,
    /// Whether it may only edit an existing message, and is never sent as a new one.
    pub edit_only: bool,
}

/// What a slot shows now, or `None` if it is not this table's to draw. A finished round is a post.
pub fn draw_slot(ctx: &RenderContext, slot: Slot) -> Option<Drawn> {
    let (content, edit_only) = match (slot, &ctx.table.phase) {
        (Slot::Lobby, Phase::Lobby(open)) => (lobby::open(ctx, open), false),
        (Slot::Lobby, Phase::Closed { lapsed }) => (lobby::closed(ctx, *lapsed), true),
        (Slot::Lobby, Phase::Playing(state) | Phase::Over(state)) => {
            (lobby::started(ctx, state), true)
        }
        (Slot::Hand(_), Phase::Lobby(_)) => {
            let content = private_lobby::open(ctx, ctx.table.private_lobby()?)?;
            return Some(Drawn { content, edit_only: false });
        }
        (Slot::Hand(_), _) => return draw_hand(ctx, ctx.table.match_view()?),
        (Slot::Round(number), _) if ctx.table.round_number() != Some(number) => return None,
        (Slot::Round(_), Phase::Playing(state)) => (round::live(ctx, state), false),
        (Slot::Round(_), Phase::Over(state)) if !state.public.round().is_over() => {
            (round::stopped(ctx, &state.public), true)
        }
        (Slot::Notice, Phase::Playing(state)) => {
            (holdups::notice(ctx, state).unwrap_or_else(|| holdups::notice_cleared(ctx)), true)
        }
        (Slot::Notice, _) => (holdups::notice_after_match(ctx), true),
        (Slot::Vote, _) => (status::vote_message(ctx, ctx.table.match_view()?), true),
        (Slot::Round(_) | Slot::Pin, _) => return None,
    };
    Some(Drawn { content: ctx.headed(content), edit_only })
}

fn draw_hand(ctx: &RenderContext, state: &MatchView) -> Option<Drawn> {
    let (person, seat) = (ctx.table.viewer?, ctx.table.known_seat()?);
    let (content, edit_only) = match (&state.own, ctx.table.is_open()) {
        (Some(own), true) => (hand::playing(ctx, state, own), false),
        (Some(own), false) => {
            (hand::over(ctx, Ending::of(ctx, state), own), state.public.turn().is_some())
        }
        (None, true) => {
            let may_return =
                state.seats.players[seat].person().is_none() && !state.removed.contains(&person);
            let is_loss = EndedMatch::of(&ctx.table)?.loses_by_leaving(person);
            (hand::left(ctx, may_return, vec![counting::of_leaving(ctx.language, is_loss)]), true)
        }
        (None, false) => (hand::left(ctx, false, counting::as_ended(ctx)), true),
    };
    Some(Drawn { content, edit_only })
}

/// A post's message, or `None` if it no longer applies.
pub fn draw_post(ctx: &RenderContext, post: Post) -> Option<Content> {
    let (table, state) = (&ctx.table, ctx.table.match_view());
    let (presence, in_play) =
        (table.guest().map(|guest| guest.presence), state.filter(|_| table.is_open()));
    let stopped = |by| Some(outcome::stopped(ctx, Ending::of(ctx, state?), by));
    let content = match post {
        Post::Seated { .. } | Post::Invited { .. } | Post::StillThere { .. }
            if let Some(lobby) = table.private_lobby() =>
        {
            // A question that has been answered meanwhile is not asked.
            let is_due = presence?.owes_an_answer() || matches!(post, Post::Seated { .. });
            private_lobby::open(ctx, lobby).filter(|_| is_due)?
        }
        Post::Unseated { .. } => private_lobby::unseated(ctx)?,
        Post::SitsOut { .. } => private_lobby::sits_out(ctx)?,
        Post::Ended { .. } => draw_post(ctx, post.original())?,
        Post::Seated { .. } => presence.map(|_| lobby::seated(ctx))?,
        Post::Invited { .. } => {
            matches!(presence?, Presence::Invited { .. }).then(|| lobby::invited(ctx))?
        }
        Post::StillThere { .. } => {
            matches!(presence?, Presence::Asked { .. }).then(|| lobby::still_there(ctx))?
        }
        Post::CutOff { .. } => {
            presence.filter(|_| table.is_cut_off).map(|_| holdups::lobby_cut_off(ctx))?
        }
        Post::Round { round } => {
            let played = state?.public.rounds().find(|played| played.number() == round)?;
            round::finished(ctx, &state?.public, played)
        }
        Post::Result if table.is_lesson => lesson::ending(ctx, Some(&state?.public)),
        Post::Stopped { .. } if table.is_lesson => lesson::ending(ctx, None),
        Post::Result => outcome::in_text(ctx, &Ending::of(ctx, state?)),
        Post::Stopped { .. } if state.is_none() => outcome::lobby_closed(ctx),
        Post::Stopped { by } => {
            stopped(match by.and_then(|person| state?.seats.seat_of(person)) {
                _ if table.home.is_solo() => StoppedBy::Unnamed,
                Some(seat) => StoppedBy::Player(seat),
                None if state?.is_deserted || !ctx.has_group() => StoppedBy::Unnamed,
                None => StoppedBy::Admin,
            })?
        }
        Post::StoppedByVote => stopped(StoppedBy::Vote)?,
        Post::Away { .. } | Post::Notice => holdups::notice(ctx, in_play?)?,
        Post::Restored => holdups::restored(ctx, state?.commitment),
        Post::Vote => status::vote_message(ctx, in_play.filter(|state| state.vote.is_some())?),
        Post::Hand { .. } => return None,
        Post::Damaged { person } => holdups::damaged(ctx, person.is_none()),
    };
    Some(if post.place(table.home).is_some_and(Place::is_group) {
        ctx.headed(content)
    } else {
        content
    })
}
