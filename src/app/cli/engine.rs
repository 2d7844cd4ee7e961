//! `alenkin engine`: answers each position on standard input with a move.

use std::io::{self, BufRead, Read, Write};

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{
    ai::{self, Effort, FastRng, Level, search::board::action_of},
    game::{Move, Position, SeatView},
};

/// A position with its history is at most about 7 KB.
pub(super) const LONGEST_LINE: u64 = 64 << 10;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Answer {
    Move {
        r#move: JsonMove,
        /// The arena knows the legal moves, so it does not need another program's list.
        #[serde(skip_deserializing)]
        legal: Vec<JsonMove>,
    },
    Error {
        error: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum JsonMove {
    Bid(u8),
    Play(String),
}

fn json_move(choice: Move) -> JsonMove {
    match choice {
        Move::Bid(bid) => JsonMove::Bid(bid),
        Move::Play(play) => JsonMove::Play(play.to_string()),
    }
}

pub fn run(level: Level, seed: u64) -> Result<(), String> {
    match serve(io::stdin().lock(), io::stdout().lock(), level, seed) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot read a position or print a move: {error}"))
        }
        _ => Ok(()),
    }
}

fn serve(mut input: impl BufRead, mut out: impl Write, level: Level, seed: u64) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? as u64;
        let answer = match length {
            0 => return Ok(()),
            1..=LONGEST_LINE => answer(&line, level, seed),
            _ => Err("the line is over 64 KiB, far more than any position".into()),
        };
        serde_json::to_writer(&mut out, &answer.unwrap_or_else(|error| Answer::Error { error }))?;
        writeln!(out)?;
        out.flush()?;
        if length > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
    }
}

fn answer(line: &[u8], level: Level, seed: u64) -> Result<Answer, String> {
    let text = str::from_utf8(line).map_err(|_| "the line is not text in UTF-8")?;
    let position: Position = serde_json::from_str(text.trim_start_matches('\u{feff}').trim())
        .map_err(|error| format!("not a position: {error}"))?;
    let view = position.view()?;
    let choice = ai::has_a_deal(&view)
        .then(|| ai::choose_within(&view, level, Effort::FULL, &mut rng_for(&view, seed)))
        .flatten()
        .ok_or("the unseen cards cannot be dealt to fit the suits that the others have lacked")?;
    let legal = view.legal_moves().into_iter().map(json_move).collect();
    Ok(Answer::Move { r#move: json_move(choice), legal })
}

/// Seeded from the position too, so that one seed does not give every position the same numbers.
fn rng_for(view: &SeatView, seed: u64) -> FastRng {
    let round = view.public().round();
    let bids = round.bids().0.map(|bid| bid.map_or(0, |bid| u64::from(bid) + 1));
    let plays = round.plays().map(|(_, play)| action_of(Move::Play(play)).into());
    let facts = [view.hand().bits(), round.number().into()].into_iter().chain(bids).chain(plays);
    FastRng::seed_from_u64(
        facts.fold(seed, |mix, fact| (mix ^ fact).wrapping_mul(0x0100_0000_01b3)),
    )
}
