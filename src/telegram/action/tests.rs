use strum::IntoEnumIterator;

use super::*;
use crate::{
    service::Cursor,
    stats::{Board, Month, Opposition},
    table::Day,
};

/// Each table action and each response, and a setting of each kind of value.
pub fn every_kind_at(table: TableId, since_version: u32) -> impl Iterator<Item = Action> {
    let settings =
        [Setting::Top(since_version as u8 % 11 + 1), Setting::Language(None), Setting::Pins(true)];
    TableAction::iter()
        .map(move |action| Action::At(table, action))
        .chain(Response::iter().map(move |response| Action::Respond {
            table,
            since_version,
            response,
        }))
        .chain(settings.map(|setting| Action::Set(table, setting)))
        .chain(settings.map(Action::Choose))
}

#[test]
fn the_spelling_of_every_button_stays_readable() {
    let table = TableId(7);
    let choice = |text: &str| text.parse().unwrap();
    let respond = |response| Action::Respond { table, since_version: 9, response };
    let bookmark = Bookmark { ended_at: 1_772_825_400_000, table };
    let day = Day::from_code(20260306).unwrap();
    for (data, action) in [
        ("stats", Action::Stats),
        ("top", Action::Top),
        ("csv", Action::Csv(None)),
        ("csv:1772825400000:7", Action::Csv(Some(bookmark))),
        ("page:newest", Action::Page(Page::History(Cursor::Newest))),
        ("page:oldest", Action::Page(Page::History(Cursor::Oldest))),
        ("page:before:1772825400000:7", Action::Page(Page::History(Cursor::Before(bookmark)))),
        ("page:after:1772825400000:7", Action::Page(Page::History(Cursor::After(bookmark)))),
        ("page:sheet:7", Action::Page(Page::Sheet(table))),
        ("page:round:7:22", Action::Page(Page::Round(table, 22))),
        ("page:stats:3:people", Action::Page(Page::Stats(PersonId(3), Opposition::People))),
        (
            "page:top:202603",
            Action::Page(Page::Top(Board::Month(Month::from_code(202603).unwrap()))),
        ),
        ("page:top:all", Action::Page(Page::Top(Board::AllTime))),
        ("page:top:rating", Action::Page(Page::Top(Board::Rating))),
        ("page:top:day:20260306", Action::Page(Page::Top(Board::Day(day)))),
        ("page:player:3", Action::Page(Page::Player(PersonId(3)))),
        ("page:honours", Action::Page(Page::Honours)),
        ("page:places", Action::Page(Page::Places)),
        ("page:daily:20260306", Action::Page(Page::Daily(day))),
        ("page:daily:20260306:rounds", Action::Page(Page::DailyRounds(day))),
        ("daily", Action::Daily),
        ("remind:false", Action::Remind(false)),
        ("learn", Action::Learn),
        ("privacy", Action::Privacy),
        ("askforget", Action::AskForget),
        ("forget:3", Action::Forget(PersonId(3))),
        ("keep", Action::Keep),
        ("move:7:0:2", Action::Move { table, turn: 0, choice: Move::Bid(2) }),
        ("move:7:12:10H", Action::Move { table, turn: 12, choice: choice("10H") }),
        ("move:7:3:6S:take", Action::Move { table, turn: 3, choice: choice("6S:take") }),
        ("blank", Action::Blank),
        ("open", Action::Open),
        ("restart:7:4", Action::Restart { table, top: 4 }),
        ("rules", Action::Rules),
        ("history", Action::History),
        ("table", Action::Table),
        ("close:7", Action::At(table, TableAction::Close)),
        ("stop:7:for:3", Action::Reply(table, TableAction::Stop, PersonId(3))),
        ("takehint:7", Action::At(table, TableAction::TakeHint)),
        ("sit:7", Action::At(table, TableAction::Sit)),
        ("leave:7", Action::At(table, TableAction::Leave)),
        ("begin:7", Action::At(table, TableAction::Begin)),
        ("show:7", Action::At(table, TableAction::Show)),
        ("score:7", Action::At(table, TableAction::Score)),
        ("menu:7", Action::At(table, TableAction::Menu)),
        ("askstop:7", Action::At(table, TableAction::AskStop)),
        ("stop:7", Action::At(table, TableAction::Stop)),
        ("playon:7", Action::At(table, TableAction::PlayOn)),
        ("rematch:7", Action::At(table, TableAction::Rematch)),
        ("export:7", Action::At(table, TableAction::Export)),
        ("cards:7", Action::At(table, TableAction::Cards)),
        ("wait:7", Action::At(table, TableAction::Wait)),
        ("takeover:7", Action::At(table, TableAction::TakeOver)),
        ("back:7", Action::At(table, TableAction::Back)),
        ("pause:7", Action::At(table, TableAction::Pause)),
        ("resume:7", Action::At(table, TableAction::Resume)),
        ("unfold:7", Action::At(table, TableAction::Unfold)),
        ("fold:7", Action::At(table, TableAction::Fold)),
        ("dismiss:7", Action::At(table, TableAction::Dismiss)),
        ("hint:7", Action::At(table, TableAction::Hint)),
        ("review:7", Action::At(table, TableAction::Review)),
        ("set:7:level:easy", Action::Set(table, Setting::Level(crate::ai::Level::Easy))),
        ("games", Action::Games),
        ("settings", Action::Settings),
        ("solo", Action::SoloSetup),
        ("choose:pins:on", Action::Choose(Setting::Pins(true))),
        ("set:7:top:4", Action::Set(table, Setting::Top(4))),
        ("more:7:9", respond(Response::MoreTime)),
        ("handover:7:9", respond(Response::HandOver)),
        ("aye:7:9", respond(Response::Aye)),
        ("no:7:9", respond(Response::No)),
        ("play", Action::Play),
        ("invite", Action::Invite),
        ("join:000000000000000000000000000000ff", Action::Join(InviteCode(255))),
        ("queue:000000000000000000000000000000ff", Action::Queue(InviteCode(255))),
        ("remove:7:3", Action::Remove(table, PersonId(3))),
        ("say:7:nice", Action::Say(table, Remark::Nice)),
        ("fair:7", Action::At(table, TableAction::Fair)),
    ] {
        assert_eq!(Action::parse(data), Some(action));
    }
}

#[test]
fn the_longest_action_fits_64_bytes() {
    let choice = "6S:blank".parse().unwrap();
    let action = Action::Move { table: TableId(i64::MAX), turn: u16::MAX, choice };
    assert!(action.to_string().len() <= 64);
}

#[test]
fn made_up_data_is_no_action() {
    for data in ["", "move", "move:7:0", "move:7:-1:2", "move:7:0:6H", "sit:+7", "sit:7:1", "я"] {
        assert_eq!(Action::parse(data), None, "{data}");
    }
}
