//! Callers that race, or go away midway, leave memory and the database agreeing.

use std::task::Poll;

use alenkin::testing::service::*;
use futures_util::future::{join_all, poll_fn};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::harness::*;

/// Drops the request if it is not done after being polled so many times.
async fn cancel_after<T>(mut polls: u32, request: impl Future<Output = T>) -> Option<T> {
    let mut request = Box::pin(request);
    poll_fn(|context| match request.as_mut().poll(context) {
        Poll::Pending if polls > 0 => {
            polls -= 1;
            Poll::Pending
        }
        Poll::Pending => Poll::Ready(None),
        Poll::Ready(answer) => Poll::Ready(Some(answer)),
    })
    .await
}

/// The database has the version that was last announced, and no version went unannounced.
async fn assert_agree(harness: &Harness, id: TableId) {
    harness.idle().await;
    let (reloaded, ada) = (harness.reloaded().await, harness.members()[0]);
    let stored = TableView { deadline: None, ..reloaded.view(ada, id).await.unwrap() };
    assert_eq!(TableView { deadline: None, ..harness.view(ada, id).await }, stored);
    let changes = harness.changes.lock().unwrap();
    let announced = changes.iter().filter(|change| change.table.id() == id);
    assert_eq!(
        Vec::from_iter(announced.map(|change| change.table.version())),
        Vec::from_iter(1..=stored.version)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn of_racing_moves_for_one_turn_exactly_one_is_made() {
    let harness = Harness::new(1).await;
    let (id, actors) = harness.dealt(3).await;
    while harness.view(actors[0], id).await.is_open() {
        let mut offered = Vec::new();
        for actor in actors {
            offered
                .extend(moves(&harness.view(actor, id).await).into_iter().map(|one| (actor, one)));
        }
        let racers = offered.repeat(2).into_iter().map(|(actor, command)| {
            let service = harness.service.clone();
            tokio::spawn(async move { service.act(actor, id, command).await.is_ok() })
        });
        let answers = join_all(racers).await.into_iter().map(Result::unwrap);
        assert_eq!(answers.filter(|&is_made| is_made).count(), 1);
        assert_agree(&harness, id).await;
    }
}

#[tokio::test]
async fn a_caller_that_is_cancelled_at_any_point_leaves_no_commit_unannounced() {
    let (harness, mut rng) = (Harness::new(2).await, StdRng::seed_from_u64(2));
    let (id, [ada, ben, cy]) = harness.dealt(4).await;
    // A computer's moves follow from an announcement too.
    harness.act(cy, id, Command::Leave).await;
    let mut cancelled = 0;
    for _ in 0..500 {
        for actor in [ada, ben] {
            let Some(&command) = moves(&harness.view(actor, id).await).first() else { continue };
            let polls = rng.random_range(0..2) * rng.random_range(0..30);
            let answer = cancel_after(polls, harness.service.act(actor, id, command)).await;
            cancelled += u32::from(answer.is_none());
            assert_agree(&harness, id).await;
        }
    }
    assert!(!harness.view(ada, id).await.is_open() && cancelled > 10, "{cancelled}");
}

#[tokio::test(flavor = "multi_thread")]
async fn people_who_open_and_sit_down_at_once_fill_one_table() {
    let harness = Harness::new(3).await;
    let (service, home) = (&harness.service, harness.home());
    let opened =
        join_all(harness.members().map(|actor| service.open(actor, home, setup(1), None))).await;
    let [table] = &Vec::from_iter(opened.into_iter().flatten())[..] else { panic!("one lobby") };
    let sat = join_all(harness.members().map(|actor| service.act(actor, table.id, SIT))).await;
    assert_eq!(sat.into_iter().flatten().count(), 2);
    assert_agree(&harness, table.id).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn someone_who_sits_down_at_two_lobbies_at_once_keeps_one_seat() {
    let harness = Harness::new(4).await;
    let ([ada, ben, cy, di, ed], service) = (harness.members(), &harness.service);
    let first = service.open(ada, harness.home(), setup(1), None).await.unwrap().id;
    for actor in [ben, cy] {
        harness.act(actor, first, SIT).await;
    }
    let second = service.open(di, harness.home(), setup(1), None).await.unwrap().id;
    harness.act(cy, first, Command::Leave).await;
    let sat = join_all([first, second].map(|id| service.act(ed, id, SIT))).await;
    assert!(sat.iter().all(Result::is_ok));
    assert_eq!(service.tables(Actor::private(ed.person.unwrap()), None).await.unwrap().len(), 1);
}
