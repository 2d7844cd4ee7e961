//! The things that delivery can owe a chat, and how they rank.

use std::{mem, sync::Arc, time::Duration};

use crate::{
    api::Document,
    host::Change,
    id::{Place, PostId, Slot},
    screen::Content,
    table::{Player, Post, Table},
};

/// How long a screen waits for computer seats, so that one edit shows all their moves.
const HOLD_FOR_COMPUTERS: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub enum Job {
    /// The latest state of a message. With `anew` it replaces that message at the end of the chat.
    Screen {
        table: Arc<Table>,
        slot: Slot,
        anew: bool,
    },
    /// A stored message, sent in order.
    Post {
        table: Arc<Table>,
        id: PostId,
        post: Post,
    },
    Reply(Reply),
}

/// The answer to a command or a tap. It is not stored: whoever misses one can ask again.
#[derive(Clone, Debug, Hash)]
pub struct Reply {
    pub place: Place,
    pub body: Body,
}

#[derive(Clone, Debug, Hash)]
pub enum Body {
    Message(Content),
    Document(Document),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Prompt,
    Post,
    Background,
}

impl Job {
    /// All that a change calls for. Posts come first, so a round's end precedes the next round.
    pub fn all_for(change: Change) -> Vec<Self> {
        let Change { table, posts, seats_changed, bring_down } = change;
        let mut slots = Vec::new();
        if table.place.is_group() {
            slots.extend(seats_changed.then_some(Slot::Lobby));
            let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
            slots.extend(round.map(Slot::Round));
        }
        if let Some(sitting) = table.sitting() {
            slots.extend(sitting.players.0.into_iter().filter_map(Player::person).map(Slot::Hand));
        }
        let posts =
            posts.into_iter().map(|(id, post)| Self::Post { table: table.clone(), id, post });
        let screens = slots.into_iter().map(|slot| {
            let anew = bring_down.is_some_and(|place| place.chat == place_of(&table, slot).chat);
            Self::Screen { table: table.clone(), slot, anew }
        });
        posts.chain(screens).collect()
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Screen { table, slot, .. } => place_of(table, *slot),
            Self::Post { post: Post::Seated { person }, .. } => Place::private(*person),
            Self::Post { table, .. } => table.place,
            Self::Reply(reply) => reply.place,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Screen { table, .. } | Self::Post { table, .. } => Some(table),
            Self::Reply(_) => None,
        }
    }

    pub fn rank(&self) -> Rank {
        match self {
            // A screen that is asked for must land after the replies that came before it.
            Self::Screen { anew: true, .. } | Self::Post { .. } | Self::Reply(_) => Rank::Post,
            Self::Screen { table, slot: Slot::Hand(person), .. } => {
                let on_turn = table.turn().is_some_and(|(_, by)| by == Player::Person(*person));
                if on_turn || !table.place.is_group() { Rank::Prompt } else { Rank::Background }
            }
            Self::Screen { .. } => Rank::Background,
        }
    }

    pub fn hold(&self) -> Duration {
        match self {
            Self::Screen { table, .. } if table.awaits_computer() => HOLD_FOR_COMPUTERS,
            _ => Duration::ZERO,
        }
    }

    /// Whether both are states of one screen in one chat. All of a table's rounds count as one.
    pub fn is_same_screen(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Screen { table: a, slot: x, .. }, Self::Screen { table: b, slot: y, .. }) => {
                a.id == b.id && mem::discriminant(x) == mem::discriminant(y)
            }
            _ => false,
        }
    }

    pub fn is_anew(&self) -> bool {
        matches!(self, Self::Screen { anew: true, .. })
    }

    /// Keeps what an older state of this screen still owed.
    pub fn inherit(&mut self, older: &Self) {
        if let Self::Screen { anew, .. } = self {
            *anew |= older.is_anew();
        }
    }
}

fn place_of(table: &Table, slot: Slot) -> Place {
    match slot {
        Slot::Hand(person) => Place::private(person),
        Slot::Lobby | Slot::Round(_) => table.place,
    }
}
