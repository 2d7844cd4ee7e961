//! Opening a table: a new one, or the lesson.

use std::sync::Arc;

use super::{Error, MOST_TABLES_HERE, Result, Service, invitations::new_code};
use crate::table::{
    Actor, Arrival, Chat, GroupId, Home, Input, MessageId, Opening, PersonId, Rejection, Setup,
    Table, TableId, TableView, lesson_setup,
};

/// A chat with this many unsent posts gets no new table until some have been sent.
const MOST_POSTS_OWED: u32 = 50;

impl Service {
    /// Opens a table with the actor in its first seat. If another table is in the way, the rejection
    /// names it. `comments_on` is as in [`Table`].
    pub async fn open(
        &self,
        actor: Actor,
        home: Home,
        setup: Setup,
        comments_on: Option<MessageId>,
    ) -> Result<TableView> {
        self.open_as(actor, Opening { comments_on, ..Opening::new(home, setup) }).await
    }

    pub async fn open_lesson(&self, actor: Actor) -> Result<TableView> {
        let opening = Opening::new(Home::Solo(actor.person()?), lesson_setup());
        self.open_as(actor, Opening { is_lesson: true, ..opening }).await
    }

    /// The setup that a Play or an Invite button gives a person. It is their usual one, once they have
    /// finished a match.
    pub async fn offered_setup(&self, person: PersonId) -> Result<Setup> {
        let settings = self.people.settings(person).await?;
        let has_played = self.store.last_finished(Chat::Private(person)).await?.is_some();
        let setup = if has_played { settings.setup } else { settings.first_setup() };
        Ok(Setup { language: None, ..setup })
    }

    /// Ends the actor's solo game without a notice, so that they can open another.
    pub async fn abandon(&self, actor: Actor, id: TableId) -> Result<()> {
        if !self.visible_table(actor, id).await?.is_solo_game() {
            return Err(Error::NotFound);
        }
        self.apply(id, Input::Replace).await.map(drop)
    }

    async fn open_as(&self, actor: Actor, opening: Opening) -> Result<TableView> {
        let opened =
            self.with_seating(async move |service| service.open_locked(actor, opening).await);
        Ok(self.show(opened.await?, actor).await)
    }

    /// Call it within [`Service::with_seating`].
    pub(super) async fn open_locked(
        &self,
        actor: Actor,
        mut opening: Opening,
    ) -> Result<Arc<Table>> {
        let (home, at) = (opening.home, self.clock().now());
        actor.check_open(home)?;
        let arrival = actor.person.map(|person| Arrival { person, reachable: actor.reachable, at });
        opening.opener = opening.opener.or(arrival);
        let replaced = to_replace(actor, &opening, &self.tables_in(home).await?)?;
        self.check_new_table(actor, home).await?;
        for id in replaced {
            self.apply(id, Input::Replace).await?;
        }
        match home {
            Home::Group { group, .. } => opening.number = self.prepare_group(group, home).await?,
            Home::Invitation => {
                opening.invite_code.get_or_insert_with(new_code);
                // Its cards in other chats are in the language of whoever has opened it.
                let address = self.people.address(actor.chat).await?;
                let own = address.map(|address| address.language);
                opening.setup.language = opening.setup.language.or(own);
            }
            Home::Solo(_) => {}
        }
        self.create(actor, opening).await
    }

    async fn check_new_table(&self, actor: Actor, home: Home) -> Result<()> {
        if let Some(account) = self.check_person(actor, None).await?
            && home.group().is_none()
            && !self.serves_person(account).await?
        {
            return Err(Rejection::GuestOnly.into());
        }
        match home.chat().filter(|_| self.policy.has_limits) {
            Some(chat) if self.store.count_owed_posts(chat).await? >= MOST_POSTS_OWED => {
                Err(Rejection::TooFast.into())
            }
            _ => Ok(()),
        }
    }

    /// Numbers the tables that a group has, and returns the next one's number, unless it will be alone.
    async fn prepare_group(&self, group: GroupId, home: Home) -> Result<Option<u8>> {
        let mut tables = self.undamaged_tables(self.store.live_tables_of(group).await?).await?;
        // Retry the unsent results of ended tables first, so that they appear above the new table.
        let ended = tables.iter().filter(|table| table.home == home && !table.is_open());
        self.report_group_reach(ended.map(|table| table.id).collect(), true).await?;
        tables.retain(|table| table.is_open());
        let is_free = |number: &u8| tables.iter().all(|table| table.number != Some(*number));
        let mut free = (1..=u8::MAX).filter(is_free);
        for (table, number) in tables.iter().filter(|table| table.number.is_none()).zip(&mut free) {
            self.apply(table.id, Input::Number(number)).await?;
        }
        Ok(free.next().filter(|_| !tables.is_empty()))
    }
}

/// The tables that a new one replaces in its home: an empty lobby, or the lesson. Fails if another
/// table blocks it.
fn to_replace(actor: Actor, opening: &Opening, tables: &[Arc<Table>]) -> Result<Vec<TableId>> {
    // The lesson, a solo game and the deal of the day can be open together, so none blocks another.
    let kind = (opening.is_lesson, opening.daily.is_some());
    let (same_kind, others): (Vec<_>, Vec<_>) =
        tables.iter().partition(|table| (table.is_lesson, table.daily.is_some()) == kind);
    let own = same_kind.iter().find(|table| actor.person.is_some_and(|person| table.seats(person)));
    let rejection = match own.or(same_kind.iter().find(|table| table.phase.has_free_seat())) {
        Some(table) if table.lobby().is_none() => Rejection::MatchOn(table.id),
        Some(table) if table.players().is_empty() => return Ok(vec![table.id]),
        Some(table) if own.is_some() => Rejection::OwnLobbyOpen(table.id),
        Some(table) => Rejection::LobbyOpen(table.id),
        None if same_kind.len() >= MOST_TABLES_HERE => {
            Rejection::NoRoom(same_kind[same_kind.len() - 1].id)
        }
        None => {
            return Ok(others
                .iter()
                .filter(|table| table.is_lesson)
                .map(|table| table.id)
                .collect());
        }
    };
    Err(rejection.into())
}
