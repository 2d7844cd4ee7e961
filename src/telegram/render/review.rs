//! The review of a match: a player's costliest decisions, each as they saw it then, and the verdict.

use super::{Content, RenderContext, cards, hand, round};
use crate::{
    ai::review::{Mistake, Review},
    game::Move,
    i18n::{self, escape, html},
};

const LONGEST_TEXT: usize = 4096;

/// `about` says which match it is. Late tricks of large hands may leave no room for the earlier ones.
pub fn review(
    ctx: &RenderContext,
    about: Vec<String>,
    Review { mistakes, verdict }: &Review,
) -> Content {
    let language = ctx.language;
    let mut top = vec![html!(language, "review-title")];
    top.extend(about);
    top.push(match (verdict.decisions, mistakes.len()) {
        (0, _) => html!(language, "review-empty"),
        (decisions, 0) => html!(language, "review-clean", decisions = decisions),
        (decisions, shown) => html!(language, "review-found", decisions = decisions, shown = shown),
    });
    let mut end = Vec::new();
    if verdict.decisions > 0 {
        end = i18n::review::verdict(language, verdict);
        end.iter_mut().flatten().for_each(|line| *line = escape(line));
        end[0].insert(0, html!(language, "verdict-title"));
        end.push(vec![html!(language, "review-key")]);
    }
    let page = |with_tricks| {
        let positions =
            (1..).zip(mistakes).map(|(number, one)| mistake(ctx, number, one, with_tricks));
        Content::of([top.clone()].into_iter().chain(positions).chain(end.clone()))
    };
    Some(page(true)).filter(|full| full.fits(LONGEST_TEXT)).unwrap_or_else(|| page(false))
}

fn mistake(ctx: &RenderContext, number: u8, mistake: &Mistake, with_tricks: bool) -> Vec<String> {
    let Mistake { view, made, better, cost, .. } = mistake;
    let (language, me, played) = (ctx.language, Some(view.seat()), view.public().round());
    let mut lines = vec![html!(language, "review-cost", number = number, cost = cost.round())];
    lines.extend(round::standing(ctx, view.public(), me));
    lines.extend(round::folded(&round::tricks(ctx, played, me, 0)).filter(|_| with_tricks));
    lines.extend(hand::hand_in_text(language, view));
    lines.extend(round::first_lead(ctx, played, me));
    lines.extend(round::on_table(ctx, played, me));
    let label = match made {
        Move::Bid(_) => "review-your-bid",
        Move::Play(_) if played.trick().leader() == view.seat() => "review-your-lead",
        Move::Play(_) => "review-your-play",
    };
    lines.push(html!(language, label, choice = cards::in_prose(language, *made)));
    lines.push(html!(language, "review-better", choice = cards::in_prose(language, *better)));
    lines.extend(i18n::review::chances(language, mistake).map(|line| escape(&line)));
    lines.push(format!("💡 {}", escape(&i18n::review::reason(ctx.wording(), mistake))));
    lines
}
