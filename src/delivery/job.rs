//! The things that delivery can owe a chat, and how they rank.

use std::{mem, sync::Arc, time::Duration};

use crate::{
    api::Document,
    host::Change,
    id::{Place, Slot},
    screen::Content,
    table::{Player, Table},
};

/// How long a screen waits for computer seats, so that one edit shows all their moves.
const HOLD_FOR_COMPUTERS: Duration = Duration::from_millis(500);
/// By then an edit that was given up has landed, if it ever will.
const DOUBT_LASTS: Duration = Duration::from_secs(45);

#[derive(Clone)]
pub enum Job {
    /// The latest state of a message. With `anew` it replaces that message at the end of the chat.
    Screen {
        table: Arc<Table>,
        slot: Slot,
        anew: bool,
    },
    /// An edit that is made even if it should change nothing. Telegram tells a bot of no deleted
    /// message or account, and of no edit that lands after it was given up.
    Recheck {
        table: Arc<Table>,
        slot: Slot,
        after: Duration,
    },
    /// The stored posts that a table owes one chat. They go one by one, in order.
    Posts {
        table: Arc<Table>,
        place: Place,
    },
    Reply(Reply),
}

/// The answer to a command or a tap. It is not stored: whoever misses one can ask again.
#[derive(Clone, Debug)]
pub struct Reply {
    pub place: Place,
    pub body: Body,
    /// Whether it is dropped if the same one went there within a minute.
    pub once_a_minute: bool,
    pub asker: Option<Asker>,
}

impl Reply {
    pub fn message(&self) -> (Place, &Body) {
        (self.place, &self.body)
    }
}

/// Whom a reply is for, so that one sender cannot fill a chat's queue.
#[derive(Clone, Copy, Debug)]
pub struct Asker {
    pub account: i64,
    /// Whether this reply tells them to slow down. It takes the place of their other replies.
    pub is_flooding: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
        let Change { table, posts, whole, absences, bring_down, resumed } = change;
        let places = posts.iter().map(|post| post.place(table.place));
        let places = places.chain(whole.then_some(table.place));
        let mut jobs: Vec<_> =
            places.map(|place| Self::Posts { table: table.clone(), place }).collect();
        let mut slots = Vec::new();
        if table.place.is_group() {
            slots.extend(whole.then_some(Slot::Lobby));
            let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
            slots.extend(round.map(Slot::Round));
            slots.extend(round.filter(|_| whole || absences).map(|_| Slot::Absences));
        }
        if let Some(sitting) = table.sitting() {
            slots.extend(sitting.players.0.into_iter().filter_map(Player::person).map(Slot::Hand));
        }
        if resumed {
            jobs.extend(slots.iter().map(|&slot| Self::doubt(&table, slot)));
        }
        jobs.extend(slots.into_iter().map(|slot| {
            let anew = bring_down.is_some_and(|place| place.chat == place_of(&table, slot).chat);
            Self::Screen { table: table.clone(), slot, anew }
        }));
        // Whoever asks for the table may be wondering why nobody moves.
        if bring_down.is_some_and(Place::is_group) {
            jobs.extend(Self::recheck_prompt(&table));
        }
        jobs
    }

    /// What to try after each span of silence. A group's table makes sure of the hand that it waits for,
    /// and one that has ended tries a closed group again, as nothing else would.
    pub fn follow_ups(table: &Arc<Table>) -> Vec<(Duration, Self)> {
        let (job, seconds): (_, &[u64]) = if table.cut_off.is_some() && !table.is_open() {
            (Some(Self::Posts { table: table.clone(), place: table.place }), &[60, 600, 3_600])
        } else {
            (Self::recheck_prompt(table), &[30, 180])
        };
        seconds
            .iter()
            .filter_map(|&after| Some((Duration::from_secs(after), job.clone()?)))
            .collect()
    }

    /// Puts a screen right after an edit that may still be on its way.
    pub fn doubt(table: &Arc<Table>, slot: Slot) -> Self {
        Self::Recheck { table: table.clone(), slot, after: DOUBT_LASTS }
    }

    /// Makes sure that the person for whom others are waiting still has their hand.
    fn recheck_prompt(table: &Arc<Table>) -> Option<Self> {
        let person = table.awaited_person().filter(|_| table.place.is_group())?;
        Some(Self::Recheck {
            table: table.clone(),
            slot: Slot::Hand(person),
            after: Duration::ZERO,
        })
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Screen { table, slot, .. } | Self::Recheck { table, slot, .. } => {
                place_of(table, *slot)
            }
            Self::Posts { place, .. } | Self::Reply(Reply { place, .. }) => *place,
        }
    }

    pub fn table(&self) -> Option<&Arc<Table>> {
        match self {
            Self::Screen { table, .. }
            | Self::Recheck { table, .. }
            | Self::Posts { table, .. } => Some(table),
            Self::Reply(_) => None,
        }
    }

    pub fn rank(&self) -> Rank {
        match self {
            // A screen that is asked for must land after the replies that came before it.
            Self::Screen { anew: true, .. } | Self::Posts { .. } | Self::Reply(_) => Rank::Post,
            Self::Screen { table, slot: Slot::Hand(person), .. }
                if table.awaited_person() == Some(*person) || !table.place.is_group() =>
            {
                Rank::Prompt
            }
            Self::Screen { .. } | Self::Recheck { .. } => Rank::Background,
        }
    }

    pub fn hold(&self) -> Duration {
        match self {
            Self::Screen { table, .. } if table.awaits_computer() => HOLD_FOR_COMPUTERS,
            Self::Recheck { after, .. } => *after,
            _ => Duration::ZERO,
        }
    }

    /// Whether one of these two jobs for a chat makes the other needless. All of a table's rounds count
    /// as one screen.
    pub fn merges_with(&self, other: &Self) -> bool {
        let same_table = self.table().map(|table| table.id) == other.table().map(|table| table.id);
        match (self, other) {
            (Self::Screen { slot: a, .. }, Self::Screen { slot: b, .. }) => {
                same_table && mem::discriminant(a) == mem::discriminant(b)
            }
            (Self::Recheck { slot: a, after: x, .. }, Self::Recheck { slot: b, after: y, .. }) => {
                same_table && (a, x) == (b, y)
            }
            (Self::Posts { .. }, Self::Posts { .. }) => same_table,
            _ => false,
        }
    }

    pub fn is_anew(&self) -> bool {
        matches!(self, Self::Screen { anew: true, .. })
    }

    pub fn as_reply(&self) -> Option<&Reply> {
        match self {
            Self::Reply(reply) => Some(reply),
            _ => None,
        }
    }

    pub fn asker(&self) -> Option<Asker> {
        self.as_reply()?.asker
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
        Slot::Lobby | Slot::Round(_) | Slot::Absences => table.place,
    }
}
