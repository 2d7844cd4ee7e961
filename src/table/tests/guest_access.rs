//! Every role, with every command, at tables by invitation and at rematches.

use super::{access::check, *};

/// The host, a guest, someone who has left the match, a holder of the code, someone on the waitlist,
/// someone whom the host has removed, and a stranger.
const BY_INVITATION: &str = "
    command      lobby    match    over     closed
    sit          HG.CW..  HGF....  .......  .......
    leave        HG.....  HG.....  .......  .......
    begin        H......  .......  .......  .......
    remove       H......  .......  .......  .......
    unfold       H......  .......  .......  .......
    set-rule     H......  .......  .......  .......
    set-pace     H......  HG.....  .......  .......
    move         .......  HG.....  .......  .......
    hint         .......  HG.....  .......  .......
    say          .......  HG.....  .......  .......
    more-time    .......  HG.....  .......  .......
    hand-over    .......  HG.....  .......  .......
    back         .......  HG.....  .......  .......
    pause        .......  HG.....  .......  .......
    resume       .......  HG.....  .......  .......
    stop         H......  HG.....  .......  .......
    close        H......  .......  .......  .......
    ballot       .......  HG.....  .......  .......
    look         HG.CW..  HGFCW..  .......  .......
    wait         HG.CW..  HG.CW..  .......  .......
    stop-at-once H......  .......  .......  .......
    rematch      .......  .......  HG..W..  .......
    review       .......  .......  HGF....  .......";

/// Whoever has asked for it, a player who is asked, a newcomer who has accepted, the player who sits out,
/// a member of the group, and a stranger.
const AT_A_REMATCH: &str = "
    command  invitation  group
    sit      HPN...  HPN...
    wait     HPNO..  HPNOM.
    leave    HPN...  HPN...
    begin    HP....  HPN...
    remove   H.....  ......
    set-rule HP....  HPN...
    close    HP....  HPN...
    move     ......  ......
    say      ......  ......
    look     HPNO..  HPNOM.
    rematch  ......  ......";

const REMOVED: PersonId = PersonId(5);
const OTHER: PersonId = PersonId(9);
const SIT: Command = Command::Sit { any_computer: false };

fn with_code(person: PersonId) -> Actor {
    Actor { invited_to: Some(TableId(1)), ..Actor::private(person) }
}

fn gives(person: PersonId, command: Command) -> Input {
    Input::Command(with_code(person), command)
}

fn joined(table: &Table, person: PersonId) -> Table {
    after(table, [gives(person, SIT), reached(person)])
}

fn opened(home: Home, rematch: Option<Rematch>) -> Table {
    let opener = Some(Arrival { person: ANYA, reachable: true, at: START });
    let opening = Opening { opener, rematch, ..Opening::new(home, Setup::default()) };
    after(&Table::open(TableId(1), opening, START, &draws).table, [reached(ANYA)])
}

fn strangers() -> Vec<Actor> {
    vec![
        Actor::private(OTHER),
        Actor { admin: true, ..Actor::private(OTHER) },
        Actor { invited_to: Some(TableId(2)), ..Actor::private(OTHER) },
        Actor { chat: Chat::Group(GroupId(2)), admin: true, ..with_code(ANYA) },
    ]
}

#[test]
fn each_role_at_a_table_by_invitation_may_do_just_what_its_permissions_say() {
    let lobby = joined(&opened(Home::Invitation, None), REMOVED);
    let lobby = after(&lobby, [gives(ANYA, Command::Remove(REMOVED)), gives(GLEB, Command::Wait)]);
    let lobby = joined(&lobby, BORYA);
    let playing = after(&joined(&lobby, VERA), [gives(VERA, Command::Leave)]);
    let over = after(&playing, [gives(ANYA, STOP), gives(BORYA, STOP)]);
    let closed = after(&lobby, [gives(ANYA, STOP)]);
    let roles = [
        ('H', vec![Actor::private(ANYA)]),
        ('G', vec![Actor::private(BORYA), with_code(BORYA)]),
        ('F', vec![Actor::private(VERA)]),
        ('C', vec![with_code(OTHER)]),
        ('W', vec![Actor::private(GLEB)]),
        ('R', vec![Actor::private(REMOVED), with_code(REMOVED)]),
        ('S', strangers()),
    ];
    check(BY_INVITATION, &roles, &[lobby, playing, over, closed]);
}

fn rematch(home: Home) -> Table {
    let players = [ANYA, BORYA, VERA];
    let previous = Previous {
        table: TableId(7),
        players: crate::game::BySeat(players.map(Player::Person)),
        last_taker: Seat::ALL[0],
    };
    let line_up = LineUp::new(&players, Some(VERA), &[GLEB]);
    let rematch = Rematch { previous, series: previous.table, line_up, with_computers: false };
    let accepts = Input::Command(Actor::private(GLEB), SIT);
    after(&opened(home, Some(rematch)), [accepts, reached(GLEB)])
}

#[test]
fn each_role_at_a_rematch_may_do_just_what_its_permissions_say() {
    let private = |person| vec![Actor::private(person)];
    let roles = [
        ('H', private(ANYA)),
        ('P', private(BORYA)),
        ('N', private(GLEB)),
        ('O', private(VERA)),
        ('M', vec![member(OTHER)]),
        ('S', strangers()),
    ];
    let homes = [Home::Invitation, Home::Group { group: GroupId(1), topic: None }];
    check(AT_A_REMATCH, &roles, &homes.map(rematch));
}

#[test]
fn the_host_of_a_rematch_may_remove_only_a_newcomer() {
    let table = rematch(Home::Invitation);
    let offered = table.view(Actor::private(ANYA), START).commands;
    let removals = offered.into_iter().filter(|command| matches!(command, Command::Remove(_)));
    assert_eq!(Vec::from_iter(removals), [Command::Remove(GLEB)]);
}
