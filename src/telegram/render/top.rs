//! A group's leaderboards, and a person's own places in them.

use super::{Button, Content, MEDALS, names};
use crate::{
    i18n::{escape, html, plain},
    service::history::{Board, Leader, OwnPlaces, Top},
    stats::{Month, PLACE_POINTS},
    table::Language,
    telegram::action::{Action, Page},
};

fn month_name(language: Language, month: Month) -> String {
    plain!(language, "month", number = month.number())
}

pub fn page(language: Language, Top { board, leaders, months }: &Top) -> Content {
    let title = match *board {
        Board::Month(month) => {
            html!(language, "top-month", month = month_name(language, month), year = month.year())
        }
        Board::AllTime => html!(language, "top-all"),
        Board::Rating => html!(language, "top-rating"),
    };
    let identities: Vec<_> = leaders.iter().map(|leader| leader.identity.clone()).collect();
    let line = |(leader, name): (&Leader, String)| {
        let place = leaders.iter().take_while(|other| other.points > leader.points).count();
        let medal = MEDALS.get(place).filter(|_| leader.points > 0);
        let medal = medal.map_or(format!("{}.", place + 1), |&medal| medal.into());
        let points = match board {
            Board::Rating => {
                format!("<b>{}{}</b>", leader.points, if leader.is_provisional { "?" } else { "" })
            }
            _ => html!(language, "top-points", points = leader.points),
        };
        let matches = html!(language, "matches", count = leader.matches);
        format!("{medal} {} — {points} · {matches}", escape(&name))
    };
    let mut lines: Vec<_> =
        leaders.iter().zip(names::labels(language, &identities, names::WIDE)).map(line).collect();
    lines.extend(leaders.is_empty().then(|| html!(language, "top-empty")));
    let [first, second, _] = PLACE_POINTS;
    let key = match board {
        Board::Rating => html!(language, "top-rating-key"),
        _ => html!(language, "top-points-key", first = first, second = second),
    };
    let tab = |label, own| Button::ticked(own == *board, label, Action::Page(Page::Top(own)));
    let months = months.iter().map(|&month| tab(month_name(language, month), Board::Month(month)));
    let others = [
        tab(plain!(language, "button-all-time"), Board::AllTime),
        tab(plain!(language, "button-rating"), Board::Rating),
    ];
    Content::of([vec![title], lines, vec![key]]).grid(months.chain(others).collect(), 3)
}

pub fn own_places(language: Language, groups: &[OwnPlaces], now: Month, bot_name: &str) -> Content {
    if groups.is_empty() {
        return Content::text(html!(language, "top-no-groups"))
            .row([Button::add_to_group(language, bot_name)])
            .row([Button::new(language, "button-stats", Action::Stats)]);
    }
    let paragraph = |OwnPlaces { venue, this_month, all_time, rating }: &OwnPlaces| {
        let title = escape(&names::table_title(language, venue, None));
        let place = |period: String, standing: Option<(u32, u32)>| {
            standing.map(|(place, points)| {
                html!(language, "top-own-place", period = period, place = place, points = points)
            })
        };
        let lines = [
            Some(format!("<b>{title}</b>")),
            place(month_name(language, now), *this_month),
            place(plain!(language, "button-all-time"), *all_time),
            rating.map(|own| {
                let key =
                    if own.is_provisional() { "top-own-provisional" } else { "top-own-rating" };
                html!(language, key, rating = own.points())
            }),
        ];
        lines.into_iter().flatten().collect()
    };
    let [title, key] = ["top-own", "top-own-key"].map(|key| vec![html!(language, key)]);
    Content::of([title].into_iter().chain(groups.iter().map(paragraph)).chain([key]))
}
