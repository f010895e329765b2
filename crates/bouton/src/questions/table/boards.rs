//! Every connected board that fits in a given one.

use foldhash::HashSet;
use itertools::Itertools;

use crate::position::{Expression, Position};
use bouton_core::base::{BadInput, Error, Meter, Settings, hashed};
use bouton_core::diagram::Diagram;
use bouton_core::game::{Rules, Term};
use bouton_core::state::{Board, Grid, State, cells};
use bouton_games::boards::patterns::Patterns;
use bouton_games::boards::rewrite::Rewrite;

const MOST_BOARDS: usize = 4_000_000;

/// Asks for every connected board that fits in a position, up to the symmetries of its rules.
///
/// A board has some of the position's cells, each with any symbol that the position has. It is connected if it is one
/// region of the game, or a single cell.
///
/// ```
/// use bouton::{ListBoards, Settings};
///
/// let boards = ListBoards::new(&"domineering 2x2".parse()?).negatives(false).run(&Settings::new())?;
/// let lines: Vec<String> = boards.lines().collect();
/// assert_eq!(lines, ["domineering 1x1", "domineering 1x2", "domineering ../.#", "domineering 2x2"]);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ListBoards<'a> {
    frame: &'a Expression,
    negatives: bool,
}

/// The answer to [`ListBoards`]. Boards with fewer cells come first.
#[derive(Clone, Debug)]
pub struct Boards {
    rules: Rules,
    /// The word by which a position names the rules.
    opening: String,
    boards: Vec<Board>,
}

impl<'a> ListBoards<'a> {
    /// The question about this position, which is one board.
    pub fn new(frame: &'a Expression) -> Self {
        ListBoards { frame, negatives: true }
    }

    /// Whether a board and its negative are both listed, as they are unless this says otherwise.
    pub fn negatives(self, negatives: bool) -> Self {
        ListBoards { negatives, ..self }
    }

    /// Lists them, within the limits on time and memory.
    pub fn run(&self, settings: &Settings) -> Result<Boards, Error> {
        let position = Position::try_from(self.frame)?;
        let (rules, frame) =
            lone_board(&position).filter(|_| !position.terms[0].is_negated()).ok_or_else(|| {
                let mistake = BadInput::new(
                    "boards are listed within one board of squares, of a game that falls into regions",
                );
                mistake.help("try `domineering 3x4`, `clobber 2x3` or `amazons x../..o`")
            })?;
        let opening = match self.frame.files().first().filter(|_| rules.opening().starts_with('@')) {
            Some(path) => format!("@{}", path.display()),
            None => rules.opening().into(),
        };
        let codes = cells(frame.live()).map(|cell| frame.get(cell)).sorted().dedup().collect_vec();
        let mut boards = settings.run(|budget| {
            let mut search = Search {
                rules,
                frame,
                neighbours: neighbours(frame, joins_diagonals(rules, &codes)),
                codes,
                negatives: self.negatives,
                seen: HashSet::default(),
                boards: Vec::new(),
                meter: budget.meter(),
            };
            search.grow(0, 0, frame.live())?;
            Ok(search.boards)
        })?;
        boards.sort_by_key(|board| (board.live().count_ones(), *board));
        Ok(Boards { rules: rules.clone(), opening, boards })
    }
}

/// The rules and the board of a position that is one board of squares, in a game whose boards have any size.
pub(super) fn lone_board(position: &Position) -> Option<(&Rules, &Board)> {
    let [Term::Game { rules, state: state @ State::Board(board), .. }] = &position.terms[..] else {
        return None;
    };
    let is_plain = || {
        let has_one_size = rules.goal().is_some() || rules.downcast::<Patterns>().is_some();
        !has_one_size && matches!(rules.diagram(state), Diagram::Squares(..))
    };
    (rules.downcast::<Rewrite>().is_some() || is_plain()).then_some((rules, board))
}

impl Boards {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Whether there are none, as in a board of walls.
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// Each as a position.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let term =
            |&board: &Board| Term::Game { rules: self.rules.clone(), negated: false, state: board.into() };
        self.boards.iter().map(move |board| Position::of_terms(vec![term(board)]))
    }

    /// Each as text that can be read again. It names a file of rules as the question did.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.boards.iter().map(|&board| format!("{} {}", self.opening, self.rules.spell(&board.into())))
    }
}

/// The one region of a board, and whether it is negated, if it has all the board's cells.
fn as_region(rules: &Rules, board: Board) -> Option<(Board, bool)> {
    let [region] = &rules.summands(&board.into())[..] else { return None };
    let image = *region.state.board();
    (image.live().count_ones() == board.live().count_ones())
        .then_some((image, region.negated && !region.symmetric))
}

/// Whether two cells that meet at a corner can be one region.
fn joins_diagonals(rules: &Rules, codes: &[u8]) -> bool {
    let grid = Grid::new(2, 2).expect("it is small");
    let mut pairs = codes.iter().cartesian_product(codes);
    pairs.any(|(&one, &other)| as_region(rules, Board::from_codes(grid, [one, 0, 0, other])).is_some())
}

fn neighbours(frame: &Board, has_diagonals: bool) -> Vec<u128> {
    let cols = frame.grid.cols();
    let are_neighbours = |one: u32, other: u32| {
        let down = (one / cols).abs_diff(other / cols);
        let across = (one % cols).abs_diff(other % cols);
        if has_diagonals { down.max(across) == 1 } else { down + across == 1 }
    };
    let of =
        |cell| cells(frame.live()).filter(|&other| are_neighbours(cell, other)).map(|it| 1u128 << it).sum();
    (0..frame.grid.area()).map(of).collect()
}

struct Search<'a> {
    rules: &'a Rules,
    frame: &'a Board,
    neighbours: Vec<u128>,
    codes: Vec<u8>,
    negatives: bool,
    seen: HashSet<(Board, bool)>,
    boards: Vec<Board>,
    meter: Meter,
}

impl Search<'_> {
    /// Visits, once each, the connected sets that add some `free` cells to a set with these neighbours (Redelmeier, 1981).
    fn grow(&mut self, set: u128, near: u128, mut free: u128) -> Result<(), Error> {
        for cell in cells(if set == 0 { free } else { near & free }) {
            free &= !(1 << cell);
            let larger = set | 1 << cell;
            let shape = self.frame.extract(larger);
            self.fill(Board::new(shape.grid), shape.live())?;
            self.grow(larger, near | self.neighbours[cell as usize], free)?;
        }
        Ok(())
    }

    /// Tries each way to give symbols to the cells that are left.
    fn fill(&mut self, mut board: Board, left: u128) -> Result<(), Error> {
        if left == 0 {
            return self.keep(board);
        }
        if let [only] = self.codes[..] {
            board.toggle(left, only);
            return self.keep(board);
        }
        for index in 0..self.codes.len() {
            board.set(left.trailing_zeros(), self.codes[index]);
            self.fill(board, left & (left - 1))?;
        }
        Ok(())
    }

    fn keep(&mut self, board: Board) -> Result<(), Error> {
        self.meter.tick()?;
        let single = || (board.grid.area() == 1).then_some((board, false));
        let Some((region, is_negated)) = as_region(self.rules, board).or_else(single) else { return Ok(()) };
        if !self.seen.insert((region, is_negated && self.negatives)) {
            return Ok(());
        }
        if self.seen.len() > MOST_BOARDS {
            let mistake =
                BadInput::new(format!("more than {MOST_BOARDS} boards fit in it, which is the limit"));
            return Err(mistake.help("take a smaller board, or one with fewer kinds of symbol").into());
        }
        self.meter.charge(hashed::<(Board, bool)>() + size_of::<Board>())?;
        // Under plain rules every board is a position. Other games have a reader that may refuse some.
        let is_legal = || self.rules.written(&board.into()).parse::<Position>().is_ok();
        if self.rules.downcast::<Rewrite>().is_some() || is_legal() {
            self.boards.push(board);
        }
        Ok(())
    }
}
