//! `alenkin arena`: plays one computer player against two of another, and prints the figures.

use clap::{Args, value_parser};
use strum::VariantArray;

use super::{one_of, print, progress::progress_bar};
use crate::{
    ai::{
        arena::{Contender, Matchup},
        players::ismcts,
    },
    game::{Rules, Sixes},
};

#[derive(Args)]
pub struct Arguments {
    /// Whose strength to measure
    #[arg(value_parser = one_of(Contender::VARIANTS), ignore_case = true)]
    player: Contender,
    /// Who takes the other two seats
    ///
    /// Besides the three levels: hurried is the expert with no time to search, ismcts a textbook
    /// tree search, thumb a player of fixed rules, and random makes any legal move.
    #[arg(value_parser = one_of(Contender::VARIANTS), ignore_case = true)]
    rivals: Contender,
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
    let matchup = Matchup { player, rivals, rules, sets: matches.div_ceil(3), seed, iterations };
    let bar = progress_bar("matches", 3 * matchup.sets as usize);
    let report = matchup.play(|| bar.inc(1));
    bar.finish_and_clear();
    print(&match arguments.json {
        true => serde_json::to_string(&report).expect("a report holds only names and numbers"),
        false => report.to_string(),
    })
}
