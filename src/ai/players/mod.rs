//! The ways of choosing a move: the three levels, and the arena's two baselines.

pub mod expert;
pub mod heuristic;
pub mod ismcts;
pub mod simple;
