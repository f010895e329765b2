//! Recursive tangle learning (van Dijk).
//!
//! A tangle is a strongly connected set in which one player wins every cycle, so that the opponent must leave it.
//! Attractors take in whole tangles whose exits they hold. Each pass cuts the game into regions as priority
//! promotion does, learns the bottom components of the closed ones as tangles, and then searches each region
//! again without the part that leads to its heads. A tangle with no exit is won.

use foldhash::HashSet;

use super::game::{Choice, Engine, Game, LOST, UNSOLVED};
use crate::questions::arena::graph::{Components, Graph, NONE};
use bouton_core::base::Player;

/// The zone of the vertices that are solved.
const SOLVED: u64 = 0;

struct Tangle {
    player: Player,
    /// Each vertex with its player's move, or `LOST` at the opponent's.
    moves: Box<[(u32, Choice)]>,
    exits: Vec<u32>,
}

/// A subgame that is being cut into regions: those of the vertices that are still in the zone, lowest first.
struct Subgame {
    zone: u64,
    vertices: Vec<u32>,
}

pub struct Tangles<'a> {
    game: &'a Game,
    back: &'a Graph,
    /// The unsolved vertices, lowest priority first.
    order: Vec<u32>,
    zones: Vec<u64>,
    last_zone: u64,
    choices: Vec<Choice>,
    tangles: Vec<Tangle>,
    known: HashSet<Box<[(u32, Choice)]>>,
    /// The tangles that have each vertex as an exit.
    entering: Vec<Vec<u32>>,
    pending: Vec<Subgame>,
    components: Components,
    work: u64,
    bytes: usize,
}

impl<'a> Tangles<'a> {
    /// Every vertex of the game must have a successor.
    pub fn new(game: &'a Game, back: &'a Graph) -> Self {
        let count = game.len() as usize;
        let mut order = game.by_priority();
        order.reverse();
        Tangles {
            game,
            back,
            order,
            zones: vec![1; count],
            last_zone: 1,
            choices: vec![LOST; count],
            tangles: Vec::new(),
            known: HashSet::default(),
            entering: vec![Vec::new(); count],
            pending: Vec::new(),
            components: Components::new(game.len()),
            work: 0,
            bytes: 64 * count,
        }
    }

    fn new_zone(&mut self) -> u64 {
        self.last_zone += 1;
        self.last_zone
    }

    /// Moves vertices from the zone `rest` to the zone `goal`, which `members` from `done` on have just joined.
    fn attract(&mut self, player: Player, (rest, goal): (u64, u64), members: &mut Vec<u32>, mut done: usize) {
        let Tangles { game, zones, choices, work, .. } = self;
        while let Some(&to) = members.get(done) {
            done += 1;
            *work += 1 + self.back.from(to).len() as u64;
            for &from in self.back.from(to) {
                if zones[from as usize] != rest {
                    continue;
                }
                let own = game.owner(from) == player;
                let held = |next: &u32| {
                    *work += 1;
                    zones[*next as usize] != rest
                };
                if own || game.graph.from(from).iter().all(held) {
                    (zones[from as usize], choices[from as usize]) = (goal, if own { to } else { LOST });
                    members.push(from);
                }
            }
            for tangle in self.entering[to as usize].iter().map(|&tangle| &self.tangles[tangle as usize]) {
                let mut zone = |vertex: u32| {
                    *work += 1;
                    zones[vertex as usize]
                };
                // A tangle that has lost a vertex to a solved region is no longer one.
                let mut whole = |&(vertex, _): &(u32, Choice)| [rest, goal].contains(&zone(vertex));
                if tangle.player == player
                    && tangle.moves.iter().all(&mut whole)
                    && tangle.exits.iter().all(|&exit| zone(exit) != rest)
                {
                    for &(vertex, choice) in &tangle.moves {
                        if zones[vertex as usize] == rest {
                            (zones[vertex as usize], choices[vertex as usize]) = (goal, choice);
                            members.push(vertex);
                        }
                    }
                }
            }
            *work += self.entering[to as usize].len() as u64;
        }
    }

    /// Takes the top region off the innermost subgame, and learns from it.
    fn step(&mut self) {
        let Some(Subgame { zone: rest, mut vertices }) = self.pending.pop() else {
            let zone = self.new_zone();
            self.order.iter().for_each(|&vertex| self.zones[vertex as usize] = zone);
            self.work += self.order.len() as u64;
            return self.pending.push(Subgame { zone, vertices: self.order.clone() });
        };
        let zone = self.new_zone();
        let mut region = Vec::new();
        let mut heads = Vec::new();
        let mut player = None;
        while let Some(&top) = vertices.last() {
            if self.zones[top as usize] == rest {
                let favoured = self.game.favours(top);
                if *player.get_or_insert(favoured) != favoured {
                    break;
                }
                let done = region.len();
                self.zones[top as usize] = zone;
                region.push(top);
                heads.push(top);
                self.attract(favoured, (rest, zone), &mut region, done);
            }
            vertices.pop();
        }
        let Some(player) = player else { return };
        self.pending.push(Subgame { zone: rest, vertices });
        let top = heads[0];
        heads.retain(|&head| {
            let moves = self.game.graph.from(head);
            let own = self.game.owner(head) == player;
            let inside = moves.iter().find(|&&to| own && self.zones[to as usize] == zone);
            self.choices[head as usize] = inside.copied().unwrap_or(LOST);
            if own { inside.is_none() } else { moves.iter().any(|&to| self.zones[to as usize] == rest) }
        });
        if heads.is_empty() {
            let won = self.learn(player, zone, &region);
            if !won.is_empty() {
                return self.solve(player, won);
            }
            heads.push(top);
        }
        let avoided = self.new_zone();
        heads.iter().for_each(|&head| self.zones[head as usize] = avoided);
        self.attract(player.opponent(), (zone, avoided), &mut heads, 0);
        region.retain(|&vertex| self.zones[vertex as usize] == zone);
        region.sort_unstable_by_key(|&vertex| (self.game.priority(vertex), !vertex));
        self.work += 4 * region.len() as u64 + 16;
        self.pending.push(Subgame { zone, vertices: region });
    }

    /// Learns the tangles of a closed region, and returns the vertices of those that have no exit.
    fn learn(&mut self, player: Player, zone: u64, region: &[u32]) -> Vec<u32> {
        let Tangles { game, zones, choices, .. } = self;
        let successors = |vertex: u32| match &choices[vertex as usize] {
            &LOST => game.graph.from(vertex),
            chosen => std::slice::from_ref(chosen),
        };
        let found = self.components.find(region, |vertex| zones[vertex as usize] == zone, successors);
        let mut won = Vec::new();
        for component in (0..found.len()).map(|index| found.from(index)) {
            // Zones are counted up from 1, so this one is in no other use.
            let inside = u64::from(NONE) << 32;
            component.iter().for_each(|&vertex| zones[vertex as usize] = inside);
            let exits = component.iter().flat_map(|&vertex| successors(vertex)).inspect(|_| self.work += 4);
            let mut exits = exits.copied().filter(|&to| ![inside, SOLVED].contains(&zones[to as usize]));
            let exits = exits.try_fold(Vec::new(), |mut exits, to| {
                (zones[to as usize] != zone).then(|| exits.push(to))?;
                Some(exits)
            });
            component.iter().for_each(|&vertex| zones[vertex as usize] = zone);
            let Some(mut exits) = exits else { continue };
            if exits.is_empty() {
                won.extend(component);
                continue;
            }
            let mut moves: Box<[_]> = component.iter().map(|&v| (v, choices[v as usize])).collect();
            moves.sort_unstable();
            if self.known.insert(moves.clone()) {
                exits.sort_unstable();
                exits.dedup();
                exits.iter().for_each(|&exit| self.entering[exit as usize].push(self.tangles.len() as u32));
                self.bytes += 16 * moves.len() + 12 * exits.len() + 160;
                self.tangles.push(Tangle { player, moves, exits });
            }
        }
        won
    }

    fn solve(&mut self, player: Player, mut won: Vec<u32>) {
        let rest = self.new_zone();
        let goal = self.new_zone();
        self.order.iter().for_each(|&vertex| self.zones[vertex as usize] = rest);
        won.iter().for_each(|&vertex| self.zones[vertex as usize] = goal);
        self.attract(player, (rest, goal), &mut won, 0);
        won.iter().for_each(|&vertex| self.zones[vertex as usize] = SOLVED);
        self.work += self.order.len() as u64;
        self.order.retain(|&vertex| self.zones[vertex as usize] != SOLVED);
        self.pending.clear();
    }
}

impl Engine for Tangles<'_> {
    fn advance(&mut self, work: u64) -> u32 {
        while !self.order.is_empty() && self.work < work {
            self.step();
        }
        self.order.len() as u32
    }

    fn choice(&self, vertex: u32) -> Choice {
        if self.zones[vertex as usize] == SOLVED { self.choices[vertex as usize] } else { UNSOLVED }
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}
