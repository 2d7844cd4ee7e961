//! Who may do what at a table. [`allowed`] is the whole rule.

use super::{Chat, PersonId, Phase, Refusal, Table};

/// Who asks, and what is known of them.
#[derive(Clone, Copy, Debug)]
pub struct Requester {
    /// `None` for someone who writes in the name of the group or of a channel.
    pub person: Option<PersonId>,
    /// Where they ask. Only a request from a group shows that they belong to it.
    pub chat: Chat,
    /// Whether they are known to be an admin of the table's group.
    pub admin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Look,
    Join,
    /// Wait in line, or take a free seat at a table beside this one.
    Wait,
    Leave,
    Begin,
    SetUp,
    /// All that needs a seat in a match: moves, one's cards, hints, time, pauses and ballots.
    Play,
    /// End the table, or put that to a vote.
    Stop,
    StopWithNoVote,
    Rematch,
    Review,
}

/// A requester can have several. One with none is a stranger.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Holder,
    /// The only person in a match, or any of its players once it has been paused for a day.
    LastHolder,
    FormerHolder,
    /// Has held a seat, and was then removed from the group by an admin.
    Removed,
    /// A person who asks from the table's own chat.
    Member,
    /// Named or anonymous.
    Admin,
    /// Writes in the table's group in the name of that group or of a channel.
    Anonymous,
}

#[derive(Clone, Copy)]
enum State {
    EmptyLobby,
    Lobby,
    Playing,
    /// A match none of whose people the bot can reach.
    Deserted,
    Over,
    Closed,
}

fn allowed(right: Right, state: State) -> &'static [Role] {
    use {Right::*, Role::*, State::*};
    const EVERYONE: &[Role] = &[Holder, FormerHolder, Member, Anonymous];
    match (right, state) {
        (Look, EmptyLobby | Lobby | Playing | Deserted) => EVERYONE,
        (Join, EmptyLobby | Lobby | Playing | Deserted) => &[Holder, FormerHolder, Member],
        (Wait, EmptyLobby | Lobby | Playing | Deserted) => &[Member],
        (Leave, EmptyLobby | Lobby | Playing | Deserted) => &[Holder],
        (Begin, EmptyLobby | Lobby) => &[Holder],
        (SetUp | Stop | StopWithNoVote, EmptyLobby) => EVERYONE,
        (SetUp | Stop | StopWithNoVote, Lobby) => &[Holder, Admin],
        (SetUp | Play, Playing | Deserted) => &[Holder],
        (Stop, Playing) => &[Holder, Admin],
        (StopWithNoVote, Playing) => &[LastHolder, Admin],
        (Stop | StopWithNoVote, Deserted) => EVERYONE,
        (Rematch, Over) => &[Member],
        (Review, Over) => &[Holder, FormerHolder, Removed],
        _ => &[],
    }
}

impl Table {
    pub fn allows(&self, by: Requester, right: Right) -> bool {
        self.check(by, right).is_ok()
    }

    /// Fails with the reason to give, which tells a stranger nothing of the table.
    pub fn check(&self, by: Requester, right: Right) -> Result<(), Refusal> {
        let (roles, state) = (self.roles(by), self.state());
        let allowed = allowed(right, state);
        if roles.iter().any(|role| allowed.contains(role)) {
            return Ok(());
        }
        Err(match (right, state) {
            _ if roles.is_empty() => Refusal::Stranger,
            (_, State::EmptyLobby | State::Lobby) if allowed.is_empty() => Refusal::NotStarted,
            (_, State::Playing | State::Deserted) if allowed.is_empty() => Refusal::AlreadyStarted,
            _ if allowed.is_empty() => Refusal::TableGone,
            (Right::SetUp, State::Lobby) => Refusal::MayNotSet,
            (Right::Stop | Right::StopWithNoVote, _) => Refusal::MayNotStop,
            _ if by.person.is_none() => Refusal::Anonymous,
            _ => Refusal::NotSeated,
        })
    }

    fn state(&self) -> State {
        match &self.phase {
            Phase::Lobby(lobby) if lobby.guests.is_empty() => State::EmptyLobby,
            Phase::Lobby(_) => State::Lobby,
            Phase::Playing(sitting) if sitting.is_deserted() => State::Deserted,
            Phase::Playing(_) => State::Playing,
            Phase::Over(_) => State::Over,
            Phase::Closed { .. } => State::Closed,
        }
    }

    fn roles(&self, by: Requester) -> Vec<Role> {
        let is_here = by.chat == self.place.chat;
        let is_in_private = by.person.is_some() && by.chat.person() == by.person;
        let mut roles = match by.person {
            Some(person) if is_here || is_in_private => self.seat_roles(person).to_vec(),
            _ => Vec::new(),
        };
        if is_here {
            roles.push(if by.person.is_some() { Role::Member } else { Role::Anonymous });
        }
        if by.admin && roles.iter().any(|&role| role != Role::Removed) {
            roles.push(Role::Admin);
        }
        roles
    }

    fn seat_roles(&self, person: PersonId) -> &'static [Role] {
        let Some(sitting) = self.sitting() else {
            return if self.seats(person) { &[Role::Holder] } else { &[] };
        };
        let may_close = self.pause().is_some_and(|pause| pause.offered) && !sitting.is_new(person);
        match sitting.known_seat(person) {
            None => &[],
            Some(_) if sitting.flow.removed.contains(&person) => &[Role::Removed],
            Some(_) if !self.seats(person) => &[Role::FormerHolder],
            Some(_) if may_close || sitting.people().len() == 1 => {
                &[Role::Holder, Role::LastHolder]
            }
            Some(_) => &[Role::Holder],
        }
    }
}
