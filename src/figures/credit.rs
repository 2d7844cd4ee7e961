//! Who is credited with what, when a seat may have been played by several people and by stand-ins.

use std::cmp::{Ordering, Reverse};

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
    pub level: Level,
    pub is_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Placed(u8),
    /// The match was played out, but not by them.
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
    /// `None` for someone who has taken a seat over, and made half of its moves or fewer.
    pub(super) finish: Option<Finish>,
    /// Their seat's.
    pub(super) total: u16,
    pub(super) is_ahead: bool,
}

pub struct Verdict {
    pub opposition: Opposition,
    /// For everyone who has made a move.
    pub credits: Vec<Credit>,
}

impl Ended {
    pub fn verdict(&self) -> Verdict {
        let people = table::cast(&self.tenures).into_iter().filter_map(Player::person);
        let credits: Vec<_> = people.filter_map(|person| self.credit(person)).collect();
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
        let own_moves = moves.iter().filter(|made| is_own(made)).count();
        if own_moves == 0 {
            return None;
        }

        let (mut rounds, mut end) = (Vec::new(), 0);
        for (score, size) in self.sheet.rounds.iter().zip(rules.hand_sizes()) {
            let numbers = end..end + 3 + 3 * u16::from(size);
            end = numbers.end;
            if moves.iter().filter(|made| numbers.contains(&made.number)).all(is_own) {
                rounds.push((size, score.taken[seat].cmp(&score.bids[seat])));
            }
        }

        let has_seat = self.holder(seat, u16::MAX) == Some(person);
        // One missed turn at the very end is no walking out. Two are what gives a seat to a stand-in.
        let may_miss = usize::from(has_seat && self.partings[seat] != Parting::Away);
        let is_there = moves.iter().rev().take(1 + may_miss).any(is_own);
        let finish = match self.sheet.is_complete() {
            _ if first >= Seat::ALL.len() && 2 * own_moves <= moves.len() => None,
            true if is_there && 2 * own_moves >= moves.len() => {
                Some(Finish::Placed(self.sheet.places()[seat]))
            }
            true => Some(Finish::WalkedOut),
            false if has_seat => Some(Finish::Unfinished(self.partings[seat])),
            false => Some(Finish::Unfinished(Parting::Left)),
        };
        let (total, is_ahead) = (self.sheet.totals()[seat], self.sheet.places()[seat] == 1);
        Some(Credit { person, rules, is_hinted: self.is_hinted, rounds, finish, total, is_ahead })
    }
}

impl Credit {
    /// How they have done against this rival, or `None` if the match decides nothing between them.
    fn against(&self, rival: &Self) -> Option<Ordering> {
        let concedes = |own: Parting, other, total, other_total| {
            own > other && (own == Parting::Left || total < other_total)
        };
        match (self.finish?, rival.finish?) {
            (Finish::Unfinished(own), Finish::Unfinished(other)) => {
                let loses = concedes(own, other, self.total, rival.total).then_some(Ordering::Less);
                loses.or(concedes(other, own, rival.total, self.total).then_some(Ordering::Greater))
            }
            (own, other) => {
                let merit = |finish, total| (Reverse(finish == Finish::WalkedOut), total);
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
