//! What holds of a Hex board, and of no other connection game.

pub mod crossing;
pub mod half_turn;
pub mod pairing;
