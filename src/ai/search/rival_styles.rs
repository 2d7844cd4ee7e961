//! How each rival plays, judged from the finished rounds, in which all their cards were shown.

use rand::RngExt;

use super::{Bits, Features, Kind, NETS, Observation, PastMove, Scores, SeatModels, Style};
use crate::ai::FastRng;

/// The styles that a rival may have, each with its chance before any move is seen.
const STYLES: [(Style, f32); 10] = [
    (Style::new(Kind::Sound, 4.0), 0.1),
    (Style::new(Kind::Sound, 1.8), 0.17),
    (Style::new(Kind::Sound, 0.8), 0.1),
    (Style::new(Kind::Selfish, 4.0), 0.05),
    (Style::new(Kind::Selfish, 1.8), 0.18),
    (Style::new(Kind::Selfish, 0.8), 0.15),
    (Style::new(Kind::Selfish, 0.35), 0.05),
    (Style::new(Kind::Naive, 1.1), 0.11),
    (Style::new(Kind::Naive, 0.4), 0.08),
    (Style::new(Kind::Naive, 0.0), 0.01),
];
/// The sharpnesses in [`STYLES`] are for a round of this many cards.
const USUAL_SIZE: f32 = 7.0;
/// Real players stray further than one sharpness allows, so this share of moves is made less sharply.
const LOOSE_SHARE: f32 = 0.3;
const LOOSE_SHARPNESS: f32 = 0.25;
/// A rival's whole history counts as this many moves at most. No style fits a real player, and more
/// would settle on one of them, which guesses the cards worse than a mix does.
const MOST_EVIDENCE: f64 = 15.0;
/// The share of moves that no style explains. Without it one odd move could rule out the true style.
const RANDOM_SHARE: f32 = 0.005;

/// How a player of this kind scored their choices, if they held this hand and took the others to be like them.
pub fn scores_of(kind: Kind, past: &PastMove, hand: Bits) -> Scores {
    SeatModels { nets: &NETS, styles: [Style::new(kind, 1.0); 3] }.scores(&past.board, hand)
}

/// The chance that a player of this style, with these scores for this hand, makes this move.
pub fn likelihood(past: &PastMove, hand: Bits, scores: Scores, style: Style) -> f32 {
    let features = Features::new(&past.board, hand);
    let choice = features.choice_for(past.action);
    // The policy's scores are in points, and players stray from it by more points in a larger round.
    let size = if style.kind == Kind::Naive { USUAL_SIZE } else { past.board.size.into() };
    let sharpness = style.sharpness * USUAL_SIZE / size;
    let [close, loose] =
        [1.0, LOOSE_SHARPNESS].map(|times| scores.chances(times * sharpness).of(choice));
    let meant =
        (close + LOOSE_SHARE * (loose - close)) / features.equals(choice).count_ones() as f32;
    (1.0 - RANDOM_SHARE) * meant + RANDOM_SHARE / past.board.legal(hand).count_ones() as f32
}

/// For each seat, the chance of each of [`STYLES`].
#[derive(Clone, Copy)]
pub struct RivalStyles {
    me: usize,
    chances: [[f64; STYLES.len()]; 3],
}

impl RivalStyles {
    /// The chances before any move is seen.
    pub fn prior(seen: &Observation) -> Self {
        Self { me: seen.board.turn(), chances: [STYLES.map(|(_, prior)| prior.into()); 3] }
    }

    #[cfg(test)]
    pub fn sure_of(seen: &Observation, style: usize) -> Self {
        Self { chances: [std::array::from_fn(|n| (n == style).into()); 3], ..Self::prior(seen) }
    }

    pub fn infer(seen: &Observation) -> Self {
        let Self { me, mut chances } = Self::prior(seen);
        let weight = (MOST_EVIDENCE / (seen.earlier_moves.len() as f64 / 2.0)).min(1.0);
        let has_a_choice = |past: &&PastMove| past.board.legal(past.shown).count_ones() > 1;
        for past in seen.earlier_moves.iter().filter(has_a_choice) {
            let scores = [Kind::Sound, Kind::Selfish, Kind::Naive]
                .map(|kind| scores_of(kind, past, past.shown));
            let chances = &mut chances[past.board.turn()];
            for (chance, (style, _)) in chances.iter_mut().zip(STYLES) {
                let scores = scores[style.kind as usize];
                *chance *= f64::from(likelihood(past, past.shown, scores, style)).powf(weight);
            }
        }
        for chances in &mut chances {
            let sum: f64 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= sum);
        }
        Self { me, chances }
    }

    fn models(&self, mut pick: impl FnMut(usize) -> usize) -> SeatModels<'static> {
        let style = |seat| if seat == self.me { Style::BEST } else { STYLES[pick(seat)].0 };
        SeatModels { nets: &NETS, styles: [0, 1, 2].map(style) }
    }

    pub fn likeliest(&self) -> SeatModels<'static> {
        self.models(|seat| {
            let chances = self.chances[seat];
            (0..STYLES.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
        })
    }

    pub fn draw(&self, rng: &mut FastRng) -> SeatModels<'static> {
        self.models(|seat| {
            let mut rest: f64 = rng.random();
            let is_drawn = |chance: &f64| {
                rest -= chance;
                rest < 0.0
            };
            self.chances[seat].iter().position(is_drawn).unwrap_or(0)
        })
    }
}
