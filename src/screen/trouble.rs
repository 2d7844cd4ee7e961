//! What players are told when the bot cannot reach one of them or their group, or a match is damaged.

use super::{Button, Content, Scene, hand, words::html};
use crate::{
    action::Verb,
    game::{BySeat, Seat},
};

fn names(scene: &Scene, away: BySeat<bool>) -> Option<String> {
    let names: Vec<_> = Seat::ALL.into_iter().filter(|&s| away[s]).map(|s| scene.name(s)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// The line that a table and its hands show for as long as anyone is away.
pub fn stand_ins(scene: &Scene, away: BySeat<bool>) -> Vec<String> {
    Vec::from_iter(
        names(scene, away).map(|names| html!(scene.language, "stand-ins", names = names)),
    )
}

/// The group's one notice of who is away.
pub fn away(scene: &Scene, away: BySeat<bool>, is_paused: bool) -> Content {
    let Some(names) = names(scene, away) else {
        return Content::text(html!(scene.language, "away-nobody"));
    };
    let key = if is_paused { "away-paused" } else { "away" };
    Content::text(html!(scene.language, key, names = names))
        .row([scene.link_to_private("button-private")])
}

/// The same notice, once the match has ended.
pub fn were_away(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "away-past"))
}

pub fn cut_off(scene: &Scene) -> String {
    html!(scene.language, "cut-off")
}

/// In private, the two ways on from a lobby that nobody can see.
pub fn lobby_cut_off(scene: &Scene) -> Content {
    Content::of([[hand::title(scene), vec![html!(scene.language, "cut-off-lobby")]].concat()])
        .row([scene.button("button-begin", Verb::Begin)])
        .row([scene.button("button-leave", Verb::Leave)])
}

/// Away from the table's own chat, the notice names its group.
pub fn damaged(scene: &Scene, at_the_table: bool) -> Content {
    let notice = html!(scene.language, "damaged");
    if at_the_table {
        Content::text(notice).row([Button::new_game(scene.language, scene.title.is_some())])
    } else {
        Content::of([[hand::title(scene), vec![notice]].concat()])
    }
}
