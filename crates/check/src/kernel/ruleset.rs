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
    pub fn options<T>(&self, board: Board, player: Player, wrap: impl Fn(Board) -> T) -> Vec<T> {
        match &self.kind {
            Kind::Rewrite(rules) => {
                let mut options = Vec::with_capacity(board.cells() as usize / 2);
                rules.moves(board, player).for_each(|(rule, at)| options.push(wrap(rule.apply(board, at))));
                options
            }
            Kind::Game(game) => game.moves(board, player).map(|(_, option)| wrap(option)).collect(),
            Kind::General(_) => Vec::new(),
            Kind::Point(game) => game.options(board, player).map(wrap).collect(),
        }
    }

    /// One option, without listing the others.
    pub fn option(&self, board: Board, player: Player, index: usize) -> Option<Board> {
        match &self.kind {
            Kind::Rewrite(rules) => rules.option(board, player, index),
            Kind::Game(game) => game.moves(board, player).nth(index).map(|(_, option)| option),
            Kind::General(_) => None,
            Kind::Point(game) => game.options(board, player).nth(index),
        }
    }

    pub fn move_name(&self, board: Board, player: Player, index: usize) -> String {
        match &self.kind {
            Kind::Rewrite(rules) => rules.move_name(&board, player, index),
            Kind::Game(game) => game.move_name(board, player, index),
            Kind::General(_) => String::new(),
            Kind::Point(game) => game.move_name(&board, index),
        }
    }

    /// Visits boards whose signed sum is the very same game, under either convention: the regions, each as
    /// its least image.
    pub fn summands(&self, board: Board, visit: impl FnMut((Board, i8))) {
        match &self.kind {
            Kind::Rewrite(rules) => {
                rules.regions(board).map(|region| rules.least_image(&region)).for_each(visit)
            }
            Kind::Game(game) => game.regions(board).map(|region| game.least_image(region)).for_each(visit),
            Kind::General(_) => {}
            Kind::Point(_) => [(board, 1)].into_iter().for_each(visit),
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
