//! The command line: subcommands, and one line on standard error when one fails.

mod arena;
mod backup;
mod check;
mod engine;
mod environment;
mod health;
mod logging;
mod progress;
mod replay;
mod restore;
mod sandbox;
mod serve;
mod train;

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    process::ExitCode,
    str::FromStr,
    thread,
    time::Duration,
};

use clap::{
    Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tokio::runtime::Builder;

use crate::ai::Level;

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
    /// Try the bot in a browser, with no token and no Telegram account
    Sandbox(sandbox::Arguments),
    /// Test the settings, the token and the database, and say how to mend each fault
    Check,
    /// Copy the database as it stands at one moment, even while the bot is running
    Backup {
        /// The new file to write
        file: PathBuf,
    },
    /// Put a backup in place of the database, which is set aside. Stop the bot first
    Restore {
        /// The backup, which is left as it is
        file: PathBuf,
    },
    /// Ask the running bot's /healthz, and fail unless all is well
    Health,
    /// Check a match record, as /export sends it, and print its score
    Replay {
        /// The record, or - for standard input
        file: PathBuf,
        /// Print the result as JSON instead of a score sheet
        #[arg(long)]
        json: bool,
        /// The commitment to the deals that the bot showed at the start, which the record must match
        #[arg(long, value_name = "HASH")]
        commitment: Option<String>,
    },
    /// Answer each position on standard input, a line of JSON, with a move
    Engine {
        /// How well to play
        #[arg(long, default_value_t = Level::Normal, value_parser = one_of(&Level::ALL), ignore_case = true)]
        level: Level,
        /// The same seed and position give the same move
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Play one computer player against two of another, and report its strength
    Arena(arena::Arguments),
    /// Make the computer players' weights anew
    #[command(hide = true)]
    Train(train::Arguments),
}

/// Parses one of these values from its name, and lists the names in `--help`.
fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Into<&'static str> + FromStr<Err = strum::ParseError> + Send + Sync + 'static,
{
    let names = values.iter().copied().map(T::into);
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().parse::<T>())
}

/// Reads to the end, or fails with `too_large` if there are more than `limit` bytes.
fn read_at_most(source: impl Read, limit: u64, too_large: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = source.take(limit + 1).read_to_end(&mut bytes)?;
    if length as u64 > limit { Err(io::Error::other(too_large)) } else { Ok(bytes) }
}

/// A closed pipe, as after `| head`, is not an error.
fn print(report: &str) -> Result<(), String> {
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot print the result: {error}"))
        }
        _ => Ok(()),
    }
}

/// Runs a command that needs a runtime.
fn block_on(command: impl Future<Output = Result<(), String>>) -> Result<(), String> {
    // SQLite, the computers and the pictures have threads of their own. Each further worker costs the
    // others time in waking it: on two cores, a second one adds a third to a move's CPU time.
    let workers = thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
    let mut builder =
        if workers > 1 { Builder::new_multi_thread() } else { Builder::new_current_thread() };
    let runtime = builder.worker_threads(workers).enable_all().build();
    let runtime = runtime.map_err(|error| format!("cannot start: {error}"))?;
    let outcome = runtime.block_on(command);
    // A computer that is thinking, or a slow name lookup, must not keep the process alive.
    runtime.shutdown_timeout(Duration::from_millis(200));
    outcome
}

/// Runs the `alenkin` program with this process's arguments and environment.
pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => serve::run(),
        Some(Command::Sandbox(arguments)) => sandbox::run(arguments),
        Some(Command::Check) => check::run(),
        Some(Command::Backup { file }) => backup::run(&file),
        Some(Command::Restore { file }) => restore::run(&file),
        Some(Command::Health) => health::run(),
        Some(Command::Replay { file, json, commitment }) => {
            replay::run(&file, json, commitment.as_deref())
        }
        Some(Command::Engine { level, seed }) => engine::run(level, seed),
        Some(Command::Arena(arguments)) => arena::run(arguments),
        Some(Command::Train(arguments)) => train::run(arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            // If standard error is closed, the exit status is all that is left.
            let _ = writeln!(io::stderr(), "alenkin: {}", problem.replace(char::is_control, " "));
            ExitCode::FAILURE
        }
    }
}
