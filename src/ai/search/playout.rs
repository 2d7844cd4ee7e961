//! The two networks, the styles in which a seat may follow them, and playing a round to its end.

use std::sync::LazyLock;

use rand::Rng;

use super::{Action, Bits, Board, Hands, Kind, Net, Scores, Style};
use crate::ai::FastRng;

pub type Policy = Net<128, 96>;
pub type OpponentModel = Net<64, 32>;

pub struct Nets {
    /// Plays as a sound or a selfish player does. Its scores are in points of the round.
    pub policy: Policy,
    /// Imitates a naive player.
    pub opponent_model: OpponentModel,
}

pub static NETS: LazyLock<Nets> = LazyLock::new(|| Nets {
    policy: Net::from_bytes(include_bytes!("../weights/policy.bin")).expect("the policy's weights"),
    opponent_model: Net::from_bytes(include_bytes!("../weights/portrait.bin"))
        .expect("the model's weights"),
});

/// How each of the three seats is assumed to play.
#[derive(Clone, Copy)]
pub struct SeatModels<'a> {
    pub nets: &'a Nets,
    pub styles: [Style; 3],
}

impl SeatModels<'_> {
    #[inline(always)]
    pub fn kinds(&self) -> [Kind; 3] {
        self.styles.map(|style| style.kind)
    }

    /// The same seats, with the selfish ones spoiling bids too.
    ///
    /// A player's moves say little of whether they will when it matters, and it is safer to expect it.
    pub fn spoiling(self) -> Self {
        let spoiling = |style: Style| match style.kind {
            Kind::Selfish => Style { kind: Kind::Sound, ..style },
            _ => style,
        };
        Self { styles: self.styles.map(spoiling), ..self }
    }

    /// The scores that the seat on turn gives its choices.
    #[inline(always)]
    pub fn scores(&self, board: &Board, hand: Bits) -> Scores {
        if self.styles[board.turn()].kind == Kind::Naive {
            self.nets.opponent_model.scores(board, hand, [Kind::Naive; 3])
        } else {
            self.nets.policy.scores(board, hand, self.kinds())
        }
    }

    #[inline(always)]
    pub fn choose(&self, board: &Board, hand: Bits, random: u32) -> Action {
        let legal = board.legal(hand);
        if legal & (legal - 1) == 0 {
            return legal.trailing_zeros() as Action;
        }
        self.scores(board, hand).draw(self.styles[board.turn()].sharpness, random)
    }

    /// The end of the round after `first`. Each seat decides from its own hand alone.
    pub fn play_out(
        &self,
        board: Board,
        hands: Hands,
        first: Action,
        randoms: &SharedRandoms,
    ) -> Board {
        play_out(board, hands, first, |board, hands| {
            self.choose(board, hands[board.turn()], randoms.at(board))
        })
    }
}

/// The end of the round after `first`, with the other moves as `choose` makes them.
#[inline(always)]
pub fn play_out(
    mut board: Board,
    mut hands: Hands,
    first: Action,
    mut choose: impl FnMut(&Board, Hands) -> Action,
) -> Board {
    let mut action = first;
    loop {
        board.apply(action, &mut hands[board.turn()]);
        if board.is_over() {
            return board;
        }
        action = choose(&board, hands);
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
