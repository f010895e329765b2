//! Proofs of values, with their claims changed.

use bouton::{Evaluate, ProofFormat, Settings};
use proptest::prelude::*;

use super::algebra::all_small;
use super::{relation, value};
use crate::support::{position, seeded};

fn proof(text: &str) -> String {
    let settings = Settings::new().proof(Some(ProofFormat::Text));
    let valuation = Evaluate::new(&text.parse().unwrap()).run(&settings).unwrap();
    String::from_utf8(valuation.proof().unwrap().bytes().into()).unwrap()
}

fn accepted(proof: &str) -> bool {
    bouton::check(proof.as_bytes()).is_ok()
}

fn claiming(proof: &str, value: &str) -> String {
    let claim = proof.lines().find(|line| line.starts_with("claim value")).unwrap();
    proof.replacen(claim, &format!("claim value {value}"), 1)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_two_ahead_rule_proves_only_what_its_weight_allows(games in prop::collection::vec(all_small(), 1..4)) {
        let sum = position(&games.join(" + ")).to_string();
        let weight = value(&format!("AtomicWeight({sum})"));
        let order = relation(&sum, "0");
        let wins = |starter| {
            let head = format!("bouton-proof 1\nposition {sum}\nplay normal\nclaim {starter} starts, left wins");
            accepted(&format!("{head}\nlemmas two-ahead values\nsteps\n1 prove two-ahead\nend"))
        };
        prop_assert_eq!(wins("left"), [">", "||"].contains(&relation(&weight, "0").as_str()));
        prop_assert_eq!(wins("right"), [">", "="].contains(&relation(&weight, "2").as_str()));
        prop_assert!(!wins("left") || order == ">" || order == "||");
        prop_assert!(!wins("right") || order == ">");
    }
}

#[test]
fn the_two_ahead_rule_is_only_for_all_small_games() {
    let claim = |sum| {
        let head = format!("bouton-proof 1\nposition {sum}\nplay normal\nclaim right starts, left wins");
        accepted(&format!("{head}\nlemmas two-ahead values\nsteps\n1 prove two-ahead\nend"))
    };
    assert_eq!(["^5", "^5 + -1", "^5 + {0|-1}"].map(claim), [true, false, false]);
}

#[test]
fn a_value_found_by_search_cannot_be_changed() {
    let proof = proof("domineering 4x7");
    let step = proof.lines().find(|line| line.contains(" equals ")).unwrap();
    let words: Vec<&str> = step.split(' ').collect();
    let atom = |name| proof.lines().find_map(|line| line.strip_suffix(&format!(" atom {name}"))).unwrap();
    assert_eq!(words[4], atom("1"));
    for other in ["0", "2", "1/2"] {
        let changed = [&words[..4], &[atom(other)], &words[5..]].concat().join(" ");
        assert!(!accepted(&claiming(&proof.replace(step, &changed), other)), "{other}");
        assert!(!accepted(&claiming(&proof, other)), "{other}");
    }
}

#[test]
fn a_board_inside_braces_has_a_claim_of_its_own() {
    let proof = proof("{domineering 2x2|-5}");
    assert!(
        proof.contains("position {{1|-1}|-5}\nplay normal\nclaim value {1|-1} of domineering 2x2\n"),
        "{proof}"
    );
    assert!(!accepted(&proof.replace("{1|-1} of", "{2|-1} of")));
    assert!(!accepted(&proof.replace("of domineering 2x2", "of domineering 1x2")));
    assert!(!accepted(&proof.replace("play normal", "play misere")));
}

#[test]
fn a_game_that_is_taken_no_times_is_not_in_the_proof() {
    let proof = proof("0*{(game-graph a: b:1 b)|} + 0*(game-graph c: c) + domineering 2x2");
    assert!(!proof.contains("game-graph") && proof.contains("claim value {1|-1}\n"), "{proof}");
}
