//! Both searches against a brute force. Only large boards reach the guided search by themselves, so it is switched on here.

use std::collections::HashMap;

use bouton_core::base::Settings;
use bouton_core::game::{Head, Term};
use bouton_core::state::{Board, cells, first_cells};

use super::*;
use crate::boards::domineering::RULES;
use crate::boards::domineering::learned::fitting::Chance;

/// Whether the vertical or the horizontal player wins moving first.
fn wins(grid: Grid, empty: u128, vertical: bool, known: &mut HashMap<(u128, bool), bool>) -> bool {
    if let Some(&wins) = known.get(&(empty, vertical)) {
        return wins;
    }
    let step = if vertical { grid.cols() } else { 1 };
    let fits = |&cell: &u32| empty >> (cell + step) & 1 == 1 && (vertical || (cell + 1) % grid.cols() != 0);
    let mut moves = cells(empty).filter(fits);
    let result = moves.any(|cell| !wins(grid, empty ^ 1 << cell ^ 1 << (cell + step), !vertical, known));
    known.insert((empty, vertical), result);
    result
}

#[test]
fn both_searches_agree_with_a_brute_force() {
    let mut chance = Chance::new(1901);
    let budget = Settings::new().budget(Arc::default());
    let head = Head::new(&[Term::shared(RULES.clone(), Board::new(Grid::new(1, 1).unwrap()))], false);
    let mut search = Search::new(&head, true, &budget).unwrap();
    let mut searched = [0; 2];
    for _ in 0..60 {
        let grid = Grid::new(5, 5 + chance.below(2)).unwrap();
        let mut empty = first_cells(grid.area());
        while empty.count_ones() > 24 {
            empty &= !(1 << chance.below(grid.area() as usize));
        }
        let mut known = HashMap::new();
        for (is_guided, side) in itertools::iproduct!([false, true], 0..2) {
            let rules = Ruleset { place: 0, negated: false };
            let mut engine = Engine::<u64>::new(grid, rules, Tables::new(grid, &budget).unwrap(), &budget);
            engine.stages.is_guided = is_guided;
            // With small regions the cuts leave something to search.
            engine.allow(chance.below(5) as u32);
            let seen = if side == 0 { empty } else { grid.transpose(empty) };
            let finding = engine.decide(&mut search, side, seen, true).unwrap().unwrap();
            assert_eq!(finding.wins, wins(grid, empty, side == 0, &mut known), "{grid:?} {empty:b} {side}");
            searched[usize::from(is_guided)] += engine.stages.effort;
        }
    }
    assert!(searched.iter().all(|&effort| effort > 1000), "{searched:?}");
}
