//! **Wythoff's table** (normal play; Sprague 1935, Grundy 1939). The nim value of two heaps is the least that no move
//! gives. In the table of all smaller pairs, the moves from a cell lead to the earlier cells of its row, its column
//! and its diagonal. So each of those lines keeps the set of its values so far.

use num_bigint::BigUint;

use crate::error::Checked;

const LARGEST_TOTAL: usize = 10_000;

/// Checks the table, row by row, and gives its last value.
pub fn last(heaps: &[BigUint], table: &[usize]) -> Checked<usize> {
    let small =
        |heap: &BigUint| usize::try_from(heap).ok().filter(|_| &heaps[0] + &heaps[1] <= LARGEST_TOTAL.into());
    let (a, b) = small(&heaps[0]).zip(small(&heaps[1])).ok_or("these heaps are too large for a table")?;
    ensure!(table.len() == (a + 1) * (b + 1), "the table does not have one value for each pair of heaps");
    // A value is at most the number of moves.
    let words = (a + b + a.min(b)) / 64 + 1;
    let [mut rows, mut columns, mut diagonals] =
        [a + 1, b + 1, a + b + 1].map(|count| vec![vec![0u64; words]; count]);
    for (cell, &value) in table.iter().enumerate() {
        let x = cell / (b + 1);
        let y = cell % (b + 1);
        let lines = [&mut rows[x], &mut columns[y], &mut diagonals[x + b - y]];
        let mut given = (0..words).map(|word| (word, lines[0][word] | lines[1][word] | lines[2][word]));
        let least = given
            .find(|&(_, bits)| bits != u64::MAX)
            .map(|(word, bits)| 64 * word + bits.trailing_ones() as usize);
        ensure!(least == Some(value), "the heaps {x} and {y} are not worth {value}");
        for line in lines {
            line[value / 64] |= 1 << (value % 64);
        }
    }
    Ok(table[table.len() - 1])
}
