//! All that one viewer may know of a table. The faces draw from nothing else.
//!
//! A view has no place for another seat's cards, a later deal or the salt.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::Timestamp;
use rand::{SeedableRng, rngs::StdRng};

use super::{
    Access, Activity, Actor, Advice, Author, Command, Countdown, Day, Draw, EndStatus, Guest, Home,
    Input, InviteCode, Lobby, MatchState, Motion, Pace, Pause, PersonId, Phase, Player, Remark,
    Right, Said, Seats, Setting, Settings, Setup, Step, Table, TableId, Turn, Vote,
};
use crate::game::{BySeat, Commitment, PublicView, Seat, SeatView};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableView {
    pub id: TableId,
    pub version: u32,
    pub home: Home,
    pub number: Option<u8>,
    pub setup: Setup,
    pub is_lesson: bool,
    pub daily: Option<Day>,
    /// Whether the bot may not write to the table's group.
    pub is_cut_off: bool,
    /// The code with which others can be invited. Only those who hold a seat, or the code, have it.
    pub invite_code: Option<InviteCode>,
    /// The first table of its series, if it is a rematch.
    pub series: Option<TableId>,
    /// Whether the host has removed the viewer.
    pub is_barred: bool,
    pub phase: Phase<MatchView>,
    /// When the turn runs out, if it has a clock. A table knows this only at relaxed pace; the service
    /// fills it in at the others.
    pub deadline: Option<Timestamp>,
    /// `None` in the public view, and for an anonymous viewer.
    pub viewer: Option<PersonId>,
    pub access: Access,
    /// What the viewer may do now. Each is accepted unless something changes first.
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchView {
    pub public: PublicView,
    /// `None` unless the viewer holds a seat.
    pub own: Option<OwnSeat>,
    pub seats: Seats,
    /// Who made each move. A forced card shows as chosen, or it would give away what the hand lacks.
    pub authors: Vec<Author>,
    /// In an open match, as they would be if it ended now.
    pub end_statuses: BySeat<EndStatus>,
    /// The former holders whom an admin has removed from the group.
    pub removed: Vec<PersonId>,
    pub stand_ins: BySeat<bool>,
    pub unreachable: BySeat<bool>,
    /// Whether the bot can write to none of its people.
    pub is_deserted: bool,
    pub turn: Turn,
    /// The turn's clock, at live pace.
    pub countdown: Option<Countdown>,
    /// The person whom the match is waiting for.
    pub awaited: Option<PersonId>,
    pub pause: Option<Pause>,
    pub vote: Option<Vote>,
    /// The last vote that has failed in this round.
    pub outvoted: Option<Motion>,
    /// Who has switched to relaxed pace in this round.
    pub slowed_by: Option<PersonId>,
    /// Whether the match was restored from a backup in this round.
    pub is_restored: bool,
    pub is_hinted: bool,
    pub commitment: Option<Commitment>,
    /// The table talk that is still shown, oldest first.
    pub remarks: Vec<Said>,
}

/// What only a seat's holder may know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnSeat {
    pub cards: SeatView,
    pub activity: Activity,
    /// Whether a stand-in has the seat until they say that they are back.
    pub is_idle: bool,
    /// Whether they have just one legal card, which can be played for them.
    pub is_forced: bool,
    /// In the lesson, the card to play now.
    pub advice: Option<Advice>,
}

impl Table {
    /// What anyone who may look at the table may know.
    pub fn public_view(&self) -> TableView {
        self.view_as(None)
    }

    /// The actor's view, with the commands that they may give. It does not check that they may look at
    /// all: see [`Access::check_view`].
    pub fn view(&self, actor: Actor, now: Timestamp) -> TableView {
        let mut view = self.view_as(Some(actor));
        // Each command is tried on a copy, so that the offers cannot disagree with the rules.
        let any_draw = |rules| Draw::random(rules, &mut StdRng::seed_from_u64(0));
        let is_accepted = |&command: &Command| {
            let mut step = Step { table: self.clone(), events: Vec::new(), posts: Vec::new(), now };
            let apply = || step.apply(Input::Command(actor, command), &any_draw).is_ok();
            // A bug in one command must not take the whole view with it.
            catch_unwind(AssertUnwindSafe(apply)).unwrap_or(false)
        };
        // A restored table is redealt by its next input, so it offers no commands until then.
        let has_right =
            |command: &Command| view.access.allows(command.right()) && !self.is_restored;
        // Whatever refuses one legal move refuses them all, so only the first is tried.
        let mut may_move = None;
        let is_offered = |command: &Command| match command {
            Command::Move { .. } => *may_move.get_or_insert_with(|| is_accepted(command)),
            _ => is_accepted(command),
        };
        view.commands =
            view.candidates().into_iter().filter(has_right).filter(is_offered).collect();
        // Every remark is accepted, so none is tried.
        if !self.home.is_solo() && !self.is_restored && view.access.allows(Right::Play) {
            view.commands.extend(Remark::ALL.map(Command::Say));
        }
        view
    }

    fn view_as(&self, actor: Option<Actor>) -> TableView {
        let (access, viewer) = (self.access(actor), actor.and_then(|actor| actor.person));
        let holder = viewer.filter(|_| access.check_view().is_ok());
        let has_code = actor.is_some_and(|actor| actor.invited_to == Some(self.id));
        let may_invite = has_code || holder.is_some_and(|person| self.seats(person));
        TableView {
            id: self.id,
            version: self.version,
            home: self.home,
            number: self.number,
            setup: self.setup,
            is_lesson: self.is_lesson,
            daily: self.daily,
            is_cut_off: self.cut_off.is_some(),
            invite_code: self.invite_code.filter(|_| may_invite && self.is_open()),
            series: self.series,
            is_barred: viewer.is_some_and(|person| self.guest_list.barred.contains(&person)),
            phase: match &self.phase {
                Phase::Lobby(lobby) => Phase::Lobby(lobby.clone()),
                &Phase::Closed { lapsed } => Phase::Closed { lapsed },
                Phase::Playing(state) => Phase::Playing(self.match_view(state, holder).into()),
                Phase::Over(state) => Phase::Over(self.match_view(state, holder).into()),
            },
            deadline: self.relaxed_deadline(),
            viewer,
            access,
            commands: Vec::new(),
        }
    }

    fn match_view(&self, state: &MatchState, viewer: Option<PersonId>) -> MatchView {
        let (turn_state, awaited) = (&state.turn_state, self.awaited_person());
        let own = viewer.and_then(|person| state.seats.seat_of(person)).map(|seat| OwnSeat {
            cards: state.game.seat_view(seat),
            activity: turn_state.activity(seat),
            is_idle: state.is_idle(seat),
            is_forced: awaited == viewer && self.forceable_move().is_some(),
            advice: self.is_lesson.then(|| Advice::at(&state.game)).flatten(),
        });
        let shown = |&author| if author == Author::Forced { Author::Person } else { author };
        let all_away = Pause { since: turn_state.turn.since, by: None, offered: false };
        let is_relaxed = self.setup.pace == Pace::Relaxed;
        MatchView {
            public: state.game.public_view().clone(),
            own,
            seats: state.seats.clone(),
            authors: state.authors.iter().map(shown).collect(),
            end_statuses: if self.is_open() { state.statuses_now() } else { state.end_statuses },
            removed: turn_state.removed.clone(),
            stand_ins: self.stand_ins(),
            unreachable: state.unreachable,
            is_deserted: state.is_deserted(),
            turn: turn_state.turn,
            countdown: self.turn_countdown(),
            awaited,
            pause: self.is_paused().then(|| turn_state.pause.unwrap_or(all_away)),
            vote: turn_state.vote,
            outvoted: turn_state.outvoted.map(|(_, motion)| motion),
            slowed_by: turn_state.slowed.filter(|_| is_relaxed).map(|slowed| slowed.by),
            is_restored: state.was_restored_this_round(),
            is_hinted: state.is_hinted,
            commitment: state.commitment,
            remarks: if self.is_open() { state.remarks() } else { Vec::new() },
        }
    }
}

impl TableView {
    /// The commands worth trying for this view, whether or not they are allowed.
    fn candidates(&self) -> Vec<Command> {
        use Command::*;
        let mut all = vec![Sit { any_computer: false }, Wait, Leave, Begin, Pause, Resume];
        all.push(Stop { lobby_only: self.lobby().is_some() });
        let guests = self.lobby().into_iter().flat_map(|lobby| &lobby.guests);
        all.extend(guests.map(|guest| Remove(guest.person)));
        let chosen = Settings::from(self.setup);
        let is_before_play = self.lobby().is_some() || self.is_untouched_solo_game();
        let is_of_use = |&one: &Setting| {
            (is_before_play || matches!(one, Setting::Pace(_))) && !chosen.has(one)
        };
        all.extend(Setting::OF_A_TABLE.into_iter().filter(is_of_use).map(Set));
        let Some(state) = self.match_view() else { return all };
        let since_version = state.turn.since_version;
        all.extend([
            Sit { any_computer: true },
            MoreTime { since_version },
            HandOver { since_version },
        ]);
        if let Some(Vote { since_version, .. }) = state.vote {
            all.extend([true, false].map(|agrees| Ballot { since_version, agrees }));
        }
        if let Some(own) = &state.own {
            let turn = state.public.moves_by(own.cards.seat());
            all.extend(own.is_idle.then_some(Back).into_iter().chain([Hint { turn }]));
            all.extend(own.cards.legal_moves().into_iter().map(|choice| Move {
                turn,
                choice,
                typed: None,
            }));
        }
        all
    }

    pub fn offers(&self, command: Command) -> bool {
        self.commands.contains(&command)
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.phase.lobby()
    }

    /// The match, in play or over.
    pub fn match_view(&self) -> Option<&MatchView> {
        self.phase.dealt()
    }

    pub fn own(&self) -> Option<&OwnSeat> {
        self.match_view()?.own.as_ref()
    }

    pub fn is_open(&self) -> bool {
        self.phase.is_open()
    }

    pub fn is_solo_game(&self) -> bool {
        self.home.is_solo() && !self.is_lesson && self.daily.is_none()
    }

    /// Whether it is a solo game whose player has not moved yet, so that its settings can still change.
    pub fn is_untouched_solo_game(&self) -> bool {
        self.is_solo_game() && self.match_view().is_some_and(|s| !s.seats.has_a_person_moved())
    }

    /// Those at the table in seat order, and then those who have held a seat before.
    pub fn participants(&self) -> Vec<Player> {
        let guests = self.lobby().into_iter().flat_map(|lobby| &lobby.guests);
        let guests = guests.map(|guest| Player::Person(guest.person)).collect();
        self.match_view().map_or(guests, |state| state.seats.participants())
    }

    /// The viewer's seat in a lobby.
    pub fn guest(&self) -> Option<&Guest> {
        self.lobby()?.guest(self.viewer?).ok()
    }

    /// The lobby, if each guest sees it in their private chat.
    pub fn private_lobby(&self) -> Option<&Lobby> {
        self.lobby().filter(|lobby| lobby.is_private(self.home))
    }

    pub fn is_seated(&self) -> bool {
        self.own().is_some() || self.guest().is_some()
    }

    /// The seat that the viewer holds, or has held.
    pub fn known_seat(&self) -> Option<Seat> {
        self.match_view()?.seats.known_seat(self.viewer?)
    }

    pub fn awaits_viewer(&self) -> bool {
        self.viewer.is_some() && self.match_view().is_some_and(|state| state.awaited == self.viewer)
    }

    pub fn round_number(&self) -> Option<u8> {
        Some(self.match_view()?.public.round().number())
    }
}
