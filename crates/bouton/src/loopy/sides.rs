//! The canonical stopper that equals a side of a game, if any does.
//!
//! The order of the onsides of all positions can be found before any of them is simplified, and it says which
//! options are dominated or reversible. Bypassing may then go round in a circle, so every reversal is followed, and
//! the options that are met and not reversible are kept.
//!
//! - For Right this is always sound: an endless chain of reversals is endless play, which is Left's.
//! - Left's options are tested against Right's simplified ones. Suppose that the onside G equals a canonical stopper
//!   S. Each option of S is at most one of G's, and stays at most some option along any chain of reversals. Follow the
//!   strategy for S ≥ G, which must move in S in the end: it reaches an option that equals that of S. Any other that is
//!   kept is at most an option of S, since S is at least G.
//!
//! So if a stopper exists, its positions equal followers of G and this finds it. If the result alternates for ever, or
//! is less than G, there is none. Components are taken from the last upwards, so that all but one are small already.

use std::ops::Range;

use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Limit, Limited, Meter, Player};
use foldhash::{HashMap, HashSet};

use super::graph::{self, Graph, Node, Sides};
use super::order::{Order, Side};

/// The canonical form of a side. It fails with [`Limit::Sides`] if that equals no stopper.
pub fn canonical(side: Side, game: &Graph, meter: &mut Meter) -> Limited<Graph> {
    if side == Side::Off {
        return Ok(canonical(Side::On, &game.negative(), meter)?.negative());
    }
    let (stoppers, by_options, on_cycles, rights) = Default::default();
    let order = Order::new(Side::On, meter.budget());
    let mut onsides = Onsides { order, stoppers, by_options, on_cycles, rights };
    let start = onsides.of_game(game)?;
    if !onsides.stoppers.contains(&start) {
        return Err(Limit::Sides);
    }
    Graph::rooted(onsides.order.nodes(), start, meter)
}

/// What equal stoppers on cycles have in common: how many options each player has, and those that are on no cycle.
type Outline = [(usize, Vec<Node>); 2];

struct Onsides {
    order: Order,
    /// The nodes that are canonical stoppers. No two are equal.
    stoppers: HashSet<Node>,
    /// The onside of the game with these options, which are sorted.
    by_options: HashMap<Sides, Node>,
    on_cycles: HashMap<Outline, Vec<Node>>,
    /// Right's simplified options in the other nodes, once they are needed.
    rights: HashMap<Node, Vec<Node>>,
}

fn sorted(nodes: impl Iterator<Item = Node>) -> Vec<Node> {
    let mut nodes: Vec<Node> = nodes.collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

/// The moves that stay among some nodes, which are numbered from `first`.
fn inner(nodes: &[Sides], first: Node) -> Graph {
    let inside = |side: &Vec<Node>| side.iter().filter_map(|option| option.checked_sub(first)).collect();
    Graph(nodes.iter().map(|sides| sides.each_ref().map(inside)).collect())
}

impl Onsides {
    fn of_game(&mut self, game: &Graph) -> Limited<Node> {
        let mut onsides = vec![0; game.len()];
        for component in game.components() {
            self.order.meter.tick()?;
            for (number, &node) in (self.order.next()..).zip(&component) {
                onsides[node as usize] = number;
            }
            let replace = |side: &Vec<Node>| sorted(side.iter().map(|&option| onsides[option as usize]));
            let nodes: Vec<Sides> =
                component.iter().map(|&node| game.0[node as usize].each_ref().map(replace)).collect();
            let found = if game.is_cyclic(&component) {
                self.of_component(nodes)?
            } else {
                vec![self.of_node(&nodes[0])?]
            };
            for (&node, onside) in component.iter().zip(found) {
                onsides[node as usize] = onside;
            }
        }
        Ok(onsides[0])
    }

    fn of_node(&mut self, sides: &Sides) -> Limited<Node> {
        if let Some(&known) = self.by_options.get(sides) {
            return Ok(known);
        }
        let onside = self.of_component(vec![sides.clone()])?[0];
        self.order.meter.charge(2 * graph::bytes(sides))?;
        self.by_options.insert(sides.clone(), onside);
        Ok(onside)
    }

    /// The onside of each of some new nodes: a canonical stopper, or else the node as it is.
    fn of_component(&mut self, mut nodes: Vec<Sides>) -> Limited<Vec<Node>> {
        let first = self.order.next();
        for sides in &mut nodes {
            for (player, side) in Player::BOTH.into_iter().zip(sides) {
                let inside = side.split_off(side.partition_point(|&option| option < first));
                *side = [self.undominated(player, side)?, inside].concat();
            }
        }
        let is_settled = |option: &Node| *option >= first || self.stoppers.contains(option);
        let is_stopper =
            nodes.iter().flatten().flatten().all(is_settled) && inner(&nodes, first).is_stopper();
        let members = self.order.add_component(nodes)?;
        self.order.pass(members.clone());

        let leaders = self.leaders(members.clone())?;
        let leader = |node: Node| node.checked_sub(first).map_or(node, |place| leaders[place as usize]);
        let mut simplified = vec![Sides::default(); members.len()];
        for node in members.clone().filter(|&node| leader(node) == node) {
            let sides = [self.simplified(node, Left)?, self.rights(node)?];
            simplified[(node - first) as usize] = sides.map(|side| side.into_iter().map(leader).collect());
        }

        let mut onsides: Vec<Node> = members.collect();
        for places in inner(&simplified, first).components() {
            let games: Vec<Node> = places.iter().map(|place| first + place).collect();
            if leader(games[0]) != games[0] {
                continue;
            }
            let mut numbers = HashMap::default();
            numbers.extend(games.iter().copied().zip(self.order.next()..));
            let replace = |&option: &Node| match (numbers.get(&option), option.checked_sub(first)) {
                (Some(&number), _) => number,
                (None, Some(place)) => onsides[place as usize],
                (None, None) => option,
            };
            let forms = places.iter().map(|&place| &simplified[place as usize]);
            let forms =
                forms.map(|sides| sides.each_ref().map(|side| sorted(side.iter().map(replace)))).collect();
            if let Some(stoppers) = self.as_stoppers(&games, forms, is_stopper)? {
                for (&place, stopper) in places.iter().zip(stoppers) {
                    onsides[place as usize] = stopper;
                }
            }
        }
        Ok(leaders.iter().map(|leader| onsides[(leader - first) as usize]).collect())
    }

    /// For each node, the first that equals it.
    fn leaders(&mut self, nodes: Range<Node>) -> Limited<Vec<Node>> {
        let mut different = Vec::new();
        let mut leaders = Vec::new();
        for node in nodes {
            let leader = self.first_equal(node, &different)?;
            different.extend(leader.is_none().then_some(node));
            leaders.push(leader.unwrap_or(node));
        }
        Ok(leaders)
    }

    fn first_equal(&mut self, node: Node, others: &[Node]) -> Limited<Option<Node>> {
        for &other in others {
            if self.order.are_equal(node, other)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// Of equal options the first is kept.
    fn undominated(&mut self, player: Player, options: &[Node]) -> Limited<Vec<Node>> {
        let mut kept: Vec<Node> = Vec::new();
        'options: for &option in options {
            let mut rivals = Vec::new();
            for &rival in &kept {
                if self.order.prefers(player, rival, option)? {
                    continue 'options;
                }
                if !self.order.prefers(player, option, rival)? {
                    rivals.push(rival);
                }
            }
            rivals.push(option);
            kept = rivals;
        }
        Ok(kept)
    }

    fn rights(&mut self, node: Node) -> Limited<Vec<Node>> {
        if self.stoppers.contains(&node) {
            return Ok(self.order.options(node, Right).to_vec());
        }
        if !self.rights.contains_key(&node) {
            let options = self.simplified(node, Right)?;
            self.order.meter.charge(96 + size_of_val(&options[..]))?;
            self.rights.insert(node, options);
        }
        Ok(self.rights[&node].clone())
    }

    /// The player's options, with the reversible ones bypassed and the dominated ones dropped.
    fn simplified(&mut self, node: Node, player: Player) -> Limited<Vec<Node>> {
        let mut open = self.order.options(node, player).to_vec();
        let mut met: HashSet<Node> = open.iter().copied().collect();
        let mut kept = Vec::new();
        while let Some(option) = open.pop() {
            self.order.meter.tick()?;
            let mut is_reversible = false;
            for reply in self.order.options(option, player.opponent()).to_vec() {
                if self.order.prefers(player.opponent(), reply, node)? {
                    is_reversible = true;
                    open.extend(self.order.options(reply, player).iter().filter(|&&next| met.insert(next)));
                }
            }
            if player == Left {
                is_reversible = false;
                for reply in self.rights(option)? {
                    is_reversible |= self.order.at_least(node, reply)?;
                }
            }
            kept.extend((!is_reversible).then_some(option));
        }
        kept.sort_unstable();
        self.undominated(player, &kept)
    }

    /// The canonical stoppers that some games equal, from their simplified forms, which are one component and are
    /// numbered as the next nodes. `are_sure` says that there are such stoppers.
    fn as_stoppers(
        &mut self,
        games: &[Node],
        forms: Vec<Sides>,
        are_sure: bool,
    ) -> Limited<Option<Vec<Node>>> {
        let first = self.order.next();
        let is_settled = |option: &Node| *option >= first || self.stoppers.contains(option);
        if !forms.iter().flatten().flatten().all(is_settled) || !inner(&forms, first).is_stopper() {
            return Ok(None);
        }
        let is_cyclic = forms.iter().flatten().flatten().any(|&option| option >= first);
        let outlines: Vec<Outline> = forms.iter().map(|sides| self.outline(sides)).collect();
        let mut stoppers = Vec::new();
        if is_cyclic {
            for (&game, outline) in games.iter().zip(&outlines) {
                let alike = self.on_cycles.get(outline).cloned().unwrap_or_default();
                stoppers.extend(self.first_equal(game, &alike)?);
            }
        } else {
            stoppers.extend(self.by_options.get(&forms[0]).filter(|known| self.stoppers.contains(known)));
        }
        let is_new = stoppers.len() < games.len();
        if is_new {
            stoppers = self.order.add_component(forms.clone())?.collect();
        }
        for (&game, &stopper) in games.iter().zip(&stoppers).filter(|_| !are_sure) {
            if !self.order.are_equal(game, stopper)? {
                return Ok(None);
            }
        }
        for ((&stopper, sides), outline) in stoppers.iter().zip(forms).zip(outlines).filter(|_| is_new) {
            self.order.meter.charge(4 * graph::bytes(&sides))?;
            self.stoppers.insert(stopper);
            self.by_options.insert(sides, stopper);
            if is_cyclic {
                self.on_cycles.entry(outline).or_default().push(stopper);
            }
        }
        Ok(Some(stoppers))
    }

    fn outline(&self, sides: &Sides) -> Outline {
        let is_plain = |&option: &Node| option < self.order.next() && !self.order.is_cyclic(option);
        sides.each_ref().map(|side| (side.len(), side.iter().copied().filter(is_plain).collect()))
    }
}
