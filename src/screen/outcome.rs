//! How a table ends: the result of a match, or the notice that it was stopped.

use super::{
    Button, Content, MEDALS, Scene, settings, sheet,
    words::{escape, html, plain},
};
use crate::{
    action::{Action, Verb},
    game::{Seat, Sheet},
    id::Place,
    language::Language,
    table::{self, Sitting, Tenure},
};

const LONGEST_CAPTION: usize = 1024;

pub fn places(scene: &Scene, sheet: &Sheet) -> Vec<String> {
    let (places, totals) = (sheet.places(), sheet.totals());
    let line = |seat| {
        let medal = MEDALS[usize::from(places[seat] - 1)];
        format!("{medal} {} — {}", escape(scene.name(seat)), totals[seat])
    };
    [html!(scene.language, "match-over")].into_iter().chain(sheet.ranking().map(line)).collect()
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

fn result(scene: &Scene, sheet: &Sheet, more: impl IntoIterator<Item = Vec<String>>) -> Content {
    let winners: Vec<_> = sheet.winners().into_iter().map(|seat| scene.name(seat)).collect();
    let verdict = match winners[..] {
        [winner] => html!(scene.language, "match-winner", name = winner),
        _ => html!(scene.language, "match-tie", names = winners.join(", ")),
    };
    let verdict = [verdict].into_iter().chain(scene.opposition()).collect();
    let figures = if scene.has_group() {
        Button::new(scene.language, "button-top", Action::Top)
    } else {
        Button::new(scene.language, "button-stats", Action::Stats)
    };
    Content::of([places(scene, sheet), verdict].into_iter().chain(more))
        .row([
            scene.button("button-rematch", Verb::Rematch),
            scene.button("button-score", Verb::Score),
        ])
        .row([scene.button("button-review", Verb::Review), figures])
}

/// Why the group's table may not follow the places.
fn shares_and_forfeits(scene: &Scene, sitting: &Sitting) -> Vec<String> {
    let mut lines = shares(scene.language, &scene.names, &sitting.tenures);
    if !lines.is_empty() && scene.has_group() && sitting.has_lost_a_player() {
        lines.push(html!(scene.language, "shares-walked-out"));
    }
    lines
}

/// The result under its picture. If very many have shared the seats, only the sheet names them.
pub fn caption(scene: &Scene, sheet: &Sheet, sitting: &Sitting) -> Content {
    let with = |shares| scene.headed(result(scene, sheet, [shares]));
    let whole = with(shares_and_forfeits(scene, sitting));
    if whole.html.encode_utf16().count() <= LONGEST_CAPTION { whole } else { with(Vec::new()) }
}

/// The result where its picture cannot go.
pub fn in_text(scene: &Scene, sheet: &Sheet, sitting: &Sitting) -> Content {
    let grid = sheet::lines(scene.language, &scene.names, sheet).into();
    result(scene, sheet, [grid, shares_and_forfeits(scene, sitting)])
}

pub enum StoppedBy {
    Player(Seat),
    Admin,
    Vote,
    /// The only player of a solo game, or whoever has cleared a table that all had left.
    Unnamed,
}

pub fn stopped(scene: &Scene, place: Place, sheet: &Sheet, by: StoppedBy) -> Content {
    let notice = match by {
        StoppedBy::Player(seat) => html!(scene.language, "stopped-by", name = scene.name(seat)),
        StoppedBy::Admin => html!(scene.language, "stopped-by-admin"),
        StoppedBy::Vote => html!(scene.language, "stopped-by-vote"),
        StoppedBy::Unnamed => html!(scene.language, "match-stopped"),
    };
    let score = (!sheet.rounds.is_empty()).then(|| scene.button("button-score", Verb::Score));
    let review = score.is_some().then(|| scene.button("button-review", Verb::Review));
    Content::of([[notice]
        .into_iter()
        .chain(settings::opposition(scene.language, None, scene.is_hinted))
        .collect()])
    .row([Button::new_game(scene.language, place.is_group())].into_iter().chain(score))
    .row(review.into_iter().chain([scene.button("button-export", Verb::Export)]))
}

pub fn lobby_closed(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "stopped-lobby"))
        .row([Button::new_game(scene.language, true)])
}
