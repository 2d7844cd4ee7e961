//! `alenkin train`: makes the weights that the program embeds.

use std::{fs, path::PathBuf};

use clap::{Args, value_parser};

use super::{print, progress::progress_bar};
use crate::ai::training::Course;

#[derive(Args)]
pub struct Arguments {
    /// Where to write policy.bin and portrait.bin
    folder: PathBuf,
    /// The same seed gives the same weights
    #[arg(long, default_value_t = Course::FULL.seed as u16)]
    seed: u16,
    /// How long to train, in percent of the course that made the embedded weights
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..=10_000))]
    percent: u16,
}

pub fn run(Arguments { folder, seed, percent }: Arguments) -> Result<(), String> {
    let unwritable = |error| format!("cannot write to {}: {error}", folder.display());
    // Better now than after an hour's work.
    fs::create_dir_all(&folder).map_err(unwritable)?;
    let course = Course { seed: seed.into(), ..Course::FULL }.cut_to(percent.into());
    let bar = progress_bar("steps", course.length());
    let weights = course.take(|| bar.inc(1));
    bar.finish_and_clear();
    fs::write(folder.join("portrait.bin"), weights.portrait).map_err(unwritable)?;
    fs::write(folder.join("policy.bin"), weights.policy).map_err(unwritable)?;
    print(&format!("Wrote policy.bin and portrait.bin to {}", folder.display()))
}
