//! A league's records. Only matches among people count, and only what a person has played themselves.

use serde::{Deserialize, Serialize};

use super::{Opposition, Verdict, credit::Credit};
use crate::table::PersonId;

/// It is stored as JSON, so its spellings never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    /// The biggest bid that was made.
    Bid,
    /// The most exact bids in a row within a match.
    Run,
    /// The highest total in a match of this many rounds.
    Total(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub feat: Feat,
    pub person: PersonId,
    pub value: u16,
}

impl Credit {
    fn feats(&self) -> impl Iterator<Item = Record> {
        let exact = Vec::from_iter(self.rounds.iter().filter(|round| round.outcome.is_eq()));
        // A round that a stand-in had a part in ends a run too.
        let runs = exact.chunk_by(|a, b| a.number + 1 == b.number);
        let is_whole = self.rounds.len() == usize::from(self.rules.rounds());
        let feats = [
            (Feat::Bid, exact.iter().map(|round| round.bid.into()).max()),
            (Feat::Run, runs.map(|run| run.len() as u16).max()),
            (Feat::Total(self.rules.rounds()), is_whole.then_some(self.total)),
        ];
        feats.into_iter().filter_map(|(feat, value)| {
            Some(Record { feat, person: self.person, value: value.filter(|&value| value > 0)? })
        })
    }
}

impl Verdict {
    /// The match's best at each feat. Of equals it names the one with the higher total.
    pub fn feats(&self) -> Vec<Record> {
        let mut credits = Vec::from_iter(&self.credits);
        credits.retain(|_| self.opposition == Opposition::People);
        credits.sort_by_key(|credit| credit.place);
        let mut best = Vec::from_iter(credits.into_iter().flat_map(Credit::feats));
        best.sort_by_key(|record| (record.feat, std::cmp::Reverse(record.value)));
        best.dedup_by_key(|record| record.feat);
        best
    }
}
