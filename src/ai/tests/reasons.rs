//! Every reason that a review gives is true of its position.

use std::{collections::HashSet, mem::discriminant};

use super::*;
use crate::{
    ai::{
        Level, choose_move,
        review::{Mistake, Reason, SECOND_SAMPLERS, compare, judge},
        search::{
            Board, Observation, RivalStyles, Unseen,
            board::{action_of, pick},
        },
    },
    game::{Card, Seat, Suit},
};

fn played(choice: Move) -> Card {
    let Move::Play(play) = choice else { panic!("{choice} is no card") };
    play.card
}

fn has_won(end: &Board, card: Card) -> bool {
    end.winners & Cards::from(card).bits() != 0
}

/// How the round ends after this move, on any deals that fit and with everybody playing at random.
fn random_ends(seen: &Observation, first: Move) -> Vec<Board> {
    let (mut unseen, rng) = (Unseen::new(&seen.board, seen.hand).unwrap(), &mut seeded(1));
    let end = |_| {
        let (mut board, mut hands) = (seen.board, unseen.deal(rng));
        board.apply(action_of(first), &mut hands[seen.board.turn()]);
        while !board.is_over() {
            let hand = &mut hands[board.turn()];
            board.apply(pick(board.legal(*hand), rand::Rng::next_u32(rng)), hand);
        }
        board
    };
    (0..300).map(end).collect()
}

/// Checks the facts against the view, the certainties against random play, and the chances against
/// a second measurement.
fn check(mistake: &Mistake, work: u32) {
    let Mistake { view, made, better, reason, .. } = mistake;
    let seen = Observation::of(view).unwrap().for_the_round();
    let (round, me, hand) = (view.public().round(), seen.board.turn(), view.hand());
    let pair = [made, better].map(|&choice| action_of(choice));
    let (rivals, rng) = (RivalStyles::infer(&seen), &mut seeded(2));
    let again = compare(&seen, &rivals, pair, SECOND_SAMPLERS, work, rng).unwrap();
    let after = [&again[0], &again[1]];
    // Four standard errors of a difference between two shares, when only every other deal is a new one.
    let slack = 400.0 / after[0].deals().sqrt() + 2.0;
    let is_near = |told: u8, share: f32| (f32::from(told) - 100.0 * share).abs() <= slack;
    let takes = |which: usize, card: Card, told: u8| {
        hand.contains(card) && is_near(told, after[which].share(|end| has_won(end, card)))
    };
    // How much more often the seat is over its bid after the better move, and under it.
    let shift = |seat: usize| {
        let rise = |holds: &dyn Fn(&Board) -> bool| after[1].share(holds) - after[0].share(holds);
        [
            rise(&|end| end.taken[seat] > end.bids[seat]),
            rise(&|end| end.taken[seat] < end.bids[seat]),
        ]
    };
    let needed =
        |seat: Seat| i32::from(round.bids()[seat].unwrap()) - i32::from(round.taken()[seat]);
    let [is_fewer_over, is_fewer_under] = shift(me).map(|rise| rise < slack / 400.0);
    let claimed: u8 = round.bids().0.iter().flatten().sum();
    let (bid, better_bid, size) = (action_of(*made), action_of(*better), round.hand_size());
    let spoils = |seat: Seat, [told, otherwise]: [u8; 2], way: usize| {
        let number = seat.number().into();
        (seat != view.seat() && otherwise < told && shift(number)[way] > 0.0)
            && is_near(told, after[0].made(number))
            && is_near(otherwise, after[1].made(number))
    };
    let is_true = match *reason {
        Reason::SureTricks { tricks } => {
            bid < tricks && random_ends(&seen, *made).iter().all(|end| end.taken[me] >= tricks)
        }
        Reason::LongTrumps { trumps, usual } => {
            usize::from(trumps) == (hand & Cards::of_suit(Suit::Diamonds)).len()
                && (usual * 34.0 - f32::from(8 * size)).abs() < 0.01
                && f32::from(trumps) > usual
                && bid < better_bid.min(trumps)
        }
        Reason::SpareTricks { spare } => {
            view.seat() == round.dealer() && claimed + spare == size && bid < better_bid.min(spare)
        }
        Reason::Uncounted { card, chance } => bid < better_bid && takes(1, card, chance),
        Reason::PaysMore { points } => {
            let multiplier = view.public().rules().multiplier(round.number());
            points == [bid, better_bid].map(|bid| (10 * u16::from(bid)).max(5) * multiplier)
                && bid < better_bid
        }
        Reason::Crowded { claimed: told } => {
            told == claimed && claimed + bid > size && bid > better_bid
        }
        Reason::Doubtful { card, chance } => bid > better_bid && takes(0, card, chance),
        Reason::SureTrumps { trumps } => {
            let [after_made, after_better] = [made, better].map(|&it| random_ends(&seen, it));
            (trumps & hand == trumps && needed(view.seat()) > 0)
                && after_made.iter().all(|end| end.taken[me] > end.bids[me])
                && after_better.iter().all(|end| trumps.into_iter().all(|it| has_won(end, it)))
        }
        Reason::UnwantedTrick { chance } => {
            needed(view.seat()) >= 0 && is_fewer_over && takes(0, played(*made), chance)
        }
        Reason::KeptDanger { card, chances: [told, otherwise] } => {
            (card != played(*made) && is_fewer_over && otherwise < told)
                && takes(0, card, told)
                && takes(1, card, otherwise)
        }
        Reason::KeptStronger { chances: [told, otherwise] }
        | Reason::KeptWeaker { chances: [told, otherwise] } => {
            let is_stronger = matches!(reason, Reason::KeptStronger { .. });
            (if is_stronger {
                is_fewer_over && told > otherwise
            } else {
                is_fewer_under && told < otherwise
            }) && takes(0, played(*better), told)
                && takes(1, played(*made), otherwise)
        }
        Reason::Overpaid => [made, better]
            .iter()
            .all(|&&it| random_ends(&seen, it).iter().all(|end| has_won(end, played(it)))),
        Reason::IntoVoid { seat } => {
            let suit = played(*made).suit();
            let shows_it = |trick: &crate::game::Trick| {
                let off_suit =
                    |(by, play): (Seat, crate::game::Play)| by == seat && play.card.suit() != suit;
                trick.suit() == Some(suit) && trick.plays().any(off_suit)
            };
            round.trick().plays().count() == 0
                && suit != Suit::Diamonds
                && round.tricks().iter().any(shows_it)
        }
        Reason::PassedTrick { chance } => {
            needed(view.seat()) > 0 && is_fewer_under && takes(1, played(*better), chance)
        }
        Reason::SpoiledWinner { card, chances: [told, otherwise] } => {
            (needed(view.seat()) > 0 && is_fewer_under && otherwise > told)
                && takes(0, card, told)
                && takes(1, card, otherwise)
        }
        Reason::DenyTrick { seat, chances } => needed(seat) > 0 && spoils(seat, chances, 1),
        Reason::ForceTrick { seat, chances } => needed(seat) >= 0 && spoils(seat, chances, 0),
    };
    assert!(
        is_true && after[1].margin(me) > after[0].margin(me),
        "{reason:?}, {made} for {better}: {hand} in {round:?}"
    );
}

fn mistake(view: &SeatView, made: Move, work: u32) -> Option<Mistake> {
    judge(view, made, work, &mut seeded(0))?.1.inspect(|mistake| check(mistake, work))
}

/// `SCALE=10 cargo test --release --lib reasons -- --nocapture` checks more, at the bot's own effort.
#[test]
fn the_reasons_for_random_mistakes_are_true() {
    let work = if scale() > 1 { crate::ai::Effort::FULL.work / 3 } else { WORK };
    let mut reasons = Vec::new();
    for (seed, rules) in (0..4 * scale()).zip(house_rules().into_iter().cycle()) {
        let rules = rules.with_top(if scale() > 1 { 9 } else { 5 }).unwrap();
        play(rules, seed.into(), |_, view, rng| {
            if view.seat() == Seat::ALL[0] && view.legal_moves().len() > 1 {
                reasons.extend(mistake(view, any_move(view, rng), work).map(|it| it.reason));
            }
            choose_move(view, Level::Normal, rng).unwrap()
        });
    }
    let kinds: HashSet<_> = reasons.iter().map(discriminant).collect();
    println!("{} reasons of {} kinds", reasons.len(), kinds.len());
    assert!(reasons.len() >= 20 && kinds.len() >= 6, "{reasons:?}");
}

#[test]
fn a_reason_names_the_card_that_matters() {
    let reason = |round, hand, moves, made| {
        let found = mistake(&view(round, hand, moves), named(made), 3 * WORK);
        found.unwrap_or_else(|| panic!("{made} from {hand} is no mistake")).reason
    };
    let card = |name: &str| name.parse::<Card>().unwrap();
    let trumps = "AD".parse().unwrap();
    assert_eq!(reason(21, "AD KD", "", "1"), Reason::SureTricks { tricks: 2 });
    assert_eq!(reason(20, "AD 8D 7S", "1 1 1 9H 10H", "8D"), Reason::SureTrumps { trumps });
    assert_eq!(reason(21, "AD 8D", "1 1 2 9H 10H", "AD"), Reason::Overpaid);
    assert_eq!(reason(21, "AH 6S", "1 1 0 7H 8H", "AH"), Reason::UnwantedTrick { chance: 100 });
    assert_eq!(reason(21, "AH 7H", "0 1 1 8H 9H", "7H"), Reason::PassedTrick { chance: 100 });
    assert_eq!(reason(20, "AD 9C 8H", "1 1", "2"), Reason::Crowded { claimed: 2 });
    let kept = reason(19, "7H KH", "2 0 1 7S 8S AS 7C AC 8C AH 8H", "7H");
    assert!(matches!(kept, Reason::KeptDanger { card: it, .. } if it == card("KH")), "{kept:?}");
    let doubtful = reason(22, "8S", "0", "1");
    assert!(matches!(doubtful, Reason::Doubtful { card: it, .. } if it == card("8S")));
    let denied = reason(20, "KH 7H", "3 0 3 AD 7S 8S QH 8H", "7H");
    assert!(matches!(denied, Reason::DenyTrick { seat, chances: [_, 0] } if seat == Seat::ALL[0]));
}
