//! King Dirt: put a king from your hand on an empty cell, or move one as in chess and block the cell that it leaves.

use std::ops::ControlFlow;

use bouton_core::base::{Player, Source};
use bouton_core::game::Game;
use bouton_core::state::{Grid, cells};
use bouton_games::kit::Step;

use super::impartial::variant;
use super::summand::Summand;
use super::written::{Refusal, board, parameters};

#[derive(Clone, PartialEq)]
struct KingDirt {
    name: String,
    grid: Grid,
    /// Whether a player's kings stand still until her hand is empty.
    must_place: bool,
}

/// The empty cells, each player's kings on the board, and how many each has in hand.
type Field = (u128, [u128; 2], [u32; 2]);

enum Move {
    Place(Player, u32),
    Step(u32, u32),
}

pub fn read(source: Source, text: &str, is_impartial: bool) -> Result<Summand, Refusal> {
    let help = "they are the kings in Black's hand and in White's, and 1 if those must be placed first, or else 0: \
                `1,1,0:X..|..O`";
    let ([left, right, must_place], text) = parameters(source, text, |[_, _, flag]| flag <= 1, help)?;
    if text.is_empty() {
        return Ok(Summand::nothing());
    }
    let (grid, symbols) = board(source, text, "XO.#|")?;
    let holding = |symbol| symbols.iter().rev().fold(0, |set, &found| set << 1 | u128::from(found == symbol));
    let must_place = must_place == 1;
    let name =
        format!("king-dirt-{}x{}{}", grid.rows(), grid.cols(), if must_place { "-must-place" } else { "" });
    let start = (holding(b'.'), [holding(b'x'), holding(b'o')], [left, right]);
    Ok(variant(KingDirt { name, grid, must_place }, start, is_impartial))
}

impl Game for KingDirt {
    type State = Field;
    type Move = Move;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        &(empty, kings, hands): &Field,
        player: Player,
        mut visit: impl FnMut(Move, Field) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = player as usize;
        let steps = Step::with_diagonals(self.grid);
        let around = |set| steps.iter().fold(0, |around, step| around | step.take(set));
        // No cell becomes empty again, so a king that cannot move is left out as a blocked cell.
        let after = |left: u128, to: u32, hands| {
            let empty = empty ^ 1 << to;
            let mut kings = kings;
            kings[own] ^= left | 1 << to;
            (empty, kings.map(|kings| kings & around(empty)), hands)
        };
        if hands[own] > 0 {
            let mut hands = hands;
            hands[own] -= 1;
            for to in cells(empty) {
                visit(Move::Place(player, to), after(0, to, hands))?;
            }
        }
        if hands[own] == 0 || !self.must_place {
            for from in cells(kings[own]) {
                for to in cells(around(1 << from) & empty) {
                    visit(Move::Step(from, to), after(1 << from, to, hands))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Field, played: &Move) -> String {
        match *played {
            Move::Place(player, cell) => {
                format!("{}_{}", self.grid.cell_name(cell), ["X", "O"][player as usize])
            }
            Move::Step(from, to) => format!("{}-{}", self.grid.cell_name(from), self.grid.cell_name(to)),
        }
    }
}
