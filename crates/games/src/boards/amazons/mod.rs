//! Amazons: move like a chess queen, then shoot an arrow in the same way, which blocks its cell for good.

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::{About, Checkable, Game, Summand, Term};
use bouton_core::state::{Board, cells};

use crate::kit::{
    EMPTY, Entry, Step, Surface, Terms, board_or_file, checkable_on_surface, components, game_on_surface,
    piece,
};

pub const ENTRY: Entry = Entry {
    name: "amazons",
    read,
    examples: &["x../..o", "x.#/..o", "x.o."],
    showcase: Some("x.../.#../...o"),
};

struct Amazons(Surface);

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, read_term)?])
}

pub fn read_term(source: Source, text: &str) -> Result<Term, BadInput> {
    let (surface, board) = Surface::with_pieces(source, text, ENTRY.name, "x.../..../...o")?;
    Ok(Term::new(Amazons(surface), board))
}

/// The cells that a queen sees from a cell, over the `open` ones.
fn sight(steps: &[Step; 8], from: u32, open: u128) -> u128 {
    let mut seen = 0;
    for step in steps {
        let mut tip = step.take(1 << from) & open;
        while tip != 0 {
            seen |= tip;
            tip = step.take(tip) & open;
        }
    }
    seen
}

/// Visits each amazon's cell, each cell where it can stop, and the cells that it can shoot at from there.
fn journeys(
    board: &Board,
    player: Player,
    mut visit: impl FnMut(u32, u32, u128) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let steps = Step::with_diagonals(board.grid);
    let empty = board.with_code(EMPTY);
    for from in cells(board.with_code(piece(player))) {
        for to in cells(sight(&steps, from, empty)) {
            visit(from, to, sight(&steps, to, empty | 1 << from))?;
        }
    }
    ControlFlow::Continue(())
}

impl Game for Amazons {
    type State = Board;
    /// From, to, and the arrow.
    type Move = [u32; 3];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        journeys(board, player, |from, to, targets| {
            let mut moved = *board;
            moved.toggle(1 << from | 1 << to, EMPTY ^ piece(player));
            for arrow in cells(targets) {
                let mut option = moved;
                option.toggle(1 << arrow, EMPTY);
                visit([from, to, arrow], option)?;
            }
            ControlFlow::Continue(())
        })
    }

    fn mobility(&self, board: &Board, player: Player) -> u64 {
        let mut count = 0;
        let _ = journeys(board, player, |_, _, targets| {
            count += u64::from(targets.count_ones());
            ControlFlow::Continue(())
        });
        count
    }

    fn about(&self) -> About {
        About::new(
            "Amazons",
            "Move like a chess queen, then shoot an arrow the same way. Its cell is blocked for good.",
        )
    }
}

impl Checkable for Amazons {
    checkable_on_surface!();

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let steps = Step::with_diagonals(board.grid);
        let live = board.live();
        let empty = board.with_code(EMPTY);
        let around = |set| steps.iter().fold(0, |around, step| around | step.take(set)) & live;
        for room in components(around(empty) & !empty, around) {
            visit(self.0.space.least(board, room));
        }
    }

    /// Each empty cell may be shot, and each amazon may stand anywhere.
    fn entropy(&self, board: &Board) -> u32 {
        let live = board.live().count_ones() as f32;
        let empty = board.with_code(EMPTY).count_ones() as f32;
        (1.5 * (empty + (live - empty) * live.log2())) as u32
    }
}
