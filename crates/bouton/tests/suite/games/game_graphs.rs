//! Games given by their graphs, held to the same games written out in braces.

use bouton::{Evaluate, Play, Player, Sequence, Settings, Solve};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{position, seeded, solve};

/// For each position, each player's options, as sums of earlier positions.
type Graph = Vec<[Vec<Vec<usize>>; 2]>;

fn graphs() -> impl Strategy<Value = (Graph, bool)> {
    let side = || vec(vec(0..12usize, 0..3), 0..3);
    (vec([side(), side()], 1..6), any::<bool>()).prop_map(|(mut graph, impartial)| {
        for (earlier, sides) in graph.iter_mut().enumerate() {
            for option in sides.iter_mut().flatten() {
                // Sums only of the first few, to keep the trees small.
                let choices = if option.len() > 1 { earlier.min(2) } else { earlier };
                *option = option.iter().filter_map(|part| part.checked_rem(choices)).collect();
            }
            if impartial {
                sides[1] = sides[0].clone();
            }
        }
        (graph, impartial)
    })
}

fn listed(graph: &Graph, impartial: bool) -> String {
    let sum = |parts: &Vec<usize>| {
        if parts.is_empty() { "0".into() } else { parts.iter().map(|it| it + 1).join("+") }
    };
    let sides = |sides: &[Vec<_>; 2]| {
        sides.iter().take(2 - usize::from(impartial)).map(|side| side.iter().map(sum).join(",")).join("|")
    };
    graph.iter().enumerate().map(|(index, both)| format!("p{index}:{}", sides(both))).join(" ")
}

fn braces(graph: &Graph, index: usize) -> String {
    let sum =
        |parts: &Vec<usize>| parts.iter().map(|&part| braces(graph, part)).chain(["0".into()]).join(" + ");
    format!("{{{}}}", graph[index].iter().map(|side| side.iter().map(sum).join(",")).join("|"))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_graph_is_the_game_that_it_lists(
        (graph, impartial) in graphs(),
        other in 0..6usize,
        negated: bool,
        beside in prop::sample::select(&["", " + *2", " + domineering 2x2"][..]),
    ) {
        let last = graph.len() - 1;
        let other = other % graph.len();
        let sign = if negated { "- " } else { "" };
        let ours = format!("{sign}game-graph {} p{last} p{other}{beside}", listed(&graph, impartial));
        let written = format!("{sign}({} + {}){beside}", braces(&graph, last), braces(&graph, other));
        // Written out move by move, a few of these pass the limit on nodes.
        prop_assume!(written.parse::<bouton::Position>().is_ok());
        let value = |text: &str| Evaluate::new(&text.parse().unwrap()).run(&Settings::new()).unwrap().to_string();
        prop_assert_eq!(value(&ours), value(&written));
        for (misere, all_moves) in [(false, false), (false, true), (true, true)] {
            let outcome = |text| {
                Solve::new(&position(text)).misere(misere).all_moves(all_moves).run(&Settings::new()).unwrap().outcome()
            };
            prop_assert_eq!(outcome(&ours), outcome(&written));
        }
    }
}

const KAYLES: &str = "game-graph k0: k1:1 k2:2,1 k3:3,2+2,2";

fn text_proof(text: &str) -> String {
    let mut shown = Vec::new();
    bouton::show(solve(text).proof().unwrap().bytes(), &mut shown).unwrap();
    String::from_utf8(shown).unwrap()
}

#[test]
fn the_checker_rejects_a_graph_that_is_malformed_or_is_another_game() {
    let proof = text_proof(&format!("{KAYLES} k3 + *3"));
    assert!(bouton::check(proof.as_bytes()).unwrap().to_string().contains("4 positions"));
    for (from, to, reason) in [
        ("k3:3,2+2,2", "k3:3,2+2", "the nim value is 1"),
        ("k3:3,2+2,2", "k3:3,2+2,2|", "partizan"),
        ("k3:3,2+2,2", "k3:3,2+2,2,4", "no sum of earlier positions"),
        ("k3:3,2+2,2", "k3:3,2+0,2", "no sum of earlier positions"),
        ("k3:3,2+2,2", "k3:3,2+2,2,", "no sum of earlier positions"),
        ("k3:3,2+2,2", "k3:3,2+2,4294967298", "no sum of earlier positions"),
        ("k3:3,2+2,2", "k3:3,2+2|2|2", "no sum of earlier positions"),
        ("k3:3,2+2,2", "k2:3,2+2,2", "listed twice"),
        ("k3:3,2+2,2", "k4:3,2+2,2", "has no position `k3`"),
        ("k3:3,2+2,2", "3:3,2+2,2", "no NAME:OPTIONS"),
        ("k3:3,2+2,2", "k3", "no NAME:OPTIONS"),
        ("ruleset game-graph @", "ruleset game-graph ", "needs a tag"),
        (" k3 + ", " + ", "is missing"),
        (" mex", "", "mex"),
        ("play normal", "play misere", ""),
        ("#1 1 4 1 0", "#1 1 5 1 0", "no such position"),
        ("#1 1 4 1 0", "#1 1 4 1 1 7", "no witness"),
    ] {
        assert!(proof.contains(from), "{from} in {proof}");
        let error = bouton::check(proof.replace(from, to).as_bytes()).expect_err(to).to_string();
        assert!(error.contains(reason), "{to}: {error}");
    }
}

#[test]
fn mistakes_in_the_notation_are_pointed_at() {
    for (text, words) in [
        ("", "expected positions"),
        ("a:", "expected positions"),
        ("a:1 a", "earlier position"),
        ("a: b:1+ b", "earlier position"),
        ("a: b:0+1 b", "earlier position"),
        ("a: b:1é b", "earlier position"),
        ("a: b:99999999999999999999999 b", "earlier position"),
        ("a: a:1 a", "listed twice"),
        ("a: 2:1 a", "starts with a letter"),
        ("a: b", "no position `b`"),
    ] {
        let error = format!("game-graph {text}").parse::<bouton::Position>().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_stored_proof_holds_the_whole_game() {
    let answer = solve(&format!("{KAYLES} k3 k2"));
    let mut game = Play::from_proof(answer.proof().unwrap().bytes(), None).unwrap();
    assert_eq!(game.moves().unwrap(), ["k2->k1", "k2->0", "k3->k2", "k3->k1+k1", "k3->k1"]);
    game.play("k3->k1+k1").unwrap();
    assert_eq!(game.winner(&Settings::new()).unwrap(), Some(Player::Right));
}

#[test]
fn a_sequence_claims_every_value() {
    let sequence = Sequence::of_game_graph("k", &format!("{KAYLES} k0 k1 k2 k3"), &Settings::new()).unwrap();
    let claims = sequence.proof().unwrap().report().claims();
    assert_eq!(
        claims.iter().map(|claim| claim.split(' ').nth(1).unwrap()).collect_vec(),
        ["0", "*", "*2", "*3"]
    );
    assert!(Sequence::of_game_graph("k", "game-graph a:| a", &Settings::new()).is_err());
}
