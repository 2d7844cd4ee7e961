//! What a match decides between its people: who has beaten whom.

use std::cmp::Ordering;

use strum::Display;

use super::credit::{Credit, EndedMatch, Finish, Forfeit};
use crate::{
    ai::Level,
    game::BySeat,
    table::{EndStatus, PersonId, Player, TableView},
};

/// Whom a match was against. Stats are kept apart for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Opposition {
    #[strum(to_string = "people")]
    People,
    /// The match had only one person who counts.
    #[strum(to_string = "{0}")]
    Computers(Level),
}

impl Opposition {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::People].into_iter().chain(Level::ALL.map(Self::Computers))
    }

    pub fn parse(word: &str) -> Option<Self> {
        if word == "people" { Some(Self::People) } else { word.parse().ok().map(Self::Computers) }
    }
}

pub struct Verdict {
    pub opposition: Opposition,
    /// For everyone who has made a move.
    pub credits: Vec<Credit>,
}

/// What a match counts as for one of its people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Placed(u8),
    Forfeited(Forfeit),
    /// They have left a match that was then stopped early, and lose to these people in the league.
    LostTo(Vec<PersonId>),
    /// Unfinished, and the end of their run of wins.
    Fled,
    Unfinished,
    /// They have taken a seat over, and played half of it or less. It counts as no match of theirs.
    Substituted,
    NeverMoved,
}

impl EndedMatch {
    pub fn verdict(&self) -> Verdict {
        let people = self.seats.participants().into_iter().filter_map(Player::person);
        let mut credits: Vec<_> = people.filter_map(|person| self.credit(person)).collect();
        decide_if_conceded(&mut credits);
        let opposition = match credits.iter().filter(|credit| credit.finish.is_some()).count() {
            2.. => Opposition::People,
            _ => Opposition::Computers(self.seats.shown_level(self.level).unwrap_or_default()),
        };
        Verdict { opposition, credits }
    }
}

/// A match that someone concedes in its triple half is decided by the totals as they stand.
fn decide_if_conceded(credits: &mut [Credit]) {
    let concedes =
        |own: &Credit| own.is_late() && credits.iter().any(|rival| own.concedes_to(rival));
    let concessions: Vec<_> = credits.iter().map(concedes).collect();
    if !concessions.contains(&true) {
        return;
    }
    for (credit, concedes) in credits.iter_mut().zip(concessions) {
        if let Some(Finish::Unfinished(end_status)) = credit.finish {
            credit.finish = Some(match end_status {
                EndStatus::Left => Finish::WalkedOut(Forfeit::Left),
                EndStatus::Away => Finish::WalkedOut(Forfeit::Away),
                _ if concedes => Finish::WalkedOut(Forfeit::StoppedWhileBehind),
                _ => Finish::Placed(credit.place),
            });
        }
    }
}

impl Credit {
    /// Whether they have given up a stopped match to a rival whose [`EndStatus`] is better.
    fn concedes_to(&self, rival: &Self) -> bool {
        let (Some(Finish::Unfinished(own)), Some(Finish::Unfinished(other))) =
            (self.finish, rival.finish)
        else {
            return false;
        };
        own > other && self.gives_up(own, self.total < rival.total)
    }

    /// Whether a player has given the match up. It takes two of three signs: leaving the seat, being
    /// behind, and being in the triple half.
    fn gives_up(&self, end_status: EndStatus, is_behind: bool) -> bool {
        let signs = [end_status == EndStatus::Left, is_behind, self.is_late()];
        end_status != EndStatus::Stayed && signs.into_iter().filter(|&sign| sign).count() >= 2
    }

    /// Whether they have cut short a match that they were losing, even to computers.
    pub(super) fn has_fled(&self) -> bool {
        let Some(Finish::Unfinished(end_status)) = self.finish else { return false };
        self.gives_up(end_status, self.place > 1)
    }

    /// How they have done against this rival, or `None` if the match decides nothing between them.
    fn against(&self, rival: &Self) -> Option<Ordering> {
        match (self.finish?, rival.finish?) {
            _ if self.concedes_to(rival) => Some(Ordering::Less),
            _ if rival.concedes_to(self) => Some(Ordering::Greater),
            (Finish::Unfinished(_), _) => None,
            (own, other) => {
                let merit = |finish, total| (matches!(finish, Finish::Placed(_)), total);
                Some(merit(own, self.total).cmp(&merit(other, rival.total)))
            }
        }
    }
}

impl Verdict {
    pub fn credit(&self, person: PersonId) -> Option<&Credit> {
        self.credits.iter().find(|credit| credit.person == person)
    }

    pub fn outcome(&self, person: PersonId) -> Outcome {
        let Some(own) = self.credit(person) else { return Outcome::NeverMoved };
        let lost = self.meetings(own).into_iter().filter(|(_, meeting)| meeting.is_lt());
        let lost_to: Vec<_> = lost.map(|(rival, _)| rival).collect();
        match own.finish {
            None => Outcome::Substituted,
            Some(Finish::Placed(place)) => Outcome::Placed(place),
            Some(Finish::WalkedOut(forfeit)) => Outcome::Forfeited(forfeit),
            Some(Finish::Unfinished(_)) if !lost_to.is_empty() => Outcome::LostTo(lost_to),
            Some(Finish::Unfinished(_)) if own.has_fled() => Outcome::Fled,
            Some(Finish::Unfinished(_)) => Outcome::Unfinished,
        }
    }

    /// The people against whom this one has won (`Greater`), drawn or lost. Computers are never among them.
    pub fn meetings(&self, own: &Credit) -> Vec<(PersonId, Ordering)> {
        let rivals = self.credits.iter().filter(|rival| rival.person != own.person);
        rivals.filter_map(|rival| Some((rival.person, own.against(rival)?))).collect()
    }
}

/// Which seats' last holders have won a match that is over. A computer wins by its place alone.
pub fn winners(table: &TableView) -> BySeat<bool> {
    let (Some(state), Some(ended)) = (table.match_view(), EndedMatch::of(table)) else {
        return BySeat::default();
    };
    let verdict = ended.verdict();
    BySeat::from_fn(|seat| match state.seats.players[seat] {
        Player::Person(person) => verdict.outcome(person) == Outcome::Placed(1),
        Player::Computer(_) => ended.sheet.winners().contains(&seat),
    })
}
