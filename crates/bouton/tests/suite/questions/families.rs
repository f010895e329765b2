//! Families: the theorems on strips and on partizan subtraction, and tables that have no theorem.

use std::time::Duration;

use bouton::{
    Batch, Checker, Error, Evaluate, Family, FindFamily, FindStrategy, Format, Outcome, Player, Position,
    Settings, Solve, check_against,
};
use fastrand::Rng;
use itertools::Itertools;

use crate::support::{corpus, outcome, position, solve};

fn family(text: &str) -> Family {
    FindFamily::new(text).run(&Settings::new()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn letters(family: &Family, members: impl Iterator<Item = u64>) -> String {
    members.map(|member| family.outcome(member).map_or("?".into(), |it| it.to_string())).collect()
}

fn value(text: &str) -> String {
    let found = Evaluate::new(&text.parse().unwrap()).run(&Settings::new());
    found.unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

fn mistake<T>(result: Result<T, Error>) -> String {
    match result {
        Err(Error::Input(mistake)) => mistake.to_string(),
        _ => panic!("it is no bad input"),
    }
}

#[test]
fn strips_have_their_published_outcomes() {
    for (size, word) in [("1xN", "P(R)"), ("3xN", "LNN(R)"), ("5xN", "LRLRP(R)"), ("Nx3", "RNN(L)")] {
        let family = family(&format!("domineering {size}"));
        assert_eq!(family.proof().unwrap().report().claims(), [format!("outcomes {word} from 1")]);
        assert!(family.period().unwrap().is_proved() && family.exceptions().is_empty());
        for length in 1..8 {
            let board = format!("domineering {}", size.replace('N', &length.to_string()));
            assert_eq!(letters(&family, length..length + 1), outcome(&board), "{board}");
        }
    }
}

#[test]
fn boards_out_of_reach_are_named_and_not_claimed() {
    let family = FindFamily::new("domineering 13xN").each(Duration::ZERO).run(&Settings::new()).unwrap();
    assert_eq!(letters(&family, 1..2), "L");
    assert_eq!(letters(&family, 13..14), "?");
    let claim = &family.proof().unwrap().report().claims()[0];
    assert_eq!(claim.matches('?').count(), family.exceptions().len());
}

#[test]
fn a_long_board_follows_from_short_ones() {
    let answer = solve("domineering 3x1000001");
    assert_eq!(answer.outcome(), Some(Outcome::Right));
    assert!(answer.proof().unwrap().report().parts() > 0);
    assert_eq!(outcome("domineering 4000000000000x3"), "L");
    // The same move wins a board that can be searched, and that is shorter by whole strides.
    let played = answer.verdict(Player::Right).unwrap().winning_move().unwrap().name();
    let short = Solve::new(&position("domineering 3x9")).all_moves(true).run(&Settings::new()).unwrap();
    assert!(
        short.verdict(Player::Right).unwrap().winning_moves().unwrap().iter().any(|it| it.name() == played)
    );
    let batch = Batch::new(&Settings::new());
    assert_eq!(
        batch.solve(&Solve::new(&position("domineering 1x999"))).unwrap().outcome(),
        Some(Outcome::Right)
    );
}

#[test]
fn the_theorem_is_chosen_by_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Named.rules");
    std::fs::write(&path, "left .. -> xx\nright ./. -> o/o").unwrap();
    let turned = family(&format!("@{} 3xN", path.display()));
    assert_eq!(turned.proof().unwrap().report().claims(), ["outcomes RNN(L) from 1"]);
    assert_eq!(outcome(&format!("@{} 3x1001", path.display())), "L");

    std::fs::write(&path, "name domineering\nleft ... -> ###\nright ./. -> #/#").unwrap();
    assert!(family(&format!("@{} 1xN", path.display())).period().is_some_and(|period| !period.is_proved()));
    assert!(mistake(format!("@{} 1x1001", path.display()).parse::<Position>()).contains("128 cells"));
}

#[test]
fn nothing_but_the_winner_is_asked_of_a_long_board() {
    let settings = Settings::new();
    let long = position("domineering 3x1001");
    for message in [
        mistake("domineering 3x1001 + *".parse::<Position>()),
        mistake("-domineering 3x1001".parse::<Position>()),
        mistake("cram 3x1001".parse::<Position>()),
        mistake(Solve::new(&long).misere(true).run(&settings)),
        mistake(Solve::new(&long).all_moves(true).run(&settings)),
        mistake(Solve::new(&long.negative().unwrap()).run(&settings)),
        mistake(Evaluate::new(&(&long).into()).run(&settings)),
        mistake(FindStrategy::new(&long, Player::Left).run(&settings)),
    ] {
        assert!(message.contains("128 cells"), "{message}");
    }
}

#[test]
fn a_proof_about_a_strip_is_held_to_its_game() {
    let against = |proof: &[u8], game: &str| {
        check_against(&Checker::new(), (proof, "proof"), (game.as_bytes(), "game"), &[], &Settings::new())
            .is_ok()
    };
    let theorem = family("domineering 3xN");
    let board = solve("domineering 3x1001");
    let games =
        ["domineering 3xN", "domineering 3x1001", "domineering Nx3", "domineering 3x1002", "domineering 3x4"];
    for (place, proof) in [theorem.proof(), board.proof()].into_iter().enumerate() {
        assert_eq!(
            games.iter().positions(|game| against(proof.unwrap().bytes(), game)).collect_vec(),
            [place]
        );
    }
}

/// Whether each starter wins each heap, by the definition.
fn by_recursion(sets: &[Vec<usize>; 2], heaps: usize) -> String {
    let mut wins: Vec<[bool; 2]> = Vec::new();
    for heap in 0..heaps {
        let can_win =
            |side: usize| sets[side].iter().any(|&taken| taken <= heap && !wins[heap - taken][1 - side]);
        wins.push([can_win(0), can_win(1)]);
    }
    wins.iter()
        .map(|&[left, right]| [['P', 'R'], ['L', 'N']][usize::from(left)][usize::from(right)])
        .collect()
}

#[test]
fn partizan_subtraction_agrees_with_plain_recursion() {
    let mut random = Rng::with_seed(20);
    for _ in 0..12 {
        let sets = [0, 1].map(|_| (0..random.usize(1..3)).map(|_| random.usize(1..6)).collect_vec());
        let rule = format!("subtraction {}|{}", sets[0].iter().format(","), sets[1].iter().format(","));
        let family = family(&rule);
        let truth = by_recursion(&sets, 700);
        assert_eq!(letters(&family, 0..700), truth, "{rule}");
        for heap in [20, 650] {
            assert_eq!(outcome(&format!("{rule} {heap}")), truth[heap..=heap], "{rule} {heap}");
        }
        if family.value_period().is_some() {
            assert_eq!(family.value(60).unwrap(), value(&format!("{rule} 60")), "{rule}");
        }
    }
}

#[test]
fn a_saltus_gives_the_value_of_any_heap() {
    let family = family("subtraction 1|1,2");
    let (period, saltus) = family.value_period().unwrap();
    assert_eq!((period.start(), period.length(), period.is_proved(), saltus), (1, 1, true, "v*"));
    assert_eq!(value("subtraction 1|1,2 1000001"), "v1000000*");
    assert_eq!(value("subtraction 1|1,2 1000001 - subtraction 1|1,2 1000000"), "v*");
    assert_eq!(outcome("subtraction 1|1,2 2001 - subtraction 1|1,2 2003"), "L");
    // The values have period 3: 0, 1, {1|0}.
    assert_eq!(outcome("subtraction 1|2 3000000000000000000000001 - 1/2"), "L");
    assert_eq!(outcome("subtraction 1|2 3000002 3 - 1/2"), "N");
}

#[test]
fn partizan_subtraction_agrees_with_the_table() {
    let Some(rows) = corpus("all-n.tsv") else { return };
    let mut count = 0;
    for row in rows.iter().filter(|row| row[0].ends_with(": values")) {
        let sets = row[0].trim_start_matches("partizan subtraction, Left ").trim_end_matches(": values");
        let family = family(&format!("subtraction {}", sets.replace(", Right ", "|")));
        let (period, saltus) = family.value_period().unwrap_or_else(|| panic!("{sets} has no period"));
        let found = format!("period {} from {}, saltus {saltus};", period.length(), period.start());
        assert!(row[1].starts_with(&found), "{sets}: {found}");
        count += 1;
    }
    assert!(count > 20);
}

#[test]
fn a_pattern_that_is_only_seen_is_a_conjecture() {
    let family = FindFamily::new("cram 2xN").to(8).run(&Settings::new()).unwrap();
    assert_eq!(letters(&family, 1..10), "NPNPNPNP?");
    assert!(!family.period().unwrap().is_proved());
    for text in [family.findings().concat(), family.render(Format::Svg).unwrap()] {
        assert!(text.contains("Conjecture") && !text.contains("Theorem"));
    }
    assert_eq!(family.proof().unwrap().report().parts(), 7);
}

#[test]
fn a_table_has_values_draws_and_an_end() {
    let settings = Settings::new();
    let toads = FindFamily::new("toads T.^NF").to(4).values(true).run(&settings).unwrap();
    assert_eq!(toads.value(3).unwrap(), value("toads T...F"));
    assert!(toads.render(Format::Csv).unwrap().starts_with("N,outcome,value\n1,N,\"*\"\n"));
    let rows = FindFamily::new("in-a-row 3 1xN").from(3).to(4).run(&settings).unwrap();
    assert_eq!(rows.winner(4, Player::Left), Some(None));
    assert_eq!(family("snort CN").from(), 3);
    let misere = FindFamily::new("subtraction 1|1").to(3).misere(true).run(&settings).unwrap();
    assert_eq!(letters(&misere, 0..4), "NPNP");
    let long = FindFamily::new("clobber x^N").from(127).run(&settings).unwrap();
    assert!(long.to() == 128 && long.stopped().unwrap().contains("128 cells"));
}

#[test]
fn bad_families_are_refused() {
    let settings = Settings::new();
    for (text, reason) in [
        ("domineering 3x4", "`N` for a number"),
        ("dominering 3xN", "did you mean `domineering`"),
        ("subtraction 1|", "the subtraction set is empty"),
        ("subtraction 1|2 7", "follows the rule"),
    ] {
        assert!(mistake(FindFamily::new(text).run(&settings)).contains(reason), "{text}");
    }
    assert!(mistake(FindFamily::new("nim N").from(5).to(4).run(&settings)).contains("before it starts"));
    assert!(!FindFamily::takes("GRUNDY") && !FindFamily::takes("subtraction 1,2"));
}
