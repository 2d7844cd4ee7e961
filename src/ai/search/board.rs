//! The public side of a round in a few dozen bytes, for searches that play millions of moves.
//!
//! It repeats the rules of [`crate::game`] without their checks, and a test checks that the two agree.
//! It holds no hands, so code that is given a board and one hand cannot see another.

use std::hint::select_unpredictable as select;

use crate::game::{Call, Card, Cards, Move, Play, Rules, Sixes, points};

/// A set of cards or of actions, a bit each.
pub type Bits = u64;
/// A bid's number, or a card's bit. A wild six's own bit plays it as blank, and its bit in [`TAKES`] as take.
pub type Action = u8;

pub const DECK: Bits = Cards::DECK.bits();
pub const SIXES: Bits = Cards::SIXES.bits();
pub const TAKES: Bits = SIXES << TAKE;
pub const TRUMP: usize = 3;
pub const NO_SUIT: usize = 4;
const TAKE: u8 = 36;
const RANKS: u8 = 9;
/// In points a trick. See [`Board::overbid_penalty`].
const OVERBID_PENALTY: f32 = 5.0;

/// A card's strength in a trick. Within trumps and the led suit, its rank is added.
pub mod power {
    pub const LED: u8 = 1;
    pub const TRUMP: u8 = 16;
    pub const TAKE: u8 = 32;
}

#[inline(always)]
pub const fn suit_cards(suit: usize) -> Bits {
    0x1ff << (RANKS as usize * suit) & DECK
}

/// The card that an action plays, as a set.
#[inline(always)]
pub fn card_of(action: Action) -> Bits {
    1 << select(action >= TAKE, action.wrapping_sub(TAKE), action)
}

/// The members of a set, lowest first.
#[inline(always)]
pub fn each(mut set: Bits) -> impl Iterator<Item = Action> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as Action;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

/// The member of a set that a random number picks.
#[inline(always)]
pub fn pick(set: Bits, random: u32) -> Action {
    let place = ((u64::from(random) * u64::from(set.count_ones())) >> 32) as u32;
    // A loop over the members would mispredict its end at every move of a search.
    let below = |byte: u32| (set & ((1 << (8 * byte)) - 1)).count_ones();
    let byte: u32 = [1, 2, 3, 4, 5].map(|byte| u32::from(below(byte) <= place)).iter().sum();
    let members = &MEMBERS[usize::from((set >> (8 * byte)) as u8)];
    8 * byte as u8 + members[(place - below(byte)) as usize % 8]
}

/// The set bits of each byte, in order.
static MEMBERS: [[u8; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0_usize);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        entry += 1;
    }
    table
};

pub fn action_of(choice: Move) -> Action {
    match choice {
        Move::Bid(bid) => bid,
        Move::Play(Play { card, call }) => {
            let bit = Cards::from(card).bits().trailing_zeros() as Action;
            if call == Some(Call::Take) { bit + TAKE } else { bit }
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub wild: bool,
    pub must_trump: bool,
    pub size: u8,
    /// The tricks that are not complete.
    pub left: u8,
    turn: u8,
    pub bids_made: u8,
    pub bids: [u8; 3],
    pub taken: [u8; 3],
    pub played: Bits,
    /// The cards that have taken a trick.
    pub winners: Bits,
    /// The suits that each seat has shown it lacks, a bit each.
    pub voids: [u8; 3],
    pub trumps_played: [u8; 3],
    /// By seat and suit: how it last played that suit, or 0. See [`Board::signal`].
    pub signals: [[u8; NO_SUIT + 1]; 3],
    pub on_table: u8,
    led: u8,
    /// The [`power`] of the trick's best card so far.
    pub best: u8,
    pub best_card: Bits,
    taker: u8,
}

impl Board {
    pub fn new(rules: Rules, size: u8, first_bidder: u8) -> Self {
        Self {
            wild: rules.sixes == Sixes::Wild,
            must_trump: rules.must_trump,
            size,
            left: size,
            turn: first_bidder,
            led: NO_SUIT as u8,
            taker: first_bidder,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn turn(&self) -> usize {
        self.turn.into()
    }

    #[inline(always)]
    pub fn led(&self) -> usize {
        self.led.into()
    }

    /// The seat whose card is best so far.
    #[inline(always)]
    pub fn taker(&self) -> usize {
        self.taker.into()
    }

    #[inline(always)]
    pub fn is_bidding(&self) -> bool {
        self.bids_made < 3
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    #[inline(always)]
    pub fn wild_cards(&self) -> Bits {
        if self.wild { SIXES } else { 0 }
    }

    /// How many cards a seat still holds.
    pub fn holds(&self, seat: usize) -> usize {
        let places_back = (self.turn() + 2 - seat) % 3;
        usize::from(self.left) - usize::from(places_back < self.on_table.into())
    }

    /// The cards that a seat has shown it cannot hold.
    pub fn lacks(&self, seat: usize) -> Bits {
        let suits = each(self.voids[seat].into()).map(|suit| suit_cards(suit.into()));
        suits.fold(0, |all, suit| all | suit) & !self.wild_cards()
    }

    /// The cards that the holder of `hand` has not seen.
    #[inline(always)]
    pub fn unseen(&self, hand: Bits) -> Bits {
        DECK & !hand & !self.played
    }

    /// The actions open to the seat on turn, which holds `hand`.
    #[inline(always)]
    pub fn legal(&self, hand: Bits) -> Bits {
        if self.is_bidding() {
            return (2 << self.size) - 1;
        }
        let followers = hand & suit_cards(self.led()) & !self.wild_cards();
        let trumps = hand & suit_cards(TRUMP);
        let must_trump = self.must_trump & (trumps != 0) & (self.led() != NO_SUIT);
        let due = select(followers != 0, followers, select(must_trump, trumps, hand));
        due | hand & SIXES | (hand & self.wild_cards()) << TAKE
    }

    /// The legal actions, keeping one of each run of equivalent cards: those with only `gone` ones between them.
    #[inline(always)]
    pub fn choices(&self, hand: Bits, gone: Bits) -> Bits {
        let legal = self.legal(hand);
        if self.is_bidding() {
            return legal;
        }
        let (ranked, gone) = (legal & DECK & !SIXES, gone & !self.best_card & !SIXES);
        // The carry runs from each card through the gone ones above it, and stops at a six's bit.
        let next_live = (gone + (ranked << 1 & gone)) & !gone | ranked << 1;
        let second_six = (SIXES & (SIXES - 1)) | (TAKES & (TAKES - 1));
        let twins = if self.wild && hand & SIXES == SIXES { second_six } else { 0 };
        legal & !(ranked & next_live) & !twins
    }

    /// The suit of a play, or [`NO_SUIT`] for a wild six.
    #[inline(always)]
    pub fn suit_of(&self, play: Action) -> usize {
        select(card_of(play) & self.wild_cards() != 0, NO_SUIT, (play / RANKS).into())
    }

    /// The [`power`] that a play would have in this trick.
    #[inline(always)]
    pub fn power_of(&self, play: Action) -> u8 {
        let (suit, rank) = (self.suit_of(play), play % RANKS);
        let follows = (suit != NO_SUIT) & ((suit == self.led()) | (self.led() == NO_SUIT));
        let plain = select(follows, power::LED + rank, 0);
        select(play >= TAKE, power::TAKE, select(suit == TRUMP, power::TRUMP + rank, plain))
    }

    /// Makes a legal move for the seat on turn, and takes its card out of `hand`.
    #[inline(always)]
    pub fn apply(&mut self, action: Action, hand: &mut Bits) {
        let seat = self.turn();
        self.turn = [1, 2, 0][seat];
        if self.is_bidding() {
            self.bids[seat] = action;
            self.bids_made += 1;
            return;
        }
        let (card, suit, power) = (card_of(action), self.suit_of(action), self.power_of(action));
        *hand &= !card;
        self.played |= card;
        self.trumps_played[seat] += u8::from(suit == TRUMP);
        self.signal(seat, action, suit, power);
        self.led = select(self.led() == NO_SUIT, suit as u8, self.led);
        let shows_a_void = (suit != self.led()) & (card & SIXES == 0);
        let lacks_trumps = self.must_trump & (suit != TRUMP);
        self.voids[seat] |=
            select(shows_a_void, 1 << self.led | u8::from(lacks_trumps) << TRUMP, 0);
        // Of two takes the later wins.
        let is_best = power >= self.best;
        self.best = self.best.max(power);
        self.best_card = select(is_best, card, self.best_card);
        self.taker = select(is_best, seat as u8, self.taker);
        self.on_table += 1;
        if self.on_table == 3 {
            self.taken[self.taker()] += 1;
            self.winners |= self.best_card;
            self.left -= 1;
            self.turn = self.taker;
            (self.on_table, self.led, self.best, self.best_card) = (0, NO_SUIT as u8, 0, 0);
        }
    }

    /// Notes what a play says of the rest of its suit, as a number from 1 to 16: whether it led, won
    /// so far, lost or was off suit, whether it was a high card, and whether its player wanted a trick.
    #[inline(always)]
    fn signal(&mut self, seat: usize, play: Action, suit: usize, power: u8) {
        let number = |way: u8, is_high: bool| {
            1 + 4 * way + 2 * u8::from(is_high) + u8::from(self.taken[seat] < self.bids[seat])
        };
        let followed = select(suit == self.led(), 1 + u8::from(power < self.best), 3);
        let way = select(self.led() == NO_SUIT, 0, followed);
        let (own, low_loser) = (number(way, play % RANKS > 4), number(2, false));
        // To throw a card away where a trump would win is much like following with a low trump.
        let could_ruff = (way == 3) & (self.best < power::TRUMP) & (card_of(play) & SIXES == 0);
        self.signals[seat][select(could_ruff, TRUMP, NO_SUIT)] = low_loser;
        self.signals[seat][suit] = own;
    }

    /// A seat's points for the finished round, before any tripling.
    #[inline(always)]
    pub fn points(&self, seat: usize) -> f32 {
        points(self.bids[seat], self.taken[seat]).into()
    }

    /// A seat's points less the mean of the others'.
    pub fn margin(&self, seat: usize) -> f32 {
        self.points(seat) - (self.points((seat + 1) % 3) + self.points((seat + 2) % 3)) / 2.0
    }

    /// What a bid is charged for each trick but the first by which the seat fell short of it.
    ///
    /// It keeps the computer from bluffing. A huge bid on a weak hand pays against programs that
    /// believe it, but would not against people, and would make a bad hint.
    pub fn overbid_penalty(&self, seat: usize) -> f32 {
        OVERBID_PENALTY * f32::from(self.bids[seat].saturating_sub(self.taken[seat] + 1))
    }

    pub fn move_of(&self, action: Action) -> Move {
        if self.is_bidding() {
            return Move::Bid(action);
        }
        let card: Card = Cards::from_bits(card_of(action)).into_iter().next().expect("a card");
        let call = if action >= TAKE { Call::Take } else { Call::Blank };
        Move::Play(Play { card, call: (self.suit_of(action) == NO_SUIT).then_some(call) })
    }
}
