//! Endings with open cards are solved exactly, whatever shortcuts the solver takes.

use super::*;
use crate::ai::search::{Board, Hands, board::pick, open_play::OpenPlay, shuffle};

/// The end when each seat tries every legal play, and takes the first that is best for it.
fn plain_search(board: Board, hands: Hands) -> Board {
    if board.is_over() {
        return board;
    }
    let seat = board.turn();
    let ends = each(board.legal(hands[seat])).map(|play| {
        let (mut board, mut hands) = (board, hands);
        board.apply(play, &mut hands[seat]);
        plain_search(board, hands)
    });
    ends.reduce(|best, next| if next.margin(seat) > best.margin(seat) { next } else { best })
        .unwrap()
}

#[test]
fn open_play_ends_as_a_plain_search_does() {
    let (rng, mut differences) = (&mut seeded(0), 0);
    for (size, rules) in (3..=11).cycle().zip(house_rules().into_iter().cycle()).take(360) {
        let (mut board, mut hands) = (Board::new(rules, size, 0), shuffle(size, rng));
        let mut any_play = |board: &mut Board, hands: &mut Hands| {
            let hand = &mut hands[board.turn()];
            // Bids of up to three are often still open three tricks from the end.
            let legal = if board.is_bidding() { 0b1111 } else { board.legal(*hand) };
            board.apply(pick(legal, rand::Rng::next_u32(rng)), hand);
        };
        while board.is_bidding() || board.left > 3 {
            any_play(&mut board, &mut hands);
        }
        let (due, mut open) = (plain_search(board, hands), OpenPlay::default());
        let (mut at_random, mut random_hands) = (board, hands);
        while !board.is_over() {
            board.apply(open.choose(&board, hands), &mut hands[board.turn()]);
            any_play(&mut at_random, &mut random_hands);
        }
        assert_eq!(board.taken, due.taken, "{rules:?}, {due:?}");
        differences += u32::from(at_random.taken != due.taken);
    }
    assert!(differences > 100, "only {differences} endings depend on the play");
}
