//! What players are told when a match is held up: by a pause, an empty seat, a chat that the bot cannot
//! reach, a restore, or damage.

use super::{Content, RenderContext, fair_deal, hand, status};
use crate::{
    game::Commitment,
    i18n::html,
    table::{MatchView, Pace},
    telegram::action::TableAction,
};

/// The group's one notice, or `None` if there is nothing to tell.
pub fn notice(ctx: &RenderContext, state: &MatchView) -> Option<Content> {
    let key = match ctx.table.setup.pace {
        _ if state.is_deserted => "away-paused",
        Pace::Live if state.pause.is_none() => "away",
        Pace::Live | Pace::Relaxed => "away-waiting",
    };
    let names = ctx.names_of(|seat| state.unreachable[seat]);
    let away = Vec::from_iter(names.map(|names| html!(ctx.language, key, names = names)));
    let link = (!away.is_empty()).then(|| ctx.link_to_private("button-private"));
    let pause = if state.is_deserted { Vec::new() } else { status::pause_lines(ctx, state) };
    let content = Content::of([pause, away, status::free_seats(ctx, state)]);
    (!content.html.is_empty()).then(|| {
        content
            .row(status::pause_buttons(ctx, state))
            .row(link)
            .row(status::take_over_button(ctx, state))
    })
}

/// The same notice, once its cause has gone.
pub fn notice_cleared(ctx: &RenderContext) -> Content {
    Content::text(html!(ctx.language, "away-nobody"))
}

/// The same notice, once the match has ended.
pub fn notice_after_match(ctx: &RenderContext) -> Content {
    Content::text(html!(ctx.language, "away-past"))
}

pub fn restored(ctx: &RenderContext, commitment: Option<Commitment>) -> Content {
    Content::of([
        vec![html!(ctx.language, "restored")],
        fair_deal::code_line(ctx.language, commitment),
    ])
}

/// In private, the choices in a lobby whose group cannot be written to.
pub fn lobby_cut_off(ctx: &RenderContext) -> Content {
    Content::of([[hand::title(ctx), vec![html!(ctx.language, "cut-off-lobby")]].concat()])
        .row([ctx.button("button-begin", TableAction::Begin)])
        .row([ctx.button("button-leave", TableAction::Leave)])
}

/// Away from the table's own chat, the notice names its group.
pub fn damaged(ctx: &RenderContext, at_the_table: bool) -> Content {
    let notice = html!(ctx.language, "damaged");
    if at_the_table {
        Content::text(notice).row([ctx.new_table_button()])
    } else {
        Content::of([[hand::title(ctx), vec![notice]].concat()])
    }
}
