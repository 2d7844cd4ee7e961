//! Why one move is better than another, in the terms of the cards.
//!
//! The playouts show what goes wrong: a trick too many, one too few, or a rival's bid let through.
//! They also show which card it hangs on. A reason states those, or a fact that the position proves.

use crate::{
    ai::{
        hint::percent,
        search::{
            Bits, Board, Candidate, Observation,
            board::{DECK, TRUMP, card_of, each, suit_cards},
        },
    },
    game::{Card, Cards, Seat, points},
};

/// The smallest change in a card's chance of taking a trick that is given as a reason.
const NOTABLE: f32 = 0.1;
/// A card with a better chance than this is not called doubtful.
const DOUBTFUL: f32 = 0.65;

/// Chances are in percent. A pair of them is after the move made, then after the better one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The trumps take this many tricks however the cards lie, and the bid was lower.
    SureTricks { tricks: u8 },
    /// The bid was too low for a hand with more trumps than the `usual` share.
    LongTrumps { trumps: u8, usual: f32 },
    /// The bid was too low, after both rivals had bid and left this many tricks unclaimed.
    SpareTricks { spare: u8 },
    /// The bid was too low, and left this card out of the count.
    Uncounted { card: Card, chance: u8 },
    /// The next bid up is made no more often, but pays more: the points of each.
    PaysMore { points: [u16; 2] },
    /// The bid was too high. The others had claimed so many that it did not fit in the round.
    Crowded { claimed: u8 },
    /// The bid was too high, and needed a trick from this card or a weaker one.
    Doubtful { card: Card, chance: u8 },

    /// These trumps cannot lose and make the bid by themselves, so this trick was one too many.
    SureTrumps { trumps: Cards },
    /// The card played takes this trick too often, and the bid is overshot.
    UnwantedTrick { chance: u8 },
    /// This card stays in the hand and takes a trick too often, and the bid is overshot.
    KeptDanger { card: Card, chances: [u8; 2] },
    /// The two cards do alike in this trick, and the one that was kept takes a later one more often.
    /// The chances are of the card that each move keeps.
    KeptStronger { chances: [u8; 2] },
    /// The same the other way round, when a later trick was wanted.
    KeptWeaker { chances: [u8; 2] },
    /// Both cards were sure to take this trick, and the one played was the one to keep.
    Overpaid,
    /// The card played was led in a suit that this rival had shown they lack.
    IntoVoid { seat: Seat },
    /// The better card takes this trick with this chance, and a trick was wanted.
    PassedTrick { chance: u8 },
    /// This card takes a later trick more often after the better move, and a trick was wanted.
    SpoiledWinner { card: Card, chances: [u8; 2] },
    /// The better move keeps a rival short of their bid. The chances are of that bid.
    DenyTrick { seat: Seat, chances: [u8; 2] },
    /// The better move pushes a rival past their bid. The chances are of that bid.
    ForceTrick { seat: Seat, chances: [u8; 2] },
}

impl Reason {
    /// `None` if no card explains the difference.
    pub(super) fn find(seen: &Observation, made: &Candidate, better: &Candidate) -> Option<Self> {
        let pair = Pair { seen, board: &seen.board, me: seen.board.turn(), made, better };
        if seen.board.is_bidding() { pair.why_bid() } else { pair.why_play() }
    }
}

struct Pair<'a> {
    seen: &'a Observation,
    board: &'a Board,
    me: usize,
    made: &'a Candidate,
    better: &'a Candidate,
}

fn card(bit: Bits) -> Card {
    Cards::from_bits(bit).into_iter().next().expect("a card")
}

/// How often a card takes a trick after this move.
fn wins(after: &Candidate, card: Bits) -> f32 {
    after.share(|end| end.winners & card != 0)
}

impl Pair<'_> {
    fn cards(&self) -> impl Iterator<Item = Bits> {
        each(self.seen.hand).map(card_of)
    }

    /// How much more often the round ends so after the better move.
    fn rise(&self, holds: impl Fn(&Board) -> bool) -> f32 {
        self.better.share(&holds) - self.made.share(&holds)
    }

    fn why_bid(&self) -> Option<Reason> {
        let (board, made, better) = (self.board, self.made.action, self.better.action);
        let own_points = |one: &Candidate| one.mean(|end| end.points(self.me));
        if own_points(self.better) <= own_points(self.made) {
            return None;
        }
        let claimed: u8 = board.bids.iter().sum();
        // The card that a bid of so many depends on: the least likely of its likeliest winners.
        let last_counted = |after: &Candidate, bid: u8| {
            let mut cards: Vec<_> = self.cards().map(|it| (it, wins(after, it))).collect();
            cards.sort_by(|a, b| b.1.total_cmp(&a.1));
            cards[usize::from(bid) - 1]
        };
        if made > better {
            let (last, chance) = last_counted(self.made, made);
            return if claimed + made > board.size && claimed + better <= board.size {
                Some(Reason::Crowded { claimed })
            } else {
                (chance <= DOUBTFUL)
                    .then(|| Reason::Doubtful { card: card(last), chance: percent(chance) })
            };
        }
        let trumps = (self.seen.hand & suit_cards(TRUMP)).count_ones() as u8;
        let share = suit_cards(TRUMP).count_ones() as f32 / DECK.count_ones() as f32;
        let (usual, (next, chance)) =
            (share * f32::from(board.size), last_counted(self.better, made + 1));
        Some(if self.seen.sure_tricks() > made {
            Reason::SureTricks { tricks: self.seen.sure_tricks() }
        } else if better == made + 1 && self.better.made(self.me) <= self.made.made(self.me) {
            Reason::PaysMore {
                points: [made, better]
                    .map(|bid| points(bid, bid) * self.seen.stakes.multiplier as u16),
            }
        } else if trumps > made && f32::from(trumps) >= usual + 1.0 {
            Reason::LongTrumps { trumps, usual }
        } else if board.bids_made == 2 && claimed + better <= board.size {
            Reason::SpareTricks { spare: board.size - claimed }
        } else {
            Reason::Uncounted { card: card(next), chance: percent(chance) }
        })
    }

    fn why_play(&self) -> Option<Reason> {
        // Whose points the difference comes from. A rival's count half in the margin, and half of
        // that here, since a player learns most from what went wrong with their own bid.
        let gain = |seat: usize| {
            let [made, better] = [self.made, self.better].map(|it| it.mean(|end| end.points(seat)));
            (better - made) * if seat == self.me { 1.0 } else { -0.25 }
        };
        let seat = (0..3).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
        let over = self.rise(|end| end.taken[seat] > end.bids[seat]);
        let under = self.rise(|end| end.taken[seat] < end.bids[seat]);
        if seat != self.me {
            let chances = [self.made, self.better].map(|one| percent(one.made(seat)));
            let seat = Seat::ALL[seat];
            (chances[1] < chances[0]).then_some(match under > over {
                true => Reason::DenyTrick { seat, chances },
                false => Reason::ForceTrick { seat, chances },
            })
        } else if over + under >= 0.0 {
            None
        } else if over < under {
            self.why_too_many()
        } else {
            self.why_too_few()
        }
    }

    /// The card whose chance of a trick rises most with the better move, or falls most, with both chances.
    fn key_card(&self, direction: f32) -> Option<(Bits, [u8; 2])> {
        let change = |card| direction * (wins(self.better, card) - wins(self.made, card));
        let key = self.cards().max_by(|&a, &b| change(a).total_cmp(&change(b)))?;
        let chances = [self.made, self.better].map(|one| percent(wins(one, key)));
        (change(key) >= NOTABLE).then_some((key, chances))
    }

    /// The chance of a later trick for the card that each move keeps, if it rises with the better move, or falls.
    fn kept_cards(&self, direction: f32) -> Option<[u8; 2]> {
        let [made, better] = [self.made, self.better].map(|one| card_of(one.action));
        let kept = [wins(self.made, better), wins(self.better, made)];
        let is_alike_now =
            (wins(self.made, made) - wins(self.better, better)).abs() < 2.0 * NOTABLE;
        let is_notable = made != better && direction * (kept[1] - kept[0]) >= NOTABLE;
        (is_alike_now && is_notable).then(|| kept.map(percent))
    }

    fn why_too_many(&self) -> Option<Reason> {
        let [made, better] = [self.made, self.better].map(|one| card_of(one.action));
        let needed = self.board.bids[self.me].saturating_sub(self.board.taken[self.me]);
        let trumps = self.seen.top_trumps() & !made;
        if (1..=trumps.count_ones()).contains(&needed.into())
            && self.seen.is_sure_to_take(self.made.action)
        {
            return Some(Reason::SureTrumps { trumps: Cards::from_bits(trumps) });
        }
        let now = [wins(self.made, made), wins(self.better, better)];
        if now[0] - now[1] >= 2.0 * NOTABLE {
            return Some(Reason::UnwantedTrick { chance: percent(now[0]) });
        }
        match self.key_card(-1.0).filter(|&(key, _)| key != made) {
            Some((key, chances)) => Some(Reason::KeptDanger { card: card(key), chances }),
            None => self.kept_cards(-1.0).map(|chances| Reason::KeptStronger { chances }),
        }
    }

    fn why_too_few(&self) -> Option<Reason> {
        let (board, [made, better]) = (self.board, [self.made.action, self.better.action]);
        if self.seen.is_sure_to_take(made)
            && self.seen.is_sure_to_take(better)
            && board.power_of(better) < board.power_of(made)
        {
            return Some(Reason::Overpaid);
        }
        let now = [wins(self.made, card_of(made)), wins(self.better, card_of(better))];
        let is_gained_now = now[1] - now[0] >= 2.0 * NOTABLE;
        let lacks = |&seat: &usize| seat != self.me && board.lacks(seat) & card_of(made) != 0;
        let may_ruff =
            |&seat: &usize| self.seen.unseen() & suit_cards(TRUMP) & !board.lacks(seat) != 0;
        let is_plain_lead = board.on_table == 0 && board.suit_of(made) != TRUMP;
        let ruffer = (0..3).filter(lacks).find(may_ruff).filter(|_| is_plain_lead);
        match (self.key_card(1.0).filter(|&(key, _)| key != card_of(better)), ruffer) {
            (Some((key, _)), Some(seat)) if key == card_of(made) => {
                Some(Reason::IntoVoid { seat: Seat::ALL[seat] })
            }
            _ if is_gained_now => Some(Reason::PassedTrick { chance: percent(now[1]) }),
            (Some((key, chances)), _) => Some(Reason::SpoiledWinner { card: card(key), chances }),
            (None, _) => self.kept_cards(1.0).map(|chances| Reason::KeptWeaker { chances }),
        }
    }
}
