//! How each rival plays, judged from the finished rounds, in which all their cards came to light.

use rand::RngExt;

use super::{
    Dice,
    board::Bits,
    features::Features,
    net::Scores,
    sight::{Deed, Sight},
    style::{Company, Nets, Style},
};

const fn style(is_naive: bool, sharpness: f32) -> Style {
    Style { is_naive, sharpness }
}

/// The styles that a rival may have, each with its chance before any move is seen.
const STYLES: [(Style, f32); 7] = [
    (style(false, 1.0), 0.15),
    (style(false, 0.45), 0.3),
    (style(false, 0.2), 0.2),
    (style(true, 1.35), 0.15),
    (style(true, 0.9), 0.1),
    (style(true, 0.45), 0.09),
    (style(true, 0.0), 0.01),
];
/// The share of moves that no style explains. Without it one odd move would rule out the truth.
const WHIM: f32 = 0.01;

/// The chance that a player of this sharpness, with these scores for this hand, makes this move.
pub fn likelihood(deed: &Deed, hand: Bits, scores: Scores, sharpness: f32) -> f32 {
    let features = Features::new(&deed.board, hand);
    let choice = features.choice_for(deed.action);
    let meant = scores.chances(sharpness).of(choice) / features.equals(choice).count_ones() as f32;
    (1.0 - WHIM) * meant + WHIM / deed.board.legal(hand).count_ones() as f32
}

/// For each seat, the chance of each of [`STYLES`].
#[derive(Clone, Copy)]
pub struct Rivals {
    me: usize,
    chances: [[f64; STYLES.len()]; 3],
}

impl Rivals {
    /// As at the start of a match.
    pub fn unread(sight: &Sight) -> Self {
        Self { me: sight.board.turn(), chances: [STYLES.map(|(_, prior)| prior.into()); 3] }
    }

    #[cfg(test)]
    pub fn sure_of(sight: &Sight, style: usize) -> Self {
        Self { chances: [std::array::from_fn(|n| (n == style).into()); 3], ..Self::unread(sight) }
    }

    pub fn read(nets: &Nets, sight: &Sight) -> Self {
        let Self { me, mut chances } = Self::unread(sight);
        for deed in &sight.earlier_deeds {
            let scores = [false, true].map(|is_naive| {
                let company = Company { nets, styles: [style(is_naive, 1.0); 3] };
                company.scores(&deed.board, deed.shown)
            });
            let chances = &mut chances[deed.board.turn()];
            for (chance, (style, _)) in chances.iter_mut().zip(STYLES) {
                let scores = scores[usize::from(style.is_naive)];
                *chance *= f64::from(likelihood(deed, deed.shown, scores, style.sharpness));
            }
            let sum: f64 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= sum);
        }
        Self { me, chances }
    }

    fn company<'a>(&self, nets: &'a Nets, mut pick: impl FnMut(usize) -> usize) -> Company<'a> {
        let style = |seat| if seat == self.me { Style::BEST } else { STYLES[pick(seat)].0 };
        Company { nets, styles: [0, 1, 2].map(style) }
    }

    pub fn likeliest<'a>(&self, nets: &'a Nets) -> Company<'a> {
        self.company(nets, |seat| {
            let chances = self.chances[seat];
            (0..STYLES.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
        })
    }

    pub fn draw<'a>(&self, nets: &'a Nets, dice: &mut Dice) -> Company<'a> {
        self.company(nets, |seat| {
            let mut rest: f64 = dice.random();
            let is_drawn = |chance: &f64| {
                rest -= chance;
                rest < 0.0
            };
            self.chances[seat].iter().position(is_drawn).unwrap_or(0)
        })
    }
}
