//! The figures of a value, in the words of a proof's head. Each follows the claim about that value, as a `Claim::Figure`.

use itertools::Itertools;

use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Limited, Outcome};
use bouton_core::value::{Algebra, Corner, Form, Operation, Thermograph, Value};

pub fn outcome(value: Value, algebra: &mut Algebra) -> Limited<Outcome> {
    let left_starts = Left.swapped_if(algebra.at_most(value, Value::ZERO)?);
    let right_starts = Right.swapped_if(algebra.at_most(Value::ZERO, value)?);
    Ok(Outcome::of(left_starts, right_starts))
}

pub fn walls(Thermograph([left, right]): &Thermograph) -> [String; 2] {
    let wall = |corners: &[Corner]| corners.iter().map(|it| format!("{}:{}", it.tax, it.score)).join(",");
    [format!("left-wall {}", wall(left)), format!("right-wall {}", wall(right))]
}

/// The figure of its first argument that proves the result of an operation, if the checker knows one.
pub fn of_operation(operation: Operation, others: &[Form], result: &Form) -> Option<String> {
    let others = others.iter().join(" ");
    Some(match operation {
        Operation::AtomicWeight => format!("atomic-weight {result}"),
        Operation::Birthday => format!("birthday {result}"),
        Operation::CanonicalForm => "canonical".into(),
        Operation::Cool => format!("cool {others} gives {result}"),
        Operation::Freeze => format!("freeze gives {result}"),
        Operation::Heat => format!("heat {others} gives {result}"),
        Operation::LeftStop => format!("left-stop {result}"),
        Operation::Mean => format!("mean {result}"),
        Operation::NortonProduct => format!("norton-product {others} gives {result}"),
        Operation::Overheat => format!("overheat {others} gives {result}"),
        Operation::RightStop => format!("right-stop {result}"),
        Operation::Temperature => format!("temperature {result}"),
        _ => return None,
    })
}
