//! Verifying a map or weights on placed patterns.
//!
//! A map is one-to-one on placed patterns. If it takes each finite set of them into its target, and the target's into it,
//! it takes each onto its target. So it keeps the moves, the ends and the goals, and is an isomorphism of games. A map
//! that negates exchanges the players, which keeps the result of being stuck unless that names a player.
//!
//! If every placed move lowers the total weight, whatever its cells hold, play ends.

use super::lines::Stuck;
use super::placed::{Placed, PlacedRules, Test};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::rules::rewriting::maps::Map;
use crate::rules::rewriting::weights::Weights;

pub fn is_symmetry(map: &Map, rules: &PlacedRules, size: &Board, meter: &mut Meter) -> Checked<bool> {
    let image_of = |cell: u32| map.image(&Board { planes: [1 << cell, 0, 0, 0], ..*size });
    if image_of(0).cols != size.cols || map.negates && matches!(rules.stuck, Stuck::Favours(_)) {
        return Ok(false);
    }
    let cells: Vec<u32> = (0..size.cells()).map(|cell| image_of(cell).live().trailing_zeros()).collect();
    let mut pairs: Vec<(&Placed, &Placed)> = vec![(&rules.ends, &rules.ends)];
    for player in Player::BOTH {
        let target = if map.negates { player.opponent() } else { player } as usize;
        let stages = &rules.stages[player as usize];
        let verbs = rules.stages[target].iter().map(|stage| stage.wins);
        if !stages.iter().map(|stage| stage.wins).eq(verbs) {
            return Ok(false);
        }
        pairs.push((&rules.moves[player as usize], &rules.moves[target]));
        pairs.extend(
            stages.iter().zip(&rules.stages[target]).map(|(from, to)| (&from.patterns, &to.patterns)),
        );
    }
    let image = |test: &Test| Test {
        cell: cells[test.cell as usize],
        class: bits(test.class.into()).fold(0, |class, code| class | 1 << map.code(code as u8)),
        written: test.written.map(|code| map.code(code)),
    };
    for (from, to) in pairs {
        for tests in from.each() {
            meter.work(size_of_val(&tests[..]))?;
            if !to.contains(tests.iter().map(image).collect()) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

pub fn lowers(weights: &Weights, rules: &PlacedRules, size: &Board, meter: &mut Meter) -> Checked<bool> {
    let greatest_gain = |test: &Test| {
        let weigh = |code: u8| weights.of(code, test.cell / size.width(), test.cell % size.width());
        let lightest = bits(test.class.into()).map(|code| weigh(code as u8)).min()?;
        Some(weigh(test.written?) - lightest)
    };
    for tests in rules.moves.iter().flat_map(Placed::each) {
        meter.work(size_of_val(&tests[..]))?;
        if tests.iter().filter_map(greatest_gain).sum::<i64>() >= 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
