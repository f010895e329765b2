//! The planar graphs that have names: grids, and the board of Bridg-It. Each comes with its drawing and its dual.

use crate::kit::rows;
use bouton_core::base::{BadInput, Source};
use bouton_core::diagram::{Network, Plane};
use bouton_core::state::column_name;

const MOST_POINTS: usize = 1_100_000;
const WIDEST_BRIDGIT: usize = 1000;

/// A row and a column.
pub type Cell = [usize; 2];

/// A grid of points. In Bridg-It its first row is the one point A, and its last is B.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub rows: usize,
    pub cols: usize,
    pub is_bridgit: bool,
}

impl Lattice {
    /// Where the points of its network lie.
    pub fn plane(self, network: &Network) -> Plane {
        let cells = self.cells(&network.edges);
        let bars = (0..).zip(&cells).filter(|(_, cell)| self.is_end_row(cell[0]));
        Plane {
            points: cells.iter().map(|&[row, col]| (col as f64, row as f64)).collect(),
            bars: bars.map(|(vertex, _)| (vertex, self.cols as f64 - 1.0)).collect(),
        }
    }

    /// The grid, if the text starts with a size, and what follows that.
    pub fn grid<'a>(source: Source, text: &'a str) -> Result<Option<(Lattice, &'a str)>, BadInput> {
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let Some((rows, cols)) = rows::size(word) else { return Ok(None) };
        if !(2..=MOST_POINTS).contains(&rows.saturating_mul(cols)) {
            return Err(source.mistake(word, format!("a grid has from 2 to {MOST_POINTS} points")));
        }
        Ok(Some((Lattice { rows, cols, is_bridgit: false }, rest)))
    }

    pub fn bridgit(source: Source, text: &str) -> Result<Lattice, BadInput> {
        let side = text.parse().ok().filter(|side| (1..=WIDEST_BRIDGIT).contains(side)).ok_or_else(|| {
            let message = format!("the size of Bridg-It is one number, from 1 to {WIDEST_BRIDGIT}");
            source.mistake(text, message).help("try `bridgit 8`")
        })?;
        Ok(Lattice { rows: side + 1, cols: side, is_bridgit: true })
    }

    pub fn is_end_row(self, row: usize) -> bool {
        self.is_bridgit && (row == 0 || row == self.rows - 1)
    }

    pub fn name(self, [row, col]: Cell) -> String {
        match row {
            _ if !self.is_end_row(row) => {
                column_name(col as u32) + &(row + usize::from(!self.is_bridgit)).to_string()
            }
            0 => "A".into(),
            _ => "B".into(),
        }
    }

    /// Row by row: the links along the row, then those down from it.
    pub fn links(self) -> impl Iterator<Item = [Cell; 2]> {
        (0..self.rows).flat_map(move |row| {
            let along = (1..if self.is_end_row(row) { 0 } else { self.cols })
                .map(move |col| [[row, col - 1], [row, col]]);
            along.chain(
                (0..if row + 1 < self.rows { self.cols } else { 0 })
                    .map(move |col| [[row, col], [row + 1, col]]),
            )
        })
    }

    /// The numbers of the links column by column, which is row by row for the dual.
    pub fn by_columns(self) -> Vec<usize> {
        let mut strips = vec![Vec::new(); 2 * self.cols];
        self.links().enumerate().for_each(|(link, [from, to])| strips[from[1] + to[1]].push(link));
        strips.concat()
    }

    /// The links as a list.
    pub fn text(self) -> String {
        let names: Vec<String> =
            (0..self.rows * self.cols).map(|at| self.name([at / self.cols, at % self.cols])).collect();
        let mut text = String::new();
        let name = |[row, col]: Cell| names[row * self.cols + col].as_str();
        self.links().for_each(|[from, to]| text.extend([name(from), "-", name(to), ","]));
        text.pop();
        text
    }

    /// The cell of each vertex of a network that was read from `text`; the first, for an end of Bridg-It.
    pub fn cells(self, edges: &[[u32; 2]]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (&vertex, cell) in edges.iter().flatten().zip(self.links().flatten()) {
            cells.extend((vertex as usize == cells.len()).then_some(cell));
        }
        cells
    }

    /// How far clockwise round the border a cell lies from the top left one, if it is on the border.
    fn way_round(self, [row, col]: Cell) -> Option<usize> {
        let height = self.rows - 1;
        let width = self.cols - 1;
        match () {
            _ if row == 0 => Some(col),
            _ if col == width => Some(width + row),
            _ if row == height => Some(2 * width + height - col),
            _ => (col == 0).then(|| 2 * (width + height) - row),
        }
    }

    /// The faces on the two sides of each link, if both ends are on the border. A link between the ends would part
    /// the outside into faces 0 and 1, which are the ends of the dual game. The first side is above or to the left.
    pub fn dual(self, ends: [Cell; 2]) -> Option<Vec<[u32; 2]>> {
        let height = self.rows - 1;
        let width = self.cols - 1;
        let a = self.way_round(ends[0])?;
        let b = self.way_round(ends[1])?;
        let outer = |way: usize| usize::from((a.min(b)..a.max(b)).contains(&way));
        let inner = |row: usize, col: usize| 2 + row * width + col;
        let sides = |[[row, col], [to_row, _]]: [Cell; 2]| match row == to_row {
            true => [
                if row == 0 { outer(col) } else { inner(row - 1, col) },
                if row == height { outer(2 * width + height - col - 1) } else { inner(row, col) },
            ],
            false => [
                if col == 0 { outer(2 * (width + height) - row - 1) } else { inner(row, col - 1) },
                if col == width { outer(width + row) } else { inner(row, col) },
            ],
        };
        Some(self.links().map(|link| sides(link).map(|face| face as u32)).collect())
    }

    pub fn faces(self) -> usize {
        2 + (self.rows - 1) * (self.cols - 1)
    }
}
