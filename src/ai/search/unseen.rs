//! Deals the cards that a seat cannot see, uniformly among the deals that fit the voids shown.

use rand::Rng;

use super::board::{Action, Bits, Board, DECK, each};

pub type Hands = [Bits; 3];

/// Some cards to draw from.
struct Pile(Vec<Action>);

impl Pile {
    fn of(cards: Bits) -> Self {
        Self(each(cards).collect())
    }

    /// Draws `count` cards, leaving alone the `drawn` that were drawn just before.
    #[inline(always)]
    fn draw(&mut self, drawn: usize, count: usize, rng: &mut impl Rng) -> Bits {
        let mut hand = 0;
        for place in drawn..drawn + count {
            let offset = (u64::from(rng.next_u32()) * (self.0.len() - place) as u64) >> 32;
            self.0.swap(place, place + offset as usize);
            hand |= 1 << self.0[place];
        }
        hand
    }
}

pub struct Unseen {
    known: Hands,
    rivals: [usize; 2],
    holds: [usize; 2],
    /// The cards that only one rival may hold. Any card may also be undealt.
    own: [Pile; 2],
    shared: Pile,
    /// How many cards each rival gets from their own pile, with the running count of such deals.
    splits: Vec<([usize; 2], f64)>,
}

impl Unseen {
    /// For the seat on turn, which holds `hand`. `None` if no deal fits.
    pub fn new(board: &Board, hand: Bits) -> Option<Self> {
        let rivals = [1, 2].map(|places| (board.turn() + places) % 3);
        let [first, second] = rivals.map(|seat| board.unseen(hand) & !board.lacks(seat));
        let own = [Pile::of(first & !second), Pile::of(second & !first)];
        let shared = Pile::of(first & second);
        let holds = rivals.map(|seat| board.holds(seat));
        let (mut splits, mut deals) = (Vec::new(), 0.0);
        for a in 0..=holds[0].min(own[0].0.len()) {
            for b in 0..=holds[1].min(own[1].0.len()) {
                let (rest_a, rest_b, pool) = (holds[0] - a, holds[1] - b, shared.0.len());
                if rest_a + rest_b <= pool {
                    deals += ways(own[0].0.len(), a)
                        * ways(own[1].0.len(), b)
                        * ways(pool, rest_a)
                        * ways(pool - rest_a, rest_b);
                    splits.push(([a, b], deals));
                }
            }
        }
        let mut known = [0; 3];
        known[board.turn()] = hand;
        (deals > 0.0).then_some(Self { known, rivals, holds, own, shared, splits })
    }

    #[inline(always)]
    pub fn deal(&mut self, rng: &mut impl Rng) -> Hands {
        let deals = self.splits[self.splits.len() - 1].1;
        let random = f64::from(rng.next_u32()) / (1u64 << 32) as f64 * deals;
        let (split, _) = self.splits[self.splits.partition_point(|&(_, so_far)| so_far <= random)];
        let (mut hands, mut drawn) = (self.known, 0);
        for (n, from_own) in split.into_iter().enumerate() {
            let rest = self.holds[n] - from_own;
            hands[self.rivals[n]] =
                self.own[n].draw(0, from_own, rng) | self.shared.draw(drawn, rest, rng);
            drawn += rest;
        }
        hands
    }
}

/// Three fresh hands.
pub fn shuffle(size: u8, rng: &mut impl Rng) -> Hands {
    let (mut deck, size) = (Pile::of(DECK), usize::from(size));
    [0, 1, 2].map(|seat| deck.draw(seat * size, size, rng))
}

fn ways(of: usize, chosen: usize) -> f64 {
    (0..chosen).map(|n| (of - n) as f64 / (n + 1) as f64).product()
}
