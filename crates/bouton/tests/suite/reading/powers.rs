//! Powers in the rows of a board.

use bouton::{Evaluate, Expression, Settings};

use super::positions::{mistake, with_rules};
use crate::support::position;

fn spelt(text: &str) -> String {
    position(text).to_string()
}

#[test]
fn a_power_is_its_cells_written_out() {
    for (short, long) in [
        ("clobber (xo)^25", "clobber 1x50"),
        ("toads T^3..F^3", "toads TTT..FFF"),
        ("toads t^0.^02f^1", "toads ..F"),
        ("clobber ((xo)^2.)^2(x)", "clobber xoxo.xoxo.x"),
        ("amazons x.^3/(.#)^2|.^3o", "amazons x.../.#.#/...o"),
        ("domineering .^64/.^64", "domineering 2x64"),
        ("hex x.^2/.^3", "hex x../..."),
        ("col (xo)^2", "col xoxo/"),
        ("snort x^2.", "snort xx."),
        ("node-kayles .^5", "node-kayles 1x5"),
        ("toppling-dominoes xo^2x", "toppling-dominoes xoox"),
        ("animal x^3/x.^2 .^3/.^3", "animal xxx/x.. 2x3"),
        ("(clobber (xo)^2) - (toads T^2. + nogo (.)^3)", "clobber xoxo - toads TT. - nogo 1x3"),
        ("2*(clobber (ox)^2)", "clobber oxox + clobber oxox"),
    ] {
        assert_eq!(spelt(short), spelt(long), "{short}");
    }
}

#[test]
fn powers_among_braces_and_operations() {
    let value = |text: &str| {
        let expression: Expression = text.parse().unwrap();
        Evaluate::new(&expression).run(&Settings::new()).unwrap().to_string()
    };
    // Three, two and four dominoes of Right's fit in these rows.
    assert_eq!(value("Mean(domineering (..)^3)"), "-3");
    assert_eq!(value("(domineering (.^2)^2).Mean + ^"), "-2^");
    assert_eq!(value("{domineering (..)^4, domineering .^8|domineering (..)^2}"), "-3");
}

#[test]
fn powers_in_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "x .^3 // a comment\n(..)^2\n").unwrap();
    for game in ["nogo", "snort"] {
        assert_eq!(spelt(&format!("{game} @{}", file.path().display())), format!("{game} x.../...."));
    }
}

#[test]
fn a_caret_or_a_digit_may_be_a_symbol() {
    for (rules, board, cells) in [
        ("left ^. -> .^", "^^.^", "^^.^"),
        ("left ^. -> .^", "^^3.^2", "^^^.."),
        ("left 10 -> 01", "(1^3)0", "1110"),
        ("left 10 -> 01", "1^10", "1111111111"),
        ("left x^3 -> ..x", "x^3", "x^3"),
        ("left x^3 -> ..x", "(x)^3(^3)^2", "xxx^3^3"),
        ("left x(^)3 -> .(_)x", "x^3(x^)^2", "x^3x^x^"),
    ] {
        let found = with_rules(rules, board, spelt);
        assert_eq!(found.rsplit(' ').next(), Some(cells), "{rules}: {board}");
    }
}

#[test]
fn a_bad_power_is_pointed_at() {
    for (text, cause, place) in [
        ("clobber x(xo)^64", "limit of 128 cells", "(xo)^64"),
        ("clobber x^100/o^100", "limit of 128 cells", "o^100"),
        ("clobber o(x^9)^99999999999999999999999", "limit of 128 cells", "(x^9)^99999999999999999999999"),
        ("clobber ()^99999999999999999999999", "at least one row", "()^99999999999999999999999"),
        ("clobber (xo)^", "a count after it", "^"),
        ("clobber x^-1", "a count after it", "^"),
        ("clobber x^2^3", "cells before it", "^"),
        ("clobber (xo/ox)^2", "never closed", "("),
        ("clobber xo)^2", "closes nothing", ")"),
        ("clobber (xq)^0x", "no symbol of clobber", "q"),
        ("clobber x^3/o^2", "row 2 has 2 cells", "o^2"),
        ("nogo .^3x^2o.^0", "the group at f1", "o"),
        ("clobber(xo)^2", "a space parts", "clobber"),
    ] {
        let found = mistake(text);
        let column = text.rfind(place).unwrap();
        let pointer = format!("    {}{}", " ".repeat(column), "^".repeat(place.len()));
        assert!(found.contains(cause) && found.lines().any(|line| line == pointer), "{text}: {found}");
    }
}
