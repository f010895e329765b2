//! The checker accepts no false connection, however it is argued.

use std::collections::HashMap;

use bouton::{ProofFormat, Settings, Solve, check};
use fastrand::Rng;
use itertools::Itertools;

use super::{Plain, random_cells};
use crate::support::position;

/// The position of a step's board in which the opponent has every other cell, and the step's player.
fn worst(plain: &Plain, term: &str, board: &str) -> (Vec<u8>, usize) {
    let player = usize::from(term.starts_with('-'));
    let cell = |symbol: u8| if symbol == b'.' || symbol == b"xo"[player] { symbol } else { b"ox"[player] };
    let cells: Vec<u8> = board.bytes().filter(|&symbol| symbol != b'/').map(cell).collect();
    assert_eq!(cells.len(), plain.cells.len());
    (cells, player)
}

/// Whether the checker accepts these steps, which prove no claim.
fn accepts(head: &str, steps: &str) -> bool {
    check(format!("{head}steps\n{steps}\nend").as_bytes()).unwrap_err().to_string().contains("no step proves")
}

/// Each word of a real step is changed in turn. If the checker still accepts the step, it must be true.
#[test]
fn changed_steps_are_rejected_or_true() {
    let (mut rng, mut counts) = (Rng::with_seed(75), [0; 2]);
    for case in 0..160 {
        let plain = match case % 2 {
            0 => Plain::hex(4, random_cells(&mut rng, 16, 12)),
            _ => Plain::random_graph(&mut rng, 12, 9),
        };
        let settings = Settings::new().proof(Some(ProofFormat::Text));
        let answer = Solve::new(&position(&plain.text)).all_moves(true).run(&settings).unwrap();
        let text = String::from_utf8_lossy(answer.proof().unwrap().bytes())
            .replace("\n   ", "")
            .replace("last", "by");
        let (head, body) = text.split_once("steps\n").unwrap();
        let (steps, mut known) =
            (body.lines().take_while(|step| !step.contains("prove")).collect_vec(), HashMap::new());
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| !step.contains("joins")) {
            for _ in 0..12 {
                let mut words = step.split(' ').map(String::from).collect_vec();
                let (at, cell) = (rng.usize(4..words.len()), rng.usize(..words[3].len()));
                // A board with less for the winner is what a forger is after; the other change is to make it pass.
                if &words[3][cell..=cell] != "/" {
                    words[3].replace_range(cell..=cell, ["#", "#", "."][rng.usize(..3)]);
                }
                match rng.usize(..4) {
                    0 => words[1] = "secures".into(),
                    1 if words[at].parse::<usize>().is_ok() => {
                        words[at] = rng.usize(..plain.cells.len()).to_string()
                    }
                    _ => {}
                }
                let accepted = accepts(head, &format!("{}\n{}", steps[..index].join("\n"), words.join(" ")));
                counts[usize::from(accepted)] += 1;
                if accepted {
                    let (cells, player) = worst(&plain, &words[2], &words[3]);
                    let mover = player ^ usize::from(words[1] == "secures");
                    assert_eq!(
                        plain.winner_of(cells, mover, &mut known),
                        player,
                        "{}: {}",
                        plain.text,
                        words.join(" ")
                    );
                }
            }
        }
    }
    assert!(counts[0] > 1000 && counts[1] > 1000, "{counts:?}");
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
            let (board, winner) = (&plain.text[4..], plain.decided(&plain.cells).unwrap());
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
        let (head, mut known) = (hex_head(6 / cols, cols), HashMap::new());
        for cells in itertools::repeat_n(*b".xo", 6).multi_cartesian_product() {
            let plain = Plain::hex(cols, cells);
            let sets = (0..6).powerset().filter(|set| [1, 2].contains(&set.len()));
            for (set, player) in sets.cartesian_product(0..2) {
                let (link, term) = (["dead", "pair"][set.len() - 1], ["+hex", "-hex"][player]);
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
        let (cols, empty) = (rows + 1, Plain::hex(rows + 1, vec![b'.'; rows * (rows + 1)]));
        let triangle = (0..rows).flat_map(|row| (0..rows - row).map(move |col| (row, col)));
        let pairs = triangle.map(|(row, col)| [row * cols + col, (rows - 1 - col) * cols + rows - row]);
        for chosen in pairs.multi_cartesian_product() {
            assert!(empty.has_route(|cell| chosen.contains(&cell)), "{chosen:?}");
        }
    }
    for (rows, cols) in [(2, 3), (3, 2), (2, 2), (2, 4)] {
        let (head, mut known) = (hex_head(rows, cols), HashMap::new());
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
