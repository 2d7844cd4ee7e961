//! A round of a match that is over, with every hand as it was dealt.

use super::{Button, Content, RenderContext, cards, round};
use crate::{
    game::{Match, Seat},
    i18n::{escape, html, plain},
    telegram::action::{Action, Page},
};

/// `None` unless the match has had this round. `about` says which match it is.
pub fn page(ctx: &RenderContext, about: Vec<String>, game: &Match, number: u8) -> Option<Content> {
    let (language, table) = (ctx.language, &ctx.table);
    let (view, index) = (game.public_view(), usize::from(number.checked_sub(1)?));
    let (played, deal) = view.rounds().zip(game.deals()).nth(index)?;
    let hand = |seat: Seat| {
        let mut parts = vec![format!("<b>{}</b>", escape(ctx.name(seat)))];
        parts.extend(played.bids()[seat].map(|bid| html!(language, "player-bid", bid = bid)));
        parts.extend((seat == played.dealer()).then(|| html!(language, "player-deals")));
        [parts.join(" · "), cards::row(language, deal.hand(seat))]
    };
    let mut tricks = round::tricks(ctx, played, None, 0);
    tricks.extend(round::on_table(ctx, played, None));
    let mut ending = round::results(ctx, view, played, None);
    ending.extend((!played.is_over()).then(|| html!(language, "match-stopped")));

    let page_button = |label, page| Button::labelled(label, Action::Page(page));
    let other = |label, other: u8| {
        (1..=view.round().number())
            .contains(&other)
            .then(|| page_button(label, Page::Round(table.id, other)))
    };
    let buttons = [
        other(format!("‹ {}", number - 1), number - 1),
        Some(page_button(plain!(language, "button-score"), Page::Sheet(table.id))),
        other(format!("{} ›", number + 1), number + 1),
    ];
    let top = [vec![round::heading(ctx, view.rules(), played)], about].concat();
    Some(
        Content::of([top, Seat::ALL.map(hand).concat(), tricks, ending])
            .row(buttons.into_iter().flatten()),
    )
}
