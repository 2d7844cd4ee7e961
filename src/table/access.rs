//! Who may do what at a table. [`allowed`] is the whole rule.

use super::{Chat, GroupId, Home, PersonId, Phase, Rejection, Table, TableId};

/// Who asks, and what a face has proved about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    /// `None` for someone who writes in the name of the group or of a channel.
    pub person: Option<PersonId>,
    /// The group of which they are proved a member, or else their own private chat.
    pub chat: Chat,
    /// Whether they are an admin of the table's group.
    pub admin: bool,
    /// The table whose invitation they hold.
    pub invited_to: Option<TableId>,
    /// Whether their cards can be sent to them.
    pub reachable: bool,
    /// Whether they ask at the graphic table. It gives no right.
    pub in_app: bool,
}

impl Actor {
    /// Someone who has proved only who they are.
    pub fn private(person: PersonId) -> Self {
        let chat = Chat::Private(person);
        Self {
            person: Some(person),
            chat,
            admin: false,
            invited_to: None,
            reachable: true,
            in_app: false,
        }
    }

    pub fn member(person: PersonId, group: GroupId) -> Self {
        Self { chat: Chat::Group(group), ..Self::private(person) }
    }

    pub fn anonymous_admin(group: GroupId) -> Self {
        Self { person: None, admin: true, reachable: false, ..Self::member(PersonId(0), group) }
    }

    pub fn person(self) -> Result<PersonId, Rejection> {
        self.person.ok_or(Rejection::Anonymous)
    }

    pub fn check_open(self, home: Home) -> Result<(), Rejection> {
        match home.chat() {
            Some(chat) if chat != self.chat => Err(Rejection::Stranger),
            Some(_) => Ok(()),
            None => self.person().map(drop),
        }
    }

    /// Whether they may change the default settings of [`Actor::chat`].
    pub fn check_configure(self) -> Result<(), Rejection> {
        if self.admin || self.chat.group().is_none() { Ok(()) } else { Err(Rejection::AdminsOnly) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Look,
    Join,
    /// Join the waitlist, or take a free seat at a table beside this one.
    Wait,
    Leave,
    Remove,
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

/// An actor's relation to a table. They can have several, and with none they are a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Holder,
    /// Runs a lobby by invitation.
    Host,
    /// Holds a seat in a lobby that a host runs, and did not play the match before.
    Guest,
    /// The only person in a match, or any of its players once it has been paused for a day.
    LastHolder,
    FormerHolder,
    /// Has held a seat, and was then removed from the group by an admin.
    Removed,
    /// A person who asks from the table's own chat.
    Member,
    /// Holds the code of an open table, is on its guest list, or has a seat at a table that has no chat.
    Invitee,
    /// An admin of the table's group, named or anonymous.
    Admin,
    /// Writes in the table's group in the name of that group or of a channel.
    Anonymous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    EmptyLobby,
    Lobby,
    Playing,
    /// A match none of whose people the bot can reach.
    Deserted,
    Over,
    /// A deal of the day that was played out. It has no rematch.
    DailyOver,
    /// It also stands for a deal of the day that was stopped.
    Closed,
}

fn allowed(right: Right, state: State) -> &'static [Role] {
    use {Right::*, Role::*, State::*};
    const EVERYONE: &[Role] = &[Holder, FormerHolder, Member, Anonymous];
    match (right, state) {
        (Look, EmptyLobby | Lobby | Playing | Deserted) => {
            &[Holder, FormerHolder, Member, Anonymous, Invitee]
        }
        (Join, EmptyLobby | Lobby) => &[Holder, Member, Invitee],
        (Join, Playing | Deserted) => &[Holder, FormerHolder, Member],
        (Wait, EmptyLobby | Lobby | Playing | Deserted) => &[Member, Invitee],
        (Leave, EmptyLobby | Lobby | Playing | Deserted) => &[Holder, Guest],
        (Remove, Lobby) => &[Host],
        (Begin, EmptyLobby | Lobby) => &[Holder],
        (SetUp | Stop | StopWithNoVote, EmptyLobby) => EVERYONE,
        (SetUp | Stop | StopWithNoVote, Lobby) => &[Holder, Admin],
        (SetUp | Play, Playing | Deserted) => &[Holder],
        (Stop, Playing) => &[Holder, Admin],
        (StopWithNoVote, Playing) => &[LastHolder, Admin],
        (Stop | StopWithNoVote, Deserted) => EVERYONE,
        (Rematch, Over) => &[Member, Invitee],
        (Review, Over | DailyOver) => &[Holder, FormerHolder, Removed],
        _ => &[],
    }
}

/// One actor's roles at one table, and the table's state: all that decides their rights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    roles: Vec<Role>,
    state: State,
}

impl Access {
    pub fn allows(&self, right: Right) -> bool {
        self.check(right).is_ok()
    }

    /// Fails with the reason to give, which tells a stranger nothing of the table.
    pub fn check(&self, right: Right) -> Result<(), Rejection> {
        let allowed = allowed(right, self.state);
        if self.roles.iter().any(|role| allowed.contains(role)) {
            return Ok(());
        }
        Err(match (right, self.state) {
            _ if self.roles.is_empty() => Rejection::Stranger,
            (_, State::EmptyLobby | State::Lobby) if allowed.is_empty() => Rejection::NotStarted,
            (_, State::Playing | State::Deserted) if allowed.is_empty() => {
                Rejection::AlreadyStarted
            }
            _ if allowed.is_empty() => Rejection::TableGone,
            (Right::Remove, _) => Rejection::HostOnly,
            _ if self.roles.contains(&Role::Guest) => Rejection::HostOnly,
            (Right::Join, _) if self.roles == [Role::Invitee] => Rejection::TableFull,
            (Right::SetUp, State::Lobby) => Rejection::MayNotSet,
            (Right::Stop | Right::StopWithNoVote, _) => Rejection::MayNotStop,
            _ if self.roles.contains(&Role::Anonymous) => Rejection::Anonymous,
            _ => Rejection::NotSeated,
        })
    }

    /// Whether they may be given a view. A table that has ended is open to all but strangers.
    pub fn check_view(&self) -> Result<(), Rejection> {
        match self.check(Right::Look) {
            Err(Rejection::TableGone) => Ok(()),
            other => other,
        }
    }

    /// Whether they lack this right and would have it as an admin, so that a face should find out.
    pub fn needs_admin(&self, right: Right) -> bool {
        !self.allows(right) && self.clone().with_admin().allows(right)
    }

    /// Being an admin gives nothing to a stranger, or to someone who was removed from the group.
    fn with_admin(mut self) -> Self {
        if self.roles.iter().any(|&role| role != Role::Removed) {
            self.roles.push(Role::Admin);
        }
        self
    }
}

impl Table {
    /// An actor's access to this table. With no actor, a stranger's.
    pub fn access(&self, actor: impl Into<Option<Actor>>) -> Access {
        let state = match &self.phase {
            Phase::Lobby(lobby) if lobby.guests.is_empty() => State::EmptyLobby,
            Phase::Lobby(_) => State::Lobby,
            Phase::Playing(state) if state.is_deserted() => State::Deserted,
            Phase::Playing(_) => State::Playing,
            Phase::Over(_) if self.is_given_up_daily() => State::Closed,
            Phase::Over(_) if self.daily.is_some() => State::DailyOver,
            Phase::Over(_) => State::Over,
            Phase::Closed { .. } => State::Closed,
        };
        let Some(by) = actor.into() else { return Access { roles: Vec::new(), state } };
        let is_here = self.home.chat() == Some(by.chat);
        let person = by.person.filter(|&person| is_here || by.chat == Chat::Private(person));
        let mut roles = person.map_or(Vec::new(), |person| self.seat_roles(person).into());
        roles.extend(is_here.then_some(person.map_or(Role::Anonymous, |_| Role::Member)));
        roles.extend((!is_here && self.is_invited(by)).then_some(Role::Invitee));
        let access = Access { roles, state };
        if by.admin { access.with_admin() } else { access }
    }

    fn is_invited(&self, by: Actor) -> bool {
        let (list, has_no_chat) = (&self.guest_list, self.home == Home::Invitation);
        let has_code = has_no_chat && by.invited_to == Some(self.id) && self.is_open();
        match by.person {
            _ if by.chat.group().is_some() => false,
            Some(person) if list.barred.contains(&person) => false,
            Some(person) if has_no_chat && self.seats(person) => true,
            Some(person) => has_code || list.invited.contains(&person),
            None => false,
        }
    }

    fn seat_roles(&self, person: PersonId) -> &'static [Role] {
        let Some(state) = self.match_state() else {
            return match self.lobby().filter(|_| self.home == Home::Invitation) {
                _ if !self.seats(person) => &[],
                Some(lobby) if lobby.host() == Some(person) => &[Role::Holder, Role::Host],
                Some(lobby) if !lobby.has_played(person) => &[Role::Guest],
                _ => &[Role::Holder],
            };
        };
        let may_close =
            self.pause().is_some_and(|pause| pause.offered) && !state.seats.is_new(person);
        match state.seats.known_seat(person) {
            None => &[],
            Some(_) if state.turn_state.removed.contains(&person) => &[Role::Removed],
            Some(_) if !self.seats(person) => &[Role::FormerHolder],
            Some(_) if may_close || state.seats.people().len() == 1 => {
                &[Role::Holder, Role::LastHolder]
            }
            Some(_) => &[Role::Holder],
        }
    }
}
