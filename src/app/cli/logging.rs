//! The log, which at no level shows the token or a hidden card.
//!
//! Our own lines never mention cards. Other crates' lines can, since a tap carries its whole hand and
//! a reply echoes it, so only their warnings and errors pass, and teloxide's lose their text.

use log::{Level, LevelFilter, Log, Metadata, Record};
use pretty_env_logger::env_logger::Logger;

struct RedactingLogger {
    inner: Logger,
    token: Option<String>,
}

/// `filter` is the value of `RUST_LOG`.
pub fn start(filter: Option<String>, token: Option<&str>) {
    let mut builder = pretty_env_logger::formatted_timed_builder();
    match filter {
        Some(filter) if !filter.trim().is_empty() => builder.parse_filters(&filter),
        _ => builder.filter_level(LevelFilter::Info),
    };
    let inner = builder.build();
    let level = inner.filter();
    // This fails if a program that embeds the bot has set its own logger. Filtering is then up to it.
    if log::set_boxed_logger(Box::new(RedactingLogger { inner, token: token.map(Into::into) }))
        .is_ok()
    {
        log::set_max_level(level);
        // A panic's own text can quote any value, a hand included.
        std::panic::set_hook(Box::new(|panic| {
            log::error!(
                "a panic at {}",
                panic.location().map(ToString::to_string).unwrap_or_default()
            );
        }));
    }
}

impl Log for RedactingLogger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let is_ours = metadata.target().starts_with(env!("CARGO_CRATE_NAME"));
        (is_ours || metadata.level() <= Level::Warn) && self.inner.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let text = if record.target().starts_with("teloxide") {
            "an update or an answer from Telegram was skipped (its text is withheld)".to_owned()
        } else {
            let text = record.args().to_string().replace(char::is_control, " ");
            self.token.iter().fold(text, |text, token| text.replace(token, "<token>"))
        };
        let mut line = Record::builder();
        self.inner
            .log(&line.metadata(record.metadata().clone()).args(format_args!("{text}")).build());
    }

    fn flush(&self) {
        self.inner.flush();
    }
}
