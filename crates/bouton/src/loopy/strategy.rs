//! Comparing one side of two games, and the steps that prove the relation.

use std::cmp::Ordering;

use bouton_core::base::{Limited, Meter, Player, hashed};
use bouton_core::proof::{word, write_number};
use foldhash::HashMap;

use super::graph::Graph;
use super::order::{Order, Side, Turn};

/// How a side of G compares with that of H; none if they are confused. It adds the two strategies to `steps`, and
/// charges the meter for them.
pub fn compare(
    side: Side,
    [g, h]: [&Graph; 2],
    mut steps: Option<&mut Vec<u8>>,
    meter: &mut Meter,
) -> Limited<Option<Ordering>> {
    let mut holds = Vec::new();
    for [g, h] in [[g, h], [h, g]] {
        let mut order = Order::new(side, meter.budget());
        let opening = Turn { g: order.add(g)?, h: order.add(h)?, mover: Player::Right };
        holds.push(order.verdict(opening)?.winner == Player::Left);
        if let Some(steps) = &mut steps {
            let length = steps.len();
            write_rows(&mut order, opening, steps)?;
            meter.charge(steps.len() - length)?;
        }
    }
    Ok(match holds[..] {
        [true, true] => Some(Ordering::Equal),
        [true, false] => Some(Ordering::Greater),
        [false, true] => Some(Ordering::Less),
        _ => None,
    })
}

/// A row for each turn that the winner's strategy reaches, in the order in which they are first cited.
fn write_rows(order: &mut Order, opening: Turn, steps: &mut Vec<u8>) -> Limited<()> {
    let mut turns = vec![opening];
    let mut rows = HashMap::default();
    rows.insert(opening, 1);
    let mut written = 0;
    while let Some(&turn) = turns.get(written) {
        written += 1;
        let verdict = order.verdict(turn)?;
        let next: Vec<Turn> = if verdict.winner == turn.mover {
            steps.push(word::WINS);
            write_number(steps, verdict.best as usize);
            order.after(turn, verdict.best as usize).into_iter().collect()
        } else {
            let all: Vec<Turn> = (0..).map_while(|index| order.after(turn, index)).collect();
            steps.push(word::LOSES);
            write_number(steps, all.len());
            all
        };
        order.meter.charge(hashed::<(Turn, usize)>() + 4 * next.len())?;
        for after in next {
            let row = *rows.entry(after).or_insert(turns.len() + 1);
            turns.extend((row > turns.len()).then_some(after));
            write_number(steps, row);
        }
    }
    Ok(())
}
