//! Formulas about the colours that recur in an endless play.
//!
//! A formula is a list of nodes in postfix order, so nothing here recurses, however deep it nests. It has no negation:
//! it can only become true when an atom does.

use crate::meaning::description::Description;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// `inf` of the colour if it `recurs`, and otherwise `fin`.
    Atom { colour: u32, recurs: bool },
    /// All, or else any, of the `count` formulas before it hold.
    Join { is_all: bool, count: usize },
}

pub fn constant(value: bool) -> Node {
    Node::Join { is_all: value, count: 0 }
}

/// By De Morgan's laws.
pub fn negate(formula: &mut [Node]) {
    for node in formula {
        match node {
            Node::Atom { recurs, .. } => *recurs = !*recurs,
            Node::Join { is_all, .. } => *is_all = !*is_all,
        }
    }
}

/// Whether the formula holds in each of 64 cases, one for each bit. `cases` gives those in which a colour recurs.
pub fn evaluate(formula: &[Node], cases: impl Fn(u32) -> u64) -> u64 {
    let mut stack: Vec<u64> = Vec::new();
    for &node in formula {
        let value = match node {
            Node::Atom { colour, recurs: true } => cases(colour),
            Node::Atom { colour, recurs: false } => !cases(colour),
            Node::Join { is_all, count } => {
                let operands = stack.drain(stack.len() - count..);
                if is_all { operands.fold(!0, |a, b| a & b) } else { operands.fold(0, |a, b| a | b) }
            }
        };
        stack.push(value);
    }
    stack[0]
}

/// The formula with each atom that is `known` replaced by its value, and then simplified.
pub fn restricted(formula: &[Node], known: impl Fn(u32, bool) -> Option<bool>) -> Vec<Node> {
    let mut kept = Vec::new();
    // Where each operand starts among the kept nodes, and its value if that is settled. It then has no nodes.
    let mut stack: Vec<(usize, Option<bool>)> = Vec::new();
    for &node in formula {
        let mut start = kept.len();
        let value = match node {
            Node::Atom { colour, recurs } => {
                let value = known(colour, recurs);
                if value.is_none() {
                    kept.push(node);
                }
                value
            }
            Node::Join { is_all, count } => {
                let first = stack.len() - count;
                let operands = &stack[first..];
                let open = operands.iter().filter(|(_, value)| value.is_none()).count();
                let is_decided = operands.iter().any(|&(_, value)| value == Some(!is_all));
                start = operands.first().map_or(start, |&(start, _)| start);
                stack.truncate(first);
                if is_decided {
                    kept.truncate(start);
                    Some(!is_all)
                } else if open == 0 {
                    Some(is_all)
                } else {
                    if open > 1 {
                        kept.push(Node::Join { is_all, count: open });
                    }
                    None
                }
            }
        };
        stack.push((start, value));
    }
    match stack[0] {
        (_, Some(value)) => vec![constant(value)],
        (_, None) => kept,
    }
}

/// The formulas of which this is the conjunction, or else the disjunction, with the brackets among them removed.
pub fn operands(formula: &[Node], of_all: bool) -> Vec<&[Node]> {
    // Where the formula starts that each node ends.
    let mut starts: Vec<usize> = Vec::with_capacity(formula.len());
    for (place, &node) in formula.iter().enumerate() {
        let mut start = place;
        if let Node::Join { count, .. } = node {
            for _ in 0..count {
                start = starts[start - 1];
            }
        }
        starts.push(start);
    }
    let mut found = Vec::new();
    let mut end = formula.len();
    while end > 0 {
        if matches!(formula[end - 1], Node::Join { is_all, .. } if is_all == of_all) {
            end -= 1;
        } else {
            found.push(&formula[starts[end - 1]..end]);
            end = starts[end - 1];
        }
    }
    found
}

/// Writes down the formula as it is built, with the number that `rank` gives for each colour.
pub fn describe(formula: &[Node], rank: impl Fn(u32) -> usize, description: &mut Description) {
    description.number(formula.len());
    for &node in formula {
        let (kind, number) = match node {
            Node::Atom { colour, recurs } => (usize::from(recurs), rank(colour)),
            Node::Join { is_all, count } => (2 + usize::from(is_all), count),
        };
        description.number(kind);
        description.number(number);
    }
}
