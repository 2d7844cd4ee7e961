//! `alenkin train`: makes the weights that the program embeds.

use std::{fs, path::PathBuf};

use clap::{Args, value_parser};

use super::{print, progress::progress_bar};
use crate::ai::training;

#[derive(Args)]
pub struct Arguments {
    /// Where to write policy.bin and portrait.bin
    folder: PathBuf,
    /// The same seed gives the same weights
    #[arg(long, default_value_t = 1)]
    seed: u16,
    /// How long to train, in percent of the training that made the embedded weights
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..=10_000))]
    percent: u16,
}

pub fn run(Arguments { folder, seed, percent }: Arguments) -> Result<(), String> {
    let unwritable = |error| format!("cannot write to {}: {error}", folder.display());
    // Fail now, and not after the training.
    fs::create_dir_all(&folder).map_err(unwritable)?;
    let bar = progress_bar("steps", training::steps(percent.into()));
    let weights = training::train(seed.into(), percent.into(), || bar.inc(1));
    bar.finish_and_clear();
    fs::write(folder.join("portrait.bin"), weights.opponent_model).map_err(unwritable)?;
    fs::write(folder.join("policy.bin"), weights.policy).map_err(unwritable)?;
    print(&format!("Wrote policy.bin and portrait.bin to {}", folder.display()))
}
