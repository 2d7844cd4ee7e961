//! Tells a double tap from two quick choices. After the first tap, a new button can appear under the finger.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use super::visit::{Handled, Visit};
use crate::telegram::{action::Action, typed::Typed};

const REPEAT_WITHIN: Duration = Duration::from_millis(500);

#[derive(PartialEq)]
pub enum Gesture {
    Tap {
        action: Action,
        /// All the buttons of the message, as it was tapped.
        offered: Vec<Action>,
    },
    Typed(Typed),
}

impl Gesture {
    /// Whether this one, right after `last`, cannot have been chosen.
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

/// Each person's last gesture that had an effect, and its uptime.
#[derive(Default)]
pub struct Repeats(Mutex<HashMap<Key, (Gesture, Duration)>>);

impl Visit<'_> {
    /// Carries out `handling`, unless the gesture that came at this uptime only repeats the sender's last.
    pub async fn unless_repeat(
        &self,
        gesture: Gesture,
        now: Duration,
        handling: impl Future<Output = Handled>,
    ) -> Option<Handled> {
        let Some(repeats) = &self.services.repeats else { return Some(handling.await) };
        let key = (self.account, self.telegram_chat);
        if repeats.is_repeat(key, &gesture, now) {
            return None;
        }
        Some(handling.await.inspect(|_| repeats.note(key, gesture, now)))
    }
}

impl Repeats {
    fn is_repeat(&self, key: Key, gesture: &Gesture, now: Duration) -> bool {
        self.last()
            .get(&key)
            .is_some_and(|(last, at)| now < *at + REPEAT_WITHIN && gesture.repeats(last))
    }

    fn note(&self, key: Key, gesture: Gesture, now: Duration) {
        let mut last = self.last();
        if last.len() == last.capacity() {
            last.retain(|_, (_, at)| now < *at + REPEAT_WITHIN);
        }
        last.insert(key, (gesture, now));
    }

    fn last(&self) -> MutexGuard<'_, HashMap<Key, (Gesture, Duration)>> {
        self.0.lock().expect("nothing panics while it holds the last gestures")
    }
}
