//! A view hides what its viewer cannot see, and offers only what is accepted.

use std::collections::BTreeSet;

use alenkin::{
    game::{Card, Cards, Deal, Move, Seat},
    testing::{Draw, service::*},
};
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::harness::*;

const NOW: Timestamp = Timestamp::UNIX_EPOCH;

/// The fourth is only a member of the group.
fn actor(number: u8) -> Actor {
    Actor::member(PersonId(i64::from(number) + 1), GroupId(1))
}

fn step(table: &Table, input: Input, draw: &Draw) -> Option<Table> {
    let draw = draw.clone();
    Some(table.step(input, NOW, &move |_| draw.clone()).ok()??.table)
}

fn dealt(draw: &Draw) -> Table {
    let opening = Opening::new(Home::Group { group: GroupId(1), topic: None }, setup(4));
    let sit = |actor: Actor| {
        [Input::Command(actor, SIT), Input::Reach { person: actor.person.unwrap(), reached: true }]
    };
    let lobby = Table::open(TableId(1), opening, NOW, &Draw::fair).table;
    [0, 1, 2]
        .map(actor)
        .into_iter()
        .flat_map(sit)
        .fold(lobby, |table, input| step(&table, input, draw).unwrap())
}

/// Makes a move. A seat's only legal card is played for it, as for someone who has asked for that.
fn play(table: &Table, choice: Move, draw: &Draw) -> Option<Table> {
    let actor = actor(table.turn()?.0.number());
    let offered = moves(&table.view(actor, NOW));
    let is_it =
        |command: &&Command| matches!(command, Command::Move { choice: own, .. } if *own == choice);
    let command = *offered.iter().find(is_it)?;
    let forced = table.countdowns().into_iter().find(|wait| wait.timer == Timer::ForcedCard);
    let alarm =
        forced.map(|wait| Input::Alarm { timer: wait.timer, since_version: wait.since_version });
    step(table, alarm.unwrap_or(Input::Command(actor, command)), draw)
}

/// Another salt and other later deals, and other cards in place of those that the viewer has not seen.
fn with_unseen_cards_changed(draw: &Draw, view: &TableView, rng: &mut StdRng) -> Draw {
    let mut other = Draw { first_dealer: draw.first_dealer, ..Draw::random(view.setup.rules, rng) };
    let round = view.match_view().unwrap().public.round();
    let index = usize::from(round.number() - 1);
    let (own, deal) = (view.own().map(|own| own.cards.seat()), draw.deals[index]);
    let plays = || round.tricks().iter().chain([round.trick()]).flat_map(|trick| trick.plays());
    let played = |seat| plays().filter(move |(by, _)| *by == seat).map(|(_, play)| play.card);
    let seen = Seat::ALL
        .map(|seat| if own == Some(seat) { deal.hand(seat) } else { played(seat).collect() });
    let mut unseen: Vec<Card> = (Cards::DECK - seen[0] - seen[1] - seen[2]).into_iter().collect();
    let hands = seen.map(|seen| {
        let drawn = (seen.len()..round.hand_size().into())
            .map(|_| unseen.swap_remove(rng.random_range(0..unseen.len())));
        seen.into_iter().chain(drawn).collect()
    });
    other.deals[..index].copy_from_slice(&draw.deals[..index]);
    other.deals[index] = Deal::new(hands).unwrap();
    other
}

/// The commitment is a hash of every deal, and gives none away.
fn without_commitment(mut view: TableView) -> TableView {
    if let Phase::Playing(state) | Phase::Over(state) = &mut view.phase {
        state.commitment = None;
    }
    view
}

#[test]
fn a_view_never_depends_on_cards_that_its_viewer_cannot_see() {
    let (mut compared, mut forced_differently) = (0, 0);
    for seed in 0..3 {
        let mut rng = StdRng::seed_from_u64(seed);
        let draw = Draw::random(setup(4).rules, &mut rng);
        let (mut table, mut made) = (dealt(&draw), Vec::new());
        while let Some((seat, _)) = table.turn() {
            let viewer = actor(rng.random_range(0..4));
            let view = table.view(viewer, NOW);
            let other = with_unseen_cards_changed(&draw, &view, &mut rng);
            // The other cards may make an earlier move illegal.
            if let Some(twin) =
                made.iter().try_fold(dealt(&other), |twin, &choice| play(&twin, choice, &other))
            {
                assert_eq!(
                    without_commitment(twin.view(viewer, NOW)),
                    without_commitment(view),
                    "seed {seed}"
                );
                assert_eq!(
                    without_commitment(twin.public_view()),
                    without_commitment(table.public_view()),
                    "seed {seed}"
                );
                compared += 1;
                forced_differently += u32::from(
                    twin.match_state().unwrap().authors != table.match_state().unwrap().authors,
                );
            }
            let legal = table.view(actor(seat.number()), NOW).own().unwrap().cards.legal_moves();
            made.push(*legal.choose(&mut rng).unwrap());
            table = play(&table, made[made.len() - 1], &draw).unwrap();
        }
    }
    assert!(compared > 100 && forced_differently > 5, "{compared} {forced_differently}");
}

#[tokio::test]
async fn every_command_that_a_view_offers_is_accepted() {
    let mut accepted = BTreeSet::new();
    for (seed, pace) in [(0, Pace::Live), (1, Pace::Live), (2, Pace::Relaxed)] {
        let (harness, mut rng) = (Harness::new(seed).await, StdRng::seed_from_u64(seed));
        for _ in 0..700 {
            let person = *harness.people.choose(&mut rng).unwrap();
            let (actor, home) = match rng.random_range(0..10) {
                0 => (Actor::private(person), Home::Solo(person)),
                role => (
                    Actor { admin: role == 1, ..Actor::member(person, harness.group) },
                    harness.home(),
                ),
            };
            let tables = harness.service.tables(actor, None).await.unwrap();
            let Some(view) = tables.choose(&mut rng).filter(|_| rng.random_range(0..20) > 0) else {
                // It is refused if another table is in the way.
                let _ = harness.service.open(actor, home, Setup { pace, ..setup(2) }, None).await;
                harness.idle().await;
                continue;
            };
            // Rare offers are favoured, and the many settings are not.
            let weight = |command: &Command| match command {
                Command::Set(_) | Command::Say(_) => 1,
                Command::Stop { .. } | Command::Leave | Command::Pause | Command::Begin => 3,
                _ => 30,
            };
            if let Ok(&command) = view.commands.choose_weighted(&mut rng, weight) {
                let answer = harness.service.act(actor, view.id, command).await;
                if matches!(answer, Err(Error::Rejected(Rejection::TooMuchTalk))) {
                    continue;
                }
                assert!(answer.is_ok(), "seed {seed}: {command:?} was refused: {answer:?}");
                accepted.extend(format!("{command:?}").split([' ', '(']).next().map(str::to_owned));
            }
            harness.reach(actor, view.id).await;
            // Now and then everybody is silent: for some turns, or for a day.
            let waits: &[u64] = match rng.random_range(0..40) {
                0..8 if pace == Pace::Relaxed => &[24 * 3600, 0],
                0 | 1 => &[90; 12],
                3..15 => &[60],
                _ => &[],
            };
            for &seconds in waits {
                harness.wait(seconds).await;
            }
        }
    }
    let all =
        "Back Ballot Begin HandOver Hint Leave MoreTime Move Pause Resume Say Set Sit Stop Wait";
    assert_eq!(Vec::from_iter(accepted).join(" "), all);
}
