//! One step of a table: its outcome, and the transitions between phases.

use jiff::Timestamp;

use super::{
    Actor, Arrival, Author, Chat, Command, DrawSource, EndStatus, Event, Input, MatchState, Motion,
    PersonId, Phase, Player, Post, Rejection, Right, SeatHolder, Seats, Setting, Table, lesson,
};
use crate::game::{Match, Move, PublicView, Seat};

/// The outcome of one input: the next table, what has happened, and the posts now owed.
#[derive(Clone, Debug)]
pub struct Step {
    pub table: Table,
    pub events: Vec<Event>,
    pub posts: Vec<Post>,
    pub now: Timestamp,
}

/// Whether a solo game goes into the history and the stats when a new one replaces it.
pub fn counts_if_replaced(game: &PublicView) -> bool {
    game.round().number() > 1
}

impl Step {
    pub(super) fn apply(&mut self, input: Input, draws: &DrawSource) -> Result<(), Rejection> {
        let in_lobby = self.table.lobby().is_some();
        match input {
            Input::Command(by, command) => self.apply_command(by, command, draws)?,
            Input::Invite(person) => self.invite(person)?,
            Input::LeftGroup { person, is_removed } => {
                self.table.guest_list.remove(person);
                match in_lobby {
                    true if self.table.seats(person) => self.leave_lobby(person)?,
                    true => {}
                    false => self.note_left_group(person, is_removed)?,
                }
            }
            Input::LeaveForGood(person) if in_lobby => self.leave_lobby(person)?,
            Input::LeaveForGood(person) => self.leave_for_good(person)?,
            Input::Number(number) => self.table.number = self.table.number.or(Some(number)),
            Input::Reach { person, reached } => self.note_reach(person, reached),
            Input::GroupReach { reached } => self.note_group_reach(reached),
            Input::ComputerMove { seat_of, turn, choice } => {
                if !self.table.awaits_computer() {
                    return Err(Rejection::StaleButton);
                }
                let author = seat_of.person().map_or(Author::Computer, |_| Author::StandIn);
                self.play(seat_of, author, turn, choice)?
            }
            Input::Alarm { timer, since_version } => self.on_alarm(timer, since_version)?,
            Input::Replace => self.close_silently()?,
            // `recover` has run before this, as for every input.
            Input::Recover => {}
            Input::Tick if in_lobby => self.tick_lobby(),
            Input::Tick => {
                self.tick_turn();
                self.tick_pause();
                self.tick_vote();
            }
        }
        Ok(())
    }

    fn apply_command(
        &mut self,
        by: Actor,
        command: Command,
        draws: &DrawSource,
    ) -> Result<(), Rejection> {
        let access = self.table.access(by);
        access.check(command.right())?;
        let (in_lobby, person) = (self.table.lobby().is_some(), by.person());
        match command {
            Command::Sit { any_computer } => {
                let arrival = Arrival { person: person?, reachable: by.reachable, at: self.now };
                if in_lobby { self.sit(arrival)? } else { self.take_over(arrival, any_computer)? }
            }
            Command::Wait => self.wait(person?)?,
            Command::Remove(guest) => self.remove_guest(person?, guest)?,
            Command::Say(remark) => self.say(person?, remark)?,
            Command::Leave if in_lobby => self.leave_lobby(person?)?,
            Command::Leave => self.leave(person?)?,
            Command::Begin => self.begin(person?)?,
            Command::Confirm => self.confirm(person?)?,
            Command::Unfold(unfolded) => self.lobby_to_set(by.person)?.unfolded = unfolded,
            Command::Set(setting) if in_lobby => self.set(by.person, setting)?,
            Command::Set(Setting::Pace(pace)) => self.change_pace(person?, pace)?,
            Command::Set(setting) => self.set_up_solo_game(setting, draws)?,
            Command::MoveToComments(post) => self.table.comments_on = Some(post),
            Command::Move { turn, choice, typed } => {
                let by = person?;
                self.play(Player::Person(by), Author::Person, turn, choice)?;
                self.events.extend(typed.map(|message| Event::MoveTyped { by, message }));
            }
            Command::Hint { turn } => self.note_hint(person?, turn)?,
            Command::MoreTime { since_version } => self.grant_time(person?, since_version)?,
            Command::HandOver { since_version } => self.hand_over(person?, since_version)?,
            Command::Back => self.come_back(person?)?,
            Command::Pause => self.pause(person?)?,
            Command::Resume => self.resume(person?)?,
            Command::Stop { lobby_only: true } if !in_lobby => {
                return Err(Rejection::AlreadyStarted);
            }
            Command::Stop { .. } if access.allows(Right::StopWithNoVote) => {
                self.close(Some(Post::Stopped { by: by.person }), by.person)
            }
            Command::Stop { .. } => self.propose(person?, Motion::Stop)?,
            Command::Ballot { since_version, agrees } => {
                self.cast_ballot(person?, since_version, agrees)?
            }
        }
        Ok(())
    }

    /// The version that this step makes.
    pub(super) fn next_version(&self) -> u32 {
        self.table.version + 1
    }

    /// Does all that follows from an input, such as the deal or the end of a vote, and raises the version.
    /// `by` is the person whose command it was.
    pub(super) fn follow_up(&mut self, before: &Table, by: Option<PersonId>, draws: &DrawSource) {
        if before.lobby().is_some() {
            self.events.push(Event::LobbyChanged);
            self.ask_who_is_there();
            self.deal_if_ready(draws);
            self.close_if_abandoned();
            self.return_to_waitlist(before, by);
            self.tell_guests(before, by);
        }
        self.count_votes(false);
        let was_long_paused = self.update_pause();
        self.update_vote();
        self.update_turn(before, was_long_paused || before.is_restored);
        self.note_status_changes(before);
        self.address_posts(by);
        self.table.version = self.next_version();
    }

    /// Adds the events for stand-ins, pace, pause and vote. Many inputs change those, so it compares
    /// the two tables.
    fn note_status_changes(&mut self, before: &Table) {
        let (after, true) = (&self.table, before.match_state().is_some()) else { return };
        for (seat, &is_playing) in after.stand_ins().iter() {
            let event = Event::StandInChanged { seat, is_playing };
            self.events.extend((is_playing != before.stand_ins()[seat]).then_some(event));
        }
        let status = |table: &Table| {
            [
                Event::PaceChanged(table.setup.pace),
                Event::PauseChanged(table.pause()),
                Event::VoteChanged(table.vote()),
            ]
        };
        self.events.extend(status(after).into_iter().filter(|now| !status(before).contains(now)));
    }

    pub(super) fn match_state(&mut self) -> Result<&mut MatchState, Rejection> {
        match &mut self.table.phase {
            Phase::Playing(state) => Ok(state),
            Phase::Lobby(_) => Err(Rejection::NotStarted),
            Phase::Closed { .. } | Phase::Over(_) => Err(Rejection::TableGone),
        }
    }

    /// The match in play, and this person's seat in it.
    pub(super) fn seat_of(
        &mut self,
        person: PersonId,
    ) -> Result<(&mut MatchState, Seat), Rejection> {
        let state = self.match_state()?;
        let seat = state.seats.seat_of(person).ok_or(Rejection::NotSeated)?;
        Ok((state, seat))
    }

    /// Sends a person's hand in a new message, since an edit makes no sound.
    pub(super) fn alert(&mut self, person: PersonId) {
        if !self.posts.contains(&Post::Hand { person }) {
            self.posts.push(Post::Hand { person });
        }
    }

    fn deal_if_ready(&mut self, draws: &DrawSource) {
        let Some(lobby) = self.table.lobby() else { return };
        let Some(players) = lobby.players() else { return };
        let rules = self.table.setup.rules;
        let draw = if self.table.is_lesson { lesson::draw() } else { draws(rules) };
        let salt = (!self.table.is_lesson).then_some(draw.salt);
        let dealer = lobby.inherited_dealer(players).unwrap_or(draw.first_dealer);
        let game = Match::new(rules, dealer, draw.deals).expect("a draw fits its rules");
        let holders = Seat::ALL.map(|seat| SeatHolder::new(seat, players[seat], 0)).into();
        self.table.phase =
            Phase::Playing(MatchState::new(Seats { players, holders }, game, salt).into());
        self.events.push(Event::Dealt);
        for (holder, (seat, &player)) in players.iter().enumerate() {
            self.events.push(Event::SeatTaken { seat, player, holder });
        }
    }

    pub(super) fn play(
        &mut self,
        by: Player,
        author: Author,
        turn: u16,
        choice: Move,
    ) -> Result<(), Rejection> {
        let state = self.match_state()?;
        let seat = state.seats.find(by).ok_or(Rejection::NotSeated)?;
        if state.paused_by().is_some() {
            return Err(Rejection::Paused);
        }
        let events = state.play(seat, author, turn, choice)?;
        let is_played_out = state.is_played_out();
        self.note_activity(seat, author);
        for event in &events {
            // In a solo game the hand itself shows each round's outcome.
            if let (&Event::RoundEnded { round, .. }, true) = (event, !self.table.home.is_solo()) {
                self.posts.push(Post::Round { round });
            }
        }
        self.events.extend(events);
        if is_played_out {
            self.close(Some(Post::Result), None);
        }
        Ok(())
    }

    fn close_silently(&mut self) -> Result<(), Rejection> {
        if !self.table.is_open() {
            return Err(Rejection::TableGone);
        }
        if !self.table.home.is_solo() && !self.table.players().is_empty() {
            return Err(Rejection::MayNotStop);
        }
        self.close(None, self.table.home.chat().and_then(Chat::person));
        Ok(())
    }

    pub(super) fn close(&mut self, notice: Option<Post>, stopper: Option<PersonId>) {
        self.table.phase = match self.table.match_state() {
            None => Phase::Closed { lapsed: false },
            Some(state) => {
                let counts = notice.is_some() || counts_if_replaced(state.game.public_view());
                self.events.push(Event::MatchEnded { counts: counts && !self.table.is_lesson });
                let mut state = Box::new(state.clone());
                state.end_statuses =
                    EndStatus::stopped_by(state.statuses_now(), &state.seats, stopper);
                (state.turn_state.pause, state.turn_state.vote) = (None, None);
                Phase::Over(state)
            }
        };
        self.posts.extend(notice);
    }
}
