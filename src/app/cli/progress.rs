//! The progress bar of a long command. It is drawn on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

pub fn progress_bar(what: &'static str, count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::new(count as u64).with_style(style.expect("a valid template"));
    let bar = bar.with_message(what);
    bar.tick();
    bar
}
