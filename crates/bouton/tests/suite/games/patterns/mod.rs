//! Rules with classes, edges, runs and goals, against a plain interpreter and published results.

mod lemmas;
mod published;
mod random;

use std::collections::BTreeSet;

use bouton::{HeldRules, Move, Play, Player, Position, Settings, Solve};
use fastrand::Rng;

use crate::brute::patterns::{Board, Interpreter, spell};

fn position(rules: &str, board: &str) -> Position {
    HeldRules::new("r", rules)
        .read(&format!("@r {board}/"))
        .unwrap_or_else(|error| panic!("{error}\n{rules}"))
}

/// Holds the verdicts on every first move, for both starters, to the interpreter's. It gives the lemmas that the proof used,
/// unless the game is too large for the interpreter.
fn compare(rules: &str, start: &Board) -> Option<Vec<String>> {
    let plain = Interpreter::new(rules);
    let winners = plain.solve(&[(start.clone(), 0), (start.clone(), 1)], 700)?;
    let place = format!("{}\n{rules}", spell(start));
    let opening = position(rules, &spell(start));
    let answer = Solve::new(&opening).all_moves(true).run(&Settings::new());
    let answer = answer.unwrap_or_else(|error| panic!("{error}\n{place}"));
    for starter in Player::BOTH {
        let verdict = answer.verdict(starter).unwrap();
        let turn = (start.clone(), starter as usize);
        assert_eq!(verdict.winner(), winners[&turn], "{starter} starts on {place}");
        let expected = |winner| -> BTreeSet<String> {
            let options = plain
                .options(&turn)
                .into_iter()
                .filter(|after| winners[&(after.clone(), 1 - turn.1)] == winner);
            options.map(|after| position(rules, &spell(&after)).to_string()).collect()
        };
        let after = |played: &Move| opening.after(played).to_string();
        let winning: BTreeSet<String> = verdict.winning_moves().unwrap().iter().map(after).collect();
        assert_eq!(winning, expected(Some(starter)), "{starter} starts on {place}");
        if let Some(drawing) = verdict.drawing_moves() {
            assert_eq!(drawing.into_iter().map(after).collect::<BTreeSet<_>>(), expected(None), "{place}");
        }
    }
    Some(answer.proof().unwrap().report().lemmas().into_iter().map(String::from).collect())
}

#[test]
fn random_rules() {
    let mut random = Rng::with_seed(17);
    let mut compared = 0;
    for _ in 0..random::cases(250) {
        let rules = random::rules(&mut random);
        let start = random::board(&mut random, &rules);
        compared += usize::from(compare(&rules, &start).is_some());
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn random_placing_games() {
    let mut random = Rng::with_seed(4);
    let mut lemmas = BTreeSet::new();
    for _ in 0..random::cases(120) {
        let (rules, start) = random::placing(&mut random);
        lemmas.extend(compare(&rules, &start).unwrap_or_default());
    }
    assert_eq!(Vec::from_iter(lemmas), ["erdos-selfridge", "follow-up", "live-sets", "pairs"]);
}

#[test]
fn moves_are_named_by_the_cells_that_change() {
    let moves = |rules, text| Play::new(position(rules, text), Player::Left, false).moves().unwrap();
    assert_eq!(moves("both .(.)q -> q(_). eight-directions", "../.q"), ["b2-a1", "b2-b1", "b2-a2"]);
    assert_eq!(moves("left .+ -> x_\nleft .+ -> o_\nleft . -> _", ".."), ["b1=o", "b1=x", "pass"]);
}

#[test]
fn bad_patterns_are_pointed_at() {
    for (rules, expected) in [
        ("left _ -> x", "r:1:6: the pattern needs a cell that must lie on the board"),
        ("left x_ -> .x", "r:1:13: this cell may lie off the board"),
        ("left x{.+} -> .x", "r:1:16: this cell may lie off the board"),
        ("left x+ -> .+", "r:1:13: on the right stands a symbol"),
        ("left x. -> {xo}.", "r:1:12: on the right stands a symbol"),
        ("left x(.) -> ..", "r:1:15: a run is in round brackets on both sides"),
        ("left x(..) -> x(_)", "r:1:7: a run is one cell"),
        ("left x{.o -> x.", "r:1:7: a `}` is missing"),
        ("left x{} -> x.", "r:1:8: a symbol is a printable"),
        ("left x(.)/.. -> x(_)/..", "r:1:6: a pattern with a run is one row or one column"),
        ("left x(.)(o)(.) -> x(_)(_)(_)", "r:1:6: the pattern passes the limit of 2 runs"),
        ("left . -> x\nleft wins x/x diagonal", "r:2:15: `diagonal` needs a pattern of one row"),
        ("left . -> x\nleft wins xxx eight-direction", "r:2:15: `eight-direction` follows the rule"),
        ("left . -> x\nleft wins", "r:2:10: expected one pattern here"),
        ("left . -> x\nstuck drawn", "r:2:7: `stuck` is followed by one of"),
        ("left . -> x\nstuck wins\nstuck draws", "r:3:1: the rules already have a line `stuck`"),
        ("left wins xxx", "holds no rule"),
        ("left abcdefghijklmno+ -> abcdefghijklmno_", "r:1:1: this line passes the limit of 15 symbols"),
    ] {
        let found = HeldRules::new("r", rules).mistake().expect(rules).to_string();
        assert!(found.contains(expected), "{rules}: {found}");
    }
}

#[test]
fn too_many_expansions_are_refused_with_the_rule() {
    let rules = "left x(.)o(.)x -> x(_).(_)x";
    assert!(HeldRules::new("r", rules).read("@r 1x12").is_ok());
    let error = HeldRules::new("r", rules).read("@r 1x128").unwrap_err().to_string();
    assert!(error.contains(&format!("the rule `{rules}` on line 1 passes the limit")), "{error}");
}

#[test]
fn words_that_became_keywords_are_still_patterns_before_an_arrow() {
    assert_eq!(
        Play::new(position("left wins -> lose", "wins"), Player::Left, false).moves().unwrap().len(),
        1
    );
}
