//! The link game as text for a terminal.

use itertools::Itertools;

use super::{Field, Link};
use crate::kit::graph::Lattice;
use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{counted, listed};
use bouton_core::state::column_name;

const WIDEST_DRAWN: usize = 20;

impl Link {
    pub(super) fn draw(&self, field: &Field) -> String {
        let [from, to] = self.ends.map(|end| self.network.name(end));
        let mut text = format!(
            "    {} and {}; Left (Short) secures links to join {from} and {to}, and Right (Cut) deletes them\n",
            counted(field.points, "point", "points"),
            counted(field.links.len(), "link", "links"),
        );
        if let Some(lattice) =
            self.lattice.filter(|lattice| lattice.cols.max(lattice.rows - 1) <= WIDEST_DRAWN)
        {
            return text + &self.board(lattice, field);
        }
        for (owner, what) in [(None, "open"), (Some(Left), "secured"), (Some(Right), "deleted")] {
            let links = field.owners.iter().positions(|&found| found == owner).collect_vec();
            if !links.is_empty() && links.len() < field.links.len() {
                text += &format!(
                    "    {what:<8} {}\n",
                    listed(links.iter().map(|&link| self.link_name(link)), "links")
                );
            }
        }
        text
    }

    /// An open link is dotted, a secured one is solid, and a deleted one is left out.
    fn board(&self, lattice: Lattice, field: &Field) -> String {
        let mut canvas = vec![vec![' '; 4 * lattice.cols - 3]; 2 * lattice.rows - 1];
        for ([[row, col], [to_row, to_col]], owner) in lattice.links().zip(&field.owners) {
            let look = owner.map_or(0, |owner| 1 + owner as usize);
            (canvas[2 * row][4 * col], canvas[2 * to_row][4 * to_col]) = ('o', 'o');
            if row == to_row {
                canvas[2 * row][4 * col + 1..4 * to_col]
                    .copy_from_slice(&[[' ', '.', ' '], ['='; 3], [' '; 3]][look]);
            } else {
                canvas[2 * row + 1][4 * col] = [':', '#', ' '][look];
            }
        }
        let cells = lattice.cells(field.links);
        for [row, col] in self.ends.map(|end| cells[end as usize]) {
            if lattice.is_bridgit { canvas[2 * row].fill('=') } else { canvas[2 * row][4 * col] = '@' }
        }
        let line = |(at, line): (usize, &Vec<char>)| {
            let name = if at % 2 == 0 { lattice.name([at / 2, 0]) } else { String::new() };
            format!("{:>6}  {}", name.trim_start_matches('a'), String::from_iter(line)).trim_end().to_string()
        };
        let columns = (0..lattice.cols as u32).map(column_name).join("   ");
        format!("\n        {columns}\n{}\n", canvas.iter().enumerate().map(line).format("\n"))
    }
}
