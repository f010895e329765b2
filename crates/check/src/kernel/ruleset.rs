//! A ruleset of the head: rewrite rules, or one of the games in `games/` or `general/`.

use std::sync::Arc;

use super::{Player, board::Board, general::General, rules::Rewrite, symbols::Symbols};
use crate::Checked;
use crate::games::{Game, point::PointGame};

#[derive(Clone, Debug)]
pub struct Ruleset {
    /// What steps call it.
    pub name: String,
    /// Its rewrite rules as written, or what follows the label of a general game.
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Rewrite(Box<Rewrite>),
    Game(Game),
    /// It has states, and no boards.
    General(Arc<dyn General>),
    Point(PointGame),
}

static NO_SYMBOLS: Symbols = Symbols { live: Vec::new(), walls: Vec::new() };

impl Ruleset {
    pub fn general(&self) -> Option<&dyn General> {
        if let Kind::General(game) = &self.kind { Some(&**game) } else { None }
    }

    /// What the `position` line calls it.
    pub fn label(&self) -> &str {
        self.general().map_or(&self.name, General::label)
    }

    /// The rewrite rules, for what holds of them alone.
    pub fn rewrite(&self) -> Checked<&Rewrite> {
        match &self.kind {
            Kind::Rewrite(rules) => Ok(rules),
            _ => Err(format!("{} is not given by rewrite rules", self.name)),
        }
    }

    pub fn symbols(&self) -> &Symbols {
        match &self.kind {
            Kind::Rewrite(rules) => &rules.symbols,
            Kind::Game(game) => &game.symbols,
            Kind::General(_) => &NO_SYMBOLS,
            Kind::Point(game) => &game.symbols,
        }
    }

    /// The board after each of the player's moves.
    pub fn options(&self, board: &Board, player: Player) -> Vec<Board> {
        match &self.kind {
            Kind::Rewrite(rules) => {
                let mut options = Vec::with_capacity(board.cells() as usize / 2);
                rules.moves(*board, player).for_each(|(rule, at)| rule.apply(options.push_mut(*board), at));
                options
            }
            Kind::Game(game) => game.moves(*board, player).map(|(_, option)| option).collect(),
            Kind::General(_) => Vec::new(),
            Kind::Point(game) => game.options(*board, player).collect(),
        }
    }

    /// Makes one of those moves without listing the others, if there are so many.
    #[inline]
    pub fn play(&self, board: &mut Board, player: Player, index: usize) -> bool {
        let option = match &self.kind {
            Kind::Rewrite(rules) => return rules.play(board, player, index),
            Kind::Game(game) => game.moves(*board, player).nth(index).map(|(_, option)| option),
            Kind::General(_) => None,
            Kind::Point(game) => game.options(*board, player).nth(index),
        };
        option.map(|option| *board = option).is_some()
    }

    pub fn move_name(&self, board: Board, player: Player, index: usize) -> String {
        match &self.kind {
            Kind::Rewrite(rules) => rules.move_name(&board, player, index),
            Kind::Game(game) => game.move_name(board, player, index),
            Kind::General(_) => String::new(),
            Kind::Point(game) => game.move_name(&board, index),
        }
    }

    /// Whether play is known to end on every board.
    pub fn ends(&self) -> bool {
        !matches!(&self.kind, Kind::Rewrite(rules) if rules.weights.is_none())
    }

    /// A bound on the number of moves that can be made on the board.
    pub fn longest_play(&self, board: &Board) -> Option<u64> {
        match &self.kind {
            Kind::Rewrite(rules) => rules.longest_play(board),
            _ => Some(board.live().count_ones().into()),
        }
    }
}
