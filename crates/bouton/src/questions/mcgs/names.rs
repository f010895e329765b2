//! The names that MCGS gives the moves on a board, worked out from the cells that change.

use bouton_core::base::Player;
use bouton_core::diagram::Diagram;
use bouton_core::game::Rules;
use bouton_core::state::{Grid, State, cells};
use bouton_games::kit::Step;
use itertools::Itertools;

#[derive(Clone, Copy)]
pub enum Naming {
    /// `a1-a2`: both cells.
    Domino,
    /// `b2-b1`: from and to.
    Slide(Cells),
    /// `a1-b2-b1`: from, to and the arrow.
    Amazon,
    /// `b2_X`: the cell and the colour.
    Stone(Cells),
    /// `b2_V`: the stone that splits, and whether vertically.
    Fission,
    /// `3L`: the domino, and the side to which it falls.
    Topple,
}

/// A grid names its cells `a1`, `b1`, ..., and a strip numbers them from 1.
#[derive(Clone, Copy)]
pub enum Cells {
    Grid,
    Strip,
}

/// The symbols of a board before a move and after it.
pub struct Change {
    grid: Grid,
    before: Vec<char>,
    after: Vec<char>,
    changed: Vec<usize>,
}

fn is_piece(symbol: char) -> bool {
    !".#".contains(symbol)
}

impl Change {
    pub fn between(rules: &Rules, before: &State, after: &State) -> Change {
        let grid = before.board().grid;
        let [before, after] = [before, after].map(|state| match rules.diagram(state) {
            Diagram::Squares(_, marks) => marks.iter().map(|mark| mark.symbol).collect_vec(),
            _ => unreachable!("the boards of MCGS are made of squares"),
        });
        let changed = (0..before.len()).filter(|&cell| before[cell] != after[cell]).collect();
        Change { grid, before, after, changed }
    }

    /// The names of the player's moves that make this change. There is at least one.
    pub fn names(&self, naming: Naming, player: Player) -> Vec<String> {
        let on_grid = |cells: &[usize]| self.path(cells, Cells::Grid);
        match naming {
            Naming::Domino => vec![on_grid(&self.changed)],
            Naming::Slide(cells) => {
                self.targets().into_iter().map(|to| self.path(&[self.vacated(), to], cells)).collect()
            }
            Naming::Amazon => {
                let arrow = self.changed.iter().copied().filter(|&cell| self.after[cell] == '#');
                vec![on_grid(&[self.vacated()].into_iter().chain(self.filled()).chain(arrow).collect_vec())]
            }
            Naming::Stone(cells) => {
                let colour = self.after[self.changed[0]].to_ascii_uppercase();
                vec![format!("{}_{colour}", self.path(&self.changed, cells))]
            }
            Naming::Fission => {
                let is_vertical = self.changed[1] - self.changed[0] == self.grid.cols() as usize;
                vec![format!("{}_{}", on_grid(&[self.vacated()]), if is_vertical { 'V' } else { 'H' })]
            }
            Naming::Topple => self.topplings(player),
        }
    }

    fn path(&self, cells: &[usize], style: Cells) -> String {
        let name = |&cell: &usize| match style {
            Cells::Grid => self.grid.cell_name(cell as u32),
            Cells::Strip => (cell + 1).to_string(),
        };
        cells.iter().map(name).join("-")
    }

    fn vacated(&self) -> usize {
        let is_left = |&cell: &usize| is_piece(self.before[cell]) && !is_piece(self.after[cell]);
        self.changed.iter().copied().find(is_left).expect("a piece moves")
    }

    fn filled(&self) -> Option<usize> {
        self.changed.iter().copied().find(|&cell| is_piece(self.after[cell]))
    }

    /// Where a piece may have gone. A cannibal that eats its own kind leaves the same board whichever it eats.
    fn targets(&self) -> Vec<usize> {
        if let Some(cell) = self.filled() {
            return vec![cell];
        }
        let from = self.vacated();
        let near = Step::straight(self.grid).into_iter().flat_map(|step| cells(step.take(1 << from)));
        near.map(|cell| cell as usize).filter(|&cell| self.before[cell] == self.before[from]).collect()
    }

    /// The whole row may fall from either end.
    fn topplings(&self, player: Player) -> Vec<String> {
        let first = self.changed[0];
        let last = self.changed[self.changed.len() - 1];
        let may_topple = |cell: usize| self.before[cell] != ['o', 'x'][player as usize];
        let mut names = Vec::new();
        if first == 0 && may_topple(last) {
            names.push(format!("{}L", last + 1));
        }
        if last + 1 == self.before.len() && may_topple(first) {
            names.push(format!("{}R", first + 1));
        }
        names
    }
}
