//! Playing the deal of the day: its one draw, each person's one try, and the reminders.

use std::{ops::Range, sync::Arc};

use super::{Error, Result, Service};
use crate::{
    ai::Level,
    game::Match,
    stats::DailyRound,
    store::DailyDeal,
    table::{
        Actor, Day, Draw, GroupId, Home, Opening, PersonId, Place, Rejection, Table, TableId,
        TableView, daily_seed, daily_setup,
    },
};

/// The hours in which reminders go out. One that is later than that, as after an outage, is left out.
const REMINDER_HOURS: Range<i8> = 12..21;
const REMINDERS_AT_ONCE: u16 = 100;

/// Where a person stands with today's deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyStatus {
    Untried,
    /// Today's, or an earlier day's that they must end first.
    InPlay(TableId, Day),
    /// They have finished it, stopped it, or erased their data since they began it.
    Tried,
}

impl Service {
    pub fn today(&self) -> Day {
        Day::of(self.clock().now(), &self.policy.zone)
    }

    /// Deals today's cards to the actor. It fails with [`Rejection::MatchOn`] while they have a deal of any
    /// day in play, and else with [`Rejection::DailyTried`] once they have had today's.
    pub async fn open_daily(&self, actor: Actor) -> Result<TableView> {
        let (person, day, service) = (actor.person()?, self.today(), self.shared());
        let draw = self.detached(async move { service.draw_of(day).await }).await?;
        let opened = self.with_seating(async move |service| {
            let account = service.store.person(person).await?.telegram_id.ok_or(Error::Erasing)?;
            match service.status_on(day, account, Some(person)).await? {
                DailyStatus::Untried => {}
                DailyStatus::InPlay(table, _) => return Err(Rejection::MatchOn(table).into()),
                DailyStatus::Tried => return Err(Rejection::DailyTried.into()),
            }
            let opening = Opening::new(Home::Solo(person), daily_setup());
            service.open_locked(actor, Opening { daily: Some((day, draw)), ..opening }).await
        });
        Ok(self.show(opened.await?, actor).await)
    }

    /// `person` is what is stored of this Telegram account, if anything is.
    pub async fn daily_status(
        &self,
        account: i64,
        person: Option<PersonId>,
    ) -> Result<DailyStatus> {
        self.status_on(self.today(), account, person).await
    }

    async fn status_on(
        &self,
        day: Day,
        account: i64,
        person: Option<PersonId>,
    ) -> Result<DailyStatus> {
        if let Some(person) = person {
            let in_play = |table: Arc<Table>| Some(DailyStatus::InPlay(table.id, table.daily?));
            let tables = self.tables_at(Place::private(person)).await?;
            if let Some(status) = tables.into_iter().find_map(in_play) {
                return Ok(status);
            }
            if self.store.daily_entry(person, day).await?.is_some() {
                return Ok(DailyStatus::Tried);
            }
        }
        let has_tried = self.store.tried_before_erasure(day, account).await?;
        Ok(if has_tried { DailyStatus::Tried } else { DailyStatus::Untried })
    }

    /// The day's cards. They are drawn only when first asked for, so nothing foretells them.
    async fn draw_of(&self, day: Day) -> Result<Draw> {
        let _drawing = self.drawing.lock().await;
        if let Some(deal) = self.store.daily_deal(day).await? {
            return Ok(deal.draw);
        }
        let rules = daily_setup().rules;
        let draw = (self.sources.draws)(rules);
        let game = Match::new(rules, draw.first_dealer, draw.deals.clone());
        let mut game = game.expect("a draw fits its rules");
        while let Some(seat) = game.public_view().turn() {
            let seed = Some(daily_seed(&draw.salt, &game));
            let choice = self.computer_move(game.seat_view(seat), Level::Expert, seed).await;
            game.apply(seat, choice).expect("a computer's move is legal");
        }
        let deal = DailyDeal { draw, expert: DailyRound::all_of(&game.public_view().sheet()) };
        self.store.add_daily_deal(day, &deal).await?;
        Ok(deal.draw)
    }

    /// Has a person's results stand among a group's from now on.
    pub async fn join_daily_standings(&self, group: GroupId, person: PersonId) -> Result<()> {
        Ok(self.store.add_player(group, person).await?)
    }

    /// Some of those who have asked for a reminder and not begun today's deal. Each is returned once a day.
    pub async fn take_reminders(&self) -> Result<Vec<PersonId>> {
        let now = self.policy.zone.to_datetime(self.clock().now());
        let (today, mut due) = (Day(now.date()), Vec::new());
        if !REMINDER_HOURS.contains(&now.hour()) {
            return Ok(due);
        }
        for person in self.store.take_reminders(today, REMINDERS_AT_ONCE).await? {
            let row = self.store.person(person).await?;
            if let Some(account) = row.telegram_id.filter(|_| row.reachable)
                && self.store.daily_entry(person, today).await?.is_none()
                && !self.store.tried_before_erasure(today, account).await?
                && self.serves_person(account).await?
            {
                due.push(person);
            }
        }
        Ok(due)
    }

    /// Deletes the last trace of erased people's tries, once on each new day.
    pub(super) async fn forget_past_tries(&self) {
        let today = self.today();
        let is_new = self.memory.lock().tidied_on != Some(today);
        if is_new && self.store.forget_erased_tries(today).await.is_ok() {
            self.memory.lock().tidied_on = Some(today);
        }
    }
}
