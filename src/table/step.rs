//! One step of a table: its outcome, and the transitions between phases.

use jiff::Timestamp;

use super::{
    Author, Chance, Input, Motion, Parting, Phase, Player, Post, Refusal, Requester, Sitting,
    Table, lesson,
};
use crate::{
    game::{BySeat, Match, Move, RoundScore, Seat},
    id::{MessageId, PersonId},
    settings::Setting,
};

/// A fact to store, or to tell of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Anything in a lobby, or who holds the seats of a match.
    SeatsChanged,
    /// The chat remembers this for its next table.
    Chosen(Setting),
    Dealt,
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
        partings: BySeat<Parting>,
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
    pub(super) fn take(&mut self, input: Input) -> Result<(), Refusal> {
        let in_lobby = self.table.lobby().is_some();
        match input {
            Input::Sit(arrival) | Input::TakeOver(arrival) if in_lobby => self.sit(arrival)?,
            Input::Sit(arrival) => self.take_over(arrival, false)?,
            Input::TakeOver(arrival) => self.take_over(arrival, true)?,
            Input::Invite(person) => self.invite(person)?,
            Input::Leave(person) | Input::LeftGroup { person, .. } if in_lobby => {
                self.get_up(person)?
            }
            Input::Leave(person) => self.leave(person)?,
            Input::LeftGroup { person, is_removed } => self.note_left_group(person, is_removed)?,
            Input::Begin(person) => self.begin(person)?,
            Input::Confirm(person) => self.confirm(person)?,
            Input::Unfold(by, unfolded) => self.lobby_to_set(by)?.unfolded = unfolded,
            Input::Set(by, Setting::Pace(pace)) if !in_lobby => self.change_pace(by, pace)?,
            Input::Set(by, Setting::Level(level)) if !self.table.place.is_group() => {
                self.set_solo_level(by, level)?
            }
            Input::Set(by, setting) => self.set(by, setting)?,
            Input::Number(number) => self.table.number = self.table.number.or(Some(number)),
            Input::Reach { person, reached } => self.note_reach(person, reached),
            Input::GroupReach { reached } => self.note_group_reach(reached),
            Input::Move { by, turn, choice, typed } => {
                self.play(Player::Person(by), Author::Person, turn, choice)?;
                self.events.extend(typed.map(|message| Event::Typed { by, message }));
            }
            Input::ComputerMove { seat_of, turn, choice } => {
                if !self.table.awaits_computer() {
                    return Err(Refusal::StaleButton);
                }
                let author = seat_of.person().map_or(Author::Computer, |_| Author::StandIn);
                self.play(seat_of, author, turn, choice)?
            }
            Input::Hinted { by, turn } => self.note_hint(by, turn)?,
            Input::Alarm { timer, beat } => self.ring(timer, beat)?,
            Input::MoreTime { by, beat } => self.grant_time(by, beat)?,
            Input::HandOver { by, beat } => self.hand_over(by, beat)?,
            Input::Back(person) => self.come_back(person)?,
            Input::Pause(person) => self.pause(person)?,
            Input::Resume(person) => self.resume(person)?,
            Input::Stop { by, lobby_only } => self.stop(by, lobby_only)?,
            Input::Ballot { by, beat, agrees } => self.cast_ballot(by, beat, agrees)?,
            Input::MakeWay => self.make_way()?,
            Input::Tick if in_lobby => self.tick_lobby(),
            Input::Tick => {
                self.tick_turn();
                self.tick_pause();
                self.tick_vote();
            }
        }
        Ok(())
    }

    /// The version that this step makes.
    pub(super) fn beat(&self) -> u32 {
        self.table.version + 1
    }

    /// Draws the consequences of whatever an input has changed, and counts the change.
    pub(super) fn follow_up(&mut self, before: &Table, chance: &Chance) {
        if before.lobby().is_some() {
            self.events.push(Event::SeatsChanged);
            self.ask_who_is_there();
            self.deal_if_ready(chance);
        }
        self.count_votes(false);
        let was_long_paused = self.keep_pause();
        self.keep_vote();
        self.keep_turn(before, was_long_paused);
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

    fn deal_if_ready(&mut self, chance: &Chance) {
        let Some(lobby) = self.table.lobby() else { return };
        let Some(players) = lobby.players() else { return };
        let rules = self.table.setup.rules;
        let draw = if self.table.is_lesson { lesson::draw() } else { chance(rules) };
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
            self.close(Some(Post::Result), |_| false);
        }
        Ok(())
    }

    fn stop(&mut self, by: Requester, lobby_only: bool) -> Result<(), Refusal> {
        if !self.table.is_open() {
            return Err(Refusal::TableGone);
        }
        if lobby_only && self.table.lobby().is_none() {
            return Err(Refusal::AlreadyStarted);
        }
        if by.admin || self.table.may_stop_alone(by.person) {
            let seat = by.person.and_then(|person| Some(self.seat_of(person).ok()?.1));
            self.close(Some(Post::Stopped { by: by.person }), |own| Some(own) == seat);
            return Ok(());
        }
        let player = by.person.filter(|&person| self.table.seats(person));
        self.propose(player.ok_or(Refusal::MayNotStop)?, Motion::Stop)
    }

    fn make_way(&mut self) -> Result<(), Refusal> {
        if !self.table.is_open() {
            return Err(Refusal::TableGone);
        }
        if self.table.place.is_group() && !self.table.players().is_empty() {
            return Err(Refusal::MayNotStop);
        }
        self.close(None, |_| true);
        Ok(())
    }

    pub(super) fn close(&mut self, notice: Option<Post>, stops_it: impl Fn(Seat) -> bool) {
        self.table.phase = match self.table.sitting() {
            None => Phase::Closed { lapsed: false },
            Some(sitting) => {
                let is_past_start = sitting.game.public_view().round().number() > 1;
                let is_history = !self.table.is_lesson && (notice.is_some() || is_past_start);
                let partings = self.table.partings(stops_it);
                self.events.push(Event::MatchEnded { is_history, partings });
                let mut sitting = Box::new(sitting.clone());
                (sitting.flow.pause, sitting.flow.vote) = (None, None);
                Phase::Over(sitting)
            }
        };
        self.posts.extend(notice);
    }
}
