//! What a lobby does as people come, choose, wait and go.

use super::{
    Arrival, Guest, Home, Lobby, Pace, PersonId, Phase, Post, Presence, Rejection, Setting,
    Settings, Step,
    lobby::{ANSWER_WITHIN, STALE_AFTER},
};

impl Step {
    fn lobby(&mut self) -> Result<&mut Lobby, Rejection> {
        match &mut self.table.phase {
            Phase::Lobby(lobby) => Ok(lobby),
            Phase::Playing(_) => Err(Rejection::AlreadyStarted),
            Phase::Closed { .. } | Phase::Over(_) => Err(Rejection::TableGone),
        }
    }

    /// The lobby, for something that a person does there.
    fn active_lobby(&mut self) -> Result<&mut Lobby, Rejection> {
        let now = self.now;
        let lobby = self.lobby()?;
        lobby.active_at = now;
        Ok(lobby)
    }

    fn guest(&mut self, person: PersonId) -> Result<&mut Guest, Rejection> {
        let mut guests = self.active_lobby()?.guests.iter_mut();
        guests.find(|guest| guest.person == person).ok_or(Rejection::NotSeated)
    }

    /// Notes that a guest has acted, which answers an invitation or a "still there?".
    fn note_present(&mut self, person: PersonId) -> Result<(), Rejection> {
        let now = self.now;
        let guest = self.guest(person)?;
        guest.seen_at = now;
        match guest.presence {
            Presence::Asked { .. } => guest.presence = Presence::Ready,
            Presence::Invited { .. } => {
                guest.presence = Presence::Expected;
                self.posts.push(Post::Seated { person });
            }
            Presence::Expected | Presence::Waiting { .. } | Presence::Ready => {}
        }
        Ok(())
    }

    pub(super) fn sit(&mut self, arrival: Arrival) -> Result<(), Rejection> {
        let (now, person) = (self.now, arrival.person);
        let lobby = self.active_lobby()?;
        match lobby.guest(person) {
            Ok(guest) if guest.presence.owes_an_answer() => return self.note_present(person),
            Ok(_) => return Err(Rejection::AlreadySeated),
            Err(_) => {}
        }
        if lobby.guests.len() == 3 {
            let silent = lobby.guests.iter().rfind(|guest| guest.presence.is_silent(now));
            let silent = silent.ok_or(Rejection::TableFull)?.person;
            lobby.unseat(|guest| guest.person == silent);
        }
        lobby.guests.push(arrival.guest(now));
        self.posts.push(Post::Seated { person });
        Ok(())
    }

    pub(super) fn invite(&mut self, person: PersonId) -> Result<(), Rejection> {
        let (now, kept_for, lobby) = (self.now, self.table.seat_kept_for(), self.lobby()?);
        if !lobby.has_room() || lobby.guest(person).is_ok() {
            return Err(Rejection::TableFull);
        }
        let presence = Presence::Invited { until: now + kept_for };
        lobby.guests.push(Guest { person, presence, seen_at: now });
        self.posts.push(Post::Invited { person });
        Ok(())
    }

    /// The service keeps the waitlist, which outlives the table.
    pub(super) fn wait(&mut self, person: PersonId) -> Result<(), Rejection> {
        match self.table.home {
            _ if self.table.seats(person) => Err(Rejection::AlreadySeated),
            Home::Solo(_) => Err(Rejection::TableFull),
            Home::Group { .. } => Ok(()),
            Home::Invitation => self.table.guest_list.add(person),
        }
    }

    /// Closes an empty private lobby. Nobody could find one by invitation, and an empty rematch would
    /// keep the next tap on Rematch from asking anyone.
    pub(super) fn close_if_abandoned(&mut self) {
        let is_abandoned =
            |lobby: &Lobby| lobby.guests.is_empty() && lobby.is_private(self.table.home);
        if self.table.lobby().is_some_and(is_abandoned) {
            self.table.phase = Phase::Closed { lapsed: false };
        }
    }

    pub(super) fn leave_lobby(&mut self, person: PersonId) -> Result<(), Rejection> {
        self.guest(person)?;
        self.lobby()?.unseat(|guest| guest.person == person);
        Ok(())
    }

    pub(super) fn begin(&mut self, person: PersonId) -> Result<(), Rejection> {
        let owed_an_answer = self.guest(person)?.presence.owes_an_answer();
        self.note_present(person)?;
        let (now, is_slow, lobby) = (self.now, self.table.is_slow_rematch(), self.lobby()?);
        // Nobody has to wait a day for an answer.
        let is_silent = |guest: &Guest| {
            guest.presence.is_silent(now) || (is_slow && guest.presence.owes_an_answer())
        };
        let has_silent = lobby.guests.iter().any(is_silent);
        if !lobby.has_room() && !has_silent && !owed_an_answer {
            return Err(lobby.obstacle().unwrap_or(Rejection::WaitingForGuests));
        }
        lobby.unseat(is_silent);
        lobby.begun_by = Some(person);
        Ok(())
    }

    /// A guest has opened the private chat. They keep their seat however long the confirmation message takes.
    pub(super) fn confirm(&mut self, person: PersonId) -> Result<(), Rejection> {
        let now = self.now;
        let guest = self.guest(person)?;
        guest.seen_at = now;
        if guest.presence != Presence::Ready {
            guest.presence = Presence::Expected;
        }
        self.posts.push(Post::Seated { person });
        Ok(())
    }

    pub(super) fn lobby_to_set(&mut self, by: Option<PersonId>) -> Result<&mut Lobby, Rejection> {
        if let Some(guest) = by.filter(|&person| self.table.seats(person)) {
            self.note_present(guest)?;
        }
        self.active_lobby()
    }

    /// Changes a setting of this table and its rematches. The group's own settings stay as they are.
    pub(super) fn set(&mut self, by: Option<PersonId>, setting: Setting) -> Result<(), Rejection> {
        self.lobby_to_set(by)?;
        if !setting.suits_a_lobby() {
            return Err(Rejection::MayNotSet);
        }
        self.table.setup = Settings::from(self.table.setup).with(setting).setup;
        Ok(())
    }

    pub(super) fn tick_lobby(&mut self) {
        let (now, pace) = (self.now, self.table.setup.pace);
        let Ok(lobby) = self.lobby() else { return };
        lobby.unseat(|guest| guest.presence.lapses_at().is_some_and(|at| at <= now));
        for guest in &mut lobby.guests {
            if guest.counts_as_reached_at().is_some_and(|at| at <= now) {
                guest.presence = Presence::Ready;
            }
        }
        if lobby.lapses_at(pace) <= now {
            self.table.phase = Phase::Closed { lapsed: true };
        }
    }

    /// Before a live deal, asks those who sat down long ago, so that no clock starts on an absent player.
    pub(super) fn ask_who_is_there(&mut self) {
        let (now, pace) = (self.now, self.table.setup.pace);
        let Phase::Lobby(lobby) = &mut self.table.phase else { return };
        let is_awaited = |guest: &Guest| guest.presence.lapses_at().is_some();
        let is_due = !lobby.has_room() && !lobby.guests.iter().any(is_awaited);
        for guest in &mut lobby.guests {
            let is_stale = now.duration_since(guest.seen_at) >= STALE_AFTER;
            match (guest.presence, pace) {
                (Presence::Ready, Pace::Live) if is_due && is_stale => {
                    guest.presence = Presence::Asked { until: now + ANSWER_WITHIN };
                    self.posts.push(Post::StillThere { person: guest.person });
                }
                (Presence::Asked { .. }, Pace::Relaxed) => guest.presence = Presence::Ready,
                _ => {}
            }
        }
    }
}
