//! Changing boards and heaps by hand.

use bouton_core::diagram::{Layout, heap_spots};
use bouton_core::game::{Edit, Editor, Size, Tools};
use bouton_core::state::{Board, Grid, State};
use itertools::Itertools;
use num_bigint::BigUint;

use super::rows;

/// A game on a board, in which a click takes a cell to its next code.
pub struct BoardEditor<'a> {
    /// How many codes a cell can hold.
    pub codes: u8,
    /// The code of a new cell.
    pub blank: u8,
    pub layout: Option<&'a Layout>,
    pub spell: &'a dyn Fn(&Board) -> String,
}

impl Editor for BoardEditor<'_> {
    fn tools(&self) -> Tools {
        match self.layout {
            None => Tools { click: "Click a cell to change it.", sizes: &[Size::Rows, Size::Columns] },
            Some(layout) if layout.on_edges => Tools { click: "Click an edge to change it.", sizes: &[] },
            Some(_) => Tools { click: "Click a vertex to change it.", sizes: &[] },
        }
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        match edit {
            Edit::Click(spot) => self.clicked(at.board(), spot),
            _ if self.layout.is_some() => Vec::new(),
            _ => vec![self.resized(at.board(), edit)],
        }
    }
}

impl BoardEditor<'_> {
    fn clicked(&self, board: &Board, spot: usize) -> Vec<String> {
        let mut spots = self.layout.map_or(0..board.grid.area() as usize, Layout::cell_spots);
        let Some(cell) = spots.position(|known| known == spot) else { return Vec::new() };
        let changed = |step| {
            let mut changed = *board;
            changed.set(cell as u32, (board.get(cell as u32) + step) % self.codes);
            (self.spell)(&changed)
        };
        (1..self.codes).map(changed).collect()
    }

    /// An opening position stays one. A size that is too large is left for the reader to refuse.
    fn resized(&self, board: &Board, edit: Edit) -> String {
        let rows = board.grid.rows() as usize;
        let cols = board.grid.cols() as usize;
        let height = edit.resized(Size::Rows, rows);
        let width = edit.resized(Size::Columns, cols);
        let is_opening = rows::size(&(self.spell)(board)).is_some();
        let Some(grid) = Grid::new(height, width).filter(|_| !is_opening) else {
            return format!("{height}x{width}");
        };
        let code = |(row, col)| {
            if row < rows && col < cols { board.get((row * cols + col) as u32) } else { self.blank }
        };
        (self.spell)(&Board::from_codes(grid, (0..height).cartesian_product(0..width).map(code)))
    }
}

pub const HEAP_TOOLS: Tools =
    Tools { click: "Click a counter to end its heap there, or the last to add one.", sizes: &[Size::Heaps] };

/// The heaps after a change, parted by spaces.
pub fn edited_heaps(heaps: &[BigUint], edit: Edit) -> Vec<String> {
    let mut heaps = heaps.to_vec();
    if let Edit::Click(spot) = edit {
        let found = heap_spots(&heaps).into_iter().find_position(|spots| spots.contains(&spot));
        let Some((heap, spots)) = found else { return Vec::new() };
        heaps[heap] = (spot - spots.start + 1 + usize::from(spot + 1 == spots.end)).into();
    }
    heaps.resize(edit.resized(Size::Heaps, heaps.len()), 3u8.into());
    vec![heaps.iter().join(" ")]
}
