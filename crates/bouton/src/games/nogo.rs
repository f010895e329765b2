//! NoGo: place a stone as in Go, but never so that a group of either colour is left with no liberty.
//!
//! Stones of opposite colours do nothing to each other but take up room, so a board falls apart between them.

use super::space::{Space, components, spread};
use super::{EMPTY, Rules, piece, read_grid};
use crate::Player;
use crate::board::{Board, Grid, cells};
use crate::error::{BadInput, Source};
use crate::rows;

#[derive(Debug, Default)]
pub struct NoGo;

/// Where Left and Right may play.
fn legal(board: &Board) -> [u128; 2] {
    let (near, empty) = (Space::Grid.near(board.grid), board.with_code(EMPTY));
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

impl Rules for NoGo {
    const NAME: &str = "nogo";

    fn moves(_: &Space, board: &Board, player: Player, mut visit: impl FnMut(&[u32], Board)) {
        for cell in cells(legal(board)[player as usize]) {
            let mut option = *board;
            option.toggle(1 << cell, EMPTY ^ piece(player));
            visit(&[cell], option);
        }
    }

    fn mobility(_: &Space, board: &Board, player: Player) -> u32 {
        legal(board)[player as usize].count_ones()
    }

    fn split(space: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let (near, empty) = (space.near(board.grid), board.with_code(EMPTY));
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
            visit(&region, region.live());
        }
    }

    fn entropy(_: &Space, board: &Board) -> f32 {
        // A line soon falls apart, and its pieces recur.
        let straight = board.grid.rows() == 1 || board.grid.cols() == 1;
        board.with_code(EMPTY).count_ones() as f32 * if straight { 1.8 } else { 4.0 }
    }

    fn read(source: Source, text: &str) -> Result<(Space, Board), BadInput> {
        let board = read_grid::<Self>(source, text)?;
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
        Ok((Space::Grid, board))
    }
}
