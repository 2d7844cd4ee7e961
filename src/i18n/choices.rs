//! What the values of the settings are called.

use super::plain;
use crate::{
    ai::Level,
    game::{Rules, Sixes},
    stats::{Opposition, Scores},
    table::{AlertTiming, Language, Pace, Setting, Settings, Setup},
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
        Setting::Reminder(true) => "choice-reminder",
        Setting::Reminder(false) => "choice-no-reminder",
        Setting::FourColours(true) | Setting::ReducedMotion(true) => "choice-on",
        Setting::FourColours(false) | Setting::ReducedMotion(false) => "choice-off",
    };
    plain!(language, key)
}

/// Each house rule: the choice of it, its name, and what it means.
pub const HOUSE_RULES: [(Setting, &str, &str); 3] = [
    (Setting::Sixes(Sixes::Wild), "rule-wild-sixes", "legend-wild-sixes"),
    (Setting::MustTrump(true), "rule-must-trump", "legend-must-trump"),
    (Setting::FixedDealer(true), "rule-fixed-dealer", "legend-fixed-dealer"),
];

/// The keys of the name and the meaning of each house rule that holds.
pub fn chosen_rules(rules: Rules) -> impl Iterator<Item = (&'static str, &'static str)> {
    let now = Settings::from(Setup { rules, ..Setup::default() });
    let chosen = HOUSE_RULES.into_iter().filter(move |(choice, ..)| now.has(*choice));
    chosen.map(|(_, name, legend)| (name, legend))
}

/// The names of the rules that differ from the standard ones, on one line.
pub fn house_rules(language: Language, rules: Rules) -> Option<String> {
    let names: Vec<_> = chosen_rules(rules).map(|(name, _)| plain!(language, name)).collect();
    (!names.is_empty()).then(|| names.join(" · "))
}

pub fn opposition(language: Language, opposition: Opposition) -> String {
    match opposition {
        Opposition::People => plain!(language, "button-people"),
        Opposition::Computers(level) => label(language, Setting::Level(level)),
    }
}

/// The length, number and rules of the matches whose scores these are.
pub fn kind_of_match(language: Language, scores: &Scores) -> String {
    let parts = [
        Some(plain!(language, "rounds", count = scores.rules.rounds())),
        Some(plain!(language, "matches", count = scores.matches)),
        house_rules(language, scores.rules),
        scores.hinted.then(|| plain!(language, "with-hints")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
