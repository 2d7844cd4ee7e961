//! Steps that wait for the writer together go into one transaction, and so share one sync of the disk.

use std::mem;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{
    Result, Store, StoreError, Writer,
    save::save,
    save_moves::{is_plain_move, save_plain_moves},
};
use crate::table::{Event, Step};

type Waiter = (Step, oneshot::Sender<Result<Step>>);

pub type Waiting = Mutex<Vec<Waiter>>;

impl Store {
    /// Stores all of a step or none of it, and hands it back once it is on disk.
    pub async fn save(&self, step: Step) -> Result<Step> {
        let (done, mut saved) = oneshot::channel();
        self.0.waiting.lock().push((step, done));
        // Whoever gets the writer first saves for all.
        let saved = tokio::select! {
            biased;
            saved = &mut saved => saved,
            mut writer = self.0.writer.lock() => {
                let batch = mem::take(&mut *self.0.waiting.lock());
                self.save_batch(&mut writer, batch).await;
                drop(writer);
                saved.await
            }
        };
        saved.unwrap_or(Err(StoreError::Interrupted))
    }

    async fn save_batch(&self, writer: &mut Option<Writer>, batch: Vec<Waiter>) {
        let is_saved = batch.len() > 1 && self.save_together(writer, &batch).await.is_ok();
        for waiter in batch {
            // If the batch failed, save each step alone, so that one bad step does not fail the others.
            let outcome = match is_saved {
                true => Ok(()),
                false => self.save_together(writer, std::slice::from_ref(&waiter)).await,
            };
            let (step, done) = waiter;
            let _ = done.send(outcome.map(|()| step));
        }
    }

    async fn save_together(&self, writer: &mut Option<Writer>, batch: &[Waiter]) -> Result<()> {
        self.write_with(writer, async |db| {
            let (moves, others): (Vec<_>, Vec<_>) =
                batch.iter().map(|(step, _)| step).partition(|step| is_plain_move(step));
            save_plain_moves(db, &moves).await?;
            for step in others {
                save(db, step, &self.0.zone).await?;
                if step.events.iter().any(|event| matches!(event, Event::MatchEnded { .. })) {
                    self.forget_erased_seats(db, step.table.id).await?;
                }
            }
            Ok(())
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use jiff::{Timestamp, tz::TimeZone};

    use super::*;
    use crate::table::{Draw, GroupId, Home, Opening, Setup, Table, TableId};

    #[tokio::test]
    async fn a_step_that_cannot_be_stored_spoils_none_that_waited_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("test.db").display());
        let store = Store::open(&url, TimeZone::UTC, None, None).await.unwrap();
        let known = store.put_group(-1, "Friday", None).await.unwrap().id;
        let lobby = |(id, (group, event))| {
            let opening =
                Opening::new(Home::Group { group: GroupId(group), topic: None }, Setup::default());
            let mut step = Table::open(TableId(id), opening, Timestamp::UNIX_EPOCH, &Draw::fair);
            step.events.extend(event);
            store.save(step)
        };
        // The first has the writer while the others gather. Saving the deal of a lobby panics.
        let good = (known, None);
        let steps = [good, good, (known, Some(Event::Dealt)), (known + 1, None), good];
        let saved = join_all((1..).zip(steps).map(lobby)).await;
        for ((id, step), saved) in (1..).zip(steps).zip(saved) {
            let stored = store.table(TableId(id)).await.unwrap();
            assert_eq!(stored.is_some(), step == good);
            assert_eq!(saved.ok().map(|step| step.table), stored);
        }
    }
}
