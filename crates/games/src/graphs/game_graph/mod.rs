//! Games given by a list of all their positions and moves, which is how a game written in another language
//! reaches the solver and the proof. Positions are numbered from 1, and a state lists those of a sum.

mod goal;
mod nimbers;
mod read;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use bouton_core::base::{Budget, Player, abridged};
use bouton_core::game::{About, Checkable, Game, Goal, Nimbers, Summand};
use bouton_core::state::{Numbers, small};
use itertools::Itertools;

use crate::kit::Entry;
use goal::{Bounds, Mark};
pub use nimbers::Mex;
use read::read;

pub const ENTRY: Entry = Entry {
    name: "game-graph",
    read,
    examples: &["a: b:1 c:1,2 d:2+3,1 d c", "a: b:1| c:2|1 d:3,1|2 d"],
    showcase: None,
};

/// A sum of more positions than this is not drawn.
const MOST_DRAWN: usize = 30;

#[derive(Debug, Default)]
pub struct GameGraph {
    label: String,
    /// The list as it was written.
    text: String,
    /// The first stands for nothing, and is in no state.
    nodes: Vec<Node>,
    /// Option k is the sum of `parts[ends[k]..ends[k + 1]]`.
    ends: Vec<u32>,
    parts: Vec<u32>,
    partizan: bool,
    /// If it has a goal, what the list shows of each node, for each mover.
    bounds: Option<Vec<[Bounds; 2]>>,
    can_draw: bool,
}

#[derive(Debug, Default)]
struct Node {
    /// A piece of the text.
    name: Range<usize>,
    /// The numbers of each player's options.
    sides: [Range<u32>; 2],
    longest_play: u64,
    mark: Option<Mark>,
}

impl GameGraph {
    /// How many positions there are, with the one that stands for nothing.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    fn node_name(&self, node: usize) -> &str {
        &self.text[self.nodes[node].name.clone()]
    }

    fn sums(&self, options: &Range<u32>) -> impl ExactSizeIterator<Item = &[u32]> + use<'_> {
        let ends = self.ends[options.start as usize..=options.end as usize].windows(2);
        ends.map(|ends| &self.parts[ends[0] as usize..ends[1] as usize])
    }

    /// Each option of a position, as the positions whose sum it is.
    pub fn options(&self, node: usize, player: Player) -> impl ExactSizeIterator<Item = &[u32]> {
        self.sums(&self.nodes[node].sides[player as usize])
    }

    fn is_live(&self, node: usize) -> bool {
        self.nodes[node].longest_play > 0
    }

    /// The state in which one node has given way to an option. A sum drops the nodes that have no move, but a
    /// lone one stays, so that the ends of play are told apart.
    fn after(&self, state: &Numbers, node: usize, option: &[u32]) -> Numbers {
        let mut nodes = state.iter().map(small).collect_vec();
        nodes.iter().position(|&other| other == node).map(|index| nodes.swap_remove(index));
        nodes.extend(option.iter().map(|&part| part as usize));
        let alone = nodes.len() == 1;
        nodes.into_iter().filter(|&node| alone || self.is_live(node)).sorted_unstable().collect()
    }
}

fn rising(state: &Numbers) -> impl Iterator<Item = usize> {
    state.iter().map(small).sorted_unstable()
}

impl Game for GameGraph {
    type State = Numbers;
    /// The positions that it leaves.
    type Move = Numbers;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        state: &Numbers,
        player: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for node in rising(state) {
            for option in self.options(node, player) {
                let option = self.after(state, node, option);
                visit(option.clone(), option)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, from: &Numbers, to: &Numbers) -> String {
        let [from, to] = [from, to].map(|state| state.iter().map(small).sorted_unstable());
        let changes = from.merge_join_by(to, Ord::cmp).collect_vec();
        let gone =
            changes.iter().filter_map(|change| change.clone().just_left()).filter(|&it| self.is_live(it));
        let left = changes.iter().filter_map(|change| change.clone().just_right());
        let gone = gone.map(|it| self.node_name(it)).join("+");
        let left = left.map(|it| self.node_name(it)).join("+");
        format!("{gone}->{}", if left.is_empty() { "0" } else { &left })
    }

    fn is_impartial(&self) -> bool {
        !self.partizan && self.bounds.is_none()
    }

    fn mobility(&self, state: &Numbers, player: Player) -> u64 {
        rising(state).map(|node| self.options(node, player).len() as u64).sum()
    }

    fn read_move(&self, state: &Numbers, player: Player, name: &str) -> Option<(Numbers, Numbers)> {
        let options = |node| self.options(node, player).map(move |option| self.after(state, node, option));
        let option = rising(state).flat_map(options).find(|option| self.move_name(state, option) == name)?;
        Some((option.clone(), option))
    }

    fn summary(&self, state: &Numbers) -> Option<String> {
        Some(match state.len() {
            0 => "    nothing\n".into(),
            1..=MOST_DRAWN => state
                .iter()
                .map(|node| format!("    {}\n", abridged(self.node_name(small(node)), 100)))
                .collect(),
            count => format!("    {count} positions\n"),
        })
    }

    fn about(&self) -> About {
        About::new("A game graph", "Choose one of the listed moves of a position.")
    }
}

impl Checkable for GameGraph {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        format!("ruleset {} {}\n", self.label, self.text)
    }

    fn spell(&self, state: &Numbers) -> String {
        if state.is_empty() {
            "0".into()
        } else {
            state.iter().map(|node| self.node_name(small(node))).join(" ")
        }
    }

    fn spells_its_name(&self) -> bool {
        true
    }

    fn summands(&self, state: &Numbers, mut visit: impl FnMut(Summand<Numbers>)) {
        if self.bounds.is_some() {
            return visit(Summand { state: state.clone(), negated: false, symmetric: false });
        }
        self.visit_live(state.iter().map(|node| Numbers::from_iter([node.clone()])), visit);
    }

    /// Play from a node reaches only earlier ones. But a partizan value may double with each move, where who wins
    /// is found in one pass, so there a long game counts as a large one.
    fn entropy(&self, state: &Numbers) -> u32 {
        let length = |node| if self.partizan { self.nodes[small(node)].longest_play.min(1000) } else { 0 };
        state.iter().map(|node| node.bits().max(length(node)) as u32).max().unwrap_or(0)
    }

    fn longest_play(&self, state: &Numbers) -> Option<u64> {
        let total =
            state.iter().map(|node| self.nodes[small(node)].longest_play).fold(0, u64::saturating_add);
        (total < u64::MAX).then_some(total)
    }

    fn move_to(&self, _: &Numbers, _: Player, to: &Numbers) -> Option<Numbers> {
        Some(to.clone())
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        self.is_impartial().then(|| Box::new(Mex::new(self, budget)) as _)
    }

    fn goal(&self) -> Option<&dyn Goal> {
        self.bounds.is_some().then_some(self)
    }
}
