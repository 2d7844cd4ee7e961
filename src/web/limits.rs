//! How much one person, and everybody together, may ask of the API.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;

use crate::{runtime::RateLimit, table::Rejection};

/// A page has one request waiting and one command on its way. This leaves room for several devices.
const MOST_OPEN_EACH: usize = 8;

struct Rates {
    each: RateLimit<i64>,
    everybody: RateLimit<()>,
    /// A new table is a message in its group.
    new_tables: RateLimit<i64>,
}

#[derive(Default)]
struct OpenRequests {
    by_user: HashMap<i64, usize>,
    total: usize,
}

pub struct Limits {
    /// `None` lifts them.
    rates: Option<Rates>,
    open: Arc<Mutex<OpenRequests>>,
    most_open: usize,
}

/// A request in hand. It counts against its user until it is dropped.
pub struct Permit {
    open: Arc<Mutex<OpenRequests>>,
    user: i64,
}

impl Limits {
    pub fn new(has_rates: bool, most_connections: usize) -> Self {
        let rates = has_rates.then(|| Rates {
            each: RateLimit::new(Duration::from_millis(50), 60),
            everybody: RateLimit::new(Duration::from_micros(200), 20_000),
            new_tables: RateLimit::new(Duration::from_secs(5), 6),
        });
        // The connections that are left over serve commands and the webhook.
        Self { rates, open: Arc::default(), most_open: most_connections * 4 / 5 }
    }

    /// Only a request that `may_wait` is refused because of how many others are open, so a move gets through.
    pub fn admit(&self, user: i64, may_wait: bool, now: Duration) -> Result<Permit, Rejection> {
        let has_share = |rates: &Rates| rates.each.take(user, now) && rates.everybody.take((), now);
        if !self.rates.as_ref().is_none_or(has_share) {
            return Err(Rejection::TooFast);
        }
        let mut open = self.open.lock();
        let own = open.by_user.get(&user).copied().unwrap_or(0);
        let is_full = match may_wait {
            true => own >= MOST_OPEN_EACH || open.total >= self.most_open,
            false => own >= 2 * MOST_OPEN_EACH,
        };
        if is_full {
            return Err(Rejection::TooFast);
        }
        open.by_user.insert(user, own + 1);
        open.total += 1;
        Ok(Permit { open: self.open.clone(), user })
    }

    pub fn admit_new_table(&self, user: i64, now: Duration) -> Result<(), Rejection> {
        let has_share = self.rates.as_ref().is_none_or(|rates| rates.new_tables.take(user, now));
        if has_share { Ok(()) } else { Err(Rejection::TooFast) }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let OpenRequests { by_user, total } = &mut *self.open.lock();
        *total -= 1;
        if let Some(own @ 2..) = by_user.remove(&self.user) {
            by_user.insert(self.user, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_requests_are_limited_for_each_and_for_all_but_leave_room_for_moves() {
        let limits = Limits::new(false, 15);
        let open = |user, may_wait| -> Vec<_> {
            std::iter::from_fn(|| limits.admit(user, may_wait, Duration::ZERO).ok()).collect()
        };
        let (first, second) = (open(1, true), open(2, true));
        assert_eq!([first.len(), second.len(), open(3, true).len()], [8, 4, 0]);
        assert_eq!([open(1, false).len(), open(3, false).len()], [8, 16]);
        drop((first, second));
        assert!(limits.open.lock().by_user.is_empty());
        assert_eq!(open(3, true).len(), 8);
    }

    #[test]
    fn a_crowd_is_held_to_the_overall_rate() {
        let limits = Limits::new(true, 100);
        let admitted =
            |at| (0..30_000).filter(|&user| limits.admit(user, false, at).is_ok()).count();
        assert_eq!([admitted(Duration::ZERO), admitted(Duration::from_secs(1))], [20_000, 5_000]);
    }
}
