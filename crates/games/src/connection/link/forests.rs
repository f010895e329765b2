//! Two forests that share no link and hold as many links as they can: matroid union by exchange (Edmonds), with
//! the clumps of Roskind and Tarjan.
//!
//! A link that closes a cycle in both forests may take the place of a link on one of those cycles, which is then
//! offered to the other forest, and so on. The search is breadth first, and a shortest chain of exchanges keeps
//! both forests free of cycles. If there is no chain, all the points that the search met are spanned by both
//! forests. They are contracted to one *clump* for good, so no failed search is ever repeated.

use crate::kit::graph::Classes;
use bouton_core::base::{Limited, Meter};

const NONE: u32 = u32::MAX;

/// A clump's place in a rooted forest.
#[derive(Clone, Copy)]
struct Node {
    /// The link to its parent, and a point of the parent.
    link: u32,
    parent: u32,
    /// The last walk that passed here.
    walk: u32,
}

struct Forest {
    nodes: Vec<Node>,
    /// The trees. An exchange changes none of them, so they only ever merge.
    trees: Classes,
    sizes: Vec<u32>,
    /// The subtrees that the present search has met, each named by its highest clump.
    met: Classes,
}

/// A link that a search has met, and so may leave its forest.
#[derive(Clone, Copy)]
struct Offer {
    link: u32,
    /// The forest to which it is offered.
    to: u8,
    /// The clump that it joins to a parent in the other forest.
    below: u32,
    /// The offer that would take its place.
    after: u32,
}

pub struct Forests {
    ends: Vec<[u32; 2]>,
    /// For each link, 0 or the number of its forest.
    labels: Vec<u8>,
    clumps: Classes,
    forests: [Forest; 2],
    walks: u32,
    offers: Vec<Offer>,
    /// The clumps that the two ends of a walk have passed.
    trails: [Vec<u32>; 2],
    work: u64,
    meter: Meter,
}

impl Forests {
    /// Empty forests for these links.
    pub fn new(points: usize, ends: Vec<[u32; 2]>, mut meter: Meter) -> Limited<Forests> {
        meter.charge(Forests::bytes(points, ends.len()))?;
        let forest = || Forest {
            nodes: vec![Node { link: NONE, parent: NONE, walk: 0 }; points],
            trees: Classes::new(points),
            sizes: vec![1; points],
            met: Classes::new(points),
        };
        let forests = [forest(), forest()];
        let labels = vec![0; ends.len()];
        let clumps = Classes::new(points);
        Ok(Forests {
            ends,
            labels,
            clumps,
            forests,
            walks: 0,
            offers: Vec::new(),
            trails: Default::default(),
            work: 0,
            meter,
        })
    }

    fn bytes(points: usize, links: usize) -> usize {
        points * (2 * (size_of::<Node>() + size_of::<Offer>()) + 32) + 9 * links
    }

    /// How many links the searches have met.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    pub fn clump(&mut self, point: u32) -> u32 {
        self.clumps.find(point)
    }

    /// The clumps at the ends of a link.
    pub fn clumps_of(&mut self, link: usize) -> [u32; 2] {
        self.ends[link].map(|end| self.clumps.find(end))
    }

    /// Adds a link to one forest, if that needs no exchange.
    fn place(&mut self, link: usize, forest: usize) -> bool {
        let Forest { trees, sizes, .. } = &mut self.forests[forest];
        let [a, b] = self.ends[link].map(|end| trees.find(end) as usize);
        if a == b {
            return false;
        }
        // The smaller tree is the one to turn upside down.
        let side = usize::from(sizes[a] > sizes[b]);
        let small = [a, b][side];
        let large = [b, a][side];
        trees.join([small as u32, large as u32]);
        sizes[large] += sizes[small];
        self.hang(forest, link, side, NONE);
        true
    }

    /// Makes a link the way up from its end `side`, and reverses the path from there to the root, or to `last`.
    fn hang(&mut self, forest: usize, link: usize, side: usize, last: u32) {
        self.labels[link] = forest as u8 + 1;
        let (mut link, mut parent) = (link as u32, self.ends[link][1 - side]);
        let mut here = self.clumps.find(self.ends[link as usize][side]);
        loop {
            let node = &mut self.forests[forest].nodes[here as usize];
            let old = std::mem::replace(node, Node { link, parent, walk: 0 });
            if here == last || old.link == NONE {
                return;
            }
            (link, parent, here) = (old.link, here, self.clumps.find(old.parent));
        }
    }

    fn parent(&mut self, forest: usize, clump: u32) -> Option<u32> {
        let node = self.forests[forest].nodes[clump as usize];
        (node.link != NONE).then(|| self.clumps.find(node.parent))
    }

    /// Adds a link, by exchanges if need be. If it cannot be added, its ends are in one clump afterwards.
    pub fn insert(&mut self, link: usize) -> Limited<bool> {
        self.meter.node()?;
        let [a, b] = self.clumps_of(link);
        if a == b || self.place(link, 0) || self.place(link, 1) {
            return Ok(a != b);
        }
        self.offers.clear();
        self.offers.extend([0, 1].map(|to| Offer { link: link as u32, to, below: NONE, after: NONE }));
        let mut next = 0;
        let mut placed = false;
        while next < self.offers.len() && !placed {
            self.meter.tick()?;
            placed = self.offer_cycle(next);
            next += 1;
        }
        self.work += self.offers.len() as u64;
        let tops = self.forests.each_mut().map(|forest| {
            let top = forest.met.find(a);
            forest.nodes[top as usize]
        });
        for offer in &self.offers[2..] {
            self.forests[usize::from(1 - offer.to)].met.set_apart(offer.below);
        }
        if placed {
            self.exchange();
            return Ok(true);
        }
        for offer in &self.offers {
            self.clumps.join(self.ends[offer.link as usize]);
        }
        let clump = self.clumps.find(a) as usize;
        self.forests.iter_mut().zip(tops).for_each(|(forest, top)| forest.nodes[clump] = top);
        Ok(false)
    }

    /// Offers on the links of the cycle that an offer closes, and stops at one that the other forest takes.
    fn offer_cycle(&mut self, index: usize) -> bool {
        let Offer { link, to, .. } = self.offers[index];
        let forest = usize::from(to);
        let mut heads = self.clumps_of(link as usize).map(|clump| self.forests[forest].met.find(clump));
        if heads[0] == heads[1] {
            return false;
        }
        if self.walks == u32::MAX {
            self.forests.iter_mut().flat_map(|forest| &mut forest.nodes).for_each(|node| node.walk = 0);
            self.walks = 0;
        }
        self.walks += 1;
        self.trails.iter_mut().for_each(Vec::clear);
        // The two ends climb in turn, so neither goes further past their meeting than the cycle is long.
        let meeting = 'climb: loop {
            for (side, head) in heads.iter_mut().enumerate().filter(|(_, head)| **head != NONE) {
                let node = &mut self.forests[forest].nodes[*head as usize];
                if std::mem::replace(&mut node.walk, self.walks) == self.walks {
                    break 'climb *head;
                }
                self.trails[side].push(*head);
                *head = self.parent(forest, *head).map_or(NONE, |up| self.forests[forest].met.find(up));
            }
        };
        let (own, other) = match &mut self.forests {
            [own, other] if forest == 0 => (own, other),
            [other, own] => (own, other),
        };
        for &below in self.trails.iter().flat_map(|trail| trail.iter().take_while(|&&clump| clump != meeting))
        {
            let Node { link, parent, .. } = own.nodes[below as usize];
            own.met.join([below, meeting]);
            self.offers.push(Offer { link, to: 1 - to, below, after: index as u32 });
            if !other.trees.are_joined([below, parent]) {
                return true;
            }
        }
        false
    }

    /// Carries out the chain that ends in the last offer. No link of it lies on a cycle of an earlier one but its
    /// neighbour's, so going backwards finds each cycle as it was.
    fn exchange(&mut self) {
        let mut offer = self.offers[self.offers.len() - 1];
        self.place(offer.link as usize, offer.to.into());
        while let Some(&next) = self.offers.get(offer.after as usize) {
            let forest = usize::from(next.to);
            let link = next.link as usize;
            // Earlier exchanges may have turned the leaving link round.
            let [a, b] = self.clumps_of(offer.link as usize);
            let below = if self.forests[forest].nodes[a as usize].link == offer.link { a } else { b };
            let mut heads = self.clumps_of(link);
            while !heads.contains(&below) {
                heads = heads.map(|head| self.parent(forest, head).unwrap_or(head));
            }
            self.hang(forest, link, usize::from(heads[1] == below), below);
            offer = next;
        }
    }
}
