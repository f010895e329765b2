//! The test files of MCGS.

mod boards;

use std::path::Path;

use bouton::{Batch, Settings, TestCase};

use crate::support::data;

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
        [chess] (1 0) [nimber] 1 {B win}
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
        "10 lacks the game [chess]",
        "11 failed",
        "11 passed",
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
fn thermographs_are_compared_by_their_corners() {
    let text = "[switch_game] (2, 1) {
        thermograph L: (3, -1) (3/2, 1/2) R: (0, -1) (1, 0) (3/2, 1/2) (3/2, 7),
        thermograph L: (3, -1) (3/2, 1/2) R: (1, -1) (1, 0) (3/2, 1/2)}";
    let walls = "1 L: (2, -1) (3/2, -1/2) R: (1, -1) (3/2, -1/2)";
    assert_eq!(results_of("[dyadic_rational] 3/2 {thermograph}").unwrap(), [walls]);
    assert_eq!(results_of(text).unwrap(), ["1 passed", "1 failed"]);
    for walls in ["L: (0, -1)", "L: R: (0, -1)", "L: (1/3, -1) R: (0, -1)", "L: (0, -1) R: (0, -1) x"] {
        assert!(results_of(&format!("{{thermograph {walls}}}")).is_err(), "{walls}");
    }
}

#[test]
fn numbers_and_heaps_name_their_moves() {
    // An impartial integer is *1 if it is odd. So 1/2 is *2, 3/4 has the options 1/2 and 1, and ^ has 0 and *.
    for (games, command, answer) in [
        ("[integer_game] 2 -1", "winning moves B", "0:INT"),
        ("[integer_game] 2 -1", "winning moves W", "None"),
        ("[dyadic_rational] -1/2", "winning moves W", "INC"),
        ("[switch_game] (1, -1) [dyadic_rational] 1/2", "winning moves B", "0:SWITCH_L"),
        ("[switch_game] (1, -1)", "winning moves W", "SWITCH_R"),
        ("[up_star] (1 *)", "winning moves B", "0"),
        ("[up_star] (-1 *) *", "winning moves W", "0:0*"),
        ("[up_star] 3 -4", "winning moves W", "0:2*"),
        ("[nimber] 2 7", "winning moves N", "1:*2"),
        ("[kayles] 5", "winning moves N", "1-2-2"),
        ("[kayles] 2 0", "winning moves W", "0:2-0-0"),
        ("[kayles] 1000", "N", "*"),
        ("[impartial integer_game] -5", "winning moves B", "INT"),
        ("[impartial dyadic_rational] 1/2", "N", "*2"),
        ("[impartial dyadic_rational] 3/4", "N", "0"),
        ("[impartial dyadic_rational] 1/2", "winning moves W", "DEC"),
        ("[impartial switch_game] (2, 2)", "winning moves N", "SWITCH_L SWITCH_R"),
        ("[impartial switch_game] (3, -2)", "winning moves B", "SWITCH_R"),
        ("[impartial up_star] 1 [nimber] 1", "winning moves N", "0:0*"),
        ("[impartial up_star] (2 *)", "N", "*"),
    ] {
        assert_eq!(
            results_of(&format!("{games} {{{command}}}")).unwrap(),
            [format!("1 {answer}")],
            "{games}"
        );
    }
}

#[test]
fn boards_at_the_limits() {
    let long = format!("[gen_toads] 1,1,1,0:X{} {{B}}", ".".repeat(128));
    for (text, result) in [
        (&long[..], "1 lacks boards of more than 128 cells"),
        ("[gen_toads] 1,4000000000,4000000000,1:XOOOOOOOOOOOO. {B}", "1 loss"),
        ("[gen_toads] 9,9,0,0:X... 1,1,1,1: [sheep] () [gen_king_dirt] 1,1,0: [fission] () {B}", "1 loss"),
        ("[gen_king_dirt] 4000000000,0,1:. {winning moves B}", "1 a1_X"),
        ("[sheep] (-50, 0) {W}", "1 win"),
    ] {
        assert_eq!(results_of(text).unwrap(), [result], "{text}");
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
        ("[toppling_dominoes] XO.X {B}", ":1:23: `.` is no symbol"),
        ("[elephants] X.|.O {B}", ":1:15: `|` is no symbol"),
        ("[impartial nogo_1xn] .XO {N}", ":1:24: the group at c1 has no liberty"),
        ("[gen_toads] X.O {B}", ":1:13: expected 4 numbers"),
        ("[gen_toads] 1,-1,0,0:X.O {B}", ":1:15: expected 4 numbers"),
        ("[gen_toads] 2,1,0,0:X.O {B}", ":1:13: these numbers are out of range"),
        ("[gen_king_dirt] 1,1,2:X.O {B}", ":1:17: these numbers are out of range"),
        ("[sheep] (0 51) {B}", ":1:12: expected a herd from -50 to 50"),
        ("[sheep] (0 2|0) {B}", ":1:14: the board is ragged"),
        ("[impartial nimber] 1 [sheep] 2,0 {N}", ":1:35: `N` needs"),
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
