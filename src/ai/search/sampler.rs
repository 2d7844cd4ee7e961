//! Samples the rivals' hands, in proportion to how likely they make the rivals' bids and plays.
//!
//! Uniform deals are weighed by that likelihood, and a few are kept to start Metropolis chains. The
//! chains still find likely deals late in a large round, where hardly any uniform deal is likely.

use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::{
    Bits, Hands, Kind, Observation, RivalStyles, SeatModels, Unseen,
    board::pick,
    rival_styles::{likelihood, scores_of},
};
use crate::ai::FastRng;

pub const CHAINS: usize = 32;
/// How many changes a chain tries between two of its samples, for each card of a full hand.
const STEPS_PER_CARD: u8 = 2;
/// A uniform deal that weighs less than this share of the best one is dropped.
const NEGLIGIBLE: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct Sample {
    pub models: SeatModels<'static>,
    pub hands: Hands,
    /// The likelihood of each seat's moves.
    likelihoods: [f32; 3],
}

pub struct DealSampler<'a> {
    seen: &'a Observation,
    rivals: RivalStyles,
    unseen: Unseen,
    chains: Vec<Sample>,
    drawn: usize,
    /// By seat, hand and style: the likelihood of that rival's first so many moves.
    cache: FxHashMap<(u8, Bits, Kind, u32), (f32, usize)>,
    /// How many positions the networks have scored.
    pub work: u32,
}

impl<'a> DealSampler<'a> {
    /// Weighs `tries` uniform deals to start from. `None` if no deal fits the voids shown.
    pub fn new(
        seen: &'a Observation,
        rivals: &RivalStyles,
        tries: usize,
        rng: &mut FastRng,
    ) -> Option<Self> {
        let unseen = Unseen::new(&seen.board, seen.hand)?;
        let mut sampler = Self {
            seen,
            rivals: *rivals,
            unseen,
            chains: Vec::new(),
            drawn: 0,
            cache: FxHashMap::default(),
            work: 0,
        };
        let (mut tried, mut sum, mut best) = (Vec::new(), 0.0, 0.0_f32);
        for _ in 0..tries {
            let (models, hands) = (rivals.draw(rng), sampler.unseen.deal(rng));
            if let Some(sample) = sampler.weigh(models, hands, best * NEGLIGIBLE) {
                best = best.max(sample.weight());
                sum += sample.weight();
                tried.push((sum, sample));
            }
        }
        let offset: f32 = rng.random();
        for chain in 0..CHAINS {
            let mark = (chain as f32 + offset) / CHAINS as f32 * sum;
            let place = tried.partition_point(|&(so_far, _)| so_far < mark);
            sampler.chains.push(tried.get(place).or(tried.last())?.1);
        }
        Some(sampler)
    }

    pub fn draw(&mut self, rng: &mut FastRng) -> Sample {
        let chain = self.drawn % CHAINS;
        self.drawn += 1;
        let mut sample = self.chains[chain];
        for step in 0..=STEPS_PER_CARD * self.seen.board.size {
            let Sample { mut models, mut hands, .. } = sample;
            match step {
                0 => hands = self.unseen.deal(rng),
                1 => hands = self.with_new_hand(hands, rng),
                2 => {
                    let seat = self.any_rival(rng);
                    models.styles[seat] = self.rivals.draw(rng).styles[seat];
                }
                _ => hands = self.with_swap(hands, rng),
            }
            let least = sample.weight() * rng.random::<f32>();
            sample = self.weigh(models, hands, least).unwrap_or(sample);
        }
        self.chains[chain] = sample;
        sample
    }

    fn any_rival(&self, rng: &mut FastRng) -> usize {
        (self.seen.board.turn() + rng.random_range(1..3)) % 3
    }

    /// One rival's hand, dealt again from itself and the undealt cards.
    fn with_new_hand(&self, mut hands: Hands, rng: &mut FastRng) -> Hands {
        let (board, seat) = (&self.seen.board, self.any_rival(rng));
        hands[seat] = 0;
        for _ in 0..board.holds(seat) {
            let free = board.unseen(hands[0] | hands[1] | hands[2]) & !board.lacks(seat);
            hands[seat] |= 1 << pick(free, rng.next_u32());
        }
        hands
    }

    /// One card of a rival's, exchanged for any other unseen one if the voids allow.
    fn with_swap(&self, mut hands: Hands, rng: &mut FastRng) -> Hands {
        let (board, seat) = (&self.seen.board, self.any_rival(rng));
        let other = 3 - seat - board.turn();
        let elsewhere = board.unseen(self.seen.hand | hands[seat]) & !board.lacks(seat);
        if hands[seat] == 0 || elsewhere == 0 {
            return hands;
        }
        let [given, got] = [hands[seat], elsewhere].map(|cards| 1 << pick(cards, rng.next_u32()));
        if hands[other] & got == 0 {
            hands[seat] ^= given | got;
        } else if given & board.lacks(other) == 0 {
            hands[seat] ^= given | got;
            hands[other] ^= given | got;
        }
        hands
    }

    /// `None` as soon as the sample is seen to weigh less than `least`.
    fn weigh(&mut self, models: SeatModels<'static>, hands: Hands, least: f32) -> Option<Sample> {
        let me = self.seen.board.turn();
        let key = |seat: usize| {
            let style = models.styles[seat];
            (seat as u8, hands[seat], style.kind, style.sharpness.to_bits())
        };
        let rivals = [(me + 1) % 3, (me + 2) % 3];
        let (mut sample, mut weighed) = (Sample { models, hands, likelihoods: [1.0; 3] }, [0; 3]);
        for seat in rivals {
            (sample.likelihoods[seat], weighed[seat]) =
                self.cache.get(&key(seat)).copied().unwrap_or((1.0, 0));
        }
        let before = weighed;
        for (number, past) in self.seen.moves.iter().enumerate() {
            let seat = past.board.turn();
            if sample.weight() < least {
                break;
            } else if number >= weighed[seat] {
                let (hand, style) = (hands[seat] | past.shown, models.styles[seat]);
                let scores = scores_of(style.kind, past, hand);
                sample.likelihoods[seat] *= likelihood(past, hand, scores, style);
                weighed[seat] = number + 1;
                self.work += 1;
            }
        }
        for seat in rivals.into_iter().filter(|&seat| weighed[seat] != before[seat]) {
            self.cache.insert(key(seat), (sample.likelihoods[seat], weighed[seat]));
        }
        (sample.weight() >= least).then_some(sample)
    }
}

impl Sample {
    fn weight(&self) -> f32 {
        self.likelihoods[0] * self.likelihoods[1] * self.likelihoods[2]
    }
}
