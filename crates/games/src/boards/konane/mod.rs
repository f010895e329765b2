//! Konane: jump over an opposing stone and remove it, then again in the same direction or stop.

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::{About, Checkable, Game, Summand, Term};
use bouton_core::state::{Board, cells};

use crate::kit::{
    EMPTY, Entry, Step, Surface, Terms, board_or_file, checkable_on_surface, components, game_on_surface,
    piece,
};

pub const ENTRY: Entry = Entry {
    name: "konane",
    read,
    examples: &["xo.o./.xox.", "xo.o.xo"],
    showcase: Some("xoxo/o..x/xoxo/oxox"),
};

struct Konane(Surface);

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, read_term)?])
}

fn read_term(source: Source, text: &str) -> Result<Term, BadInput> {
    let (surface, board) = Surface::with_pieces(source, text, ENTRY.name, "xoxo/o..x/xoxo/oxox")?;
    Ok(Term::new(Konane(surface), board))
}

impl Game for Konane {
    type State = Board;
    /// From and to.
    type Move = [u32; 2];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = piece(player);
        let other = piece(player.opponent());
        let steps = Step::straight(board.grid);
        let prey = board.with_code(other);
        let empty = board.with_code(EMPTY);
        for from in cells(board.with_code(own)) {
            for step in steps {
                let mut option = *board;
                let mut at = 1 << from;
                while let over = step.take(at) & prey
                    && let to @ 1.. = step.take(over) & empty
                {
                    option.toggle(at | to, EMPTY ^ own);
                    option.toggle(over, EMPTY ^ other);
                    visit([from, to.trailing_zeros()], option)?;
                    at = to;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn about(&self) -> About {
        About::new(
            "Konane",
            "Jump an enemy stone and remove it. Then jump again in a straight line, or stop.",
        )
    }
}

impl Checkable for Konane {
    checkable_on_surface!();

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let [left, right] = Player::BOTH.map(|player| board.with_code(piece(player)));
        let near = self.0.space.near(board.grid);
        let live = board.live();
        let beyond = |step: &Step| step.take(step.take(left) & right | step.take(right) & left);
        let landings = Step::straight(board.grid).iter().fold(0, |all, step| all | beyond(step));
        for room in components(landings & board.with_code(EMPTY), |set| near(set) & live) {
            visit(self.0.space.least(board, room));
        }
    }

    /// Each stone may stay, be taken or jump, and few of them can go far.
    fn entropy(&self, board: &Board) -> u32 {
        2 * (board.live() & !board.with_code(EMPTY)).count_ones()
    }
}
