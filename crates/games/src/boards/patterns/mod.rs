//! Board games in the whole language of rules: with classes, the edge, runs and goals.
//!
//! Such a game is for one size of board, on which its patterns are placed once. A board is never split or cropped.

mod game;
mod names;
mod placed;
mod setting;
mod witnesses;

use bouton_core::base::Player;
use bouton_core::state::{Board, Grid};

use super::language::Stuck;
use super::rewrite::{Symmetry, Weights};
pub use placed::{Placed, PlacedRules, Shape, Stage, Test};
pub use setting::{Setting, Start};

pub struct Patterns {
    setting: Setting,
    /// The setting's opening, and the size.
    label: String,
    /// Code 1 first.
    symbols: Vec<u8>,
    /// The board that its size stands for, if any.
    start: Option<Board>,
    pub grid: Grid,
    pub rules: PlacedRules,
    /// A group, less its identity.
    pub symmetries: Vec<Symmetry>,
    weights: Option<Weights>,
}

impl Patterns {
    /// Fails, with the reason, if the rules are too large on this board.
    pub fn new(setting: Setting, grid: Grid) -> Result<Patterns, String> {
        let symbols = setting.lines.symbols();
        let rules = PlacedRules::new(&setting.lines, &setting.sets, grid)?;
        let label = match setting.cells {
            Some(_) => setting.opening.clone(),
            None => format!("{} {}x{}", setting.opening, grid.rows(), grid.cols()),
        };
        Ok(Patterns {
            label,
            start: setting.start(grid).ok(),
            grid,
            symmetries: witnesses::symmetries(&rules, symbols.len(), grid),
            weights: witnesses::weights(&rules, symbols.len(), grid),
            symbols,
            rules,
            setting,
        })
    }

    pub fn code(&self, symbol: u8) -> u8 {
        placed::code(&self.symbols, symbol)
    }

    fn symbol(&self, code: u8) -> u8 {
        code.checked_sub(1).map_or(b'#', |index| self.symbols[usize::from(index)])
    }

    fn has_goal(&self) -> bool {
        let has_stage = self.rules.stages.iter().any(|stages| !stages.is_empty());
        has_stage || !matches!(self.rules.stuck, Stuck::Loses | Stuck::Wins)
    }

    /// Who has won by a goal line, at a turn of the mover's.
    fn winner_by_line(&self, board: &Board, mover: Player) -> Option<Player> {
        let stages = &self.rules.stages[mover.opponent() as usize];
        let stage = stages.iter().find(|stage| stage.patterns.matches(board))?;
        Some(mover.swapped_if(stage.wins))
    }
}
