//! Seeded properties of the readers of outside text: none panics, and each reads back what was written.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    action::{Action, Link, Page, tests::every_kind_at},
    typed::Typed,
};
use crate::{
    game::{Call, Card, Cards, Match, Move, Play, Record, Rules, Salt, Sixes},
    service::{Bookmark, Cursor},
    stats::{Board, Month, Opposition},
    table::{Draw, InviteCode, PersonId, Remark, TableId},
};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any text, or one made of the pieces that the readers look for.
fn text() -> impl Strategy<Value = String> {
    let pieces = "(6|10|255|256|-1|[0-9]{1,25}|[JQKAjqkaSCHDВДКТвдктпчбß♠♣♥♦❤: \u{fe0f}\u{feff}\r\n]|take|blank|беру|пас|дама|червей|of)";
    prop_oneof![
        ".*",
        "\\PC{0,8}",
        proptest::string::string_regex(&format!("{pieces}{{0,7}}")).unwrap()
    ]
}

/// A match under any rules, played at random as far as anywhere.
fn game() -> impl Strategy<Value = (Match, Salt)> {
    (1..=4u8, any::<[bool; 3]>(), any::<u64>(), 0..100usize).prop_map(
        |(top, house, seed, moves)| {
            let (mut rules, mut rng) =
                (Rules::default().with_top(top).unwrap(), StdRng::seed_from_u64(seed));
            rules.sixes = if house[0] { Sixes::Wild } else { Sixes::Free };
            (rules.must_trump, rules.fixed_dealer) = (house[1], house[2]);
            let Draw { first_dealer, salt, deals } = Draw::random(rules, &mut rng);
            let mut game = Match::new(rules, first_dealer, deals).unwrap();
            for _ in 0..moves {
                let Some(seat) = game.public_view().turn() else { break };
                let choice = *game.seat_view(seat).legal_moves().choose(&mut rng).unwrap();
                game.apply(seat, choice).unwrap();
            }
            (game, salt)
        },
    )
}

fn record((game, salt): &(Match, Salt), players: [String; 3]) -> Record {
    Record::new(game, players).with_proof(game, Some(salt))
}

fn choice() -> impl Strategy<Value = Move> {
    let calls = select(vec![None, Some(Call::Take), Some(Call::Blank)]);
    let play =
        (select(Vec::from_iter(Cards::DECK)), calls).prop_map(|(card, call)| Play { card, call });
    prop_oneof![any::<u8>().prop_map(Move::Bid), play.prop_map(Move::Play)]
}

/// A card in each of the ways that people write one.
fn spellings(card: Card) -> Vec<String> {
    let (rank, suit) = (card.rank() as usize, card.suit() as usize);
    let ranks = [card.rank().symbol(), ["6", "7", "8", "9", "10", "В", "Д", "К", "Т"][rank]];
    let suits = ["SCHD", "♠♣♥♦", "птчб"].map(|signs| signs.chars().nth(suit).unwrap());
    let forms = ranks.into_iter().flat_map(|rank| suits.map(|suit| format!("{rank}{suit}")));
    forms.flat_map(|form| [form.to_lowercase(), format!(" {form}\u{fe0f}\r\n"), form]).collect()
}

/// Every JSON pointer into a value.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(step, child)| {
        pointers(child).into_iter().map(move |rest| format!("/{step}{rest}"))
    });
    below.chain([String::new()]).collect()
}

fn action() -> impl Strategy<Value = Action> {
    (any::<[i64; 2]>(), any::<u16>(), choice(), 0..12u32).prop_flat_map(
        |([id, time], turn, choice, month)| {
            let (table, person, small) = (TableId(id), PersonId(id), turn as u8);
            let (bookmark, month) =
                (Bookmark { ended_at: time, table }, Month::from_code(202601 + month).unwrap());
            let pages = [
                Page::History(Cursor::Before(bookmark)),
                Page::History(Cursor::After(bookmark)),
                Page::Sheet(table),
                Page::Round(table, small),
                Page::Stats(person, Opposition::all().nth(usize::from(small % 4)).unwrap()),
                Page::Top(Board::Month(month)),
            ];
            let mut actions = Vec::from(pages.map(Action::Page));
            actions.extend([
                Action::Move { table, turn, choice },
                Action::Restart { table, top: small },
                Action::Csv(Some(bookmark)),
                Action::Forget(person),
                Action::Join(InviteCode(time as u128)),
                Action::Queue(InviteCode(time as u128)),
                Action::Remove(table, PersonId(time)),
                Action::Say(table, Remark::ALL[usize::from(small) % Remark::ALL.len()]),
            ]);
            actions.extend(every_kind_at(table, time as u32));
            select(actions)
        },
    )
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_text_is_a_card_a_move_or_an_error(text in text()) {
        if let Ok(card) = text.parse::<Card>() {
            prop_assert_eq!(card.to_string().parse(), Ok(card));
        }
        if let Ok(cards) = text.parse::<Cards>() {
            prop_assert_eq!(cards.to_string().parse(), Ok(cards));
        }
        if let Ok(choice) = text.parse::<Move>() {
            prop_assert_eq!(choice.to_string().parse(), Ok(choice));
        }
    }

    #[test]
    fn a_move_and_every_spelling_of_a_card_read_back(choice in choice()) {
        prop_assert_eq!(choice.to_string().parse(), Ok(choice));
        if let Move::Play(Play { card, .. }) = choice {
            for text in spellings(card) {
                prop_assert_eq!(text.parse(), Ok(card), "{}", text);
            }
        }
    }

    #[test]
    fn a_button_reads_back_and_fits_64_bytes(action in action()) {
        prop_assert!(action.to_string().len() <= 64);
        prop_assert_eq!(Action::parse(&action.to_string()), Some(action));
    }

    #[test]
    fn changed_button_data_is_no_action_or_exactly_another(action in action(), part: Index, text in text()) {
        let written = action.to_string();
        let mut parts: Vec<_> = written.split(':').collect();
        *part.get_mut(&mut parts) = &text;
        for data in [parts.join(":"), format!("{written}{text}"), text.clone()] {
            prop_assert!(Action::parse(&data).is_none_or(|read| read.to_string() == data));
        }
    }

    #[test]
    fn a_link_reads_back_and_any_other_payload_is_no_panic(id: i64, text in text()) {
        for link in [Link::Table(TableId(id)), Link::Review(TableId(id)), Link::Join(InviteCode(id as u128)), Link::Invite, Link::Learn, Link::AddToGroup] {
            prop_assert_eq!(Link::parse(link.url("bot").split_once('=').unwrap().1), Some(link));
        }
        prop_assert_eq!(Link::parse(&format!("table_{text}")), text.parse().ok().map(|id| Link::Table(TableId(id))));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn typed_text_means_only_legal_moves((game, _) in game(), texts in prop::array::uniform8(text())) {
        let view = game.seat_view(game.public_view().turn().unwrap_or(game.first_dealer()));
        for meaning in texts.iter().filter_map(|text| Typed::read(text)?.meaning(&view).ok()) {
            prop_assert!(!meaning.moves.is_empty());
            prop_assert!(meaning.moves.iter().all(|choice| view.legal_moves().contains(choice)));
        }
    }

    #[test]
    fn a_legal_move_that_is_typed_in_full_is_that_move((game, _) in game()) {
        let view = game.seat_view(game.public_view().turn().unwrap_or(game.first_dealer()));
        for choice in view.legal_moves() {
            let mut texts = vec![choice.to_string()];
            if let Move::Play(Play { card, call: None }) = choice {
                texts.extend(spellings(card));
            }
            for text in texts {
                let meaning = Typed::read(&text).and_then(|typed| typed.meaning(&view).ok());
                prop_assert_eq!(meaning.map(|it| (it.moves, it.is_sure)), Some((vec![choice], true)), "{}", text);
            }
        }
    }

    #[test]
    fn a_record_reads_back_and_replays_to_its_sheet(dealt in game(), players in prop::array::uniform3(text())) {
        let written = record(&dealt, players);
        prop_assert_eq!(Record::from_json(&written.to_json()), Ok(written.clone()));
        prop_assert_eq!(written.replay(), Ok(dealt.0.public_view().sheet()));
    }

    #[test]
    fn a_damaged_record_gets_an_error_or_a_sheet(
        dealt in game(),
        places: [Index; 2],
        number: i64,
        text in text(),
    ) {
        let written = record(&dealt, Default::default()).to_json();
        let whole: Value = serde_json::from_str(&written).unwrap();
        let pointer = places[0].get(&pointers(&whole)).clone();
        let values = [json!(number), json!(number % 13), json!(text), json!(null), json!([]), json!([[text]]), json!({})];
        for value in values {
            let mut damaged = whole.clone();
            *damaged.pointer_mut(&pointer).unwrap() = value;
            match Record::from_json(&damaged.to_string()).and_then(|record| record.replay()) {
                Ok(sheet) => prop_assert!(sheet.rounds.len() <= sheet.rules.rounds().into()),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
        prop_assert!(Record::from_json(&written[..places[1].index(written.len())]).is_err());
        prop_assert!(Record::from_json(&text).is_err());
    }

    #[test]
    fn any_other_card_in_a_hand_or_a_committed_deal_is_found(dealt in game(), place: Index, card: Index) {
        let mut whole: Value = serde_json::from_str(&record(&dealt, Default::default()).to_json()).unwrap();
        let mut cards = pointers(&whole);
        cards.retain(|at| (at.contains("/hands/") || at.contains("/deals/")) && whole.pointer(at).unwrap().is_string());
        let old = whole.pointer_mut(place.get::<String>(&cards)).unwrap();
        let others: Vec<_> = Cards::DECK.into_iter().map(|it| it.to_string()).filter(|it| old != it).collect();
        *old = json!(card.get(&others));
        prop_assert!(Record::from_json(&whole.to_string()).unwrap().replay().is_err());
    }
}
