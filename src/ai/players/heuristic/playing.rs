//! The play: take tricks until the bid is made, then duck.

use super::odds::Odds;
use crate::game::{Call, Move, Play, SeatView, Suit, Trick};

/// The weight of a card's chance in a later trick, relative to its chance in this one.
const KEPT_CARD: f64 = 0.6;

/// A legal play, with what it does to this trick and what keeping the card would be worth.
struct Candidate {
    play: Play,
    takes_now: f64,
    strength: f64,
}

pub fn play(view: &SeatView) -> Option<Play> {
    let (seat, round) = (view.seat(), view.public().round());
    let odds = Odds::new(view);
    let candidates = view.legal_moves().into_iter().filter_map(|choice| match choice {
        Move::Bid(_) => None,
        Move::Play(play) => Some(Candidate {
            play,
            takes_now: chance_to_take(&odds, view, round.trick().with(play), play),
            // The rank breaks ties.
            strength: odds.takes_a_trick(play.card, false)
                + 0.01 * f64::from(play.card.rank() as u8),
        }),
    });
    // Once the bid is exceeded it is lost, and each further trick scores a point.
    let wants_tricks = round.bids()[seat] != Some(round.taken()[seat]);
    let value = |candidate: &Candidate| {
        if wants_tricks {
            candidate.takes_now - KEPT_CARD * candidate.strength
        } else if odds.is_wild(candidate.play.card) {
            // A wild six can always be called blank, so it is the last card to part with.
            -candidate.takes_now - 0.1
        } else {
            KEPT_CARD * candidate.strength - candidate.takes_now
        }
    };
    candidates.max_by(|a, b| value(a).total_cmp(&value(b))).map(|best| best.play)
}

/// The chance that `play`, the newest card of `trick`, is still the best when the trick is complete.
fn chance_to_take(odds: &Odds, view: &SeatView, trick: Trick, play: Play) -> f64 {
    if trick.taker() != view.seat() || play.call == Some(Call::Blank) {
        return 0.0;
    }
    let against_one = if play.call == Some(Call::Take) {
        1.0
    } else if play.card.suit() == Suit::TRUMP && trick.suit() != Some(Suit::TRUMP) {
        // A ruff is beaten only by an opponent who cannot follow either.
        0.7 + 0.3 * odds.survives(play.card)
    } else {
        odds.survives(play.card)
    };
    against_one.powi(3 - trick.plays().count() as i32)
}
