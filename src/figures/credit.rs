//! Who is credited with what, when a seat may have been played by several people and by stand-ins.

use std::cmp::Ordering;

use crate::{
    ai::Level,
    game::{BySeat, Rules, Seat, Sheet},
    id::PersonId,
    settings::Opposition,
    table::{self, Parting, Player, Tenure},
};

/// For first, second and third.
pub const PLACE_POINTS: [u8; 3] = [3, 1, 0];

/// A move that somebody has made, as a round's last trick is not.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub number: u16,
    pub seat: Seat,
    /// Whether it was the seat's person, and no computer.
    pub is_a_persons: bool,
}

/// A match that is over.
pub struct Ended {
    pub sheet: Sheet,
    pub tenures: Vec<Tenure>,
    pub moves: Vec<Chosen>,
    pub partings: BySeat<Parting>,
    /// Those whom an admin has removed from the group, and who so have not walked out.
    pub removed: Vec<PersonId>,
    pub level: Level,
    pub is_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Placed(u8),
    /// The match was decided, but they did not see it through.
    WalkedOut,
    Unfinished(Parting),
}

/// One person's share of a match.
#[derive(Clone, Debug)]
pub struct Credit {
    pub person: PersonId,
    pub(super) rules: Rules,
    pub(super) is_hinted: bool,
    /// The rounds in which they made every move: the hand size, and the tricks taken against the bid.
    pub(super) rounds: Vec<(u8, Ordering)>,
    /// `None` for someone who has taken a seat over, and played half of it or less.
    pub(super) finish: Option<Finish>,
    /// Their seat's.
    pub(super) total: u16,
    place: u8,
    /// Whether the match has reached its triple half. Before that, it is anybody's.
    is_late: bool,
}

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

    fn holder(&self, seat: Seat, at_move: u16) -> Option<PersonId> {
        let holds = |tenure: &&Tenure| tenure.seat == seat && tenure.from_move <= at_move;
        self.tenures.iter().rfind(holds)?.player.person()
    }

    fn credit(&self, person: PersonId) -> Option<Credit> {
        let first = self.tenures.iter().position(|one| one.player == Player::Person(person))?;
        let (seat, rules) = (self.tenures[first].seat, self.sheet.rules);
        let is_own =
            |made: &Chosen| made.is_a_persons && self.holder(seat, made.number) == Some(person);
        let moves: Vec<_> = self.moves.iter().copied().filter(|made| made.seat == seat).collect();
        if !moves.iter().any(is_own) {
            return None;
        }

        let (mut rounds, mut end) = (Vec::new(), 0);
        // A move of the triple half weighs three.
        let (mut own_weight, mut weight) = (0, 0);
        for (round, size) in (1..).zip(rules.hand_sizes()) {
            let numbers = end..end + 3 + 3 * u16::from(size);
            end = numbers.end;
            let made: Vec<_> = moves.iter().filter(|made| numbers.contains(&made.number)).collect();
            let own = made.iter().filter(|made| is_own(made)).count();
            own_weight += own * usize::from(rules.multiplier(round));
            weight += made.len() * usize::from(rules.multiplier(round));
            if let Some(score) =
                self.sheet.rounds.get(usize::from(round - 1)).filter(|_| own == made.len())
            {
                rounds.push((size, score.taken[seat].cmp(&score.bids[seat])));
            }
        }

        let (place, is_removed) = (self.sheet.places()[seat], self.removed.contains(&person));
        let parting = match self.holder(seat, u16::MAX) == Some(person) {
            _ if is_removed => Parting::Stayed,
            true => self.partings[seat],
            false => Parting::Left,
        };
        // One missed turn at the very end is no walking out. Two are what gives a seat to a stand-in.
        let may_miss = usize::from(parting < Parting::Away);
        let has_played_most = 2 * own_weight > weight;
        let has_stayed = has_played_most && moves.iter().rev().take(1 + may_miss).any(is_own);
        let finish = match self.sheet.is_complete() {
            _ if first >= Seat::ALL.len() && !has_played_most => None,
            true if has_stayed || is_removed => Some(Finish::Placed(place)),
            true => Some(Finish::WalkedOut),
            false => Some(Finish::Unfinished(parting)),
        };
        let (total, is_hinted) = (self.sheet.totals()[seat], self.is_hinted);
        let is_late = self.sheet.rounds.len() >= rules.top().into();
        Some(Credit { person, rules, is_hinted, rounds, finish, total, place, is_late })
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
        matches!(self.finish, Some(Finish::Unfinished(parting)) if self.gives_up(parting, self.place > 1))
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
