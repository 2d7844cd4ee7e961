//! A person's stats against one kind of opposition.

use std::cmp::Reverse;

use super::{Button, Content, names, settings};
use crate::{
    i18n::{escape, html, plain},
    service::history::{Rival, Stats},
    stats::{Bids, Opposition, PlayerStats, Scores},
    table::{Language, Setting},
    telegram::action::{Action, Page},
};

const MOST_KINDS_OF_MATCH: usize = 8;
const COLUMNS: [&str; 5] =
    ["stats-size", "stats-rounds", "stats-exact", "stats-over", "stats-under"];

fn percent(part: u32, whole: u32) -> u64 {
    (200 * u64::from(part) + u64::from(whole)) / (2 * u64::from(whole.max(1)))
}

pub fn empty(language: Language, in_group: bool) -> Content {
    let key = if in_group { "stats-empty-group" } else { "stats-empty" };
    Content::text(html!(language, key)).row([Button::new_game(language, in_group)])
}

pub fn page(language: Language, stats: &Stats, in_group: bool) -> Content {
    let Stats { person, identity, opposition, sums, rivals, oppositions } = stats;
    // All in one list, so that a rival of the same name is told apart.
    let everyone = [identity].into_iter().chain(rivals.iter().map(|rival| &rival.identity));
    let mut names = names::labels(language, &Vec::from_iter(everyone.cloned()), names::WIDE);
    let name = names.remove(0);
    let against = match *opposition {
        Opposition::People => html!(language, "stats-people"),
        Opposition::Computers(level) => html!(language, "bots-level", level = level.to_string()),
    };
    let title =
        html!(language, if in_group { "stats-title-group" } else { "stats-title" }, name = name);
    let tab = |&tab: &Opposition| {
        let label = match tab {
            Opposition::People => plain!(language, "button-people"),
            Opposition::Computers(level) => settings::label(language, Setting::Level(level)),
        };
        Button::ticked(tab == *opposition, label, Action::Page(Page::Stats(*person, tab)))
    };
    let tabs = oppositions.iter().filter(|_| oppositions.len() > 1).map(tab).collect();
    Content::of([
        vec![title, against],
        matches(language, sums),
        scores(language, &sums.scores),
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
    let mut scores = scores.to_vec();
    scores.sort_by_key(|one| (Reverse(one.matches), Reverse(one.rules.top())));
    let lines = |&Scores { rules, hinted, matches, sum, best }: &Scores| {
        let kind = [
            Some(html!(language, "rounds", count = rules.rounds())),
            Some(html!(language, "matches", count = matches)),
            settings::house_rules(language, rules),
            settings::opposition(language, None, hinted),
        ];
        let mean = (sum as f64 / f64::from(matches)).round();
        [
            Vec::from_iter(kind.into_iter().flatten()).join(" · "),
            html!(language, "stats-score", mean = mean, best = best),
        ]
    };
    let heading = scores.first().map(|_| html!(language, "stats-scores"));
    heading.into_iter().chain(scores.iter().take(MOST_KINDS_OF_MATCH).flat_map(lines)).collect()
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
