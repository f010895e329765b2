//! Hex boards of more than 128 cells, and searches that are long enough to use precedents.

use bouton::{Batch, Format, Player, Settings, Solve, check};
use fastrand::Rng;

use super::positions::agrees;
use super::rejected::changes;
use super::{Plain, random_cells};
use crate::support::{outcome, position};

/// A full board, less some stones that the winner cannot do without and some of their neighbours.
fn late(rng: &mut Rng, rows: usize, cols: usize, empty: usize) -> Plain {
    let mut plain = Plain::hex(cols, random_cells(rng, rows * cols, 0));
    let winner = plain.decided(&plain.cells).unwrap();
    let mut order: Vec<usize> = (0..rows * cols).collect();
    rng.shuffle(&mut order);
    let vital = order.into_iter().find(|&cell| {
        plain.cells[cell] = b"ox"[winner];
        plain.decided(&plain.cells) != Some(winner)
    });
    let mut cells = plain.cells;
    let mut at = vital.unwrap();
    for _ in 0..empty {
        cells[at] = b'.';
        at = (at + rng.choice([1, cols - 1, cols]).unwrap()) % cells.len();
    }
    Plain::hex(cols, cells)
}

#[test]
fn late_positions_agree_with_brute_force() {
    let mut rng = Rng::with_seed(19);
    let batch = Batch::new(&Settings::new());
    for (rows, cols) in [(12, 12), (13, 13), (7, 19), (19, 8), (19, 19), (11, 11)] {
        assert!(agrees(&batch, &late(&mut rng, rows, cols, 4)));
    }
}

/// Stones that only lengthen the players' sides change nothing.
#[test]
fn a_small_board_within_a_large_one_has_the_same_winning_moves() {
    let mut rng = Rng::with_seed(13);
    for side in [12, 19] {
        let small = Plain::hex(5, random_cells(&mut rng, 25, 22));
        let margin = side - 5;
        let symbol =
            |cell: usize| match ((cell / side).checked_sub(margin), (cell % side).checked_sub(margin)) {
                (Some(row), Some(col)) => small.cells[5 * row + col],
                (Some(_), None) => b'o',
                (None, _) => b'x',
            };
        let large = Plain::hex(side, (0..side * side).map(symbol).collect());
        let [few, many] = [&small, &large].map(|plain| {
            let answer = Solve::new(&position(&plain.text)).all_moves(true).run(&Settings::new()).unwrap();
            let empty: Vec<&String> = (plain.names.iter().zip(&plain.cells))
                .filter_map(|(name, &symbol)| (symbol == b'.').then_some(name))
                .collect();
            Player::BOTH.map(|starter| {
                let moves = answer.verdict(starter).unwrap().winning_moves().unwrap();
                empty.iter().map(|&name| moves.iter().any(|won| won.name() == name)).collect::<Vec<_>>()
            })
        });
        assert_eq!(few, many, "{}", large.text);
    }
}

/// Each verdict is checked, so a precedent that is misapplied fails here.
#[test]
fn searches_with_precedents_agree_with_the_transposed_board() {
    let mut rng = Rng::with_seed(8);
    for (rows, cols) in [(6, 6), (7, 7), (6, 7)].into_iter().cycle().take(12) {
        let cells = random_cells(&mut rng, rows * cols, 32);
        let exchanged = |cell: usize| match cells[cell % rows * cols + cell / rows] {
            b'x' => b'o',
            b'o' => b'x',
            empty => empty,
        };
        let image = Plain::hex(rows, (0..rows * cols).map(exchanged).collect());
        let wins = |plain: &Plain, starter| {
            let answer =
                Solve::new(&position(&plain.text)).first(starter).all_moves(true).run(&Settings::new());
            answer.unwrap().verdict(starter).unwrap().winning_moves().unwrap().len()
        };
        assert_eq!(wins(&Plain::hex(cols, cells.clone()), Player::Left), wins(&image, Player::Right));
    }
}

#[test]
fn large_boards_are_written_drawn_and_paired() {
    assert_eq!([outcome("hex 18x19"), outcome("hex 19x7")], ["L", "R"]);
    let rows = ["x.^11"; 12].join("/");
    let column = position(&format!("hex {rows}"));
    assert_eq!(column.to_string(), format!("hex {}", ["x..........."; 12].join("/")));
    assert!(column.diagram().contains("12 x . ."));
    assert!(column.render(Format::Svg).unwrap().contains(">l<"));
}

#[test]
fn the_digest_tells_large_boards_apart() {
    let digest = |text: &str| {
        let answer = Solve::new(&position(text)).first(Player::Left).run(&Settings::new()).unwrap();
        check(answer.proof().unwrap().bytes()).unwrap().digest()
    };
    let last_stone = format!("hex {}/.^18x", [".^19"; 7].join("/"));
    assert_ne!(digest("hex 8x19"), digest("hex 19x8"));
    assert_ne!(digest("hex 8x19"), digest(&last_stone));
}

/// Left has the first column of 12x12 but for the last cell, 132. Right has cell 1.
#[test]
fn proofs_about_large_boards_are_held_to_the_position() {
    let board = format!("xo........../{}/............", ["x..........."; 10].join("/"));
    let column: u128 = (0..11).map(|row| 1 << (12 * row)).sum();
    let term = format!("+hex#1 2 {column} 2");
    let beyond = format!("+hex#1 2 {column} 1{}", "0".repeat(44));
    changes(
        &format!("hex {board}"),
        "claim left starts, left wins\nruleset hex",
        &format!("1 threatens {term} take 132 chain 0\n2 first 1 {term} by 1\n3 prove by 2"),
        &[
            ("take 132", "take 133", "does not join"),
            ("take 132", "take 144", "no cell 144"),
            ("take 132", "take 1", "the key is outside the carrier"),
            ("threatens +hex", "threatens -hex", "`crossing`"),
            (&term, &beyond, "outside the board"),
            (&term, &format!("+hex#1 2 {column} 1"), "both players"),
            (&term, &format!("+hex#1 1 {column}"), "two numbers"),
            (&term, &format!("+hex#1 2 {column} 0"), "carrier is not within"),
            (&term, &format!("+hex#1 2 {} 2", column + 4), "does not own"),
            ("2 first 1 +", "2 second 1 +", "needs the first move"),
            ("2 first 1 +", "2 first 1 -", "the other player's"),
            ("prove by 2", "prove move 0 0 by 1", "needs the first move"),
            ("prove by 2", &format!("prove leave 0 2 {} 2 by 1", column + 12), "illegal"),
            ("prove by 2", "prove stuck", "cannot be used in this game with a goal"),
            ("xo..", "xoo.", "another position"),
            ("xo..", "xo#.", "one board of `.`, `x` and `o`"),
            ("/............\n", "/...........\n", "ragged"),
            (&board, "20x20", "at most 19 rows and columns"),
            (&board, "11x11", "expected a term"),
            ("position hex", "position - hex", "no sums, negative or misère"),
            ("position hex", "position hex 12x12 + hex", "no sums, negative or misère"),
            ("position hex", "position hex 13x13 + hex", "the position's size"),
            ("normal", "misere", "no sums, negative or misère"),
        ],
    );
    changes(
        &format!("hex {board}"),
        "claim left starts, left wins\nruleset hex",
        &format!("1 threatens {term} take 132 chain 0\n2 prove last 1"),
        &[("xo..", "xoo.", "carrier is not within"), ("left starts", "right starts", "needs the first move")],
    );
}
