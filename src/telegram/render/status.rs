//! What everyone may know of a match besides its cards: who is away, the clock, a pause and a vote.

use super::{Button, Content, Scene, counting};
use crate::i18n::html;
use crate::{
    game::{BySeat, Seat},
    table::{Motion, Pace, Pause, PersonId, Player, Sitting, Stage, Table, Turn, Vote},
    telegram::action::{Action, Response, Verb},
};

pub struct Status {
    pub pace: Pace,
    pub stand_ins: BySeat<bool>,
    pub unreachable: BySeat<bool>,
    pub is_deserted: bool,
    /// Those who have left a seat to a computer.
    pub leavers: Vec<PersonId>,
    pub pause: Option<Pause>,
    /// The turn of the person whom the match is waiting for.
    pub awaited: Option<(Seat, Turn)>,
    pub vote: Option<Vote>,
    /// How the match would count, while there is a vote to stop it.
    if_stopped: Vec<String>,
    /// Whether the match has come from a backup in this round.
    pub is_restored: bool,
    pub outvoted: Option<Motion>,
    pub slowed_by: Option<PersonId>,
}

impl Status {
    pub fn of(scene: &Scene, table: &Table, sitting: &Sitting) -> Self {
        let awaited = table.awaited_person().and(table.turn());
        let unnoted = Pause { since: sitting.flow.turn.since, by: None, offered: false };
        let stop = sitting.flow.vote.filter(|vote| vote.motion == Motion::Stop);
        let if_stopped = stop.map(|vote| counting::if_stopped(scene, table, Some(vote.by)));
        Self {
            if_stopped: if_stopped.unwrap_or_default(),
            is_restored: sitting.was_restored_this_round(),
            pace: table.setup.pace,
            stand_ins: table.stand_ins(),
            unreachable: sitting.unreachable,
            is_deserted: sitting.is_deserted(),
            leavers: sitting.freed_seats().map(|(_, person)| person).collect(),
            pause: table.is_paused().then(|| sitting.flow.pause.unwrap_or(unnoted)),
            awaited: awaited.map(|(seat, _)| (seat, sitting.flow.turn)),
            vote: sitting.flow.vote,
            slowed_by: sitting
                .flow
                .slowed
                .filter(|_| table.setup.pace == Pace::Relaxed)
                .map(|slowed| slowed.by),
            outvoted: sitting.flow.outvoted.map(|(_, motion)| motion),
        }
    }

    /// The lines that a table and its hands show for as long as they hold.
    pub fn lines(&self, scene: &Scene) -> Vec<String> {
        let language = scene.language;
        let stand_ins = scene.names_of(|seat| self.stand_ins[seat] && self.pause.is_none());
        let outvoted = self.outvoted.map(|motion| match motion {
            Motion::Stop => html!(language, "outvoted-stop"),
            Motion::GoLive => html!(language, "outvoted-live"),
        });
        let stand_ins = stand_ins.map(|names| html!(language, "stand-ins", names = names));
        let slowed = self
            .slowed_by
            .map(|by| html!(language, "slowed-by", name = scene.name_of(Player::Person(by))));
        stand_ins.into_iter().chain(self.free_seats(scene)).chain(slowed).chain(outvoted).collect()
    }

    pub fn free_seats(&self, scene: &Scene) -> Vec<String> {
        let name = |&person| scene.name_of(Player::Person(person));
        self.leavers.iter().map(|p| html!(scene.language, "seat-free", name = name(p))).collect()
    }

    pub fn pause_lines(&self, scene: &Scene) -> Vec<String> {
        let (language, Some(pause)) = (scene.language, self.pause) else { return Vec::new() };
        let reason = match pause.by {
            Some(by) => html!(language, "paused-by", name = scene.name_of(Player::Person(by))),
            None => html!(language, "paused"),
        };
        [reason].into_iter().chain(pause.offered.then(|| html!(language, "paused-long"))).collect()
    }

    pub fn pause_buttons(&self, scene: &Scene) -> Vec<Button> {
        let Some(pause) = self.pause.filter(|_| !self.is_deserted) else { return Vec::new() };
        let close = pause.offered.then(|| scene.button("button-ask-close", Verb::AskStop));
        [scene.button("button-go-on", Verb::Resume)].into_iter().chain(close).collect()
    }

    pub fn take_over_button(&self, scene: &Scene) -> Option<Button> {
        (!self.leavers.is_empty()).then(|| scene.button("button-take-over", Verb::TakeOver))
    }

    /// What the turn's clock has to say to `reader`.
    pub fn clock_line(&self, scene: &Scene, reader: Option<Seat>) -> Option<String> {
        let (seat, turn) = self.awaited?;
        let (language, is_own) = (scene.language, reader == Some(seat));
        Some(match turn.stage {
            Stage::Warned | Stage::Overdue if is_own => html!(language, "clock-yours"),
            Stage::Warned | Stage::Overdue => html!(language, "clock-warning"),
            Stage::Extended => html!(language, "clock-extended"),
            Stage::Silent if !is_own => html!(language, "clock-silent", name = scene.name(seat)),
            Stage::Fresh | Stage::Alerted | Stage::Silent => return None,
        })
    }

    pub fn more_time_button(&self, scene: &Scene) -> Option<Button> {
        let (_, turn) = self.awaited.filter(|(_, turn)| turn.stage == Stage::Warned)?;
        Some(response(scene, "button-more-time", turn.beat, Response::MoreTime))
    }

    pub fn hand_over_button(&self, scene: &Scene, reader: Option<Seat>) -> Option<Button> {
        let is_due =
            |(seat, turn): &(Seat, Turn)| turn.stage == Stage::Silent && reader != Some(*seat);
        let (_, turn) = self.awaited.filter(is_due)?;
        Some(response(scene, "button-hand-over", turn.beat, Response::HandOver))
    }

    pub fn vote_lines(&self, scene: &Scene) -> Vec<String> {
        let (language, Some(vote)) = (scene.language, self.vote) else { return Vec::new() };
        let (question, rule) = match (vote.motion, vote.until) {
            (Motion::Stop, None) => ("vote-stop", "vote-two-minutes"),
            (Motion::Stop, Some(_)) => ("vote-stop", "vote-a-day"),
            (Motion::GoLive, _) => ("vote-live", "vote-most"),
        };
        let name = scene.name_of(Player::Person(vote.by));
        let side = |key, agrees| {
            let names = scene.names_of(|seat| vote.ballot(seat) == Some(agrees))?;
            Some(html!(language, key, names = names))
        };
        let sides = [side("vote-ayes", true), side("vote-noes", false)].into_iter().flatten();
        [html!(language, question, name = name), html!(language, rule)]
            .into_iter()
            .chain(sides)
            .chain(self.if_stopped.iter().cloned())
            .collect()
    }

    /// In a hand they show only until its seat has answered.
    pub fn vote_buttons(&self, scene: &Scene, reader: Option<Seat>) -> Vec<Button> {
        let is_open = |vote: &Vote| reader.is_none_or(|seat| vote.ballot(seat).is_none());
        let Some(vote) = self.vote.filter(is_open) else { return Vec::new() };
        let (aye, no) = match vote.motion {
            Motion::Stop => ("button-stop", "button-play-on"),
            Motion::GoLive => ("button-live", "button-stay-relaxed"),
        };
        vec![
            response(scene, aye, vote.beat, Response::Aye),
            response(scene, no, vote.beat, Response::No),
        ]
    }

    /// The group's message for a vote.
    pub fn ballot_box(&self, scene: &Scene) -> Content {
        match self.vote {
            Some(_) => Content::of([self.vote_lines(scene)]).row(self.vote_buttons(scene, None)),
            None => Content::text(html!(scene.language, "vote-over")),
        }
    }
}

fn response(scene: &Scene, key: &str, beat: u32, response: Response) -> Button {
    Button::new(scene.language, key, Action::Respond { table: scene.table, beat, response })
}
