//! Steps that wait for the writer together go into one transaction, and so share one sync of the disk.

use std::mem;

use parking_lot::Mutex;
use sqlx::SqliteConnection;
use tokio::sync::oneshot;

use super::{
    Result, Store, StoreError, Writer,
    save::save,
    save_moves::{is_plain_move, plain_moves},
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
        let (moves, others): (Vec<_>, Vec<_>) =
            batch.iter().map(|(step, _)| step).partition(|step| is_plain_move(step));
        if others.is_empty() {
            let statement = plain_moves(&moves, true);
            return self.with_writer(writer, async |it| it.execute_alone(statement).await).await;
        }
        let save_all = async |db: &mut SqliteConnection| {
            if !moves.is_empty() {
                plain_moves(&moves, false).execute(&mut *db).await?;
            }
            for step in &others {
                save(db, step, &self.0.zone).await?;
                if step.events.iter().any(|event| matches!(event, Event::MatchEnded { .. })) {
                    self.forget_erased_seats(db, step.table.id).await?;
                }
            }
            Ok(())
        };
        self.with_writer(writer, async |it| it.transact(save_all).await).await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use jiff::{Timestamp, tz::TimeZone};

    use super::*;
    use crate::{
        game::Move,
        table::{
            Actor, Command, Draw, GroupId, Home, Input, Opening, PersonId, Player, Setup, Table,
            TableId,
        },
    };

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

    #[tokio::test]
    async fn moves_are_stored_whole_with_one_stamp_a_commit_and_never_over_a_newer_version() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("test.db").display());
        let store = Store::open(&url, TimeZone::UTC, None, None).await.unwrap();
        let person = PersonId(store.put_person(1, "Ada", None).await.unwrap().id);
        let opened = |id| {
            let opening = Opening::new(Home::Solo(person), Setup::default());
            Table::open(TableId(id), opening, Timestamp::UNIX_EPOCH, &Draw::fair)
        };
        let bid = |table: &Table| {
            let choice = Move::Bid(0);
            let input = match table.turn().unwrap().1 {
                Player::Person(_) => Input::Command(
                    Actor::private(person),
                    Command::Move { turn: 0, choice, typed: None },
                ),
                seat_of => Input::ComputerMove { seat_of, turn: 0, choice },
            };
            table.step(input, Timestamp::UNIX_EPOCH, &Draw::fair).unwrap().unwrap()
        };
        let stamps = async || -> (String, String) {
            let row = sqlx::query_as("SELECT previous, current FROM commit_stamp");
            store.read(async |db| Ok(row.fetch_one(db).await?)).await.unwrap()
        };
        let save = async |steps: &[&Step]| {
            let batch =
                Vec::from_iter(steps.iter().map(|&step| (step.clone(), oneshot::channel().0)));
            let before = stamps().await;
            let saved = store.save_together(&mut *store.0.writer.lock().await, &batch).await;
            let after = stamps().await;
            assert_eq!(if saved.is_ok() { after.0 } else { after.1 }, before.1);
            saved.is_ok()
        };
        let [first, second] = [1, 2].map(opened);
        let (bid_at_first, bid_at_second) = (bid(&first.table), bid(&second.table));
        assert!(is_plain_move(&bid_at_first) && save(&[&first]).await);
        assert!(save(&[&bid_at_first, &second]).await);
        assert!(!save(&[&bid_at_second, &bid_at_first]).await);
        assert_eq!(store.table(TableId(2)).await.unwrap(), Some(second.table));
        assert!(save(&[&bid_at_second]).await);
        assert_eq!(store.table(TableId(2)).await.unwrap(), Some(bid_at_second.table));
        // A transaction that changes nothing still costs no sync.
        let before = stamps().await;
        store.set_reachable(person, false).await.unwrap();
        assert_eq!(stamps().await, before);
    }
}
