//! Every role, with every command, in every phase.

use super::*;
use crate::table::{MessageId, Setting};

/// Who gets past the check of permissions, in the order of [`roles`]: the holder of a seat, a former
/// holder, a removed one, an admin, an anonymous admin, a member, and a stranger.
const ALLOWED: &str = "
    command          lobby    match    over     closed
    sit              H..A.M.  HF.A.M.  .......  .......
    leave            H......  H......  .......  .......
    begin            H......  .......  .......  .......
    confirm          H......  .......  .......  .......
    unfold           H..AN..  .......  .......  .......
    set-rule         H..AN..  .......  .......  .......
    set-pace         H..AN..  H......  .......  .......
    move-to-comments H..ANM.  HF.ANM.  .......  .......
    move             .......  H......  .......  .......
    hint             .......  H......  .......  .......
    more-time        .......  H......  .......  .......
    hand-over        .......  H......  .......  .......
    back             .......  H......  .......  .......
    pause            .......  H......  .......  .......
    resume           .......  H......  .......  .......
    stop             H..AN..  H..AN..  .......  .......
    close            H..AN..  .......  .......  .......
    ballot           .......  H......  .......  .......
    say              .......  H......  .......  .......
    remove           .......  .......  .......  .......
    look             H..ANM.  HF.ANM.  .......  .......
    wait             h..A.M.  h..A.M.  .......  .......
    stop-at-once     H..AN..  ...AN..  .......  .......
    rematch          .......  .......  h..A.M.  .......
    review           .......  .......  HFR....  .......";

/// Each role's letter, and the ways in which it can ask. Those who have left can ask only in private: in
/// the group they would be members again.
fn roles() -> [(char, Vec<Actor>); 7] {
    let in_group = |person, admin| Actor { person, admin, ..member(ANYA) };
    let private = |person, admin| Actor { admin, ..Actor::private(person) };
    let (other, elsewhere) = (PersonId(9), Chat::Group(GroupId(2)));
    [
        ('H', vec![in_group(Some(ANYA), false), private(ANYA, false)]),
        ('F', vec![private(BORYA, false)]),
        ('R', vec![private(VERA, false), private(VERA, true)]),
        ('A', vec![in_group(Some(other), true)]),
        ('N', vec![in_group(None, true)]),
        ('M', vec![in_group(Some(other), false)]),
        (
            'S',
            vec![
                private(other, false),
                private(other, true),
                Actor { chat: elsewhere, ..in_group(Some(ANYA), true) },
                Actor { chat: elsewhere, ..in_group(None, true) },
            ],
        ),
    ]
}

fn phases() -> [Table; 4] {
    let lobby = lobby(Rules::default(), None);
    let changes = [
        Input::LeftGroup { person: VERA, is_removed: true },
        sit(GLEB, true),
        asks(BORYA, Command::Leave),
    ];
    let playing = after(&seated(&lobby, &[ANYA, BORYA, VERA]), changes);
    let over = after(&playing, [asks(ANYA, STOP), asks(GLEB, STOP)]);
    let lobby = seated(&lobby, &[ANYA]);
    let closed = after(&lobby, [asks(ANYA, STOP)]);
    [lobby, playing, over, closed]
}

fn is_allowed(table: &Table, by: Actor, name: &str) -> bool {
    let command = match name {
        "look" => return table.access(by).allows(Right::Look),
        "wait" => return table.access(by).allows(Right::Wait),
        "stop-at-once" => return table.access(by).allows(Right::StopWithNoVote),
        "rematch" => return table.access(by).allows(Right::Rematch),
        "review" => return table.access(by).allows(Right::Review),
        "sit" => Command::Sit { any_computer: true },
        "leave" => Command::Leave,
        "begin" => Command::Begin,
        "confirm" => Command::Confirm,
        "unfold" => Command::Unfold(true),
        "set-rule" => Command::Set(Setting::Top(4)),
        "set-pace" => Command::Set(Setting::Pace(Pace::Relaxed)),
        "move-to-comments" => Command::MoveToComments(MessageId(5)),
        "move" => Command::Move { turn: 0, choice: Move::Bid(0), typed: None },
        "hint" => Command::Hint { turn: 0 },
        "more-time" => Command::MoreTime { since_version: 0 },
        "hand-over" => Command::HandOver { since_version: 0 },
        "back" => Command::Back,
        "pause" => Command::Pause,
        "resume" => Command::Resume,
        "stop" => STOP,
        "close" => Command::Stop { lobby_only: true },
        "ballot" => Command::Ballot { since_version: 0, agrees: true },
        "say" => Command::Say(Remark::Nice),
        "remove" => Command::Remove(PersonId(0)),
        other => panic!("{other} is no command"),
    };
    // These say that the moment or the table is wrong, and not the person.
    let is_allowed = |rejection| {
        matches!(
            rejection,
            Rejection::AlreadySeated
                | Rejection::TooLate
                | Rejection::NotPaused
                | Rejection::SoloOnly
                | Rejection::Illegal(_)
                | Rejection::WaitingForAnswers
        )
    };
    table.step(Input::Command(by, command), START, &draws).err().is_none_or(is_allowed)
}

/// Compares a table of permissions, which has a column for each of `tables`, with what is allowed.
pub fn check(permissions: &str, roles: &[(char, Vec<Actor>)], tables: &[Table]) {
    for row in permissions.trim().lines().skip(1) {
        let (name, expected) = row.trim().split_once(' ').unwrap();
        // A small letter is a role that is allowed only when it asks in the group.
        let letter = |table, (letter, ways): &(char, Vec<Actor>)| {
            let allowed = ways.iter().filter(|&&by| is_allowed(table, by, name));
            match allowed.map(|by| by.chat).collect::<Vec<_>>()[..] {
                [] => '.',
                [GROUP] if ways.len() > 1 => letter.to_ascii_lowercase(),
                _ => *letter,
            }
        };
        let found = tables
            .iter()
            .map(|table| String::from_iter(roles.iter().map(|role| letter(table, role))));
        assert_eq!(Vec::from_iter(found).join("  "), expected.trim(), "{name}");
    }
}

#[test]
fn each_role_may_do_just_what_the_table_of_permissions_says() {
    check(ALLOWED, &roles(), &phases());
}

#[test]
fn a_stranger_is_told_nothing_of_a_tables_phase() {
    let [.., (_, strangers)] = roles();
    for (table, by) in
        phases().iter().flat_map(|table| strangers.iter().map(move |&by| (table, by)))
    {
        assert_eq!(rejection(table, Input::Command(by, Command::Leave)), Rejection::Stranger);
    }
}
