//! Ways of playing: what the expert takes its rivals for, and how it plays a round out in thought.

use std::sync::LazyLock;

use rand::Rng;

use super::{
    Dice,
    board::{Action, Bits, Board},
    net::{Net, Scores},
    unseen::Hands,
};

pub type Policy = Net<96, 64>;
pub type Portrait = Net<48, 32>;

pub struct Nets {
    /// Plays for its own points less the others' mean.
    pub policy: Policy,
    /// Imitates a naive player, who seeks their own points and expects no plan of anyone.
    pub portrait: Portrait,
}

pub static NETS: LazyLock<Nets> = LazyLock::new(|| Nets {
    policy: Net::from_bytes(include_bytes!("weights/policy.bin")).expect("the policy's weights"),
    portrait: Net::from_bytes(include_bytes!("weights/portrait.bin")).expect("the portrait's"),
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

/// The three seats' styles.
#[derive(Clone, Copy)]
pub struct Company<'a> {
    pub nets: &'a Nets,
    pub styles: [Style; 3],
}

impl Company<'_> {
    #[inline(always)]
    pub fn naive(&self) -> [bool; 3] {
        self.styles.map(|style| style.is_naive)
    }

    /// What the seat on turn thinks of its choices.
    #[inline(always)]
    pub fn scores(&self, board: &Board, hand: Bits) -> Scores {
        if self.styles[board.turn()].is_naive {
            self.nets.portrait.scores(board, hand, [true; 3])
        } else {
            self.nets.policy.scores(board, hand, self.naive())
        }
    }

    #[inline(always)]
    pub fn choose(&self, board: &Board, hand: Bits, lot: u32) -> Action {
        let legal = board.legal(hand);
        if legal & (legal - 1) == 0 {
            return legal.trailing_zeros() as Action;
        }
        let (scores, style) = (self.scores(board, hand), self.styles[board.turn()]);
        if style == Style::BEST { scores.best() } else { scores.chances(style.sharpness).draw(lot) }
    }

    /// The end of the round after `first`. Each seat decides from its own hand alone.
    pub fn play_out(
        &self,
        mut board: Board,
        mut hands: Hands,
        first: Action,
        luck: &Luck,
    ) -> Board {
        let mut action = first;
        loop {
            board.apply(action, &mut hands[board.turn()]);
            if board.is_over() {
                return board;
            }
            action = self.choose(&board, hands[board.turn()], luck.at(&board));
        }
    }
}

/// A random number for each move of a round. Choices that are compared meet the same luck.
pub struct Luck([[u32; 3]; 12]);

impl Luck {
    pub fn new(dice: &mut Dice) -> Self {
        Self([[(); 3]; 12].map(|trick| trick.map(|()| dice.next_u32())))
    }

    #[inline(always)]
    pub fn at(&self, board: &Board) -> u32 {
        self.0[if board.is_bidding() { 0 } else { board.left.into() }][board.turn()]
    }
}
