//! The lines of a rules file as plain rectangles, where they come to that.

use bouton_core::base::Player;
use bouton_core::state::Grid;
use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::boards::language::{Cell, Line, Lines, MOST_RULES, MOST_SYMBOLS, Stuck, Verb};

impl Rewrite {
    /// None if the lines need more than rectangles of symbols, or too many of those.
    pub fn of(lines: &Lines) -> Option<Rewrite> {
        if lines.has_goal() || !lines.lines.iter().all(is_plain) {
            return None;
        }
        let mut rules: [Vec<(Pattern, Pattern)>; 2] = Default::default();
        for line in &lines.lines {
            for rule in line.pattern.laid_out([0, 0]).into_iter().flat_map(rectangles) {
                for &player in line.players {
                    if !rules[player as usize].contains(&rule) {
                        rules[player as usize].push(rule.clone());
                    }
                }
                if rules.iter().map(Vec::len).sum::<usize>() > MOST_RULES {
                    return None;
                }
            }
        }
        let symbols = rules.iter().flatten().flat_map(|(from, _)| from.symbols.iter().copied());
        let symbols = symbols.sorted().dedup().collect_vec();
        let is_misere = lines.stuck == Stuck::Wins;
        (symbols.len() <= MOST_SYMBOLS)
            .then(|| Rewrite { is_misere, ..Rewrite::new(lines.name.clone(), symbols, rules) })
    }

    pub fn count_rules(&self, player: Player) -> usize {
        self.rules[player as usize].len()
    }
}

fn is_plain(line: &Line) -> bool {
    let are_cells = line.pattern.items.iter().all(|item| item.is_on_board() && !item.is_run);
    line.verb == Verb::Moves && are_cells && !line.pattern.diagonal
}

/// A rule for each choice of a symbol from each class. The cells fill a rectangle.
fn rectangles(mut cells: Vec<Cell>) -> impl Iterator<Item = (Pattern, Pattern)> {
    cells.sort_by_key(|cell| (cell.row, cell.col));
    let cols = cells.iter().take_while(|cell| cell.row == cells[0].row).count();
    let grid = Grid::new(cells.len() / cols, cols).expect("a pattern fits on a board");
    let choices = cells.iter().map(|cell| cell.item.symbols.clone()).multi_cartesian_product();
    choices.map(move |from| {
        let to = cells.iter().zip(&from).map(|(cell, &kept)| cell.item.written.unwrap_or(kept)).collect();
        (Pattern { grid, symbols: from }, Pattern { grid, symbols: to })
    })
}
