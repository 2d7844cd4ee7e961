//! The things that delivery can owe a chat, and how they rank.

use std::{hash::Hash, mem, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    service::Change,
    table::{MessageId, PersonId, Place, Player, Post, Slot, Table},
    telegram::{
        client::Recipient,
        render::{Content, Document},
    },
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
        /// Whether it is a hand for which a [`Post::Hand`] is owed.
        alert: bool,
    },
    /// An edit that is made even if it should change nothing. Telegram tells a bot of no deleted
    /// message or account, and of no edit that lands after it was given up.
    Recheck { table: Arc<Table>, slot: Slot, after: Duration },
    /// The stored posts that a table owes one chat. They go one by one, in order.
    Posts { table: Arc<Table>, place: Place },
    /// Boxed, since it is several times the size of the others, of which there are far more.
    Reply(Box<Reply>),
}

/// The answer to a command or a tap. It is stored only if the bot is stopped while it waits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
    pub place: Place,
    /// The channel post among whose comments it was asked for.
    pub comments_on: Option<MessageId>,
    pub body: Body,
    /// Whether it is dropped if the same one went there within a minute.
    #[serde(skip)]
    pub once_a_minute: bool,
    /// The command that it refuses. The same words are another reply if they answer another command.
    #[serde(skip)]
    pub refuses: Option<String>,
    #[serde(skip)]
    pub asker: Option<Asker>,
    /// Whether it was asked for long ago, and so waits behind the people who are here now.
    #[serde(skip)]
    pub is_backlog: bool,
}

impl Reply {
    pub fn new(place: Place, body: Body) -> Self {
        Self {
            place,
            comments_on: None,
            body,
            once_a_minute: false,
            refuses: None,
            asker: None,
            is_backlog: false,
        }
    }

    /// A message that nobody in particular has asked for, and that is not repeated within a minute.
    pub fn notice(place: Place, content: Content) -> Self {
        Self { once_a_minute: true, ..Self::new(place, Body::Message(content)) }
    }

    /// All such replies share the lane of a person who does not exist, and so keep to the overall limit.
    pub fn to_stranger(chat: i64, topic: Option<i32>, content: Content) -> Self {
        let body = Body::ToStranger(Recipient { chat, topic, comments_on: None }, content);
        Self { once_a_minute: true, ..Self::new(Place::private(PersonId(0)), body) }
    }

    /// Equal for two replies of which one is enough.
    pub fn key(&self) -> impl Hash + Eq {
        (self.place, self.comments_on, &self.body, &self.refuses, self.is_backlog)
    }

    pub fn edited(&self) -> Option<MessageId> {
        match self.body {
            Body::Edit(message, _) => Some(message),
            Body::Message(_) | Body::Document(_) | Body::ToStranger(..) => None,
        }
    }
}

/// Whom a reply is for, so that one sender cannot fill a chat's queue.
#[derive(Clone, Copy, Debug)]
pub struct Asker {
    pub account: i64,
    /// Whether this reply tells them to slow down. It takes the place of their other replies.
    pub is_flooding: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Body {
    Message(Content),
    /// A new state of an earlier reply.
    Edit(MessageId, Content),
    Document(Document),
    /// For a chat that is not stored, and so has no place of its own.
    #[serde(skip)]
    ToStranger(Recipient, Content),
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
        let slots = slots_of(&change);
        let Change { table, posts, whole, bring_down, resumed, .. } = change;
        let messages = posts.iter().filter(|post| !matches!(post, Post::Hand { .. }));
        let places = messages.map(|post| post.place(table.place));
        let places = places.chain(whole.then_some(table.place));
        let mut jobs: Vec<_> =
            places.map(|place| Self::Posts { table: table.clone(), place }).collect();
        if resumed {
            jobs.extend(slots.iter().map(|&slot| Self::doubt(&table, slot)));
        }
        jobs.extend(slots.into_iter().map(|slot| {
            let anew = bring_down.is_some_and(|place| place.chat == place_of(&table, slot).chat);
            let alert =
                matches!(slot, Slot::Hand(person) if posts.contains(&Post::Hand { person }));
            Self::Screen { table: table.clone(), slot, anew, alert }
        }));
        // Whoever asks for the table may be wondering why nobody moves.
        if bring_down.is_some_and(Place::is_group) {
            jobs.extend(Self::recheck_prompt(&table));
        }
        jobs
    }

    /// What to try after each span of silence: a table that has ended tries a closed group again, as
    /// nothing else would.
    pub fn follow_ups(table: &Arc<Table>) -> Vec<(Duration, Self)> {
        let is_stranded = table.cut_off.is_some() && !table.is_open();
        let posts = || Self::Posts { table: table.clone(), place: table.place };
        let minutes = [1, 10, 60].into_iter().filter(|_| is_stranded);
        minutes.map(|after| (Duration::from_mins(after), posts())).collect()
    }

    pub fn screen(table: &Arc<Table>, slot: Slot) -> Self {
        Self::Screen { table: table.clone(), slot, anew: false, alert: false }
    }

    /// Puts a screen right after an edit that may still be on its way.
    pub fn doubt(table: &Arc<Table>, slot: Slot) -> Self {
        Self::Recheck { table: table.clone(), slot, after: DOUBT_LASTS }
    }

    /// Makes sure that the person for whom others are waiting still has their hand.
    fn recheck_prompt(table: &Arc<Table>) -> Option<Self> {
        let person = table.awaited_person().filter(|_| table.place.is_group())?;
        Self::screen(table, Slot::Hand(person)).prompt_in_place()
    }

    /// An edit of this hand where it stands, if its person is on turn.
    pub fn prompt_in_place(&self) -> Option<Self> {
        let Self::Screen { table, slot: slot @ Slot::Hand(person), .. } = self else { return None };
        let edit = || Self::Recheck { table: table.clone(), slot: *slot, after: Duration::ZERO };
        (table.awaited_person() == Some(*person)).then(edit)
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Screen { table, slot, .. } | Self::Recheck { table, slot, .. } => {
                place_of(table, *slot)
            }
            Self::Posts { place, .. } => *place,
            Self::Reply(reply) => reply.place,
        }
    }

    pub fn comments_on(&self) -> Option<MessageId> {
        match self {
            Self::Reply(reply) => reply.comments_on,
            _ => self.table()?.comments_on.filter(|_| self.place().is_group()),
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
            // Leafing through history must not keep a group's tables from being redrawn.
            Self::Reply(reply) if reply.edited().is_some() && reply.place.is_group() => {
                Rank::Background
            }
            // A screen that is asked for must land after the replies that came before it.
            Self::Screen { anew: true, .. } | Self::Posts { .. } | Self::Reply(_) => Rank::Post,
            Self::Screen { table, slot: Slot::Hand(person), .. }
                if table.awaited_person() == Some(*person) || !table.place.is_group() =>
            {
                Rank::Prompt
            }
            Self::Recheck { after: Duration::ZERO, .. } => Rank::Prompt,
            Self::Screen { alert: true, .. } => Rank::Post,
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
            (Self::Reply(a), Self::Reply(b)) => a.edited().is_some() && a.edited() == b.edited(),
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

    /// Shares a later state of its table, so that a long queue holds only one state of each in memory.
    pub fn share(&mut self, later: &Arc<Table>) {
        if let Self::Screen { table, .. } | Self::Recheck { table, .. } | Self::Posts { table, .. } =
            self
            && (table.id, table.place) == (later.id, later.place)
            && table.version < later.version
        {
            *table = later.clone();
        }
    }

    /// Keeps what an older state of this screen still owed.
    pub fn inherit(&mut self, older: &Self) {
        if let Self::Screen { anew, alert, .. } = self {
            *anew |= older.is_anew();
            *alert |= matches!(older, Self::Screen { alert: true, .. });
        }
    }
}

/// The screens that a change may have touched.
fn slots_of(change: &Change) -> Vec<Slot> {
    let Change { table, posts, whole, notices, .. } = change;
    let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
    let has_ended = !table.is_open() && (*whole || *notices);
    let mut slots = Vec::new();
    if table.place.is_group() {
        // After the deal, the lobby still shows the pace and has buttons until the end.
        slots.extend((*whole || (*notices && table.cut_off.is_none())).then_some(Slot::Lobby));
        slots.extend(round.map(Slot::Round));
        if round.is_some() && (*whole || *notices) {
            slots.extend([Slot::Notice, Slot::Vote]);
        } else if table.vote().is_some() {
            // It says how the match would count, which a move can change.
            slots.push(Slot::Vote);
        }
        slots.extend((has_ended || change.pin).then_some(Slot::Pin));
    }
    let people = table.cast().into_iter().filter_map(Player::person).filter(|&person| {
        let has_asked = change.bring_down == Some(Place::private(person));
        table.seats(person)
            || *whole
            || has_ended
            || has_asked
            || posts.contains(&Post::Hand { person })
    });
    slots.extend(people.filter(|_| round.is_some()).map(Slot::Hand));
    slots
}

fn place_of(table: &Table, slot: Slot) -> Place {
    match slot {
        Slot::Hand(person) => Place::private(person),
        Slot::Lobby | Slot::Round(_) | Slot::Notice | Slot::Vote | Slot::Pin => table.place,
    }
}
