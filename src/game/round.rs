//! One round as everybody at the table sees it: the bids and the tricks.

use super::{BySeat, Cards, Illegal, Move, Play, RoundScore, Rules, Seat, Trick, points};

/// The public side of a round. It holds no card that has not been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    number: u8,
    dealer: Seat,
    bids: BySeat<Option<u8>>,
    tricks: Vec<Trick>,
    trick: Trick,
    /// Follows from `tricks`. It is kept, since every view adds up the whole score sheet.
    taken: BySeat<u8>,
}

impl Round {
    pub(super) fn new(rules: Rules, number: u8, dealer: Seat) -> Self {
        Self {
            rules,
            number,
            dealer,
            bids: BySeat::default(),
            tricks: Vec::new(),
            trick: Trick::led_by(dealer.next()),
            taken: BySeat::default(),
        }
    }

    /// Rounds count from 1.
    pub fn number(&self) -> u8 {
        self.number
    }

    pub fn hand_size(&self) -> u8 {
        self.rules.hand_size(self.number)
    }

    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// The bids so far.
    pub fn bids(&self) -> BySeat<Option<u8>> {
        self.bids
    }

    /// The complete tricks.
    pub fn tricks(&self) -> &[Trick] {
        &self.tricks
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> &Trick {
        &self.trick
    }

    /// How many tricks each seat has taken.
    pub fn taken(&self) -> BySeat<u8> {
        self.taken
    }

    /// The seats in the order in which they bid.
    pub(super) fn bidders(&self) -> impl Iterator<Item = Seat> + use<> {
        self.dealer.next().onwards().into_iter()
    }

    /// A bid from any number that a file may hold. [`Round::apply`] checks whether it is legal.
    pub(super) fn read_bid(&self, number: i64) -> Result<Move, Illegal> {
        let most = self.hand_size();
        u8::try_from(number).map(Move::Bid).map_err(|_| Illegal::BidOutOfRange { most })
    }

    pub(crate) fn is_bidding(&self) -> bool {
        // The dealer bids last.
        self.bids[self.dealer].is_none()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.tricks.len() == usize::from(self.hand_size())
    }

    pub(crate) fn is_last_trick(&self) -> bool {
        !self.is_bidding() && self.tricks.len() + 1 == usize::from(self.hand_size())
    }

    pub(super) fn turn(&self) -> Option<Seat> {
        if self.is_over() {
            return None;
        }
        self.bidders().find(|&seat| self.bids[seat].is_none()).or(self.trick.turn())
    }

    pub(crate) fn plays(&self) -> impl Iterator<Item = (Seat, Play)> {
        self.tricks.iter().chain([&self.trick]).flat_map(Trick::plays)
    }

    /// The bids and then the plays, in the order in which they were made.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Seat, Move)> {
        let bid = |seat| Some((seat, Move::Bid(self.bids[seat]?)));
        let bids = self.bidders().filter_map(bid);
        bids.chain(self.plays().map(|(seat, play)| (seat, Move::Play(play))))
    }

    pub(crate) fn played_by(&self, seat: Seat) -> Cards {
        self.plays().filter(|(by, _)| *by == seat).map(|(_, play)| play.card).collect()
    }

    /// Who deals after this round, in the same match or a rematch.
    pub(crate) fn last_taker(&self) -> Seat {
        self.trick.leader()
    }

    /// The round's line on the score sheet, once it is over.
    pub(crate) fn score(&self) -> Option<RoundScore> {
        let [Some(a), Some(b), Some(c)] = self.bids.0 else { return None };
        let (bids, taken) = (BySeat([a, b, c]), self.taken());
        let multiplier = self.rules.multiplier(self.number);
        self.is_over().then(|| RoundScore {
            bids,
            taken,
            points: BySeat::from_fn(|seat| points(bids[seat], taken[seat]) * multiplier),
        })
    }

    /// The moves open to the seat on turn, which holds `hand`.
    pub(super) fn legal_moves(&self, hand: Cards) -> Vec<Move> {
        if self.is_bidding() {
            (0..=self.hand_size()).map(Move::Bid).collect()
        } else {
            self.trick.legal_plays(self.rules, hand).map(Move::Play).collect()
        }
    }

    /// Makes a move for `seat`, which was dealt `dealt`. A refused move changes nothing.
    pub(super) fn apply(&mut self, seat: Seat, dealt: Cards, choice: Move) -> Result<(), Illegal> {
        let turn = self.turn().ok_or(Illegal::MatchOver)?;
        let most = self.hand_size();
        match (choice, self.is_bidding()) {
            _ if seat != turn => return Err(Illegal::OutOfTurn { turn }),
            (Move::Bid(_), false) => return Err(Illegal::CardExpected),
            (Move::Play(_), true) => return Err(Illegal::BidExpected),
            (Move::Bid(bid), true) if bid > most => return Err(Illegal::BidOutOfRange { most }),
            (Move::Bid(bid), true) => self.bids[seat] = Some(bid),
            (Move::Play(play), false) => {
                self.trick.check(self.rules, dealt - self.played_by(seat), play)?;
                self.trick = self.trick.with(play);
                if self.trick.turn().is_none() {
                    self.tricks.push(self.trick);
                    self.trick = Trick::led_by(self.trick.taker());
                    self.taken[self.trick.leader()] += 1;
                }
            }
        }
        Ok(())
    }
}
