//! What the values of the settings are called.

use super::plain;
use crate::{
    ai::Level,
    game::{Rules, Sixes},
    table::{AlertTiming, Language, Pace, Setting, Settings},
};

/// A standard match of 462 moves takes about an hour.
pub fn minutes(rules: Rules) -> u32 {
    let moves: u32 = (1..=rules.rounds()).map(|round| u32::from(rules.moves_in(round))).sum();
    (moves * 60 / 462).next_multiple_of(5)
}

pub fn label(language: Language, setting: Setting) -> String {
    let key = match setting {
        Setting::Top(_) => {
            let rules = Settings::default().with(setting).setup.rules;
            let rounds = plain!(language, "rounds", count = rules.rounds());
            return plain!(language, "choice-length", rounds = rounds, minutes = minutes(rules));
        }
        Setting::Sixes(Sixes::Free) => "choice-free-sixes",
        Setting::Sixes(Sixes::Wild) => "choice-wild-sixes",
        Setting::MustTrump(false) => "choice-may-trump",
        Setting::MustTrump(true) => "choice-must-trump",
        Setting::FixedDealer(false) => "choice-deal-passes",
        Setting::FixedDealer(true) => "choice-fixed-dealer",
        Setting::Level(Level::Easy) => "choice-easy",
        Setting::Level(Level::Normal) => "choice-normal",
        Setting::Level(Level::Expert) => "choice-expert",
        Setting::Pace(Pace::Live) => "choice-live",
        Setting::Pace(Pace::Relaxed) => "choice-relaxed",
        Setting::Language(Some(own)) => return plain!(own, "language-name"),
        Setting::Language(None) => "choice-auto-language",
        Setting::Alerts(true) => "choice-alerts",
        Setting::Alerts(false) => "choice-no-alerts",
        Setting::AlertTiming(AlertTiming::Auto) => "choice-alert-auto",
        Setting::AlertTiming(AlertTiming::Always) => "choice-alert-always",
        Setting::AlertTiming(AlertTiming::Late) => "choice-alert-late",
        Setting::Talk(true) => "choice-talk",
        Setting::Talk(false) => "choice-no-talk",
        Setting::ForcedCards(true) => "choice-forced-cards",
        Setting::ForcedCards(false) => "choice-no-forced-cards",
        Setting::Pins(true) => "choice-pins",
        Setting::Pins(false) => "choice-no-pins",
        Setting::FourColours(true) | Setting::ReducedMotion(true) => "choice-on",
        Setting::FourColours(false) | Setting::ReducedMotion(false) => "choice-off",
    };
    plain!(language, key)
}
