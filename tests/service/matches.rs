//! Whole matches in each kind of home, and the clock and waiting that go with them.

use std::time::Duration;

use alenkin::{game::Seat, testing::service::*};
use futures_util::FutureExt;

use super::harness::*;

fn rejection<T>(result: Result<T, Error>) -> Option<Rejection> {
    if let Err(Error::Rejected(rejection)) = result { Some(rejection) } else { None }
}

/// The match was played out, its events add up to its sheet, and the history has the same sheet.
async fn assert_finished(harness: &Harness, actor: Actor, id: TableId) {
    let view = harness.view(actor, id).await;
    let sheet = view.match_view().unwrap().public.sheet();
    assert!(!view.is_open() && sheet.is_complete());
    let events = harness.events();
    for seat in Seat::ALL {
        let announced = events.iter().filter(|&&event| event == Event::TrickTaken { seat }).count();
        assert_eq!(
            announced,
            sheet.rounds.iter().map(|round| usize::from(round.taken[seat])).sum::<usize>()
        );
    }
    assert!(events.contains(&Event::MatchEnded { counts: true }));
    let stored = harness.service.history.summary(actor.chat, id).await.unwrap().unwrap();
    assert_eq!(stored.sheet, sheet);
    assert_eq!(harness.reloaded().await.view(actor, id).await.unwrap(), view);
}

#[tokio::test]
async fn three_play_a_match_through_a_pause_a_vote_and_a_stand_in() {
    let harness = Harness::new(1).await;
    let (id, all @ [ada, ben, cy]) = harness.dealt(4).await;
    for _ in 0..5 {
        assert!(harness.one_moves(&all, id).await);
    }

    harness.act(ben, id, Command::Pause).await;
    harness.wait(600).await;
    assert!(!harness.one_moves(&all, id).await);
    harness.act(cy, id, Command::Resume).await;

    let asked = harness.act(ada, id, Command::Stop { lobby_only: false }).await;
    let since_version = asked.match_view().unwrap().vote.unwrap().since_version;
    harness.act(ben, id, Command::Ballot { since_version, agrees: false }).await;
    let outvoted = harness.act(cy, id, Command::Ballot { since_version, agrees: false }).await;
    assert!(outvoted.is_open() && outvoted.match_view().unwrap().outvoted.is_some());

    // Cy misses two turns, after which a stand-in keeps the seat until he is back.
    while !harness.view(cy, id).await.offers(Command::Back) {
        if !harness.one_moves(&[ada, ben], id).await {
            harness.wait(30).await;
        }
    }
    for _ in 0..6 {
        assert!(harness.one_moves(&[ada, ben], id).await);
    }
    harness.act(cy, id, Command::Back).await;
    while harness.one_moves(&all, id).await {}

    assert_finished(&harness, ada, id).await;
    let status = |event| match event {
        Event::PauseChanged(pause) => Some(("pause", pause.is_some())),
        Event::VoteChanged(vote) => Some(("vote", vote.is_some())),
        Event::StandInChanged { is_playing, .. } => Some(("stand-in", is_playing)),
        _ => None,
    };
    let mut changes: Vec<_> = harness.events().into_iter().filter_map(status).collect();
    changes.dedup();
    assert_eq!(
        changes,
        ["pause", "vote", "stand-in"].map(|what| [(what, true), (what, false)]).concat()
    );
    let authors = harness.view(ada, id).await.match_view().unwrap().authors.clone();
    assert!(authors.iter().filter(|&&author| author == Author::StandIn).count() > 2);
}

#[tokio::test]
async fn one_plays_a_solo_game_with_no_clock() {
    let harness = Harness::new(2).await;
    let (person, ada) = (harness.people[0], Actor::private(harness.people[0]));
    let id = harness.service.open(ada, Home::Solo(person), setup(3), None).await.unwrap().id;
    harness.idle().await;
    let view = harness.view(ada, id).await;
    assert!(view.deadline.is_none() && !view.offers(Command::Pause));
    while harness.one_moves(&[ada], id).await {}
    assert_finished(&harness, ada, id).await;
}

#[tokio::test]
async fn people_who_share_no_chat_play_by_invitation() {
    let harness = Harness::new(3).await;
    let [ada, ben, cy, ..] = harness.people.map(Actor::private);
    let id = harness.service.open(ada, Home::Invitation, setup(3), None).await.unwrap().id;
    assert_eq!(rejection(harness.service.act(ben, id, SIT).await), Some(Rejection::Stranger));
    harness.act(Actor { invited_to: Some(id), ..ben }, id, SIT).await;
    harness.act(ada, id, Command::Begin).await;
    for actor in [ada, ben] {
        harness.reach(actor, id).await;
    }

    // Several people play, so it has a clock and a pause, and gives no hints.
    let view = harness.view(ben, id).await;
    assert!(view.deadline.is_some() && view.offers(Command::Pause));
    assert_eq!(rejection(harness.service.hint(ada, id, 0, true).await), Some(Rejection::SoloOnly));
    let other_invitation = Actor { invited_to: Some(TableId(id.0 + 1)), ..cy };
    assert_eq!(
        rejection(harness.service.view(other_invitation, id).await),
        Some(Rejection::Stranger)
    );
    while harness.one_moves(&[ada, ben], id).await {}
    assert_finished(&harness, ben, id).await;
}

#[tokio::test]
async fn nobody_opens_a_table_in_a_chat_that_they_have_not_proved_theirs() {
    let harness = Harness::new(4).await;
    let ada = Actor::private(harness.people[0]);
    for home in [harness.home(), Home::Solo(harness.people[1])] {
        let opened = harness.service.open(ada, home, setup(1), None).await;
        assert_eq!(rejection(opened), Some(Rejection::Stranger));
    }
}

#[tokio::test]
async fn a_turn_runs_out_at_its_deadline_which_is_30_s_later_unless_it_is_seen() {
    for (is_seen, seconds) in [(true, 180), (false, 210)] {
        let harness = Harness::new(5).await;
        let (id, [ada, ..]) = harness.dealt(2).await;
        let deadline = harness.clock.now() + Duration::from_secs(seconds);
        while harness.events().iter().all(|event| !event.is_move()) {
            let view = harness.view(ada, id).await;
            if is_seen {
                let awaited = view.match_view().unwrap().awaited.unwrap();
                harness.service.seen(awaited, id, view.version).await.unwrap();
            }
            assert_eq!(harness.view(ada, id).await.deadline, Some(deadline));
            harness.wait(15).await;
        }
        assert_eq!(harness.clock.now(), deadline);
    }
}

#[tokio::test]
async fn a_watcher_gets_the_next_version_even_after_a_long_wait() {
    let harness = Harness::new(6).await;
    let (id, [ada, ..]) = harness.dealt(2).await;
    let (watcher, paused) = (harness.members()[4], harness.act(ada, id, Command::Pause).await);
    let current = harness.service.watch(watcher, id, paused.version - 1).await.unwrap();
    assert!(current.version == paused.version && current.own().is_none());

    let mut waiting = Box::pin(harness.service.watch(watcher, id, paused.version));
    assert!((&mut waiting).now_or_never().is_none());
    // A table that nobody watches would leave memory by now.
    harness.wait(600).await;
    harness.act(ada, id, Command::Resume).await;
    let resumed = tokio::time::timeout(Duration::from_secs(60), waiting).await.unwrap().unwrap();
    assert_eq!(resumed.version, paused.version + 1);
    let stranger = Actor::private(harness.people[4]);
    assert_eq!(rejection(harness.service.watch(stranger, id, 0).await), Some(Rejection::Stranger));
}
