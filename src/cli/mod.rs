//! The command line: subcommands, and one line on standard error when one fails.

mod logging;
mod replay;
mod serve;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// A Telegram bot that hosts Аленкин, a Russian exact-bid card game for three.
///
/// With no subcommand it runs the bot. Its settings come from the environment or from a .env file;
/// TELOXIDE_TOKEN is the only one that is required.
#[derive(Parser)]
#[command(name = "alenkin", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Check a match record, as /export sends it, and print its score
    Replay {
        /// The record, or - for standard input
        file: PathBuf,
        /// Print the result as JSON instead of a score sheet
        #[arg(long)]
        json: bool,
    },
}

/// Runs the `alenkin` program with this process's arguments and environment.
pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => serve::run(),
        Some(Command::Replay { file, json }) => replay::run(&file, json),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            // With standard error closed there is nowhere left to complain.
            let _ = writeln!(io::stderr(), "alenkin: {}", problem.replace(char::is_control, " "));
            ExitCode::FAILURE
        }
    }
}
