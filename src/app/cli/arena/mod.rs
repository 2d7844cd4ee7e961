//! `alenkin arena`: plays one computer player against two of another, and prints the figures.

mod program;

use clap::{Args, value_parser};
use strum::VariantArray;

use super::{one_of, print, progress::progress_bar};
use crate::{
    ai::{
        arena::{BuiltIn, Contender, Matchup, Player},
        players::ismcts,
    },
    game::{Rules, Sixes},
};
use program::Program;

#[derive(Clone)]
enum Side {
    BuiltIn(Contender),
    /// A command line.
    Program(String),
}

fn side(text: &str) -> Result<Side, String> {
    match text.trim().split_once(':') {
        Some((prefix, command)) if prefix.eq_ignore_ascii_case("run") => {
            Ok(Side::Program(command.trim().into()))
        }
        _ => text.trim().to_lowercase().parse().map(Side::BuiltIn).map_err(|_| {
            let names: Vec<&str> = Contender::VARIANTS.iter().map(Into::into).collect();
            format!("a player is one of {}, or run:COMMAND for a program", names.join(", "))
        }),
    }
}

#[derive(Args)]
pub struct Arguments {
    /// Whose strength to measure: easy, normal, expert, hurried, ismcts, thumb, random or run:COMMAND
    ///
    /// Besides the three levels: hurried is the expert with no time to search, ismcts a textbook
    /// tree search, thumb a player of fixed rules, and random makes any legal move. run: seats a
    /// program that speaks the engine protocol, as in "run:./alenkin engine --level expert".
    #[arg(value_parser = side)]
    player: Side,
    /// Who takes the other two seats
    #[arg(value_parser = side)]
    rivals: Side,
    /// How many matches to play, rounded up to a multiple of three
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// The same seed gives the same deals and the same moves
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How the black sixes play
    #[arg(long, default_value = "free", value_parser = one_of(Sixes::VARIANTS), ignore_case = true)]
    sixes: Sixes,
    /// A player who cannot follow suit must play a trump
    #[arg(long)]
    must_trump: bool,
    /// One player deals the whole match
    #[arg(long)]
    fixed_dealer: bool,
    /// The largest hand
    #[arg(long, default_value_t = Rules::MAX_TOP, value_parser = value_parser!(u8).range(1..=11))]
    top: u8,
    /// Of each of ismcts's searches
    #[arg(long, default_value_t = ismcts::ITERATIONS)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    iterations: u32,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), String> {
    let Arguments { player, rivals, matches, seed, iterations, .. } = arguments;
    let mut rules = Rules::default().with_top(arguments.top).expect("a hand size in range");
    rules.sixes = arguments.sixes;
    (rules.must_trump, rules.fixed_dealer) = (arguments.must_trump, arguments.fixed_dealer);
    let seat = |side| -> Result<Box<dyn Player>, String> {
        Ok(match side {
            Side::BuiltIn(contender) => Box::new(BuiltIn { contender, iterations }),
            Side::Program(command) => Box::new(Program::new(command)?),
        })
    };
    let (player, rivals) = (&*seat(player)?, &*seat(rivals)?);
    let matchup = Matchup { player, rivals, rules, sets: matches.div_ceil(3), seed };
    let bar = progress_bar("matches", 3 * matchup.sets as usize);
    let report = matchup.play(|| bar.inc(1));
    bar.finish_and_clear();
    let report = report?;
    print(&match arguments.json {
        true => serde_json::to_string(&report).expect("a report holds only names and numbers"),
        false => report.to_string(),
    })
}
