//! Guesses at the rivals' cards, each as often as it explains their bids and plays.
//!
//! Uniform deals are weighed by the likelihood of what the rivals did, and a few are kept. Those
//! then wander (Metropolis sampling), which goes on finding good guesses late in a large round, where
//! hardly any uniform deal is one.

use std::collections::HashMap;

use rand::{Rng, RngExt};

use super::{
    Dice,
    board::{Bits, DECK, pick},
    rivals::{Rivals, likelihood},
    sight::Sight,
    style::{Company, Nets},
    unseen::{Hands, Unseen},
};

pub const WALKERS: usize = 32;
/// How many changes a walker tries between two of its guesses.
const STEPS: usize = 4;
/// A uniform deal that weighs less than this share of the best one is given up.
const NEGLIGIBLE: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct Guess<'a> {
    pub company: Company<'a>,
    pub hands: Hands,
    /// The likelihood of each seat's moves.
    fit: [f32; 3],
}

pub struct Guesses<'a> {
    sight: &'a Sight,
    unseen: Unseen,
    walkers: Vec<Guess<'a>>,
    drawn: usize,
    /// By seat, hand and style: the likelihood of that rival's first so many moves.
    known: HashMap<(u8, Bits, bool, u32), (f32, usize)>,
    /// How many positions the networks have scored.
    pub work: u32,
}

impl<'a> Guesses<'a> {
    /// Weighs `tries` uniform deals to start from. `None` if no deal fits the voids shown.
    pub fn new(
        nets: &'a Nets,
        sight: &'a Sight,
        rivals: &Rivals,
        tries: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let unseen = Unseen::new(&sight.board, sight.hand)?;
        let mut guesses =
            Self { sight, unseen, walkers: Vec::new(), drawn: 0, known: HashMap::new(), work: 0 };
        let (mut tried, mut sum, mut best) = (Vec::new(), 0.0, 0.0_f32);
        for _ in 0..tries {
            let (company, hands) = (rivals.draw(nets, dice), guesses.unseen.deal(dice));
            if let Some(guess) = guesses.weigh(company, hands, best * NEGLIGIBLE) {
                best = best.max(guess.weight());
                sum += guess.weight();
                tried.push((sum, guess));
            }
        }
        let offset: f32 = dice.random();
        for walker in 0..WALKERS {
            let mark = (walker as f32 + offset) / WALKERS as f32 * sum;
            let place = tried.partition_point(|&(so_far, _)| so_far < mark);
            guesses.walkers.push(tried.get(place).or(tried.last())?.1);
        }
        Some(guesses)
    }

    pub fn draw(&mut self, dice: &mut Dice) -> Guess<'a> {
        let walker = self.drawn % WALKERS;
        self.drawn += 1;
        let mut guess = self.walkers[walker];
        for step in 0..STEPS {
            let hands = match step {
                0 => self.unseen.deal(dice),
                1 => self.with_a_new_hand(guess.hands, dice),
                _ => self.with_a_swap(guess.hands, dice),
            };
            let least = guess.weight() * dice.random::<f32>();
            guess = self.weigh(guess.company, hands, least).unwrap_or(guess);
        }
        self.walkers[walker] = guess;
        guess
    }

    fn any_rival(&self, dice: &mut Dice) -> usize {
        (self.sight.board.turn() + dice.random_range(1..3)) % 3
    }

    /// One rival's hand, dealt again from itself and the undealt cards.
    fn with_a_new_hand(&self, mut hands: Hands, dice: &mut Dice) -> Hands {
        let (board, seat) = (&self.sight.board, self.any_rival(dice));
        hands[seat] = 0;
        for _ in 0..board.holds(seat) {
            let free = DECK & !(hands[0] | hands[1] | hands[2] | board.played | board.lacks(seat));
            hands[seat] |= 1 << pick(free, dice.next_u32());
        }
        hands
    }

    /// One card of a rival's, exchanged for any other unseen one if the voids allow.
    fn with_a_swap(&self, mut hands: Hands, dice: &mut Dice) -> Hands {
        let (board, seat) = (&self.sight.board, self.any_rival(dice));
        let other = 3 - seat - board.turn();
        let elsewhere = DECK & !(self.sight.hand | hands[seat] | board.played | board.lacks(seat));
        if hands[seat] == 0 || elsewhere == 0 {
            return hands;
        }
        let [given, got] = [hands[seat], elsewhere].map(|set| 1 << pick(set, dice.next_u32()));
        if hands[other] & got == 0 {
            hands[seat] ^= given | got;
        } else if given & board.lacks(other) == 0 {
            hands[seat] ^= given | got;
            hands[other] ^= given | got;
        }
        hands
    }

    /// `None` as soon as the guess is seen to weigh less than `least`.
    fn weigh(&mut self, company: Company<'a>, hands: Hands, least: f32) -> Option<Guess<'a>> {
        let me = self.sight.board.turn();
        let key = |seat: usize| {
            let style = company.styles[seat];
            (seat as u8, hands[seat], style.is_naive, style.sharpness.to_bits())
        };
        let rivals = [(me + 1) % 3, (me + 2) % 3];
        let (mut guess, mut weighed) = (Guess { company, hands, fit: [1.0; 3] }, [0; 3]);
        for seat in rivals {
            (guess.fit[seat], weighed[seat]) =
                self.known.get(&key(seat)).copied().unwrap_or((1.0, 0));
        }
        let before = weighed;
        for (number, deed) in self.sight.deeds.iter().enumerate() {
            let seat = deed.board.turn();
            if guess.weight() < least {
                break;
            } else if number >= weighed[seat] {
                let hand = hands[seat] | deed.shown;
                let scores = company.scores(&deed.board, hand);
                guess.fit[seat] *= likelihood(deed, hand, scores, company.styles[seat].sharpness);
                weighed[seat] = number + 1;
                self.work += 1;
            }
        }
        for seat in rivals.into_iter().filter(|&seat| weighed[seat] != before[seat]) {
            self.known.insert(key(seat), (guess.fit[seat], weighed[seat]));
        }
        (guess.weight() >= least).then_some(guess)
    }
}

impl Guess<'_> {
    fn weight(&self) -> f32 {
        self.fit[0] * self.fit[1] * self.fit[2]
    }
}
