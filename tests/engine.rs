//! `alenkin engine` and `alenkin arena`, through the real binary.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

/// Each answer is read before the next line is sent, so one that is not flushed would hang.
struct Engine(Child, BufReader<ChildStdout>);

impl Engine {
    fn start(level: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        command.args(["engine", "--level", level]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    fn sends(&mut self, bytes: &[u8]) -> Value {
        self.0.stdin.as_mut().unwrap().write_all(bytes).unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn asks(&mut self, position: &Value) -> Value {
        self.sends(format!("{position}\n").as_bytes())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

/// Seat 1 must answer a lead of trumps, with these keys changed.
fn position(changes: Value) -> Value {
    let mut position = json!({"rules": {"sixes": "free", "must_trump": false, "top": 11}, "round": 2,
        "seat": 1, "dealer": 2, "hand": ["QD", "6C"], "bids": [2, 1, 0], "plays": ["7D"], "totals": [0, 5, 1]});
    position.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    position
}

#[test]
fn every_level_answers_with_a_legal_move_and_keeps_no_state() {
    let bid =
        position(json!({"seat": 0, "hand": ["AS", "7D"], "bids": [null, null, null], "plays": []}));
    let wild = position(json!({"rules": {"sixes": "wild"}}));
    for level in ["easy", "normal", "EXPERT"] {
        let mut engine = Engine::start(level);
        let first = engine.asks(&bid);
        for (position, legal) in [
            (&position(json!({})), json!(["6C", "QD"])),
            (&wild, json!(["6C:take", "6C:blank", "QD"])),
            (&bid, json!([0, 1, 2])),
        ] {
            let answer = engine.asks(position);
            assert!(
                answer["legal"] == legal && legal.as_array().unwrap().contains(&answer["move"])
            );
        }
        assert_eq!(engine.asks(&bid), first);
    }
}

#[test]
fn it_finds_the_moves_of_recorded_matches_legal() {
    let mut engine = Engine::start("normal");
    for line in include_str!("data/records.jsonl").lines().step_by(3) {
        let record = serde_json::from_str::<Value>(line).unwrap()["record"].take();
        for (number, round) in (1..).zip(record["rounds"].as_array().unwrap()) {
            let (mut hands, plays) = (round["hands"].clone(), round["plays"].as_array().unwrap());
            for (made, play) in plays.iter().enumerate() {
                let card = json!(play.as_str().unwrap().split(':').next());
                let holds = |seat: &usize| hands[seat].as_array().unwrap().contains(&card);
                let seat = (0..3).find(holds).unwrap();
                let answer = engine.asks(&json!({"rules": record["rules"], "round": number, "seat": seat,
                    "dealer": round["dealer"], "hand": hands[seat], "bids": round["bids"], "plays": plays[..made]}));
                assert!(
                    answer["legal"].as_array().is_some_and(|all| all.contains(play)),
                    "{answer}"
                );
                hands[seat].as_array_mut().unwrap().retain(|held| *held != card);
            }
        }
    }
}

#[test]
fn an_impossible_position_gets_its_reason_and_the_next_line_is_served() {
    let mut engine = Engine::start("expert");
    let after = |hand: &[&str], plays: &[&str]| json!({"round": 3, "hand": hand, "plays": plays});
    let no_hearts = ["7S", "8S", "9S", "10S", "JS", "QS", "KS", "7C", "8C", "9C"];
    for (changes, reason) in [
        (json!({"hand": ["QD", "1X"]}), "\"1X\" is not a card"),
        (json!({"hand": ["QD", "6H"]}), "no red sixes"),
        (json!({"hand": ["QD", "qd"]}), "QD appears twice"),
        (json!({"hand": ["QD", "7D"]}), "7D appears twice"),
        (json!({"hand": ["QD"]}), "must have 2 cards at this point, and has 1"),
        (json!({"bids": [3, 1, 0]}), "seat 0 bids 3: a bid is from 0 to the hand size, 2"),
        (json!({"bids": [-1, 1, 0]}), "seat 0 bids -1"),
        (json!({"bids": [null, 1, 0], "plays": []}), "seat 1 bids 1: it is seat 0's turn"),
        (json!({"bids": [2, null, null]}), "no card is played until all three have bid"),
        (json!({"seat": 2}), "it is seat 1's turn"),
        (json!({"seat": 3}), "\"seat\" is 0, 1 or 2, not 3"),
        (json!({"round": 23}), "\"round\" is 1 to 22, not 23"),
        (json!({"round": 0}), "\"round\" is 1 to 22, not 0"),
        (json!({"rules": {"top": 12}}), "\"top\" is 1 to 11"),
        (json!({"plays": ["6S:take"]}), "only a wild six has a call"),
        (json!({"plays": ["6S"], "rules": {"sixes": "wild"}}), "needs its call"),
        (
            json!({"round": 1, "hand": [], "bids": [0, 0, 0], "plays": ["7D", "8D", "9D"]}),
            "the round is over",
        ),
        // The seat's own revoke, and a rival's that a later card has shown.
        (
            after(&["QH", "6C"], &["AH", "7S", "8H", "AS"]),
            "play 2 (seat 1, 7S): the player holds hearts",
        ),
        (
            after(&["QS", "6C"], &["7H", "8H", "7D", "9H", "10H"]),
            "play 3 (seat 2, 7D): the player holds hearts",
        ),
        (
            json!({"round": 11, "seat": 0, "hand": no_hearts, "plays": ["AH", "AC", "KC"]}),
            "cannot be dealt",
        ),
    ] {
        let answer = engine.asks(&position(changes));
        assert!(
            answer["error"].as_str().is_some_and(|it| it.contains(reason)),
            "{reason}: {answer}"
        );
    }
    let long = [vec![b' '; 200_000], vec![b'\n']].concat();
    for line in [&b"\n"[..], b"{\n", b"[]\n", b"{}\n", b"\xff\xfe\n", &long[140_000..]] {
        assert!(engine.sends(line)["error"].is_string());
    }
    assert!(engine.sends(&long)["error"].as_str().unwrap().contains("over 64 KiB"));
    assert!(engine.asks(&position(json!({})))["move"].is_string());
}

#[test]
fn a_position_may_be_written_loosely() {
    let mut engine = Engine::start("normal");
    let loose = json!({"round": 2, "seat": 1, "dealer": 2, "hand": ["6c", " q d"], "bids": [2, 1, 0],
        "plays": ["7d"], "comment": "hello"});
    let answer = engine.sends(format!("\u{feff} {loose} \r\n").as_bytes());
    assert_eq!(answer, engine.asks(&position(json!({}))));
}

/// The round before [`position`], which seat 2 has won.
fn first_round() -> Value {
    json!({"dealer": 2, "hands": [["AS"], ["8S"], ["7D"]], "bids": [1, 0, 0], "plays": ["AS", "8S", "7D"]})
}

#[test]
fn a_history_is_checked_as_a_record_is() {
    let mut engine = Engine::start("normal");
    let changed = |key: &str, value| {
        let mut round = first_round();
        round[key] = value;
        json!([round])
    };
    for history in [json!([first_round()]), json!([]), Value::Null] {
        assert!(engine.asks(&position(json!({"history": history})))["move"].is_string());
    }
    for (history, reason) in [
        (json!([first_round(), first_round()]), "must have all 1 earlier rounds, and has 2"),
        (changed("plays", json!(["AS"])), "\"history\": round 1 is unfinished"),
        (changed("plays", json!(["KS"])), "\"history\": round 1, move 4"),
        (
            json!([{"dealer": 2, "hands": [["AS"], ["8S"], ["7S"]], "bids": [1, 0, 0], "plays": ["AS", "8S", "7S"]}]),
            "round 2: the dealer must be seat 0, who took the last trick",
        ),
    ] {
        let answer = engine.asks(&position(json!({"history": history})));
        assert!(answer["error"].as_str().is_some_and(|it| it.contains(reason)), "{answer}");
    }
}

#[test]
fn the_expert_plays_by_the_totals_or_else_by_those_of_the_history() {
    let mut engine = Engine::start("expert");
    let mut bid = |mut extra: Value| {
        let last = json!({"rules": {"top": 1}, "round": 2, "seat": 0, "dealer": 2, "hand": ["7S"]});
        extra.as_object_mut().unwrap().extend(last.as_object().unwrap().clone());
        engine.asks(&extra)["move"].take()
    };
    // When it trails, the safe bid of none cannot win the match.
    let mut lost = first_round();
    lost["bids"][2] = json!(1);
    assert_eq!(bid(json!({})), 0);
    assert_eq!(bid(json!({"totals": [0, 10, 0]})), 1);
    assert_eq!(bid(json!({"history": [lost]})), 1);
    assert_eq!(bid(json!({"history": [lost], "totals": [1e12, -7, 0.5]})), 0);
}

fn arena(arguments: &str, threads: &str) -> std::process::Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
    command.arg("arena").args(arguments.split(' ')).env("RAYON_NUM_THREADS", threads);
    command.output().unwrap()
}

fn figures(arguments: &str, threads: &str) -> Value {
    serde_json::from_slice(&arena(&format!("{arguments} --json"), threads).stdout).unwrap()
}

#[test]
fn the_arena_rotates_the_seats_so_that_a_player_draws_with_itself() {
    let report = figures("thumb thumb --matches 28 --top 5", "2");
    assert_eq!(report["matches"], 30);
    assert_eq!(report["margin"], json!({"mean": 0.0, "within": 0.0}));
    assert!((report["wins_percent"]["mean"].as_f64().unwrap() - 100.0 / 3.0).abs() < 1e-9);
    assert_eq!(report["player"]["exact_bids_percent"], report["rivals"]["exact_bids_percent"]);
}

#[test]
fn the_arena_repeats_a_seed_on_any_number_of_threads() {
    let margin = |seed, threads| {
        let bout = format!("normal random --matches 6 --sixes wild --must-trump --seed {seed}");
        figures(&bout, threads)["margin"].take()
    };
    assert_eq!(margin(1, "1"), margin(1, "3"));
    assert_ne!(margin(1, "1"), margin(2, "1"));
}

#[test]
fn the_arena_finds_the_baseline_far_better_than_random_play() {
    let report = figures("ismcts random --matches 30 --iterations 50", "2");
    let [mean, within] = ["mean", "within"].map(|key| report["margin"][key].as_f64().unwrap());
    let points = ["player", "rivals"].map(|side| report[side]["points"].as_f64().unwrap());
    assert!(
        mean > 250.0 && within > 0.0 && (points[0] - points[1] - mean).abs() < 1e-6,
        "{report}"
    );
}

#[test]
fn the_arena_reports_in_words_and_names_its_players_when_one_is_unknown() {
    let text = String::from_utf8(arena("Normal random --matches 6 --top 2", "2").stdout).unwrap();
    assert!(
        text.starts_with("normal against two random: 6 matches of 4 rounds, seed 1\n\nmargin  +")
    );
    let complaint = String::from_utf8(arena("master random", "2").stderr).unwrap();
    assert!(
        complaint.contains("easy, normal, expert, hurried, ismcts, thumb, random"),
        "{complaint}"
    );
}

#[test]
fn the_arena_seats_any_program_that_speaks_the_protocol() {
    let engine = format!("run:'{}' engine --level normal", env!("CARGO_BIN_EXE_alenkin"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
    command.args(["arena", "random", &engine, "--matches", "6", "--top", "5", "--sixes", "wild"]);
    let report: Value =
        serde_json::from_slice(&command.arg("--json").output().unwrap().stdout).unwrap();
    assert_eq!(report["rivals"]["name"], engine[4..]);
    assert!(report["margin"]["mean"].as_f64().unwrap() < -50.0, "{report}");
}

#[cfg(unix)]
#[test]
fn the_arena_says_what_is_wrong_with_a_program() {
    let answers =
        |line: &str| format!("run:sh -c 'while read -r _; do echo \"$0\"; done' '{line}'");
    for (program, reason) in [
        ("run:".into(), "must be followed by a command"),
        ("run:sh -c 'exit".into(), "a quote is not closed"),
        ("run:./no-such-program".into(), "./no-such-program: cannot start it"),
        ("run:true".into(), "true: it ended without an answer"),
        (answers("hello"), "its answer holds no move: hello"),
        (answers(r#"{"error":"too hard"}"#), "it refused a position: too hard"),
        (answers(r#"{"move":7}"#), "7 is illegal: a bid is from 0 to the hand size, 1"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        let output = command.args(["arena", "random", &program]).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && complaint.contains(reason), "{complaint}");
    }
}
