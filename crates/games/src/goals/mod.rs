//! Games that are won by making a pattern. Each is a few lines of rules, and [`placing`] is the engine for all such rules
//! in which stones are placed and never moved.

pub mod animal;
pub mod breakthrough;
pub mod connect;
pub mod dodgem;
pub mod hexapawn;
pub mod in_a_row;
pub mod maker_breaker;
pub mod notakto;
pub mod placing;
mod rows;
