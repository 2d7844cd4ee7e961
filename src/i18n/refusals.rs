//! The message that explains each rejection.

use fluent_bundle::FluentValue;

use super::translate;
use crate::{
    game::Illegal,
    service::{MOST_TABLES_EACH, MOST_TABLES_HERE},
    table::{ANSWER_MINUTES, Language, Rejection},
};

/// A message's key and its argument, not yet in any language.
pub struct Phrase {
    pub key: &'static str,
    pub argument: Option<(&'static str, FluentValue<'static>)>,
}

impl Phrase {
    pub fn new(key: &'static str) -> Self {
        Self { key, argument: None }
    }

    pub fn with(
        key: &'static str,
        name: &'static str,
        value: impl Into<FluentValue<'static>>,
    ) -> Self {
        Self { key, argument: Some((name, value.into())) }
    }

    pub fn text(self, language: Language) -> String {
        translate(language, self.key, Vec::from_iter(self.argument), false)
    }
}

impl From<Rejection> for Phrase {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Stranger => Rejection::NotSeated.into(),
            Rejection::WaitingForAnswers => Self::with(rejection.into(), "minutes", ANSWER_MINUTES),
            Rejection::TooManyTables => Self::with(rejection.into(), "most", MOST_TABLES_EACH),
            Rejection::NoRoom(_) => Self::with(rejection.into(), "most", MOST_TABLES_HERE),
            Rejection::Illegal(illegal) => match illegal {
                Illegal::MatchOver => Rejection::TableGone.into(),
                Illegal::OutOfTurn { .. } => Self::new("refused-turn"),
                Illegal::BidExpected => Self::new("refused-bid-first"),
                Illegal::CardExpected => Self::new("refused-bids-over"),
                Illegal::BidOutOfRange { most } => Self::with("refused-bid-range", "most", most),
                Illegal::NotHeld => Self::new("refused-not-held"),
                Illegal::MustFollow { led } => Self::with("refused-follow", "suit", led.name()),
                Illegal::MustTrump => Self::new("refused-trump"),
                Illegal::CallMissing => Self::new("refused-call-missing"),
                Illegal::CallUnexpected => Self::new("refused-call-unexpected"),
            },
            _ => Self::new(rejection.into()),
        }
    }
}
