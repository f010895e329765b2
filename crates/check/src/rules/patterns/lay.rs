//! From the lines of a ruleset to what they ask at each place of a board.

use std::collections::BTreeMap;

use super::lines::{Item, Line, Pattern, Stuck};
use super::placed::{Placed, PlacedRules, Stage, Test, anchor};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::symbols::Symbols;

/// The most cells of all patterns as they are laid out, and of all shapes.
const MOST_CELLS: usize = 1 << 18;
const MOST_PLACED: usize = 1 << 17;

/// What a shape takes beside its tests.
const BYTES_A_SHAPE: usize = 128;

type Shapes = BTreeMap<Vec<Test>, u128>;

/// An item at a row and a column.
type Cell<'a> = (i32, i32, &'a Item);

/// Rules that are being placed on a board.
pub struct Layer<'a> {
    symbols: &'a Symbols,
    rows: i32,
    cols: i32,
    meter: &'a mut Meter,
    laid_cells: usize,
    shape_cells: usize,
    placed: usize,
}

impl<'a> Layer<'a> {
    pub fn new(symbols: &'a Symbols, board: &Board, meter: &'a mut Meter) -> Layer<'a> {
        let rows = board.rows.into();
        let cols = board.cols.into();
        Layer { symbols, rows, cols, meter, laid_cells: 0, shape_cells: 0, placed: 0 }
    }

    pub fn rules(&mut self, lines: &[Line]) -> Checked<PlacedRules> {
        let mut moves: [Shapes; 2] = Default::default();
        let mut stages: [Vec<(bool, Shapes)>; 2] = Default::default();
        let mut ends = Shapes::new();
        let mut stuck = Stuck::Loses;
        for line in lines {
            match *line {
                Line::Move { players, ref pattern } => {
                    for &player in players {
                        self.lay(pattern, &mut moves[player as usize])?;
                    }
                }
                Line::Goal { players, wins, ref pattern } => {
                    for &player in players {
                        let stages = &mut stages[player as usize];
                        let mut stage =
                            stages.pop_if(|stage| stage.0 == wins).unwrap_or((wins, Shapes::new()));
                        self.lay(pattern, &mut stage.1)?;
                        stages.push(stage);
                    }
                }
                Line::Ends(ref pattern) => self.lay(pattern, &mut ends)?,
                Line::Stuck(result) => stuck = result,
            }
        }
        let stage = |(wins, shapes)| Stage { wins, patterns: Placed::of(shapes) };
        Ok(PlacedRules {
            moves: moves.map(Placed::of),
            stages: stages.map(|stages| stages.into_iter().map(stage).collect()),
            ends: Placed::of(ends),
            stuck,
        })
    }

    /// Adds a pattern in each of its lengths and directions, at each place.
    fn lay(&mut self, pattern: &Pattern, into: &mut Shapes) -> Checked {
        let runs = pattern.rows.iter().flatten().filter(|item| item.is_run).count();
        let side = self.rows.max(self.cols) as usize;
        for first in 0..=if runs > 0 { side } else { 0 } {
            for second in 0..=if runs > 1 { side - first } else { 0 } {
                for cells in directions(pattern, stretched(pattern, [first, second])) {
                    self.laid_cells += cells.len();
                    ensure!(self.laid_cells <= MOST_CELLS, "the patterns have more than {MOST_CELLS} cells");
                    self.place(&cells, into)?;
                }
            }
        }
        Ok(())
    }

    /// Some cell must lie on the board, so trying that one everywhere finds every place.
    fn place(&mut self, cells: &[Cell], into: &mut Shapes) -> Checked {
        let &(row, col, _) =
            cells.iter().find(|cell| cell.2.is_on_board()).ok_or("no cell is on the board")?;
        for at in 0..self.rows * self.cols {
            self.meter.work(size_of_val(cells))?;
            if let Some(tests) = self.tests(cells, at / self.cols - row, at % self.cols - col) {
                self.add(tests, into)?;
            }
        }
        Ok(())
    }

    /// What the cells ask when they are moved down and to the right, unless they can never match there.
    fn tests(&self, cells: &[Cell], down: i32, right: i32) -> Option<Vec<Test>> {
        let mut tests = Vec::new();
        for &(row, col, item) in cells.iter().filter(|cell| !cell.2.is_any) {
            let row = row + down;
            let col = col + right;
            let is_inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
            if is_inside && !item.symbols.is_empty() {
                let class =
                    item.symbols.iter().fold(0, |class, &symbol| class | 1 << self.symbols.code(symbol));
                let written = item.written.map(|symbol| self.symbols.code(symbol));
                let written = written.filter(|&code| class != 1 << code);
                tests.push(Test { cell: (row * self.cols + col) as u32, class, written });
            } else if is_inside || !item.may_be_off {
                return None;
            }
        }
        Some(tests)
    }

    /// Adds one placed pattern, which tests some cell.
    pub fn add(&mut self, mut tests: Vec<Test>, into: &mut Shapes) -> Checked {
        self.placed += 1;
        ensure!(self.placed <= MOST_PLACED, "the patterns have more than {MOST_PLACED} places");
        let place = anchor(&mut tests);
        if !into.contains_key(&tests) {
            self.shape_cells += tests.len();
            ensure!(self.shape_cells <= MOST_CELLS, "the placed patterns have more than {MOST_CELLS} cells");
            self.meter.charge(BYTES_A_SHAPE + 2 * size_of_val(&tests[..]))?;
        }
        *into.entry(tests).or_default() |= 1 << place;
        Ok(())
    }
}

/// The cells of a pattern whose runs have these lengths.
fn stretched(pattern: &Pattern, lengths: [usize; 2]) -> Vec<Cell<'_>> {
    let mut lengths = lengths.into_iter();
    let mut items = Vec::new();
    for item in pattern.rows.iter().flatten() {
        let count = if item.is_run { lengths.next().unwrap_or(0) } else { 1 };
        items.extend(std::iter::repeat_n(item, count));
    }
    let width = if pattern.rows.len() == 1 { items.len() } else { pattern.rows[0].len() } as i32;
    (0..).zip(items).map(|(index, item)| (index / width, index % width, item)).collect()
}

fn directions<'a>(pattern: &Pattern, cells: Vec<Cell<'a>>) -> Vec<Vec<Cell<'a>>> {
    let moved = |cells: &[Cell<'a>], to: fn(i32, i32) -> [i32; 2]| -> Vec<Cell<'a>> {
        cells.iter().map(|&(row, col, item)| (to(row, col)[0], to(row, col)[1], item)).collect()
    };
    let mut all = Vec::new();
    if pattern.diagonal {
        all.push(moved(&cells, |_, col| [col, col]));
    }
    if pattern.straight {
        all.push(cells);
    }
    if pattern.turns {
        for index in 0..3 * all.len() {
            all.push(moved(&all[index], |row, col| [col, -row]));
        }
    }
    if pattern.mirrored {
        for index in 0..all.len() {
            all.push(moved(&all[index], |row, col| [row, -col]));
        }
    }
    all
}
