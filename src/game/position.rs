//! One seat's view of a round in play, as the engine protocol writes it.

use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::{
    BySeat, Card, Cards, Deal, Illegal, Move, Play, PublicView, Round, Rules, Seat, SeatView,
    record::{self, RecordedRound},
};

/// Numbers and cards are not validated while parsing, so that an error can name the broken rule.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a position")]
pub(crate) struct Position {
    #[serde(default)]
    rules: Rules,
    round: i64,
    seat: i64,
    dealer: i64,
    hand: Vec<String>,
    #[serde(default)]
    bids: [Option<i64>; 3],
    #[serde(default)]
    plays: Vec<String>,
    /// Taken on trust, so any numbers will do.
    totals: Option<[Number; 3]>,
    history: Option<Vec<RecordedRound>>,
}

fn seat(number: i64, key: &str) -> Result<Seat, String> {
    Seat::read(number).ok_or_else(|| format!("\"{key}\" is 0, 1 or 2, not {number}"))
}

impl Position {
    /// A finished round's hands are known to all, since every card of them was played.
    pub fn of(view: &SeatView) -> Self {
        let round = view.public().round();
        let recorded = |round: &Round| {
            let deal = Deal::new(Seat::ALL.map(|seat| round.played_by(seat)));
            RecordedRound::new(round, deal.expect("the hands of a finished round"))
        };
        let finished = view.public().rounds().filter(|round| round.is_over());
        Self {
            rules: view.public().rules(),
            round: round.number().into(),
            seat: view.seat().number().into(),
            dealer: round.dealer().number().into(),
            hand: view.hand().into_iter().map(|card| card.to_string()).collect(),
            bids: round.bids().0.map(|bid| bid.map(i64::from)),
            plays: round.plays().map(|(_, play)| play.to_string()).collect(),
            totals: view.totals().map(|totals| totals.0.map(Number::from)),
            history: Some(finished.map(recorded).collect()),
        }
    }

    /// The view of the seat on turn. Fails with the reason if the seat is not on turn, or can see
    /// that a move was illegal.
    pub fn view(&self) -> Result<SeatView, String> {
        let (me, rounds) = (seat(self.seat, "seat")?, self.rules.rounds());
        let number = u8::try_from(self.round).ok().filter(|number| (1..=rounds).contains(number));
        let number =
            number.ok_or_else(|| format!("\"round\" is 1 to {rounds}, not {}", self.round))?;
        let mut round = Round::new(self.rules, number, seat(self.dealer, "dealer")?);
        self.bid(&mut round)?;
        let (hand, plays) = self.cards()?;
        // Who played a card is known only by playing the round through.
        let mut holdings = BySeat::<Cards>::default();
        let ended = play_through(round.clone(), &plays, |_, card| card.into())?;
        ended.plays().for_each(|(seat, play)| holdings[seat] = holdings[seat] | play.card.into());
        let (due, held) = (usize::from(round.hand_size()) - holdings[me].len(), hand.len());
        if held != due {
            return Err(format!("the hand must have {due} cards at this point, and has {held}"));
        }
        holdings[me] = holdings[me] | hand;
        let round = play_through(round, &plays, |seat, _| holdings[seat])?;
        match round.turn() {
            None => Err("the round is over".into()),
            Some(turn) if turn != me => Err(Illegal::OutOfTurn { turn }.to_string()),
            Some(_) => {
                let whole = |total: &Number| total.as_f64().unwrap_or_default() as i32;
                let stated_totals =
                    self.totals.as_ref().map(|all| BySeat(all.each_ref().map(whole)));
                let public = self.after_history(round)?;
                Ok(SeatView { public, seat: me, dealt: holdings[me], stated_totals })
            }
        }
    }

    fn after_history(&self, round: Round) -> Result<PublicView, String> {
        let (history, number) = (self.history.as_deref().unwrap_or_default(), round.number());
        if ![0, usize::from(number) - 1].contains(&history.len()) {
            let (due, found) = (number - 1, history.len());
            return Err(format!("\"history\" must have all {due} earlier rounds, and has {found}"));
        }
        match record::replay(self.rules, history, None) {
            Err(error) => Err(format!("\"history\": {error}")),
            Ok(None) => Ok(PublicView::from_round(self.rules, round)),
            Ok(Some(before)) if before.round().number() != number => {
                Err(format!("\"history\": round {} is unfinished", number - 1))
            }
            Ok(Some(before)) => {
                record::check_dealer(&before, round.dealer())
                    .map_err(|fault| format!("round {number}{fault}"))?;
                Ok(before.with_round(round))
            }
        }
    }

    fn bid(&self, round: &mut Round) -> Result<(), String> {
        for seat in round.bidders() {
            let Some(bid) = self.bids[usize::from(seat.number())] else { continue };
            round
                .read_bid(bid)
                .and_then(|bid| round.apply(seat, Cards::default(), bid))
                .map_err(|rule| format!("seat {} bids {bid}: {rule}", seat.number()))?;
        }
        Ok(())
    }

    fn cards(&self) -> Result<(Cards, Vec<Play>), String> {
        let hand: Result<Vec<Card>, _> = self.hand.iter().map(|card| card.parse()).collect();
        let plays: Result<Vec<Play>, _> = self.plays.iter().map(|play| play.parse()).collect();
        let (hand, plays) = hand.and_then(|hand| Ok((hand, plays?))).map_err(|e| e.to_string())?;
        let mut seen = Cards::default();
        for card in hand.iter().copied().chain(plays.iter().map(|play| play.card)) {
            if seen.contains(card) {
                return Err(format!("{card} appears twice"));
            }
            seen = seen | card.into();
        }
        Ok((hand.into_iter().collect(), plays))
    }
}

/// `dealt` gives what a seat is known to have been dealt, as it plays a card.
fn play_through(
    mut round: Round,
    plays: &[Play],
    dealt: impl Fn(Seat, Card) -> Cards,
) -> Result<Round, String> {
    for (number, &play) in (1..).zip(plays) {
        let seat = round.turn().ok_or_else(|| format!("play {number}: the round is over"))?;
        round
            .apply(seat, dealt(seat, play.card), Move::Play(play))
            .map_err(|rule| format!("play {number} (seat {}, {play}): {rule}", seat.number()))?;
    }
    Ok(round)
}
