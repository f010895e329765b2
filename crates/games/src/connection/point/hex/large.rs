//! Hex on more cells than a `Board` holds. Its states are numbers.

use std::ops::ControlFlow;

use bouton_core::base::Player;
use bouton_core::diagram::{Diagram, Gesture, Mark};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Goal, Size, Summand, Tools};
use bouton_core::state::{Grid, Numbers, State};

use super::board::HexBoard;
use crate::connection::point::game::about_hex;
use crate::connection::point::search::Analyst;
use crate::connection::point::set::{Set, Wide};
use crate::connection::point::web::{Web, state_of, stones_of};
use crate::connection::{AIM, how_won};

pub struct LargeHex {
    /// The empty board.
    pub blank: HexBoard,
    web: Web<Wide>,
}

impl LargeHex {
    pub fn new(blank: HexBoard) -> LargeHex {
        LargeHex { blank, web: blank.web() }
    }

    pub fn board(&self, state: &Numbers) -> HexBoard {
        let mut board = self.blank;
        board.stones = stones_of(state);
        board
    }

    fn open(&self, state: &Numbers) -> Wide {
        let stones = stones_of(state);
        if self.web.winner(stones).is_some() { Wide::NONE } else { self.web.empty(stones) }
    }

    fn after(&self, state: &Numbers, player: Player, cell: usize) -> Numbers {
        state_of(self.board(state).with(cell, Some(player)).stones)
    }
}

impl Game for LargeHex {
    type State = Numbers;
    type Move = usize;

    fn name(&self) -> &str {
        "hex"
    }

    fn moves(
        &self,
        state: &Numbers,
        player: Player,
        mut visit: impl FnMut(usize, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.open(state).cells().try_for_each(|cell| visit(cell, self.after(state, player, cell)))
    }

    fn move_name(&self, _: &Numbers, &cell: &usize) -> String {
        self.blank.cell_name(cell)
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        self.open(state).count().into()
    }

    fn read_move(&self, state: &Numbers, player: Player, name: &str) -> Option<(usize, Numbers)> {
        let cell = self.blank.cell_named(name).filter(|&cell| self.open(state).has(cell))?;
        Some((cell, self.after(state, player, cell)))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        let board = self.board(state);
        let [rows, cols] = board.size();
        let marks = board.cells().map(|cell| Mark::of(board.symbol(cell)));
        Diagram::Hexagons(Grid::of_diagram(rows as u8, cols as u8), marks.collect(), self.web.rims())
    }

    fn gesture(&self, _: &Numbers, &cell: &usize) -> Option<Gesture> {
        Some(Gesture::place([cell]))
    }

    fn about(&self) -> About {
        about_hex()
    }
}

impl Checkable for LargeHex {
    fn spell(&self, state: &Numbers) -> String {
        self.board(state).spell()
    }

    /// A board that is decided stays too, since it says who has won.
    fn summands(&self, state: &Numbers, mut visit: impl FnMut(Summand<Numbers>)) {
        visit(Summand { state: state.clone(), negated: false, symmetric: false });
    }

    fn entropy(&self, state: &Numbers) -> u32 {
        self.web.empty(stones_of(state)).count() * 3 / 2
    }

    fn longest_play(&self, state: &Numbers) -> Option<u64> {
        Some(self.web.empty(stones_of(state)).count().into())
    }

    fn move_to(&self, state: &Numbers, _: Player, to: &Numbers) -> Option<usize> {
        (self.web.empty(stones_of(state)) & !self.web.empty(stones_of(to))).cells().next()
    }

    fn goal(&self) -> Option<&dyn Goal> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Goal for LargeHex {
    fn title(&self) -> &str {
        "Hex"
    }

    fn aim(&self) -> &str {
        AIM
    }

    fn how_won(&self, winner: Player, _: Player) -> String {
        how_won(winner)
    }

    fn winner(&self, at: &State, _: Player) -> Option<Player> {
        self.web.winner(stones_of(at.numbers())).map(|winner| Player::BOTH[winner])
    }

    fn likely_moves(&self, at: &State, mover: Player) -> Option<Vec<usize>> {
        let open = self.open(at.numbers());
        if !open.any() {
            return Some(Vec::new());
        }
        let cells = Analyst::default().likely_cells(&self.web, stones_of(at.numbers()), mover as usize);
        Some(cells.into_iter().map(|cell| open.rank(cell)).collect())
    }
}

impl Editor for LargeHex {
    fn tools(&self) -> Tools {
        Tools { click: "Click a cell to change it.", sizes: &[Size::Rows, Size::Columns] }
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        let board = self.board(at.numbers());
        if let Edit::Click(cell) = edit {
            let next = |cell| match board.owner(cell) {
                None => Some(Player::Left),
                Some(Player::Left) => Some(Player::Right),
                Some(Player::Right) => None,
            };
            return board
                .cells()
                .nth(cell)
                .map(|cell| board.with(cell, next(cell)).spell())
                .into_iter()
                .collect();
        }
        let [rows, cols] = board.size();
        let height = edit.resized(Size::Rows, rows);
        let width = edit.resized(Size::Columns, cols);
        // A size that is too large is left for the reader to refuse.
        let Ok(mut resized) = HexBoard::new(height, width) else { return vec![format!("{height}x{width}")] };
        for cell in resized.cells() {
            resized = resized
                .with(cell, board.cell_at(cell / width, cell % width).and_then(|old| board.owner(old)));
        }
        vec![resized.spell()]
    }
}
