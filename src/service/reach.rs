//! Passing on to the tables what is learned of their chats: lost, regained, or given a new id.

use std::sync::Arc;

use super::{Host, Result};
use crate::table::{Chat, GroupId, Input, PersonId, Place, Table, TableId};

impl Host {
    /// Notes how a message to `place` has fared. It may have been sent for one `table`.
    pub async fn note_delivery(
        self: &Arc<Self>,
        place: Place,
        table: Option<TableId>,
        reached: bool,
    ) -> Result<()> {
        let _turn = self.reports.lock().await;
        let (others, input) = match (place.chat, reached) {
            // Each lobby wants its own confirmation to arrive, but one return serves all matches.
            (Chat::Private(person), true) => {
                (self.store.tables_missing(person).await?, Input::Reach { person, reached })
            }
            (Chat::Private(person), false) => {
                self.store.set_reachable(person, false).await?;
                (self.store.open_tables_of(person).await?, Input::Reach { person, reached })
            }
            (Chat::Group(group), true) => (
                self.store.tables_cut_off_in(group, place.topic).await?,
                Input::GroupReach { reached },
            ),
            (Chat::Group(group), false) => (
                self.store.open_tables_in(group, place.topic).await?,
                Input::GroupReach { reached },
            ),
        };
        self.tell(others.into_iter().chain(table).collect(), input).await?;
        // In this order, someone who is away is never taken for reachable, whenever a crash comes.
        if let (Chat::Private(person), true) = (place.chat, reached) {
            self.store.set_reachable(person, true).await?;
        }
        Ok(())
    }

    /// Tries the hands of someone who is away. The first that arrives gives them all their seats back.
    pub async fn try_person_again(&self, person: PersonId) -> Result<()> {
        for table in self.sound_tables(self.store.tables_missing(person).await?).await? {
            self.bring_down(table.id, Place::private(person)).await?;
        }
        Ok(())
    }

    /// Shows a person their hand in each match that they are playing, at the end of their chat.
    pub async fn bring_down_hands(&self, person: PersonId, with_solo: bool) -> Result<()> {
        let place = Place::private(person);
        for table in self.tables_at(place).await? {
            if table.sitting().is_some() && (with_solo || table.place.is_group()) {
                self.bring_down(table.id, place).await?;
            }
        }
        Ok(())
    }

    pub async fn note_left_group(
        self: &Arc<Self>,
        group: GroupId,
        person: PersonId,
        is_removed: bool,
    ) -> Result<()> {
        self.store.leave_lines_of(group, person).await?;
        self.tell(self.store.live_tables_of(group).await?, Input::LeftGroup { person, is_removed })
            .await
    }

    pub async fn note_group_lost(self: &Arc<Self>, group: GroupId) -> Result<()> {
        self.tell(self.store.live_tables_of(group).await?, Input::GroupReach { reached: false })
            .await
    }

    /// Takes it that the bot may write to a group's tables that `fit`, and shows the open ones anew.
    pub async fn try_group_again(
        self: &Arc<Self>,
        group: GroupId,
        fit: impl Fn(&Table) -> bool,
    ) -> Result<()> {
        let mut tables = self.sound_tables(self.store.live_tables_of(group).await?).await?;
        tables.retain(|table| fit(table));
        for table in tables {
            if table.is_open() {
                self.bring_down(table.id, table.place).await?;
            }
            self.tell(vec![table.id], Input::GroupReach { reached: true }).await?;
        }
        Ok(())
    }

    /// Moves a group to its supergroup, given both Telegram ids. A second call does nothing.
    pub async fn upgrade_group(self: &Arc<Self>, old: i64, new: i64) -> Result<()> {
        let moved = self.store.upgrade_group(old, new, self.clock.now()).await?;
        for &id in &moved {
            self.take_up(id).await;
        }
        self.tell(moved, Input::GroupReach { reached: true }).await
    }

    /// Moves a group's tables out of their topics, now that it has none. Returns whether any was in one.
    pub async fn note_no_topics(self: &Arc<Self>, group: GroupId) -> Result<bool> {
        let moved = self.store.leave_topics(group).await?;
        for &id in &moved {
            self.take_up(id).await;
        }
        if !moved.is_empty() {
            self.try_group_again(group, |table| moved.contains(&table.id)).await?;
        }
        Ok(!moved.is_empty())
    }

    /// Fails only if it is worth telling them all again.
    async fn tell(self: &Arc<Self>, tables: Vec<TableId>, input: Input) -> Result<()> {
        for id in tables {
            match self.apply(id, input).await {
                Err(error) if error.is_transient() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
