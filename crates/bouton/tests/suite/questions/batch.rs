//! Batches, and the test files of MCGS.

use std::path::Path;

use bouton::{Batch, Error, Evaluate, Expression, Limit, Settings, Solve, TestCase, check};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::generate;
use crate::support::{data, outcome, position, seeded};

proptest! {
    #![proptest_config(seeded(10))]

    /// Whatever came before, each answer is the one that the position gets alone, and its proof stands alone.
    #[test]
    fn shared_tables_change_no_answer(lines in vec((prop_oneof![generate::any_board(14), generate::mixed_sum()], 0..3), 60)) {
        let batch = Batch::new(&Settings::new());
        for ((text, _), kind) in lines {
            let position = position(&text);
            let question = Solve::new(&position).misere(kind == 1);
            let (found, proof) = if kind == 2 {
                let value = batch.evaluate(&Evaluate::new(&Expression::from(&position))).unwrap();
                (Some(value.outcome()), value.proof().cloned())
            } else {
                let answer = batch.solve(&question).unwrap();
                (answer.outcome(), answer.proof().cloned())
            };
            assert_eq!(found, question.run(&Settings::new().proof(None)).unwrap().outcome(), "{text}");
            assert_eq!(check(proof.unwrap().bytes()).unwrap().position(), position.to_string());
        }
    }
}

#[test]
fn a_limit_costs_one_question_only() {
    let batch = Batch::new(&Settings::new().memory(1 << 20));
    let solve =
        |text| batch.solve(&Solve::new(&position(text))).map(|answer| answer.outcome().unwrap().to_string());
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(matches!(solve("clobber 8x8"), Err(Error::Unknown(Limit::Memory)))));
        for text in ["clobber 2x4", "clobber 3x3", "clobber 1x12", "nogo 1x9"] {
            assert_eq!(solve(text).unwrap(), outcome(text));
        }
    });
    assert_eq!(solve("clobber 2x5").unwrap(), outcome("clobber 2x5"));
}

/// For each case its line and `passed`, `failed`, its answer if it expects none, or why it is skipped.
fn results(path: &Path) -> Result<Vec<String>, String> {
    let batch = Batch::new(&Settings::new());
    let result = |case: &TestCase| match case.position() {
        Err(lacking) => format!("{} lacks {lacking}", case.line()),
        Ok(_) => {
            let result = case.run(&batch).unwrap();
            assert!(result.proof().is_some());
            format!(
                "{} {}",
                case.line(),
                result.passed().map_or(result.found(), |ok| if ok { "passed" } else { "failed" })
            )
        }
    };
    Ok(TestCase::read(path).map_err(|error| error.to_string())?.iter().map(result).collect())
}

fn results_of(text: &str) -> Result<Vec<String>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    results(file.path())
}

#[test]
fn every_kind_of_game_and_command() {
    let text = "{version 1.7} /* a comment with '*/' and {braces}
        in it */ [clobber_1xn] XO {B win, W loss, W}
        [integer_game] -1 [dyadic_rational] (3 / 4) [switch_game] 1/2,0 [up_star] (-1 *) {B win, W}
        {B loss}
        [kayles] 5 [nimber] 1 {N 5, N 4, N}
        [impartial domineering] ..|..|.. [impartial clobber_1xn] XO {N 0}
        [elephants] X..O. [amazons] X.|#O {B}
        [nogo_1xn] ... {winning moves B 2_X, winning moves W None}
        [clobber] XO|.. [domineering] .. {winning moves W}
        [sheep] (1 0) [nimber] 1 {B win}
        [nimber] 1 {thermograph L: (0, -1) R: (0, -1), winning moves N *0}";
    let expected = [
        "2 passed",
        "2 failed",
        "2 win",
        "3 passed",
        "3 win",
        "4 passed",
        "5 passed",
        "5 failed",
        "5 *5",
        "6 passed",
        "7 win",
        "8 passed",
        "8 failed",
        "9 0:b1-a1",
        "10 lacks the game [sheep]",
        "11 lacks the command `thermograph`",
        "11 lacks the names of moves in [nimber]",
    ];
    for text in [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.to_uppercase(),
        text.to_lowercase(),
    ] {
        assert_eq!(results_of(&text).unwrap(), expected);
    }
}

#[test]
fn a_malformed_file_names_its_line_and_the_cause() {
    for (text, error) in [
        ("{version 2.0}", ":1:10: this reads version 1"),
        ("\nXO {B}", ":2:1: a game needs a section"),
        ("[clobber]\nXO|X {B}", ":2:4: the board is ragged"),
        ("[clobber] XO {B wins}", ":1:15: unknown command"),
        ("[clobber] XO {B win\nXO {W}", ":1:14: this is never closed"),
        ("[clobber] XO {N 1}", ":1:15: `N` needs a sum of impartial games"),
        ("[clobber] XO {B}\nOX", ":2:1: no command follows"),
        ("[dyadic_rational] 1/3 {B}", ":1:19: `1/3` is no game"),
        ("/* [clobber] XO {B}", ":1:1: this is never closed"),
    ] {
        let found = results_of(text).unwrap_err();
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn the_files_of_mcgs() {
    let Some(folder) = data("mcgs") else { return };
    let suites = folder.join("autotests").read_dir().unwrap();
    let files =
        suites.flat_map(|suite| suite.unwrap().path().read_dir().unwrap()).map(|file| file.unwrap().path());
    for file in files.chain([folder.join("info.test")]) {
        let results = results(&file).unwrap();
        assert!(
            !results.is_empty() && !results.iter().any(|result| result.contains("lacks")),
            "{}",
            file.display()
        );
        let failed = results.iter().any(|result| result.ends_with("failed"));
        assert_eq!(failed, file.ends_with("wrong_value.test"), "{}", file.display());
    }
}
