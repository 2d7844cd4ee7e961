//! One seat's view of a round in play, as the engine protocol writes it.

use serde::Deserialize;

use super::{BySeat, Card, Cards, Illegal, Move, Play, PublicView, Round, Rules, Seat, SeatView};

/// Numbers and cards are not validated while parsing, so that an error can name the broken rule.
#[derive(Deserialize)]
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
}

fn seat(number: i64, key: &str) -> Result<Seat, String> {
    Seat::read(number).ok_or_else(|| format!("\"{key}\" is 0, 1 or 2, not {number}"))
}

impl Position {
    /// The view of the seat on turn, which has no earlier rounds. Fails with the reason if the seat
    /// is not on turn, or can see that a move was illegal.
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
                let public = PublicView::from_round(self.rules, round);
                Ok(SeatView { public, seat: me, dealt: holdings[me] })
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
