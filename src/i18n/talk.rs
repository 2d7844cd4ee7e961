//! The set phrases of table talk.

use super::plain;
use crate::table::{Language, Remark};

/// The sign that stands for a remark where there is no room for its words.
pub fn sign(remark: Remark) -> &'static str {
    match remark {
        Remark::Nice => "👏",
        Remark::Oops => "😬",
        Remark::Planned => "😎",
        Remark::Thanks => "🙏",
        Remark::Hurry => "👀",
    }
}

pub fn phrase(language: Language, remark: Remark) -> String {
    let key = match remark {
        Remark::Nice => "talk-nice",
        Remark::Oops => "talk-oops",
        Remark::Planned => "talk-planned",
        Remark::Thanks => "talk-thanks",
        Remark::Hurry => "talk-hurry",
    };
    format!("{} {}", sign(remark), plain!(language, key))
}
