//! Reading a command as people type it.

use jiff::Timestamp;
use strum::EnumString;

use crate::{
    table::MessageId,
    telegram::{
        action::{Link, TableAction},
        typed::Typed,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChatCommand {
    Start(Option<Link>),
    Help,
    /// With whatever follows the command, which should be the largest hand or nothing.
    New(String),
    /// With whatever follows the command, as for `New`.
    Invite(String),
    /// One of the commands that mean the table of this chat.
    At(TableAction),
    /// `/stop now`: an anonymous admin's consent, which a button cannot carry. It may name a table.
    StopNow(Option<u8>),
    /// With whatever follows the command.
    Settings(String),
    Games,
    /// In private, a move counts as a command.
    Move(TypedMove),
    Rules,
    History,
    Stats,
    Top,
    /// With whatever follows the command, in lower case.
    Export(String),
    Daily,
    Learn,
    Privacy,
    Forget,
    Hint,
    Review,
    /// With whatever follows the command.
    Owner(OwnerCommand, String),
    /// A name that is none of ours, and whether the bot was named with it.
    Unknown {
        name: String,
        addressed: bool,
    },
    /// A command for another bot.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum OwnerCommand {
    Usage,
    Block,
    Unblock,
    Warn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedMove {
    pub typed: Typed,
    pub message: MessageId,
    pub sent_at: Timestamp,
}

impl ChatCommand {
    /// `None` if the text is not a command at all. Anywhere but in an owner's private chat, the
    /// owners' commands are unknown ones: in a group, `/warn` or `/block` is meant for another bot.
    pub fn parse(text: &str, bot_name: &str, in_owners_chat: bool) -> Option<Self> {
        // As in Telegram's own `bot_command` entity, a name ends at any sign, and not only at a space.
        let (name, rest) = split_word(text.trim().strip_prefix('/')?);
        let (bot, rest) = match rest.strip_prefix('@').map(split_word) {
            Some((bot, rest)) if !bot.is_empty() => (Some(bot), rest),
            _ => (None, rest),
        };
        let argument = rest
            .trim_start_matches(|sign: char| !sign.is_alphanumeric() && !sign.is_whitespace())
            .trim_end_matches(['.', ',', '!', '?', ';', ')', '…'])
            .trim();
        if bot.is_some_and(|bot| !bot.eq_ignore_ascii_case(bot_name)) {
            return Some(Self::Foreign);
        }
        Some(match name.to_lowercase().as_str() {
            // A path, such as /new/file, is no command.
            _ if rest.starts_with('/') => Self::Unknown { name: name.into(), addressed: false },
            "start" => Self::Start(Link::parse(argument)),
            "help" => Self::Help,
            "new" => Self::New(argument.to_owned()),
            "invite" => Self::Invite(argument.to_owned()),
            "join" => Self::At(TableAction::Sit),
            "leave" => Self::At(TableAction::Leave),
            "begin" => Self::At(TableAction::Begin),
            "table" => Self::At(TableAction::Show),
            "score" => Self::At(TableAction::Score),
            "pause" => Self::At(TableAction::Pause),
            "resume" => Self::At(TableAction::Resume),
            "stop" => match argument.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["now"] => Self::StopNow(None),
                ["now", number] if let Ok(number) = number.parse() => Self::StopNow(Some(number)),
                _ => Self::At(TableAction::AskStop),
            },
            "settings" => Self::Settings(argument.to_owned()),
            "games" => Self::Games,
            "rules" => Self::Rules,
            "history" => Self::History,
            "hint" => Self::Hint,
            "review" => Self::Review,
            "export" => Self::Export(argument.to_lowercase()),
            "stats" => Self::Stats,
            "top" => Self::Top,
            "daily" => Self::Daily,
            "learn" => Self::Learn,
            "privacy" => Self::Privacy,
            "forget" => Self::Forget,
            // Only spaces are trimmed, since a group's id begins with a minus.
            name if in_owners_chat && let Ok(command) = name.parse() => {
                Self::Owner(command, rest.trim().to_owned())
            }
            name => Self::Unknown { name: name.into(), addressed: bot.is_some() },
        })
    }

    /// Whether it changes a table or a setting, rather than shows or asks something.
    pub fn changes_something(&self) -> bool {
        match self {
            Self::New(_) | Self::StopNow(_) | Self::Move(_) | Self::Hint | Self::Learn => true,
            Self::Invite(_) | Self::Start(Some(Link::Learn | Link::Invite)) => true,
            Self::Daily | Self::Start(Some(Link::Daily)) => true,
            Self::Owner(OwnerCommand::Usage, _) => false,
            Self::Owner(OwnerCommand::Warn, _) => true,
            Self::Settings(argument) | Self::Owner(_, argument) => !argument.is_empty(),
            Self::At(action) => !matches!(action, TableAction::Show | TableAction::Score),
            _ => false,
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(text.len()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{table::Language, telegram::render::guide};

    fn parse(text: &str) -> Option<ChatCommand> {
        ChatCommand::parse(text, "alenkin_bot", false)
    }

    #[test]
    fn case_spaces_and_the_bots_name_do_not_matter() {
        for text in [
            "/new 4",
            "/New  4 ",
            " /NEW@Alenkin_Bot 4",
            "/new\n4",
            "/new\u{a0}4",
            "/new@alenkin_bot, 4",
            "/new: 4!",
        ] {
            assert_eq!(parse(text), Some(ChatCommand::New("4".into())), "{text:?}");
        }
    }

    #[test]
    fn other_text_is_told_apart() {
        assert_eq!(parse("/new@other_bot"), Some(ChatCommand::Foreign));
        let unknown =
            |name: &str, addressed| Some(ChatCommand::Unknown { name: name.into(), addressed });
        assert_eq!(parse("/newer"), unknown("newer", false));
        assert_eq!(parse("/new/file"), unknown("new", false));
        assert_eq!(parse("/x@alenkin_bot"), unknown("x", true));
        assert_eq!(parse("/new -4"), Some(ChatCommand::New("-4".into())));
        assert_eq!(parse("new"), None);
    }

    #[test]
    fn the_menus_list_only_real_commands() {
        for (name, _) in
            [true, false].into_iter().flat_map(|group| guide::menu(Language::English, group))
        {
            assert!(
                !matches!(parse(&format!("/{name}")), Some(ChatCommand::Unknown { .. })),
                "{name}"
            );
        }
    }
}
