//! A graph as a proof writes it: `a-b,b-c,d`, where a cell may carry a mark such as `:blue`.

use super::{EMPTY, PIECE, TINT};
use crate::Checked;
use crate::kernel::board::{Board, MOST_CELLS, bits};
use crate::syntax::excerpt;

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
    pub neighbours: Vec<u128>,
    /// The edges that touch the ground, which is vertex `0`.
    pub ground: u128,
}

impl Graph {
    pub fn read(text: &str, cells: Cells) -> Checked<(Graph, Board)> {
        let mut graph =
            Graph { names: Vec::new(), listed: Vec::new(), neighbours: vec![0; MOST_CELLS], ground: 0 };
        let (mut board, mut edges) = (Board::walls(1, MOST_CELLS)?, Vec::<[&str; 2]>::new());
        board.put(!0, EMPTY);
        for item in text.split(',') {
            let (cell, mark) = item.split_once(':').map_or((item, None), |(cell, mark)| (cell, Some(mark)));
            let (edge, ends) = cell.split_once('-').map_or((false, [cell; 2]), |ends| (true, ends.into()));
            let plain =
                |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            ensure!(
                ends.into_iter().all(|name| plain(name) && !name.eq_ignore_ascii_case("none")),
                "{} is no vertex or edge",
                excerpt(item)
            );
            let number = match (cells, edge, mark) {
                (Cells::Vertices, false, _) | (Cells::Vertices, true, None) => {
                    let [a, b] = [graph.cell(ends[0])?, graph.cell(ends[1])?];
                    graph.join(a, b);
                    graph.listed.extend(edge.then_some([a, b]));
                    a
                }
                (Cells::Edges, true, _) => {
                    let twins =
                        edges.iter().filter(|&&other| other == ends || other == [ends[1], ends[0]]).count();
                    let new = graph.cell(&if twins == 0 {
                        cell.into()
                    } else {
                        format!("{cell}#{}", twins + 1)
                    })?;
                    let meets = |other: &[&str; 2]| ends.iter().any(|end| *end != "0" && other.contains(end));
                    (0..edges.len()).filter(|&old| meets(&edges[old])).for_each(|old| graph.join(old, new));
                    graph.ground |= u128::from(ends.contains(&"0")) << new;
                    edges.push(ends);
                    new
                }
                (Cells::Edges, false, None) => continue,
                _ => return Err(format!("{} is no cell, so it takes no mark", excerpt(cell))),
            };
            let code = match (mark, cells) {
                (None, _) => continue,
                (Some("gone"), _) => 0,
                (Some("blue"), _) => PIECE[0],
                (Some("red"), _) => PIECE[1],
                (Some("blue-only"), Cells::Vertices) => TINT[0],
                (Some("red-only"), Cells::Vertices) => TINT[1],
                _ => return Err(format!("{} has an unknown mark", excerpt(item))),
            };
            ensure!(board.code(number as u32) == EMPTY, "{} is marked twice", excerpt(cell));
            board.put(1 << number, code);
        }
        board.cols = graph.names.len().max(1) as u8;
        let cells = if graph.names.is_empty() { 0 } else { board.all() };
        Ok((graph, board.only(cells)))
    }

    /// The number of the cell with this name, which is added if it is new.
    fn cell(&mut self, name: &str) -> Checked<usize> {
        let number = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        ensure!(number < MOST_CELLS, "a graph has at most {MOST_CELLS} cells");
        self.names.extend((number == self.names.len()).then(|| name.into()));
        Ok(number)
    }

    fn join(&mut self, a: usize, b: usize) {
        self.neighbours[a] |= u128::from(a != b) << b;
        self.neighbours[b] |= u128::from(a != b) << a;
    }

    pub fn name(&self, cell: u32) -> String {
        self.names.get(cell as usize).cloned().unwrap_or_default()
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
