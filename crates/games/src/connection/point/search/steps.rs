//! Drafting the steps about connections in a point game.

use bouton_core::base::Player;
use bouton_core::proof::{Draft, Lemma, Reason, StepId};
use bouton_core::state::{Board, Grid};

use crate::connection::point::set::{Set, Wide};
use crate::connection::point::web::{RIGHT, state_of};
use crate::kit::{EMPTY, piece};

/// The bytes of the keywords.
mod word {
    pub const SECURES: u8 = 75;
    pub const THREATENS: u8 = 76;
    pub const JOINS: u8 = 77;
    pub const TAKE: u8 = 78;
    pub const DEAD: u8 = 79;
    pub const PAIR: u8 = 80;
    pub const YIELD: u8 = 81;
    pub const TURN: u8 = 82;
    pub const TRANSPOSE: u8 = 83;
    pub const CHAIN: u8 = 84;
    pub const BARRIER: u8 = 85;
    pub const PAIRING: u8 = 86;
    pub const EITHER: u8 = 87;
    pub const KEY: u8 = 88;
    pub const ROUTES: u8 = 89;
}

/// Writes a board with the player's cells and the empty ones. The rest are walls, or on a large board the opponent's.
pub fn write_board<S: Set>(draft: &mut Draft, [rows, cols]: [usize; 2], player: usize, own: S, empty: S) {
    let Some(grid) = Grid::new(rows, cols) else {
        let mut stones = [!(Wide::above(rows * cols - 1) | (own | empty).widened()); 2];
        stones[player] = own.widened();
        draft.numbers_term(player == RIGHT, 0, &state_of(stones));
        return;
    };
    let mut board = Board::new(grid);
    board.toggle(u128::narrow(empty.widened()), EMPTY);
    board.toggle(u128::narrow(own.widened()), piece(Player::BOTH[player]));
    draft.board_term(player == RIGHT, 0, &board, 2);
}

pub trait CarrierSteps {
    fn draft(&mut self) -> &mut Draft;

    /// Opens a connection between the sides. Its board and its reasons follow.
    fn across(&mut self, first: bool) -> &mut Draft {
        self.draft().word(if first { word::THREATENS } else { word::SECURES })
    }

    /// Opens a connection between two places. Its board, the places and its reasons follow.
    fn joins(&mut self) -> &mut Draft {
        self.draft().word(word::JOINS)
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) -> &mut Draft {
        numbers.into_iter().fold(self.draft(), Draft::number)
    }

    fn take(&mut self, cell: usize) -> &mut Draft {
        self.draft().word(word::TAKE).number(cell)
    }

    fn dead(&mut self, cell: usize) -> &mut Draft {
        self.draft().word(word::DEAD).uses(Lemma::DeadCells).number(cell)
    }

    /// Two cells follow, which the winner has captured, or else the opponent.
    fn captured(&mut self, by_winner: bool) -> &mut Draft {
        self.draft().word(if by_winner { word::PAIR } else { word::YIELD }).uses(Lemma::DeadCells)
    }

    fn turn(&mut self) -> &mut Draft {
        self.draft().word(word::TURN)
    }

    fn transpose(&mut self) -> &mut Draft {
        self.draft().word(word::TRANSPOSE).uses(Lemma::Crossing)
    }

    fn barrier(&mut self) -> &mut Draft {
        self.draft().word(word::BARRIER)
    }

    fn pairing(&mut self) -> &mut Draft {
        self.draft().word(word::PAIRING).uses(Lemma::Pairing)
    }

    /// Connections in series: the end of a step, or with a key a branch of `either`.
    fn chain(&mut self, of_right: bool, key: Option<usize>, spans: &[StepId]) -> &mut Draft {
        self.draft().word(if key.is_some() { word::KEY } else { word::CHAIN });
        if of_right {
            self.draft().uses(Lemma::Crossing);
        }
        spans
            .iter()
            .fold(self.numbers(key).number(spans.len()), |draft, &span| draft.reason(Reason::Step(span)))
    }

    /// So many branches follow, and then the reversals.
    fn either(&mut self, branches: usize) -> &mut Draft {
        self.draft().word(word::EITHER).number(branches)
    }

    /// So many reversals follow.
    fn reversals(&mut self, count: usize) -> &mut Draft {
        if count > 0 {
            self.draft().uses(Lemma::DeadCells);
        }
        self.draft().number(count)
    }

    /// Opens the proof of a count of routes. So many boards follow, and one for the cut.
    fn routes(&mut self, count: usize) -> &mut Draft {
        self.draft().word(word::ROUTES).number(count)
    }
}

impl CarrierSteps for Draft {
    fn draft(&mut self) -> &mut Draft {
        self
    }
}
