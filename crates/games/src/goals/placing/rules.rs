//! Whether placed patterns are the rules of a placing game. The checker's lemmas ask the same of them.

use crate::boards::language::Stuck;
use crate::boards::patterns::{Patterns, Placed, Test};

pub struct Placing {
    pub blank: u8,
    pub stones: [u8; 2],
    pub cells: Cells,
}

/// When an empty cell can be played.
#[derive(PartialEq)]
pub struct Cells {
    pub free: u128,
    /// The others that can be played, once the cell at `distance` from them holds one of the `supports`.
    pub held: u128,
    pub distance: i32,
    pub supports: u16,
}

impl Placing {
    pub fn of(game: &Patterns) -> Option<Placing> {
        let rules = &game.rules;
        if !matches!(rules.stuck, Stuck::Draws | Stuck::Favours(_)) || !rules.ends.0.is_empty() {
            return None;
        }
        let blank = game.code(b'.');
        let (left, cells) = moves(&rules.moves[0], blank)?;
        let (right, others) = moves(&rules.moves[1], blank)?;
        let stones = [left, right];
        for (stages, stone) in rules.stages.iter().zip(stones) {
            let mut tests = stages.iter().flat_map(|stage| &stage.patterns.0).flat_map(|shape| &shape.tests);
            if stages.iter().any(|stage| !stage.wins) || tests.any(|test| test.class != 1 << stone) {
                return None;
            }
        }
        let is_support = |code: u8| cells.supports >> code & 1 == 1;
        let stones_support = cells.held == 0 || is_support(left) && is_support(right) && !is_support(blank);
        (left != right && cells == others && stones_support).then_some(Placing { blank, stones, cells })
    }
}

/// A player's stone, and when she may play it.
fn moves(placed: &Placed, blank: u8) -> Option<(u8, Cells)> {
    let mut stone = None;
    let mut distance = None;
    let mut free = 0;
    let mut held_by = [0; 16];
    for shape in &placed.0 {
        let (written, kept): (Vec<Test>, Vec<Test>) =
            shape.tests.iter().partition(|test| test.written.is_some());
        let [played] = written[..] else { return None };
        if played.class != 1 << blank || *stone.get_or_insert(played.written) != played.written {
            return None;
        }
        let cells = shape.places << played.cell;
        match kept[..] {
            [] => free |= cells,
            [support] => {
                let apart = support.cell as i32 - played.cell as i32;
                if *distance.get_or_insert(apart) != apart {
                    return None;
                }
                support.codes().for_each(|code| held_by[usize::from(code)] |= cells);
            }
            _ => return None,
        }
    }
    let held_by = held_by.map(|cells: u128| cells & !free);
    let held = held_by.into_iter().max()?;
    if held_by.iter().any(|&cells| cells != 0 && cells != held) {
        return None;
    }
    let supports = (0..16).filter(|&code| held_by[code] != 0).map(|code| 1 << code).sum();
    Some((stone??, Cells { free, held, distance: distance.unwrap_or(0), supports }))
}
