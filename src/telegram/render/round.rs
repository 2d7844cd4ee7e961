//! A round's message in the group, and the lines that a hand shares with it.
//!
//! Where a function takes `reader`, that seat is called "you".

use super::{Content, RenderContext, cards, status};
use crate::{
    game::{Move, PublicView, Round, Rules, Seat, Suit, Trick},
    i18n::{escape, html, plain},
    table::MatchView,
    telegram::action::TableAction,
};

pub fn heading(ctx: &RenderContext, rules: Rules, round: &Round) -> String {
    let language = ctx.language;
    let number = html!(language, "round-number", number = round.number(), rounds = rules.rounds());
    let mut parts =
        vec![format!("<b>{number}</b>"), html!(language, "round-cards", count = round.hand_size())];
    parts.extend((rules.multiplier(round.number()) > 1).then(|| html!(language, "round-triple")));
    parts.join(" · ")
}

fn who(ctx: &RenderContext, seat: Seat, reader: Option<Seat>) -> String {
    if reader == Some(seat) { html!(ctx.language, "you") } else { escape(ctx.name(seat)) }
}

/// The heading and the trump, each player's bid and tricks, what the bids add up to, and the score.
pub fn standing(ctx: &RenderContext, view: &PublicView, reader: Option<Seat>) -> Vec<String> {
    let (language, round) = (ctx.language, view.round());
    let (totals, taken) = (view.sheet().totals(), round.taken());
    let mut about = vec![html!(language, "round-trump", suit = cards::suit(Suit::TRUMP))];
    about.extend(round.is_bidding().then(|| match reader == Some(round.dealer()) {
        true => html!(language, "you-deal"),
        false => html!(language, "round-dealer", name = ctx.name(round.dealer())),
    }));
    let mut lines = vec![heading(ctx, view.rules(), round), about.join(" · ")];
    for seat in Seat::ALL {
        let progress = match round.bids()[seat] {
            None => html!(language, "player-no-bid"),
            Some(bid) if round.is_bidding() => html!(language, "player-bid", bid = bid),
            Some(bid) => html!(language, "player-tricks", taken = taken[seat], bid = bid),
        };
        lines.push(format!("{}: {progress}", who(ctx, seat, reader)));
    }
    let bids = round.bids().0.into_iter().flatten().reduce(|sum, bid| sum + bid);
    lines.extend(
        bids.map(|bids| html!(language, "round-bids", bids = bids, tricks = round.hand_size())),
    );
    let totals =
        Seat::ALL.map(|seat| format!("{}\u{a0}{}", mention(ctx, seat, reader), totals[seat]));
    lines.extend(
        (round.number() > 1).then(|| html!(language, "round-totals", totals = totals.join(", "))),
    );
    lines
}

/// Each player's tricks, bid, points and total after a finished round.
pub fn results(
    ctx: &RenderContext,
    view: &PublicView,
    round: &Round,
    reader: Option<Seat>,
) -> Vec<String> {
    let mut sheet = view.sheet();
    sheet.rounds.truncate(round.number().into());
    let (totals, Some(score)) = (sheet.totals(), round.score()) else { return Vec::new() };
    let line = |seat| {
        let (taken, bid) = (score.taken[seat], score.bids[seat]);
        let mark = if taken == bid { "✅" } else { "❌" };
        let tricks = html!(ctx.language, "player-tricks", taken = taken, bid = bid);
        let name = who(ctx, seat, reader);
        format!("{mark} {name}: {tricks} · +{} → <b>{}</b>", score.points[seat], totals[seat])
    };
    Seat::ALL.map(line).into()
}

/// A name within a sentence. Plain text.
fn mention(ctx: &RenderContext, seat: Seat, reader: Option<Seat>) -> String {
    if reader == Some(seat) {
        plain!(ctx.language, "you-inline")
    } else {
        ctx.name(seat).to_owned()
    }
}

/// A trick's cards, each after its player's name. If it is complete, its taker's is in bold.
fn named_cards(ctx: &RenderContext, trick: &Trick, reader: Option<Seat>) -> String {
    let named = trick.plays().map(|(seat, play)| {
        let card = cards::in_prose(ctx.language, Move::Play(play));
        // A no-break space keeps a card with its player when the line wraps.
        let text = escape(&format!("{}\u{a0}{card}", mention(ctx, seat, reader)));
        if trick.turn().is_none() && trick.taker() == seat {
            format!("<b>{text}</b>")
        } else {
            text
        }
    });
    named.collect::<Vec<_>>().join(", ")
}

/// Who will lead the first trick. It is shown only during the bidding.
pub fn first_lead(ctx: &RenderContext, round: &Round, reader: Option<Seat>) -> Option<String> {
    let leader = || mention(ctx, round.trick().leader(), reader);
    round.is_bidding().then(|| html!(ctx.language, "first-lead", name = leader()))
}

pub fn on_table(ctx: &RenderContext, round: &Round, reader: Option<Seat>) -> Option<String> {
    let cards = named_cards(ctx, round.trick(), reader);
    (!cards.is_empty()).then(|| format!("{} {cards}", html!(ctx.language, "on-table")))
}

pub fn waiting_for(ctx: &RenderContext, round: &Round, turn: Seat) -> String {
    let key = if round.is_bidding() { "turn-bid" } else { "turn-play" };
    format!("⏳ {}", html!(ctx.language, key, name = ctx.name(turn)))
}

/// The tricks from the index `from` on, each in two lines: who has taken it, and who played what.
pub fn tricks(
    ctx: &RenderContext,
    round: &Round,
    reader: Option<Seat>,
    from: usize,
) -> Vec<String> {
    let lines = |(number, trick): (u8, &Trick)| {
        let taker = match reader == Some(trick.taker()) {
            true => html!(ctx.language, "trick-yours", number = number),
            false => {
                html!(ctx.language, "trick-taker", number = number, name = ctx.name(trick.taker()))
            }
        };
        [taker, named_cards(ctx, trick, reader)]
    };
    (1..).zip(round.tricks()).skip(from).flat_map(lines).collect()
}

/// These lines in a quote that a tap unfolds.
pub fn folded(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("<blockquote expandable>{}</blockquote>", lines.join("\n")))
}

/// The last trick, under the earlier ones, which are folded.
fn tricks_so_far(ctx: &RenderContext, round: &Round) -> Vec<String> {
    let mut earlier = tricks(ctx, round, None, 0);
    let last = earlier.split_off(earlier.len().saturating_sub(2));
    folded(&earlier).into_iter().chain(last).collect()
}

pub fn live(ctx: &RenderContext, state: &MatchView) -> Content {
    let view = &state.public;
    let round = view.round();
    let mut last = Vec::from_iter(on_table(ctx, round, None));
    last.extend(status::pause_lines(ctx, state));
    last.extend(
        view.turn().filter(|_| state.pause.is_none()).map(|turn| waiting_for(ctx, round, turn)),
    );
    last.extend(status::clock_line(ctx, state, None));
    let down = ctx.button("button-down", TableAction::Show);
    Content::of([
        standing(ctx, view, None),
        status::lines(ctx, state),
        tricks_so_far(ctx, round),
        status::remarks(ctx, state),
        last,
    ])
    .row(status::pause_buttons(ctx, state))
    .row(status::more_time_button(ctx, state).or(status::hand_over_button(ctx, state, None)))
    .row(status::take_over_button(ctx, state))
    .row(ctx.app_button())
    .row([ctx.button("button-cards", TableAction::Cards), ctx.link_to_private("button-move")])
    .row([ctx.button("button-score", TableAction::Score), down])
}

/// The round in which a match was stopped.
pub fn stopped(ctx: &RenderContext, view: &PublicView) -> Content {
    let round = view.round();
    let last = on_table(ctx, round, None).into_iter().chain([html!(ctx.language, "match-stopped")]);
    Content::of([standing(ctx, view, None), tricks_so_far(ctx, round), last.collect()])
}

/// A finished round, as it stays in the group.
pub fn finished(ctx: &RenderContext, view: &PublicView, round: &Round) -> Content {
    let mut lines = vec![heading(ctx, view.rules(), round)];
    lines.extend(results(ctx, view, round, None));
    lines.extend(folded(&tricks(ctx, round, None, 0)));
    Content::of([lines])
}
