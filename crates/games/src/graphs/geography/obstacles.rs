//! Which of the gone vertices stand in the token's way.
//!
//! The search from the token costs only what it visits. It ends once it has met them all, and does not cross a bridge
//! into a side that holds none.

use std::cell::Cell;
use std::ops::Range;

use bouton_core::diagram::Network;
use itertools::Itertools;

use super::Geography;
use crate::kit::graph::Arcs;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unmet,
    Gone,
    Met,
}

thread_local! {
    /// All `Unmet` between searches.
    static MARKS: Cell<Vec<Mark>> = const { Cell::new(Vec::new()) };
}

/// A depth-first forest of the graph, with no regard to directions or repeated edges.
#[derive(Debug)]
pub struct Forest {
    /// For each vertex, the places of its subtree, its own first.
    spans: Vec<Range<u32>>,
    /// For each vertex, its parent if a bridge leads there.
    across: Vec<u32>,
}

impl Forest {
    fn new(network: &Network) -> Forest {
        let count = network.vertices();
        let arcs = Arcs::new(count, network.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
        let mut forest = Forest { spans: vec![NONE..NONE; count], across: vec![NONE; count] };
        let mut lowest = vec![NONE; count];
        let mut placed = 0;
        for root in 0..count as u32 {
            if forest.spans[root as usize].start != NONE {
                continue;
            }
            forest.spans[root as usize].start = placed;
            placed += 1;
            let mut path = vec![(NONE, root, arcs.from(root).iter())];
            while let Some(&mut (parent, vertex, ref mut rest)) = path.last_mut() {
                let here = vertex as usize;
                let Some(&next) = rest.find(|&&next| next != parent) else {
                    forest.spans[here].end = placed;
                    if lowest[here] >= forest.spans[here].start {
                        forest.across[here] = parent;
                    } else {
                        lowest[parent as usize] = lowest[parent as usize].min(lowest[here]);
                    }
                    path.pop();
                    continue;
                };
                let place = &mut forest.spans[next as usize].start;
                if *place == NONE {
                    *place = placed;
                    placed += 1;
                    path.push((vertex, next, arcs.from(next).iter()));
                } else {
                    lowest[here] = lowest[here].min(*place);
                }
            }
        }
        forest
    }

    fn is_bridge(&self, from: u32, to: u32) -> bool {
        self.across[to as usize] == from || self.across[from as usize] == to
    }

    fn sorted_places(&self, vertices: &[u32]) -> Vec<u32> {
        vertices.iter().map(|&vertex| self.spans[vertex as usize].start).sorted_unstable().collect()
    }

    /// How many of some sorted places are not on the near side of a bridge.
    fn beyond(&self, from: u32, to: u32, places: &[u32]) -> usize {
        let within = |vertex: u32| {
            let span = &self.spans[vertex as usize];
            places.partition_point(|&place| place < span.end)
                - places.partition_point(|&place| place < span.start)
        };
        if self.across[to as usize] == from { within(to) } else { places.len() - within(from) }
    }
}

impl Geography {
    /// Those of the gone vertices to which an edge leads from one that the token can reach.
    pub(super) fn obstacles(&self, token: u32, gone: &[u32]) -> Vec<u32> {
        let highest = gone.iter().map(|&vertex| self.ranks[vertex as usize]).max();
        let is_low = |vertex: u32| Some(self.ranks[vertex as usize]) <= highest;
        if !is_low(token) {
            return Vec::new();
        }
        let mut marks = MARKS.take();
        marks.resize(marks.len().max(self.network.vertices()), Mark::Unmet);
        for &vertex in gone {
            marks[vertex as usize] = Mark::Gone;
        }
        marks[token as usize] = Mark::Met;
        let mut steps = Vec::with_capacity(64);
        steps.push([token, token]);
        let mut done = 0;
        let mut missing = gone.len();
        let mut places = None;
        while missing > 0 && done < steps.len() {
            let [from, here] = steps[done];
            done += 1;
            if here != token {
                let forest = self.forest.get_or_init(|| Forest::new(&self.network));
                if forest.is_bridge(from, here)
                    && forest.beyond(from, here, places.get_or_insert_with(|| forest.sorted_places(gone)))
                        == 0
                {
                    continue;
                }
            }
            for &to in self.arcs.from(here) {
                match marks[to as usize] {
                    Mark::Gone => missing -= 1,
                    Mark::Unmet if is_low(to) => steps.push([here, to]),
                    _ => continue,
                }
                marks[to as usize] = Mark::Met;
            }
        }
        let obstacles = gone.iter().copied().filter(|&vertex| marks[vertex as usize] == Mark::Met).collect();
        for &vertex in steps.iter().map(|[_, to]| to).chain(gone) {
            marks[vertex as usize] = Mark::Unmet;
        }
        MARKS.set(marks);
        obstacles
    }
}
