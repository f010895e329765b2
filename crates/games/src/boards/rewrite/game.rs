//! Rewrite rules as a game.

use std::fmt::Write;
use std::ops::ControlFlow;

use bouton_core::base::Player;
use bouton_core::diagram::{Diagram, Gesture, Mark, Role};
use bouton_core::game::{About, Checkable, Edit, Editor, Footprint, Game, Summand, Tools};
use bouton_core::state::{Board, State, ones};

use super::planes::{Planes, narrowed};
use super::{Applied, Pattern, Rewrite, symmetry};
use crate::kit::{BoardEditor, rows};

impl Game for Rewrite {
    type State = Board;
    type Move = Applied;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        board: &Board,
        player: Player,
        visit: impl FnMut(Applied, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        narrowed!(self.symbols.len(), board, |planes| planes.options(self, player, visit))
    }

    fn move_name(&self, board: &Board, played: &Applied) -> String {
        self.name_of(board, played)
    }

    fn is_impartial(&self) -> bool {
        self.impartial
    }

    fn mobility(&self, board: &Board, player: Player) -> u64 {
        let rules = self.rules[player as usize].iter();
        narrowed!(self.symbols.len(), board, |planes| rules
            .map(|rule| u64::from(ones(planes.matches(rule))))
            .sum())
    }

    fn diagram(&self, board: &Board) -> Diagram<'_> {
        let mark = |cell| {
            let symbol = self.symbol(board.get(cell));
            match self.style.pieces.iter().flatten().position(|&piece| piece == symbol) {
                Some(owner) => Mark { symbol: symbol.into(), role: Role::Piece(Some(Player::BOTH[owner])) },
                None => Mark::of(symbol.into()),
            }
        };
        Diagram::Squares(board.grid, (0..board.grid.area()).map(mark).collect())
    }

    fn gesture(&self, board: &Board, played: &Applied) -> Option<Gesture> {
        self.gesture_of(board.grid, played)
    }

    fn about(&self) -> About {
        let (title, rules) = self.style.about.unwrap_or((self.name.trim_start_matches('@'), ""));
        About::new(title, rules)
    }
}

impl Checkable for Rewrite {
    fn definition(&self) -> String {
        let mut lines = format!("ruleset {}\nrules {}\n", self.name, self.listing());
        for symmetry in &self.symmetries {
            let _ = writeln!(lines, "map {}", symmetry.describe(&self.symbols));
        }
        if let Some(weights) = &self.weights {
            let _ = writeln!(lines, "weights {}", weights.describe());
        }
        lines
    }

    fn planes(&self) -> usize {
        (usize::BITS - self.symbols.len().leading_zeros()) as usize
    }

    fn spell(&self, board: &Board) -> String {
        if Some(*board) == self.opening_board(board.grid) {
            return format!("{}x{}", board.grid.rows(), board.grid.cols());
        }
        let symbols = (0..board.grid.area()).map(|cell| self.symbol(board.get(cell))).collect();
        let written = Pattern { grid: board.grid, symbols }.spell();
        // A row such as `1x1`, in rules with digits, would be read as a size; a row of walls changes nothing.
        if rows::size(&written).is_some() {
            format!("{written}/{}", "_".repeat(written.len()))
        } else {
            written
        }
    }

    fn summands(&self, board: &Board, visit: impl FnMut(Summand<Board>)) {
        narrowed!(self.symbols.len(), board, |planes| planes.regions(self, visit));
    }

    /// Each live cell can come to hold any symbol, or a wall.
    fn entropy(&self, board: &Board) -> u32 {
        (f64::from(board.live().count_ones()) * (self.symbols.len() as f64 + 1.0).log2()) as u32
    }

    fn always_ends(&self) -> bool {
        self.weights.is_some()
    }

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        self.weights.as_ref().map(|weights| weights.longest_play(board))
    }

    fn footprint(&self, board: &Board, played: &Applied) -> Option<Footprint> {
        let rule = self.rule(played);
        Some(Footprint {
            first: rule.changed_cells(board.grid, played.anchor).next().unwrap_or(played.anchor),
            cells: rule.cells.iter().map(|cell| 1u128 << (played.anchor + cell.offset(board.grid))).sum(),
        })
    }

    fn mirror(&self, region: &Board) -> Option<String> {
        symmetry::mirror(self, region)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Rewrite {
    fn with_editor<T>(&self, work: impl FnOnce(BoardEditor) -> T) -> T {
        let codes = self.symbols.len() as u8 + 1;
        work(BoardEditor { codes, blank: self.code(b'.'), layout: None, spell: &|board| self.spell(board) })
    }
}

impl Editor for Rewrite {
    fn tools(&self) -> Tools {
        self.with_editor(|editor| editor.tools())
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        self.with_editor(|editor| editor.edited(at, edit))
    }
}
