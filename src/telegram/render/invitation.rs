//! An invitation as those see it who have no seat yet: after its link, and on a card in another chat.

use super::{Button, Content, RenderContext, Target, lobby, names};
use crate::{
    i18n::{escape, html, plain},
    service::Identity,
    table::{Command, InviteCode, Language, Phase},
    telegram::action::{Action, Link, TableAction, share_link},
};

/// Who is at an open table, with a button to sit down or else to wait.
fn summary(ctx: &RenderContext, code: InviteCode) -> Option<(Content, bool)> {
    let language = ctx.language;
    let (lines, has_seat) = match &ctx.table.phase {
        Phase::Lobby(lobby) => (lobby::overview(ctx, lobby), lobby.guests.len() < 3),
        Phase::Playing(_) => (lobby::overview_of_match(ctx), false),
        Phase::Closed { .. } | Phase::Over(_) => return None,
    };
    let (last, button) = match has_seat {
        true => ("invitation-about", Button::new(language, "button-sit", Action::Join(code))),
        false => ("invitation-full", Button::new(language, "button-wait", Action::Queue(code))),
    };
    let top = [vec![html!(language, "invitation-title")], lines].concat();
    Some((Content::of([top, vec![html!(language, last)]]).row([button]), has_seat))
}

/// The answer to an invitation's link.
pub fn preview(ctx: &RenderContext, code: InviteCode) -> Content {
    match summary(ctx, code) {
        Some((content, true)) => content.row(ctx.app_button_with(code)),
        Some(_) if ctx.table.offers(Command::Leave) => waiting(ctx),
        Some((content, false)) => content.row([Button::own_table(ctx.language)]),
        None => gone(ctx.language),
    }
}

fn waiting(ctx: &RenderContext) -> Content {
    Content::text(html!(ctx.language, "invitation-waiting"))
        .row([ctx.button("button-stop-waiting", TableAction::Leave)])
        .row(ctx.app_button())
}

/// Opens Telegram's choice of a chat to send the link to.
pub fn share_button(language: Language, link: &str) -> Button {
    let target = Target::Url(share_link(link, &plain!(language, "invitation-words")));
    Button { label: plain!(language, "button-share"), target }
}

/// The same for a code that has ended and for one that never was.
pub fn gone(language: Language) -> Content {
    Content::text(html!(language, "notice-invitation-gone")).row([Button::own_table(language)])
}

/// The card that inline mode has posted, as its table now stands.
pub fn card(ctx: &RenderContext, code: InviteCode) -> Content {
    let own_table = Button::link(ctx.language, "button-own-table", Link::Invite, &ctx.bot_name);
    match summary(ctx, code) {
        Some((content, true)) => content,
        Some((content, false)) => content.row([own_table]),
        None => Content::text(html!(ctx.language, "lobby-closed")).row([own_table]),
    }
}

/// The card before anyone has tapped it, when there is no table yet.
pub fn first_card(language: Language, host: Identity, code: InviteCode) -> Content {
    let host = escape(&names::labels(language, &[host], names::WIDTH)[0]);
    let seats = [host, html!(language, "lobby-free"), html!(language, "lobby-free")];
    let top = [html!(language, "invitation-title")].into_iter().chain(lobby::numbered(seats));
    Content::of([top.collect(), vec![html!(language, "invitation-about")]]).row([Button::new(
        language,
        "button-sit",
        Action::Join(code),
    )])
}

/// What inline mode offers someone who types the bot's name.
#[derive(Clone)]
pub enum InlineOffer {
    Card {
        title: String,
        description: String,
        content: Content,
    },
    /// A button that leads to the bot, for someone to whom it could send no cards.
    Start {
        label: String,
    },
}

impl InlineOffer {
    pub fn card(language: Language, content: Content) -> Self {
        let [title, description] =
            ["inline-title", "inline-about"].map(|key| plain!(language, key));
        Self::Card { title, description, content }
    }

    pub fn start(language: Language) -> Self {
        Self::Start { label: plain!(language, "inline-start") }
    }
}
