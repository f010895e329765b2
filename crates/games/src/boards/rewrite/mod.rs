//! Board games as plain rewrite rules: rectangles of symbols, under which boards fall apart into regions.

mod boards;
mod cutting;
mod ending;
mod game;
mod names;
mod plain;
mod planes;
mod symmetry;

use std::sync::Arc;

use bouton_core::base::{Player, Source};
use bouton_core::state::{Board, Grid};
use itertools::Itertools;

use super::language::Lines;
pub use cutting::ByCutting;
pub use ending::Weights;
pub use planes::least_image;
pub use symmetry::Symmetry;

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
    /// The cells that it changes, each with the symbol that it writes there: the vacated ones first.
    changes: Vec<(Cell, u8)>,
}

/// A rule of a player's, applied with its top left cell on `anchor`.
#[derive(Clone, Copy)]
pub struct Applied {
    player: Player,
    rule: usize,
    anchor: u32,
}

/// What a built-in game has besides its rules.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The symbols on the light and dark squares of the board `RxC`, if that is a position.
    pub squares: Option<[u8; 2]>,
    /// The letters of Left's and Right's pieces.
    pub pieces: Option<[u8; 2]>,
    /// The title, and the rules in words.
    pub about: Option<(&'static str, &'static str)>,
}

impl Style {
    pub const PLAIN: Style = Style { squares: Some(*b".."), pieces: None, about: None };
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
    /// Whether the rules say that a player with no move wins.
    is_misere: bool,
    style: Style,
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
    pub fn built_in(text: &str, style: Style) -> Arc<Rewrite> {
        let lines = Lines::read(Source { file: None, text }).expect("built-in rules are well formed");
        let rules = Rewrite::of(&lines).expect("they are plain");
        Arc::new(Rewrite { style, ..rules })
    }

    /// The shape that a player places, if she has one rule, which turns a rectangle of the only live symbol to walls.
    pub fn tile(&self, player: Player) -> Option<Grid> {
        let [rule] = &self.rules[player as usize][..] else { return None };
        let is_filled = self.symbols.len() == 1 && rule.cells.iter().all(|cell| cell.to == 0);
        is_filled.then_some(rule.from.grid)
    }

    fn new(name: String, symbols: Vec<u8>, written: [Vec<(Pattern, Pattern)>; 2]) -> Rewrite {
        let mut game = Rewrite {
            name,
            symbols,
            rules: Default::default(),
            joins: (false, false),
            symmetries: Vec::new(),
            weights: None,
            impartial: false,
            is_misere: false,
            style: Style::PLAIN,
        };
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
        let cells: Vec<Cell> = cells.collect();
        let changes = cells.iter().copied().zip(to.symbols.clone()).filter(|(cell, _)| cell.from != cell.to);
        let changes = changes.sorted_by_key(|&(_, symbol)| symbol != b'.').collect();
        Rule { cells, changes, from, to }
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

    fn has_symbol(&self, symbol: u8) -> bool {
        self.code(symbol) != 0
    }

    /// The symbol that a code is drawn as. A wall is the one that the rules make: the gap in Clobber, the domino in
    /// Domineering.
    fn symbol(&self, code: u8) -> u8 {
        match code {
            0 => [b'.', b'#'].into_iter().find(|&wall| self.code(wall) == 0).unwrap_or(b'_'),
            code => self.symbols[usize::from(code) - 1],
        }
    }

    pub fn rename(&mut self, name: String) {
        self.name = name;
    }
}
