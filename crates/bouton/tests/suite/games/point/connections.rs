//! The lemmas about connections, on every small board.

use std::collections::HashMap;

use bouton::check;
use itertools::Itertools;

use super::Plain;

/// Whether the checker accepts these steps, which prove no claim.
fn accepts(head: &str, steps: &str) -> bool {
    check(format!("{head}steps\n{steps}\nend").as_bytes()).unwrap_err().to_string().contains("no step proves")
}

fn hex_head(rows: usize, cols: usize) -> String {
    let claim = "claim left starts, left wins\nruleset hex\nlemmas crossing dead-cells pairing";
    format!("bouton-proof 1\nposition hex {rows}x{cols}\nplay normal\n{claim}\n")
}

/// On every full board of three rows and columns or fewer, each lemma is accepted exactly when it is true: a chain
/// or a barrier wins, and a cell is dead if its colour decides nothing.
#[test]
fn crossing_and_dead_cells_on_all_small_boards() {
    for (rows, cols) in (1..=3).cartesian_product(1..=3) {
        let head = hex_head(rows, cols);
        for cells in itertools::repeat_n(*b"xo", rows * cols).multi_cartesian_product() {
            let plain = Plain::hex(cols, cells);
            let board = &plain.text[4..];
            let winner = plain.decided(&plain.cells).unwrap();
            assert_eq!(accepts(&head, &format!("1 secures +hex {board} chain 0")), winner == 0, "{board}");
            for reason in ["chain 0", "barrier"] {
                assert_eq!(
                    accepts(&head, &format!("1 secures -hex {board} {reason}")),
                    winner == 1,
                    "{board}"
                );
            }
            for cell in 0..rows * cols {
                let loser = ["-hex", "+hex"][winner];
                assert!(
                    !accepts(&head, &format!("1 secures {loser} {board} dead {cell} chain 0")),
                    "{board}"
                );
            }
        }
    }
}

/// Every `dead` and `pair` that the checker accepts on a 2x3 or 3x2 board keeps the winner, for both starters.
#[test]
fn accepted_fillings_keep_the_winner() {
    let mut accepted = 0;
    for cols in [2, 3] {
        let head = hex_head(6 / cols, cols);
        let mut known = HashMap::new();
        for cells in itertools::repeat_n(*b".xo", 6).multi_cartesian_product() {
            let plain = Plain::hex(cols, cells);
            let sets = (0..6).powerset().filter(|set| [1, 2].contains(&set.len()));
            for (set, player) in sets.cartesian_product(0..2) {
                let link = ["dead", "pair"][set.len() - 1];
                let term = ["+hex", "-hex"][player];
                let step = format!(
                    "{head}steps\n1 secures {term} {} {link} {} either 0 0",
                    &plain.text[4..],
                    set.iter().join(" ")
                );
                if check(step.as_bytes()).unwrap_err().to_string().contains("needs a branch") {
                    let mut filled = plain.cells.clone();
                    set.iter().for_each(|&cell| filled[cell] = b"xo"[player]);
                    let mut winners = |cells: &Vec<u8>| {
                        [0, 1].map(|mover| plain.winner_of(cells.clone(), mover, &mut known))
                    };
                    assert_eq!(winners(&plain.cells), winners(&filled), "{step}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 5000, "{accepted}");
}

/// However the pairs fall, on boards of up to five rows.
#[test]
fn a_cell_of_each_pair_is_a_route() {
    for rows in 1..=5 {
        let cols = rows + 1;
        let empty = Plain::hex(rows + 1, vec![b'.'; rows * (rows + 1)]);
        let triangle = (0..rows).flat_map(|row| (0..rows - row).map(move |col| (row, col)));
        let pairs = triangle.map(|(row, col)| [row * cols + col, (rows - 1 - col) * cols + rows - row]);
        for chosen in pairs.multi_cartesian_product() {
            assert!(empty.has_route(|cell| chosen.contains(&cell)), "{chosen:?}");
        }
    }
    for (rows, cols) in [(2, 3), (3, 2), (2, 2), (2, 4)] {
        let head = hex_head(rows, cols);
        let mut known = HashMap::new();
        for cells in itertools::repeat_n(*b".xo", rows * cols).multi_cartesian_product() {
            let plain = Plain::hex(cols, cells);
            for (player, term) in ["+hex", "-hex"].into_iter().enumerate() {
                let accepted = accepts(&head, &format!("1 secures {term} {} pairing", &plain.text[4..]));
                assert!(
                    !accepted || plain.winner_of(plain.cells.clone(), 1 - player, &mut known) == player,
                    "{}",
                    plain.text
                );
            }
        }
    }
}
