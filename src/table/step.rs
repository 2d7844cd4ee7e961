//! One step of a table: its outcome, and the transitions between phases.

use jiff::Timestamp;

use super::{
    Arrival, Author, Command, DrawSource, Input, MessageId, Motion, PersonId, Phase, Player, Post,
    Refusal, Requester, Right, Setting, Sitting, Table, lesson,
};
use crate::game::{Match, Move, RoundScore, Seat};

/// A fact to store, or to tell of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Anything in a lobby, or who holds the seats of a match.
    SeatsChanged,
    /// A solo game's player keeps this choice for their next game.
    Chosen(Setting),
    Dealt,
    /// The match has other rules, deals or both.
    Redealt,
    /// The match has come from a backup, so its chats may show a later state.
    Restored,
    /// The index of a new [`Tenure`](super::Tenure).
    SeatTaken(usize),
    Moved {
        number: u16,
        seat: Seat,
        choice: Move,
        author: Author,
    },
    Typed {
        by: PersonId,
        message: MessageId,
    },
    Hinted,
    RoundEnded {
        round: u8,
        score: RoundScore,
    },
    MatchEnded {
        is_history: bool,
    },
    ReachChanged,
    /// Who is away, the pause or the vote.
    NoticesChanged,
    /// The table's own chat can be written to again.
    Reconnected,
    /// What the table still owed is too old to be wanted.
    PostsExpired,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub table: Table,
    pub events: Vec<Event>,
    pub posts: Vec<Post>,
    pub now: Timestamp,
}

impl Step {
    pub(super) fn take(&mut self, input: Input, draws: &DrawSource) -> Result<(), Refusal> {
        let in_lobby = self.table.lobby().is_some();
        match input {
            Input::Command(by, command) => self.carry_out(by, command, draws)?,
            Input::Invite(person) => self.invite(person)?,
            Input::LeftGroup { person, .. } | Input::Erasing(person) if in_lobby => {
                self.get_up(person)?
            }
            Input::LeftGroup { person, is_removed } => self.note_left_group(person, is_removed)?,
            Input::Erasing(person) => self.leave_for_good(person)?,
            Input::Number(number) => self.table.number = self.table.number.or(Some(number)),
            Input::Reach { person, reached } => self.note_reach(person, reached),
            Input::GroupReach { reached } => self.note_group_reach(reached),
            Input::ComputerMove { seat_of, turn, choice } => {
                if !self.table.awaits_computer() {
                    return Err(Refusal::StaleButton);
                }
                let author = seat_of.person().map_or(Author::Computer, |_| Author::StandIn);
                self.play(seat_of, author, turn, choice)?
            }
            Input::Alarm { timer, beat } => self.ring(timer, beat)?,
            Input::MakeWay => self.make_way()?,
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

    fn carry_out(
        &mut self,
        by: Requester,
        command: Command,
        draws: &DrawSource,
    ) -> Result<(), Refusal> {
        self.table.check(by, command.right())?;
        let (in_lobby, person) =
            (self.table.lobby().is_some(), by.person.ok_or(Refusal::Anonymous));
        match command {
            Command::Sit { was_erased: true, .. } => return Err(Refusal::SatBeforeErasure),
            Command::Sit { reachable, any_computer, .. } => {
                let arrival = Arrival { person: person?, reachable };
                if in_lobby { self.sit(arrival)? } else { self.take_over(arrival, any_computer)? }
            }
            Command::Leave if in_lobby => self.get_up(person?)?,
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
                self.events.extend(typed.map(|message| Event::Typed { by, message }));
            }
            Command::Hint { turn } => self.note_hint(person?, turn)?,
            Command::MoreTime { beat } => self.grant_time(person?, beat)?,
            Command::HandOver { beat } => self.hand_over(person?, beat)?,
            Command::Back => self.come_back(person?)?,
            Command::Pause => self.pause(person?)?,
            Command::Resume => self.resume(person?)?,
            Command::Stop { lobby_only: true } if !in_lobby => return Err(Refusal::AlreadyStarted),
            Command::Stop { .. } if self.table.allows(by, Right::StopWithNoVote) => {
                self.close(Some(Post::Stopped { by: by.person }), by.person)
            }
            Command::Stop { .. } => self.propose(person?, Motion::Stop)?,
            Command::Ballot { beat, agrees } => self.cast_ballot(person?, beat, agrees)?,
        }
        Ok(())
    }

    /// The version that this step makes.
    pub(super) fn beat(&self) -> u32 {
        self.table.version + 1
    }

    /// Draws the consequences of whatever an input has changed, and counts the change.
    pub(super) fn follow_up(&mut self, before: &Table, draws: &DrawSource) {
        if before.lobby().is_some() {
            self.events.push(Event::SeatsChanged);
            self.ask_who_is_there();
            self.deal_if_ready(draws);
        }
        self.count_votes(false);
        let was_long_paused = self.keep_pause();
        self.keep_vote();
        self.keep_turn(before, was_long_paused || before.is_restored);
        let notices = |table: &Table| {
            let flow = &table.sitting()?.flow;
            Some((table.stand_ins(), table.setup.pace, flow.pause, flow.vote))
        };
        if notices(before).is_some_and(|before| Some(before) != notices(&self.table)) {
            self.events.push(Event::NoticesChanged);
        }
        self.table.version = self.beat();
    }

    pub(super) fn sitting(&mut self) -> Result<&mut Sitting, Refusal> {
        match &mut self.table.phase {
            Phase::Playing(sitting) => Ok(sitting),
            Phase::Lobby(_) => Err(Refusal::NotStarted),
            Phase::Closed { .. } | Phase::Over(_) => Err(Refusal::TableGone),
        }
    }

    /// The match in play, and this person's seat in it.
    pub(super) fn seat_of(&mut self, person: PersonId) -> Result<(&mut Sitting, Seat), Refusal> {
        let sitting = self.sitting()?;
        let seat = sitting.seat_of(Player::Person(person)).ok_or(Refusal::NotSeated)?;
        Ok((sitting, seat))
    }

    /// Sends a person's hand anew, since an edit makes no sound.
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
        self.table.phase = Phase::Playing(Box::new(Sitting::new(players, game, salt)));
        self.events.push(Event::Dealt);
        self.events.extend((0..3).map(Event::SeatTaken));
    }

    pub(super) fn play(
        &mut self,
        by: Player,
        author: Author,
        turn: u16,
        choice: Move,
    ) -> Result<(), Refusal> {
        let sitting = self.sitting()?;
        let seat = sitting.seat_of(by).ok_or(Refusal::NotSeated)?;
        if sitting.paused_by().is_some() {
            return Err(Refusal::Paused);
        }
        let events = sitting.play(seat, author, turn, choice)?;
        let is_played_out = sitting.is_played_out();
        self.note_attention(seat, author);
        for event in &events {
            // In a solo game the hand itself shows each round's outcome.
            if let (&Event::RoundEnded { round, .. }, true) = (event, self.table.place.is_group()) {
                self.posts.push(Post::Round { round });
            }
        }
        self.events.extend(events);
        if is_played_out {
            self.close(Some(Post::Result), None);
        }
        Ok(())
    }

    fn make_way(&mut self) -> Result<(), Refusal> {
        if !self.table.is_open() {
            return Err(Refusal::TableGone);
        }
        if self.table.place.is_group() && !self.table.players().is_empty() {
            return Err(Refusal::MayNotStop);
        }
        self.close(None, self.table.place.chat.person());
        Ok(())
    }

    pub(super) fn close(&mut self, notice: Option<Post>, stopper: Option<PersonId>) {
        self.table.phase = match self.table.sitting() {
            None => Phase::Closed { lapsed: false },
            Some(sitting) => {
                let counts = notice.is_some() || self.table.counts_if_replaced();
                let is_history = counts && !self.table.is_lesson;
                self.events.push(Event::MatchEnded { is_history });
                let mut sitting = Box::new(sitting.clone());
                sitting.partings = self.table.partings(stopper);
                (sitting.flow.pause, sitting.flow.vote) = (None, None);
                Phase::Over(sitting)
            }
        };
        self.posts.extend(notice);
    }
}
