//! The arena's baseline: single-observer information set Monte Carlo tree search, as published.
//!
//! Each iteration draws a deal uniformly among those that fit the view, descends by UCB among the
//! moves that are legal in that deal, adds one node, and plays the round out at random. Every seat
//! seeks its own points. The most visited move is played.

use std::hint::select_unpredictable;

use multiversion::multiversion;
use rand::Rng;

use crate::{
    ai::{
        FastRng,
        search::{Action, Bits, Board, Observation, Unseen, board::pick},
    },
    game::{Move, SeatView},
};

pub const ITERATIONS: u32 = 10_000;
const EXPLORATION: f32 = 0.7;
/// Marks a missing child or sibling. It is the root's index, and the root is never either.
const NONE: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The actions that have a child.
    tried: Bits,
    first_child: u32,
    sibling: u32,
    visits: u32,
    /// How often this move was legal when its parent was visited.
    available: u32,
    mean: f32,
    /// 1 ÷ √visits.
    uncertainty: f32,
    action: Action,
    mover: u8,
}

/// The move after so many iterations, or `None` unless the seat is on turn.
pub fn choose_move(view: &SeatView, iterations: u32, rng: &mut FastRng) -> Option<Move> {
    let Observation { board, hand, .. } = Observation::of(view)?;
    Some(board.move_of(choose(&board, hand, iterations, rng)))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn choose(board: &Board, hand: Bits, iterations: u32, rng: &mut FastRng) -> Action {
    let legal = board.legal(hand);
    let Some(mut unseen) = Unseen::new(board, hand).filter(|_| legal.count_ones() > 1) else {
        return pick(legal, 0);
    };
    let bonus: Vec<f32> =
        (0..=iterations).map(|n| EXPLORATION * (n.max(1) as f32).ln().sqrt()).collect();
    let mut tree = Vec::with_capacity(iterations as usize + 1);
    tree.push(Node::default());
    let mut path = Vec::new();
    for _ in 0..iterations {
        let (mut board, mut hands, mut at) = (*board, unseen.deal(rng), 0);
        let mut is_in_tree = true;
        path.clear();
        while !board.is_over() {
            let mover = board.turn();
            let legal = board.legal(hands[mover]);
            let action = if is_in_tree {
                let untried = legal & !tree[at].tried;
                let best = select_child(&mut tree, at, legal, &bonus);
                is_in_tree = untried == 0;
                at = match is_in_tree {
                    true => best,
                    false => expand(&mut tree, at, pick(untried, rng.next_u32()), mover),
                };
                path.push(at);
                tree[at].action
            } else {
                pick(legal, rng.next_u32())
            };
            board.apply(action, &mut hands[mover]);
        }
        let rewards = [0, 1, 2].map(|seat| board.points(seat) / f32::from(10 * board.size));
        for &at in &path {
            let node = &mut tree[at];
            node.visits += 1;
            node.mean += (rewards[usize::from(node.mover)] - node.mean) / node.visits as f32;
            node.uncertainty = (node.visits as f32).sqrt().recip();
        }
    }
    let children = std::iter::successors(Some(tree[tree[0].first_child as usize]), |node| {
        (node.sibling as usize != NONE).then(|| tree[node.sibling as usize])
    });
    children.max_by_key(|node| node.visits).expect("a child").action
}

/// Counts the legal children as available, and returns the one with the highest bound.
#[inline(always)]
fn select_child(tree: &mut [Node], parent: usize, legal: Bits, bonus: &[f32]) -> usize {
    let (mut at, mut best, mut highest) = (tree[parent].first_child as usize, NONE, -1.0);
    while at != NONE {
        let node = &mut tree[at];
        let is_legal = (legal >> node.action & 1) as u32;
        node.available += is_legal;
        let bound = node.mean + bonus[node.available as usize] * node.uncertainty;
        best = select_unpredictable((is_legal == 1) & (bound > highest), at, best);
        highest = f32::max(highest, bound * is_legal as f32);
        at = node.sibling as usize;
    }
    best
}

#[inline(always)]
fn expand(tree: &mut Vec<Node>, parent: usize, action: Action, mover: usize) -> usize {
    let (child, sibling) = (tree.len(), tree[parent].first_child);
    tree.push(Node { sibling, available: 1, action, mover: mover as u8, ..Node::default() });
    tree[parent].first_child = child as u32;
    tree[parent].tried |= 1 << action;
    child
}
