//! Board games as rewrite rules: Domineering, Cram, Clobber, Toads and Frogs, and users' own.

mod boards;
mod ending;
mod file;
mod planes;
mod symmetry;

use std::fmt::Write;

use itertools::Itertools;

use crate::Player;
use crate::board::{Board, Grid, cells};
use crate::ruleset::{Footprint, Region, Ruleset};
use ending::Weights;
use planes::{Planes, narrowed};
use symmetry::Symmetry;

/// A rectangle of symbols, row by row.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
struct Pattern {
    grid: Grid,
    symbols: Vec<u8>,
}

#[derive(Clone, Debug)]
struct Rule {
    from: Pattern,
    to: Pattern,
    cells: Vec<Cell>,
}

/// One cell of a rule, with its codes before and after.
#[derive(Clone, Copy, Debug)]
struct Cell {
    row: u32,
    col: u32,
    from: u8,
    to: u8,
}

#[derive(Debug)]
pub struct Rewrite {
    name: String,
    /// The symbols of the left-hand sides, sorted: code 1 first. All others are walls.
    symbols: Vec<u8>,
    rules: [Vec<Rule>; 2],
    /// Whether any pattern has two columns, and whether any has two rows.
    joins: (bool, bool),
    /// A group, less its identity.
    symmetries: Vec<Symmetry>,
    weights: Option<Weights>,
    /// Whether the players have the same rules.
    impartial: bool,
}

impl Pattern {
    fn spell(&self) -> String {
        self.symbols.chunks(self.grid.cols() as usize).map(String::from_utf8_lossy).join("/")
    }
}

impl Cell {
    fn offset(&self, grid: Grid) -> u32 {
        self.row * grid.cols() + self.col
    }
}

impl Rewrite {
    fn new(name: String, symbols: Vec<u8>, written: [Vec<(Pattern, Pattern)>; 2]) -> Rewrite {
        let (rules, joins, symmetries, weights) = Default::default();
        let mut game = Rewrite { name, symbols, rules, joins, symmetries, weights, impartial: false };
        game.rules =
            written.map(|rules| rules.into_iter().map(|(from, to)| game.compile(from, to)).collect());
        let any = |test: fn(Grid) -> bool| game.rules.iter().flatten().any(|rule| test(rule.from.grid));
        game.joins = (any(|grid| grid.cols() > 1), any(|grid| grid.rows() > 1));
        let sides = |rule: &Rule| (game.encode(&rule.from), game.encode(&rule.to));
        game.impartial = game.rules.iter().map(|rules| rules.iter().map(sides).counts()).all_equal();
        game.symmetries = symmetry::find(&game);
        game.weights = ending::find(&game);
        game
    }

    fn compile(&self, from: Pattern, to: Pattern) -> Rule {
        let places = (0..from.grid.rows()).cartesian_product(0..from.grid.cols());
        let cells = places.zip(from.symbols.iter().zip(&to.symbols));
        let cells = cells.map(|((row, col), (&from, &to))| Cell {
            row,
            col,
            from: self.code(from),
            to: self.code(to),
        });
        Rule { cells: cells.collect(), from, to }
    }

    fn code(&self, symbol: u8) -> u8 {
        self.symbols.binary_search(&symbol).map_or(0, |index| index as u8 + 1)
    }

    fn encode(&self, pattern: &Pattern) -> Board {
        Board::from_codes(pattern.grid, pattern.symbols.iter().map(|&symbol| self.code(symbol)))
    }

    /// The rules on one line, as a proof shows them.
    pub fn listing(&self) -> String {
        let of = |player: Player| {
            let rules = self.rules[player as usize].iter();
            rules.map(move |rule| format!("{player} {} -> {}", rule.from.spell(), rule.to.spell()))
        };
        Player::BOTH.into_iter().flat_map(of).join(", ")
    }

    pub fn has_symbol(&self, symbol: u8) -> bool {
        self.code(symbol) != 0
    }

    pub fn rename(&mut self, name: String) {
        self.name = name;
    }
}

impl Ruleset for Rewrite {
    fn name(&self) -> &str {
        &self.name
    }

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

    fn codes(&self) -> u8 {
        self.symbols.len() as u8 + 1
    }

    fn options(&self, board: &Board, player: Player, visit: &mut dyn FnMut(Board)) {
        narrowed!(self, board, |planes| planes.options(self, player, visit));
    }

    fn mobility(&self, board: &Board, player: Player) -> u32 {
        let rules = self.rules[player as usize].iter();
        narrowed!(self, board, |planes| rules.map(|rule| planes.matches(rule).count_ones()).sum())
    }

    /// A move is named by the cells that it changes, the vacated ones first, so that it reads "from-to". Where
    /// that is ambiguous, what it writes follows.
    fn move_names(&self, board: &Board, player: Player) -> Vec<String> {
        let mut moves: Vec<(String, String)> = Vec::new();
        for rule in &self.rules[player as usize] {
            let changed = rule.cells.iter().zip(&rule.to.symbols).filter(|(cell, _)| cell.from != cell.to);
            let changed = changed.sorted_by_key(|&(_, &symbol)| symbol != b'.').collect_vec();
            let anchors = Planes::<u128, 4>::with(board, |planes| planes.matches(rule));
            moves.extend(cells(anchors).map(|anchor| {
                let mut names =
                    changed.iter().map(|(cell, _)| board.grid.cell_name(anchor + cell.offset(board.grid)));
                (names.join("-"), changed.iter().map(|&(_, &symbol)| char::from(symbol)).collect())
            }));
        }
        let meanings = moves.iter().unique().counts_by(|(place, _)| place);
        let name = |(place, written): &(String, String)| match (place.as_str(), meanings[place]) {
            ("", _) => "pass".into(),
            (_, 1) => place.clone(),
            _ => format!("{place}={written}"),
        };
        moves.iter().map(name).collect()
    }

    fn footprints(&self, board: &Board, player: Player) -> Vec<Footprint> {
        let mut found = Vec::new();
        for rule in &self.rules[player as usize] {
            let changed = rule.cells.iter().zip(&rule.to.symbols).filter(|(cell, _)| cell.from != cell.to);
            let first = changed
                .min_by_key(|&(_, &symbol)| symbol != b'.')
                .map_or(0, |(cell, _)| cell.offset(board.grid));
            let anchors = Planes::<u128, 4>::with(board, |planes| planes.matches(rule));
            found.extend(cells(anchors).map(|anchor| Footprint {
                first: anchor + first,
                cells: rule.cells.iter().map(|cell| 1u128 << (anchor + cell.offset(board.grid))).sum(),
            }));
        }
        found
    }

    fn is_impartial(&self, _: &Board) -> bool {
        self.impartial
    }

    fn regions(&self, board: &Board, visit: &mut dyn FnMut(Region)) {
        narrowed!(self, board, |planes| planes.regions(self, visit));
    }

    fn mirror(&self, region: &Board) -> Option<String> {
        symmetry::mirror(self, region)
    }

    fn entropy(&self, board: &Board) -> u32 {
        // Each live cell can come to hold any symbol, or a wall.
        (f64::from(board.live().count_ones()) * (self.symbols.len() as f64 + 1.0).log2()) as u32
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        self.weights.as_ref().map(|weights| weights.longest_play(board))
    }

    fn symbol(&self, board: &Board, cell: u32) -> char {
        match board.get(cell) {
            // A wall is drawn as the one that the rules make: the gap in Clobber, the domino in Domineering.
            0 => [b'.', b'#'].into_iter().find(|&wall| self.code(wall) == 0).unwrap_or(b'_').into(),
            code => self.symbols[usize::from(code) - 1].into(),
        }
    }

    fn spell(&self, board: &Board) -> String {
        if Some(*board) == self.opening(board.grid) {
            return format!("{}x{}", board.grid.rows(), board.grid.cols());
        }
        let symbols = (0..board.grid.area()).map(|cell| self.symbol(board, cell) as u8).collect();
        let written = Pattern { grid: board.grid, symbols }.spell();
        // A row such as `1x1`, in rules with digits, would be read as a size; a row of walls changes nothing.
        if crate::rows::size(&written).is_some() {
            format!("{written}/{}", "_".repeat(written.len()))
        } else {
            written
        }
    }
}
