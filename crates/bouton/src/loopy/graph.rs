//! A game as the graph of all its positions.

use std::hash::Hash;
use std::iter::Flatten;
use std::slice::Iter;

use bouton_core::base::{Limit, Limited, Meter, Player};
use bouton_core::game::Term;
use bouton_core::state::State;
use bouton_core::value::{Atom, Form};
use foldhash::HashMap;

pub type Node = u32;

/// Left's options and Right's.
pub type Sides = [Vec<Node>; 2];

/// Play starts at node 0. Options are in the order in which proofs number them.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Graph(pub Vec<Sides>);

/// What tells the followers of one term apart.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Follower {
    State(State),
    Form(Form),
}

impl Follower {
    fn of(term: Term) -> Follower {
        match term {
            Term::Game { state, .. } => Follower::State(state),
            Term::Heap(size) => Follower::Form(Form::Atom(Atom::nimber(size))),
            Term::Form(form) => Follower::Form(form),
        }
    }
}

/// About how much memory a node takes.
pub fn bytes(sides: &Sides) -> usize {
    size_of::<Sides>() + 32 + size_of::<Node>() * (sides[0].len() + sides[1].len())
}

impl Graph {
    /// All that either player's moves reach from a start, numbered as it is met.
    pub fn explore<T: Clone + Eq + Hash>(
        start: T,
        meter: &mut Meter,
        mut options: impl FnMut(&T, Player) -> Limited<Vec<T>>,
    ) -> Limited<(Graph, Vec<T>)> {
        let mut keys = meter.budget().meter();
        let mut numbers = HashMap::default();
        numbers.insert(start.clone(), 0);
        let mut met = vec![start];
        let mut nodes = Vec::new();
        while let Some(position) = met.get(nodes.len()).cloned() {
            let mut sides = Sides::default();
            for player in Player::BOTH {
                for option in options(&position, player)? {
                    let next = Node::try_from(met.len()).map_err(|_| Limit::Memory)?;
                    let number = *numbers.entry(option.clone()).or_insert(next);
                    if number == next {
                        keys.charge(4 * size_of::<T>() + 64)?;
                        met.push(option);
                    }
                    sides[player as usize].push(number);
                }
            }
            meter.charge(bytes(&sides))?;
            meter.node()?;
            nodes.push(sides);
        }
        Ok((Graph(nodes), met))
    }

    pub fn of_term(term: &Term, meter: &mut Meter) -> Limited<Graph> {
        let options = |follower: &Follower, player| {
            let follower = match follower {
                Follower::State(state) => term.in_state(state.clone()),
                Follower::Form(form) => Term::Form(form.clone()),
            };
            Ok(follower.options(player)?.into_iter().map(Follower::of).collect())
        };
        Ok(Graph::explore(Follower::of(term.clone()), meter, options)?.0)
    }

    /// The game that starts at one node of some graph.
    pub fn rooted(nodes: &[Sides], start: Node, meter: &mut Meter) -> Limited<Graph> {
        let options = |&node: &Node, player| Ok(nodes[node as usize][player as usize].clone());
        Ok(Graph::explore(start, meter, options)?.0)
    }

    /// The sum of at least one game. Moves are ordered by summand.
    pub fn sum(summands: &[Graph], meter: &mut Meter) -> Limited<Graph> {
        let mut total = summands[0].clone();
        for next in &summands[1..] {
            let options = |&(g, h): &(Node, Node), player| {
                let in_g = total.options(g, player).iter().map(|&option| (option, h));
                Ok(in_g.chain(next.options(h, player).iter().map(|&option| (g, option))).collect())
            };
            total = Graph::explore((0, 0), meter, options)?.0;
        }
        Ok(total)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(bytes).sum()
    }

    pub fn options(&self, node: Node, player: Player) -> &[Node] {
        &self.0[node as usize][player as usize]
    }

    pub fn negative(&self) -> Graph {
        Graph(self.0.iter().map(|[left, right]| [right.clone(), left.clone()]).collect())
    }

    pub fn is_impartial(&self) -> bool {
        let set = |side: &[Node]| side.iter().copied().collect::<foldhash::HashSet<Node>>();
        self.0.iter().all(|[left, right]| left == right || set(left) == set(right))
    }

    /// Whether the players cannot alternate for ever from any node.
    pub fn is_stopper(&self) -> bool {
        let mut turns = Vec::new();
        for [left, right] in &self.0 {
            turns.push([left.iter().map(|option| 2 * option + 1).collect(), Vec::new()]);
            turns.push([right.iter().map(|option| 2 * option).collect(), Vec::new()]);
        }
        Graph(turns).components().iter().all(|component| component.len() == 1)
    }

    /// Whether one of the `components` holds a cycle.
    pub fn is_cyclic(&self, component: &[Node]) -> bool {
        component.len() > 1 || self.0[component[0] as usize].iter().any(|side| side.contains(&component[0]))
    }

    /// The strongly connected components, each after all those that play reaches from it. This is Gabow's algorithm.
    pub fn components(&self) -> Vec<Vec<Node>> {
        const UNSEEN: usize = usize::MAX;
        const DONE: usize = usize::MAX - 1;
        // A node that is on the stack has its height there.
        let mut heights = vec![UNSEEN; self.len()];
        let mut stack = Vec::new();
        let mut boundaries = Vec::new();
        let mut path: Vec<(Node, Flatten<Iter<Vec<Node>>>)> = Vec::new();
        let mut components = Vec::new();
        let mut roots = 0..self.len() as Node;
        loop {
            let next = match path.last_mut() {
                Some((_, options)) => options.next().copied(),
                None => roots.next(),
            };
            if let Some(node) = next {
                let height = heights[node as usize];
                if height == UNSEEN {
                    heights[node as usize] = stack.len();
                    boundaries.push(stack.len());
                    stack.push(node);
                    path.push((node, self.0[node as usize].iter().flatten()));
                }
                while boundaries.last().is_some_and(|&boundary| boundary > height) {
                    boundaries.pop();
                }
                continue;
            }
            let Some((node, _)) = path.pop() else { return components };
            if let Some(boundary) = boundaries.pop_if(|boundary| *boundary == heights[node as usize]) {
                let component = stack.split_off(boundary);
                component.iter().for_each(|&member| heights[member as usize] = DONE);
                components.push(component);
            }
        }
    }

    /// Ranks the nodes by their seeds, and then by the ranks of their options. Two nodes share a rank exactly if
    /// they unfold to the same tree of seeds, and no rank depends on how the nodes are numbered.
    pub fn ranks<T: Ord>(&self, seeds: &[T], meter: &mut Meter) -> Limited<Vec<usize>> {
        let mut ranks = ranked(seeds);
        loop {
            meter.tick()?;
            let of_options = |side: &Vec<Node>| {
                let mut side: Vec<usize> = side.iter().map(|&option| ranks[option as usize]).collect();
                side.sort_unstable();
                side
            };
            let keys: Vec<_> =
                ranks.iter().zip(self.0.iter().map(|sides| sides.each_ref().map(of_options))).collect();
            let finer = ranked(&keys);
            if finer == ranks {
                return Ok(ranks);
            }
            ranks = finer;
        }
    }
}

/// For each key, how many different keys are less.
fn ranked<T: Ord>(keys: &[T]) -> Vec<usize> {
    let mut sorted: Vec<&T> = keys.iter().collect();
    sorted.sort_unstable();
    sorted.dedup();
    keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect()
}
