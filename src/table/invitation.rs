//! Who may come to a table without being in its chat: the holders of its code, and those on its guest list.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Home, Lobby, PersonId, Player, Rejection, Step};

/// The most people on one table's guest list. Its link may have been posted where thousands see it.
const MOST_INVITED: usize = 20;

/// The secret in an invitation's link. Table ids can be guessed, and this cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InviteCode(pub u128);

impl fmt::Display for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for InviteCode {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

/// It is stored as JSON, so its spellings never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GuestList {
    /// Those who need no code: the people of the match before, and those who wait for the next.
    pub invited: Vec<PersonId>,
    /// Those whom the host has removed. The code no longer works for them.
    pub barred: Vec<PersonId>,
    /// Those whose coming or going has alerted the others, once for each time.
    pub announced: Vec<PersonId>,
}

impl GuestList {
    pub(super) fn add(&mut self, person: PersonId) -> Result<(), Rejection> {
        if !self.invited.contains(&person) {
            if self.invited.len() >= MOST_INVITED {
                return Err(Rejection::WaitlistFull);
            }
            self.invited.push(person);
        }
        Ok(())
    }

    /// Whether this person's coming or going may alert the others. It may twice, so that nobody can keep
    /// their phones ringing.
    pub(super) fn may_announce(&mut self, person: PersonId) -> bool {
        let times = self.announced.iter().filter(|&&other| other == person).count();
        let may = times < 2 && self.announced.len() < 2 * MOST_INVITED;
        self.announced.extend(may.then_some(person));
        may
    }

    pub(super) fn remove(&mut self, person: PersonId) {
        self.invited.retain(|&other| other != person);
    }
}

impl Lobby {
    /// Who runs a lobby by invitation: the first to have sat down, unless they have yet to answer. At a
    /// rematch, the players of the match before come first.
    pub fn host(&self) -> Option<PersonId> {
        let present = self.guests.iter().filter(|guest| !guest.presence.owes_an_answer());
        present.map(|guest| guest.person).min_by_key(|&person| !self.has_played(person))
    }

    /// Whether this is a rematch, and they played the match before.
    pub fn has_played(&self, person: PersonId) -> bool {
        self.previous.is_some_and(|previous| previous.players.0.contains(&Player::Person(person)))
    }

    /// Those whom the host may remove. Nobody removes a player of the match before, or a first host who
    /// is slow to answer.
    pub(super) fn removable(&self) -> impl Iterator<Item = PersonId> {
        let (host, seated) = (self.host(), self.guests.iter().map(|guest| guest.person));
        seated
            .skip_while(move |&person| self.previous.is_none() && Some(person) != host)
            .filter(move |&person| Some(person) != host && !self.has_played(person))
    }

    /// Whether each guest sees it in their private chat, as they do a rematch or a table by invitation.
    pub fn is_private(&self, home: Home) -> bool {
        home == Home::Invitation || (self.previous.is_some() && !home.is_solo())
    }
}

impl Step {
    pub(super) fn remove_guest(&mut self, by: PersonId, person: PersonId) -> Result<(), Rejection> {
        let lobby = self.lobby_to_set(Some(by))?;
        if !lobby.removable().any(|other| other == person) {
            return Err(Rejection::TooLate);
        }
        lobby.unseat(|guest| guest.person == person);
        self.table.guest_list.remove(person);
        self.table.guest_list.barred.push(person);
        Ok(())
    }
}
