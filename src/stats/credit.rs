//! Who is credited with what, when a seat may have been played by several people and by stand-ins.

use std::{cmp::Ordering, ops::Range};

use crate::{
    ai::Level,
    game::{BySeat, Round, RoundScore, Rules, Seat, Sheet},
    table::{Author, EndStatus, PersonId, Player, Seats, TableView},
};

/// A move that a player has chosen: any but those of a round's last trick.
#[derive(Clone, Copy)]
pub struct ChosenMove {
    pub number: u16,
    pub seat: Seat,
    /// Whether it was the seat's person, and no computer.
    pub is_by_person: bool,
}

/// A match that is over.
pub struct EndedMatch {
    pub sheet: Sheet,
    pub seats: Seats,
    pub moves: Vec<ChosenMove>,
    pub end_statuses: BySeat<EndStatus>,
    /// Those whom an admin has removed from the group. That does not count as walking out.
    pub removed: Vec<PersonId>,
    pub level: Level,
    pub is_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Placed(u8),
    /// The match was decided, but they did not play it to the end.
    WalkedOut(Forfeit),
    Unfinished(EndStatus),
}

/// Why a match counts as someone's loss, however their seat has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Left,
    Away,
    PlayedHalfOrLess,
    StoppedWhileBehind,
}

/// One person's share of a match.
#[derive(Clone, Debug)]
pub struct Credit {
    pub person: PersonId,
    pub(super) rules: Rules,
    pub(super) is_hinted: bool,
    pub(super) rounds: Vec<OwnRound>,
    /// Their seat's points in each finished round, whoever played it.
    pub(super) points: Vec<u16>,
    /// The rounds in which they made any move.
    pub(super) moved_in: Vec<u8>,
    /// Whether they have taken the seat over in mid-match.
    pub(super) is_substitute: bool,
    /// `None` for someone who has taken a seat over, and played half of it or less.
    pub(super) finish: Option<Finish>,
    /// Their seat's total and place.
    pub(super) total: u16,
    pub(super) place: u8,
}

/// A round in which a person has made every move.
#[derive(Clone, Copy, Debug)]
pub(super) struct OwnRound {
    pub number: u8,
    pub size: u8,
    pub bid: u8,
    /// The tricks taken against the bid.
    pub outcome: Ordering,
}

impl Credit {
    /// Whether the match has reached its triple half. Before that, its totals decide nothing.
    pub(super) fn is_late(&self) -> bool {
        self.points.len() >= self.rules.top().into()
    }
}

struct Share {
    rounds: Vec<OwnRound>,
    moved_in: Vec<u8>,
    /// Whether they made more than half of the seat's moves. A move of the triple half counts three times.
    has_played_most: bool,
}

/// Each round, with its hand size and the numbers of its moves.
fn numbered_rounds(rules: Rules) -> impl Iterator<Item = (u8, u8, Range<u16>)> {
    (1..).zip(rules.hand_sizes()).scan(0, move |end, (round, size)| {
        let start = *end;
        *end += rules.moves_in(round);
        Some((round, size, start..*end))
    })
}

impl EndedMatch {
    /// A table's match as it stands. `None` if it has none that counts.
    pub fn of(table: &TableView) -> Option<Self> {
        let state = table.match_view().filter(|_| !table.is_lesson)?;
        let moves = (0..).zip(state.public.rounds().flat_map(Round::moves)).zip(&state.authors);
        let chosen = moves.filter(|(_, author)| **author != Author::Rules);
        let chosen = chosen.map(|((number, (seat, _)), &author)| ChosenMove {
            number,
            seat,
            is_by_person: author == Author::Person,
        });
        Some(Self {
            sheet: state.public.sheet(),
            seats: state.seats.clone(),
            moves: chosen.collect(),
            end_statuses: state.end_statuses,
            removed: state.removed.clone(),
            level: table.setup.level,
            is_hinted: state.is_hinted,
        })
    }

    /// The match as it would count if it were stopped now, by this person or on their vote.
    pub fn if_stopped(table: &TableView, by: Option<PersonId>) -> Option<Self> {
        let ended = Self::of(table)?;
        Some(Self {
            end_statuses: EndStatus::stopped_by(ended.end_statuses, &ended.seats, by),
            ..ended
        })
    }

    /// Whether someone who has left their seat loses the match, if it is played out without them.
    pub fn loses_by_leaving(mut self, person: PersonId) -> bool {
        let rules = self.sheet.rules;
        for (_, size, numbers) in numbered_rounds(rules) {
            for seat in Seat::ALL {
                let is_there =
                    |made: &&ChosenMove| made.seat == seat && numbers.contains(&made.number);
                // A bid, and each card but the last.
                let to_come = self.moves.iter().filter(is_there).count()..size.into();
                let by_computer = ChosenMove { number: numbers.end - 1, seat, is_by_person: false };
                self.moves.extend(to_come.map(|_| by_computer));
            }
        }
        self.sheet.rounds.resize(rules.rounds().into(), RoundScore::default());
        matches!(self.credit(person).and_then(|own| own.finish), Some(Finish::WalkedOut(_)))
    }

    /// How much of a seat's `moves` someone has made.
    fn share(
        &self,
        seat: Seat,
        moves: &[ChosenMove],
        is_own: impl Fn(&ChosenMove) -> bool,
    ) -> Share {
        let rules = self.sheet.rules;
        let (mut rounds, mut moved_in, mut own_weight, mut weight) = (Vec::new(), Vec::new(), 0, 0);
        for (round, size, numbers) in numbered_rounds(rules) {
            let made: Vec<_> = moves.iter().filter(|made| numbers.contains(&made.number)).collect();
            let own = made.iter().filter(|made| is_own(made)).count();
            moved_in.extend((own > 0).then_some(round));
            own_weight += own * usize::from(rules.multiplier(round));
            weight += made.len() * usize::from(rules.multiplier(round));
            let score = self.sheet.rounds.get(usize::from(round - 1)).filter(|_| own == made.len());
            rounds.extend(score.map(|score| {
                let bid = score.bids[seat];
                OwnRound { number: round, size, bid, outcome: score.taken[seat].cmp(&bid) }
            }));
        }
        Share { rounds, moved_in, has_played_most: 2 * own_weight > weight }
    }

    /// One person's share of the match, or `None` if they have made no move.
    pub(super) fn credit(&self, person: PersonId) -> Option<Credit> {
        let first =
            self.seats.holders.iter().position(|one| one.player == Player::Person(person))?;
        let (seat, rules) = (self.seats.holders[first].seat, self.sheet.rules);
        let holds_at = |number| self.seats.holder_at(seat, number) == Some(Player::Person(person));
        let is_own = |made: &ChosenMove| made.is_by_person && holds_at(made.number);
        let moves: Vec<_> = self.moves.iter().copied().filter(|made| made.seat == seat).collect();
        if !moves.iter().any(is_own) {
            return None;
        }

        let is_substitute = first >= Seat::ALL.len();
        let Share { rounds, moved_in, has_played_most } = self.share(seat, &moves, is_own);
        let (place, is_removed) = (self.sheet.places()[seat], self.removed.contains(&person));
        let end_status = match holds_at(u16::MAX) {
            _ if is_removed => EndStatus::Stayed,
            true => self.end_statuses[seat],
            false => EndStatus::Left,
        };
        // Missing only the last turn is not walking out. It takes two misses to lose a seat to a stand-in.
        let may_miss = usize::from(end_status < EndStatus::Away);
        let forfeit = match moves.iter().rev().take(1 + may_miss).any(is_own) {
            _ if is_removed => None,
            true => (!has_played_most).then_some(Forfeit::PlayedHalfOrLess),
            false if end_status == EndStatus::Left => Some(Forfeit::Left),
            false => Some(Forfeit::Away),
        };
        let finish = match self.sheet.is_complete() {
            _ if is_substitute && !has_played_most => None,
            true => Some(forfeit.map_or(Finish::Placed(place), Finish::WalkedOut)),
            false => Some(Finish::Unfinished(end_status)),
        };
        let (total, is_hinted) = (self.sheet.totals()[seat], self.is_hinted);
        let points = self.sheet.rounds.iter().map(|score| score.points[seat]).collect();
        Some(Credit {
            person,
            rules,
            is_hinted,
            rounds,
            points,
            moved_in,
            is_substitute,
            finish,
            total,
            place,
        })
    }
}
