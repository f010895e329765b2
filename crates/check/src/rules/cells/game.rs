//! A game on the cells of a grid or a graph, made from what its own file declares.
//!
//! Each such game promises that a move uses up a live cell, or a piece on one. So play lasts at most as many moves as
//! there are live cells.

use super::field::Field;
use super::graph::{Cells, Graph};
use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::regions::{Region, RegionCache};
use crate::meaning::rules::{BoardRules, End, Kind, Promises, Rules};
use crate::meaning::symbols::Symbols;
use crate::rules::definition::Definition;
use crate::text::size;

/// A player's moves in order, each as the cells that name it and the board that it leaves.
pub type Moves<'a> = Box<dyn Iterator<Item = ([Option<u32>; 3], Board)> + 'a>;

pub struct Declared {
    pub symbols: &'static str,
    /// What the cells are in a graph, if the game is played on graphs. Edges make no grid.
    pub cells: Option<Cells>,
    pub moves: fn(Field, Player) -> Moves,
    /// Boards whose sum is the very same game.
    pub split: fn(Field) -> Vec<Board>,
    pub symmetries: Symmetries,
}

pub struct Symmetries {
    /// The rules see only which cells lie next to which, or in line. So a region is the same game wherever it lies,
    /// and however it is turned or reflected.
    pub of_place: bool,
    /// Exchanging the colours gives the negative.
    pub of_colour: bool,
}

/// A game on one graph, or on all grids.
pub struct CellGame {
    pub name: &'static str,
    declared: &'static Declared,
    graph: Option<Graph>,
    symbols: Symbols,
}

pub fn define(line: &Definition, declared: &'static Declared) -> Checked<Kind> {
    let graph = match (line.rest, declared.cells) {
        ("", None | Some(Cells::Vertices)) => None,
        (text, Some(cells)) if !text.is_empty() => Some(Graph::read(text, cells, declared.symbols)?.0),
        _ => reject!("{} is not played on that", line.name),
    };
    let game = CellGame { name: line.name, declared, graph, symbols: Symbols::of(declared.symbols) };
    Ok(Kind::Boards(Box::new(game)))
}

/// The two codes of each pair of colours differ in their lowest bit only.
fn colours_exchanged(mut board: Board) -> Board {
    board.planes[0] ^= board.planes[1] | board.planes[2];
    board
}

impl CellGame {
    /// None on grids.
    pub fn graph(&self) -> Option<&Graph> {
        self.graph.as_ref()
    }

    pub fn field(&self, board: &Board) -> Field<'_> {
        Field { board: *board, graph: self.graph.as_ref() }
    }

    pub fn moves(&self, board: &Board, player: Player) -> Moves<'_> {
        (self.declared.moves)(self.field(board), player)
    }

    fn least_image(&self, region: Board) -> Region {
        let images: &[Board] = match &self.graph {
            _ if !self.declared.symmetries.of_place => &[region],
            Some(graph) => &[graph.slid(region)],
            None => &region.cropped().reflections(),
        };
        let same = *images.iter().min().unwrap_or(&region);
        if !self.declared.symmetries.of_colour {
            return (same, 1);
        }
        let negative = images.iter().copied().map(colours_exchanged).min().unwrap_or(same);
        (same.min(negative), negative.cmp(&same) as i8)
    }
}

impl Rules for CellGame {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: false }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of(self.name);
        if let Some(graph) = &self.graph {
            graph.describe(&mut description);
        }
        description
    }
}

impl BoardRules for CellGame {
    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn opening(&self, summand: &[&str]) -> Checked<Option<Board>> {
        let [name, text] = *summand else { return Ok(None) };
        if name != self.name {
            return Ok(None);
        }
        let is_grid = size(text).is_some() || text.contains(['.', '#', '/']);
        match (&self.graph, self.declared.cells.filter(|_| !is_grid)) {
            (None, None) => self.symbols.opening(text, b"..").map(Some),
            (Some(own), Some(cells)) => {
                let (graph, board) = Graph::read(text, cells, self.declared.symbols)?;
                Ok((graph == *own).then_some(board))
            }
            _ => Ok(None),
        }
    }

    fn admit(&self, board: &Board) -> Checked {
        ensure!(
            self.graph.as_ref().is_none_or(|graph| graph.fits(board)),
            "a board is not one row of its graph's cells"
        );
        Ok(())
    }

    fn options(&self, board: &Board, player: Player, into: &mut Vec<Board>) {
        into.extend(self.moves(board, player).map(|(_, option)| option));
    }

    fn play(&self, board: &mut Board, player: Player, index: usize) -> bool {
        let Some((_, option)) = self.moves(board, player).nth(index) else { return false };
        *board = option;
        true
    }

    fn move_name(&self, board: &Board, player: Player, index: usize) -> String {
        let Some((cells, _)) = self.moves(board, player).nth(index) else { return String::new() };
        let name = |cell| match &self.graph {
            Some(graph) => graph.name(cell),
            None => board.cell_name(cell),
        };
        cells.into_iter().flatten().map(name).collect::<Vec<_>>().join("-")
    }

    fn regions(&self, board: &Board, _: (&mut RegionCache, usize), visit: &mut dyn FnMut(&Board, i8)) {
        for region in (self.declared.split)(self.field(board)) {
            if Player::BOTH.into_iter().any(|player| self.moves(&region, player).next().is_some()) {
                let (image, sign) = self.least_image(region);
                visit(&image, sign);
            }
        }
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        Some(board.live().count_ones().into())
    }

    fn describe_board(&self, board: &Board, description: &mut Description) {
        match &self.graph {
            Some(graph) => graph.describe_board(board, description),
            None => board.describe(description),
        }
    }
}
