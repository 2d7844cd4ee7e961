//! Times the alert of each turn at live pace, by its player's setting and by what they do.

use super::Service;
use crate::{
    store::read_settings,
    table::{Alert, AlertTiming, Command, Event, Input, PersonId, Settings, Step, Table},
};

impl Service {
    /// Notes that a Telegram account has written or tapped in a group, or has just come from one.
    pub fn note_in_group(&self, account: i64) {
        self.memory.lock().attention.note_in_group(account, self.clock().uptime());
    }

    /// Learns from the input that has led from `before` to this step, and times the step's new turn.
    pub(super) async fn time_alerts(&self, before: &Table, input: Input, step: &mut Step) {
        let now = self.clock().uptime();
        if let Input::Command(actor, Command::Move { .. }) = input
            && let Some(person) = actor.person.filter(|_| before.has_live_clock())
            && let Some((account, _)) = self.account_and_settings(person).await
        {
            self.memory.lock().attention.note_move(account, before.is_unanswered_by(person), now);
        }
        for event in &step.events {
            if let Event::SeatTaken { player, .. } = event
                && let Some(person) = player.person()
                && let Some((account, _)) = self.account_and_settings(person).await
            {
                self.memory.lock().attention.note_called(account);
            }
        }
        let Some(person) = step.new_turn() else { return };
        let Some((account, settings)) = self.account_and_settings(person).await else { return };
        let plays_itself = settings.forced_cards && step.table.forceable_move().is_some();
        let alert = match settings.alert_timing {
            _ if plays_itself || !settings.alerts => Alert::Late,
            AlertTiming::Auto => self.memory.lock().attention.begin_turn(account, now),
            AlertTiming::Always => Alert::AtOnce,
            AlertTiming::Late => Alert::Late,
        };
        step.time_alert(person, alert);
    }

    /// If the database fails, the alert only comes late.
    async fn account_and_settings(&self, person: PersonId) -> Option<(i64, Settings)> {
        let row = self.store.person(person).await.ok()?;
        Some((row.telegram_id?, read_settings(row.settings.as_deref())))
    }
}
