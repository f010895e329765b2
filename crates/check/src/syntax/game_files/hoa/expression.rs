//! Expressions of `!`, `&`, `|` and brackets, which bind in that order. They are read without recursion.

use super::lexer::Lexer;
use crate::budget::Meter;
use crate::error::Checked;

/// What an expression is worked out in. Its methods are called in postfix order.
pub trait Algebra {
    type Value: Copy;

    fn atom(&mut self, lexer: &mut Lexer) -> Checked<Self::Value>;

    fn not(&mut self, value: Self::Value) -> Checked<Self::Value>;

    /// The conjunction, or else the disjunction, of two or more operands.
    fn join(&mut self, is_all: bool, operands: &mut [Self::Value]) -> Checked<Self::Value>;
}

/// An expression that is being read: where its disjuncts start among the values, and the conjuncts of the last one.
#[derive(Clone, Copy, Default)]
struct Open {
    disjuncts: usize,
    conjuncts: usize,
    is_negated: bool,
}

pub fn read<A: Algebra>(lexer: &mut Lexer, algebra: &mut A, meter: &mut Meter) -> Checked<A::Value> {
    let held = meter.bytes();
    let mut values = Vec::new();
    let mut outer = Vec::new();
    let mut open = Open::default();
    loop {
        let mut is_negated = false;
        while lexer.eat(b'!') {
            is_negated = !is_negated;
        }
        if lexer.eat(b'(') {
            meter.push(&mut outer, open)?;
            open = Open { disjuncts: values.len(), conjuncts: values.len(), is_negated };
            continue;
        }
        let mut value = algebra.atom(lexer)?;
        loop {
            meter.push(&mut values, if is_negated { algebra.not(value)? } else { value })?;
            if lexer.eat(b'&') {
                break;
            }
            let conjunction = join(algebra, true, &mut values, open.conjuncts)?;
            values.push(conjunction);
            if lexer.eat(b'|') {
                open.conjuncts = values.len();
                break;
            }
            value = join(algebra, false, &mut values, open.disjuncts)?;
            is_negated = open.is_negated;
            let Some(around) = outer.pop() else {
                meter.release(meter.bytes() - held);
                return Ok(value);
            };
            lexer.expect(b')')?;
            open = around;
        }
    }
}

/// Takes the values from `first` on, and joins them.
fn join<A: Algebra>(
    algebra: &mut A,
    is_all: bool,
    values: &mut Vec<A::Value>,
    first: usize,
) -> Checked<A::Value> {
    let joined = match &mut values[first..] {
        [only] => *only,
        operands => algebra.join(is_all, operands)?,
    };
    values.truncate(first);
    Ok(joined)
}
