//! Game graphs with a goal: some positions end the game with a result, or are left unlisted.

use bouton_core::base::Player;
use bouton_core::game::Goal;
use bouton_core::state::{State, small};

use super::GameGraph;

/// What stands in place of a position's options. A result is that of the player who moves there.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mark {
    Win,
    Draw,
    Loss,
    Unlisted,
}

impl Mark {
    pub fn read(text: &str) -> Option<Mark> {
        match text {
            "win" => Some(Mark::Win),
            "draw" => Some(Mark::Draw),
            "loss" => Some(Mark::Loss),
            "?" => Some(Mark::Unlisted),
            _ => None,
        }
    }
}

/// The least and the most that the mover gets, whatever the unlisted positions are: 1 for a win, 0 for a draw and
/// -1 for a loss.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    least: i8,
    most: i8,
}

/// The node of a state, which is no sum.
fn node(at: &State) -> usize {
    at.numbers().first().map_or(0, small)
}

impl GameGraph {
    /// Gives the graph its goal. No option may be a sum.
    pub(super) fn find_bounds(&mut self) {
        let mut bounds: Vec<[Bounds; 2]> = Vec::with_capacity(self.nodes());
        for node in 0..self.nodes() {
            bounds.push(Player::BOTH.map(|mover| self.bounds_at(node, mover, &bounds)));
        }
        self.bounds = Some(bounds);
        self.can_draw = self.nodes.iter().any(|node| node.mark == Some(Mark::Draw));
    }

    fn bounds_at(&self, node: usize, mover: Player, earlier: &[[Bounds; 2]]) -> Bounds {
        let mut bounds = match self.nodes[node].mark {
            None | Some(Mark::Win) => Bounds { least: -1, most: -1 },
            Some(Mark::Draw) => Bounds { least: 0, most: 0 },
            Some(Mark::Loss) => Bounds { least: 1, most: 1 },
            Some(Mark::Unlisted) => Bounds { least: -1, most: 1 },
        };
        for option in self.options(node, mover) {
            let next = option.first().map_or(0, |&next| next as usize);
            let theirs = earlier[next][mover.opponent() as usize];
            bounds.least = bounds.least.max(-theirs.most);
            bounds.most = bounds.most.max(-theirs.least);
        }
        bounds
    }
}

impl Goal for GameGraph {
    fn title(&self) -> &str {
        "this game graph"
    }

    fn aim(&self) -> &str {
        "reaching a marked position"
    }

    fn winner(&self, at: &State, mover: Player) -> Option<Player> {
        match self.nodes[node(at)].mark? {
            Mark::Win => Some(mover.opponent()),
            Mark::Loss => Some(mover),
            Mark::Draw | Mark::Unlisted => None,
        }
    }

    fn how_won(&self, _: Player, _: Player) -> String {
        "The game is over".into()
    }

    fn when_stuck(&self, at: &State, mover: Player) -> Option<Player> {
        (self.nodes[node(at)].mark != Some(Mark::Draw)).then_some(mover.opponent())
    }

    fn can_draw(&self) -> bool {
        self.can_draw
    }

    fn is_listed(&self, at: &State) -> bool {
        self.nodes[node(at)].mark != Some(Mark::Unlisted)
    }

    /// The first move to be tried then succeeds if the list shows that any does. So the search meets an unlisted
    /// position only where the list does not settle the question.
    fn promise(&self, at: &State, mover: Player) -> i64 {
        self.bounds.as_ref().map_or(0, |bounds| bounds[node(at)][mover as usize].most.into())
    }
}
