//! The match record: a JSON account of a match that can be checked and scored anywhere.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{
    Commitment, Deal, Match, Move, PublicView, Round, Rules, Salt, Seat, Sheet,
    commitment::{Committed, Proof},
};

const FORMAT: u32 = 1;

/// A match record as written. Nothing in it is trusted until [`Record::replay`] has checked it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a match record")]
pub struct Record {
    format: u32,
    #[serde(default)]
    rules: Rules,
    players: Vec<String>,
    /// Written but never read, so any value of another program's is accepted.
    #[serde(skip_deserializing, skip_serializing_if = "std::ops::Not::not")]
    hinted: bool,
    rounds: Vec<RecordedRound>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    commitment: Option<Proof>,
}

/// Cards and numbers are not validated while parsing, so that an error can name its round and move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a round")]
pub(super) struct RecordedRound {
    dealer: i64,
    hands: Vec<Vec<String>>,
    #[serde(default)]
    bids: Vec<Option<i64>>,
    #[serde(default)]
    plays: Vec<String>,
}

/// Why a record cannot be read or replayed. Its text names the round, the move and the broken rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

impl Record {
    /// The record of a match so far. It shows every hand dealt, those of a round in play too.
    pub fn new(game: &Match, players: [String; 3]) -> Self {
        let view = game.public_view();
        let rounds = view.rounds().zip(game.deals());
        let rounds = rounds.map(|(round, &deal)| RecordedRound::new(round, deal));
        Self {
            format: FORMAT,
            rules: view.rules(),
            players: players.into(),
            hinted: false,
            rounds: rounds.collect(),
            commitment: None,
        }
    }

    pub(crate) fn with_hinted(self, hinted: bool) -> Self {
        Self { hinted, ..self }
    }

    /// Reveals the salt and every deal, the unplayed ones too.
    pub(crate) fn with_proof(self, game: &Match, salt: Option<&Salt>) -> Self {
        Self { commitment: salt.map(|salt| Proof::of(game, salt)), ..self }
    }

    /// Reads a record, ignoring keys that it does not know. Fails on anything that is not one.
    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        let text = text.trim_start_matches('\u{feff}');
        let record: Self = serde_json::from_str(text).map_err(|error| json_error(text, &error))?;
        if record.format != FORMAT {
            let found = record.format;
            return Err(RecordError(format!(
                "the record has format {found}, and this version reads format {FORMAT}"
            )));
        }
        if record.players.len() != 3 {
            let found = record.players.len();
            return Err(RecordError(format!(
                "a match has 3 players, and the record names {found}"
            )));
        }
        Ok(record)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record holds only strings and numbers")
    }

    /// The players' names, by seat.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// Checks every move and scores the finished rounds. Only the last round may be unfinished.
    ///
    /// If the record has a commitment, it checks that too, and the rounds' hands against it.
    pub fn replay(&self) -> Result<Sheet, RecordError> {
        self.verify().map(|(sheet, _)| sheet)
    }

    pub(crate) fn verify(&self) -> Result<(Sheet, Option<Commitment>), RecordError> {
        let committed = self.commitment.as_ref().map(|proof| proof.check(self.rules)).transpose();
        let committed =
            committed.map_err(|fault| RecordError(format!("the commitment: {fault}")))?;
        let view = replay(self.rules, &self.rounds, committed.as_ref())?;
        let unplayed = Sheet { rules: self.rules, rounds: Vec::new() };
        let sheet = view.map_or(unplayed, |view| view.sheet());
        Ok((sheet, committed.map(|committed| committed.commitment)))
    }
}

/// Checks every move of a match's first rounds. `None` if there are no rounds.
pub(super) fn replay(
    rules: Rules,
    rounds: &[RecordedRound],
    committed: Option<&Committed>,
) -> Result<Option<PublicView>, RecordError> {
    let mut view = None;
    for (number, round) in (1..).zip(rounds) {
        let in_round = |fault| RecordError(format!("round {number}{fault}"));
        let dealer = round.dealer().map_err(in_round)?;
        let view = view.get_or_insert_with(|| PublicView::new(rules, dealer));
        if view.turn().is_none() {
            let rounds = rules.rounds();
            return Err(in_round(fault(format!("the match has only {rounds} rounds"))));
        }
        if usize::from(view.round().number()) != number {
            return Err(in_round(fault(format!("round {} is unfinished", number - 1))));
        }
        check_dealer(view, dealer).map_err(in_round)?;
        let deal = Deal::read(&round.hands, view.round().hand_size());
        let deal = deal.map_err(fault).map_err(in_round)?;
        if let Some(committed) = committed {
            check_committed_deal(committed, number, dealer, deal).map_err(in_round)?;
        }
        round.replay(view, deal).map_err(in_round)?;
    }
    Ok(view)
}

fn json_error(text: &str, error: &serde_json::Error) -> RecordError {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    // A word processor puts these in by itself, and they are hard to tell from the right ones.
    let is_quote = rest.starts_with(['“', '”', '„', '«', '‘', '\'']);
    let advice = if is_quote { ": use straight quotes (\")" } else { "" };
    RecordError(format!("not a match record: {error}{advice}"))
}

/// The rest of an error's text, after "round N".
type Fault = String;

fn fault(rule: impl Display) -> Fault {
    format!(": {rule}")
}

fn move_fault(number: usize, what: impl Display, rule: impl Display) -> Fault {
    format!(", move {number} ({what}): {rule}")
}

pub(super) fn check_dealer(view: &PublicView, dealer: Seat) -> Result<(), Fault> {
    let (found, due) = (dealer.number(), view.round().dealer().number());
    if found == due {
        return Ok(());
    }
    let reason =
        if view.rules().fixed_dealer { "deals the whole match" } else { "took the last trick" };
    Err(fault(format!("the dealer must be seat {due}, who {reason}, not seat {found}")))
}

/// Checks that a round was dealt as the commitment has it.
fn check_committed_deal(
    committed: &Committed,
    round: usize,
    dealer: Seat,
    deal: Deal,
) -> Result<(), Fault> {
    let (found, due) = (dealer.number(), committed.first_dealer.number());
    if round == 1 && found != due {
        return Err(fault(format!("seat {found} deals, and the commitment has seat {due}")));
    }
    Seat::ALL.into_iter().try_for_each(|seat| {
        let (found, due) = (deal.hand(seat), committed.deals[round - 1].hand(seat));
        (found == due).then_some(()).ok_or_else(|| {
            fault(format!("seat {} is dealt {found}, and the commitment has {due}", seat.number()))
        })
    })
}

impl RecordedRound {
    pub(super) fn new(round: &Round, deal: Deal) -> Self {
        Self {
            dealer: round.dealer().number().into(),
            hands: deal.to_strings(),
            bids: round.bids().0.map(|bid| bid.map(i64::from)).into(),
            plays: round.plays().map(|(_, play)| play.to_string()).collect(),
        }
    }

    fn dealer(&self) -> Result<Seat, Fault> {
        Seat::read(self.dealer)
            .ok_or_else(|| fault(format!("the dealer is seat 0, 1 or 2, not {}", self.dealer)))
    }

    /// Moves count from 1 in each round: the three bids, then the cards.
    fn replay(&self, view: &mut PublicView, deal: Deal) -> Result<(), Fault> {
        let round = view.round().number();
        if self.bids.len() > 3 {
            return Err(fault(format!("a round has 3 bids, not {}", self.bids.len())));
        }
        for (number, seat) in (1..).zip(view.round().bidders()) {
            let Some(&Some(bid)) = self.bids.get(usize::from(seat.number())) else { continue };
            view.round()
                .read_bid(bid)
                .and_then(|bid| view.apply(seat, deal.hand(seat), bid))
                .map_err(|rule| {
                    move_fault(number, format!("seat {} bids {bid}", seat.number()), rule)
                })?;
        }
        let bids = self.bids.iter().flatten().count();
        for (card, text) in (1..).zip(&self.plays) {
            let number = bids + card;
            let Some(seat) = view.turn().filter(|_| view.round().number() == round) else {
                return Err(move_fault(
                    number,
                    format!("play {card}"),
                    "the round is already over",
                ));
            };
            let what = format!("play {card}, seat {}", seat.number());
            let play = text.parse().map_err(|rule| move_fault(number, &what, rule))?;
            view.apply(seat, deal.hand(seat), Move::Play(play))
                .map_err(|rule| move_fault(number, format!("{what}, {play}"), rule))?;
        }
        Ok(())
    }
}
