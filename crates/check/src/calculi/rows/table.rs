//! Strategies with memory, as a table of rows.
//!
//! Each row stands for a turn in some state of memory, and names the rows that its moves lead to. The first rows
//! are the turns that the claims are about. Every other gets its turn from the first row that leads to it, so a
//! proof cannot misstate a position.
//!
//! - Where the mover wins, her one move leads to a row that she wins. Where the mover loses, each of his moves leads
//!   to a row that she wins. So she can keep play among her rows, where it can only end in her win, and she wins if
//!   the endless plays among them are hers (`cycles.rs`). None of this needs the players to take turns.
//! - Where the mover draws, the game ends in a draw, or some move leads to a drawn row and every other to a row that
//!   is drawn or that the opponent wins. So each player can keep play among the drawn rows until the other steps into
//!   a loss.
//!
//! A player who numbers her rows at each turn from 1 needs only remember that number. So her strategy needs no more
//! states of memory than she has rows at one turn.

use super::turns::{Turns, mover};
use crate::budget::{Budget, Meter};
use crate::calculi::graph::Lists;
use crate::error::Checked;
use crate::meaning::player::Player;

/// What a row and a move take, with their part of the search for cycles.
const BYTES_A_ROW: usize = 64;
const BYTES_A_MOVE: usize = 8;

/// What a row says of the player who is to move.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Verdict {
    /// She wins by the move with this number.
    Wins(usize),
    /// She has no move, and the result is that she wins.
    Stuck,
    #[default]
    Loses,
    Draws,
    /// Nothing: the row leads to a verdict for each of her moves.
    Replies,
}

#[derive(Default)]
pub struct Row {
    pub verdict: Verdict,
    /// The rows that its moves lead to, counted from 0.
    pub next: Vec<u32>,
}

pub struct Table {
    /// The turn of each row that has been cited.
    pub turns: Vec<u32>,
    pub verdicts: Vec<Verdict>,
    pub next: Lists,
    meter: Meter,
}

impl Table {
    /// A table whose first rows are to have these turns.
    pub fn new(turns: Vec<u32>, budget: &Budget) -> Table {
        Table { turns, verdicts: Vec::new(), next: Lists::new(), meter: budget.meter() }
    }

    pub fn winner(&self, row: u32) -> Option<Player> {
        let mover = mover(self.turns[row as usize]);
        match self.verdicts[row as usize] {
            Verdict::Wins(_) | Verdict::Stuck => Some(mover),
            Verdict::Loses => Some(mover.opponent()),
            Verdict::Draws | Verdict::Replies => None,
        }
    }

    /// Checks that the next row follows the moves of the game.
    pub fn add(&mut self, game: &mut dyn Turns, row: &Row) -> Checked {
        let turn =
            *self.turns.get(self.verdicts.len()).ok_or("no claim or earlier step leads to this one")?;
        let all = game.moves(turn)?;
        let count = all.len();
        let name = || game.name(turn);
        let moves = match row.verdict {
            Verdict::Wins(index) if index < count => &all[index..=index],
            Verdict::Wins(_) => reject!("the move is illegal: {} has {count} moves", name()),
            _ => &all[..],
        };
        ensure!(moves.len() == row.next.len(), "{} has {count} moves, not {}", name(), row.next.len());
        if count == 0 && row.verdict != Verdict::Replies {
            let (verdict, result) = match game.result(turn)? {
                Some(winner) if winner == mover(turn) => (Verdict::Stuck, "won"),
                Some(_) => (Verdict::Loses, "lost"),
                None => (Verdict::Draws, "drawn"),
            };
            ensure!(row.verdict == verdict, "{} is stuck, and so {result}", name());
        }
        for (&after, &next) in moves.iter().zip(&row.next) {
            if next as usize == self.turns.len() {
                self.turns.push(after);
            }
            let Some(&known) = self.turns.get(next as usize) else {
                reject!("step {} is cited out of order", next + 1)
            };
            ensure!(
                known == after,
                "step {} is about {}, not {}",
                next + 1,
                game.name(known),
                game.name(after)
            );
        }
        self.meter.work(size_of_val(&all[..]))?;
        self.meter.charge(BYTES_A_ROW + BYTES_A_MOVE * moves.len())?;
        self.verdicts.push(row.verdict);
        self.next.push(row.next.iter().copied())
    }

    /// Checks that no row is missing, and that the verdicts of each row and of those that follow it fit together.
    pub fn check_traps(&self, game: &dyn Turns) -> Checked {
        use Verdict::{Draws, Loses, Replies, Wins};
        ensure!(self.verdicts.len() == self.turns.len(), "step {} is missing", self.verdicts.len() + 1);
        let name = |row: usize| game.name(self.turns[row]);
        for (row, next) in self.next.iter().enumerate() {
            let verdict = self.verdicts[row];
            let mover = mover(self.turns[row]);
            for &after in next {
                let winner = self.winner(after);
                let fault = match (verdict, self.verdicts[after as usize]) {
                    (_, Replies) => "leads to a step with no verdict",
                    (Replies, _) | (Draws, Draws) => continue,
                    (Wins(_), _) if winner == Some(mover) => continue,
                    (Loses | Draws, _) if winner == Some(mover.opponent()) => continue,
                    (Wins(_), _) => "is the winner's, and leaves her region",
                    (Draws, _) => "wins, so the first is no draw",
                    _ => "lets the loser out: the region is no trap",
                };
                reject!("the move from {} to {} {fault}", name(row), name(after as usize));
            }
            let is_drawn = |&after: &u32| self.verdicts[after as usize] == Draws;
            let holds = verdict != Draws || next.is_empty() || next.iter().any(is_drawn);
            ensure!(holds, "no move from {} keeps the draw", name(row));
        }
        Ok(())
    }

    /// The turn of the first row that is drawn.
    pub fn first_draw(&self) -> Option<u32> {
        self.verdicts.iter().position(|&verdict| verdict == Verdict::Draws).map(|row| self.turns[row])
    }

    /// The most rows that the player wins at one turn.
    pub fn memory(&self, player: Player) -> usize {
        let own = (0..self.next.len()).filter(|&row| self.winner(row) == Some(player));
        let mut turns: Vec<u32> = own.map(|row| self.turns[row as usize]).collect();
        turns.sort_unstable();
        turns.chunk_by(|a, b| a == b).map(<[u32]>::len).max().unwrap_or(0)
    }
}
