//! What a match decides between its people: who has beaten whom, and their place points.

use std::cmp::Ordering;

use super::credit::{Credit, Ended, Finish};
use crate::{
    id::PersonId,
    settings::Opposition,
    table::{self, Parting, Player},
};

/// For first, second and third.
pub const PLACE_POINTS: [u8; 3] = [3, 1, 0];

pub struct Verdict {
    pub opposition: Opposition,
    /// For everyone who has made a move.
    pub credits: Vec<Credit>,
}

impl Ended {
    pub fn verdict(&self) -> Verdict {
        let people = table::cast(&self.tenures).into_iter().filter_map(Player::person);
        let mut credits: Vec<_> = people.filter_map(|person| self.credit(person)).collect();
        decide_if_conceded(&mut credits);
        let opposition = match credits.iter().filter(|credit| credit.finish.is_some()).count() {
            2.. => Opposition::People,
            _ => Opposition::Computers(
                table::shown_level(&self.tenures, self.level).unwrap_or_default(),
            ),
        };
        Verdict { opposition, credits }
    }
}

/// A match that someone concedes in its triple half is decided by the totals as they stand.
fn decide_if_conceded(credits: &mut [Credit]) {
    let concedes = |own: &Credit| own.is_late && credits.iter().any(|rival| own.concedes_to(rival));
    let concessions: Vec<_> = credits.iter().map(concedes).collect();
    if !concessions.contains(&true) {
        return;
    }
    for (credit, concedes) in credits.iter_mut().zip(concessions) {
        if let Some(Finish::Unfinished(parting)) = credit.finish {
            let is_gone = concedes || parting >= Parting::Away;
            credit.finish =
                Some(if is_gone { Finish::WalkedOut } else { Finish::Placed(credit.place) });
        }
    }
}

impl Credit {
    /// Whether they have given up a stopped match to a rival who was readier to play on.
    fn concedes_to(&self, rival: &Self) -> bool {
        let (Some(Finish::Unfinished(own)), Some(Finish::Unfinished(other))) =
            (self.finish, rival.finish)
        else {
            return false;
        };
        own > other && self.gives_up(own, self.total < rival.total)
    }

    /// It takes two of three: leaving the seat, being behind, and being in the triple half.
    fn gives_up(&self, parting: Parting, is_behind: bool) -> bool {
        let signs = [parting == Parting::Left, is_behind, self.is_late];
        parting != Parting::Stayed && signs.into_iter().filter(|&sign| sign).count() >= 2
    }

    /// Whether they have cut short a match that they were losing, even to computers.
    pub(super) fn has_fled(&self) -> bool {
        let Some(Finish::Unfinished(parting)) = self.finish else { return false };
        self.gives_up(parting, self.place > 1)
    }

    /// How they have done against this rival, or `None` if the match decides nothing between them.
    fn against(&self, rival: &Self) -> Option<Ordering> {
        match (self.finish?, rival.finish?) {
            _ if self.concedes_to(rival) => Some(Ordering::Less),
            _ if rival.concedes_to(self) => Some(Ordering::Greater),
            (Finish::Unfinished(_), _) => None,
            (own, other) => {
                let merit = |finish, total| (finish != Finish::WalkedOut, total);
                Some(merit(own, self.total).cmp(&merit(other, rival.total)))
            }
        }
    }
}

impl Verdict {
    /// The people against whom this one has won (`Greater`), drawn or lost. Computers are never among them.
    pub fn meetings(&self, own: &Credit) -> Vec<(PersonId, Ordering)> {
        let rivals = self.credits.iter().filter(|rival| rival.person != own.person);
        rivals.filter_map(|rival| Some((rival.person, own.against(rival)?))).collect()
    }

    /// `None` if the match has no place in the group's table.
    pub fn place_points(&self, own: &Credit) -> Option<u8> {
        match own.finish.filter(|_| self.opposition == Opposition::People)? {
            Finish::Placed(place) => Some(PLACE_POINTS[usize::from(place - 1)]),
            Finish::WalkedOut => Some(0),
            Finish::Unfinished(_) => None,
        }
    }
}
