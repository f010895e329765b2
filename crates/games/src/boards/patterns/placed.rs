//! Patterns at their places on a board of one size, as masks and shifts.

use std::collections::BTreeMap;

use bouton_core::state::{Board, Grid, cells};

use crate::boards::language::{Cell, Line, Lines, Stuck, Verb};

/// The checker's limits: on the cells of all patterns as they are laid out, and of all shapes; and on placed patterns.
const MOST_CELLS: usize = 1 << 18;
const MOST_PLACED: usize = 1 << 17;

/// What a pattern asks of one cell, and what it writes there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    /// In a shape, it is counted from the shape's first cell.
    pub cell: u32,
    /// The codes that may stand there, a bit each.
    pub class: u16,
    pub written: Option<u8>,
}

/// Placed patterns that differ only in where their first cell lies.
#[derive(PartialEq)]
pub struct Shape {
    pub tests: Vec<Test>,
    pub places: u128,
}

/// A set of placed patterns, sorted.
#[derive(Default, PartialEq)]
pub struct Placed(pub Vec<Shape>);

/// Goal lines of one player that stand together and have one verb.
pub struct Stage {
    pub wins: bool,
    pub patterns: Placed,
}

pub struct PlacedRules {
    pub moves: [Placed; 2],
    pub stages: [Vec<Stage>; 2],
    pub ends: Placed,
    pub stuck: Stuck,
}

/// The code of a symbol among the live ones, or 0 for a wall.
pub fn code(live: &[u8], symbol: u8) -> u8 {
    live.binary_search(&symbol).map_or(0, |index| index as u8 + 1)
}

impl Test {
    pub fn codes(&self) -> impl Iterator<Item = u8> + use<> {
        cells(self.class.into()).map(|code| code as u8)
    }
}

impl Shape {
    /// Those of its places at which it matches.
    pub fn matches(&self, board: &Board) -> u128 {
        let mut places = self.places;
        let mut class = 0;
        let mut holding = 0;
        for test in &self.tests {
            if test.class != class {
                class = test.class;
                holding = test.codes().fold(0, |set, code| set | board.with_code(code));
            }
            places &= holding >> test.cell;
            if places == 0 {
                break;
            }
        }
        places
    }

    pub fn apply(&self, board: &Board, place: u32) -> Board {
        let mut after = *board;
        for test in &self.tests {
            if let Some(code) = test.written {
                after.set(place + test.cell, code);
            }
        }
        after
    }

    /// What it asks of the cells of the board at one place.
    pub fn at(&self, place: u32) -> impl Iterator<Item = Test> {
        self.tests.iter().map(move |test| Test { cell: place + test.cell, ..*test })
    }
}

/// Sorts some tests and counts their cells from the first, which it returns.
fn anchor(tests: &mut [Test]) -> u32 {
    tests.sort_unstable();
    let first = tests[0].cell;
    for test in tests {
        test.cell -= first;
    }
    first
}

impl Placed {
    fn of(shapes: Shapes) -> Placed {
        Placed(shapes.into_iter().map(|(tests, places)| Shape { tests, places }).collect())
    }

    pub fn matches(&self, board: &Board) -> bool {
        self.0.iter().any(|shape| shape.matches(board) != 0)
    }

    /// The board that each match makes. Some may be the same.
    pub fn applied(&self, board: &Board) -> impl Iterator<Item = Board> {
        self.0.iter().flat_map(|shape| cells(shape.matches(board)).map(|place| shape.apply(board, place)))
    }

    pub fn contains(&self, mut tests: Vec<Test>) -> bool {
        let place = anchor(&mut tests);
        let found = self.0.binary_search_by(|shape| shape.tests.cmp(&tests));
        found.is_ok_and(|index| self.0[index].places >> place & 1 == 1)
    }
}

type Shapes = BTreeMap<Vec<Test>, u128>;

impl PlacedRules {
    /// `sets` are more sets of cells that Left wins by filling with `x`. It fails, with the reason, at a limit.
    pub(super) fn new(lines: &Lines, sets: &[u128], grid: Grid) -> Result<PlacedRules, String> {
        let mut layer = Layer { symbols: lines.symbols(), grid, laid_cells: 0, shape_cells: 0, placed: 0 };
        let mut moves: [Shapes; 2] = Default::default();
        let mut stages: [Vec<(bool, Shapes)>; 2] = Default::default();
        let mut ends = Shapes::new();
        for line in &lines.lines {
            if line.verb == Verb::Ends {
                layer.lay(line, &mut ends)?;
            }
            for &player in line.players {
                if line.verb == Verb::Moves {
                    layer.lay(line, &mut moves[player as usize])?;
                    continue;
                }
                let wins = line.verb == Verb::Wins;
                let stages = &mut stages[player as usize];
                let mut stage = stages.pop_if(|stage| stage.0 == wins).unwrap_or((wins, Shapes::new()));
                layer.lay(line, &mut stage.1)?;
                stages.push(stage);
            }
        }
        if !sets.is_empty() {
            stages[0].push((true, layer.of_sets(sets)?));
        }
        let stage = |(wins, shapes)| Stage { wins, patterns: Placed::of(shapes) };
        Ok(PlacedRules {
            moves: moves.map(Placed::of),
            stages: stages.map(|stages| stages.into_iter().map(stage).collect()),
            ends: Placed::of(ends),
            stuck: lines.stuck,
        })
    }
}

/// Counts what has been placed so far against the limits.
struct Layer {
    symbols: Vec<u8>,
    grid: Grid,
    laid_cells: usize,
    shape_cells: usize,
    placed: usize,
}

impl Layer {
    fn lay(&mut self, line: &Line, into: &mut Shapes) -> Result<(), String> {
        let rows = self.grid.rows() as i32;
        let cols = self.grid.cols() as i32;
        for lengths in line.pattern.run_lengths(rows.max(cols) as usize) {
            for cells in line.pattern.laid_out(lengths) {
                self.laid_cells += cells.len();
                let inside =
                    cells.iter().find(|cell| cell.item.is_on_board()).expect("the reader asks for one");
                for at in 0..rows * cols {
                    if let Some(tests) = self.tests(&cells, at / cols - inside.row, at % cols - inside.col) {
                        self.add(tests, into);
                    }
                }
                self.within_limits().map_err(|limit| {
                    format!("on this board the rule `{}` on line {} {limit}", line.text, line.number)
                })?;
            }
        }
        Ok(())
    }

    fn of_sets(&mut self, sets: &[u128]) -> Result<Shapes, String> {
        let class = 1 << code(&self.symbols, b'x');
        let mut shapes = Shapes::new();
        for &set in sets {
            self.add(cells(set).map(|cell| Test { cell, class, written: None }).collect(), &mut shapes);
            self.within_limits().map_err(|limit| format!("the list {limit}"))?;
        }
        Ok(shapes)
    }

    /// What the cells ask when they are moved down and to the right, unless they can never match there.
    fn tests(&self, cells: &[Cell], down: i32, right: i32) -> Option<Vec<Test>> {
        let mut tests = Vec::new();
        for &Cell { row, col, item } in cells.iter().filter(|cell| !cell.item.is_any()) {
            let row = (row + down).cast_unsigned();
            let col = (col + right).cast_unsigned();
            let is_inside = row < self.grid.rows() && col < self.grid.cols();
            if !is_inside && item.may_be_off {
                continue;
            }
            if !is_inside || item.symbols.is_empty() {
                return None;
            }
            let class = item.symbols.iter().map(|&symbol| 1 << code(&self.symbols, symbol)).sum();
            let written =
                item.written.map(|symbol| code(&self.symbols, symbol)).filter(|code| class != 1 << code);
            tests.push(Test { cell: row * self.grid.cols() + col, class, written });
        }
        Some(tests)
    }

    fn add(&mut self, mut tests: Vec<Test>, into: &mut Shapes) {
        let place = anchor(&mut tests);
        self.placed += 1;
        if !into.contains_key(&tests) {
            self.shape_cells += tests.len();
        }
        *into.entry(tests).or_default() |= 1 << place;
    }

    fn within_limits(&self) -> Result<(), String> {
        if self.placed > MOST_PLACED {
            Err(format!("passes the limit of {MOST_PLACED} places for all patterns"))
        } else if self.laid_cells.max(self.shape_cells) > MOST_CELLS {
            Err(format!(
                "passes the limit of {MOST_CELLS} cells for all patterns, in all lengths and directions"
            ))
        } else {
            Ok(())
        }
    }
}
