//! Looking at a table, giving it a command, and changing a chat's settings.

use std::borrow::Cow;

use super::{Error, Result, Service, Snapshot};
use crate::table::{
    Actor, Chat, Command, Input, PersonId, Phase, Place, Rejection, Setting, Settings, Table,
    TableId, TableView,
};

impl Service {
    /// Carries out a command, and returns the table as the actor then sees it. For [`Command::Wait`]
    /// that may be another table, which had a free seat.
    pub async fn act(&self, actor: Actor, id: TableId, command: Command) -> Result<TableView> {
        self.refuse_stranger(actor, id).await?;
        if actor.in_app {
            self.note_active(actor, &*self.table(id).await?).await;
        }
        if let (Command::Say(_), Some(person)) = (command, actor.person)
            && !self.talk_limit.take(person, self.clock().uptime())
        {
            return Err(Rejection::TooMuchTalk.into());
        }
        let changes_seat = matches!(command, Command::Sit { .. } | Command::Wait | Command::Leave);
        let outcome = if changes_seat {
            self.with_seating(async move |service| service.change_seat(actor, id, command).await)
                .await
        } else {
            self.apply(id, Input::Command(actor, command)).await
        };
        // Even a refused command shows where its player is looking.
        if let Some(person) = actor.chat.person().filter(|_| !actor.in_app) {
            self.note_in_chat(person, id).await;
        }
        let table = outcome?;
        match (command, actor.person.filter(|_| actor.in_app)) {
            _ if changes_seat => self.note_active(actor, &table).await,
            (Command::Move { .. }, Some(person)) => self.skip_primer(person).await,
            _ => {}
        }
        Ok(self.show(table, actor).await)
    }

    pub async fn view(&self, actor: Actor, id: TableId) -> Result<TableView> {
        Ok(self.view_of(&*self.visible_table(actor, id).await?, actor).await)
    }

    /// Waits until the table's version is above `after`, or a match that is over has been given a rematch.
    /// The caller may give up at any time.
    pub async fn watch(&self, actor: Actor, id: TableId, after: u32) -> Result<TableView> {
        let _waiting = self.begin_wait(actor, &*self.visible_table(actor, id).await?);
        let changes = self.changes_of(id);
        let mut is_woken = false;
        loop {
            // Subscribe before reading the table, so that no change in between is missed.
            let changed = changes.notified();
            let table = self.visible_table(actor, id).await?;
            if table.version > after || (is_woken && !table.is_open()) {
                return Ok(self.show(table, actor).await);
            }
            changed.await;
            is_woken = true;
        }
    }

    /// A table's current version, with no check of access. It is for a face that sends screens unasked.
    pub async fn snapshot(&self, id: TableId) -> Result<Snapshot> {
        self.table(id).await.map(Snapshot)
    }

    /// The view to send to a person in private. Their seat shows as reachable, as it will be if that
    /// message arrives. It checks no access, so it must not answer anybody's request.
    pub fn view_to_send(&self, Snapshot(table): &Snapshot, person: PersonId) -> TableView {
        let mut reached = Cow::Borrowed(&**table);
        if table.cannot_reach(Chat::Private(person))
            && let Phase::Playing(state) = &mut reached.to_mut().phase
            && let Some(seat) = state.seats.seat_of(person)
        {
            state.unreachable[seat] = false;
        }
        self.timed_view(&reached, Actor::private(person))
    }

    /// Adds what the table alone cannot know: the clock, the waitlist and the actor's other tables.
    pub(super) async fn view_of(&self, table: &Table, actor: Actor) -> TableView {
        let mut view = self.timed_view(table, actor);
        let takes_a_seat =
            |command: &Command| matches!(command, Command::Sit { .. } | Command::Wait);
        if view.commands.iter().any(takes_a_seat) {
            let may_sit = self.check_sit(actor, table).await.is_ok();
            let may_wait = self.check_wait(actor, table).await.is_ok();
            view.commands.retain(|command| match command {
                Command::Sit { .. } => may_sit,
                Command::Wait => may_wait,
                _ => true,
            });
            let is_waiting =
                self.place_on_waitlist(actor, table.id).await.is_ok_and(|place| place.is_some());
            view.commands.extend((is_waiting && !view.is_seated()).then_some(Command::Leave));
        }
        if self.check_cards_were_shown(actor, table).await.is_err() {
            view.commands.retain(|command| !matches!(command, Command::Move { .. }));
        }
        view
    }

    fn timed_view(&self, table: &Table, actor: Actor) -> TableView {
        let (now, uptime) = (self.clock().now(), self.clock().uptime());
        let (view, left) =
            (table.view(actor, now), self.memory.lock().timers.turn_left(table.id, uptime));
        TableView { deadline: left.map(|left| now + left).or(view.deadline), ..view }
    }

    /// Changes a setting of the actor's chat, and returns the settings to show. A rule also reaches a solo
    /// game in which its player has not yet moved. The flag says that a game in play keeps its old rule.
    pub async fn choose(&self, actor: Actor, setting: Setting) -> Result<(Settings, bool)> {
        actor.check_configure()?;
        let is_group = actor.chat.group().is_some();
        if !(if is_group { setting.suits_a_group() } else { setting.suits_a_person() }) {
            return Err(Error::NotFound);
        }
        if let Setting::Reminder(is_on) = setting {
            let settings = self.store.choose_reminder(actor.person()?, is_on, self.today()).await?;
            return Ok((settings, false));
        }
        let has_game = setting.is_match_rule() && !is_group;
        let tables =
            if has_game { self.tables_at(Place::of(actor.chat, None)).await? } else { Vec::new() };
        match tables.into_iter().find(|table| table.is_solo_game()) {
            Some(game) if game.is_untouched_solo_game() => {
                Ok((self.act(actor, game.id, Command::Set(setting)).await?.setup.into(), false))
            }
            game => Ok((self.store.choose(actor.chat, setting).await?, game.is_some())),
        }
    }
}
