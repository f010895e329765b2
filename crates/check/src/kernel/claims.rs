//! The claims about who wins, and by which moves.

use super::argument::{Argument, Lemmas, Move, Reason};
use super::inference::Kernel;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::Goal;

impl<L: Lemmas> Kernel<'_, L> {
    /// The name of the move with which an argument opens, if it does, once it has met this goal.
    pub fn first_move(&mut self, goal: &Goal, argument: &Argument<L::Appeal>) -> Checked<Option<String>> {
        let (true, Some(Reason::Move(chosen))) = (goal.first, argument.reasons.first()) else {
            return Ok(None);
        };
        let mut after = goal.sum.clone();
        let place = self.make_move(&mut after, chosen, argument)?;
        // Only a move on a board or in braces is named by its number, and those are chosen by it.
        let index = if let Move::Numbered { index, .. } = *chosen { index } else { 0 };
        let name = self.games.move_name(&goal.sum, place, index, &after[place])?;
        self.games.meter.keep(name).map(Some)
    }

    /// The names of the moves that meet a goal moving first, from an argument that proves a verdict on each move.
    pub fn winning_moves(&mut self, goal: &Goal, argument: &Argument<L::Appeal>) -> Checked<Vec<String>> {
        let Goal { ref sum, or_draws, .. } = *goal;
        self.games.admit(sum)?;
        let mut names = Vec::new();
        self.each_move(sum, Player::Left, argument, |kernel, place, index, option, reasons| {
            let Some(&Reason::Verdict { wins }) = reasons.next() else {
                reject!("expected `wins` or `loses`")
            };
            if wins {
                let name = kernel.games.move_name(sum, place, index, option)?;
                names.push(kernel.games.meter.keep(name)?);
            }
            let mut after = sum.to_vec();
            after[place] = *option;
            let winner = if wins { Player::Left } else { Player::Right };
            let mut goal = kernel.games.goal(&after, Player::Right, winner);
            // A draw counts for exactly one of the players.
            goal.or_draws = or_draws == wins;
            kernel.follow(&mut goal, reasons, argument)
        })?;
        Ok(names)
    }
}
