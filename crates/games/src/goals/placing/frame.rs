//! A placing game on a board with given walls, as masks.
//!
//! Whatever is neither empty nor a stone never changes, and counts as a wall. "Above" is the way in which cells support.

use bouton_core::base::Player;
use bouton_core::game::Checkable;
use bouton_core::state::{Board, cells};
use itertools::Itertools;
use smallvec::SmallVec;

use super::rules::Placing;
use crate::boards::patterns::{Patterns, Shape};
use crate::boards::rewrite::Symmetry;
use crate::kit::Word;

pub struct Frame<W> {
    /// The board with no stone on it.
    bare: Board,
    /// How many planes a proof writes of it.
    pub planes: usize,
    blank: u8,
    stones: [u8; 2],
    /// The cells that are no walls.
    pub cells: W,
    /// Whether the rules let every cell be played at once.
    pub is_free: bool,
    free: W,
    held: W,
    /// How far a support is shifted up, and then down, to reach the cell above it.
    shifts: [u32; 2],
    /// The cells with an even number of cells above them.
    pub from_top: W,
    /// For each cell, those above it, and its whole column.
    pub over: Vec<W>,
    pub column: Vec<W>,
    /// Each player's sets, by shape, and by the cells that they pass through.
    pub shapes: [Vec<Sets<W>>; 2],
    pub through: [Vec<Vec<W>>; 2],
    /// Who wins if play stops with no set filled.
    pub when_stuck: Option<Player>,
    /// Whether exchanging the stones exchanges the players.
    pub is_fair: bool,
    /// For each reflection that keeps the game, the image of each value of each byte of a word.
    reflections: Vec<Vec<[W; 256]>>,
}

/// Sets of one shape.
pub struct Sets<W> {
    places: W,
    offsets: SmallVec<[u32; 8]>,
}

impl<W: Word> Sets<W> {
    fn new(shape: &Shape, cells: u128) -> Sets<W> {
        let sets = Sets {
            places: W::narrow(shape.places),
            offsets: shape.tests.iter().map(|test| test.cell).collect(),
        };
        Sets { places: sets.within(W::narrow(cells)), ..sets }
    }

    /// The first cells of those that lie within some cells.
    #[inline]
    pub fn within(&self, cells: W) -> W {
        if let [_, b, c, d] = self.offsets[..] {
            return self.places
                & cells
                & cells.unsigned_shr(b)
                & cells.unsigned_shr(c)
                & cells.unsigned_shr(d);
        }
        self.offsets.iter().fold(self.places, |places, &offset| places & cells.unsigned_shr(offset))
    }

    /// The cells of those with these first cells.
    #[inline]
    pub fn cover(&self, places: W) -> W {
        if let [_, b, c, d] = self.offsets[..] {
            return places | places.unsigned_shl(b) | places.unsigned_shl(c) | places.unsigned_shl(d);
        }
        self.offsets.iter().fold(W::zero(), |cells, &offset| cells | places.unsigned_shl(offset))
    }

    /// Each of those that lie within some cells.
    #[inline]
    pub fn each_within(&self, cells: W) -> impl Iterator<Item = W> {
        self.within(cells).singles().map(|place| self.cover(place))
    }
}

impl<W: Word> Frame<W> {
    /// None if the game is no placing game, or some empty cell can never be played.
    pub fn new(game: &Patterns, board: &Board) -> Option<Frame<W>> {
        let Placing { blank, stones, cells: rules } = Placing::of(game)?;
        let bare = without_stones(board, blank, stones);
        let open = bare.with_code(blank);
        let is_support = |&cell: &u32| rules.supports >> bare.get(cell) & 1 == 1;
        let solid = W::narrow((0..board.grid.area()).filter(is_support).map(|cell| 1u128 << cell).sum());
        let of_player = |player: usize| {
            let shapes = game.rules.stages[player].iter().flat_map(|stage| &stage.patterns.0);
            shapes
                .map(|shape| Sets::<W>::new(shape, open))
                .filter(|sets| !sets.places.is_zero())
                .collect_vec()
        };
        let shapes = [0, 1].map(of_player);
        let keeps_walls = |symmetry: &&Symmetry| symmetry.apply(&bare) == bare;
        let symmetries = game.symmetries.iter().filter(keeps_walls);
        let mut frame = Frame {
            bare,
            planes: game.planes(),
            blank,
            stones,
            cells: W::narrow(open),
            is_free: rules.free.count_ones() == board.grid.area(),
            free: W::narrow(rules.free & open),
            held: W::narrow(rules.held & open),
            shifts: [(-rules.distance).max(0) as u32, rules.distance.max(0) as u32],
            from_top: W::zero(),
            over: Vec::new(),
            column: vec![W::zero(); W::BITS as usize],
            through: shapes.each_ref().map(|shapes| sets_through(shapes)),
            shapes,
            when_stuck: game.rules.stuck.winner(Player::Left),
            is_fair: symmetries.clone().any(|symmetry| symmetry.negates && symmetry.reflection == 0),
            reflections: (symmetries.filter(|symmetry| !symmetry.negates && symmetry.reflection != 0))
                .unique_by(|symmetry| symmetry.reflection)
                .map(|symmetry| byte_images(symmetry, &bare))
                .collect(),
        };
        let on_walls = frame.above(solid);
        frame.free = frame.free | on_walls;
        frame.held = frame.held & !on_walls;
        frame.find_columns().then_some(frame)
    }

    /// Says whether every cell lies in a column that starts at a free one.
    fn find_columns(&mut self) -> bool {
        self.over = vec![W::zero(); W::BITS as usize];
        let mut reached = W::zero();
        for bottom in self.free.singles() {
            let next = |&cell: &W| Some(self.above(cell)).filter(|above| !above.is_zero());
            let chain = std::iter::successors(Some(bottom), next).collect_vec();
            let column = chain.iter().fold(W::zero(), |column, &cell| column | cell);
            let mut over = W::zero();
            for &cell in chain.iter().rev() {
                self.over[cell.trailing_zeros() as usize] = over;
                self.column[cell.trailing_zeros() as usize] = column;
                if over.count_ones().is_multiple_of(2) {
                    self.from_top = self.from_top | cell;
                }
                over = over | cell;
            }
            reached = reached | column;
        }
        reached == self.cells
    }

    pub fn has_walls_of(&self, board: &Board) -> bool {
        without_stones(board, self.blank, self.stones) == self.bare
    }

    pub fn stones_on(&self, board: &Board, player: Player) -> W {
        W::narrow(board.with_code(self.stones[player as usize]))
    }

    /// The board with Left's and Right's stones on these cells.
    pub fn board(&self, stones: [W; 2]) -> Board {
        let mut board = self.bare;
        for (cells, code) in stones.into_iter().zip(self.stones) {
            board.toggle(cells.as_(), self.blank ^ code);
        }
        board
    }

    /// The cells that these support.
    #[inline]
    pub fn above(&self, cells: W) -> W {
        self.held & cells.unsigned_shl(self.shifts[0]).unsigned_shr(self.shifts[1])
    }

    /// The supports of some cells.
    #[inline]
    pub fn below(&self, cells: W) -> W {
        (cells & self.held).unsigned_shl(self.shifts[1]).unsigned_shr(self.shifts[0])
    }

    /// The cells that are free, or whose supports are among those filled.
    #[inline]
    pub fn supported(&self, filled: W) -> W {
        self.free | self.above(filled)
    }

    /// The cells of those of a player's sets that lie within some cells.
    #[inline]
    pub fn cover(&self, player: Player, cells: W) -> W {
        self.shapes[player as usize]
            .iter()
            .fold(W::zero(), |cover, sets| cover | sets.cover(sets.within(cells)))
    }

    /// The least of a pair of sets of cells and its images.
    #[inline]
    pub fn least(&self, pair: [W; 2]) -> [W; 2] {
        let image = |tables: &Vec<[W; 256]>| {
            pair.map(|cells| {
                let byte = |index: usize| cells.unsigned_shr(8 * index as u32).as_() as u8 as usize;
                tables.iter().enumerate().fold(W::zero(), |image, (index, table)| image | table[byte(index)])
            })
        };
        self.reflections.iter().map(image).fold(pair, Ord::min)
    }
}

fn without_stones(board: &Board, blank: u8, stones: [u8; 2]) -> Board {
    let mut bare = *board;
    for stone in stones {
        bare.toggle(board.with_code(stone), stone ^ blank);
    }
    bare
}

fn sets_through<W: Word>(shapes: &[Sets<W>]) -> Vec<Vec<W>> {
    let mut through = vec![Vec::new(); W::BITS as usize];
    for set in shapes.iter().flat_map(|sets| sets.each_within(W::max_value())) {
        cells(set.as_()).for_each(|cell| through[cell as usize].push(set));
    }
    through
}

fn byte_images<W: Word>(symmetry: &Symmetry, board: &Board) -> Vec<[W; 256]> {
    let area = board.grid.area();
    let image = |cell: u32| symmetry.apply(&Board { grid: board.grid, planes: [1 << cell, 0, 0, 0] }).live();
    let images = (0..area).map(image).collect_vec();
    let table = |images: &[u128]| {
        std::array::from_fn(|byte| {
            W::narrow(cells(byte as u128).filter_map(|bit| images.get(bit as usize)).sum())
        })
    };
    images.chunks(8).map(table).collect()
}
