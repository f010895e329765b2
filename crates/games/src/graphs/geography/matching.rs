//! A maximum matching by Edmonds's blossoms, with Gabow's labels, and the Gallai-Edmonds sets that prove it.
//!
//! Karp and Sipser's greedy rule leaves few vertices exposed. Each phase then grows a tree from all of them at
//! once; two trees that touch give an augmenting path and rest until the next phase. The phase that finds no
//! path leaves the sets.

use crate::kit::graph::{Arcs, Classes};
use bouton_core::base::{Limited, Meter};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unreached,
    /// It is not part of the graph.
    Absent,
    /// An odd way from its root.
    Inner,
    /// The rest are an even way from their roots.
    Root,
    /// The way goes through its mate to this vertex.
    Behind(u32),
    /// It was inner until this edge closed a blossom.
    Bridged(u32, u32),
}

#[derive(Clone, Copy)]
struct Vertex {
    mate: u32,
    root: u32,
    label: Label,
}

pub struct Matching {
    vertices: Vec<Vertex>,
}

impl Matching {
    /// A maximum matching of the vertices that are `present`.
    pub fn new(arcs: &Arcs, present: &[bool], meter: &mut Meter) -> Limited<Matching> {
        meter.charge(present.len() * (size_of::<Vertex>() + 16))?;
        let vertex = |&here: &bool| Vertex {
            mate: NONE,
            root: NONE,
            label: if here { Label::Unreached } else { Label::Absent },
        };
        let mut matching = Matching { vertices: present.iter().map(vertex).collect() };
        matching.greedy(arcs, meter)?;
        let count = present.len();
        let mut forest =
            Forest { blossoms: Classes::new(count), outer: Vec::new(), walked: vec![0; count], walks: 0 };
        while matching.phase(arcs, &mut forest, meter)? {}
        Ok(matching)
    }

    pub fn mate(&self, vertex: u32) -> Option<u32> {
        Some(self.at(vertex).mate).filter(|&mate| mate != NONE)
    }

    /// Whether the vertex is in the Tutte-Berge barrier.
    pub fn is_in_barrier(&self, vertex: u32) -> bool {
        self.at(vertex).label == Label::Inner
    }

    /// Turns this into a maximum matching that misses the vertex, if there is one.
    pub fn expose(&mut self, vertex: u32) {
        if matches!(self.at(vertex).label, Label::Behind(_) | Label::Bridged(..)) {
            self.rematch(vertex, NONE);
        }
    }

    fn at(&self, vertex: u32) -> &Vertex {
        &self.vertices[vertex as usize]
    }

    fn at_mut(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    /// A vertex with one free neighbour is safely matched to it. When there is none, any edge is taken.
    fn greedy(&mut self, arcs: &Arcs, meter: &mut Meter) -> Limited<()> {
        let count = self.vertices.len() as u32;
        // The number of free neighbours, or 0 for a vertex that is not free itself.
        let mut degrees: Vec<u32> = (0..count).map(|vertex| arcs.from(vertex).len() as u32).collect();
        let mut leaves: Vec<u32> = (0..count).filter(|&vertex| degrees[vertex as usize] == 1).collect();
        let take = |vertex: u32, degrees: &mut [u32], leaves: &mut Vec<u32>| {
            degrees[vertex as usize] = 0;
            for &next in arcs.from(vertex) {
                let degree = &mut degrees[next as usize];
                *degree = degree.saturating_sub(1);
                leaves.extend((*degree == 1).then_some(next));
            }
        };
        for absent in (0..count).filter(|&vertex| self.at(vertex).label == Label::Absent) {
            take(absent, &mut degrees, &mut leaves);
        }
        let mut all = 0..count;
        while let Some(vertex) = leaves.pop().or_else(|| all.next()) {
            meter.tick()?;
            let free = arcs.from(vertex).iter().filter(|&&next| degrees[next as usize] > 0);
            let free = free.take_while(|_| degrees[vertex as usize] > 0);
            let Some(&mate) = free.min_by_key(|&&next| degrees[next as usize]) else { continue };
            (self.at_mut(vertex).mate, self.at_mut(mate).mate) = (mate, vertex);
            take(vertex, &mut degrees, &mut leaves);
            take(mate, &mut degrees, &mut leaves);
        }
        Ok(())
    }

    /// Says whether the matching grew.
    fn phase(&mut self, arcs: &Arcs, forest: &mut Forest, meter: &mut Meter) -> Limited<bool> {
        for vertex in forest.outer.drain(..) {
            forest.blossoms.set_apart(vertex);
            forest.walked[vertex as usize] = 0;
        }
        forest.walks = 0;
        for (number, vertex) in (0..).zip(&mut self.vertices) {
            match vertex.label {
                Label::Absent => {}
                _ if vertex.mate != NONE => vertex.label = Label::Unreached,
                _ => {
                    (vertex.root, vertex.label) = (number, Label::Root);
                    forest.outer.push(number);
                }
            }
        }
        let mut grew = false;
        let mut scanned = 0;
        while let Some(&here) = forest.outer.get(scanned) {
            scanned += 1;
            let root = self.at(here).root;
            if self.at(root).mate != NONE {
                continue;
            }
            meter.node()?;
            for &next in arcs.from(here) {
                let Vertex { mate, root: theirs, label } = *self.at(next);
                match label {
                    Label::Absent | Label::Inner => {}
                    Label::Unreached => {
                        *self.at_mut(next) = Vertex { mate, root, label: Label::Inner };
                        *self.at_mut(mate) = Vertex { mate: next, root, label: Label::Behind(here) };
                        forest.outer.push(mate);
                    }
                    _ if theirs == root => self.shrink(forest, here, next),
                    _ if self.at(theirs).mate == NONE => {
                        self.rematch(here, next);
                        self.rematch(next, here);
                        grew = true;
                        break;
                    }
                    _ => {}
                }
            }
        }
        Ok(grew)
    }

    /// The base of the next blossom towards the root.
    fn above(&self, forest: &mut Forest, base: u32) -> Option<u32> {
        let Label::Behind(parent) = self.at(base).label else { return None };
        Some(forest.blossoms.find(parent))
    }

    /// Shrinks the blossom that an edge between two outer vertices of one tree closes.
    fn shrink(&mut self, forest: &mut Forest, x: u32, y: u32) {
        let bases = [x, y].map(|end| forest.blossoms.find(end));
        if bases[0] == bases[1] {
            return;
        }
        forest.walks += 1;
        let mut heads = bases.map(Some);
        let top = loop {
            if let Some(head) = heads[0] {
                if std::mem::replace(&mut forest.walked[head as usize], forest.walks) == forest.walks {
                    break head;
                }
                heads[0] = self.above(forest, head);
            }
            heads.swap(0, 1);
        };
        for mut base in bases {
            while base != top {
                let inner = self.at(base).mate;
                let above = self.above(forest, base).unwrap_or(top);
                self.at_mut(inner).label = Label::Bridged(x, y);
                forest.outer.push(inner);
                forest.blossoms.join([inner, top]);
                forest.blossoms.join([base, top]);
                base = above;
            }
        }
    }

    /// Gives an outer vertex a new mate, and flips the way from it to its root.
    fn rematch(&mut self, vertex: u32, mate: u32) {
        let mut pending = vec![(vertex, mate)];
        while let Some((vertex, mate)) = pending.pop() {
            let old = std::mem::replace(&mut self.at_mut(vertex).mate, mate);
            match self.at(vertex).label {
                _ if old == NONE || self.at(old).mate != vertex => {}
                Label::Behind(parent) => {
                    self.at_mut(old).mate = parent;
                    pending.push((parent, old));
                }
                Label::Bridged(x, y) => pending.extend([(y, x), (x, y)]),
                _ => {}
            }
        }
    }
}

struct Forest {
    /// Each blossom is named by its base.
    blossoms: Classes,
    /// The outer vertices in the order of their discovery.
    outer: Vec<u32>,
    /// The last walk towards the root that passed each base.
    walked: Vec<u32>,
    walks: u32,
}
