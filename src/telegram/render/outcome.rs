//! How a table ends: the result of a match, or the notice that it was stopped.

use super::{Button, Content, MEDALS, Scene, counting, settings, sheet};
use crate::i18n::{escape, html, plain};
use crate::{
    game::{BySeat, Seat, Sheet},
    stats,
    table::{self, Language, Sitting, Table, Tenure},
    telegram::action::{Action, Verb},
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
    pub fn of(scene: &Scene, table: &Table, sitting: &Sitting) -> Self {
        let (sheet, winners) = (sitting.game.public_view().sheet(), stats::winners(table));
        let line = |seat| {
            let place = sheet.places()[seat];
            // The top total is no win for someone who has walked out.
            let medal = if place == 1 && !winners[seat] {
                "▫️"
            } else {
                MEDALS[usize::from(place - 1)]
            };
            format!("{medal} {} — {}", escape(scene.name(seat)), sheet.totals()[seat])
        };
        let heading = html!(scene.language, "match-over");
        Self {
            places: [heading].into_iter().chain(sheet.ranking().map(line)).collect(),
            counting: counting::as_ended(scene, table),
            shares: shares(scene.language, &scene.names, &sitting.tenures),
            winners,
            sheet,
        }
    }
}

/// Who has made how many moves, for each seat that was shared. `names` are those of the whole cast.
pub fn shares(language: Language, names: &[String], tenures: &[Tenure]) -> Vec<String> {
    let cast = table::cast(tenures);
    let part = |(who, moves)| {
        let name =
            cast.iter().position(|&player| Some(player) == who).map(|index| names[index].clone());
        format!(
            "{}\u{a0}—\u{a0}{moves}",
            name.unwrap_or_else(|| plain!(language, "shares-stand-in"))
        )
    };
    let line = |seat: Seat| {
        let parts: Vec<_> = table::shares(tenures, seat).into_iter().map(part).collect();
        (!parts.is_empty()).then(|| escape(&format!("• {}", parts.join(", "))))
    };
    let lines: Vec<_> = Seat::ALL.into_iter().filter_map(line).collect();
    (!lines.is_empty()).then(|| html!(language, "shares-title")).into_iter().chain(lines).collect()
}

fn result(scene: &Scene, ending: &Ending, more: &[&[String]]) -> Content {
    let winners = Seat::ALL.into_iter().filter(|&seat| ending.winners[seat]);
    let verdict = match winners.map(|seat| scene.name(seat)).collect::<Vec<_>>()[..] {
        [] => None,
        [winner] => Some(html!(scene.language, "match-winner", name = winner)),
        ref winners => Some(html!(scene.language, "match-tie", names = winners.join(", "))),
    };
    let verdict = verdict.into_iter().chain(scene.opposition()).collect();
    let figures = if scene.has_group() {
        Button::new(scene.language, "button-top", Action::Top)
    } else {
        Button::new(scene.language, "button-stats", Action::Stats)
    };
    Content::of(
        [ending.places.clone(), verdict].into_iter().chain(more.iter().map(|lines| lines.to_vec())),
    )
    .row([scene.button("button-rematch", Verb::Rematch), scene.button("button-score", Verb::Score)])
    .row([scene.button("button-review", Verb::Review), figures])
}

/// The result under its picture. If very many have shared the seats, only the sheet names them.
pub fn caption(scene: &Scene, ending: &Ending) -> Content {
    let with = |more| scene.headed(result(scene, ending, more));
    let parts: [&[String]; 2] = [&ending.counting, &ending.shares];
    let mut captions = [&parts[..], &parts[..1]].into_iter().map(with);
    let fits = |caption: &Content| caption.html.encode_utf16().count() <= LONGEST_CAPTION;
    captions.find(fits).unwrap_or_else(|| with(&[]))
}

/// The result where its picture cannot go.
pub fn in_text(scene: &Scene, ending: &Ending) -> Content {
    let grid = sheet::lines(scene.language, &scene.names, &ending.sheet);
    result(scene, ending, &[&ending.counting, &grid, &ending.shares])
}

pub enum StoppedBy {
    Player(Seat),
    Admin,
    Vote,
    /// The only player of a solo game, or whoever has cleared a table that all had left.
    Unnamed,
}

pub fn stopped(scene: &Scene, ending: Ending, by: StoppedBy) -> Content {
    let notice = match by {
        StoppedBy::Player(seat) => html!(scene.language, "stopped-by", name = scene.name(seat)),
        StoppedBy::Admin => html!(scene.language, "stopped-by-admin"),
        StoppedBy::Vote => html!(scene.language, "stopped-by-vote"),
        StoppedBy::Unnamed => html!(scene.language, "match-stopped"),
    };
    let score =
        (!ending.sheet.rounds.is_empty()).then(|| scene.button("button-score", Verb::Score));
    let review = score.is_some().then(|| scene.button("button-review", Verb::Review));
    Content::of([
        [notice]
            .into_iter()
            .chain(settings::opposition(scene.language, None, scene.is_hinted))
            .collect(),
        ending.counting,
    ])
    .row([Button::new_game(scene.language, scene.has_group())].into_iter().chain(score))
    .row(review.into_iter().chain([scene.button("button-export", Verb::Export)]))
}

pub fn lobby_closed(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "stopped-lobby"))
        .row([Button::new_game(scene.language, true)])
}
