//! What games with two colours on a grid or a small graph have in common. Every move uses up a live cell or a piece,
//! and is named by some cells.

use std::borrow::Cow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::diagram::{Diagram, Gesture, Layout, Mark, Role};
use bouton_core::game::{Edit, Editor, Tools};
use bouton_core::state::{Board, State};
use itertools::Itertools;

use super::editing::BoardEditor;
use super::space::{EMPTY, Space};
use super::{powers, rows};

/// The symbol of each code.
const SYMBOLS: &[u8] = b"#.xolr";

/// How many codes a game needs for walls, empty cells and two colours.
pub const COLOURS: u8 = 4;

#[derive(Debug)]
pub struct Surface {
    pub name: &'static str,
    pub label: String,
    pub space: Space,
    /// How many codes the game uses.
    codes: u8,
    /// Whether `RxC` is a position of the game.
    has_opening: bool,
}

/// Reads `RxC`, which is empty, or rows of symbols.
pub fn read_grid(source: Source, text: &str, name: &str, codes: u8) -> Result<Board, BadInput> {
    let (grid, symbols) = rows::board(source, text, name, &SYMBOLS[..codes.into()])?;
    let code = |symbol| SYMBOLS.iter().position(|&known| known == symbol).unwrap_or(0) as u8;
    Ok(match symbols {
        Some(symbols) => Board::from_codes(grid, symbols.into_iter().map(code)),
        None => Board::from_codes(grid, std::iter::repeat(EMPTY)),
    })
}

/// Whether the text is a size or rows of symbols, rather than a graph.
pub fn is_grid(source: Source, text: &str) -> bool {
    let lines = rows::lines(source, text);
    let marks = || lines.iter().flat_map(|line| powers::bases(line));
    let drawn =
        |c: char| c.is_ascii() && SYMBOLS.contains(&(c as u8).to_ascii_lowercase()) || "/|".contains(c);
    let sized = matches!(lines[..], [line] if line.split_whitespace().next().and_then(rows::size).is_some());
    let inline = source.file.is_none() && !text.contains(['-', ',', ':']);
    let is_power = source.file.is_none() && text.contains('^');
    sized || (inline || marks().all(drawn)) && (is_power || marks().any(|c| "./|#".contains(c)))
}

fn mark(code: u8) -> Mark {
    match char::from(SYMBOLS[usize::from(code)]) {
        'l' => Mark { symbol: 'l', role: Role::OpenTo(Player::Left) },
        'r' => Mark { symbol: 'r', role: Role::OpenTo(Player::Right) },
        symbol => Mark::of(symbol),
    }
}

impl Surface {
    pub fn new(name: &'static str, space: Space, codes: u8) -> Surface {
        let label = match &space {
            Space::Grid => name.into(),
            Space::Graph(graph) => format!("{name} {}", graph.spell(None)),
        };
        Surface { name, label, space, codes, has_opening: true }
    }

    /// Reads the grid of a game that has no play without pieces, and so takes no `RxC`.
    pub fn with_pieces(
        source: Source,
        text: &str,
        name: &'static str,
        example: &str,
    ) -> Result<(Surface, Board), BadInput> {
        if rows::board(source, text, name, &SYMBOLS[..COLOURS.into()])?.1.is_none() {
            return Err(rows::needs_pieces(source, text, name, example));
        }
        let surface = Surface { has_opening: false, ..Surface::new(name, Space::Grid, COLOURS) };
        Ok((surface, read_grid(source, text, name, COLOURS)?))
    }

    #[inline]
    pub fn planes(&self) -> usize {
        self.codes.next_power_of_two().ilog2() as usize
    }

    pub fn layout(&self) -> Option<&Layout> {
        if let Space::Graph(graph) = &self.space { Some(&graph.layout) } else { None }
    }

    pub fn move_name(&self, board: &Board, cells: &[u32]) -> String {
        cells.iter().map(|&cell| self.space.cell_name(board.grid, cell)).join("-")
    }

    pub fn gesture(&self, cells: &[u32]) -> Gesture {
        let first = self.layout().map_or(0, |layout| layout.cell_spots().start);
        let spots = cells.iter().map(|&cell| first + cell as usize);
        if cells.len() == 1 { Gesture::place(spots) } else { Gesture::travel(spots) }
    }

    pub fn diagram(&self, board: &Board) -> Diagram<'_> {
        let marks = (0..board.grid.area()).map(|cell| mark(board.get(cell)));
        match self.layout() {
            Some(layout) => {
                Diagram::Graph(Cow::Borrowed(layout), marks.take(layout.cell_spots().len()).collect())
            }
            None => Diagram::Squares(board.grid, marks.collect()),
        }
    }

    pub fn spell(&self, board: &Board) -> String {
        let grid = board.grid;
        if let Space::Graph(graph) = &self.space {
            return graph.spell(Some(board));
        }
        if self.has_opening && board.with_code(EMPTY).count_ones() == grid.area() {
            return format!("{}x{}", grid.rows(), grid.cols());
        }
        let row = |row| (0..grid.cols()).map(|col| mark(board.get(row * grid.cols() + col)).symbol).join("");
        let rows = (0..grid.rows()).map(row).join("/");
        // Without the slash, a row of letters could be the name of a vertex.
        if self.codes > COLOURS && rows.chars().all(char::is_alphabetic) { rows + "/" } else { rows }
    }

    fn with_editor<T>(&self, work: impl FnOnce(BoardEditor) -> T) -> T {
        let spell = &|board: &Board| self.spell(board);
        work(BoardEditor { codes: self.codes, blank: EMPTY, layout: self.layout(), spell })
    }
}

impl Editor for Surface {
    fn tools(&self) -> Tools {
        self.with_editor(|editor| editor.tools())
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        self.with_editor(|editor| editor.edited(at, edit))
    }
}

/// The methods of `Game` that a `Surface` answers, for a game that is one and whose moves are arrays of cells.
macro_rules! game_on_surface {
    () => {
        fn name(&self) -> &str {
            self.0.name
        }

        fn move_name(&self, board: &Board, cells: &Self::Move) -> String {
            self.0.move_name(board, cells)
        }

        fn diagram(&self, board: &Board) -> bouton_core::diagram::Diagram<'_> {
            self.0.diagram(board)
        }

        fn gesture(&self, _: &Board, cells: &Self::Move) -> Option<bouton_core::diagram::Gesture> {
            Some(self.0.gesture(cells))
        }
    };
}
pub(crate) use game_on_surface;

/// The same for `Checkable`.
macro_rules! checkable_on_surface {
    () => {
        fn label(&self) -> &str {
            &self.0.label
        }

        fn opening(&self) -> &str {
            self.0.name
        }

        fn spell(&self, board: &Board) -> String {
            self.0.spell(board)
        }

        fn planes(&self) -> usize {
            self.0.planes()
        }

        fn longest_play(&self, board: &Board) -> Option<u64> {
            Some(board.live().count_ones().into())
        }

        fn editor(&self) -> Option<&dyn bouton_core::game::Editor> {
            Some(&self.0)
        }
    };
}
pub(crate) use checkable_on_surface;
