//! A person's stats against one kind of opposition.

use super::{Button, Content, names, top};
use crate::{
    i18n::{choices, escape, html, league, plain},
    service::history::{Rival, Stats},
    stats::{Bids, Opposition, PlayerStats, Scores, percent},
    table::{Day, Language},
    telegram::action::{Action, Page},
};

const COLUMNS: [&str; 5] =
    ["stats-size", "stats-rounds", "stats-exact", "stats-over", "stats-under"];

pub fn empty(language: Language, in_group: bool) -> Content {
    let key = if in_group { "stats-empty-group" } else { "stats-empty" };
    Content::text(html!(language, key)).row([Button::new_game(language, in_group)])
}

pub fn page(language: Language, stats: &Stats, in_group: bool) -> Content {
    titled(language, stats, if in_group { "stats-title-group" } else { "stats-title" })
}

/// A player's page that a league's board has led to.
pub fn in_league(language: Language, stats: &Stats, today: Day, in_group: bool) -> Content {
    titled(language, stats, if in_group { "stats-title-group" } else { "stats-title-friends" })
        .row([top::board_button(language, "button-to-top", today)])
}

fn titled(language: Language, stats: &Stats, title: &str) -> Content {
    let Stats { person, opposition, sums, rating, rivals, oppositions, .. } = stats;
    let mut names = names::labels(language, &stats.everyone(), names::WIDE);
    let name = names.remove(0);
    let against = match *opposition {
        Opposition::People => html!(language, "stats-people"),
        Opposition::Computers(level) => html!(language, "bots-level", level = level.to_string()),
    };
    let mut heading = vec![html!(language, title, name = name), against];
    heading.extend(rating.map(|rating| league::rating(language, rating)));
    let tab = |&tab: &Opposition| {
        let label = choices::opposition(language, tab);
        Button::ticked(tab == *opposition, label, Action::Page(Page::Stats(*person, tab)))
    };
    let tabs = oppositions.iter().filter(|_| oppositions.len() > 1).map(tab).collect();
    Content::of([
        heading,
        matches(language, sums),
        scores(language, &sums.commonest_scores()),
        bids(language, sums),
        head_to_head(language, rivals, names),
    ])
    .grid(tabs, 3)
}

fn matches(language: Language, sums: &PlayerStats) -> Vec<String> {
    let &PlayerStats { matches, wins, unfinished, win_streak, .. } = sums;
    let lines = [
        Some(html!(language, "stats-matches", matches = matches)),
        (matches > 0)
            .then(|| html!(language, "stats-wins", wins = wins, share = percent(wins, matches))),
        (wins > 0).then(|| {
            html!(language, "stats-win-streak", now = win_streak.now, best = win_streak.best)
        }),
        (unfinished > 0).then(|| html!(language, "stats-unfinished", count = unfinished)),
    ];
    lines.into_iter().flatten().collect()
}

fn scores(language: Language, scores: &[Scores]) -> Vec<String> {
    let lines = |one: &Scores| {
        let figures = html!(language, "stats-score", mean = one.mean(), best = one.best);
        [choices::kind_of_match(language, one), figures]
    };
    let heading = scores.first().map(|_| html!(language, "stats-scores"));
    heading.into_iter().chain(scores.iter().flat_map(lines)).collect()
}

fn bids(language: Language, sums: &PlayerStats) -> Vec<String> {
    let (all, streak) = (sums.all_bids(), sums.exact_streak);
    if all.rounds() == 0 {
        return Vec::new();
    }
    let line = |[size, rounds, exact, over, under]: [String; 5]| {
        format!("{size:>4}{rounds:>6}{exact:>6}{over:>8}{under:>8}")
    };
    let row = |label: String, bids: Bids| {
        let share = |part| format!("{}%", percent(part, bids.rounds()));
        line([
            label,
            bids.rounds().to_string(),
            share(bids.exact),
            share(bids.over),
            share(bids.under),
        ])
    };
    let by_size = (1..).zip(sums.bids).filter(|(_, bids)| bids.rounds() > 0);
    let mut table = vec![
        line(COLUMNS.map(|key| plain!(language, key))),
        row(plain!(language, "stats-all"), all),
    ];
    table.extend(by_size.map(|(size, bids): (u8, _)| row(size.to_string(), bids)));
    vec![
        html!(language, "stats-bids", share = percent(all.exact, all.rounds())),
        html!(language, "stats-exact-streak", now = streak.now, best = streak.best),
        format!("<pre>{}</pre>", escape(&table.join("\n"))),
    ]
}

fn head_to_head(language: Language, rivals: &[Rival], names: Vec<String>) -> Vec<String> {
    let line = |(&Rival { won, drawn, lost, .. }, name): (_, String)| {
        html!(language, "stats-rival", name = name, won = won, lost = lost, drawn = drawn)
    };
    let lines = rivals.iter().zip(names).map(line);
    rivals.first().map(|_| html!(language, "stats-rivals")).into_iter().chain(lines).collect()
}
