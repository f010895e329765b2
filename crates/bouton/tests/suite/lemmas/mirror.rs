//! The mirror lemma: that the solver finds it, and that the checker accepts it only where it is true.

use bouton::{Player, ProofFormat, Settings, Solve};
use proptest::prelude::*;

use crate::brute::{self, Game};
use crate::support::generate;
use crate::support::{position, seeded, solve};

/// The lines of a proof that define the rulesets of a position, if it can be solved.
fn definitions(text: &str) -> Option<String> {
    let settings = Settings::new().proof(Some(ProofFormat::Text));
    let answer = Solve::new(&position(text)).first(Player::Left).run(&settings).ok()?;
    let proof = String::from_utf8(answer.proof()?.bytes().into()).unwrap();
    let defines = |line: &&str| ["rules", "map", "weights"].iter().any(|word| line.starts_with(word));
    Some(proof.lines().filter(defines).map(|line| format!("{line}\n")).collect())
}

/// A proof that Left, starting, loses by the mirror strategy.
fn by_mirror(text: &str, definitions: &str) -> String {
    format!(
        "bouton-proof 1\nposition {}\nplay normal\nclaim left starts, right wins\n{definitions}\
         lemmas mirror\nsteps\n1 prove mirror\nend\n",
        position(text)
    )
}

fn accepts(proof: &str) -> bool {
    bouton::check(proof.as_bytes()).is_ok()
}

#[test]
fn large_boards_are_proved_by_mirroring_alone() {
    for (text, outcome) in [
        ("cram 8x8", "P"),
        ("cram 10x11", "N"),
        ("cram ...../...../..#../...../.....", "P"),
        ("clobber 6x6 - clobber 6x6", "P"),
        ("domineering 9x11 + domineering 11x9", "P"),
        (
            "domineering 9x9 - domineering ........./........./........./........./........./........./........./........./.........",
            "P",
        ),
    ] {
        let answer = solve(text);
        assert_eq!(answer.outcome().unwrap().to_string(), outcome, "{text}");
        assert_eq!(
            (answer.proof().unwrap().report().lemmas(), answer.nodes()),
            (vec!["mirror"], 0),
            "{text}"
        );
    }
}

#[test]
fn a_mirrored_board_drops_out_of_a_sum() {
    assert_eq!(solve("cram 10x10 + domineering 3x4").outcome(), solve("domineering 3x4").outcome());
    assert_eq!(
        solve("cram 10x10 + nim 3").verdict(Player::Left).unwrap().winning_move().unwrap().name(),
        "2:3->0"
    );
}

#[test]
fn on_every_small_cram_board_the_lemma_is_true() {
    let rules = brute::built_in("cram");
    let definitions = definitions("cram 1x1").unwrap();
    let mut accepted = 0;
    for (rows, cols) in [(1u32, 8u32), (2, 5), (3, 3), (3, 4)] {
        for walls in 0..1u32 << (rows * cols) {
            let row = |row: u32| {
                (0..cols).map(|col| ['.', '#'][(walls >> (row * cols + col) & 1) as usize]).collect()
            };
            let board = (0..rows).map(row).collect::<Vec<String>>().join("/");
            if accepts(&by_mirror(&format!("cram {board}"), &definitions)) {
                let sum = vec![Game::Board(rules.clone(), brute::grid(&board))];
                assert_eq!(brute::label(&sum, false)[&(sum, 0)], Some(false), "{board}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn misuse_is_rejected() {
    let proof = |text: &str| by_mirror(text, &definitions(text).unwrap());
    let sound = proof("cram 2x4");
    assert!(accepts(&sound));
    let without =
        |word: &str| sound.lines().filter(|line| !line.starts_with(word)).collect::<Vec<_>>().join("\n");
    for (proof, reason) in [
        (proof("cram 2x3"), "no mirror image"),
        (proof("cram 3x3"), "no mirror image"),
        (proof("domineering 2x2"), "no mirror image"),
        (proof("domineering 2x4"), "no mirror image"),
        (proof("clobber xo"), "no mirror image"),
        (proof("domineering 1x2 + domineering 1x2"), "no mirror image"),
        (proof("nim 2 2 2"), "no mirror image"),
        (sound.replace("right wins", "left wins"), "moving second"),
        (sound.replace("normal", "misere"), "convention"),
        (without("weights"), "play ends"),
        (without("lemmas"), "does not name"),
        (without("map"), "no mirror image"),
    ] {
        let error = bouton::check(proof.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}\n{proof}");
    }
}

/// A quarter turn exchanges the players' rules and moves every domino off itself, but does not undo itself.
#[test]
fn a_quarter_turn_is_no_mirror() {
    assert!(!accepts(&by_mirror("domineering 4x4", &definitions("domineering 2x2").unwrap())));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn under_random_rules_the_lemma_is_true_and_the_solver_finds_it(
        (file, rules) in generate::rules_file(), half in generate::board(5, "xxoo...#"), swap: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("random.rules");
        std::fs::write(&path, &file).unwrap();
        let known = |c: char| rules.iter().flatten().any(|(from, _)| from.concat().contains(&(c as u8)));
        let other = |c| match c { 'x' if swap => 'o', 'o' if swap => 'x', c => c };
        let board = format!("{half}/{}", half.chars().rev().map(other).collect::<String>());
        let board: String = board.chars().map(|c| if "xo".contains(c) && !known(c) { '.' } else { c }).collect();
        let text = format!("@{} {board}", path.display());
        if definitions(&text).is_some_and(|definitions| accepts(&by_mirror(&text, &definitions))) {
            let sum = vec![Game::Board(rules.into(), brute::grid(&board))];
            prop_assert_eq!(brute::label(&sum, false)[&(sum, 0)], Some(false));
            prop_assert!(solve(&text).nodes() == 0 || !position(&text).always_ends());
        }
    }
}
