//! Patterns as a game.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::ControlFlow;

use bouton_core::base::Player;
use bouton_core::diagram::{Diagram, Gesture, Layout, Mark};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Goal, Summand, Tools};
use bouton_core::state::{Board, State};
use itertools::Itertools;

use super::Patterns;
use super::names::Change;
use crate::boards::language::Stuck;
use crate::boards::rewrite::least_image;
use crate::kit::{BoardEditor, rows};

/// In the order of moves, a threat to win at once is worth so many moves.
const THREAT: i64 = 64;

/// More sets than this are not drawn.
const MOST_DRAWN_SETS: usize = 128;

/// The cells, and after them a vertex with no mark for each set, joined to its members.
fn with_sets<'a>(cells: &'a Layout, sets: &[u128]) -> Cow<'a, Layout> {
    let mut layout = Cow::Borrowed(cells);
    for &set in sets.iter().filter(|_| sets.len() <= MOST_DRAWN_SETS).unique() {
        let members = bouton_core::state::cells(set).map(|cell| cell as usize);
        let Layout { vertices, edges, .. } = layout.to_mut();
        edges.extend(members.clone().map(|member| [member, vertices.len()]));
        vertices.push(format!("{{{}}}", members.map(|member| &cells.vertices[member]).join(",")));
    }
    layout
}

impl Game for Patterns {
    type State = Board;
    type Move = Change;

    fn name(&self) -> &str {
        self.setting.name()
    }

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Change, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.listed(board, player).into_iter().try_for_each(|after| visit(Change { player, after }, after))
    }

    fn move_name(&self, board: &Board, played: &Change) -> String {
        self.name_of(board, played)
    }

    fn is_impartial(&self) -> bool {
        !self.has_goal() && self.rules.moves[0] == self.rules.moves[1]
    }

    fn diagram(&self, board: &Board) -> Diagram<'_> {
        let marks = (0..self.grid.area()).map(|cell| Mark::of(self.symbol(board.get(cell)).into())).collect();
        match &self.setting.cells {
            Some(layout) => Diagram::Graph(with_sets(layout, &self.setting.sets), marks),
            None => Diagram::Squares(self.grid, marks),
        }
    }

    fn gesture(&self, board: &Board, played: &Change) -> Option<Gesture> {
        self.gesture_of(board, &played.after)
    }

    fn about(&self) -> About {
        self.setting.about.clone()
    }
}

impl Checkable for Patterns {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        let mut lines = format!("ruleset {}\n", self.label);
        if self.setting.is_own {
            let _ = writeln!(lines, "rules {}", self.setting.lines);
        }
        for symmetry in &self.symmetries {
            let _ = writeln!(lines, "map {}", symmetry.describe(&self.symbols));
        }
        // No step about a goal needs to know that play ends.
        if let Some(weights) = self.weights.as_ref().filter(|_| !self.has_goal()) {
            let _ = writeln!(lines, "weights {}", weights.describe());
        }
        lines
    }

    fn opening(&self) -> &str {
        &self.setting.opening
    }

    fn spell(&self, board: &Board) -> String {
        if Some(*board) == self.start {
            let size = format!("{}x{}", self.grid.rows(), self.grid.cols());
            return if self.setting.only_size.is_some() { String::new() } else { size };
        }
        let symbols = (0..self.grid.area()).map(|cell| self.symbol(board.get(cell))).collect_vec();
        let written = symbols.chunks(self.grid.cols() as usize).map(String::from_utf8_lossy).join("/");
        if rows::size(&written).is_some() { written + "/" } else { written }
    }

    fn planes(&self) -> usize {
        (usize::BITS - self.symbols.len().leading_zeros()) as usize
    }

    /// A board with a goal has a winner of its own even if nobody can move on it.
    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let has_move =
            || !self.rules.ends.matches(board) && self.rules.moves.iter().any(|moves| moves.matches(board));
        if self.has_goal() || has_move() {
            visit(least_image(board, self.symbols.len(), &self.symmetries));
        }
    }

    /// Each live cell can come to hold any symbol.
    fn entropy(&self, board: &Board) -> u32 {
        (f64::from(board.live().count_ones()) * (self.symbols.len() as f64).log2()) as u32
    }

    fn always_ends(&self) -> bool {
        self.weights.is_some()
    }

    fn is_misere(&self) -> bool {
        self.rules.stuck == Stuck::Wins && !self.has_goal()
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        self.weights.as_ref().map(|weights| weights.longest_play(board))
    }

    fn goal(&self) -> Option<&dyn Goal> {
        self.has_goal().then_some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Goal for Patterns {
    fn title(&self) -> &str {
        &self.setting.about.title
    }

    fn aim(&self) -> &str {
        "reaching a goal"
    }

    fn winner(&self, at: &State, mover: Player) -> Option<Player> {
        self.winner_by_line(at.board(), mover)
    }

    fn when_stuck(&self, _: &State, mover: Player) -> Option<Player> {
        self.rules.stuck.winner(mover)
    }

    fn can_draw(&self) -> bool {
        self.rules.stuck == Stuck::Draws
    }

    /// Her moves less his, and who could win at once.
    fn promise(&self, at: &State, mover: Player) -> i64 {
        let strength = |player: Player| {
            let mut count = 0;
            for after in self.rules.moves[player as usize].applied(at.board()) {
                if self.winner_by_line(&after, player.opponent()) == Some(player) {
                    return if player == mover { THREAT * THREAT } else { THREAT };
                }
                count += 1;
            }
            count
        };
        strength(mover) - strength(mover.opponent())
    }
}

impl Patterns {
    fn with_editor<T>(&self, work: impl FnOnce(BoardEditor) -> T) -> T {
        let codes = self.symbols.len() as u8 + 1;
        let layout = self.setting.cells.as_ref();
        work(BoardEditor { codes, blank: self.code(b'.'), layout, spell: &|board| self.spell(board) })
    }
}

impl Editor for Patterns {
    fn tools(&self) -> Tools {
        let tools = self.with_editor(|editor| editor.tools());
        if self.setting.only_size.is_some() { Tools { sizes: &[], ..tools } } else { tools }
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        self.with_editor(|editor| editor.edited(at, edit))
    }
}
