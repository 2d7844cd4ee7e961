//! Which screen a table shows where. It hands each screen only the view that its reader may see.

use std::borrow::Cow;

use super::{
    Content, Scene, counting,
    hand::{self, Own},
    lesson, lobby,
    outcome::{self, Ending, StoppedBy},
    round,
    status::Status,
    trouble,
};
use crate::{
    game::Seat,
    stats::Ended,
    table::{PersonId, Phase, Player, Post, Presence, Slot, Table},
};

pub struct Drawn {
    pub content: Content,
    /// A last state, which is worth an edit of its message but not a new one.
    pub edit_only: bool,
}

/// What a slot shows now, or `None` if it is not this table's to draw. A finished round is a post.
pub fn draw_slot(scene: &Scene, table: &Table, slot: Slot) -> Option<Drawn> {
    let (content, edit_only) = match (slot, &table.phase) {
        (Slot::Hand(person), _) => return draw_hand(scene, table, person),
        (Slot::Lobby, Phase::Lobby(open)) => (lobby::open(scene, table.setup, open), false),
        (Slot::Lobby, Phase::Closed { lapsed }) => (lobby::closed(scene, *lapsed), true),
        (Slot::Lobby, Phase::Playing(sitting) | Phase::Over(sitting)) => {
            (lobby::started(scene, table.setup, sitting, table.is_open()), true)
        }
        (Slot::Round(number), _) => {
            let view = table.sitting()?.game.public_view();
            if view.round().number() != number || view.round().is_over() {
                return None;
            }
            match status(scene, table) {
                Some(status) => (round::live(scene, view, &status), false),
                None => (round::stopped(scene, view), true),
            }
        }
        (Slot::Notice, _) => match status(scene, table) {
            Some(status) => {
                (trouble::notice(scene, &status).unwrap_or_else(|| trouble::none(scene)), true)
            }
            None => (trouble::past(scene), true),
        },
        (Slot::Vote, _) => (Status::of(scene, table, table.sitting()?).ballot_box(scene), true),
        (Slot::Pin, _) => return None,
    };
    Some(Drawn { content: scene.headed(content), edit_only })
}

fn status(scene: &Scene, table: &Table) -> Option<Status> {
    table.sitting().filter(|_| table.is_open()).map(|sitting| Status::of(scene, table, sitting))
}

fn draw_hand(scene: &Scene, table: &Table, person: PersonId) -> Option<Drawn> {
    let sitting = table.sitting()?;
    let seat = sitting.known_seat(person)?;
    if !table.seats(person) {
        let may_return = table.is_open()
            && sitting.players[seat].person().is_none()
            && !sitting.flow.removed.contains(&person);
        let counting = if table.is_open() {
            let is_loss = Ended::of(table)?.loses_by_leaving(person);
            vec![counting::of_leaving(scene.language, is_loss)]
        } else {
            counting::as_ended(scene, table)
        };
        return Some(Drawn { content: hand::left(scene, may_return, counting), edit_only: true });
    }
    let view = sitting.game.seat_view(seat);
    let own = Own {
        attention: sitting.flow.attention(seat),
        is_cut_off: table.cut_off.is_some(),
        is_forced: scene.plays_forced
            && table.awaited_person() == Some(person)
            && table.forceable_move().is_some(),
    };
    // The hand that reaches someone who was out of reach is the one that brings them back.
    let mut reached = Cow::Borrowed(table);
    if sitting.unreachable[seat]
        && let Phase::Playing(sitting) = &mut reached.to_mut().phase
    {
        sitting.unreachable[seat] = false;
    }
    Some(match status(scene, &reached) {
        Some(status) => {
            let is_start = view.public().round().number() == 1;
            let commitment =
                (is_start || status.is_restored).then(|| sitting.commitment()).flatten();
            Drawn {
                content: hand::playing(scene, &view, &status, &own, commitment),
                edit_only: false,
            }
        }
        None => {
            let content = hand::over(scene, &view, Ending::of(scene, table, sitting), &own);
            Drawn { content, edit_only: !sitting.is_played_out() }
        }
    })
}

/// A post's message, or `None` if it no longer applies.
pub fn draw_post(scene: &Scene, table: &Table, post: Post) -> Option<Content> {
    let sitting = table.sitting();
    let public = sitting.map(|sitting| sitting.game.public_view());
    let presence = |person| Some(table.lobby()?.guest(person).ok()?.presence);
    let ending = || Some(Ending::of(scene, table, sitting?));
    let stopped = |by| Some(outcome::stopped(scene, ending()?, by));
    let content = match post {
        Post::Seated { person } => presence(person).map(|_| lobby::seated(scene))?,
        Post::Invited { person } => {
            matches!(presence(person)?, Presence::Invited { .. }).then(|| lobby::invited(scene))?
        }
        Post::StillThere { person } => matches!(presence(person)?, Presence::Asked { .. })
            .then(|| lobby::still_there(scene))?,
        Post::CutOff { person } => {
            presence(person).and(table.cut_off).map(|_| trouble::lobby_cut_off(scene))?
        }
        Post::Round { round } => {
            let played = public?.rounds().find(|played| played.number() == round)?;
            round::finished(scene, public?, played)
        }
        Post::Result if table.is_lesson => {
            lesson::ending(scene, Some(public?.sheet().exact_bids(Seat::ALL[0])))
        }
        Post::Stopped { .. } if table.is_lesson => lesson::ending(scene, None),
        Post::Result => outcome::in_text(scene, &ending()?),
        Post::Stopped { by } => match sitting {
            Some(sitting) => {
                stopped(match by.and_then(|person| sitting.seat_of(Player::Person(person))) {
                    _ if !table.place.is_group() => StoppedBy::Unnamed,
                    Some(seat) => StoppedBy::Player(seat),
                    None if sitting.is_deserted() => StoppedBy::Unnamed,
                    None => StoppedBy::Admin,
                })?
            }
            None => outcome::lobby_closed(scene),
        },
        Post::StoppedByVote => stopped(StoppedBy::Vote)?,
        Post::Away { .. } | Post::Notice => trouble::notice(scene, &status(scene, table)?)?,
        Post::Restored => trouble::restored(scene, sitting?.commitment(), table.is_open()),
        Post::Vote => {
            status(scene, table).filter(|status| status.vote.is_some())?.ballot_box(scene)
        }
        Post::Hand { .. } => return None,
        Post::Damaged { person } => trouble::damaged(scene, person.is_none()),
    };
    Some(if post.place(table.place).is_group() { scene.headed(content) } else { content })
}
