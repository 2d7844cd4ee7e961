//! A link reads back as it was read, by itself and after `/start`, and any text can be tried as a command.

#![no_main]

use alenkin::testing::parsers::{ChatCommand, Link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    ChatCommand::parse(text, "bot", true);
    if let Some(link) = Link::parse(text) {
        let command = ChatCommand::parse(&format!("/start {}", link.payload()), "bot", false);
        assert_eq!(command, Some(ChatCommand::Start(Some(link))));
        assert!(link.payload().len() <= 64);
    }
});
