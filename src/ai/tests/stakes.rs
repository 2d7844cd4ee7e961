//! The expert plays for the match.

use super::*;
use crate::ai::{
    Effort, Level, choose_within,
    hint::{Motive, Reason, hint},
};

fn experts_move(view: &SeatView, totals: Value) -> String {
    let view = with_totals(view, totals);
    choose_within(&view, Level::Expert, Effort::of(WORK), &mut seeded(0)).unwrap().to_string()
}

#[test]
fn a_trailing_player_gambles_in_the_last_round() {
    // A bid of none is safer, but only keeps pace with a leader who bids none too. A trick pays 30.
    let view = view(22, "7S", "");
    assert_eq!(experts_move(&view, Value::Null), "0");
    assert_eq!(experts_move(&view, json!([500, 300, 300])), "0");
    assert_eq!(experts_move(&view, json!([500, 510, 300])), "1");
    let trailing = with_totals(&view, json!([500, 510, 300]));
    let reason = hint(&trailing, Effort::of(WORK), &mut seeded(0)).unwrap().reason;
    assert!(matches!(reason, Reason::Bids { motive: Some(Motive::Match), .. }), "{reason:?}");
}

#[test]
fn a_leader_plays_safe() {
    // Two tricks are likely and pay most. One is certain with the six to duck with, and is enough.
    let view = view_by(&json!({"sixes": "wild"}), 21, "6S QD", "");
    assert_eq!(experts_move(&view, Value::Null), "2");
    assert_eq!(experts_move(&view, json!([540, 500, 500])), "1");
}

#[test]
fn it_spoils_the_bid_of_the_rival_who_matters() {
    // Taking the last trick spoils seat 0's bid, and its own. For the round alone that gains a point.
    let view = view_by(&json!({"sixes": "wild"}), 22, "6S", "1 0 0 AD 7S");
    assert_eq!(experts_move(&view, Value::Null), "6S:take");
    assert_eq!(experts_move(&view, json!([510, 300, 520])), "6S:take");
    // Here the danger is seat 1, which only its own bid keeps behind.
    assert_eq!(experts_move(&view, json!([300, 515, 520])), "6S:blank");
    let threatened = with_totals(&view, json!([300, 515, 520]));
    let reason = hint(&threatened, Effort::of(WORK), &mut seeded(0)).unwrap().reason;
    assert_eq!(reason, Reason::Match { other: named("6S:take") });
}
