//! Sets of letters as the decision diagrams of the crate `ruddy`, within the limits.
//!
//! A state's *split* is the disjunction, over its edges, of the label and a variable that stands for the edge. These
//! variables come after the propositions, so their nodes are the leaves of a diagram from letters to edges.

use foldhash::HashMap;
use ruddy::shared::{Bdd, BddManager, GarbageCollection};
use ruddy::{NodeId, VariableId};

use crate::questions::synthesis::diagrams::{Diagrams, Node};
use bouton_core::base::{Limit, Limited, Meter};

/// The variables before the propositions, which number the splits when they are all exported as one diagram.
const SELECTORS: u32 = 32;

/// What a node or a result takes in the manager.
const BYTES_AN_ITEM: usize = 48;

/// So many nodes and results may pile up before any are collected.
const SLACK: usize = 1 << 19;

pub struct Algebra {
    manager: BddManager,
    propositions: u32,
    /// The nodes that the last collection kept, and how many results there have been since.
    kept: usize,
    results: usize,
    charged: usize,
    meter: Meter,
}

impl Algebra {
    pub fn new(propositions: u32, meter: Meter) -> Algebra {
        let mut manager = BddManager::new();
        manager.set_gc(GarbageCollection::Manual);
        Algebra { manager, propositions, kept: 0, results: 0, charged: 0, meter }
    }

    fn counted(&mut self, result: Bdd) -> Limited<Bdd> {
        self.results += 1;
        let held = self.manager.total_node_count() + self.results;
        if held > self.charged {
            self.meter.charge(BYTES_AN_ITEM * (held - self.charged))?;
            self.charged = held;
        }
        if held > 2 * self.kept + SLACK {
            self.manager.collect_garbage();
            self.kept = self.manager.total_node_count();
            self.results = 0;
        }
        self.meter.tick().map(|()| result)
    }

    pub fn constant(&self, value: bool) -> Bdd {
        if value { self.manager.new_bdd_true() } else { self.manager.new_bdd_false() }
    }

    /// The conjunction of variables, each with its value.
    pub fn cube(&mut self, literals: &mut Vec<(u32, bool)>) -> Limited<Bdd> {
        literals.sort_unstable();
        literals.dedup();
        let nothing = self.constant(false);
        if literals.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Ok(nothing);
        }
        let mut cube = self.constant(true);
        for &(variable, value) in literals.iter().rev() {
            let (high, low) = if value { (&cube, &nothing) } else { (&nothing, &cube) };
            let longer = self.manager.if_then_else(VariableId::new(SELECTORS + variable), high, low);
            cube = self.counted(longer)?;
        }
        Ok(cube)
    }

    pub fn not(&mut self, set: &Bdd) -> Limited<Bdd> {
        let result = self.manager.not(set);
        self.counted(result)
    }

    pub fn and(&mut self, first: &Bdd, second: &Bdd) -> Limited<Bdd> {
        let result = self.manager.and(first, second);
        self.counted(result)
    }

    pub fn or(&mut self, first: &Bdd, second: &Bdd) -> Limited<Bdd> {
        let result = self.manager.or(first, second);
        self.counted(result)
    }

    /// The union, by halves.
    pub fn any(&mut self, sets: &[Bdd]) -> Limited<Bdd> {
        if sets.len() < 2 {
            return Ok(sets.first().cloned().unwrap_or_else(|| self.constant(false)));
        }
        let (first, second) = sets.split_at(sets.len() / 2);
        let first = self.any(first)?;
        let second = self.any(second)?;
        self.or(&first, &second)
    }

    /// The split of edges with these labels, or else the letters that some two of them share.
    pub fn split(&mut self, labels: &[Bdd]) -> Limited<Result<Bdd, Bdd>> {
        let mut parts = Vec::new();
        for (label, edge) in labels.iter().zip(self.propositions..) {
            let leaf = self.cube(&mut vec![(edge, true)])?;
            parts.push((label.clone(), self.and(label, &leaf)?));
        }
        while parts.len() > 1 {
            let mut joined = Vec::new();
            for pair in parts.chunks(2) {
                let [(first, first_split), (second, second_split)] = pair else {
                    joined.extend_from_slice(pair);
                    continue;
                };
                let shared = self.and(first, second)?;
                if !shared.is_false() {
                    return Ok(Err(shared));
                }
                joined.push((self.or(first, second)?, self.or(first_split, second_split)?));
            }
            parts = joined;
        }
        Ok(Ok(parts.pop().map_or_else(|| self.constant(false), |(_, split)| split)))
    }

    /// Values of some variables, which are enough for a letter to be in a set that is not empty.
    pub fn example(&self, set: &Bdd) -> Vec<(u32, bool)> {
        let path = self.manager.satisfying_paths(set, None).next().unwrap_or_default();
        let values = path.into_iter().skip(SELECTORS as usize);
        (0..).zip(values).filter_map(|(variable, value)| Some((variable, value?))).collect()
    }

    /// The splits as diagrams that can be walked, and the root of each.
    pub fn export(mut self, splits: Vec<Bdd>) -> Limited<(Diagrams<Option<u32>>, Vec<u32>)> {
        let count = u32::try_from(splits.len()).map_err(|_| Limit::Memory)?;
        let mut level = splits;
        for selector in (0..SELECTORS).rev().map(VariableId::new) {
            let choose = |pair: &[Bdd]| self.manager.if_then_else(selector, &pair[pair.len() - 1], &pair[0]);
            level = level.chunks(2).map(choose).collect();
        }
        let Algebra { manager, propositions, mut meter, .. } = self;
        let all = manager.export_split(&level[0]);
        meter.charge(all.node_count() * (BYTES_AN_ITEM + Diagrams::<Option<u32>>::BYTES_A_NODE))?;
        let mut copier =
            Copier { all: &all, propositions, diagrams: Diagrams::new(), copies: HashMap::default() };
        let roots = (0..count).map(|number| copier.select(number)).collect();
        Ok((copier.diagrams, roots))
    }
}

struct Copier<'a> {
    all: &'a ruddy::split::Bdd,
    propositions: u32,
    diagrams: Diagrams<Option<u32>>,
    copies: HashMap<NodeId, u32>,
}

impl Copier<'_> {
    /// None at false, which is the one constant that is reached.
    fn variable(&self, node: NodeId) -> Option<u32> {
        let (low, high) = self.all.get_links(node);
        (low != high).then(|| u64::from(self.all.get_variable(node)) as u32)
    }

    fn select(&mut self, number: u32) -> u32 {
        let mut node = self.all.root();
        while let Some(selector) = self.variable(node).filter(|&variable| variable < SELECTORS) {
            let (low, high) = self.all.get_links(node);
            node = if number >> (SELECTORS - 1 - selector) & 1 == 1 { high } else { low };
        }
        self.copy(node)
    }

    fn copy(&mut self, node: NodeId) -> u32 {
        if let Some(&copy) = self.copies.get(&node) {
            return copy;
        }
        let made = match self.variable(node).map(|variable| variable - SELECTORS) {
            Some(variable) if variable < self.propositions => {
                let (low, high) = self.all.get_links(node);
                Node::Test { variable, low: self.copy(low), high: self.copy(high) }
            }
            edge => Node::Leaf(edge.map(|edge| edge - self.propositions)),
        };
        let copy = self.diagrams.add(made);
        self.copies.insert(node, copy);
        copy
    }
}
