//! How a table ends: the result of a match, or the notice that it was stopped.

use super::{Button, Content, MEDALS, RenderContext, counting, names, settings, sheet};
use crate::{
    game::{BySeat, Seat, Sheet},
    i18n::{self, escape, html, plain},
    service::history::NamedSeries,
    stats,
    table::{Language, MatchView, Seats},
    telegram::action::{Action, TableAction},
};

const LONGEST_CAPTION: usize = 1024;

/// The parts that a match's result and its last hands are made of.
pub struct Ending {
    pub sheet: Sheet,
    pub winners: BySeat<bool>,
    pub places: Vec<String>,
    pub counting: Vec<String>,
    pub shares: Vec<String>,
}

impl Ending {
    pub fn of(ctx: &RenderContext, state: &MatchView) -> Self {
        let (sheet, winners) = (state.public.sheet(), stats::winners(&ctx.table));
        let line = |seat| {
            let place = sheet.places()[seat];
            // The top total is no win for someone who has walked out.
            let medal = if place == 1 && !winners[seat] {
                "▫️"
            } else {
                MEDALS[usize::from(place - 1)]
            };
            format!("{medal} {} — {}", escape(ctx.name(seat)), sheet.totals()[seat])
        };
        let heading = html!(ctx.language, "match-over");
        Self {
            places: [heading].into_iter().chain(sheet.ranking().map(line)).collect(),
            counting: counting::as_ended(ctx),
            shares: shares(ctx.language, &ctx.names, &state.seats),
            winners,
            sheet,
        }
    }
}

/// Who has made how many moves, for each seat that was shared. `names` are those of all the participants.
pub fn shares(language: Language, names: &[String], seats: &Seats) -> Vec<String> {
    let everyone = seats.participants();
    let part = |(who, moves)| {
        let name = everyone
            .iter()
            .position(|&player| Some(player) == who)
            .map(|index| names[index].clone());
        format!(
            "{}\u{a0}—\u{a0}{moves}",
            name.unwrap_or_else(|| plain!(language, "shares-stand-in"))
        )
    };
    let line = |seat: Seat| {
        let parts: Vec<_> = seats.shares(seat).into_iter().map(part).collect();
        (!parts.is_empty()).then(|| escape(&format!("• {}", parts.join(", "))))
    };
    let lines: Vec<_> = Seat::ALL.into_iter().filter_map(line).collect();
    (!lines.is_empty()).then(|| html!(language, "shares-title")).into_iter().chain(lines).collect()
}

fn series(ctx: &RenderContext) -> Vec<String> {
    let Some(NamedSeries { series, players }) = &ctx.series else { return Vec::new() };
    let names = names::labels(ctx.language, players, names::WIDTH);
    headed(i18n::series::lines(ctx.language, series, &names))
}

/// The paragraphs on what the match has changed in the league.
fn news(ctx: &RenderContext) -> Vec<Vec<String>> {
    let Some(news) = &ctx.news else { return Vec::new() };
    let names = names::labels(ctx.language, &news.players, names::WIDTH);
    i18n::league::news(ctx.language, news, &names).into_iter().map(headed).collect()
}

/// Plain lines as HTML, with the first in bold.
fn headed(lines: Vec<String>) -> Vec<String> {
    let line = |(index, line): (usize, &String)| match index {
        0 => format!("<b>{line}</b>"),
        _ => escape(line),
    };
    lines.iter().enumerate().map(line).collect()
}

fn result(ctx: &RenderContext, ending: &Ending, more: &[Vec<String>]) -> Content {
    let winners = Seat::ALL.into_iter().filter(|&seat| ending.winners[seat]);
    let verdict = match winners.map(|seat| ctx.name(seat)).collect::<Vec<_>>()[..] {
        [] => None,
        [winner] => Some(html!(ctx.language, "match-winner", name = winner)),
        ref winners => Some(html!(ctx.language, "match-tie", names = winners.join(", "))),
    };
    let verdict = verdict.into_iter().chain(ctx.opposition()).collect();
    let stats_button = if !ctx.is_solo() {
        Button::new(ctx.language, "button-top", Action::Top)
    } else {
        Button::new(ctx.language, "button-stats", Action::Stats)
    };
    Content::of(
        [ending.places.clone(), verdict, series(ctx)].into_iter().chain(more.iter().cloned()),
    )
    .row([
        ctx.button("button-rematch", TableAction::Rematch),
        ctx.button("button-score", TableAction::Score),
    ])
    .row([ctx.button("button-review", TableAction::Review), stats_button])
}

/// The result under its picture. It leaves out the last paragraphs that do not fit: the sheet has the shares.
pub fn caption(ctx: &RenderContext, ending: &Ending) -> Content {
    let parts = [vec![ending.counting.clone()], news(ctx), vec![ending.shares.clone()]].concat();
    let with = |count| ctx.headed(result(ctx, ending, &parts[..count]));
    let mut captions = (1..=parts.len()).rev().map(with);
    captions.find(|caption| caption.fits(LONGEST_CAPTION)).unwrap_or_else(|| with(0))
}

/// The result as text, for when its picture cannot be sent.
pub fn in_text(ctx: &RenderContext, ending: &Ending) -> Content {
    let grid = sheet::lines(ctx.language, &ctx.names, &ending.sheet).into();
    let parts = [vec![ending.counting.clone()], news(ctx), vec![grid, ending.shares.clone()]];
    result(ctx, ending, &parts.concat())
}

pub enum StoppedBy {
    Player(Seat),
    Admin,
    Vote,
    /// The only player of a solo game, or whoever has cleared a table that all had left.
    Unnamed,
}

pub fn stopped(ctx: &RenderContext, ending: Ending, by: StoppedBy) -> Content {
    let notice = match by {
        StoppedBy::Player(seat) => html!(ctx.language, "stopped-by", name = ctx.name(seat)),
        StoppedBy::Admin => html!(ctx.language, "stopped-by-admin"),
        StoppedBy::Vote => html!(ctx.language, "stopped-by-vote"),
        StoppedBy::Unnamed => html!(ctx.language, "match-stopped"),
    };
    let score =
        (!ending.sheet.rounds.is_empty()).then(|| ctx.button("button-score", TableAction::Score));
    let review = score.is_some().then(|| ctx.button("button-review", TableAction::Review));
    let export = ctx.button("button-export", TableAction::Export);
    let hints = settings::opposition(ctx.language, None, ctx.is_hinted());
    let paragraphs = [[notice].into_iter().chain(hints).collect(), ending.counting];
    Content::of(paragraphs.into_iter().chain(news(ctx)))
        .row([ctx.new_table_button()].into_iter().chain(score))
        .row(review.into_iter().chain([export]).filter(|_| ctx.table.daily.is_none()))
}

pub fn lobby_closed(ctx: &RenderContext) -> Content {
    Content::text(html!(ctx.language, "stopped-lobby")).row([Button::new_game(ctx.language, true)])
}
