//! The screens of choices: a lobby's, a group's, a person's, and those for games against computers.

use super::{Button, Content, RenderContext};
pub use crate::i18n::choices::{house_rules, label};
use crate::{
    ai::Level,
    game::{Rules, Sixes},
    i18n::{
        choices::{HOUSE_RULES, chosen_rules, minutes},
        html,
    },
    table::{AlertTiming, Language, Pace, Setting, Settings, Setup, TableId},
    telegram::action::Action,
};

type Row = &'static [Setting];

const RULES: [Row; 5] = [
    &[Setting::Top(11)],
    &[Setting::Top(7), Setting::Top(4)],
    &[Setting::Sixes(Sixes::Free), Setting::Sixes(Sixes::Wild)],
    &[Setting::MustTrump(false), Setting::MustTrump(true)],
    &[Setting::FixedDealer(false), Setting::FixedDealer(true)],
];
const LEVELS: Row =
    &[Setting::Level(Level::Easy), Setting::Level(Level::Normal), Setting::Level(Level::Expert)];
const PACE: Row = &[Setting::Pace(Pace::Live), Setting::Pace(Pace::Relaxed)];
const TALK: Row = &[Setting::Talk(true), Setting::Talk(false)];
const RUSSIAN: Setting = Setting::Language(Some(Language::Russian));
const ENGLISH: Setting = Setting::Language(Some(Language::English));

/// Adds a row of buttons for each choice, with a tick on the value that holds.
fn with_rows(
    content: Content,
    language: Language,
    now: Settings,
    rows: impl IntoIterator<Item = Row>,
    action: impl Fn(Setting) -> Action,
) -> Content {
    let button = |&setting: &Setting| {
        Button::ticked(now.has(setting), label(language, setting), action(setting))
    };
    rows.into_iter().fold(content, |content, row| content.row(row.iter().map(button)))
}

/// The computers' level and whether hints were taken, on one line.
pub fn opposition(language: Language, level: Option<Level>, is_hinted: bool) -> Option<String> {
    let level = level.map(|level| html!(language, "bots-level", level = level.to_string()));
    let parts: Vec<_> =
        level.into_iter().chain(is_hinted.then(|| html!(language, "with-hints"))).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// Adds the choice of level to a solo game's first hand.
pub fn with_levels(content: Content, ctx: &RenderContext) -> Content {
    let now = Settings::default().with(Setting::Level(ctx.level().unwrap_or_default()));
    with_rows(content, ctx.language, now, [LEVELS], |level| Action::Set(ctx.table.id, level))
}

pub fn house_rules_explained(language: Language, rules: Rules) -> Vec<String> {
    chosen_rules(rules).map(|(_, legend)| html!(language, legend)).collect()
}

fn rules_legend(language: Language) -> Vec<String> {
    HOUSE_RULES.map(|(.., legend)| html!(language, legend)).into()
}

/// How long the match is, how fast, and by which rules.
pub fn summary(language: Language, Setup { rules, pace, .. }: Setup) -> Vec<String> {
    let duration = match (pace, minutes(rules)) {
        (Pace::Relaxed, _) => html!(language, "lobby-relaxed"),
        (Pace::Live, 60..) => html!(language, "lobby-hour"),
        (Pace::Live, minutes) => html!(language, "lobby-minutes", minutes = minutes),
    };
    let length = format!("{} · {duration}", html!(language, "rounds", count = rules.rounds()));
    [length].into_iter().chain(house_rules(language, rules)).collect()
}

pub fn legend(language: Language) -> Vec<String> {
    let others = ["legend-levels", "legend-pace"].map(|key| html!(language, key));
    [rules_legend(language), others.into()].concat()
}

/// Only a group has messages whose language a table chooses.
fn for_a_table(
    language: Language,
    setup: Setup,
    has_group: bool,
) -> (Settings, impl Iterator<Item = Row>) {
    let now = Settings::from(Setup { language: Some(language), ..setup });
    let languages = has_group.then_some(&[RUSSIAN, ENGLISH] as Row);
    (now, RULES.into_iter().chain([LEVELS, PACE]).chain(languages))
}

pub fn with_lobby_rows(content: Content, ctx: &RenderContext) -> Content {
    let (language, table) = (ctx.language, &ctx.table);
    let chosen = table.setup.language.unwrap_or(language);
    let (now, rows) = for_a_table(chosen, table.setup, ctx.has_group());
    with_rows(content, language, now, rows, |setting| Action::Set(table.id, setting))
}

/// A group's settings. A tap cannot prove that it is an `anonymous` admin's, so they are told of a command too.
pub fn group(language: Language, settings: Settings, anonymous: bool) -> Content {
    let (now, rows) = for_a_table(language, settings.setup, true);
    let content = Content::of([
        [vec![html!(language, "settings-group")], summary(language, settings.setup)].concat(),
        [legend(language), vec![html!(language, "legend-pins")]].concat(),
        Vec::from_iter(anonymous.then(|| html!(language, "settings-anonymous"))),
    ]);
    let rows = rows.chain([&[Setting::Pins(false), Setting::Pins(true)] as Row, TALK]);
    with_rows(content, language, Settings { setup: now.setup, ..settings }, rows, Action::Choose)
}

pub fn personal(language: Language, settings: Settings) -> Content {
    use AlertTiming::{Always, Auto, Late};
    let rows: [Row; 9] = [
        &[Setting::Language(None), RUSSIAN, ENGLISH],
        &[Setting::AlertTiming(Auto)],
        &[Setting::AlertTiming(Always), Setting::AlertTiming(Late)],
        &[Setting::Alerts(true), Setting::Alerts(false)],
        &[Setting::ForcedCards(false)],
        &[Setting::ForcedCards(true)],
        TALK,
        &[Setting::Reminder(false)],
        &[Setting::Reminder(true)],
    ];
    let content = Content::text(html!(language, "settings-personal"));
    with_rows(content, language, settings, rows, Action::Choose)
        .row([Button::new(language, "button-solo-setup", Action::SoloSetup)])
        .row([Button::new(language, "button-privacy", Action::Privacy)])
}

pub fn solo(language: Language, settings: Settings) -> Content {
    let content = Content::of([
        [vec![html!(language, "settings-solo")], summary(language, settings.setup)].concat(),
        [vec![html!(language, "legend-levels")], rules_legend(language)].concat(),
    ]);
    with_rows(content, language, settings, [LEVELS].into_iter().chain(RULES), Action::Choose)
        .row([Button::new(language, "button-play", Action::Open)])
}

/// The one setting that can change in mid-match.
pub fn pace(language: Language, table: TableId, pace: Pace) -> Content {
    let content =
        Content::of([vec![html!(language, "settings-pace")], vec![html!(language, "legend-pace")]]);
    let now = Settings::default().with(Setting::Pace(pace));
    with_rows(content, language, now, [PACE], |setting| Action::Set(table, setting))
}
