//! What the bot says about itself: the welcome, the help, the rules, its menus and its profile.

use url::Url;

use super::{Button, Content, daily, settings};
use crate::{
    game::Rules,
    i18n::{html, plain},
    table::{Language, TableId},
    telegram::action::Action,
};

pub fn welcome(language: Language, in_group: bool, bot_name: &str, app: Option<&Url>) -> Content {
    let text = if in_group { "welcome-group" } else { "welcome-private" };
    let button = |key, action| Button::new(language, key, action);
    let content = Content::text(html!(language, text))
        .row(app.filter(|_| !in_group).map(|url| Button::app(language, url, "")))
        .row([Button::new_game(language, in_group)])
        .row((!in_group).then(|| Button::invite(language)))
        .row([daily::play_button(language)]);
    let (rules, settings) =
        (button("button-rules", Action::Rules), button("button-settings", Action::Settings));
    let past = [button("button-history", Action::History), button("button-stats", Action::Stats)];
    let content = content.row([button("button-learn", Action::Learn), rules]).row(past);
    if in_group {
        content.row([button("button-top", Action::Top), settings])
    } else {
        content
            .row([button("button-games", Action::Games), settings])
            .row([Button::add_to_group(language, bot_name)])
    }
}

pub fn help(language: Language, in_group: bool, bot_name: &str, app: Option<&Url>) -> Content {
    let mut content = welcome(language, in_group, bot_name, app);
    let commands = html!(language, if in_group { "help-group" } else { "help-private" });
    content.html = format!("{}\n\n{commands}", content.html);
    content
}

/// For someone who has come from a group's button. It says nothing of the table, as anyone can follow a link.
pub fn way_to_app(language: Language, url: &Url, table: TableId) -> Content {
    Content::text(html!(language, "way-to-app")).row([Button::app_at(language, url, table)])
}

pub fn app_label(language: Language) -> String {
    plain!(language, "menu-app")
}

pub fn rules(language: Language, in_group: bool) -> Content {
    folded_in_group(html!(language, "rules-title"), html!(language, "rules"), in_group)
}

/// In a group a long text comes folded, so that it does not push the table out of sight.
pub(super) fn folded_in_group(title: String, text: String, in_group: bool) -> Content {
    Content::text(if in_group {
        format!("{title}\n<blockquote expandable>{text}</blockquote>")
    } else {
        format!("{title}\n\n{text}")
    })
}

/// The rules in five lines, for someone who has just sat down for the first time, and how their
/// table differs.
pub fn primer(language: Language, rules: Rules) -> Content {
    Content::of([vec![html!(language, "primer")], settings::house_rules_explained(language, rules)])
        .row([Button::new(language, "button-all-rules", Action::Rules)])
}

pub fn with_primer(language: Language, rules: Rules, content: Content) -> Content {
    let primer = primer(language, rules);
    let html = format!("{}\n\n{}", content.html, primer.html);
    Content { html, buttons: [content.buttons, primer.buttons].concat() }
}

/// The commands that matter most, each with its description.
pub fn menu(language: Language, in_group: bool) -> Vec<(&'static str, String)> {
    let own: &[_] = if in_group {
        &[
            ("new", "menu-new-group"),
            ("join", "menu-join"),
            ("table", "menu-table-group"),
            ("top", "menu-top"),
            ("daily", "menu-daily"),
        ]
    } else {
        &[
            ("new", "menu-new-private"),
            ("invite", "menu-invite"),
            ("daily", "menu-daily"),
            ("table", "menu-table-private"),
            ("games", "menu-games"),
            ("stats", "menu-stats"),
        ]
    };
    let shared =
        [("history", "menu-history"), ("settings", "menu-settings"), ("help", "menu-help")];
    own.iter().chain(&shared).map(|&(command, key)| (command, plain!(language, key))).collect()
}

pub fn description(language: Language) -> String {
    plain!(language, "profile")
}

pub fn short_description(language: Language) -> String {
    plain!(language, "profile-short")
}
