//! Who is not looking at their hand, and so is alerted as soon as it is their turn.
//!
//! Telegram does not say who is looking. A turn that has no alert shows it: someone who answers it was
//! looking, and someone who waits for its alert was not. After three such waits in a row they are alerted
//! at once, for longer each time, with one quiet turn in between to see whether they are back.
//!
//! Pure: time is an argument. People are known by their Telegram ids, so that a message in a group
//! costs no query.

use std::{collections::HashMap, time::Duration};

use crate::table::Alert;

/// How many turns are alerted at once after each wait in a row. Two may be only slow moves.
const RUNS: [u8; 5] = [0, 0, 7, 15, 31];
/// What someone did longer ago than this says nothing about where they are now.
const KEPT: Duration = Duration::from_hours(1);

#[derive(Default)]
struct Habit {
    /// How many quiet turns in a row they have left unanswered.
    waits: usize,
    alerts_left: u8,
    /// Whether their current turn was alerted at once, so that it shows nothing.
    is_alerted: bool,
    /// Whether they have been seen in a group since their last move.
    is_in_group: bool,
    noted_at: Duration,
}

/// It holds nobody who is taken to be looking.
#[derive(Default)]
pub struct Attention(HashMap<i64, Habit>);

impl Attention {
    fn habit(&mut self, account: i64, now: Duration) -> &mut Habit {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, habit| now < habit.noted_at + KEPT);
        }
        let habit = self.0.entry(account).or_default();
        if now >= habit.noted_at + KEPT {
            *habit = Habit::default();
        }
        habit.noted_at = now;
        habit
    }

    pub fn note_in_group(&mut self, account: i64, now: Duration) {
        self.habit(account, now).is_in_group = true;
    }

    /// Notes that they have just been sent their hand with a sound, as at the deal.
    pub fn note_called(&mut self, account: i64) {
        self.0.entry(account).and_modify(|habit| habit.is_in_group = false);
    }

    /// When to alert them to the turn that begins now.
    pub fn begin_turn(&mut self, account: i64, now: Duration) -> Alert {
        if !self.0.contains_key(&account) {
            return Alert::Late;
        }
        let habit = self.habit(account, now);
        habit.is_alerted = habit.is_in_group || habit.alerts_left > 0;
        habit.alerts_left = habit.alerts_left.saturating_sub(1);
        match habit.waits {
            _ if habit.is_alerted => Alert::AtOnce,
            0 => Alert::Late,
            _ => Alert::Early,
        }
    }

    /// Notes their move. It `is_late` if the turn had gone unanswered until its alert. Coming to it
    /// from a group counts as a wait too.
    pub fn note_move(&mut self, account: i64, is_late: bool, now: Duration) {
        let is_looking = |habit: &Habit| !habit.is_alerted && !habit.is_in_group;
        if !is_late && self.0.get(&account).is_none_or(is_looking) {
            self.0.remove(&account);
            return;
        }
        let habit = self.habit(account, now);
        habit.is_in_group = false;
        if !std::mem::take(&mut habit.is_alerted) {
            habit.alerts_left = RUNS[habit.waits.min(RUNS.len() - 1)];
            habit.waits += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Duration = Duration::from_secs(60);

    /// A letter for each turn: alerted at once (`!`), early (`e`) or late (`l`).
    fn turns(attention: &mut Attention, count: usize, is_looking: bool) -> String {
        let turn = |_| {
            let alert = attention.begin_turn(1, NOW);
            attention.note_move(1, !is_looking && alert != Alert::AtOnce, NOW);
            ['!', 'e', 'l'][alert as usize]
        };
        (0..count).map(turn).collect()
    }

    #[test]
    fn someone_who_waits_for_alerts_gets_them_at_once_until_they_look_again() {
        let mut attention = Attention::default();
        assert_eq!(turns(&mut attention, 3, true), "lll");
        assert_eq!(turns(&mut attention, 13, false), "lee!!!!!!!e!!");
        assert_eq!(turns(&mut attention, 16, true), "!!!!!!!!!!!!!ell");
        assert!(attention.0.is_empty());
    }

    #[test]
    fn two_slow_moves_bring_no_alert_to_the_next_turn() {
        let mut attention = Attention::default();
        assert_eq!(turns(&mut attention, 2, false) + &turns(&mut attention, 2, true), "leel");
    }

    #[test]
    fn a_word_in_a_group_brings_the_next_alert_at_once_unless_it_is_old() {
        let mut attention = Attention::default();
        attention.note_in_group(1, NOW);
        assert_eq!(turns(&mut attention, 2, true), "!l");
        attention.note_in_group(1, NOW);
        assert_eq!(attention.begin_turn(1, NOW + KEPT), Alert::Late);
    }
}
