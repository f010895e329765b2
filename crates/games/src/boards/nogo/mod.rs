//! NoGo: place a stone as in Go, but never so that a group of either colour is left with no liberty.
//!
//! Stones of opposite colours do nothing to each other but take up room, so a board falls apart between them.

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::{About, Checkable, Game, Summand, Term};
use bouton_core::state::{Board, Grid, cells};

use crate::kit::{
    COLOURS, EMPTY, Entry, Space, Surface, Terms, board_or_file, checkable_on_surface, components,
    game_on_surface, piece, read_grid, rows, spread,
};

pub const ENTRY: Entry =
    Entry { name: "nogo", read, examples: &["1x6", "2x3", "x..o/...."], showcase: Some("x.../..../..o.") };

struct NoGo(Surface);

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, read_term)?])
}

pub fn read_term(source: Source, text: &str) -> Result<Term, BadInput> {
    let board = read_grid(source, text, ENTRY.name, COLOURS)?;
    let near = Space::Grid.near(board.grid);
    for stones in Player::BOTH.map(|player| board.with_code(piece(player))) {
        let breathing = spread(near(board.with_code(EMPTY)) & stones, |set| near(set) & stones);
        if let Some(cell) = cells(stones & !breathing).next() {
            let message = format!(
                "the group at {} has no liberty, so this is no position of NoGo",
                board.grid.cell_name(cell)
            );
            return Err(source.mistake(rows::cell(source, text, cell), message));
        }
    }
    Ok(Term::new(NoGo(Surface::new(ENTRY.name, Space::Grid, COLOURS)), board))
}

/// Where Left and Right may play.
fn legal(board: &Board) -> [u128; 2] {
    let near = Space::Grid.near(board.grid);
    let empty = board.with_code(EMPTY);
    // For each colour: the liberties of groups that have others, and those that are a group's last.
    let [left, right] =
        Player::BOTH.map(|player| {
            let stones = board.with_code(piece(player));
            let liberties = components(stones, |set| near(set) & stones).map(|group| near(group) & empty);
            liberties.fold([0, 0], |[spare, last], set| {
                if set.is_power_of_two() { [spare, last | set] } else { [spare | set, last] }
            })
        });
    let roomy = near(empty) & empty;
    [(roomy | left[0]) & !right[1], (roomy | right[0]) & !left[1]]
}

/// A straight line of cells with each run of stones as one stone.
fn tightened(line: &Board, repeats: u128) -> Board {
    let kept = line.live() & !repeats;
    let grid = Grid::new(1, kept.count_ones() as usize).expect("a run keeps its first stone");
    Board::from_codes(grid, cells(kept).map(|cell| line.get(cell)))
}

impl Game for NoGo {
    type State = Board;
    type Move = [u32; 1];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for cell in cells(legal(board)[player as usize]) {
            let mut option = *board;
            option.toggle(1 << cell, EMPTY ^ piece(player));
            visit([cell], option)?;
        }
        ControlFlow::Continue(())
    }

    fn mobility(&self, board: &Board, player: Player) -> u64 {
        legal(board)[player as usize].count_ones().into()
    }

    fn about(&self) -> About {
        About::new("NoGo", "Place a stone as in Go. Every group, of either colour, must keep a liberty.")
    }
}

impl Checkable for NoGo {
    checkable_on_surface!();

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let near = self.0.space.near(board.grid);
        let empty = board.with_code(EMPTY);
        let [left, right] = Player::BOTH.map(|player| board.with_code(piece(player)) | empty);
        let [for_left, for_right] = legal(board);
        for part in
            components(for_left | for_right, |set| near(set & left) & left | near(set & right) & right)
        {
            let region = board.extract(part);
            let [xs, os] = Player::BOTH.map(|player| region.with_code(piece(player)));
            let repeats = xs & xs << 1 | os & os << 1;
            let straight = region.grid.rows() == 1 || region.grid.cols() == 1;
            let region = if straight && repeats != 0 { tightened(&region, repeats) } else { region };
            visit(self.0.space.least(&region, region.live()));
        }
    }

    fn entropy(&self, board: &Board) -> u32 {
        // A line soon falls apart, and its pieces recur.
        let straight = board.grid.rows() == 1 || board.grid.cols() == 1;
        (board.with_code(EMPTY).count_ones() as f32 * if straight { 1.8 } else { 4.0 }) as u32
    }
}
