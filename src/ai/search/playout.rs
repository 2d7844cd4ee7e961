//! The two networks, the styles in which a seat may follow them, and playing a round to its end.

use std::sync::LazyLock;

use rand::Rng;

use super::{Action, Bits, Board, Hands, Net, net::Scores};
use crate::ai::FastRng;

pub type Policy = Net<96, 64>;
pub type OpponentModel = Net<48, 32>;

pub struct Nets {
    /// Plays for its own points less the others' mean.
    pub policy: Policy,
    /// Imitates a naive player, who seeks only their own points and assumes that others play at random.
    pub opponent_model: OpponentModel,
}

pub static NETS: LazyLock<Nets> = LazyLock::new(|| Nets {
    policy: Net::from_bytes(include_bytes!("../weights/policy.bin")).expect("the policy's weights"),
    opponent_model: Net::from_bytes(include_bytes!("../weights/portrait.bin"))
        .expect("the model's weights"),
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub is_naive: bool,
    /// How closely the player follows their network: 0 is at random.
    pub sharpness: f32,
}

impl Style {
    /// Always the policy's first choice.
    pub const BEST: Self = Self { is_naive: false, sharpness: f32::INFINITY };
}

/// How each of the three seats is assumed to play.
#[derive(Clone, Copy)]
pub struct SeatModels<'a> {
    pub nets: &'a Nets,
    pub styles: [Style; 3],
}

impl SeatModels<'_> {
    #[inline(always)]
    pub fn naive(&self) -> [bool; 3] {
        self.styles.map(|style| style.is_naive)
    }

    /// The scores that the seat on turn gives its choices.
    #[inline(always)]
    pub fn scores(&self, board: &Board, hand: Bits) -> Scores {
        if self.styles[board.turn()].is_naive {
            self.nets.opponent_model.scores(board, hand, [true; 3])
        } else {
            self.nets.policy.scores(board, hand, self.naive())
        }
    }

    #[inline(always)]
    pub fn choose(&self, board: &Board, hand: Bits, random: u32) -> Action {
        let legal = board.legal(hand);
        if legal & (legal - 1) == 0 {
            return legal.trailing_zeros() as Action;
        }
        let (scores, style) = (self.scores(board, hand), self.styles[board.turn()]);
        if style == Style::BEST {
            scores.best()
        } else {
            scores.chances(style.sharpness).draw(random)
        }
    }

    /// The end of the round after `first`. Each seat decides from its own hand alone.
    pub fn play_out(
        &self,
        mut board: Board,
        mut hands: Hands,
        first: Action,
        randoms: &SharedRandoms,
    ) -> Board {
        let mut action = first;
        loop {
            board.apply(action, &mut hands[board.turn()]);
            if board.is_over() {
                return board;
            }
            action = self.choose(&board, hands[board.turn()], randoms.at(&board));
        }
    }
}

/// A random number for each move of a round. Choices that are compared share one set, to reduce noise.
pub struct SharedRandoms([[u32; 3]; 12]);

impl SharedRandoms {
    pub fn new(rng: &mut FastRng) -> Self {
        Self([[(); 3]; 12].map(|trick| trick.map(|()| rng.next_u32())))
    }

    #[inline(always)]
    pub fn at(&self, board: &Board) -> u32 {
        self.0[if board.is_bidding() { 0 } else { board.left.into() }][board.turn()]
    }
}
