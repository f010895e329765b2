//! Games given by a list of all their positions and moves, which is how a game written in another language
//! reaches the solver and the proof. Positions are numbered from 1, and a state lists those of a sum.

mod nimbers;
mod read;
mod sequence;

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::Player;
use crate::general::{General, Nimbers, Options, State, small};
use crate::limits::Budget;
use crate::picture::abridged;
pub(crate) use read::read;

/// A sum of more positions than this is not drawn.
const MOST_DRAWN: usize = 30;

#[derive(Debug, Default)]
struct GameGraph {
    label: String,
    /// The list as it was written.
    text: String,
    /// The first stands for nothing, and is in no state.
    nodes: Vec<Node>,
    /// Option k is the sum of `parts[ends[k]..ends[k + 1]]`.
    ends: Vec<u32>,
    parts: Vec<u32>,
    partizan: bool,
}

#[derive(Debug, Default)]
struct Node {
    /// A piece of the text.
    name: Range<usize>,
    /// The numbers of each player's options.
    sides: [Range<u32>; 2],
    longest_play: u64,
}

impl GameGraph {
    fn name(&self, node: usize) -> &str {
        &self.text[self.nodes[node].name.clone()]
    }

    fn sums(&self, options: &Range<u32>) -> impl ExactSizeIterator<Item = &[u32]> + use<'_> {
        let ends = self.ends[options.start as usize..=options.end as usize].windows(2);
        ends.map(|ends| &self.parts[ends[0] as usize..ends[1] as usize])
    }

    fn moves(&self, node: usize, player: Player) -> impl ExactSizeIterator<Item = &[u32]> {
        self.sums(&self.nodes[node].sides[player as usize])
    }

    fn is_live(&self, node: usize) -> bool {
        self.nodes[node].longest_play > 0
    }

    /// The state in which one node has given way to an option. A sum drops the nodes that have no move, but a
    /// lone one stays, so that the ends of play are told apart.
    fn after(&self, state: &State, node: usize, option: &[u32]) -> State {
        let mut nodes = state.iter().map(small).collect_vec();
        nodes.iter().position(|&other| other == node).map(|index| nodes.swap_remove(index));
        nodes.extend(option.iter().map(|&part| part as usize));
        let alone = nodes.len() == 1;
        nodes.into_iter().filter(|&node| alone || self.is_live(node)).sorted_unstable().collect()
    }
}

fn rising(state: &State) -> impl Iterator<Item = usize> {
    state.iter().map(small).sorted_unstable()
}

impl General for GameGraph {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        format!("ruleset {} {}\n", self.label, self.text)
    }

    fn spell(&self, state: &State) -> String {
        if state.is_empty() { "0".into() } else { state.iter().map(|node| self.name(small(node))).join(" ") }
    }

    fn spells_its_name(&self) -> bool {
        true
    }

    fn diagram(&self, state: &State) -> String {
        match state.len() {
            0 => "    nothing\n".into(),
            1..=MOST_DRAWN => {
                state.iter().map(|node| format!("    {}\n", abridged(self.name(small(node)), 100))).collect()
            }
            count => format!("    {count} positions\n"),
        }
    }

    fn options<'a>(&'a self, state: &'a State, player: Player) -> Options<'a> {
        let moves = move |node| self.moves(node, player).map(move |option| self.after(state, node, option));
        Box::new(rising(state).flat_map(moves))
    }

    fn mobility(&self, state: &State, player: Player) -> u64 {
        rising(state).map(|node| self.moves(node, player).len() as u64).sum()
    }

    fn move_name(&self, from: &State, _: Player, to: &State) -> String {
        let [from, to] = [from, to].map(|state| state.iter().map(small).sorted_unstable());
        let changes = from.merge_join_by(to, Ord::cmp).collect_vec();
        let gone =
            changes.iter().filter_map(|change| change.clone().just_left()).filter(|&it| self.is_live(it));
        let left = changes.iter().filter_map(|change| change.clone().just_right());
        let (gone, left) = (gone.map(|it| self.name(it)).join("+"), left.map(|it| self.name(it)).join("+"));
        format!("{gone}->{}", if left.is_empty() { "0" } else { &left })
    }

    fn read_move(&self, state: &State, player: Player, name: &str) -> Option<State> {
        self.options(state, player).find(|option| self.move_name(state, player, option) == name)
    }

    fn summands(&self, state: &State) -> Vec<State> {
        state.iter().map(|node| State::from_iter([node.clone()])).collect()
    }

    fn is_impartial(&self) -> bool {
        !self.partizan
    }

    /// Play from a node reaches only earlier ones. But a partizan value may double with each move, where who wins
    /// is found in one pass, so there a long game counts as a large one.
    fn entropy(&self, state: &State) -> u32 {
        let length = |node| if self.partizan { self.nodes[small(node)].longest_play.min(1000) } else { 0 };
        state.iter().map(|node| node.bits().max(length(node)) as u32).max().unwrap_or(0)
    }

    fn longest_play(&self, state: &State) -> Option<u64> {
        let total =
            state.iter().map(|node| self.nodes[small(node)].longest_play).fold(0, u64::saturating_add);
        (total < u64::MAX).then_some(total)
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        (!self.partizan).then(|| Box::new(nimbers::Mex::new(self, budget)) as _)
    }
}
