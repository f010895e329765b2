//! What a point game is played on: the cells, their neighbours, and the sides to be joined.
//!
//! ```text
//!      0 1       The directions from a cell of a Hex board, in order around it. Direction 0 is the row
//!     5 . 2      above in the same column.
//!      4 3
//! ```

use bouton_core::state::Numbers;
use num_bigint::BigUint;

use super::set::{Set, Wide};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// Left's cells, and Right's.
pub type Stones<S> = [S; 2];

/// The state of a large board: a number for each player, with a bit for each of her cells.
pub fn state_of(stones: Stones<Wide>) -> Numbers {
    let number = |set: Wide| BigUint::from_bytes_le(set.0.map(u64::to_le_bytes).as_flattened());
    stones.into_iter().map(number).collect()
}

/// The stones of such a state.
pub fn stones_of(state: &Numbers) -> Stones<Wide> {
    [LEFT, RIGHT].map(|player| {
        let mut words = state[player].iter_u64_digits();
        Wide(std::array::from_fn(|_| words.next().unwrap_or(0)))
    })
}

const DIRECTIONS: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];

#[derive(Clone, Debug)]
pub struct Web<S> {
    pub all: S,
    pub neighbours: Vec<S>,
    /// The cells along each player's two sides. On a graph Left's are the two ends, and Right has none.
    pub sides: [[S; 2]; 2],
    pub hex: Option<Lattice<S>>,
}

/// The steps of a Hex board, which take all the cells of a set at once.
#[derive(Clone, Debug)]
pub struct Lattice<S> {
    pub offsets: [isize; 6],
    /// The cells whose neighbour in each direction is on the board.
    inside: [S; 6],
    /// The cells whose neighbour in each direction is a side of this player's.
    pub rim: [[S; 6]; 2],
    /// The board in three parts, none of which holds two neighbours.
    pub thirds: [S; 3],
    pub rows: usize,
    pub cols: usize,
}

impl<S: Set> Lattice<S> {
    /// The cells whose neighbour in this direction is in the set.
    #[inline(always)]
    pub fn facing(&self, set: S, direction: usize) -> S {
        set.lowered(self.offsets[direction]) & self.inside[direction]
    }
}

impl<S: Set> Web<S> {
    pub fn hex(rows: usize, cols: usize) -> Self {
        let rows = rows as isize;
        let cols = cols as isize;
        let select = |keep: &dyn Fn(isize, isize) -> bool| {
            let kept = (0..rows * cols).filter(|cell| keep(cell / cols, cell % cols));
            kept.fold(S::NONE, |set, cell| set | S::of(cell as usize))
        };
        let rim = [
            DIRECTIONS.map(|(down, _)| select(&|row, _| !(0..rows).contains(&(row + down)))),
            DIRECTIONS.map(|(_, right)| select(&|_, col| !(0..cols).contains(&(col + right)))),
        ];
        let all = select(&|_, _| true);
        let inside = std::array::from_fn(|direction| all & !(rim[LEFT][direction] | rim[RIGHT][direction]));
        let offsets = DIRECTIONS.map(|(down, right)| down * cols + right);
        let thirds = [0, 1, 2].map(|third| select(&|row, col| (2 * row + col) % 3 == third));
        let hex = Some(Lattice { offsets, inside, rim, thirds, rows: rows as usize, cols: cols as usize });
        let sides = [[rim[LEFT][0], rim[LEFT][3]], [rim[RIGHT][5], rim[RIGHT][2]]];
        let mut web = Web { all, neighbours: Vec::new(), sides, hex };
        web.neighbours = all.cells().map(|cell| web.near(S::of(cell))).collect();
        web
    }

    pub fn graph(neighbours: &[u128], ends: [usize; 2]) -> Self {
        Web {
            all: (0..neighbours.len()).fold(S::NONE, |set, cell| set | S::of(cell)),
            neighbours: neighbours.iter().map(|&set| S::narrow(set.widened())).collect(),
            sides: [ends.map(S::of), [S::NONE; 2]],
            hex: None,
        }
    }

    pub fn points(&self) -> usize {
        self.neighbours.len()
    }

    pub fn empty(&self, stones: Stones<S>) -> S {
        self.all & !(stones[LEFT] | stones[RIGHT])
    }

    /// The neighbours of the cells of a set.
    #[inline]
    pub fn near(&self, set: S) -> S {
        match &self.hex {
            Some(lattice) => (0..6).fold(S::NONE, |near, direction| near | lattice.facing(set, direction)),
            None => set.cells().fold(S::NONE, |near, cell| near | self.neighbours[cell]),
        }
    }

    /// All the cells of `within` that a path inside it joins to a seed there.
    pub fn reach(&self, seeds: S, within: S) -> S {
        let mut reached = S::NONE;
        let mut new = seeds & within;
        while new.any() {
            reached |= new;
            new = self.near(new) & within & !reached;
        }
        reached
    }

    /// Whether these cells hold a route between Left's sides.
    pub fn has_route(&self, cells: S) -> bool {
        self.reach(self.sides[LEFT][0], cells).meets(self.sides[LEFT][1])
    }

    /// Who has won already, if anybody has.
    pub fn winner(&self, stones: Stones<S>) -> Option<usize> {
        match self.has_route(stones[LEFT]) {
            true => Some(LEFT),
            false => (!self.has_route(self.all & !stones[RIGHT])).then_some(RIGHT),
        }
    }

    /// For each player and direction, the cells of a Hex board that have her side there, as a diagram wants them.
    pub fn rims(&self) -> Box<[[Vec<u32>; 6]; 2]> {
        let rim = self.hex.as_ref().map_or([[S::NONE; 6]; 2], |lattice| lattice.rim);
        Box::new(rim.map(|sets| sets.map(|set| set.cells().map(|cell| cell as u32).collect())))
    }

    /// The set after a half turn of a Hex board, if `turned`.
    pub fn turn(&self, set: S, turned: bool) -> S {
        if turned { set.reversed(self.points()) } else { set }
    }

    /// The set after a square Hex board is transposed, if it is.
    pub fn transpose(&self, set: S, transposed: bool) -> S {
        match &self.hex {
            Some(Lattice { cols, .. }) if transposed => {
                S::of_all(set.cells().map(|cell| cell % cols * cols + cell / cols))
            }
            _ => set,
        }
    }

    /// The position in which the player has `own`, the carrier is empty, and the opponent has all else.
    pub fn worst(&self, player: usize, own: S, carrier: S) -> Stones<S> {
        let mut stones = [self.all & !(own | carrier); 2];
        stones[player] = own;
        stones
    }
}
