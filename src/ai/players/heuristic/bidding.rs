//! The bid: count each card's chance of a trick, and name the number that pays best.

use super::odds::Odds;
use crate::game::{SeatView, points};

pub fn bid(view: &SeatView) -> u8 {
    let odds = Odds::new(view);
    let round = view.public().round();
    let on_lead = round.trick().leader() == view.seat();
    // `chances[n]` is the chance of exactly n tricks, as if the cards won independently.
    let mut chances = vec![1.0];
    for card in view.hand() {
        let wins = odds.takes_a_trick(card, on_lead);
        chances.push(0.0);
        for tricks in (0..chances.len()).rev() {
            let one_fewer = if tricks == 0 { 0.0 } else { chances[tricks - 1] };
            chances[tricks] = chances[tricks] * (1.0 - wins) + one_fewer * wins;
        }
    }
    let expected_points = |bid: u8| -> f64 {
        (0..).zip(&chances).map(|(taken, chance)| chance * f64::from(points(bid, taken))).sum()
    };
    (0..=round.hand_size())
        .max_by(|&a, &b| expected_points(a).total_cmp(&expected_points(b)))
        .unwrap_or(0)
}
