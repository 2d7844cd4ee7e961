//! What a player's decisions add up to.

use strum::VariantArray;

use super::{Judged, Reason};
use crate::{
    ai::{
        FastRng,
        search::{Board, Kind, NETS, SeatModels, SharedRandoms, Style},
    },
    game::{PublicView, Round, Seat},
};

/// A decision that costs less than this is as good as the expert's.
const CLOSE: f32 = 1.0;
/// A round's cards are played out once for each this much work allowed.
const WORK_PER_PLAYOUT: u32 = 500;
/// The players who are given the same cards. They vary a little, so that no one line of play decides.
const EQUALS: Style = Style::new(Kind::Sound, 2.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The moves in which there was a choice.
    pub decisions: usize,
    /// Those that were the expert's, or within a point of it.
    pub close: usize,
    /// `None` if none of their rounds was finished.
    pub split: Option<Split>,
    /// The habit that cost most, with the number of its mistakes and their cost.
    pub habit: Option<(Habit, usize, f32)>,
}

/// The player's points less the rivals' mean, over the finished rounds in which they decided
/// anything, as the sum of three parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// What the seat gets when three equal players are given the same deals.
    pub cards: i32,
    /// What the player's decisions gave away, so never above zero.
    pub play: i32,
    /// The rivals' mistakes, and guesses that happened to come off or not.
    pub rest: i32,
}

impl Split {
    pub fn result(self) -> i32 {
        self.cards + self.play + self.rest
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Habit {
    BiddingLowWithTrumps,
    BiddingLow,
    BiddingHigh,
    TakingUnwantedTricks,
    KeepingDangerousCards,
    PassingTricks,
    WastingWinners,
    SparingRivals,
}

impl Reason {
    pub fn habit(self) -> Habit {
        match self {
            Self::SureTricks { .. } | Self::LongTrumps { .. } => Habit::BiddingLowWithTrumps,
            Self::SpareTricks { .. } | Self::Uncounted { .. } | Self::PaysMore { .. } => {
                Habit::BiddingLow
            }
            Self::Crowded { .. } | Self::Doubtful { .. } => Habit::BiddingHigh,
            Self::SureTrumps { .. } | Self::UnwantedTrick { .. } => Habit::TakingUnwantedTricks,
            Self::KeptDanger { .. } | Self::KeptStronger { .. } => Habit::KeepingDangerousCards,
            Self::PassedTrick { .. } => Habit::PassingTricks,
            Self::Overpaid
            | Self::KeptWeaker { .. }
            | Self::IntoVoid { .. }
            | Self::SpoiledWinner { .. } => Habit::WastingWinners,
            Self::DenyTrick { .. } | Self::ForceTrick { .. } => Habit::SparingRivals,
        }
    }
}

impl Verdict {
    pub(super) fn of(judged: &[Judged], end: &PublicView, work: u32, rng: &mut FastRng) -> Self {
        let mistakes = judged.iter().filter_map(|one| one.mistake.as_ref());
        let habits = Habit::VARIANTS.iter().map(|&habit| {
            let own = mistakes.clone().filter(|one| one.reason.habit() == habit);
            (habit, own.clone().count(), own.map(|one| one.cost).sum::<f32>())
        });
        Self {
            decisions: judged.len(),
            close: judged.iter().filter(|one| one.cost < CLOSE).count(),
            split: split(judged, end, work / WORK_PER_PLAYOUT + 1, rng),
            habit: habits.filter(|habit| habit.1 > 0).max_by(|a, b| a.2.total_cmp(&b.2)),
        }
    }
}

fn split(judged: &[Judged], end: &PublicView, playouts: u32, rng: &mut FastRng) -> Option<Split> {
    let (mut sums, seat) = (None, judged.first()?.view.seat());
    for round in end.rounds() {
        let own = judged.iter().filter(|one| one.view.public().round().number() == round.number());
        let Some(score) = round.score().filter(|_| own.clone().count() > 0) else { continue };
        let [points, next, last] = seat.onwards().map(|seat| f32::from(score.points[seat]));
        let [result, cards, cost] = sums.get_or_insert([0.0; 3]);
        *result += points - (next + last) / 2.0;
        *cards += worth_of_deal(end, round, seat, playouts, rng);
        *cost += own.map(|one| one.cost).sum::<f32>();
    }
    let [result, cards, cost] = sums?.map(|sum| sum.round() as i32);
    Some(Split { cards, play: -cost, rest: result - cards + cost })
}

/// The seat's mean margin when equal players play a finished round's cards.
fn worth_of_deal(
    end: &PublicView,
    round: &Round,
    seat: Seat,
    playouts: u32,
    rng: &mut FastRng,
) -> f32 {
    let (rules, models) = (end.rules(), SeatModels { nets: &NETS, styles: [EQUALS; 3] });
    let board = Board::new(rules, round.hand_size(), round.dealer().next().number());
    let hands = Seat::ALL.map(|seat| round.played_by(seat).bits());
    let margins = (0..playouts).map(|_| {
        let randoms = SharedRandoms::new(rng);
        let bid = models.choose(&board, hands[board.turn()], randoms.at(&board));
        models.play_out(board, hands, bid, &randoms).margin(seat.number().into())
    });
    margins.sum::<f32>() / playouts as f32 * f32::from(rules.multiplier(round.number()))
}
