//! The keys of recent updates, so that one that comes twice counts once.

use std::collections::{HashSet, VecDeque};

pub const KEPT: u16 = 4096;

/// The latest keys. A highest id would not do: after a quiet week Telegram starts again from any number.
pub struct Recent {
    keys: HashSet<String>,
    oldest_first: VecDeque<String>,
}

impl Recent {
    pub fn new(oldest_first: Vec<String>) -> Self {
        Self { keys: oldest_first.iter().cloned().collect(), oldest_first: oldest_first.into() }
    }

    /// Whether the key is new.
    pub fn insert(&mut self, key: String) -> bool {
        if !self.keys.insert(key.clone()) {
            return false;
        }
        self.oldest_first.push_back(key);
        if self.oldest_first.len() > KEPT.into()
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.keys.remove(&oldest);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_is_known_a_lower_id_is_new_and_old_marks_go() {
        let mut recent = Recent::new(vec!["900".into()]);
        let mut insert = |id: u16| recent.insert(id.to_string());
        assert_eq!([900, 5].map(&mut insert), [false, true]);
        assert!((1000..999 + KEPT).all(&mut insert));
        assert_eq!([5, 900].map(insert), [false, true]);
    }
}
