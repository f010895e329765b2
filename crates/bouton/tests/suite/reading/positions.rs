//! Reading positions and rules files, and answers at the limits.

use bouton::{Error, Limit, Player, Position, Progress, Settings, Solve};

use crate::support::{outcome, position, solve};

pub fn mistake(text: &str) -> String {
    match text.parse::<Position>() {
        Err(Error::Input(mistake)) => mistake.to_string(),
        other => panic!("{text}: {other:?}"),
    }
}

/// Runs `test` on the position that is `board` under the rules of this file.
pub fn with_rules<T>(file: impl AsRef<[u8]>, board: &str, test: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.rules");
    std::fs::write(&path, file).unwrap();
    test(&format!("@{} {board}", path.display()))
}

#[test]
fn spellings_of_one_position() {
    for (spellings, plain) in [
        (&["clobber 2x3", "CLOBBER xox/oxo", " Clobber  XOX|OXO ", "clobber 2X3"][..], "clobber 2x3"),
        (&["toads-and-frogs TT..FF", "toads tt..ff"], "toads TT..FF"),
        (&["nim 1 + nim 02  3"], "nim 1 2 3"),
        (&["-domineering 2x3", "- domineering .../..."], "- domineering 2x3"),
    ] {
        spellings.iter().for_each(|text| assert_eq!(position(text).to_string(), plain));
    }
}

#[test]
fn mistakes_are_pointed_at() {
    for (text, expected) in [
        ("domineerng 4x4", "did you mean `domineering`?"),
        ("chess 8x8", "the choices are"),
        (
            "domineering .../../...",
            "row 2 has 2 cells, but row 1 has 3\n    domineering .../../...\n                    ^^",
        ),
        ("domineering ..//..", "row 2 has 0 cells"),
        ("clobber xoq", "`q` is no symbol of clobber"),
        ("domineering 12x11", "limit of 128 cells"),
        ("domineering 99999999999999999999x99999999999999999999", "limit of 128 cells"),
        ("domineering 0x4", "at least one row"),
        ("domineering", "missing"),
        ("nim 3 x", "whole number"),
        ("@no-such.rules 3x3", "cannot read"),
    ] {
        assert!(mistake(text).contains(expected), "{text}: {}", mistake(text));
    }
    ["", "nim", "nim 3 -4", "nim 3 +", "domineering 2x2 2x2"]
        .into_iter()
        .for_each(|text| drop(mistake(text)));
}

#[test]
fn bad_rules_are_pointed_at() {
    for (file, expected) in [
        ("name a\nleft xo -> x", "rules:2:12: the sides of a rule differ in shape: 1x2 and 1x1"),
        ("lfet xo -> .x", "did you mean `left`?"),
        ("left xo .x", "a rule needs `->`"),
        ("left xo -> .x any-directon", "did you mean `any-direction`?"),
        ("left x/oo -> x/oo", "rules:1:8: the pattern is ragged"),
        ("left ●o -> .x", "printable ASCII"),
        ("left -> x", "expected one pattern"),
        ("// nothing\n", "holds no rule"),
        ("left abcdefghijklmnop -> ................", "limit of 15 symbols"),
    ] {
        let found = with_rules(file, "2x2", mistake);
        assert!(found.contains(expected), "{file}: {found}");
    }
}

#[test]
fn rules_files_as_people_save_them() {
    let clean = "name mine\nleft xo -> .x any-direction\nright ox -> .o any-direction\n";
    let answer =
        |file: &[u8]| with_rules(file, "xox/oxo/xo.", |text| solve(text).proof().unwrap().bytes().to_vec());
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = "\u{feff}// Clobber\r\n\r\n NAME Mine \r\nLeft\txo->.x  Any-Direction // up too\r\nRIGHT ox -> .o any-direction";
    for file in [untidy.as_bytes(), clean.replace('\n', "\r").as_bytes(), &utf16] {
        assert_eq!(answer(file), answer(clean.as_bytes()));
    }
}

#[test]
fn own_rules_never_pass_for_built_in_ones() {
    let answer = with_rules("name domineering\nleft . -> #", "2x2", solve);
    assert_eq!(answer.outcome().unwrap().to_string(), "L");
    assert_eq!(answer.proof().unwrap().report().position(), "@domineering 2x2");
}

#[test]
fn repeating_play_is_a_draw() {
    let slide = "left x. -> .x any-direction\nright o. -> .o any-direction";
    let run = |text: &str| (position(text).always_ends(), Solve::new(&position(text)).run(&Settings::new()));
    assert!(matches!(with_rules(slide, "x.#o.", run), (false, Ok(answer)) if answer.outcome().is_none()));
    // Right is stuck at once, however long Left could go on.
    assert_eq!(with_rules(slide, "x.#o", outcome), "L");
}

#[test]
fn the_largest_boards_in_every_shape() {
    assert_eq!(outcome("domineering 1x128"), "R");
    assert_eq!(outcome("domineering 128x1"), "L");
    assert_eq!(outcome("domineering 2x64 - domineering 2x64"), "P");
    assert_eq!(outcome(&format!("clobber {}xo", ".".repeat(126))), "N");
    let corner = solve(&format!("clobber {}......xo", "......../".repeat(15)));
    assert_eq!(corner.verdict(Player::Left).unwrap().winning_move().unwrap().name(), "g16-h16");
    let far = solve(&format!("toads {}T.", "#".repeat(126)));
    assert_eq!(far.verdict(Player::Left).unwrap().winning_move().unwrap().name(), "dw1-dx1");
}

#[test]
fn heaps_of_any_size() {
    let huge = format!("1{}", "0".repeat(60));
    let answer = solve(&format!("nim {huge} 5"));
    assert_eq!(answer.verdict(Player::Right).unwrap().winning_move().unwrap().name(), format!("1:{huge}->5"));
    assert_eq!(answer.nodes(), 0);
    assert_eq!(outcome(&format!("nim {huge} {huge} + domineering 3x4")), "R");
    assert_eq!(outcome(&format!("nim {huge} + clobber xoxo")), "N");
    let misere = position(&format!("nim {huge} + domineering 2x2"));
    assert!(Solve::new(&misere).misere(true).run(&Settings::new()).unwrap().proof().is_some());
}

#[test]
fn limits_give_no_verdict() {
    let hard = position("clobber 7x7");
    let progress = Progress::default();
    progress.cancel();
    for (settings, limit) in [
        (Settings::new().memory(1 << 20), Limit::Memory),
        (Settings::new().timeout(std::time::Duration::from_millis(20)), Limit::Time),
        (Settings::new().progress(&progress), Limit::Cancelled),
    ] {
        for hard in [&hard, &position("domineering 10x10")] {
            assert!(matches!(Solve::new(hard).run(&settings), Err(Error::Unknown(found)) if found == limit));
        }
    }
}
