//! `alenkin replay`, through the real binary.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_alenkin"))
        .arg("replay")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before all of the input is read.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn printed(arguments: &[&str], input: &[u8]) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(arguments: &[&str], input: &[u8]) -> String {
    let output = run(arguments, input);
    let line = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), line.lines().count()), (Some(1), 1), "{line}");
    assert!(output.stdout.is_empty());
    line
}

const AFTER_ONE_ROUND: &str =
    "{\"rounds\":[{\"taken\":[0,1,0],\"points\":[0,1,5]}],\"totals\":[0,1,5],\"winners\":[]}\n";

/// One finished round, and a second in which seat 2 has led and seat 0 has followed.
fn record() -> Value {
    json!({"format": 1, "rules": {"top": 2}, "players": ["Аня", "B", "C"], "later": true, "rounds": [
        {"dealer": 2, "hands": [["AS"], ["7D"], ["6C"]], "bids": [1, 0, 0], "plays": ["AS", "7D", "6C"]},
        {"dealer": 1, "hands": [["9H", "AD"], ["7S", "8S"], ["KH", "6C"]], "bids": [1, 0, 1], "plays": ["KH", "9H"]},
    ]})
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let mut record = record();
    *record.pointer_mut(pointer).unwrap() = value;
    record.to_string().into_bytes()
}

#[test]
fn an_unfinished_round_is_checked_and_left_out() {
    assert_eq!(printed(&["-", "--json"], record().to_string().as_bytes()), AFTER_ONE_ROUND);
    let mut bidding = record();
    bidding["rounds"][1]["bids"] = json!([null, null, 1]);
    bidding["rounds"][1]["plays"] = json!([]);
    assert_eq!(printed(&["-", "--json"], bidding.to_string().as_bytes()), AFTER_ONE_ROUND);
    assert_eq!(
        printed(&["-", "--json"], &changed("/rounds", json!([]))),
        "{\"rounds\":[],\"totals\":[0,0,0],\"winners\":[]}\n"
    );
}

#[test]
fn a_person_gets_the_score_sheet() {
    let case: Value =
        serde_json::from_str(include_str!("data/records.jsonl").lines().nth(17).unwrap()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, case["record"].to_string()).unwrap();
    let sheet = printed(&[file.path().to_str().unwrap()], b"");
    let total = sheet.lines().find(|line| line.starts_with("Total")).unwrap();
    let totals: Vec<u16> = total.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();
    assert_eq!(json!(totals), case["result"]["totals"]);
    assert!(sheet.ends_with("its deals were not checked.\nWinners: B, C\n"), "{sheet}");
    assert!(
        printed(&["-"], record().to_string().as_bytes())
            .ends_with("Unfinished: 1 of 4 rounds played.\n")
    );
}

/// The example of `docs/fair-deals.md`.
fn committed() -> Value {
    let mut record = record();
    let hands = |round: usize| record["rounds"][round]["hands"].clone();
    record["commitment"] = json!({
        "sha256": HASH,
        "salt": "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
        "first_dealer": 2,
        "deals": [hands(0), hands(1), [["10S", "10H"], ["JC", "QC"], ["6S", "7D"]], [["KD"], ["8H"], ["9C"]]],
    });
    record
}

const HASH: &str = "bd2aa81cee5b862342e07dad8a9751f2629f3ac4615347f6431232cd068d24a7";

#[test]
fn a_record_is_read_as_people_save_or_type_it() {
    let clean = serde_json::to_string_pretty(&committed()).unwrap();
    let with = |text: &str, from: &str, to: [&str; 4], place: fn(&str) -> String| {
        from.chars().zip(to).fold(text.to_owned(), |text, (from, to)| {
            text.replace(&place(&from.to_string()), &place(to))
        })
    };
    let suits = |text: &str, to| with(text, "SCHD", to, |suit| format!("{suit}\""));
    let russian = with(&clean, "JQKA", ["В", "Д", "К", "Т"], |rank| format!("\"{rank}"));
    let texts = [
        ("a BOM", format!("\u{feff}{clean}")),
        ("CRLF", clean.replace('\n', "\r\n") + "\r\n"),
        ("lower case", clean.to_lowercase()),
        ("spaces", clean.replace("\"AS\"", "\" A S \"")),
        ("a hash in upper case", clean.replace(HASH, &HASH.to_uppercase())),
        ("suit signs", suits(&clean, ["♠", "♣", "♥", "♦"])),
        ("coloured signs", suits(&clean, ["♠\u{fe0f}", "♣\u{fe0f}", "❤\u{fe0f}", "♦\u{fe0f}"])),
        ("Russian ranks", suits(&russian, ["♠", "♣", "♥", "♦"])),
        ("all in Russian", suits(&russian, ["п", "т", "ч", "б"]).to_lowercase()),
        ("both alphabets", russian),
    ];
    for (form, text) in texts {
        assert_ne!(text, clean, "{form}");
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 3] =
            [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), text.into()];
        for bytes in files {
            assert_eq!(printed(&["-", "--json"], &bytes), AFTER_ONE_ROUND, "{form}");
        }
    }
}

#[test]
fn utf16_with_no_bom_is_refused_and_a_replacement_character_in_a_name_is_not() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = record().to_string().encode_utf16().flat_map(unit).collect();
        assert!(complaint(&["-"], &bytes).contains("save it as UTF-8"));
    }
    let renamed = changed("/players/0", json!("\u{fffd}"));
    assert_eq!(printed(&["-", "--json"], &renamed), AFTER_ONE_ROUND);
}

#[test]
fn a_commitment_is_checked_and_so_are_the_hands_against_it() {
    let record = committed().to_string();
    assert!(
        printed(&["-"], record.as_bytes())
            .contains(&format!("match the commitment {}.", &HASH[..32]))
    );
    let mismatch = "the commitment: the salt, the first dealer and the deals do not match it";
    for (pointer, value, expected) in [
        ("/commitment/deals/3/0/0", json!("AD"), mismatch),
        ("/commitment/first_dealer", json!(1), mismatch),
        ("/commitment/salt", json!("0".repeat(64)), mismatch),
        ("/commitment/sha256", json!(HASH.replace("4a7", "4a8")), mismatch),
        ("/commitment/sha256", json!(""), "32 to 64 hex digits"),
        ("/commitment/salt", json!("00"), "the salt is 64 hex digits"),
        ("/commitment/deals", json!([]), "the match has 4 rounds, and there are 0 deals"),
        ("/commitment/deals/2/1/0", json!("TC"), "deal 3: seat 1: \"TC\" is not a card"),
        ("/commitment", json!("abc"), "expected a commitment"),
        (
            "/rounds/1/hands/1/0",
            json!("9S"),
            "round 2: seat 1 is dealt 8S 9S, and the commitment has 7S 8S",
        ),
        ("/rounds/0/dealer", json!(1), "round 1: seat 1 deals, and the commitment has seat 2"),
    ] {
        let mut record = committed();
        *record.pointer_mut(pointer).unwrap() = value;
        let line = complaint(&["-", "--json"], record.to_string().as_bytes());
        assert!(line.contains(expected), "{line}");
    }
}

#[test]
fn the_commitment_that_was_shown_can_be_given_to_compare() {
    let (with, without) = (committed().to_string(), record().to_string());
    for shown in [HASH, &format!(" {} ", HASH[..32].to_uppercase())] {
        assert!(
            printed(&["-", "--commitment", shown], with.as_bytes()).contains("which you gave.")
        );
    }
    for (record, shown, expected) in [
        (&with, &HASH[1..33], "the record's commitment is bd2aa81c"),
        (&with, &HASH[..31], "32 to 64 hex digits"),
        (&without, HASH, "has no commitment"),
    ] {
        assert!(complaint(&["-", "--commitment", shown], record.as_bytes()).contains(expected));
    }
}

#[test]
fn an_illegal_record_names_the_round_the_move_and_the_rule() {
    for (pointer, value, expected) in [
        (
            "/rounds/1/plays/1",
            json!("AD"),
            "round 2, move 5 (play 2, seat 0, AD): the player holds hearts and must follow suit",
        ),
        (
            "/rounds/1/plays/0",
            json!("AS"),
            "round 2, move 4 (play 1, seat 2, AS): the player does not hold that card",
        ),
        (
            "/rounds/1/plays/0",
            json!("6C:take"),
            "round 2, move 4 (play 1, seat 2, 6C:take): only a wild six has a call",
        ),
        (
            "/rounds/1/plays/0",
            json!("6H"),
            "round 2, move 4 (play 1, seat 2): \"6H\" is not in the deck",
        ),
        (
            "/rules",
            json!({"sixes": "wild"}),
            "round 1, move 6 (play 3, seat 2, 6C): a wild six needs its call",
        ),
        (
            "/rounds/0/bids/1",
            json!(2),
            "round 1, move 2 (seat 1 bids 2): a bid is from 0 to the hand size, 1",
        ),
        ("/rounds/0/bids/0", json!(-1), "round 1, move 1 (seat 0 bids -1): a bid is from 0"),
        ("/rounds/0/bids/0", json!(null), "round 1, move 2 (seat 1 bids 0): it is seat 0's turn"),
        (
            "/rounds/0/bids/2",
            json!(null),
            "round 1, move 3 (play 1, seat 2, AS): no card is played until",
        ),
        ("/rounds/0/bids", json!([0, 0, 0, 0]), "round 1: a round has 3 bids, not 4"),
        (
            "/rounds/0/plays",
            json!(["AS", "7D", "6C", "KH"]),
            "round 1, move 7 (play 4): the round is already over",
        ),
        ("/rounds/0/plays", json!(["AS"]), "round 2: round 1 is unfinished"),
        (
            "/rounds/1/dealer",
            json!(0),
            "round 2: the dealer must be seat 1, who took the last trick, not seat 0",
        ),
        (
            "/rules",
            json!({"fixed_dealer": true}),
            "round 2: the dealer must be seat 2, who deals the whole match",
        ),
        ("/rounds/0/dealer", json!(3), "round 1: the dealer is seat 0, 1 or 2, not 3"),
        ("/rounds/1/hands/1/0", json!("AD"), "round 2: AD is dealt twice"),
        ("/rounds/1/hands/1/0", json!("8S"), "round 2: 8S is dealt twice"),
        ("/rules/top", json!(1), "round 2: the hand size is 1, and seat 0 is dealt 2"),
        ("/rounds/0/hands", json!([["AS"]]), "round 1: a deal has 3 hands, not 1"),
        ("/rules/top", json!(12), "\"top\" is 1 to 11, not 12"),
        ("/format", json!(2), "format 2"),
        ("/players", json!(["A"]), "3 players"),
    ] {
        let line = complaint(&["-", "--json"], &changed(pointer, value));
        assert!(line.contains(expected), "{line}");
    }
}

#[test]
fn a_round_past_the_end_of_the_match_is_refused() {
    let round = |dealer| json!({"dealer": dealer, "hands": [["7S"], ["8S"], ["AS"]], "bids": [0, 0, 1], "plays": ["7S", "8S", "AS"]});
    let record = json!({"format": 1, "rules": {"top": 1}, "players": ["A", "B", "C"], "rounds": [round(2), round(2), round(2)]});
    assert!(
        complaint(&["-"], record.to_string().as_bytes())
            .contains("round 3: the match has only 2 rounds")
    );
}

#[test]
fn what_is_no_record_gets_one_line_with_the_cause() {
    assert!(complaint(&["no-such-file.json"], b"").contains("cannot read no-such-file.json"));
    assert!(complaint(&["-"], b"").contains("not a match record"));
    assert!(
        complaint(&["-"], "{\n “format”: 1}".as_bytes()).contains("column 2: use straight quotes")
    );
    assert!(complaint(&["-"], b"{\n\"format\": 1,\n oops").contains("line 3"));
    assert!(
        complaint(&["-"], b"{\n\"\xc0\xed\xff")
            .contains("not text in UTF-8 at line 2 column 2: save it as UTF-8")
    );
    assert!(complaint(&["-"], b"\xff\xfe{\0\0\xd8").contains("not text"));
    let mut largest = record().to_string().into_bytes();
    largest.resize(1 << 20, b' ');
    assert_eq!(printed(&["-", "--json"], &largest), AFTER_ONE_ROUND);
    assert!(complaint(&["-"], &vec![b' '; (1 << 20) + 1]).contains("over 1 MiB"));
}
