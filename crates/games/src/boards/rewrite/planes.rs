//! The inner loops of rewrite games: moves, regions and least images.
//!
//! Most boards fit in 64 bits and use one or two planes, so these loops are compiled once for each width of
//! word and number of planes. The layout is that of `Board`.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::symmetry::Symmetry;
use super::{Applied, Rewrite, Rule};
use crate::kit::Word;
use bouton_core::base::Player;
use bouton_core::game::Summand;
use bouton_core::state::{Board, Grid};

#[derive(Clone, Copy)]
pub struct Planes<W, const N: usize> {
    grid: Grid,
    planes: [W; N],
}

/// Evaluates `$work` with `$planes` as the narrowest `Planes` that holds the board.
macro_rules! narrowed {
    ($symbols:expr, $board:expr, |$planes:ident| $work:expr) => {
        match ($board.grid.area() <= 64, $symbols) {
            (true, ..=1) => Planes::<u64, 1>::with($board, |$planes| $work),
            (true, ..=3) => Planes::<u64, 2>::with($board, |$planes| $work),
            (false, ..=1) => Planes::<u128, 1>::with($board, |$planes| $work),
            _ => Planes::<u128, 4>::with($board, |$planes| $work),
        }
    };
}
pub(super) use narrowed;

/// The least of a board of so many symbols and its images.
pub fn least_image(board: &Board, symbols: usize, symmetries: &[Symmetry]) -> Summand<Board> {
    narrowed!(symbols, board, |planes| planes.least(symmetries))
}

impl<W: Word, const N: usize> Planes<W, N> {
    pub fn with<T>(board: &Board, work: impl FnOnce(Self) -> T) -> T {
        work(Planes { grid: board.grid, planes: std::array::from_fn(|plane| W::narrow(board.planes[plane])) })
    }

    fn board(&self) -> Board {
        let plane = |index: usize| self.planes.get(index).map_or(0, |plane| plane.as_());
        Board { grid: self.grid, planes: [plane(0), plane(1), plane(2), plane(3)] }
    }

    fn convert(&self, grid: Grid, convert: impl Fn(W) -> W) -> Self {
        Planes { grid, planes: std::array::from_fn(|plane| convert(self.planes[plane])) }
    }

    /// The cells with a code other than 0.
    fn with_code(&self, code: u8) -> W {
        let agrees = |bit: usize| if code >> bit & 1 == 1 { self.planes[bit] } else { !self.planes[bit] };
        (0..N).fold(W::max_value(), |set, bit| set & agrees(bit))
    }

    fn toggle(&mut self, set: W, change: u8) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane ^ if change >> bit & 1 == 1 { set } else { W::zero() };
        }
    }

    /// The cells at which the top left cell of the rule's pattern matches.
    pub fn matches(&self, rule: &Rule) -> W {
        let grid = self.grid;
        let inner = rule.from.grid;
        if inner.rows() > grid.rows() || inner.cols() > grid.cols() {
            return W::zero();
        }
        // A pattern that hangs over the bottom meets walls, so only the right edge needs a mask.
        let fits = W::narrow(grid.left_edge()) * W::first(grid.cols() - inner.cols() + 1);
        rule.cells
            .iter()
            .fold(fits, |set, cell| set & self.with_code(cell.from).unsigned_shr(cell.offset(grid)))
    }

    pub fn options(
        &self,
        game: &Rewrite,
        player: Player,
        mut visit: impl FnMut(Applied, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (number, rule) in game.rules[player as usize].iter().enumerate() {
            let mut anchors = self.matches(rule);
            if anchors.is_zero() {
                continue;
            }
            let mut change = self.convert(self.grid, |_| W::zero());
            for cell in &rule.cells {
                change.toggle(W::one().unsigned_shl(cell.offset(self.grid)), cell.from ^ cell.to);
            }
            while !anchors.is_zero() {
                let moved = |plane: usize| change.planes[plane].unsigned_shl(anchors.trailing_zeros());
                let planes = std::array::from_fn(|plane| self.planes[plane] ^ moved(plane));
                let played = Applied { player, rule: number, anchor: anchors.trailing_zeros() };
                visit(played, Planes::<W, N> { grid: self.grid, planes }.board())?;
                anchors = anchors ^ anchors.lowest();
            }
        }
        ControlFlow::Continue(())
    }

    pub fn regions(&self, game: &Rewrite, mut visit: impl FnMut(Summand<Board>)) {
        let live = self.planes.iter().fold(W::zero(), |live, &plane| live | plane);
        let mut anchors = game.rules.iter().flatten().fold(W::zero(), |set, rule| set | self.matches(rule));
        let sideways = if game.joins.0 { live & !W::narrow(self.grid.left_edge()) } else { W::zero() };
        let stride = if game.joins.1 && self.grid.rows() > 1 { self.grid.cols() } else { 0 };
        while !anchors.is_zero() {
            let mut region = anchors.lowest();
            let mut before = W::zero();
            while region != before {
                before = region;
                for _ in 0..2 {
                    region = region | (region << 1 & sideways) | ((region & sideways) >> 1 & live);
                    region = (region | region.unsigned_shl(stride) | region.unsigned_shr(stride)) & live;
                }
            }
            anchors = anchors & !region;
            visit(self.extract(region).least(&game.symmetries));
        }
    }

    /// The cells of a nonempty set in their bounding rectangle.
    fn extract(&self, set: W) -> Self {
        let width = self.grid.cols();
        let top = set.trailing_zeros() / width;
        let bottom = (W::BITS - 1 - set.leading_zeros()) / width;
        let shadow = (top..bottom + 1).fold(W::zero(), |shadow, row| shadow | set.unsigned_shr(row * width));
        let shadow = shadow & W::first(width);
        let margin = shadow.trailing_zeros();
        let rows = bottom + 1 - top;
        let cols = W::BITS - shadow.leading_zeros() - margin;
        self.convert(self.grid.shrunk(rows, cols), |plane| {
            let plane = (plane & set).unsigned_shr(top * width + margin);
            if cols == width {
                return plane;
            }
            let row = |row: u32| (plane.unsigned_shr(row * width) & W::first(cols)).unsigned_shl(row * cols);
            (0..rows).fold(W::zero(), |packed, index| packed | row(index))
        })
    }

    fn transposed(&self) -> Self {
        let rows = self.grid.rows();
        let cols = self.grid.cols();
        self.convert(self.grid.transposed(), |plane| {
            if rows == 1 || cols == 1 {
                return plane;
            }
            if rows.max(cols) <= 8 {
                return W::narrow(transposed_small(plane.as_() as u64, rows, cols).into());
            }
            W::narrow(self.grid.transpose(plane.as_()))
        })
    }

    /// The board as it is, with its rows flipped, with its columns flipped, and with both.
    fn flips(&self) -> [[W; N]; 4] {
        let rows = self.grid.rows();
        let cols = self.grid.cols();
        let flipped = self.convert(self.grid, |plane| {
            let row = |row: u32| plane.unsigned_shr(row * cols) & W::first(cols);
            (1..rows).fold(row(0), |image, index| image.unsigned_shl(cols) | row(index))
        });
        let turned = |image: &Self| {
            image.convert(self.grid, |plane| plane.reverse_bits().unsigned_shr(W::BITS - rows * cols)).planes
        };
        [self.planes, flipped.planes, turned(&flipped), turned(self)]
    }

    /// The least image of a region. Boards are ordered by their grids first, so an image on a greater grid is
    /// never made.
    #[inline]
    fn least(&self, symmetries: &[Symmetry]) -> Summand<Board> {
        let rows = self.grid.rows();
        let cols = self.grid.cols();
        let turns = rows >= cols && symmetries.iter().any(|symmetry| symmetry.reflection >= 4);
        let stays = !turns || rows == cols;
        let grid = if stays { self.grid } else { self.grid.transposed() };
        let images = [stays.then(|| self.flips()), turns.then(|| self.transposed().flips())];
        // The signs under which the least image so far was met: bit 0 as itself, and bit 1 as its negative.
        let (mut best, mut signs) = if stays { (self.planes, 1) } else { ([W::max_value(); N], 0) };
        for symmetry in symmetries {
            let Some(flips) = &images[symmetry.reflection / 4] else { continue };
            let plain = Planes { grid, planes: flips[symmetry.reflection % 4] };
            let mut image = plain;
            for code in 1..if N > 1 && symmetry.recolours() { 1 << N } else { 0 } {
                image.toggle(plain.with_code(code), code ^ symmetry.codes[usize::from(code)]);
            }
            let order = image.planes.iter().cmp(&best);
            let sign = 1 << u8::from(symmetry.negates);
            signs = if order == Ordering::Less { 0 } else { signs } | if order.is_le() { sign } else { 0 };
            best = if order.is_lt() { image.planes } else { best };
        }
        Summand { state: Planes { grid, planes: best }.board(), negated: signs == 2, symmetric: signs == 3 }
    }
}

/// Transposes a board of at most 8 by 8: spread to rows of 8 bits, its blocks of side 1, 2 and 4 are exchanged
/// across the diagonal.
fn transposed_small(set: u64, rows: u32, cols: u32) -> u64 {
    let mut square =
        (0..rows).fold(0, |square, row| square | (set >> (row * cols) & u64::first(cols)) << (8 * row));
    for (distance, blocks) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let differ = (square ^ square >> distance) & blocks;
        square ^= differ | differ << distance;
    }
    (0..cols).fold(0, |image, col| image | (square >> (8 * col) & 0xff) << (col * rows))
}
