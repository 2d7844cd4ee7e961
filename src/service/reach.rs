//! The chat face's reports: a chat is lost, regained, or has a new id.

use super::{Result, Service, Snapshot};
use crate::table::{Chat, GroupId, Input, PersonId, Place, TableId};

impl Service {
    /// Reports whether a message to `place` has arrived. It may have been sent for one `table`.
    pub async fn report_delivery(
        &self,
        place: Place,
        table: Option<TableId>,
        reached: bool,
    ) -> Result<()> {
        let _reports = self.reports.lock().await;
        let (others, input) = match (place.chat, reached) {
            // One delivered message makes the person reachable in all their matches. A lobby waits for
            // the delivery of its own message.
            (Chat::Private(person), true) => (
                self.store.tables_where_unreachable(person).await?,
                Input::Reach { person, reached },
            ),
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
        let mut tables: Vec<_> = others.into_iter().chain(table).collect();
        // Someone who has the graphic table open gets their cards there.
        if let (Chat::Private(person), false) = (place.chat, reached) {
            tables.retain(|&id| !self.memory.lock().viewers.is_open(id, person));
        }
        self.apply_to_all(tables, input).await?;
        // This comes last, so that a crash cannot leave the person reachable here and unreachable at a table.
        if let (Chat::Private(person), true) = (place.chat, reached) {
            self.store.set_reachable(person, true).await?;
        }
        Ok(())
    }

    /// The tables, open or not, at which this person counts as unreachable.
    pub async fn tables_where_unreachable(&self, person: PersonId) -> Result<Vec<Snapshot>> {
        let tables =
            self.undamaged_tables(self.store.tables_where_unreachable(person).await?).await?;
        Ok(tables.into_iter().map(Snapshot).collect())
    }

    pub async fn report_left_group(
        &self,
        group: GroupId,
        person: PersonId,
        is_removed: bool,
    ) -> Result<()> {
        self.store.leave_waitlists_of(group, person).await?;
        self.store.note_left_group(group, person).await?;
        self.apply_to_all(
            self.store.live_tables_of(group).await?,
            Input::LeftGroup { person, is_removed },
        )
        .await
    }

    pub async fn report_group_lost(&self, group: GroupId) -> Result<()> {
        self.report_group_reach(self.store.live_tables_of(group).await?, false).await
    }

    pub async fn report_group_reach(&self, tables: Vec<TableId>, reached: bool) -> Result<()> {
        self.apply_to_all(tables, Input::GroupReach { reached }).await
    }

    /// Moves a group to its supergroup, given both Telegram ids. A second call does nothing.
    pub async fn upgrade_group(&self, old: i64, new: i64) -> Result<()> {
        let moved = self.store.upgrade_group(old, new, self.clock().now()).await?;
        for &id in &moved {
            self.reload(id, false).await;
        }
        self.report_group_reach(moved, true).await
    }

    /// Moves a group's tables out of their topics, now that it has none, and returns those tables.
    pub async fn leave_topics(&self, group: GroupId) -> Result<Vec<TableId>> {
        let moved = self.store.leave_topics(group).await?;
        for &id in &moved {
            self.reload(id, false).await;
        }
        Ok(moved)
    }

    /// Gives each table the input, and skips those that reject it. Fails only if trying again may help.
    pub(super) async fn apply_to_all(&self, tables: Vec<TableId>, input: Input) -> Result<()> {
        for id in tables {
            match self.apply(id, input).await {
                Err(error) if error.is_transient() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
