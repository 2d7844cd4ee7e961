//! Messages that have waited at Telegram while the bot was down. People who are here now come first.

use std::ops::Range;

use jiff::SignedDuration;
use teloxide::types::Message;
use tokio::sync::{Mutex, MutexGuard, Semaphore};

use super::Ticket;
use crate::telegram::Bot;

const OLD_AFTER: SignedDuration = SignedDuration::from_secs(30);
/// Telegram keeps a message for a day, so a date that is far older means only that a clock is wrong.
const LATE: Range<SignedDuration> =
    SignedDuration::from_mins(5)..SignedDuration::from_hours(7 * 24);
/// The most late messages that may wait. More would be answered too late to be of use.
const MOST_WAITING: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    Fresh,
    /// It is carried out, and its answer waits behind fresh ones.
    Old,
    /// Its sender has moved on, so it is answered and changes nothing.
    Late,
}

impl Age {
    pub fn of(bot: &Bot, message: &Message) -> Self {
        let sent_at = bot.api.local_time(message.date.timestamp());
        match sent_at.map(|sent_at| bot.clock.now().duration_since(sent_at)) {
            Some(age) if LATE.contains(&age) => Self::Late,
            Some(age) if (OLD_AFTER..LATE.start).contains(&age) => Self::Old,
            _ => Self::Fresh,
        }
    }
}

/// Late messages are handled one at a time, beside the others.
pub struct LateMessages {
    permits: Semaphore,
    queue: Mutex<()>,
}

impl Default for LateMessages {
    fn default() -> Self {
        Self { permits: Semaphore::new(MOST_WAITING), queue: Mutex::default() }
    }
}

impl LateMessages {
    /// Releases the ticket, and waits until the earlier late messages are handled. `None` if too many
    /// are waiting.
    pub async fn wait(&self, ticket: &Ticket) -> Option<MutexGuard<'_, ()>> {
        let _permit = self.permits.try_acquire().ok()?;
        ticket.release();
        Some(self.queue.lock().await)
    }
}
