//! Chomp, against the rule as it is usually told.

use bouton_check::check;

use super::{accepted, changes, proof, rejected};

/// Every bar within three rows and three columns.
fn bars() -> Vec<Vec<usize>> {
    let triples = (1..=3).flat_map(|a| (0..=a).flat_map(move |b| (0..=b).map(move |c| [a, b, c])));
    triples.map(|rows| rows.into_iter().filter(|&length| length > 0).collect()).collect()
}

fn cells(bar: &[usize]) -> Vec<(usize, usize)> {
    (0..bar.len()).flat_map(|row| (0..bar[row]).map(move |col| (row, col))).collect()
}

fn joined(bar: &[usize], joint: &str) -> String {
    bar.iter().map(usize::to_string).collect::<Vec<_>>().join(joint)
}

#[test]
fn a_move_takes_a_cell_and_all_beyond_it() {
    for from in bars() {
        for to in bars() {
            let leaves_it = |&(row, col): &(usize, usize)| {
                cells(&from).into_iter().filter(|cell| cell.0 < row || cell.1 < col).eq(cells(&to))
            };
            let number = cells(&from)[1..].iter().position(leaves_it);
            // The difference of two bars is lost by the starter if they are the same.
            let position = format!("chomp {} - chomp {}", joined(&from, ","), joined(&to, ","));
            let name = |link: String| {
                let steps = format!("1 prove {link} mirror");
                let text = proof(
                    &position,
                    "normal",
                    "left starts, left wins",
                    "ruleset chomp\nlemmas mirror",
                    &steps,
                );
                check(text.as_bytes()).ok().and_then(|report| report.moves()[0].clone())
            };
            let expected = number.map(|number| {
                let (row, col) = cells(&from)[number + 1];
                format!("1:{}{}", char::from(b'a' + col as u8), row + 1)
            });
            assert_eq!(name(format!("leave 0 {} {}", to.len(), joined(&to, " "))), expected, "{position}");
            for index in 0..9 {
                let expected = expected.clone().filter(|_| number == Some(index));
                assert_eq!(name(format!("move 0 {index}")), expected, "{position}");
            }
        }
    }
}

#[test]
fn only_a_staircase_is_a_bar() {
    let lost = proof("chomp 1x1", "normal", "left starts, right wins", "ruleset chomp", "1 prove replies 0");
    assert_eq!(accepted(&lost).digest(), accepted(&lost.replace("1x1", "1")).digest());
    changes(
        &lost,
        &[
            ("1x1", "1x2", "reply 1 has no answer"),
            ("1x1", "1,2", "none longer"),
            ("1x1", "1,0", "none empty"),
            ("1x1", "0x3", "has rows"),
            ("1x1", "1x1001", "at most 1000"),
            ("1x1", "99999999999x1", "at most 1000"),
            ("1x1", "2 1", "joined by commas"),
        ],
    );
    let poisoned =
        proof("chomp 1", "misere", "left starts, left wins", "ruleset chomp", "1 prove leave 0 0 stuck");
    rejected(poisoned, "has rows");
}
