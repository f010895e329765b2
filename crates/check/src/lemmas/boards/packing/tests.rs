//! Any areas that the verification lets pass must give a true verdict, whoever found them.

use super::*;
use crate::error::Error;
use crate::meaning::board::Board;

fn grid(rows: usize, cols: usize, empty: u64) -> Grid<u64> {
    let mut board = Board::walls(rows, cols).unwrap();
    board.put(empty.into(), 1);
    Grid::of(&board)
}

fn left_wins_moving_second(grid: &Grid<u64>, empty: u64) -> bool {
    let cells = |set: u64| (0..64).map(|cell| 1u64 << cell).filter(move |cell| cell & set != 0);
    cells(empty & grid.left(empty)).all(|cell| {
        let rest = empty & !(cell | cell << 1);
        cells(grid.tops(rest)).any(|top| left_wins_moving_second(grid, rest & !grid.dominoes(top)))
    })
}

#[test]
fn the_recipe_passes_and_is_right_on_every_small_board() {
    for (rows, cols) in [(4, 3), (3, 4), (6, 2), (1, 5), (5, 1)] {
        for empty in 0..1 << (rows * cols) {
            let grid = grid(rows, cols, empty);
            assert!(!outlasts(&grid).unwrap() || left_wins_moving_second(&grid, empty), "{empty:b}");
        }
    }
}

#[test]
fn areas_taken_at_random_are_refused_or_right() {
    let mut seed = 1u64;
    let mut random = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        seed >> 48
    };
    let mut wins = 0;
    for _ in 0..200_000 {
        let grid = grid(4, 4, random() | random());
        let mut sparse = || random() & random() & random() & random();
        let areas = Areas { safe: sparse(), blocks: sparse() & sparse(), others: sparse() };
        let shifts = Shifts { above: sparse() & sparse(), below: sparse() & sparse() };
        let Ok((mut counts, taken)) = count_areas(&grid, &areas) else { continue };
        counts.grades = count_shifts(&grid, areas.safe, taken, &shifts).unwrap_or_default();
        if grid.exposed.count() <= counts.potential(1) + 1 {
            wins += 1;
            assert!(left_wins_moving_second(&grid, grid.empty), "{:b}", grid.empty);
        }
    }
    assert!(wins > 20, "only {wins} packings were put to the test");
}

#[test]
fn each_condition_on_areas_is_verified() {
    let fault = |grid: &Grid<u64>, safe, blocks, others| {
        Error::from(count_areas(grid, &Areas { safe, blocks, others }).err().unwrap()).to_string()
    };
    let open = grid(3, 4, 0xfff);
    assert!(fault(&open, 0, 0, 1 << 8).contains("not empty"));
    assert!(fault(&open, 0, 1 << 3, 0).contains("not empty"));
    assert!(fault(&open, 0, 0, 1 | 1 << 4).contains("overlap"));
    assert!(fault(&open, 0, 1, 2).contains("overlap"));
    assert!(fault(&open, 1, 0, 0).contains("is exposed"));
    assert!(fault(&open, 0, 2, 0).contains("no wall"));
    assert!(fault(&open, 0, 1 | 1 << 6, 0).contains("side by side"));
    assert!(fault(&grid(2, 1, 3), 0, 0, 1).contains("no exposed cell"));
}

#[test]
fn each_condition_on_shifts_is_verified() {
    // Safe dominoes in the first and the last column, between two open rows.
    let grid = grid(4, 3, 0b111_101_101_111);
    let safe = 1 << 3 | 1 << 5;
    let count = |taken, above, below| count_shifts(&grid, safe, taken, &Shifts { above, below });
    let taken = grid.dominoes(safe);
    let fault = |taken, above, below| Error::from(count(taken, above, below).unwrap_err()).to_string();
    assert_eq!(count(taken, 1, 1 << 11).unwrap(), [2, 0, 0]);
    assert!(fault(taken, 2, 0).contains("no safe domino"));
    assert!(fault(taken, 0, 1 << 10).contains("no safe domino"));
    assert!(fault(taken, 1, 1 << 9).contains("two shifts"));
    assert!(fault(taken | 1, 1, 0).contains("in an area"));
    assert!(fault(taken | 2, 1, 0).contains("beside an area"));
}
