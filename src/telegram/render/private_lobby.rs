//! A lobby as one guest sees it in private: a table by invitation, or a rematch.

use super::{Button, Content, RenderContext, hand, invitation, lobby, settings};
use crate::{
    i18n::{html, plain},
    table::{ANSWER_MINUTES, Command, Home, Lobby, Pace, Presence, Right},
    telegram::action::{Action, Link, TableAction},
};

pub fn open(ctx: &RenderContext, lobby: &Lobby) -> Option<Content> {
    let (language, table, guest) = (ctx.language, &ctx.table, ctx.table.guest()?);
    let heading = if lobby.previous.is_some() { "rematch-title" } else { "invitation-title" };
    let top =
        [vec![html!(language, heading)], hand::title(ctx), lobby::overview(ctx, lobby)].concat();
    let answers = match guest.presence {
        Presence::Invited { .. } => Some(("button-accept", "button-decline")),
        Presence::Asked { .. } => Some(("button-here", "button-leave")),
        _ => None,
    };
    if let Some((yes, no)) = answers {
        let answers = [ctx.button(yes, TableAction::Sit), ctx.button(no, TableAction::Leave)];
        return Some(Content::of([top, question(ctx, lobby, guest.presence)]).row(answers));
    }
    let link = table.invite_code.filter(|_| lobby.has_room());
    let link = link.map(|code| Link::Join(code).url(&ctx.bot_name));
    let may_set_up = table.access.allows(Right::SetUp);
    let next = match &link {
        Some(link) if may_set_up => html!(language, "invitation-link", link = link),
        Some(link) => html!(language, "invitation-guest", link = link),
        None if lobby.has_room() => html!(language, "rematch-free-seat"),
        None => html!(language, "rematch-waiting"),
    };
    if lobby.unfolded && may_set_up {
        let content = Content::of([top, settings::legend(language)]);
        let content = settings::with_lobby_rows(content, ctx);
        return Some(content.row([ctx.button("button-done", TableAction::Fold)]));
    }
    let share = link.map(|link| invitation::share_button(language, &link));
    let removals = table.commands.iter().filter_map(|&command| {
        let Command::Remove(person) = command else { return None };
        let label = plain!(language, "button-remove", name = ctx.name_of(person));
        Some(Button::labelled(label, Action::Remove(table.id, person)))
    });
    let setup = may_set_up.then(|| ctx.button("button-settings", TableAction::Unfold));
    let content = Content::of([top, vec![next]])
        .row(share)
        .row(table.offers(Command::Begin).then(|| ctx.button("button-begin", TableAction::Begin)))
        .row(removals)
        .row(ctx.app_button())
        .row(setup.into_iter().chain([ctx.button("button-leave", TableAction::Leave)]));
    Some(content)
}

fn question(ctx: &RenderContext, lobby: &Lobby, presence: Presence) -> Vec<String> {
    let language = ctx.language;
    if let Presence::Asked { .. } = presence {
        return vec![html!(language, "invitation-still-there")];
    }
    let has_played = ctx.table.viewer.is_some_and(|person| lobby.has_played(person));
    let ask = if has_played { "rematch-ask" } else { "rematch-your-turn" };
    let is_slow = lobby.previous.is_some() && ctx.table.setup.pace == Pace::Relaxed;
    let held = (!is_slow).then(|| html!(language, "rematch-held", minutes = ANSWER_MINUTES));
    [html!(language, ask)].into_iter().chain(held).collect()
}

/// For someone who has lost their seat, or given it up. `None` if they have one again.
pub fn unseated(ctx: &RenderContext) -> Option<Content> {
    let table = Some(&ctx.table).filter(|table| !table.is_seated())?;
    let may_return = table.lobby().is_some() && table.offers(Command::Sit { any_computer: false });
    let key = match table.is_open() {
        false => "lobby-closed",
        true if table.is_barred => "unseated-removed",
        true if may_return => "unseated-may-return",
        true => "unseated",
    };
    let is_on_their_own = !may_return && table.home == Home::Invitation;
    let content = Content::of([[hand::title(ctx), vec![html!(ctx.language, key)]].concat()])
        .row(may_return.then(|| ctx.button("button-sit", TableAction::Sit)))
        .row(is_on_their_own.then(|| Button::invite(ctx.language)));
    Some(content)
}

/// For the player who makes room in a rematch. `None` if they have a seat after all.
pub fn sits_out(ctx: &RenderContext) -> Option<Content> {
    (ctx.table.is_open() && !ctx.table.is_seated()).then(|| {
        Content::of([[hand::title(ctx), vec![html!(ctx.language, "rematch-sits-out")]].concat()])
            .row([ctx.button("button-stop-waiting", TableAction::Leave)])
            .row(ctx.app_button())
    })
}
