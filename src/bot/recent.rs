//! The ids of recent updates, so that one that comes twice counts once.

use std::collections::{HashSet, VecDeque};

const KEPT: usize = 4096;

/// A set rather than a highest id: after a quiet week Telegram starts again from any number.
#[derive(Default)]
pub struct Recent {
    ids: HashSet<u32>,
    oldest_first: VecDeque<u32>,
}

impl Recent {
    /// Whether the id is new.
    pub fn insert(&mut self, id: u32) -> bool {
        if !self.ids.insert(id) {
            return false;
        }
        self.oldest_first.push_back(id);
        if self.oldest_first.len() > KEPT
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.ids.remove(&oldest);
        }
        true
    }

    pub fn contains(&self, id: u32) -> bool {
        self.ids.contains(&id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_is_known_a_lower_id_is_new_and_old_ids_go() {
        let mut recent = Recent::default();
        assert_eq!([900, 900, 5].map(|id| recent.insert(id)), [true, false, true]);
        assert!((1000..).take(KEPT - 1).all(|id| recent.insert(id)));
        assert_eq!([900, 5].map(|id| recent.contains(id)), [false, true]);
    }
}
