//! A graph as a proof writes it: `a-b,b-c,d`, where a cell may carry a mark such as `:blue`.

use crate::error::Checked;
use crate::meaning::board::{Board, MOST_CELLS, bits};
use crate::meaning::description::{Description, ranked};
use crate::text::{excerpt, is_plain_name};

/// The code of `.`, those of `x` and `o`, and those of `l` and `r`, which are open to one player only.
pub const EMPTY: u8 = 1;
pub const PIECE: [u8; 2] = [2, 3];
pub const TINT: [u8; 2] = [4, 5];

/// What the cells are. Either kind is numbered in order of appearance.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cells {
    Vertices,
    Edges,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Graph {
    names: Vec<String>,
    /// The edges between cells as they are listed, so that two lists with a loop or a repeat more are two graphs.
    listed: Vec<[usize; 2]>,
    /// For each of the 128 cells, the others next to it. Edges are neighbours if they meet above the ground.
    neighbours: Vec<u128>,
    /// The edges that touch the ground, which is vertex `0`.
    pub ground: u128,
}

impl Graph {
    /// Whether a board is one row of its cells, or one wall if it has none.
    pub fn fits(&self, board: &Board) -> bool {
        board.rows == 1 && usize::from(board.cols) == self.names.len().max(1)
    }

    /// A mark must give one of the game's `symbols`, which are in the order of their codes.
    pub fn read(text: &str, cells: Cells, symbols: &str) -> Checked<(Graph, Board)> {
        let mut graph =
            Graph { names: Vec::new(), listed: Vec::new(), neighbours: vec![0; MOST_CELLS], ground: 0 };
        let mut board = Board::walls(1, MOST_CELLS)?;
        let mut edges = Vec::new();
        board.put(!0, EMPTY);
        for item in text.split(',') {
            let (cell, mark) = match item.split_once(':') {
                Some((cell, mark)) => (cell, Some(mark)),
                None => (item, None),
            };
            let is_edge = cell.contains('-');
            let ends = cell.split_once('-').map_or([cell; 2], Into::into);
            let is_name = |name: &str| is_plain_name(name) && !name.eq_ignore_ascii_case("none");
            ensure!(ends.into_iter().all(is_name), "{} is no vertex or edge", excerpt(item));
            let number = match (cells, is_edge, mark) {
                (Cells::Vertices, false, _) => graph.cell(cell)?,
                (Cells::Vertices, true, None) => {
                    let edge = [graph.cell(ends[0])?, graph.cell(ends[1])?];
                    graph.join(edge[0], edge[1]);
                    graph.listed.push(edge);
                    continue;
                }
                (Cells::Edges, true, _) => graph.edge_cell(cell, ends, &mut edges)?,
                (Cells::Edges, false, None) => continue,
                _ => reject!("{} is no cell, so it takes no mark", excerpt(cell)),
            };
            let code = match (mark, cells) {
                (None, _) => continue,
                (Some("gone"), _) => 0,
                (Some("blue"), _) => PIECE[0],
                (Some("red"), _) => PIECE[1],
                (Some("blue-only"), Cells::Vertices) => TINT[0],
                (Some("red-only"), Cells::Vertices) => TINT[1],
                _ => reject!("{} has an unknown mark", excerpt(item)),
            };
            ensure!(usize::from(code) <= symbols.len(), "{} has a mark of another game", excerpt(item));
            ensure!(board.code(number as u32) == EMPTY, "{} is marked twice", excerpt(cell));
            board.put(1 << number, code);
        }
        board.cols = graph.names.len().max(1) as u8;
        let cells = if graph.names.is_empty() { 0 } else { board.all() };
        Ok((graph, board.only(cells)))
    }

    /// Adds an edge as a cell, after the `earlier` ones, and gives its number.
    fn edge_cell<'a>(
        &mut self,
        name: &str,
        ends: [&'a str; 2],
        earlier: &mut Vec<[&'a str; 2]>,
    ) -> Checked<usize> {
        let twins = earlier.iter().filter(|&&other| other == ends || other == [ends[1], ends[0]]).count();
        let name = if twins == 0 { name.into() } else { format!("{name}#{}", twins + 1) };
        let new = self.cell(&name)?;
        for (old, other) in earlier.iter().enumerate() {
            if ends.iter().any(|end| *end != "0" && other.contains(end)) {
                self.join(old, new);
            }
        }
        if ends.contains(&"0") {
            self.ground |= 1 << new;
        }
        earlier.push(ends);
        Ok(new)
    }

    /// The number of the cell with this name, which is added if it is new.
    fn cell(&mut self, name: &str) -> Checked<usize> {
        let number = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        ensure!(number < MOST_CELLS, "a graph has at most {MOST_CELLS} cells");
        if number == self.names.len() {
            self.names.push(name.into());
        }
        Ok(number)
    }

    fn join(&mut self, a: usize, b: usize) {
        self.neighbours[a] |= u128::from(a != b) << b;
        self.neighbours[b] |= u128::from(a != b) << a;
    }

    pub fn name(&self, cell: u32) -> String {
        self.names.get(cell as usize).cloned().unwrap_or_default()
    }

    /// The neighbours of some of these cells.
    #[inline]
    pub fn near(&self, cells: u128) -> u128 {
        bits(cells).fold(0, |near, cell| near | self.neighbours[cell as usize])
    }

    /// The cells in the order of their names. An edge is named from its lesser end, however it was written.
    fn sorted(&self) -> Vec<(String, u32)> {
        let fixed = |name: &String| {
            let (edge, twin) = name.split_once('#').unwrap_or((name, ""));
            match edge.split_once('-') {
                Some((a, b)) => format!("{}-{}#{twin}", a.min(b), a.max(b)),
                None => name.clone(),
            }
        };
        let names: Vec<String> = self.names.iter().map(fixed).collect();
        ranked(&names).0.into_iter().map(|cell| (names[cell].clone(), cell as u32)).collect()
    }

    pub fn describe(&self, description: &mut Description) {
        let cells = self.sorted();
        description.number(cells.len());
        for (name, cell) in &cells {
            let near = self.near(1 << cell);
            description.text(name);
            description.number(usize::from(self.ground >> cell & 1 == 1));
            description
                .bytes(&cells.iter().map(|(_, other)| u8::from(near >> other & 1 == 1)).collect::<Vec<u8>>());
        }
    }

    pub fn describe_board(&self, board: &Board, description: &mut Description) {
        description.bytes(&self.sorted().into_iter().map(|(_, cell)| board.code(cell)).collect::<Vec<u8>>());
    }

    /// The region on the lowest cells to which subtracting one number from each of its own is an isomorphism.
    pub fn slid(&self, region: Board) -> Board {
        let live = region.live();
        let keeps = |by: u32, from: u128, to: u128| (from & live) >> by == to & live >> by;
        let neighbours = |cell: u32| self.neighbours[cell as usize];
        let isomorphic = |&by: &u32| {
            keeps(by, self.ground, self.ground)
                && bits(live).all(|cell| keeps(by, neighbours(cell), neighbours(cell - by)))
        };
        let by = (1..=live.trailing_zeros()).rev().find(isomorphic).unwrap_or(0);
        Board { planes: region.planes.map(|plane| plane >> by), ..region }
    }
}
