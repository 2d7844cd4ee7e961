//! What players are told when a match is held up: by a pause, an empty seat, a chat that the bot cannot
//! reach, a restore, or damage.

use super::{Button, Content, Scene, hand, seal, status::Status};
use crate::i18n::html;
use crate::{game::Commitment, table::Pace, telegram::action::Verb};

/// The group's one notice, or `None` if there is nothing to tell.
pub fn notice(scene: &Scene, status: &Status) -> Option<Content> {
    let key = match status.pace {
        _ if status.is_deserted => "away-paused",
        Pace::Live if status.pause.is_none() => "away",
        Pace::Live | Pace::Relaxed => "away-waiting",
    };
    let names = scene.names_of(|seat| status.unreachable[seat]);
    let away = Vec::from_iter(names.map(|names| html!(scene.language, key, names = names)));
    let link = (!away.is_empty()).then(|| scene.link_to_private("button-private"));
    let pause = if status.is_deserted { Vec::new() } else { status.pause_lines(scene) };
    let content = Content::of([pause, away, status.free_seats(scene)]);
    (!content.html.is_empty()).then(|| {
        content.row(status.pause_buttons(scene)).row(link).row(status.take_over_button(scene))
    })
}

/// The same notice, once its cause has gone.
pub fn none(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "away-nobody"))
}

/// The same notice, once the match has ended.
pub fn past(scene: &Scene) -> Content {
    Content::text(html!(scene.language, "away-past"))
}

pub fn cut_off(scene: &Scene) -> String {
    html!(scene.language, "cut-off")
}

pub fn restored(scene: &Scene, commitment: Option<Commitment>, is_open: bool) -> Content {
    Content::of([
        vec![html!(scene.language, "restored")],
        seal(scene.language, commitment, is_open),
    ])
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
        Content::text(notice).row([Button::new_game(scene.language, scene.has_group())])
    } else {
        Content::of([[hand::title(scene), vec![notice]].concat()])
    }
}
