//! Tells a double tap from two quick choices. After the first tap, a new button can appear under the finger.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;

use crate::telegram::{
    action::Action,
    handlers::{Handled, Request},
    typed::Typed,
};

const REPEAT_WITHIN: Duration = Duration::from_millis(500);

#[derive(PartialEq)]
pub enum UserInput {
    Tap {
        action: Action,
        /// All the buttons of the message, as it was tapped.
        offered: Vec<Action>,
    },
    Typed(Typed),
}

impl UserInput {
    /// Whether this input, coming right after `last`, is an accidental repeat.
    fn repeats(&self, last: &Self) -> bool {
        let (Self::Tap { action, offered }, Self::Tap { action: last_action, offered: before }) =
            (self, last)
        else {
            return self == last;
        };
        match (action, last_action) {
            (Action::Move { table, .. }, Action::Move { table: other, .. }) if table != other => {
                false
            }
            // Another button of a keyboard that has not changed is a choice.
            _ => action == last_action || offered != before,
        }
    }
}

/// The Telegram ids of a person, and of the chat in which they act.
type Key = (i64, i64);

/// Each person's last input that had an effect, and its uptime.
#[derive(Default)]
pub struct DoubleTaps(Mutex<HashMap<Key, (UserInput, Duration)>>);

impl Request<'_> {
    /// Carries out `handle`, unless the input that came at this uptime only repeats the sender's last.
    pub async fn unless_repeat(
        &self,
        input: UserInput,
        now: Duration,
        handle: impl AsyncFnOnce() -> Handled,
    ) -> Option<Handled> {
        let Some(repeats) = &self.bot.double_taps else { return Some(handle().await) };
        let key = (self.account, self.telegram_chat);
        if repeats.is_repeat(key, &input, now) {
            return None;
        }
        Some(handle().await.inspect(|_| repeats.note(key, input, now)))
    }
}

impl DoubleTaps {
    fn is_repeat(&self, key: Key, input: &UserInput, now: Duration) -> bool {
        self.0
            .lock()
            .get(&key)
            .is_some_and(|(last, at)| now < *at + REPEAT_WITHIN && input.repeats(last))
    }

    fn note(&self, key: Key, input: UserInput, now: Duration) {
        let mut last = self.0.lock();
        if last.len() == last.capacity() {
            last.retain(|_, (_, at)| now < *at + REPEAT_WITHIN);
        }
        last.insert(key, (input, now));
    }
}
