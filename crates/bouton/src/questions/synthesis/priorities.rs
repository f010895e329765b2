//! Recognising a parity condition, by the shape of its formula and whatever its name.

use foldhash::HashMap;

use crate::questions::arena::formula::{Formula, Term};

/// The highest priority that recurs is even exactly if the formula holds.
pub struct Priorities {
    of_colours: HashMap<u32, u32>,
    /// Of a vertex with no colour.
    lowest: u32,
}

impl Priorities {
    /// None unless the formula is a chain, each link of which is `Inf(c) | REST` or `Fin(c) & REST`.
    pub fn of(formula: &Formula) -> Option<Priorities> {
        let terms = &formula.0;
        let lengths = formula.lengths();
        // The colours, the weightiest first, and whether each wins by recurring.
        let mut chain = Vec::new();
        let mut root = terms.len() - 1;
        let wins_with_none = loop {
            let is_any = matches!(terms[root], Term::Inf(_) | Term::Any(_));
            if let Term::Inf(colour) | Term::Fin(colour) = terms[root] {
                chain.push((colour, is_any));
            }
            let mut rest = None;
            let mut end = root;
            for _ in 0..terms[root].operands() {
                match (terms[end - 1], is_any) {
                    (Term::Inf(colour), true) | (Term::Fin(colour), false) => chain.push((colour, is_any)),
                    _ if rest.is_none() => rest = Some(end - 1),
                    _ => return None,
                }
                end -= lengths[end - 1];
            }
            let Some(rest) = rest else { break !is_any };
            root = rest;
        };
        let lowest = u32::from(!wins_with_none);
        let mut priority = lowest;
        let mut of_colours = HashMap::default();
        for (colour, wins) in chain.into_iter().rev() {
            priority += u32::from(priority.is_multiple_of(2) != wins);
            of_colours.insert(colour, priority);
        }
        Some(Priorities { of_colours, lowest })
    }

    pub fn of_set(&self, colours: &[u32]) -> u32 {
        colours.iter().map(|colour| self.of_colours[colour]).max().unwrap_or(self.lowest)
    }
}
