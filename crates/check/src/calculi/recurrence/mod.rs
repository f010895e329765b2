//! Whether some endless walk in a coloured graph satisfies a formula of `inf` and `fin`.
//!
//! The vertices that recur in a walk are strongly connected and hold a cycle; call such a set a *loop*. Every loop is
//! what recurs in some walk. So the question is whether the colours of some loop satisfy the formula.
//!
//! A *case* is a set of vertices and a formula, and asks whether a loop among them satisfies it. Suppose that a loop L
//! does. Each step below then gives a loop that does, or a later case that L answers. So if none is left, L does not exist.
//!
//! 1. If `fin(c)` is a conjunct of the formula, L has no vertex of colour c. Remove all such vertices. L lies within
//!    one component C of the rest.
//! 2. A colour that C lacks does not recur in L, which settles its atoms. If what is left of the formula holds when
//!    all of C recurs, then C is a loop that satisfies it.
//! 3. Otherwise L satisfies some disjunct D. If D has a conjunct `fin(c)`, then (C, D) is a case.
//! 4. If not, take any `fin(c)` in D. Either L lacks c and answers (C, D & fin(c)), or it has c and answers
//!    (C, D with false for fin(c)). If D has no `fin` at all, then C satisfies it if L does, which step 2 has ruled out.
//!
//! Each case's formula implies the first one within its vertices, so a loop that is found does satisfy that. Every
//! case leads only to cases with fewer colours under `fin`, so the work ends. For parity, Rabin and Streett conditions
//! and their negations step 4 never splits, and the time is polynomial. This is the generic emptiness check of Baier,
//! Blahoudek, Duret-Lutz, Klein, Müller and Strejček (2019).

pub mod formula;

use std::rc::Rc;

use foldhash::HashSet;

use super::graph::{Lists, NONE};
use crate::budget::Meter;
use crate::error::Checked;
use formula::{Node, evaluate, operands, restricted};

/// A graph whose vertices have colours.
pub struct Coloured<'a> {
    pub graph: &'a Lists,
    pub colours: &'a dyn Fn(u32) -> &'a [u32],
}

struct Case {
    vertices: Rc<[u32]>,
    formula: Vec<Node>,
}

impl Case {
    /// Cases that share their vertices are charged for them once, by the one that is taken last.
    fn bytes(&self) -> usize {
        let vertices = if Rc::strong_count(&self.vertices) == 1 { size_of_val(&*self.vertices) } else { 0 };
        size_of::<Case>() + size_of_val(&self.formula[..]) + vertices
    }
}

impl Coloured<'_> {
    /// Many vertices may share one long list, so the memory that they hold is no bound on the work of reading it.
    fn colours_of(&self, vertex: u32, meter: &mut Meter) -> Checked<&[u32]> {
        let colours = (self.colours)(vertex);
        meter.work(size_of_val(colours))?;
        Ok(colours)
    }

    /// A loop among these vertices whose colours satisfy the formula.
    pub fn find_loop(
        &self,
        vertices: &[u32],
        formula: Vec<Node>,
        meter: &mut Meter,
    ) -> Checked<Option<Vec<u32>>> {
        let mut marks = vec![NONE; self.graph.len() as usize];
        let first = Case { vertices: vertices.into(), formula };
        meter.charge(first.bytes())?;
        let mut pending = vec![first];
        while let Some(case) = pending.pop() {
            meter.release(case.bytes());
            let banned = banned(&case.formula);
            let mut allowed = Vec::new();
            for &vertex in case.vertices.iter() {
                if !self.colours_of(vertex, meter)?.iter().any(|colour| banned.contains(colour)) {
                    allowed.push(vertex);
                }
            }
            for component in self.graph.components(&allowed, &mut marks)?.iter() {
                meter.work(size_of_val(&case.formula[..]))?;
                let mut present = HashSet::<u32>::default();
                for &vertex in component {
                    present.extend(self.colours_of(vertex, meter)?);
                }
                let left = restricted(&case.formula, |colour, recurs| {
                    (!present.contains(&colour)).then_some(!recurs)
                });
                if evaluate(&left, |_| !0) != 0 {
                    return Ok(Some(component.into()));
                }
                let mut shared: Option<Rc<[u32]>> = None;
                for formula in operands(&left, false).into_iter().flat_map(split) {
                    if shared.is_none() {
                        meter.charge(size_of_val(component))?;
                    }
                    let vertices = shared.get_or_insert_with(|| component.into()).clone();
                    let case = Case { vertices, formula };
                    meter.charge(case.bytes())?;
                    pending.push(case);
                }
            }
        }
        Ok(None)
    }
}

fn colour_under_fin(node: &Node) -> Option<u32> {
    if let Node::Atom { colour, recurs: false } = *node { Some(colour) } else { None }
}

/// The colours c for which `fin(c)` is a conjunct.
fn banned(formula: &[Node]) -> HashSet<u32> {
    let ends = operands(formula, true).into_iter().filter_map(<[Node]>::last);
    ends.filter_map(colour_under_fin).collect()
}

/// The formulas of the cases that steps 3 and 4 make of a disjunct.
fn split(disjunct: &[Node]) -> Vec<Vec<Node>> {
    if !banned(disjunct).is_empty() {
        return vec![disjunct.into()];
    }
    let Some(chosen) = disjunct.iter().find_map(colour_under_fin) else { return Vec::new() };
    let lacking = [Node::Atom { colour: chosen, recurs: false }, Node::Join { is_all: true, count: 2 }];
    let having = restricted(disjunct, |colour, recurs| (colour == chosen && !recurs).then_some(false));
    vec![[disjunct, &lacking].concat(), having]
}
