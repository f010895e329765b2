//! The kernel: which goals follow from which, by the meaning of winning alone.
//!
//! There is one judgment, a goal: Left wins a sum moving first, or moving second. Some goals count a draw as her win.
//! Right's wins are Left's on the negative. A goal that has been met becomes a *fact*, and nothing outside this folder can make one.
//!
//! - She wins moving first if she has a move after which she wins moving second.
//! - She wins moving second if she wins moving first after each of Right's moves.
//! - If the player to move has no move, the ending decides.
//! - She wins what a fact or an accepted part says that she wins, and any sum with the same normal form.
//!
//! All other reasons are left to [`Lemmas`](argument::Lemmas).

pub mod argument;
mod claims;
mod facts;
mod inference;

pub use inference::{Kernel, Played};
