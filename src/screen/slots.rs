//! Which screen a table shows where. This is the only part of `screen` that sees a whole table: it
//! hands each screen the view that its reader may see.

use super::{
    Content, Scene, hand, lobby,
    outcome::{self, StoppedBy},
    round::{self, Now},
    trouble,
};
use crate::{
    id::Slot,
    table::{Phase, Player, Post, Table},
};

pub struct Drawn {
    pub content: Content,
    /// A last state, which is worth an edit of its message but not a new one.
    pub edit_only: bool,
}

/// What a slot shows now, or `None` if it is not this table's to draw. A finished round is a post.
pub fn draw_slot(scene: &Scene, table: &Table, slot: Slot) -> Option<Drawn> {
    let stand_ins = || match &table.phase {
        Phase::Playing(sitting) if !sitting.is_paused() => trouble::stand_ins(scene, sitting.away),
        _ => Vec::new(),
    };
    let (content, edit_only) = match (slot, &table.phase) {
        (Slot::Lobby, Phase::Lobby(open)) => (lobby::open(scene, table.rules, open), false),
        (Slot::Lobby, Phase::Closed) => (lobby::closed(scene), true),
        (Slot::Lobby, _) => (lobby::started(scene, table.rules), true),
        (Slot::Round(number), _) => {
            let view = table.sitting()?.game.public_view();
            if view.round().number() != number || view.round().is_over() {
                return None;
            }
            let now = match table.turn() {
                None => Now::Stopped,
                Some(_) if table.is_paused() => Now::Paused,
                Some((seat, _)) => Now::Turn(seat),
            };
            (round::live(scene, view, now, stand_ins()), !table.is_open())
        }
        (Slot::Absences, _) => (absence_notice(scene, table)?, true),
        (Slot::Hand(person), _) => {
            let sitting = table.sitting()?;
            let view = sitting.game.seat_view(sitting.seat_of(Player::Person(person))?);
            if table.is_open() {
                // The hand that reaches someone who was away is the one that brings them back.
                let mut troubles = if table.is_away(person) { Vec::new() } else { stand_ins() };
                troubles.extend(table.cut_off.map(|_| trouble::cut_off(scene)));
                (hand::playing(scene, &view, troubles), false)
            } else {
                (hand::over(scene, &view), !sitting.is_played_out())
            }
        }
    };
    Some(Drawn { content, edit_only })
}

/// A post's message, or `None` if it no longer applies.
pub fn draw_post(scene: &Scene, table: &Table, post: Post) -> Option<Content> {
    let public = table.sitting().map(|sitting| sitting.game.public_view());
    Some(match post {
        Post::Seated { person } => {
            table.lobby()?.guest(person).ok().map(|_| lobby::seated(scene))?
        }
        Post::Round { round } => {
            let played = public?.rounds().find(|played| played.number() == round)?;
            round::finished(scene, public?, played)
        }
        Post::Result => outcome::result(scene, &public?.sheet()),
        Post::Stopped { by } => match table.sitting() {
            Some(sitting) => {
                let by = match by.and_then(|person| sitting.seat_of(Player::Person(person))) {
                    _ if !table.place.is_group() => StoppedBy::Unnamed,
                    Some(seat) => StoppedBy::Player(seat),
                    None if sitting.is_paused() => StoppedBy::Unnamed,
                    None => StoppedBy::Admin,
                };
                outcome::stopped(scene, table.place, &public?.sheet(), by)
            }
            None => outcome::lobby_closed(scene),
        },
        Post::Away { .. } => {
            table.sitting().filter(|sitting| table.is_open() && sitting.away.0.contains(&true))?;
            absence_notice(scene, table)?
        }
        Post::CutOff { person } => {
            table.lobby().filter(|_| table.cut_off.is_some())?.guest(person).ok()?;
            trouble::lobby_cut_off(scene)
        }
        Post::Damaged { person } => trouble::damaged(scene, person.is_none()),
    })
}

fn absence_notice(scene: &Scene, table: &Table) -> Option<Content> {
    let away = table.sitting()?.away;
    Some(if table.is_open() {
        trouble::away(scene, away, table.is_paused())
    } else {
        trouble::were_away(scene)
    })
}
