//! Reduced ordered decision diagrams, whose leaves are false, true, or the number of an edge.
//!
//! A *letter* gives each variable a value, and so leads from a diagram to one leaf. Variables increase along every
//! path, so every path is followed by some letter. Equal functions have one diagram, and a node comes after its children.

use foldhash::HashMap;

use crate::budget::Meter;
use crate::error::Checked;

pub type Diagram = u32;

pub const FALSE: Diagram = 0;
pub const TRUE: Diagram = 1;

/// The operations here recurse once for each variable.
pub const MOST_VARIABLES: usize = 1000;

/// The variable of a leaf, which comes after all others.
pub const LEAF: u32 = u32::MAX;

/// What a node takes, with its place in the tables.
const BYTES_A_NODE: usize = 80;

/// In a leaf, `low` and `high` are 0 for false, 1 for true, or 2 more than the number of an edge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub variable: u32,
    pub low: Diagram,
    pub high: Diagram,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Xor,
}

type Task = (Operator, Diagram, Diagram);

/// A task with its true result, which fills the places that no other has taken.
const BLANK: (Task, Diagram) = ((Operator::And, FALSE, FALSE), FALSE);

pub struct Diagrams {
    nodes: Vec<Node>,
    numbers: HashMap<Node, Diagram>,
    /// Recent results, each in the place that its task hashes to.
    recent: Vec<(Task, Diagram)>,
    pub meter: Meter,
}

impl Diagrams {
    pub fn new(meter: Meter) -> Diagrams {
        let nodes = [FALSE, TRUE].map(|value| Node { variable: LEAF, low: value, high: value });
        Diagrams { nodes: nodes.into(), numbers: HashMap::default(), recent: vec![BLANK; 256], meter }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn node(&self, diagram: Diagram) -> Node {
        self.nodes[diagram as usize]
    }

    fn number(&mut self, node: Node) -> Checked<Diagram> {
        let next = u32::try_from(self.nodes.len()).map_err(|_| crate::error::Limit::Memory)?;
        let number = *self.numbers.entry(node).or_insert(next);
        if number == next {
            self.meter.charge(BYTES_A_NODE)?;
            self.nodes.push(node);
            if self.nodes.len() > 4 * self.recent.len() {
                self.recent.resize(4 * self.recent.len(), BLANK);
            }
        }
        Ok(number)
    }

    pub fn variable(&mut self, variable: u32) -> Checked<Diagram> {
        self.number(Node { variable, low: FALSE, high: TRUE })
    }

    /// The leaf of the edge with this number.
    pub fn edge(&mut self, number: u32) -> Checked<Diagram> {
        self.number(Node { variable: LEAF, low: number + 2, high: number + 2 })
    }

    /// The number of the edge of a leaf; none for false and true.
    pub fn edge_of(&self, leaf: Diagram) -> Option<u32> {
        self.node(leaf).low.checked_sub(2)
    }

    /// What is left of a diagram if a variable is false, and if it is true. It must ask about no earlier one.
    pub fn halves(&self, diagram: Diagram, variable: u32) -> [Diagram; 2] {
        let node = self.node(diagram);
        if node.variable == variable { [node.low, node.high] } else { [diagram; 2] }
    }

    pub fn not(&mut self, diagram: Diagram) -> Checked<Diagram> {
        self.apply(Operator::Xor, diagram, TRUE)
    }

    /// The operator applied letter by letter. An edge and true give that edge, as do an edge or false. If a letter
    /// leads to two different edges, there is no result.
    pub fn apply(&mut self, operator: Operator, a: Diagram, b: Diagram) -> Checked<Diagram> {
        let task @ (_, a, b) = (operator, a.min(b), a.max(b));
        match task {
            (Operator::And, FALSE, _) | (Operator::Or, TRUE, _) => return Ok(a),
            (Operator::And, TRUE, _) | (Operator::Or | Operator::Xor, FALSE, _) => return Ok(b),
            _ if a == b => return Ok(if operator == Operator::Xor { FALSE } else { a }),
            _ => {}
        }
        let key = (u64::from(a) << 32 | u64::from(b)).wrapping_add((operator as u64) << 30);
        let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.recent.len() - 1);
        if self.recent[place].0 == task {
            return Ok(self.recent[place].1);
        }
        self.meter.work(0)?;
        let variable = self.node(a).variable.min(self.node(b).variable);
        ensure!(variable != LEAF, "it is not deterministic: one letter takes two different edges");
        let [a_low, a_high] = self.halves(a, variable);
        let [b_low, b_high] = self.halves(b, variable);
        let low = self.apply(operator, a_low, b_low)?;
        let high = self.apply(operator, a_high, b_high)?;
        let result = if low == high { low } else { self.number(Node { variable, low, high })? };
        self.recent[place] = (task, result);
        Ok(result)
    }

    /// The conjunction. Starting from the last variable builds each node of a cube once.
    pub fn all(&mut self, operands: &mut [Diagram]) -> Checked<Diagram> {
        operands.sort_unstable_by_key(|&operand| self.node(operand).variable);
        operands.iter().rev().try_fold(TRUE, |all, &operand| self.apply(Operator::And, all, operand))
    }

    /// The disjunction, by halves.
    pub fn any(&mut self, operands: &[Diagram]) -> Checked<Diagram> {
        match *operands {
            [] => Ok(FALSE),
            [only] => Ok(only),
            _ => {
                let (first, second) = operands.split_at(operands.len() / 2);
                let first = self.any(first)?;
                let second = self.any(second)?;
                self.apply(Operator::Or, first, second)
            }
        }
    }

    /// The variables that are true in the first letter that does not lead to false.
    pub fn first_letter(&self, diagram: Diagram) -> Vec<u32> {
        let mut letter = Vec::new();
        let mut node = self.node(diagram);
        while node.variable != LEAF {
            if node.low == FALSE {
                letter.push(node.variable);
            }
            node = self.node(if node.low == FALSE { node.high } else { node.low });
        }
        letter
    }
}
