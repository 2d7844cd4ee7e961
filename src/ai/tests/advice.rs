//! Hints and reviews say what is true.

use super::*;
use crate::ai::{
    Effort,
    hint::{Hint, Reason, hint, percent},
    review::{Habit, Review, Split, review},
};
use crate::game::{Deal, Seat};

fn hinted(view: &SeatView) -> Hint {
    hint(view, Effort::of(WORK), &mut seeded(0)).unwrap()
}

fn reviewed(moves: &[(SeatView, &str)]) -> Review {
    let moves: Vec<_> = moves.iter().map(|(view, made)| (view.clone(), named(made))).collect();
    review(&moves, moves[0].0.public(), WORK, &mut seeded(0))
}

#[test]
fn a_hints_chance_of_a_bid_is_the_one_that_counting_gives() {
    // Led with one card each, the jack of trumps wins unless either rival has one of the three above it.
    let due = 100.0 * (30.0 / 33.0) * (29.0 / 32.0);
    let Hint { choice, reason: Reason::Bids { prospects, .. } } = hinted(&view(22, "JD", ""))
    else {
        panic!("a bid's reason is its prospects");
    };
    let [none, one] = prospects[..] else { panic!("{prospects:?}") };
    assert_eq!((choice, none.bid, one.bid, none.chance + one.chance), (Move::Bid(1), 0, 1, 100));
    assert!((f32::from(one.chance) - due).abs() < 5.0, "{one:?}");
    // The last round scores triple.
    assert!((one.points - 0.3 * f32::from(one.chance)).abs() < 0.2, "{one:?}");
}

#[test]
fn a_hint_names_whose_bid_depends_on_the_card() {
    let [first, _, me] = Seat::ALL;
    let own = hinted(&view(2, "AH 6S", "1 1 0 7H 8H"));
    assert_eq!(own.choice, named("6S"));
    assert!(
        matches!(own.reason, Reason::Bid { seat, chances: [_, 0], .. } if seat == me),
        "{own:?}"
    );
    // Its own bid is lost, and it can take the trick that the leader cannot do without.
    let theirs = hinted(&view(3, "KH 7H", "3 0 3 AD 7S 8S QH 8H"));
    assert_eq!(theirs.choice, named("KH"));
    assert!(
        matches!(theirs.reason, Reason::Bid { seat, chances: [0, _], .. } if seat == first),
        "{theirs:?}"
    );
}

#[test]
fn a_hint_never_calls_a_blunder_about_as_good() {
    // The two ruffs differ only if the king of trumps is out, which their bids of none all but rule out.
    let ruffing = view(2, "AD QD", "0 0 2 9H 10H");
    let hints = (0..10).map(|seed| hint(&ruffing, Effort::of(300), &mut seeded(seed)).unwrap());
    let hints: Vec<_> = hints.collect();
    assert!(hints.iter().all(|it| it.choice == named("QD")), "{hints:?}");
    assert!(hints.iter().all(|it| !matches!(it.reason, Reason::Close { .. })), "{hints:?}");
    assert!(hints.iter().any(|it| it.reason == Reason::Safer { other: named("AD") }), "{hints:?}");
}

#[test]
fn a_hint_says_when_there_is_nothing_to_choose() {
    assert_eq!(hinted(&view(2, "AH 7S", "0 0 0 7H")).reason, Reason::OnlyMove);
    assert_eq!(hinted(&view(2, "AH KH", "0 0 0 7H")).reason, Reason::AllAlike);
}

#[test]
fn only_a_certainty_is_called_one() {
    assert_eq!([0.0, 0.001, 0.5, 0.999, 1.0].map(percent), [0, 1, 50, 99, 100]);
}

#[test]
fn a_review_shows_the_three_costliest_mistakes_in_order() {
    let Review { mistakes, verdict } = reviewed(&[
        (view(1, "AD", ""), "0"),
        (view(22, "AD", ""), "0"),
        (view(2, "AD KD", ""), "2"),
        (view(21, "AD KD", ""), "1"),
        (view(2, "AH 7S", "0 0 0 7H"), "AH"),
        (view(2, "AD KD", ""), "0"),
    ]);
    let found = mistakes.iter().map(|one| (one.better, one.cost.round(), one.chances));
    // Sure tricks: the bid pays ten for each, and any other bid one.
    let due = [(2, 54.0), (1, 27.0), (2, 18.0)].map(|(bid, cost)| (Move::Bid(bid), cost, [0, 100]));
    assert_eq!((verdict.decisions, verdict.close, verdict.split), (5, 1, None));
    let (habit, count, cost) = verdict.habit.unwrap();
    assert!((habit, count) == (Habit::BiddingLowWithTrumps, 4) && (cost / 108.0 - 1.0).abs() < 0.2);
    for (found, due) in std::iter::zip(found, due) {
        // The rivals' bids follow from one's own, and shift the cost a little.
        assert!(
            (found.0, found.2) == (due.0, due.2) && (found.1 / due.1 - 1.0).abs() < 0.2,
            "{mistakes:?}"
        );
    }
    assert_eq!(mistakes.len(), 3);
}

#[test]
fn a_review_leaves_out_differences_that_are_only_noise() {
    // Spades and clubs are mirror images here, so neither lead can be the better one.
    let mirrored = view(20, "9S 9C KD", "1 1 1");
    let moves = ["9S", "9C"].repeat(6).into_iter().map(|made| (mirrored.clone(), made));
    let mistakes = reviewed(&moves.collect::<Vec<_>>()).mistakes;
    assert!(mistakes.iter().all(|one| one.better == named("KD")), "{mistakes:?}");
    let twins = view(21, "9S 9C", "1 0 1");
    let moves = ["9S", "9C"].repeat(10).into_iter().map(|made| (twins.clone(), made));
    let Review { mistakes, verdict } = reviewed(&moves.collect::<Vec<_>>());
    assert_eq!((mistakes, verdict.decisions, verdict.habit), (vec![], 20, None));
}

#[test]
fn a_verdict_tells_the_cards_from_the_play() {
    let split = |hands: [&str; 3], bids: &str| {
        let deal = Deal::new(hands.map(|hand| hand.parse().unwrap())).unwrap();
        let rules = Rules::default().with_top(1).unwrap();
        let mut game = Match::new(rules, Seat::ALL[2], vec![deal; 2]).unwrap();
        for (seat, choice) in Seat::ALL.into_iter().cycle().zip(bids.split(' ').chain(hands)) {
            game.apply(seat, named(choice)).unwrap();
        }
        let own: Vec<_> = game.moves_with_views().step_by(3).collect();
        review(&own, game.public_view(), WORK, &mut seeded(0)).verdict.split.unwrap()
    };
    // The ace is worth 10 against the rivals' 5 each. A bid of none gives 9 of them away.
    let wasted = split(["AD", "7S", "8H"], "0 0 0");
    assert_eq!((wasted.result(), wasted.cards, wasted.play), (-4, 5, -9));
    // The king is right to bid one, and runs into the ace.
    let unlucky = split(["KD", "AD", "8H"], "1 1 0");
    assert!((unlucky.result(), unlucky.play) == (-8, 0) && unlucky.cards <= -7, "{unlucky:?}");
    // Here it is the rivals who throw their points away.
    assert_eq!(split(["AD", "7S", "8H"], "1 1 1"), Split { cards: 5, play: 0, rest: 5 });
}
