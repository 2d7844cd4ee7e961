//! Who is who: people and groups, their names and languages, and where to write to them.

use jiff::Timestamp;

use crate::{
    store::{GroupRow, PersonRow, Result, Store, read_settings},
    table::{Chat, Day, GroupId, Home, Language, MessageId, PersonId, Player, Settings, TableView},
};

#[derive(Clone)]
pub struct People {
    store: Store,
    default_language: Language,
}

#[derive(Clone, Copy, Debug)]
pub struct Person {
    pub id: PersonId,
    pub telegram_id: i64,
    pub language: Language,
    /// Whether a direct message is expected to arrive.
    pub reachable: bool,
    pub settings: Settings,
    /// The message that made their last typed move.
    pub last_typed: Option<MessageId>,
    /// The topic of their private chat that they last used.
    pub topic: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub id: GroupId,
    /// After an upgrade, this is the supergroup's.
    pub telegram_id: i64,
    pub language: Language,
    pub upgraded_at: Option<Timestamp>,
    pub settings: Settings,
}

/// Where and how to write to a chat.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub telegram_id: i64,
    /// The topic of a private chat that its person last used.
    pub topic: Option<i32>,
    pub language: Language,
    pub settings: Settings,
    /// Whether it is a person who has not yet been sent the short rules.
    pub is_newcomer: bool,
    /// Whether it is a person to whom a message is not expected to arrive.
    pub is_unreachable: bool,
}

/// A player as others know them.
#[derive(Clone, Debug)]
pub enum Identity {
    /// The name as its owner typed it, which may be anything, or nothing. The id orders namesakes.
    Person(PersonId, String),
    Erased(PersonId),
    Computer(u8),
}

/// Where a match is played, as people know it.
#[derive(Clone, Debug)]
pub enum Venue {
    Solo,
    Daily(Day),
    /// With the group's title.
    Group(String),
    Invitation,
}

/// What a table's home and its [`TableView::participants`] are called.
pub struct Names {
    pub venue: Venue,
    pub players: Vec<Identity>,
}

impl Identity {
    /// A person by their stored name, which an erased one lacks.
    pub fn named(person: PersonId, name: Option<String>) -> Self {
        name.map_or(Self::Erased(person), |name| Self::Person(person, name))
    }

    pub fn person(&self) -> Option<PersonId> {
        match *self {
            Self::Person(person, _) | Self::Erased(person) => Some(person),
            Self::Computer(_) => None,
        }
    }
}

impl People {
    pub fn new(store: Store, default_language: Language) -> Self {
        Self { store, default_language }
    }

    pub async fn settings(&self, person: PersonId) -> Result<Settings> {
        Ok(read_settings(self.store.person(person).await?.settings.as_deref()))
    }

    /// A chat's settings, and its language: the one that it has chosen, or else the one that Telegram gave.
    fn settings_and_language(
        &self,
        stored: Option<&str>,
        shown: Option<&str>,
    ) -> (Settings, Language) {
        let settings = read_settings(stored);
        let language = settings.setup.language.or(shown.and_then(|code| code.parse().ok()));
        (settings, language.unwrap_or(self.default_language))
    }

    /// Finds or creates the person who sent an update. Writes only if something about them has changed.
    pub async fn upsert_person(
        &self,
        telegram_id: i64,
        name: &str,
        tag: Option<&str>,
    ) -> Result<Person> {
        let language = tag.and_then(Language::for_telegram).map(<&str>::from);
        let is_current = |row: &PersonRow| {
            row.name.as_deref() == Some(name)
                && (language.is_none() || row.telegram_language.as_deref() == language)
        };
        let row = match self.store.find_person(telegram_id).await? {
            Some(row) if is_current(&row) => row,
            // If the write fails, use the stored row. The new name is saved by a later update.
            known => self
                .store
                .put_person(telegram_id, name, language)
                .await
                .or_else(|error| known.ok_or(error))?,
        };
        Ok(self.person(telegram_id, row))
    }

    /// Stores nothing, so that a page that is left open cannot bring back someone who was erased.
    pub async fn find_person(&self, telegram_id: i64) -> Result<Option<Person>> {
        Ok(self.store.find_person(telegram_id).await?.map(|row| self.person(telegram_id, row)))
    }

    fn person(&self, telegram_id: i64, row: PersonRow) -> Person {
        let (settings, language) =
            self.settings_and_language(row.settings.as_deref(), row.telegram_language.as_deref());
        let (id, last_typed) = (PersonId(row.id), row.last_typed.map(MessageId));
        let PersonRow { reachable, topic, .. } = row;
        Person { id, telegram_id, language, reachable, settings, last_typed, topic }
    }

    pub async fn find_group(&self, telegram_id: i64) -> Result<Option<Group>> {
        Ok(self.store.find_group(telegram_id).await?.map(|row| self.group(row)))
    }

    pub async fn find_chat(&self, telegram_id: i64) -> Result<Option<Chat>> {
        Ok(match self.store.find_person(telegram_id).await? {
            Some(row) => Some(Chat::Private(PersonId(row.id))),
            None => self.find_group(telegram_id).await?.map(|group| Chat::Group(group.id)),
        })
    }

    /// Finds or creates the group of an update. It takes the language of whoever `has_added` the bot,
    /// or first uses it.
    pub async fn upsert_group(
        &self,
        telegram_id: i64,
        title: &str,
        by: Option<Person>,
        has_added: bool,
    ) -> Result<Group> {
        let known = self.store.find_group(telegram_id).await?;
        let stored = known.as_ref().and_then(|row| row.language.clone());
        let theirs = by.map(|person| <&str>::from(person.language).to_owned());
        let language = if has_added { theirs.or(stored) } else { stored.or(theirs) };
        // An update under the group's id from before an upgrade has an outdated title, which is not stored.
        let is_current = |row: &GroupRow| {
            row.telegram_id != telegram_id || (row.title == title && row.language == language)
        };
        Ok(self.group(match known {
            Some(row) if is_current(&row) => row,
            known => {
                let stored = self.store.put_group(telegram_id, title, language.as_deref()).await;
                stored.or_else(|error| known.ok_or(error))?
            }
        }))
    }

    fn group(&self, row: GroupRow) -> Group {
        let (settings, language) =
            self.settings_and_language(row.settings.as_deref(), row.language.as_deref());
        Group {
            id: GroupId(row.id),
            telegram_id: row.telegram_id,
            language,
            settings,
            upgraded_at: row.upgraded_at.and_then(|at| Timestamp::from_millisecond(at).ok()),
        }
    }

    /// `None` for a person whose Telegram id has been erased.
    pub async fn address(&self, chat: Chat) -> Result<Option<Address>> {
        let (telegram_id, settings, language, person) = match chat {
            Chat::Group(group) => {
                let row = self.store.group(group).await?;
                (Some(row.telegram_id), row.settings, row.language, None)
            }
            Chat::Private(person) => {
                let mut row = self.store.person(person).await?;
                (row.telegram_id, row.settings.take(), row.telegram_language.take(), Some(row))
            }
        };
        let (settings, language) =
            self.settings_and_language(settings.as_deref(), language.as_deref());
        Ok(telegram_id.map(|telegram_id| Address {
            telegram_id,
            topic: person.as_ref().and_then(|row| row.topic),
            language,
            settings,
            is_newcomer: person.as_ref().is_some_and(|row| !row.briefed),
            is_unreachable: person.is_some_and(|row| !row.reachable),
        }))
    }

    pub async fn venue(&self, home: Home, daily: Option<Day>) -> Result<Venue> {
        Ok(match home {
            Home::Solo(_) => daily.map_or(Venue::Solo, Venue::Daily),
            Home::Group { group, .. } => Venue::Group(self.store.group(group).await?.title),
            Home::Invitation => Venue::Invitation,
        })
    }

    pub async fn names(&self, table: &TableView) -> Result<Names> {
        let venue = self.venue(table.home, table.daily).await?;
        Ok(Names { venue, players: self.identities(&table.participants()).await? })
    }

    pub(super) async fn identity(&self, person: PersonId) -> Result<Identity> {
        Ok(Identity::named(person, self.store.person(person).await?.name))
    }

    pub(super) async fn identities(&self, players: &[Player]) -> Result<Vec<Identity>> {
        let mut identities = Vec::new();
        for &player in players {
            identities.push(match player {
                Player::Person(person) => self.identity(person).await?,
                Player::Computer(computer) => Identity::Computer(computer),
            });
        }
        Ok(identities)
    }
}
