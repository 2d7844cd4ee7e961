mod access;
mod guest_access;

use jiff::SignedDuration;
use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    ai,
    game::{Cards, Deal, Move, Rules, Sixes},
};

const ANYA: PersonId = PersonId(1);
const BORYA: PersonId = PersonId(2);
const VERA: PersonId = PersonId(3);
const GLEB: PersonId = PersonId(4);
const GROUP: Chat = Chat::Group(GroupId(1));
const STOP: Command = Command::Stop { lobby_only: false };
const START: Timestamp = Timestamp::UNIX_EPOCH;

/// Seat 2 wins the lot. In the first round it holds 6♠.
fn draws(rules: Rules) -> Draw {
    let mut draw = Draw::random(rules, &mut StdRng::seed_from_u64(1));
    draw.first_dealer = Seat::ALL[2];
    draw.deals[0] = Deal::new(["AS", "7D", "6S"].map(|h| h.parse::<Cards>().unwrap())).unwrap();
    draw
}

fn lobby(rules: Rules, previous: Option<Previous>) -> Table {
    let (home, setup) =
        (Home::Group { group: GroupId(1), topic: None }, Setup { rules, ..Setup::default() });
    let mut table = Table::open(TableId(1), Opening::new(home, setup), START, &draws).table;
    if let Phase::Lobby(lobby) = &mut table.phase {
        lobby.previous = previous;
    }
    table
}

fn after(table: &Table, inputs: impl IntoIterator<Item = Input>) -> Table {
    inputs.into_iter().fold(table.clone(), |table, input| {
        table.step(input, START, &draws).unwrap().map_or(table, |step| step.table)
    })
}

fn rejection(table: &Table, input: Input) -> Rejection {
    table.step(input, START, &draws).unwrap_err()
}

fn member(person: PersonId) -> Actor {
    Actor::member(person, GroupId(1))
}

/// A command that a person gives in the table's group.
fn asks(person: PersonId, command: Command) -> Input {
    Input::Command(member(person), command)
}

fn sit(person: PersonId, reachable: bool) -> Input {
    Input::Command(Actor { reachable, ..member(person) }, Command::Sit { any_computer: false })
}

fn reached(person: PersonId) -> Input {
    Input::Reach { person, reached: true }
}

fn seated(lobby: &Table, people: &[PersonId]) -> Table {
    after(lobby, people.iter().flat_map(|&person| [sit(person, true), reached(person)]))
}

fn bid(person: PersonId, bid: u8) -> Input {
    asks(person, Command::Move { turn: 0, choice: Move::Bid(bid), typed: None })
}

fn played_out(mut table: Table) -> Table {
    while let Some((seat, by)) = table.turn() {
        let view = table.match_state().unwrap().game.seat_view(seat);
        let (turn, choice) =
            (view.public().moves_by(seat), ai::players::heuristic::rule_based_move(&view).unwrap());
        table = after(
            &table,
            [asks(by.person().unwrap(), Command::Move { turn, choice, typed: None })],
        );
    }
    table
}

fn dealer(table: &Table) -> Player {
    let state = table.match_state().unwrap();
    state.seats.players[state.game.public_view().round().dealer()]
}

#[test]
fn the_deal_waits_until_every_person_is_reached() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA, BORYA]);
    let table = after(&table, [sit(VERA, true)]);
    assert!(table.lobby().is_some());
    assert_eq!(rejection(&table, sit(GLEB, true)), Rejection::TableFull);
    assert_eq!(rejection(&table, asks(ANYA, Command::Begin)), Rejection::WaitingForGuests);
    assert_eq!(after(&table, [reached(VERA)]).turn().unwrap().1, Player::Person(ANYA));
}

#[test]
fn an_unreachable_guest_keeps_the_seat_for_five_minutes() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA]);
    let table = after(&table, [sit(BORYA, false), asks(ANYA, Command::Begin)]);
    let due = START + SignedDuration::from_mins(5);
    assert_eq!(table.wake_at(), Some(due));

    let early = due - SignedDuration::from_secs(1);
    assert!(table.step(Input::Tick, early, &draws).unwrap().is_none());
    let table = table.step(Input::Tick, due, &draws).unwrap().unwrap().table;
    assert_eq!(table.players(), [Player::Person(ANYA), Player::Computer(0), Player::Computer(1)]);
}

#[test]
fn a_request_for_computers_leaves_with_its_author() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA]);
    let table = after(
        &table,
        [sit(BORYA, false), asks(BORYA, Command::Begin), asks(BORYA, Command::Leave)],
    );
    assert_eq!(table.players(), [Player::Person(ANYA)]);
}

#[test]
fn a_guest_who_has_come_no_longer_waits() {
    let table =
        after(&lobby(Rules::default(), None), [sit(ANYA, false), asks(ANYA, Command::Confirm)]);
    let later = table.step(Input::Tick, START + SignedDuration::from_hours(1), &draws);
    assert_eq!(later.unwrap().unwrap().table.players(), [Player::Person(ANYA)]);
}

#[test]
fn the_last_trick_plays_itself() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA, BORYA, VERA]);
    let table = after(&table, [bid(ANYA, 1), bid(BORYA, 0)]);
    let step = table.step(bid(VERA, 0), START, &draws).unwrap().unwrap();
    assert_eq!(
        step.table.match_state().unwrap().authors[2..],
        [Author::Person, Author::Rules, Author::Rules, Author::Rules]
    );
    let [anya, borya, vera] = Seat::ALL;
    let played =
        |number, seat, card: &str| Event::CardPlayed { number, seat, play: card.parse().unwrap() };
    let bid = Event::BidMade { number: 2, seat: vera, bid: 0 };
    let (cards, taken) = (
        [played(3, anya, "AS"), played(4, borya, "7D"), played(5, vera, "6S")],
        Event::TrickTaken { seat: borya },
    );
    assert_eq!(step.events[..5], [&[bid], &cards[..], &[taken]].concat());
    assert_eq!(step.posts, [Post::Round { round: 1 }]);
}

#[test]
fn a_wild_six_in_the_last_trick_waits_for_its_call() {
    let mut rules = Rules::default();
    rules.sixes = Sixes::Wild;
    let table = seated(&lobby(rules, None), &[ANYA, BORYA, VERA]);
    let table = after(&table, [bid(ANYA, 1), bid(BORYA, 0), bid(VERA, 0)]);
    assert_eq!(table.match_state().unwrap().game.public_view().round().plays().count(), 2);
    assert_eq!(table.turn().unwrap().1, Player::Person(VERA));
}

#[test]
fn the_last_taker_deals_a_rematch_of_the_same_three_only() {
    let rules = Rules::default().with_top(2).unwrap();
    let first = played_out(seated(&lobby(rules, None), &[ANYA, BORYA, VERA]));
    let previous = first.as_previous().unwrap();
    let taker = previous.players[previous.last_taker];
    let rematch = lobby(rules, Some(previous));
    for order in [[ANYA, BORYA, VERA], [VERA, ANYA, BORYA], [BORYA, VERA, ANYA]] {
        assert_eq!(dealer(&seated(&rematch, &order)), taker);
    }
    let others = [taker.person().unwrap(), PersonId(9), GLEB];
    assert_eq!(dealer(&seated(&rematch, &others)), Player::Person(GLEB));
}

#[test]
fn only_an_admin_or_most_of_the_players_stop_a_match() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA, BORYA, VERA]);
    let stop = |by, admin| Input::Command(Actor { admin, ..member(by) }, STOP);
    assert_eq!(rejection(&table, stop(GLEB, false)), Rejection::MayNotStop);
    assert_eq!(rejection(&table, Input::Replace), Rejection::MayNotStop);
    assert!(after(&table, [stop(VERA, false), stop(VERA, false)]).is_open());
    for inputs in [vec![stop(GLEB, true)], vec![stop(VERA, false), stop(ANYA, false)]] {
        let stopped = after(&table, inputs);
        assert_eq!(rejection(&stopped, bid(ANYA, 0)), Rejection::TableGone);
        assert_eq!(stopped.as_previous(), None);
    }
}

#[test]
fn the_spelling_of_every_stored_post_stays_readable() {
    for (stored, post) in [
        (r#"{"kind":"seated","person":1}"#, Post::Seated { person: ANYA }),
        (r#"{"kind":"round","round":14}"#, Post::Round { round: 14 }),
        (r#"{"kind":"result"}"#, Post::Result),
        (r#"{"kind":"stopped","by":2}"#, Post::Stopped { by: Some(BORYA) }),
        (r#"{"kind":"away","person":2}"#, Post::Away { person: BORYA }),
        (r#"{"kind":"stopped_by_vote"}"#, Post::StoppedByVote),
        (r#"{"kind":"restored"}"#, Post::Restored),
        (r#"{"kind":"notice"}"#, Post::Notice),
        (r#"{"kind":"vote"}"#, Post::Vote),
        (r#"{"kind":"hand","person":2}"#, Post::Hand { person: BORYA }),
        (r#"{"kind":"invited","person":2}"#, Post::Invited { person: BORYA }),
        (r#"{"kind":"still_there","person":2}"#, Post::StillThere { person: BORYA }),
        (r#"{"kind":"cut_off","person":2}"#, Post::CutOff { person: BORYA }),
        (r#"{"kind":"damaged","person":null}"#, Post::Damaged { person: None }),
        (r#"{"kind":"unseated","person":2}"#, Post::Unseated { person: BORYA }),
        (r#"{"kind":"sits_out","person":2}"#, Post::SitsOut { person: BORYA }),
        (
            r#"{"kind":"ended","person":2,"how":"played_out"}"#,
            Post::Result.ending_for(BORYA).unwrap(),
        ),
        (
            r#"{"kind":"ended","person":2,"how":{"stopped_by":1}}"#,
            Post::Stopped { by: Some(ANYA) }.ending_for(BORYA).unwrap(),
        ),
    ] {
        assert_eq!(serde_json::from_str::<Post>(stored).unwrap(), post);
    }
}

#[test]
fn a_stand_in_moves_only_while_its_person_is_away_and_someone_is_there() {
    let table = seated(&lobby(Rules::default(), None), &[ANYA, BORYA, VERA]);
    let lost = |person| Input::Reach { person, reached: false };
    let stand_in =
        Input::ComputerMove { seat_of: Player::Person(ANYA), turn: 0, choice: Move::Bid(0) };
    assert_eq!(rejection(&table, stand_in), Rejection::StaleButton);

    let away = after(&table, [lost(ANYA)]);
    let step = away.step(stand_in, START, &draws).unwrap().unwrap();
    assert!(matches!(step.events[..], [Event::BidMade { .. }]));
    assert_eq!(step.table.match_state().unwrap().authors, [Author::StandIn]);
    for others in [vec![reached(ANYA)], vec![lost(BORYA), lost(VERA)]] {
        let table = after(&away, others);
        assert!(!table.awaits_computer());
        assert_eq!(rejection(&table, stand_in), Rejection::StaleButton);
    }
}

#[test]
fn the_spelling_of_a_stored_flow_stays_readable() {
    let stored = concat!(
        r#"{"turn":{"since":"1970-01-01T00:00:00Z","stage":"fresh","beat":9,"is_long":false},"#,
        r#""attention":[{"misses":0,"last_chosen":[1,0]},{"misses":0,"last_chosen":[0,0]},"#,
        r#"{"misses":0,"last_chosen":[0,0]}],"#,
        r#""pause":{"since":"1970-01-01T00:00:00Z","by":2,"offered":false},"#,
        r#""vote":{"motion":"stop","by":3,"beat":11,"until":"1970-01-02T00:00:00Z","ballots":[null,null,true]},"#,
        r#""outvoted":null,"slowed":null,"removed":[]}"#,
    );
    let stop = asks(VERA, STOP);
    let table = seated(&lobby(Rules::default(), None), &[ANYA, BORYA, VERA]);
    let table = after(&table, [Input::Number(1), bid(ANYA, 0), asks(BORYA, Command::Pause), stop]);
    let mut turn_state = table.match_state().unwrap().turn_state.clone();
    let later = stored
        .replace(r#""slowed""#, r#""interruptions":[[2,"pause"],[3,{"vote":"stop"}]],"slowed""#);
    assert_eq!(turn_state, serde_json::from_str(&later).unwrap());
    turn_state.interruptions.clear();
    assert_eq!(turn_state, serde_json::from_str(stored).unwrap());
}
