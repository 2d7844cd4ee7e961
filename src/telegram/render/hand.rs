//! A player's private message: all that they need to move, and what happened since they last did.

use std::cmp::Ordering;

use super::{
    Button, Content, RenderContext, Target, cards, fair_deal,
    keyboard::{self, ACROSS},
    names,
    outcome::Ending,
    round, settings, status,
};
use crate::{
    game::{Cards, Round, Seat, SeatView, Suit},
    i18n::{escape, html, lesson, plain},
    table::{Language, MatchView, OwnSeat},
    telegram::action::{Action, TableAction},
};

/// Parts the round that has ended from the one that begins.
const RULE: &str = "━━━━━━━━━━━━";

pub fn playing(ctx: &RenderContext, state: &MatchView, own: &OwnSeat) -> Content {
    let view = &own.cards;
    let (language, public, me) = (ctx.language, view.public(), view.seat());
    let round = public.round();
    let must_bid = round.bids()[me].is_none();
    let (last_round, last_trick) = own.activity.last_chosen;
    let is_idle = state.stand_ins[me];
    let has_not_seen = must_bid || (!is_idle && last_round + 1 == round.number());
    let previous = public.rounds().nth_back(1).filter(|_| has_not_seen);
    let mut top = title(ctx);
    top.extend(previous.into_iter().flat_map(|previous| [recap(ctx, previous, own), RULE.into()]));
    top.extend(round::standing(ctx, public, Some(me)));
    top.extend(settings::house_rules(language, public.rules()).filter(|_| !ctx.table.is_lesson));
    let is_untouched_solo = ctx.table.is_solo_game() && public.moves_by(me) == 0;
    top.extend(settings::opposition(
        language,
        ctx.level().filter(|_| is_untouched_solo),
        ctx.is_hinted(),
    ));

    let mut notes = Vec::from_iter(state.is_restored.then(|| html!(language, "restored")));
    notes.extend(status::lines(ctx, state));
    notes.extend(ctx.table.is_cut_off.then(|| html!(language, "cut-off")));
    match own.activity.misses {
        _ if state.pause.is_some() => {}
        _ if is_idle => notes.push(html!(language, "you-are-idle")),
        1 => notes.push(html!(language, "you-missed")),
        _ => {}
    }

    let is_playing = state.pause.is_none() && !is_idle;
    let unseen = if last_round == round.number() { last_trick.into() } else { 0 };
    let tricks = last_tricks(ctx, round, me, if is_idle { usize::MAX } else { unseen });
    let in_text = (must_bid || !is_playing).then(|| hand_in_text(language, view));
    let teaching = if ctx.table.is_lesson { lesson::note(language, own) } else { Vec::new() };
    let teaching = teaching.iter().map(|line| format!("🎓 {line}")).collect();
    // A group is shown the code on its lobby. After that it is behind a button.
    let is_unseen = !ctx.has_group() && round.number() == 1 && must_bid;
    let code =
        fair_deal::code_line(language, state.commitment.filter(|_| is_unseen || state.is_restored));
    let (votes, talk) = (status::vote_lines(ctx, state), status::remarks(ctx, state));
    let paragraphs = [top, code, notes, votes, tricks, talk, teaching, in_text.unwrap_or_default()];
    // Optional rows go above the cards. A chat is anchored at the bottom, so the cards then never move.
    let content = Content::of(paragraphs.into_iter().chain([current_trick(ctx, state, own)]))
        .row(status::vote_buttons(ctx, state, Some(me)))
        .row(status::hand_over_button(ctx, state, Some(me)));
    let content = if is_untouched_solo { settings::with_levels(content, ctx) } else { content };
    let content = match state.pause {
        Some(_) => content.row(status::pause_buttons(ctx, state)),
        None if is_idle => content.row([ctx.button("button-back", TableAction::Back)]),
        None if must_bid => content.grid(keyboard::bids(ctx, view), ACROSS),
        None => {
            content.rows(keyboard::suited_cards(ctx, view)).grid(keyboard::wild_cards(ctx, view), 2)
        }
    };
    content
        .row(keyboard::remarks(ctx))
        .row(last_row(ctx, state, is_untouched_solo))
        .row(ctx.app_button())
}

fn last_row(ctx: &RenderContext, state: &MatchView, is_untouched_solo: bool) -> Vec<Button> {
    let language = ctx.language;
    if ctx.table.is_lesson {
        let rules = Button::new(language, "button-rules", Action::Rules);
        return vec![rules, ctx.button("button-leave-lesson", TableAction::Leave)];
    }
    let link_to_group = ctx
        .link_to_group
        .clone()
        .map(|link| Button { label: plain!(language, "button-group"), target: Target::Url(link) });
    let setup = || Button::new(language, "button-settings", Action::SoloSetup);
    let hint = ctx.table.is_solo_game().then(|| ctx.button("button-hint", TableAction::Hint));
    let middle = status::more_time_button(ctx, state).or(link_to_group).or(hint);
    // Before the first move there is no score to show.
    let first =
        if is_untouched_solo { setup() } else { ctx.button("button-score", TableAction::Score) };
    let menu = Button::labelled("⋯".into(), Action::At(ctx.table.id, TableAction::Menu));
    [first].into_iter().chain(middle).chain([menu]).collect()
}

/// The trick in play, and what it waits for.
fn current_trick(ctx: &RenderContext, state: &MatchView, own: &OwnSeat) -> Vec<String> {
    let view = &own.cards;
    let (language, me, round) = (ctx.language, view.seat(), view.public().round());
    let mut lines = Vec::from_iter(round::first_lead(ctx, round, Some(me)));
    lines.extend(round::on_table(ctx, round, Some(me)));
    match view.public().turn() {
        _ if state.pause.is_some() => lines.extend(status::pause_lines(ctx, state)),
        Some(turn) if turn != me || state.stand_ins[me] => {
            lines.push(round::waiting_for(ctx, round, turn))
        }
        _ => {
            lines.push(prompt(language, view));
            lines.extend(
                (own.is_forced && ctx.settings.forced_cards)
                    .then(|| html!(language, "your-forced")),
            );
        }
    }
    lines.extend(status::clock_line(ctx, state, Some(me)));
    lines
}

/// The hand's last state. With no group, the result is the next message, so it is not repeated.
pub fn over(ctx: &RenderContext, ending: Ending, own: &OwnSeat) -> Content {
    let view = &own.cards;
    let public = view.public();
    let mut top = title(ctx);
    let last_word = if public.turn().is_some() && ctx.table.is_lesson {
        vec![html!(ctx.language, "lesson-stopped")]
    } else if public.turn().is_some() {
        top.extend(round::standing(ctx, public, Some(view.seat())));
        vec![html!(ctx.language, "match-stopped")]
    } else {
        top.push(recap(ctx, public.round(), own));
        if ctx.has_group() { ending.places } else { Vec::new() }
    };
    let counting = if ctx.has_group() { ending.counting } else { Vec::new() };
    Content::of([top, last_word, counting, ending.shares])
        .row(ctx.has_group().then(|| ctx.button("button-review", TableAction::Review)))
}

/// The hand of someone who has given up their seat. It shows no cards.
pub fn left(ctx: &RenderContext, may_return: bool, counting: Vec<String>) -> Content {
    let key = if may_return { "you-left-free" } else { "you-left" };
    Content::of([[title(ctx), vec![html!(ctx.language, key)]].concat(), counting])
        .row(may_return.then(|| ctx.button("button-return", TableAction::Sit)))
}

/// The cards as plain text, for an alert that only their holder sees.
pub fn peek(language: Language, view: &SeatView, is_awaited: bool) -> String {
    let turn = is_awaited.then(|| format!("\n{}", plain!(language, "peek-turn")));
    hand_in_text(language, view).into_iter().chain(turn).collect::<Vec<_>>().join("\n")
}

pub fn title(ctx: &RenderContext) -> Vec<String> {
    let group = || escape(&names::table_title(ctx.language, &ctx.venue, ctx.table.number));
    let is_special = ctx.table.is_lesson || ctx.table.daily.is_some();
    let special = is_special.then(|| format!("<b>{}</b>", ctx.own_table_name()));
    ctx.has_group().then(group).or(special).into_iter().collect()
}

/// How a round ended: its tricks since the player's last tap, at least two, and the points. The
/// player's own outcome comes in bold, outside the quote, as the next round follows with no tap.
fn recap(ctx: &RenderContext, round: &Round, own: &OwnSeat) -> String {
    let (language, public, me) = (ctx.language, own.cards.public(), own.cards.seat());
    let (last_round, last_trick) = own.activity.last_chosen;
    let last_two = round.tricks().len().saturating_sub(2);
    let from =
        if last_round == round.number() { last_two.min(last_trick.into()) } else { last_two };
    let tricks = round::tricks(ctx, round, Some(me), from).join("\n");
    let mut lines = vec![
        format!("<blockquote>{tricks}</blockquote>"),
        format!("<b>{}</b>", html!(language, "round-ended", number = round.number())),
    ];
    lines.extend(round.score().map(|score| {
        let key = match score.taken[me].cmp(&score.bids[me]) {
            Ordering::Equal => "outcome-exact",
            Ordering::Greater => "outcome-over",
            Ordering::Less => "outcome-under",
        };
        html!(language, key, points = score.points[me])
    }));
    lines.extend(round::results(ctx, public, round, Some(me)));
    let verdict = lesson::verdict(language, public, round, me).filter(|_| ctx.table.is_lesson);
    lines.extend(verdict.map(|verdict| format!("🎓 {verdict}")));
    lines.join("\n")
}

/// The last trick, and any before it from the index `unseen` on, in which others moved for the player.
fn last_tricks(ctx: &RenderContext, round: &Round, me: Seat, unseen: usize) -> Vec<String> {
    round::tricks(ctx, round, Some(me), unseen.min(round.tricks().len().saturating_sub(1)))
}

/// A small hand on one line, and a large one with a line for each suit. It has no markup.
pub fn hand_in_text(language: Language, view: &SeatView) -> Vec<String> {
    let (label, wild) =
        (plain!(language, "your-cards"), view.hand() & view.public().rules().wild_cards());
    let suited = Vec::from_iter(view.hand() - wild);
    let mut lines = if suited.is_empty() && !wild.is_empty() {
        Vec::new()
    } else if suited.len() <= ACROSS {
        vec![format!("{label} {}", cards::row(language, suited)).trim_end().to_owned()]
    } else {
        let suits = suited.chunk_by(|a, b| a.suit() == b.suit());
        [label].into_iter().chain(suits.map(|suit| cards::row(language, suit.to_vec()))).collect()
    };
    if !wild.is_empty() {
        lines.push(plain!(language, "your-wild", cards = cards::row(language, wild)));
    }
    lines
}

fn prompt(language: Language, view: &SeatView) -> String {
    let (rules, round) = (view.public().rules(), view.public().round());
    let suited = view.hand() - rules.wild_cards();
    let holds = |suit| !(suited & Cards::of_suit(suit)).is_empty();
    match round.trick().suit() {
        _ if round.is_bidding() => html!(language, "your-bid"),
        None if round.trick().leader() == view.seat() => html!(language, "your-lead"),
        None => html!(language, "your-free-play"),
        Some(led) if holds(led) => html!(language, "your-follow", suit = led.name()),
        Some(_) if rules.must_trump && holds(Suit::TRUMP) => html!(language, "your-trump"),
        Some(led) => html!(language, "your-discard", suit = led.name()),
    }
}
