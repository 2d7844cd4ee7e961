//! Short answers, which a tap gets as a toast and a command as a reply.

use strum::{IntoStaticStr, VariantNames};

use super::{Button, Content, cards, counting, names};
use crate::{
    game::{Move, Seat},
    i18n::{Phrase, escape, plain, talk},
    service::Identity,
    table::{Language, Rejection, Remark, SEAT_HELD_MINUTES, TableId},
    telegram::action::{Action, TableAction},
};

/// A short answer. A variant's name gives the key of its message.
#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
#[strum(prefix = "notice-", serialize_all = "kebab-case")]
pub enum Notice {
    Moved(Move),
    Sat,
    Left,
    /// `is_loss` says whether they lose if the match is played out without them.
    LeftMatch {
        is_loss: bool,
    },
    TookSeat,
    Back,
    /// With the language that the chat or the table now has.
    Saved(Language),
    /// The rule is saved for later games. The solo game in play keeps its old one.
    SavedForLater,
    Paused,
    Resumed,
    MoreTime,
    HandedOver,
    Voted,
    Said(Remark),
    /// With the place on the waitlist, from 1.
    OnWaitlist(usize),
    LeftWaitlist,
    Begun,
    Stopped,
    /// Points to the answer, a new message that may be out of sight.
    Below,
    Rejected(Rejection),
    OutOfTurn {
        players: Vec<Identity>,
        turn: Seat,
        bidding: bool,
    },
    Blank,
    DoubleTap,
    NotYourQuestion,
    UnknownButton,
    UnknownCommand,
    NotACommand,
    Failed,
    NotSaved,
    /// A table's message could not be drawn or sent.
    NotShown,
    Damaged,
    /// A private bot's answer to a chat that is not on its list, with that chat's Telegram id.
    NotServed(i64),
    /// A command that has waited too long to be carried out.
    Late,
    BadTop,
    BadDays,
    BadId,
    NoTable,
    /// The table has no free seat. The flags say which other choices to offer.
    Full {
        table: TableId,
        has_computer: bool,
        may_open: bool,
    },
    /// An answer in private to a question whose seat has gone.
    SeatGone,
    BadSetting,
    MayNotPin,
    PrivateOnly,
    GroupOnly,
    InviteInPrivate,
    InvitationGone,
    /// A link to a lobby, followed by someone who has no seat there.
    NoSeat,
    NotYourMatch,
    NothingToExport,
    NoResults,
    BadExport,
    /// A page has been asked for in a group, whose budget may keep it waiting.
    Turning,
    HintInLesson,
    /// The chat takes no files.
    NoFiles,
    AnonymousStats,
    Forgotten,
    Kept,
    NothingStored,
    NoGameToHint,
    Reviewing,
    NothingToReview,
    ReminderOn,
    ReminderOff,
}

impl Notice {
    pub fn toast(&self, language: Language, in_group: bool) -> String {
        match self {
            Self::Moved(Move::Bid(bid)) => plain!(language, "notice-bid", bid = *bid),
            Self::Moved(Move::Play(play)) => {
                plain!(language, "notice-played", card = cards::play(language, *play))
            }
            Self::Rejected(Rejection::Stranger) if in_group => {
                Self::UnknownButton.toast(language, true)
            }
            Self::Rejected(rejection) => Phrase::from(*rejection).text(language),
            Self::Full { .. } => Phrase::from(Rejection::TableFull).text(language),
            Self::OutOfTurn { players, turn, bidding } => {
                let name = names::labels(language, players, names::WIDTH)
                    .swap_remove(turn.number().into());
                plain!(
                    language,
                    if *bidding { "refused-turn-bid" } else { "refused-turn-play" },
                    name = name
                )
            }
            Self::NotServed(chat) => {
                let key = if in_group { "notice-unlisted-group" } else { "notice-unlisted-person" };
                plain!(language, key, id = chat.to_string())
            }
            Self::Saved(language) => plain!(*language, self.into()),
            Self::Said(remark) => {
                plain!(language, self.into(), words = talk::phrase(language, *remark))
            }
            Self::OnWaitlist(place) => plain!(language, self.into(), place = *place),
            Self::NoSeat => plain!(language, self.into(), minutes = SEAT_HELD_MINUTES),
            Self::LeftMatch { is_loss } => format!(
                "{} {}",
                plain!(language, self.into()),
                counting::of_leaving(language, *is_loss)
            ),
            Self::NoTable if !in_group => plain!(language, "notice-no-game"),
            Self::NoResults => plain!(language, "history-empty"),
            _ => plain!(language, self.into()),
        }
    }

    /// The same words as a message, with a button for the next step where there is one.
    pub fn reply(&self, language: Language, in_group: bool) -> Content {
        let at = |key, table, action| Button::new(language, key, Action::At(table, action));
        let text = self.toast(language, in_group);
        // These answer only commands, and mark up an example so that a tap copies it whole.
        let is_html = matches!(self, Self::BadTop | Self::BadExport | Self::BadDays);
        let content = Content::text(if is_html { text } else { escape(&text) });
        let buttons = match *self {
            Self::NoTable
            | Self::GroupOnly
            | Self::InviteInPrivate
            | Self::NotYourMatch
            | Self::NoGameToHint => {
                vec![Button::new_game(language, in_group)]
            }
            Self::Rejected(Rejection::SoloOnly) | Self::NothingToReview if !in_group => {
                vec![Button::new_game(language, false)]
            }
            Self::Full { table, has_computer, may_open } => {
                return content
                    .row(has_computer.then(|| at("button-take-over", table, TableAction::TakeOver)))
                    .row([at("button-wait", table, TableAction::Wait)])
                    .row(may_open.then(|| Button::new_game(language, true)));
            }
            Self::AnonymousStats => vec![Button::new(language, "button-stats", Action::Stats)],
            Self::Rejected(Rejection::NoRoom(table)) => {
                vec![at("button-wait", table, TableAction::Wait)]
            }
            Self::Rejected(Rejection::LobbyOpen(table)) => {
                vec![
                    at("button-sit", table, TableAction::Sit),
                    at("button-show", table, TableAction::Show),
                ]
            }
            Self::Rejected(Rejection::OwnLobbyOpen(table) | Rejection::MatchOn(table)) => {
                vec![at("button-show", table, TableAction::Show)]
            }
            _ => Vec::new(),
        };
        content.row(buttons)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, fs};

    use super::*;

    #[test]
    fn the_screens_use_every_key_and_no_other() {
        let folders = ["telegram/render", "telegram/render/picture", "i18n"]
            .map(|part| format!("{}/src/{part}", env!("CARGO_MANIFEST_DIR")));
        let code: String = folders
            .into_iter()
            .flat_map(|folder| fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()))
            .filter(|file| file.is_file() && !file.ends_with("tests.rs"))
            .map(|file| fs::read_to_string(file).unwrap())
            .map(|file| file.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
            .collect();
        // The graphic table's own keys are checked against its page.
        let keys = crate::i18n::messages(Language::English).into_keys();
        let keys: BTreeSet<_> = keys.filter(|key| !key.starts_with("app-")).collect();
        let is_key = |text: &&str| {
            let looks_like_one = text.len() > 3
                && text.contains('-')
                && text.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            keys.contains(text) || (looks_like_one && !["kebab-case", "notice-"].contains(text))
        };
        // These variants are worded by other keys.
        let wrappers = "notice-moved notice-rejected notice-full notice-out-of-turn notice-not-served \
                        notice-no-results refused-stranger refused-illegal";
        let derived = Notice::VARIANTS.iter().chain(Rejection::VARIANTS).copied();
        let derived = derived.filter(|key| wrappers.split(' ').all(|wrapper| wrapper != *key));
        let used: BTreeSet<_> = code.split('"').filter(is_key).chain(derived).collect();
        assert_eq!(Vec::from_iter(used.symmetric_difference(&keys)), [&""; 0]);
    }
}
