//! Boards that fall to a cut into pieces that mirror each other.

use bouton::{Answer, Player, Settings, Solve};

use super::Dominoes;
use crate::support::{position, solve};

fn is_by_cut_and_mirror(answer: &Answer) -> bool {
    answer.nodes() == 0 && answer.proof().unwrap().report().lemmas() == ["cut", "mirror"]
}

#[test]
fn an_even_number_of_squares_in_a_row_needs_no_search() {
    for side in 2..=8 {
        let lengths = (2 * side..=128 / side).step_by(2 * side);
        // Smaller boards are given their values.
        for length in lengths.filter(|length| side * length > 13) {
            for (size, outcome) in [(format!("{side}x{length}"), "R"), (format!("{length}x{side}"), "L")] {
                let answer = solve(&format!("domineering {size}"));
                assert_eq!(answer.outcome().unwrap().to_string(), outcome, "{size}");
                assert!(is_by_cut_and_mirror(&answer), "{size}");
            }
        }
    }
}

#[test]
fn other_rules_are_cut_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trominoes.rules");
    std::fs::write(&path, "left ././. -> #/#/#\nright ... -> ###").unwrap();
    let board = position(&format!("@{} 7x14", path.display()));
    let answer = Solve::new(&board).first(Player::Left).run(&Settings::new()).unwrap();
    assert_eq!(answer.verdict(Player::Left).unwrap().winner(), Some(Player::Right));
    assert!(is_by_cut_and_mirror(&answer));
}

/// A piece with holes above its transpose, perhaps flipped, and perhaps with a few cells changed.
fn nearly_mirrored(random: &mut fastrand::Rng) -> Vec<(u32, u32)> {
    let (rows, cols) = random.choice([(3, 3), (3, 4), (4, 3), (2, 5), (5, 2)]).unwrap();
    let piece: Vec<(u32, u32)> =
        itertools::iproduct!(0..rows, 0..cols).filter(|_| random.u8(..8) > 0).collect();
    let is_flipped = random.bool();
    let image = |&(row, col): &(u32, u32)| (rows + if is_flipped { cols - 1 - col } else { col }, row);
    let mut cells: Vec<(u32, u32)> = piece.iter().map(image).chain(piece.iter().copied()).collect();
    let row = random.u32(..6);
    let col = random.u32(..4);
    match random.u8(..4) {
        0 => cells.retain(|&cell| cell != (row, col)),
        1 => cells.extend([(row, col), (row + 1, col)]),
        _ => {}
    }
    cells
}

#[test]
fn boards_with_holes_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(1901);
    let mut exact = Dominoes::default();
    let mut by_cut = [0, 0];
    for _ in 0..200 {
        let is_turned = random.bool();
        let bit = |(row, col): (u32, u32)| 1u64 << if is_turned { 8 * col + row } else { 8 * row + col };
        let empty = nearly_mirrored(&mut random).into_iter().fold(0, |set, cell| set | bit(cell));
        let board = position(&Dominoes::spell(empty));
        for starter in Player::BOTH {
            let answer = Solve::new(&board).first(starter).run(&Settings::new()).unwrap();
            let wins = exact.mover_wins(empty, starter == Player::Left);
            assert_eq!(answer.verdict(starter).unwrap().winner() == Some(starter), wins, "{board}");
            by_cut[usize::from(wins)] += usize::from(is_by_cut_and_mirror(&answer));
        }
    }
    assert!(by_cut.iter().all(|&count| count >= 10), "{by_cut:?}");
}
