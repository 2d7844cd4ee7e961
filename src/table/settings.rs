//! What people can choose: how a table plays, and how the bot behaves in a chat.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Language, TableId};
use crate::{
    ai::Level,
    game::{Rules, Sixes},
};

/// The largest hand of a first match, which makes it 8 rounds, or about ten minutes.
const FIRST_TOP: u8 = 4;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    /// Turns have a clock.
    #[default]
    Live,
    /// Each turn arrives as a new message, and waits.
    Relaxed,
}

/// When a person is alerted to their turn at live pace.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum AlertTiming {
    /// At once, if what they do shows that they are not looking at their hand.
    #[default]
    Auto,
    /// At once, on every turn.
    Always,
    /// Only when the turn has gone unanswered.
    Late,
}

/// How a table plays. A rematch keeps all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub rules: Rules,
    pub pace: Pace,
    /// The level of the computers in the empty seats.
    pub level: Level,
    /// `None` if nobody has chosen one.
    pub language: Option<Language>,
}

impl Setup {
    /// The same with another largest hand, or `None` unless it is 1 to 11.
    pub fn with_top(self, top: u8) -> Option<Self> {
        Some(Self { rules: self.rules.with_top(top)?, ..self })
    }
}

/// A person's or a group's choices. They are stored in this form, so a spelling here is never changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The setup of the chat's next table. Its language is also the chat's own.
    pub setup: Setup,
    /// Whether a person's hand is resent when it waits for them.
    pub alerts: bool,
    pub alert_timing: AlertTiming,
    /// Whether the chat is shown table talk.
    pub talk: bool,
    /// Whether a person's only legal card is played for them.
    pub forced_cards: bool,
    /// Whether a group's tables are pinned.
    pub pins: bool,
    /// Whether the graphic table gives each suit a colour of its own.
    pub four_colours: bool,
    /// Whether the graphic table shows changes without moving anything.
    pub reduced_motion: bool,
    /// Whether a person is reminded of the deal of the day.
    pub reminder: bool,
    /// The newest table that there was when the length was last chosen.
    pub length_chosen_after: Option<TableId>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            alerts: true,
            alert_timing: AlertTiming::default(),
            talk: true,
            forced_cards: false,
            pins: false,
            four_colours: false,
            reduced_motion: false,
            reminder: false,
            length_chosen_after: None,
        }
    }
}

/// One choice. It names a value, so making it twice does no more than making it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    Top(u8),
    Sixes(Sixes),
    MustTrump(bool),
    FixedDealer(bool),
    Level(Level),
    Pace(Pace),
    Language(Option<Language>),
    Alerts(bool),
    AlertTiming(AlertTiming),
    Talk(bool),
    ForcedCards(bool),
    Pins(bool),
    FourColours(bool),
    ReducedMotion(bool),
    Reminder(bool),
}

impl Settings {
    pub fn with(mut self, setting: Setting) -> Self {
        let rules = &mut self.setup.rules;
        match setting {
            Setting::Top(top) => *rules = rules.with_top(top).unwrap_or(*rules),
            Setting::Sixes(sixes) => rules.sixes = sixes,
            Setting::MustTrump(on) => rules.must_trump = on,
            Setting::FixedDealer(on) => rules.fixed_dealer = on,
            Setting::Level(level) => self.setup.level = level,
            Setting::Pace(pace) => self.setup.pace = pace,
            Setting::Language(language) => self.setup.language = language,
            Setting::Alerts(on) => self.alerts = on,
            Setting::AlertTiming(timing) => self.alert_timing = timing,
            Setting::Talk(on) => self.talk = on,
            Setting::ForcedCards(on) => self.forced_cards = on,
            Setting::Pins(on) => self.pins = on,
            Setting::FourColours(on) => self.four_colours = on,
            Setting::ReducedMotion(on) => self.reduced_motion = on,
            Setting::Reminder(on) => self.reminder = on,
        }
        self
    }

    pub fn has(self, setting: Setting) -> bool {
        self.with(setting) == self
    }

    /// The setup of someone's first match: a short one, unless they have chosen a length.
    pub fn first_setup(self) -> Setup {
        let has_chosen =
            self.length_chosen_after.is_some() || self.setup.rules.top() != Rules::default().top();
        if has_chosen { self.setup } else { self.with(Setting::Top(FIRST_TOP)).setup }
    }

    /// The setup for the rematch of a solo game. It keeps that game's length, which may have been given
    /// with `/new`, unless another length has been chosen since.
    pub fn solo_rematch(self, game: TableId, played: Rules) -> Setup {
        let is_chosen_since = self.length_chosen_after.is_some_and(|newest| newest >= game);
        let own = if is_chosen_since { self } else { self.with(Setting::Top(played.top())) };
        Setup { language: None, ..own.setup }
    }
}

impl From<Setup> for Settings {
    fn from(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Setting {
    /// The choices that are offered for one table, with those of one kind together.
    pub const OF_A_TABLE: [Self; 16] = {
        use Setting::{FixedDealer, MustTrump, Top};
        [
            Top(11),
            Top(7),
            Top(4),
            Self::Sixes(Sixes::Free),
            Self::Sixes(Sixes::Wild),
            MustTrump(false),
            MustTrump(true),
            FixedDealer(false),
            FixedDealer(true),
            Self::Level(Level::Easy),
            Self::Level(Level::Normal),
            Self::Level(Level::Expert),
            Self::Pace(Pace::Live),
            Self::Pace(Pace::Relaxed),
            Self::Language(Some(Language::Russian)),
            Self::Language(Some(Language::English)),
        ]
    };

    /// Reads a name and a value, as `Display` writes them.
    pub fn parse(name: &str, value: &str) -> Option<Self> {
        let on = ["off", "on"].iter().position(|word| *word == value).map(|index| index == 1);
        Some(match (name, value) {
            ("top", _) => Self::Top(Rules::default().with_top(value.parse().ok()?)?.top()),
            ("sixes", _) => Self::Sixes(value.parse().ok()?),
            ("must_trump", _) => Self::MustTrump(on?),
            ("fixed_dealer", _) => Self::FixedDealer(on?),
            ("level", _) => Self::Level(value.parse().ok()?),
            ("pace", _) => Self::Pace(value.parse().ok()?),
            ("language", "auto") => Self::Language(None),
            ("language", _) => Self::Language(Some(value.parse().ok()?)),
            ("alerts", _) => Self::Alerts(on?),
            ("alert_timing", _) => Self::AlertTiming(value.parse().ok()?),
            ("talk", _) => Self::Talk(on?),
            ("forced_cards", _) => Self::ForcedCards(on?),
            ("pins", _) => Self::Pins(on?),
            ("four_colours", _) => Self::FourColours(on?),
            ("reduced_motion", _) => Self::ReducedMotion(on?),
            ("reminder", _) => Self::Reminder(on?),
            _ => return None,
        })
    }

    pub fn is_match_rule(self) -> bool {
        matches!(
            self,
            Self::Top(_)
                | Self::Sixes(_)
                | Self::MustTrump(_)
                | Self::FixedDealer(_)
                | Self::Level(_)
        )
    }

    pub fn suits_a_lobby(self) -> bool {
        self.is_match_rule() || matches!(self, Self::Pace(_) | Self::Language(Some(_)))
    }

    pub fn suits_a_group(self) -> bool {
        self.suits_a_lobby() || matches!(self, Self::Pins(_) | Self::Talk(_))
    }

    pub fn suits_a_person(self) -> bool {
        !matches!(self, Self::Pace(_) | Self::Pins(_))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", <&str>::from(self))?;
        match *self {
            Self::Top(top) => top.fmt(f),
            Self::Sixes(sixes) => f.write_str(sixes.into()),
            Self::Level(level) => level.fmt(f),
            Self::Pace(pace) => f.write_str(pace.into()),
            Self::AlertTiming(timing) => f.write_str(timing.into()),
            Self::Language(language) => f.write_str(language.map_or("auto", Into::into)),
            Self::MustTrump(on)
            | Self::FixedDealer(on)
            | Self::Alerts(on)
            | Self::Talk(on)
            | Self::ForcedCards(on)
            | Self::FourColours(on)
            | Self::ReducedMotion(on)
            | Self::Reminder(on)
            | Self::Pins(on) => f.write_str(if on { "on" } else { "off" }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_settings_stay_readable() {
        let stored = r#"{"setup":{"rules":{"sixes":"wild","must_trump":true,"fixed_dealer":true,"top":4},"pace":"relaxed","language":"en"},"alerts":false,"forced_cards":true,"pins":true}"#;
        let choices = "top:4 sixes:wild must_trump:on fixed_dealer:on pace:relaxed language:en \
                       alerts:off forced_cards:on pins:on";
        let chosen = choices.split(' ').fold(Settings::default(), |settings, text| {
            let (name, value) = text.split_once(':').unwrap();
            let setting = Setting::parse(name, value).unwrap();
            assert_eq!(setting.to_string(), text);
            assert!(!settings.has(setting));
            settings.with(setting)
        });
        assert_eq!(serde_json::from_str::<Settings>(stored).unwrap(), chosen);
        let stored = stored.replace(r#""pace""#, r#""level":"expert","pace""#);
        let chosen = chosen.with(Setting::parse("level", "expert").unwrap());
        assert!(
            serde_json::from_str::<Settings>(&stored).unwrap() == chosen
                && chosen.setup.level == Level::Expert
        );
    }
}
