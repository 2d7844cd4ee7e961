//! `alenkin replay`: checks a match record and prints its score.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use serde::Serialize;

use super::{print, read_at_most};
use crate::{
    game::{Commitment, Record, Sheet},
    service::Identity,
    table::{Language, PersonId},
    telegram::render,
};

/// A full match is about 8 kB.
const LARGEST_RECORD: u64 = 1 << 20;

#[derive(Serialize)]
struct Outcome {
    rounds: Vec<RoundOutcome>,
    totals: [u16; 3],
    winners: Vec<u8>,
}

#[derive(Serialize)]
struct RoundOutcome {
    taken: [u8; 3],
    points: [u16; 3],
}

pub fn run(file: &Path, json: bool, shown: Option<&str>) -> Result<(), String> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { file.display().to_string() };
    let source: io::Result<Box<dyn Read>> = if is_stdin {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(file).map(|f| Box::new(f) as _)
    };
    let text =
        source.and_then(read_text).map_err(|error| format!("cannot read {name}: {error}"))?;
    let in_file = |error| format!("{name}: {error}");
    let record = Record::from_json(&text).map_err(in_file)?;
    let (sheet, commitment) = record.verify().map_err(in_file)?;
    if let Some(shown) = shown {
        compare(commitment, shown).map_err(|problem| format!("{name}: {problem}"))?;
    }
    if json {
        return print(&as_json(&sheet));
    }
    let proof = match (commitment.map(Commitment::shown), shown) {
        (None, _) => "The record has no commitment, so its deals were not checked.".into(),
        (Some(code), Some(_)) => format!("The deals match the commitment {code}, which you gave."),
        (Some(code), None) => format!(
            "The deals match the commitment {code}.\nCompare it with the code that the bot showed at the start."
        ),
    };
    print(&as_text(&record, &sheet, &proof))
}

/// Anyone can make up a record that agrees with itself, so only this shows that it is the bot's.
fn compare(commitment: Option<Commitment>, shown: &str) -> Result<(), String> {
    let commitment = commitment.ok_or("the record has no commitment to compare")?;
    if commitment.matches(shown)? {
        return Ok(());
    }
    Err(format!("the record's commitment is {}, not {}", commitment.shown(), shown.trim()))
}

/// UTF-8, unless a BOM names UTF-16.
fn read_text(source: impl Read) -> io::Result<String> {
    let too_large = "it is over 1 MiB, far more than any match record";
    let bytes = read_at_most(source, LARGEST_RECORD, too_large)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    // UTF-16 with no BOM is read as UTF-8 that is full of NULs.
    let Some(bad) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) else {
        return Ok(text.into());
    };
    let line = text[..bad].split('\n').count();
    let column = 1 + text[..bad].chars().rev().take_while(|&c| c != '\n').count();
    Err(io::Error::other(format!(
        "it is not text in UTF-8 at line {line} column {column}: save it as UTF-8"
    )))
}

fn as_json(sheet: &Sheet) -> String {
    let rounds = sheet
        .rounds
        .iter()
        .map(|round| RoundOutcome { taken: round.taken.0, points: round.points.0 });
    let winners = sheet.winners().into_iter().map(|seat| seat.number()).collect();
    let outcome = Outcome { rounds: rounds.collect(), totals: sheet.totals().0, winners };
    serde_json::to_string(&outcome).expect("a result holds only numbers")
}

fn as_text(record: &Record, sheet: &Sheet, proof: &str) -> String {
    let named = |(seat, name): (i64, &String)| Identity::Person(PersonId(seat), name.clone());
    let players: Vec<_> = (0..).zip(record.players()).map(named).collect();
    let names = render::full_names(Language::English, &players);
    let winners: Vec<_> =
        sheet.winners().into_iter().map(|seat| &*names[usize::from(seat.number())]).collect();
    let verdict = match winners[..] {
        [] => {
            format!("Unfinished: {} of {} rounds played.", sheet.rounds.len(), sheet.rules.rounds())
        }
        [winner] => format!("Winner: {winner}"),
        _ => format!("Winners: {}", winners.join(", ")),
    };
    let grid = render::sheet::for_a_terminal(Language::English, &players, sheet);
    format!("{grid}\n\nEach round shows tricks taken/bid, then points.\n{proof}\n{verdict}")
}
