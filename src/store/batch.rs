//! Steps that wait for the writer together go into one transaction, and so share one sync of the disk.

use std::{
    mem,
    sync::{Mutex, MutexGuard},
};

use tokio::sync::oneshot;

use super::{Result, Store, StoreError, Writer, save::save};
use crate::table::Step;

type Waiter = (Step, oneshot::Sender<Result<Step>>);

#[derive(Default)]
pub struct Waiting(Mutex<Vec<Waiter>>);

impl Waiting {
    fn lock(&self) -> MutexGuard<'_, Vec<Waiter>> {
        self.0.lock().expect("nothing panics while it holds the waiting steps")
    }
}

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
        saved.unwrap_or(Err(StoreError::Database(sqlx::Error::WorkerCrashed)))
    }

    async fn save_batch(&self, writer: &mut Option<Writer>, batch: Vec<Waiter>) {
        let is_saved = batch.len() > 1 && self.save_together(writer, &batch).await.is_ok();
        for waiter in batch {
            // After a failure each goes alone, so that one table's fault stays its own.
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
            for (step, _) in batch {
                if !step.posts.is_empty() {
                    self.0.caches.postless.begin_change(step.table.id.0);
                }
                save(db, step, &self.0.zone).await?;
            }
            Ok(())
        })
        .await
    }
}
