//! The deal of the day: a person's result, a group's standings, and the reminder.

use std::cmp::Reverse;

use super::{Button, Content, Target, cards, names, top};
use crate::{
    i18n::{daily, escape, html, league, plain},
    service::history::{DailyLeader, DailyResult},
    stats::{Board, DailyRound},
    table::{Day, Language, TableId, daily_setup},
    telegram::action::{Action, Link, Page, TableAction, share_link},
};

const LONGEST_MESSAGE: usize = 4096;

fn title(language: Language, day: Day) -> String {
    format!("📅 <b>{}</b>", daily::name(language, day))
}

pub fn play_button(language: Language) -> Button {
    Button::new(language, "button-daily", Action::Daily)
}

pub fn result(
    language: Language,
    result: &DailyResult,
    is_reminded: bool,
    bot_name: &str,
) -> Content {
    let &DailyResult { day, table, streak, rank, .. } = result;
    let line = |name: String, rounds| {
        let total = DailyRound::total(rounds);
        (total, format!("{} — {total}", escape(&name)))
    };
    let (total, own) = line(plain!(language, "you"), &result.own);
    let mut lines = vec![(total, format!("<b>{own}</b>"))];
    lines.push(line(plain!(language, "daily-expert-seated"), &result.expert));
    let friends = names::labels(language, &result.friends, names::WIDE);
    lines.extend(
        friends.into_iter().zip(&result.friends_rounds).map(|(name, rounds)| line(name, rounds)),
    );
    lines.sort_by_key(|&(total, _)| Reverse(total));

    let link = share_link(&Link::Daily.url(bot_name), &daily::to_share(language, result));
    let at = |key, action| Button::new(language, key, Action::At(table, action));
    Content::of([
        vec![title(language, day), daily::marks(&result.own)],
        lines.into_iter().map(|(_, line)| line).collect(),
        daily::rank(language, rank),
        vec![daily::streak(language, streak), html!(language, "daily-next")],
    ])
    .row([
        Button::new(language, "button-daily-rounds", Action::Page(Page::DailyRounds(day))),
        Button { label: plain!(language, "button-daily-share"), target: Target::Url(link) },
    ])
    .row([at("button-review", TableAction::Review), at("button-score", TableAction::Score)])
    .row((!is_reminded).then(|| Button::new(language, "button-remind", Action::Remind(true))))
}

/// Each round's cards, and what everyone has made of them.
pub fn rounds(language: Language, result: &DailyResult) -> Content {
    let names = names::labels(language, &result.friends, names::WIDTH);
    let with = |friends: usize| {
        let rounds = (0..result.own.len()).map(|at| round(language, result, at, &names[..friends]));
        Content::of([vec![title(language, result.day)]].into_iter().chain(rounds))
    };
    // Very long names can leave no room for the last friends.
    let mut pages = (0..=names.len()).rev().map(with);
    let page = pages.find(|page| page.fits(LONGEST_MESSAGE)).unwrap_or_else(|| with(0));
    page.row([Button::new(language, "button-daily-result", Action::Page(Page::Daily(result.day)))])
}

fn round(language: Language, result: &DailyResult, at: usize, names: &[String]) -> Vec<String> {
    let (own, number) = (result.own[at], at as u8 + 1);
    let tricks = |name: &str, round: DailyRound| {
        let tricks = html!(language, "player-tricks", bid = round.bid, taken = round.taken);
        format!("{}: {tricks}", escape(name))
    };
    let mut heading = html!(language, "daily-round", number = number);
    if daily_setup().rules.multiplier(number) > 1 {
        heading = format!("{heading} ×3");
    }
    let mark = if own.is_exact() { "✅" } else { "❌" };
    let mut lines = vec![
        format!("<b>{heading}</b> · {}", cards::row(language, result.hands[at])),
        format!("{mark} <b>{} · +{}</b>", tricks(&plain!(language, "you"), own), own.points),
    ];
    let expert = plain!(language, "daily-expert");
    let friends = names.iter().zip(&result.friends_rounds);
    for (name, rounds) in [(&expert, &result.expert)].into_iter().chain(friends) {
        lines.extend(rounds.get(at).map(|&other| {
            format!("{} · {}", tricks(name, other), daily::gain(language, own.points, other.points))
        }));
    }
    if let Some(field) = result.field.get(at) {
        let mean = html!(language, "daily-mean", points = field.mean_points);
        lines.push(format!("{mean} · {}", daily::gain(language, own.points, field.mean_points)));
        lines.push(daily::common_bids(language, field));
    }
    lines
}

pub fn standings(language: Language, leaders: &[DailyLeader], day: Day, today: Day) -> Content {
    let people = Vec::from_iter(leaders.iter().map(|leader| leader.identity.clone()));
    let line = |(&DailyLeader { total, streak, .. }, name): (_, String)| {
        let above = leaders.iter().take_while(|other| other.total > total).count();
        let streak = (streak > 1).then(|| html!(language, "daily-streak-short", days = streak));
        let parts = [format!("<b>{total}</b>")].into_iter().chain(streak);
        let mark = top::place_mark(above as u32 + 1, true);
        format!("{mark} {} — {}", escape(&name), Vec::from_iter(parts).join(" · "))
    };
    let names = names::labels(language, &people, names::WIDE);
    let mut lines = Vec::from_iter(leaders.iter().zip(names).map(line));
    lines.extend(leaders.is_empty().then(|| html!(language, "daily-nobody")));
    let tab = |own: Day| {
        let label = league::board_name(language, Board::Day(own), today);
        Button::ticked(own == day, label, Action::Page(Page::Daily(own)))
    };
    let about = format!("<i>{}</i>", html!(language, "daily-about"));
    Content::of([vec![title(language, day)], lines, vec![about]])
        .row([Button::new(language, "button-daily-play", Action::Daily)])
        .row([today.previous(), today].map(tab))
}

/// For someone who asks for today's deal in the middle of an earlier one.
pub fn unfinished(language: Language, table: TableId, day: Day) -> Content {
    let at = |key, action| Button::new(language, key, Action::At(table, action));
    Content::of([vec![title(language, day), html!(language, "daily-earlier")]])
        .row([at("button-go-on", TableAction::PlayOn), at("button-ask-stop", TableAction::AskStop)])
}

pub fn reminder(language: Language, streak: u32) -> Content {
    let streak = (streak > 0).then(|| daily::streak(language, streak));
    Content::of([[html!(language, "daily-reminder")].into_iter().chain(streak).collect()])
        .row([Button::new(language, "button-daily-play", Action::Daily)])
        .row([Button::new(language, "button-no-reminders", Action::Remind(false))])
}
