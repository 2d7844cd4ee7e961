//! A league's boards and honours, and a person's own places in their leagues.

use super::{Button, Content, MEDALS, names};
use crate::{
    i18n::{escape, html, league},
    service::{
        Identity,
        history::{Honours, OwnPlaces, Top},
    },
    stats::{Board, Month, Rank},
    table::{Day, Language},
    telegram::action::{Action, Page},
};

/// A medal, or else the place as a number.
pub(super) fn place_mark(place: u32, has_medal: bool) -> String {
    let medal = MEDALS.get(place as usize - 1).filter(|_| has_medal);
    medal.map_or(format!("{place}."), |&medal| medal.into())
}

/// In private, the league is the reader's own, and says so.
fn heading(language: Language, title: String, in_group: bool) -> Vec<String> {
    [title].into_iter().chain((!in_group).then(|| html!(language, "top-friends"))).collect()
}

pub fn board_button(language: Language, key: &str, today: Day) -> Button {
    Button::new(language, key, Action::Page(Page::Top(Board::Month(Month::of(today)))))
}

pub fn page(language: Language, top: &Top, today: Day, in_group: bool) -> Content {
    let Top { board, leaders, boards } = top;
    let title = match *board {
        Board::Month(month) => league::month_and_year(language, month),
        other => league::board_name(language, other, today),
    };
    let identities = Vec::from_iter(leaders.iter().map(|(identity, _)| identity.clone()));
    let names = names::labels(language, &identities, names::WIDE);
    let line = |(&(_, rank), name): (&(Identity, Rank), &String)| {
        let (mark, value) =
            (place_mark(rank.place, rank.is_qualified), league::value(language, *board, rank));
        let matches = html!(language, "matches", count = rank.matches);
        format!("{mark} {} — <b>{value}</b> · {matches}", escape(name))
    };
    let mut lines = Vec::from_iter(leaders.iter().zip(&names).map(line));
    if let Some(first) = leaders.iter().position(|(_, rank)| !rank.is_qualified) {
        lines.insert(first, html!(language, "top-unqualified"));
    }
    lines.extend(leaders.is_empty().then(|| html!(language, "top-empty")));
    let key = format!("<i>{}</i>", league::key(language, *board));
    let hint = (!leaders.is_empty()).then(|| html!(language, "top-players-hint"));
    let tab = |&own: &Board| {
        let label = league::board_name(language, own, today);
        Button::ticked(own == *board, label, Action::Page(Page::Top(own)))
    };
    let player = |(&(_, rank), name): (&(Identity, Rank), String)| {
        Button::labelled(format!("👤 {name}"), Action::Page(Page::Player(rank.person)))
    };
    let short_names = names::labels(language, &identities, names::WIDTH);
    let title = heading(language, format!("🏆 <b>{title}</b>"), in_group);
    Content::of([title, lines, [key].into_iter().chain(hint).collect()])
        .grid(leaders.iter().zip(short_names).map(player).collect(), 3)
        .grid(boards.iter().map(tab).collect(), 3)
        .row([Button::new(language, "button-honours", Action::Page(Page::Honours))])
        .row(
            (!in_group).then(|| Button::new(language, "button-places", Action::Page(Page::Places))),
        )
}

pub fn honours(language: Language, honours: &Honours, today: Day, in_group: bool) -> Content {
    let Honours { champions, records } = honours;
    let name = names::labeller(language, honours.people(), names::WIDE);
    let champion = |(who, month, rank): &(Identity, Month, Rank)| {
        let (when, score) = (
            league::month_and_year(language, *month),
            league::value(language, Board::AllTime, *rank),
        );
        format!("{when}: {} — {score}", escape(&name(who)))
    };
    let records = records.iter().map(|(who, record)| {
        let feat = league::feat_name(language, record.feat);
        format!("{feat}: <b>{}</b> — {}", record.value, escape(&name(who)))
    });
    let section = |title: &str, lines: Vec<String>, if_empty: &str| {
        let lines = if lines.is_empty() { vec![html!(language, if_empty)] } else { lines };
        [vec![html!(language, title)], lines].concat()
    };
    Content::of([
        Vec::from_iter((!in_group).then(|| html!(language, "top-friends"))),
        section("top-champions", champions.iter().map(champion).collect(), "top-no-champions"),
        section("top-records", records.collect(), "top-empty"),
    ])
    .row([board_button(language, "button-to-top", today)])
}

pub fn own_places(language: Language, all: &[OwnPlaces], today: Day, bot_name: &str) -> Content {
    if all.is_empty() {
        return Content::text(html!(language, "top-no-groups"))
            .row([Button::invite(language)])
            .row([Button::add_to_group(language, bot_name)])
            .row([Button::new(language, "button-stats", Action::Stats)]);
    }
    let paragraph = |OwnPlaces { venue, this_month, all_time, rating, .. }: &OwnPlaces| {
        let title = escape(&names::table_title(language, venue, None));
        let place = |board, rank: Option<Rank>| {
            let (period, rank) = (league::board_name(language, board, today), rank?);
            let score = league::value(language, board, rank);
            Some(html!(
                language,
                "top-own-place",
                period = period,
                place = rank.place,
                score = score
            ))
        };
        let lines = [
            Some(format!("<b>{title}</b>")),
            place(Board::Month(Month::of(today)), *this_month),
            place(Board::AllTime, *all_time),
            Some(league::rating(language, *rating)),
        ];
        lines.into_iter().flatten().collect()
    };
    let has_own_league = all.iter().any(|places| places.league.person().is_some());
    let has_groups = all.iter().any(|places| places.league.group().is_some());
    let (title, key) = (html!(language, "top-own"), html!(language, "top-own-key"));
    let paragraphs = [vec![title]].into_iter().chain(all.iter().map(paragraph));
    Content::of(paragraphs.chain(has_groups.then(|| vec![key])))
        .row(has_own_league.then(|| board_button(language, "button-friends-top", today)))
}
