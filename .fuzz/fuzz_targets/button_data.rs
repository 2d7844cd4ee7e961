//! Any data is no action, or exactly the action that is spelt so.

#![no_main]

use alenkin::testing::parsers::Action;

libfuzzer_sys::fuzz_target!(|data: &str| {
    if let Some(action) = Action::parse(data) {
        assert_eq!(action.to_string(), data);
    }
});
