//! A network's input: for a position or a move, the rows of its embedding tables to add up.
//!
//! Cards are described by their place among the cards of their suit that are still live (unplayed),
//! and the plain suits share their rows. So a king whose ace has gone counts as an ace, whatever its suit.

use super::{
    board::{Action, Bits, Board, NO_SUIT, SIXES, TAKES, TRUMP, card_of, each, power, suit_cards},
    style::Kind,
};

/// Lays tables end to end. Each becomes a function from its coordinates, capped, to a row.
macro_rules! tables {
    ($total:ident from $start:expr;) => { pub const $total: usize = $start; };
    ($total:ident from $start:expr; $name:ident($($axis:ident: $size:literal),+) $($rest:tt)*) => {
        #[inline(always)]
        fn $name($($axis: usize),+) -> Row {
            let mut cell = 0;
            $(cell = cell * $size + $axis.min($size - 1);)+
            ($start + cell) as Row
        }
        tables!($total from $start + cells(&[$($size),+]); $($rest)*);
    };
}

const fn cells(axes: &[usize]) -> usize {
    match axes {
        [] => 1,
        [first, rest @ ..] => *first * cells(rest),
    }
}

pub type Row = u16;

tables! { POSITION_ROWS from 0;
    holding(is_trump: 2, pattern: 512)
    suit_state(is_trump: 2, voids: 4, own: 4, unseen: 4)
    suit_with_six(six: 3, own: 4, voids: 4)
    need_and_left(seat: 3, need: 11, left: 12)
    stake(seat: 3, bid: 9, trumps_played: 4)
    slack_and_stage(slack: 9, stage: 6)
    size_and_stage(size: 12, stage: 6)
    trick(on_table: 3, is_last_best: 2, led: 3, best: 4, higher: 3)
    sixes(rules: 4, own: 3, unseen: 3)
    players(is_selfish: 2, next: 3, last: 3, stage: 4)
    trump_signal(seat: 2, signal: 18, unseen: 4)
    all_needs(own: 5, next: 5, last: 5)
    trumps_and_need(trumps: 9, need: 11)
}

tables! { MOVE_ROWS from 0;
    rank_among_unseen(is_trump: 2, higher: 8, lower: 8)
    rank_in_hand(role: 8, higher: 4, lower: 4)
    role_and_need(role: 8, on_table: 3, is_best: 2, need: 6)
    danger(is_trump: 2, to_come: 3, voids: 4, trump_voids: 4, higher: 3)
    what_remains(is_trump: 2, pattern: 512)
    rivals_needs(on_table: 3, is_best: 2, next: 5, last: 5)
    lateness(role: 8, is_best: 2, left: 7)
    its_suit(role: 8, six: 3, voids: 4)
    rival_signal(seat: 2, is_to_come: 2, is_trump: 2, signal: 18, higher: 3)
    odds(is_trump: 2, to_come: 3, size: 6, in_suit: 4, higher: 3)
    bid_and_size(bid: 12, size: 12)
    bid_alone(bid: 12)
    any_bid(only: 1)
    bid_and_strength(excess: 20, size: 4)
    bid_and_others(excess: 15, stage: 3)
    bid_and_trumps(excess: 11, rules: 4)
}

/// A suit's bits times this are those ranks in every suit.
const EACH_SUIT: Bits = 1 | 1 << 9 | 1 << 18 | 1 << 27;
const POSITION_FEATURES: usize = 26;
const MOVE_FEATURES: usize = 11;

/// For four ranks: which of the live ones are held, packed, by `live << 4 | held`.
static PACKED: [u8; 256] = {
    let (mut table, mut entry) = ([0; 256], 0_usize);
    while entry < 256 * 4 {
        let (live, held, rank) = (entry >> 6, entry >> 2 & 15, entry & 3);
        let place = (live & ((1 << rank) - 1)).count_ones();
        table[entry >> 2] |= (((live & held) >> rank & 1) as u8) << place;
        entry += 1;
    }
    table
};

#[inline(always)]
fn count(cards: Bits) -> usize {
    cards.count_ones() as usize
}

/// A position as the seat on turn sees it.
pub struct Features<'a> {
    board: &'a Board,
    hand: Bits,
    unseen: Bits,
    /// This seat and the two after it.
    seats: [usize; 3],
    /// 0 before the bid, 1 past it, 2 if it is out of reach, and from 3 the tricks still needed.
    needs: [usize; 3],
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, hand: Bits) -> Self {
        let seats = [[0, 1, 2], [1, 2, 0], [2, 0, 1]][board.turn()];
        let need = |place: usize| {
            let (bid, taken) = (board.bids[seats[place]], board.taken[seats[place]]);
            if board.is_bidding() && (place == 0 || place + usize::from(board.bids_made) < 3) {
                0
            } else if taken > bid {
                1
            } else if bid - taken > board.left {
                2
            } else {
                usize::from(3 + bid - taken)
            }
        };
        let needs = [need(0), need(1), need(2)];
        Self { board, hand, unseen: board.unseen(hand), seats, needs }
    }

    /// The legal actions. Cards with no live card between them count as one.
    #[inline(always)]
    pub fn choices(&self) -> Bits {
        self.board.choices(self.hand, self.board.played)
    }

    /// The choice that stands for a legal action.
    #[inline(always)]
    pub fn choice_for(&self, action: Action) -> Action {
        let is_wild = !self.board.is_bidding() && self.board.suit_of(action) == NO_SUIT;
        let same_kind = if is_wild { SIXES | TAKES } else { Bits::MAX };
        (self.choices() & same_kind & ((2 << action) - 1)).ilog2() as Action
    }

    /// The legal actions that a choice stands for.
    pub fn equals(&self, choice: Action) -> Bits {
        let legal = each(self.board.legal(self.hand));
        legal.filter(|&other| self.choice_for(other) == choice).map(|other| 1 << other).sum()
    }

    /// A bit for each live card of the suit from the seven up, set if it is in `hand`, after a leading 1.
    #[inline(always)]
    fn pattern(&self, suit: usize, hand: Bits) -> usize {
        let seven = 9 * suit + 1;
        let (live, held) = (((hand | self.unseen) >> seven) as u8, (hand >> seven) as u8);
        let low = usize::from(PACKED[usize::from(live << 4 | held & 15)]);
        let high = usize::from(PACKED[usize::from(live & 0xf0 | held >> 4)]);
        1 << live.count_ones() | high << (live & 15).count_ones() | low
    }

    #[inline(always)]
    fn voids(&self, suit: usize) -> usize {
        let lacks = |place: usize| usize::from(self.board.voids[self.seats[place]] >> suit & 1);
        lacks(1) | lacks(2) << 1
    }

    /// How the seat at this place last played a suit, or 17 if it has none left.
    #[inline(always)]
    fn signal(&self, place: usize, suit: usize) -> usize {
        let seat = self.seats[place];
        usize::from(self.board.signals[seat][suit].max(17 * (self.board.voids[seat] >> suit & 1)))
    }

    /// Whether the suit's own six is out of play, held or unseen.
    #[inline(always)]
    fn six(&self, suit: usize) -> usize {
        let six = suit_cards(suit) & SIXES & !self.board.wild_cards();
        count(six & self.hand) + 2 * count(six & self.unseen)
    }

    #[inline(always)]
    fn rules(&self) -> usize {
        usize::from(self.board.wild) + 2 * usize::from(self.board.must_trump)
    }

    /// The tricks that the bids made so far still ask for.
    #[inline(always)]
    fn wanted(&self) -> usize {
        self.needs.iter().map(|need| need.saturating_sub(3)).sum()
    }

    /// A need in five grades: nothing at stake, none, one, two, more.
    #[inline(always)]
    fn grade(&self, place: usize) -> usize {
        self.needs[place].saturating_sub(2)
    }

    /// `kinds` says how each seat plays.
    #[inline(always)]
    pub fn position(&self, kinds: [Kind; 3]) -> [Row; POSITION_FEATURES] {
        let Self { board, hand, unseen, seats, needs } = *self;
        let (left, on_table) = (usize::from(board.left), usize::from(board.on_table));
        let stage = usize::from(board.bids_made) + on_table;
        let own = |suit| count(hand & suit_cards(suit) & !SIXES);
        let mut rows = [0; POSITION_FEATURES];
        for suit in 0..4 {
            let (is_trump, out) = (usize::from(suit == TRUMP), unseen & suit_cards(suit) & !SIXES);
            rows[suit] = holding(is_trump, self.pattern(suit, hand));
            rows[4 + suit] =
                suit_state(is_trump, self.voids(suit), own(suit), count(out).div_ceil(2));
        }
        for suit in 0..3 {
            rows[8 + suit] = suit_with_six(self.six(suit), own(suit), self.voids(suit));
        }
        for (place, seat) in seats.into_iter().enumerate() {
            rows[11 + place] = need_and_left(place, needs[place], left);
            rows[14 + place] =
                stake(place, board.bids[seat].into(), board.trumps_played[seat].into());
        }
        let led = usize::from(board.led() != NO_SUIT) + usize::from(board.led() == TRUMP);
        let best = usize::from(board.best > 0) + usize::from(board.best / power::TRUMP);
        let best_suit = suit_cards(board.best_card.trailing_zeros() as usize / 9 % 4);
        let higher = count(unseen & best_suit & board.best_card.wrapping_neg());
        let kind = |place: usize| kinds[seats[place]] as usize;
        let unseen_trumps = count(unseen & suit_cards(TRUMP));
        rows[17..].copy_from_slice(&[
            slack_and_stage((left + 4).saturating_sub(self.wanted()), stage),
            size_and_stage(board.size.into(), stage),
            trick(on_table, usize::from(board.taker() == seats[2]), led, best, higher),
            sixes(self.rules(), count(hand & SIXES), count(unseen & SIXES)),
            players(kind(0), kind(1), kind(2), stage.saturating_sub(2)),
            trump_signal(0, self.signal(1, TRUMP), unseen_trumps.div_ceil(2)),
            trump_signal(1, self.signal(2, TRUMP), unseen_trumps.div_ceil(2)),
            all_needs(self.grade(0), self.grade(1), self.grade(2)),
            trumps_and_need(own(TRUMP), needs[0]),
        ]);
        rows
    }

    #[inline(always)]
    pub fn choice(&self, action: Action) -> [Row; MOVE_FEATURES] {
        if self.board.is_bidding() { self.bid(action.into()) } else { self.play(action) }
    }

    /// A rough count of the hand's tricks, in halves. It lets common hands teach the bids of rare ones.
    #[inline(always)]
    fn strength(&self) -> usize {
        let from_rank = |rank: u32| self.hand & ((0x1ff >> rank << rank) * EACH_SUIT);
        let (trumps, wild) = (suit_cards(TRUMP), self.hand & self.board.wild_cards());
        let (high_trumps, aces) = (from_rank(5) & trumps, from_rank(8) & !trumps);
        count(self.hand & trumps)
            + count(high_trumps | aces)
            + count(from_rank(7) & !trumps)
            + 2 * count(wild)
    }

    #[inline(always)]
    fn bid(&self, bid: usize) -> [Row; MOVE_FEATURES] {
        let size = usize::from(self.board.size);
        let trumps = count(self.hand & (suit_cards(TRUMP) | self.board.wild_cards()));
        let excess = (bid + self.wanted() + 9).saturating_sub(size);
        // Most rows are of no use to a bid, and share one that all bids have.
        let mut rows = [any_bid(0); MOVE_FEATURES];
        rows[0] = bid_and_size(bid, size);
        rows[1] = bid_and_others(excess, self.board.bids_made.into());
        rows[2] = bid_and_trumps((bid + 4).saturating_sub(trumps), self.rules());
        rows[3..7].fill(bid_alone(bid));
        rows[7] = bid_and_strength((2 * bid + 10).saturating_sub(self.strength()), size / 3);
        rows
    }

    #[inline(always)]
    fn play(&self, play: Action) -> [Row; MOVE_FEATURES] {
        let Self { board, hand, unseen, .. } = *self;
        let (card, suit, power) = (card_of(play), board.suit_of(play), board.power_of(play));
        let (is_trump, on_table) = (usize::from(suit == TRUMP), usize::from(board.on_table));
        let is_best = usize::from((power >= board.best) & (power > 0));
        let led = if board.led() == NO_SUIT { suit } else { board.led() };
        let kind = 2 * usize::from(card & SIXES != 0) + is_trump + usize::from(suit == NO_SUIT);
        // A plain card, a trump or a free six, in or off suit; or a wild six, as blank or take.
        let role = 2 * kind + usize::from(if kind == 3 { power > 0 } else { suit != led });
        let ranked = suit_cards(suit) & !SIXES;
        let (above, below) = (ranked & !(2 * card - 1), ranked & (card - 1));
        let higher = count(unseen & above);
        let in_led_suit = count(unseen & suit_cards(led));
        let to_come = is_best * (2 - on_table);
        // Only the voids of those who are still to play bear on this trick.
        let yet_to_play = (1 << to_come) - 1;
        let (voids, trump_voids) = (self.voids(led) & yet_to_play, self.voids(TRUMP) & yet_to_play);
        [
            rank_among_unseen(is_trump, higher, count(unseen & below)),
            rank_in_hand(role, count(hand & above), count(hand & below)),
            role_and_need(role, on_table, is_best, self.grade(0)),
            danger(is_trump, to_come, voids, trump_voids, higher),
            what_remains(
                is_trump,
                usize::from(suit != NO_SUIT) * self.pattern(suit % 4, hand & !card),
            ),
            rivals_needs(on_table, is_best, self.grade(1), self.grade(2)),
            lateness(role, is_best, usize::from(board.left) - 1),
            its_suit(role, self.six(suit), self.voids(suit)),
            rival_signal(0, usize::from(on_table < 2), is_trump, self.signal(1, suit), higher),
            rival_signal(1, usize::from(on_table < 1), is_trump, self.signal(2, suit), higher),
            odds(is_trump, to_come, usize::from(board.size / 2), in_led_suit.div_ceil(2), higher),
        ]
    }
}
