//! Patterns at their places on a board of one size.

use std::collections::BTreeMap;

use super::lines::Stuck;
use crate::meaning::board::{Board, bits};
use crate::meaning::description::Description;

/// What a pattern asks of one cell, and what it writes there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    /// The cell. In a shape it is counted from the shape's first.
    pub cell: u32,
    /// The codes that may stand there, a bit each. A wall is never among them.
    pub class: u16,
    pub written: Option<u8>,
}

/// Placed patterns that differ only in where their first cell lies.
pub struct Shape {
    pub tests: Vec<Test>,
    /// The first cell of each.
    pub places: u128,
}

/// A set of placed patterns, in the order of their tests.
#[derive(Default)]
pub struct Placed(pub Vec<Shape>);

/// Goal lines of one player that stand together and have one verb.
pub struct Stage {
    pub wins: bool,
    pub patterns: Placed,
}

/// All the rules of a game. Left's come first.
pub struct PlacedRules {
    pub moves: [Placed; 2],
    pub stages: [Vec<Stage>; 2],
    pub ends: Placed,
    pub stuck: Stuck,
}

/// The cells that hold a code of the class.
#[inline]
pub fn holding(board: &Board, class: u16) -> u128 {
    bits(class.into()).fold(0, |cells, code| cells | board.holding(code as u8))
}

/// Sorts some tests and counts their cells from the first, which it returns. There must be one.
pub fn anchor(tests: &mut [Test]) -> u32 {
    tests.sort_unstable();
    let first = tests[0].cell;
    for test in tests {
        test.cell -= first;
    }
    first
}

impl Shape {
    /// Those of its places at which it matches.
    #[inline]
    pub fn matches(&self, board: &Board) -> u128 {
        let mut places = self.places;
        let mut class = 0;
        let mut cells = 0;
        for test in &self.tests {
            if test.class != class {
                class = test.class;
                cells = holding(board, class);
            }
            places &= cells >> test.cell;
            if places == 0 {
                break;
            }
        }
        places
    }

    /// Those of its places at which it lies within some cells.
    #[inline]
    pub fn within(&self, cells: u128) -> u128 {
        self.tests.iter().fold(self.places, |places, test| places & cells >> test.cell)
    }

    /// The cells that it covers at some of its places.
    #[inline]
    pub fn cover(&self, places: u128) -> u128 {
        self.tests.iter().fold(0, |cells, test| cells | places << test.cell)
    }

    /// The board that it makes at a place where it matches.
    pub fn apply(&self, board: &Board, place: u32) -> Board {
        let mut after = *board;
        for test in &self.tests {
            if let Some(code) = test.written {
                after.put(1 << (place + test.cell), code);
            }
        }
        after
    }
}

impl Placed {
    pub fn of(shapes: BTreeMap<Vec<Test>, u128>) -> Placed {
        Placed(shapes.into_iter().map(|(tests, places)| Shape { tests, places }).collect())
    }

    #[inline]
    pub fn matches(&self, board: &Board) -> bool {
        self.0.iter().any(|shape| shape.matches(board) != 0)
    }

    /// Each placed pattern, as tests of the cells of the board.
    pub fn each(&self) -> impl Iterator<Item = Vec<Test>> {
        self.0.iter().flat_map(|shape| {
            let at =
                |place| shape.tests.iter().map(|test| Test { cell: place + test.cell, ..*test }).collect();
            bits(shape.places).map(at)
        })
    }

    pub fn contains(&self, mut tests: Vec<Test>) -> bool {
        let place = anchor(&mut tests);
        let found = self.0.binary_search_by(|shape| shape.tests.cmp(&tests));
        found.is_ok_and(|index| self.0[index].places >> place & 1 == 1)
    }

    fn describe(&self, description: &mut Description) {
        description.number(self.0.len());
        for Shape { tests, places } in &self.0 {
            description.bytes(&places.to_le_bytes());
            description.number(tests.len());
            for test in tests {
                description.list(&[test.cell, test.class.into(), test.written.unwrap_or(0).into()]);
            }
        }
    }
}

impl PlacedRules {
    pub fn has_goal(&self) -> bool {
        self.stages.iter().any(|stages| !stages.is_empty())
            || !matches!(self.stuck, Stuck::Loses | Stuck::Wins)
    }

    pub fn describe(&self, description: &mut Description) {
        for (moves, stages) in self.moves.iter().zip(&self.stages) {
            moves.describe(description);
            description.number(stages.len());
            for stage in stages {
                description.number(stage.wins.into());
                stage.patterns.describe(description);
            }
        }
        self.ends.describe(description);
        description.text(match self.stuck {
            Stuck::Loses => "loses",
            Stuck::Wins => "wins",
            Stuck::Draws => "draws",
            Stuck::Favours(player) => player.name(),
        });
    }
}
