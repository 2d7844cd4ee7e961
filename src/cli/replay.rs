//! `alenkin replay`: checks a match record and prints its score.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use serde::Serialize;

use super::print;
use crate::{
    game::{Record, Sheet},
    language::Language,
    people::Identity,
    screen,
};

/// A full match is about 6 kB.
const LARGEST_RECORD: u64 = 1 << 20;
const COLUMN: usize = 16;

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

pub fn run(file: &Path, json: bool) -> Result<(), String> {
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
    let sheet = record.replay().map_err(in_file)?;
    print(&if json { as_json(&sheet) } else { for_a_person(&record, &sheet) })
}

/// UTF-8, or UTF-16 with its byte order mark, as Windows' tools save it.
fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(LARGEST_RECORD + 1).read_to_end(&mut bytes)? as u64 > LARGEST_RECORD {
        return Err(io::Error::other("it is over 1 MiB, far more than any match record"));
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, _) = bytes.as_chunks();
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    text.ok_or_else(|| io::Error::other("it is not text in UTF-8 or UTF-16"))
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

fn for_a_person(record: &Record, sheet: &Sheet) -> String {
    let players: Vec<_> = record.players().iter().cloned().map(Identity::Person).collect();
    let names = screen::full_names(Language::English, &players);
    let winners: Vec<_> =
        sheet.winners().into_iter().map(|seat| &*names[usize::from(seat.number())]).collect();
    let verdict = match winners[..] {
        [] => {
            format!("Unfinished: {} of {} rounds played.", sheet.rounds.len(), sheet.rules.rounds())
        }
        [winner] => format!("Winner: {winner}"),
        _ => format!("Winners: {}", winners.join(", ")),
    };
    let grid = screen::sheet::grid(Language::English, &players, sheet, COLUMN);
    format!("{grid}\n\nEach round shows tricks taken/bid, then points.\n{verdict}")
}
