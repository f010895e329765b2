//! What makes the attempts worth something: the corpus uses all of the format, and the judge tells true from false.

use std::collections::BTreeSet;

use bouton::{Position, Settings, Solve};
use itertools::Itertools;

use super::corpus::{DRAFTS, PROOFS};
use super::draft::Draft;
use super::judge::Judge;
use super::trial::Trial;
use crate::support::own::NAMESAKE;

#[test]
fn each_is_accepted_and_true() {
    let mut trial = Trial::new("true");
    for proof in PROOFS.iter() {
        assert!(trial.submit(proof), "{}", Draft::read(proof).text("end"));
    }
    trial.close();
}

#[test]
fn every_lemma_and_keyword_is_used() {
    let mut used = BTreeSet::new();
    for draft in DRAFTS.iter() {
        used.extend(draft.steps.concat());
        for game in draft.lines("ruleset").chain(draft.lines("position")) {
            let name = if game.starts_with('@') { "@" } else { game.split(' ').next().unwrap() };
            used.insert(name.into());
        }
        // Rules with patterns are for one size, which follows their name.
        if draft.lines("ruleset").any(|game| game.starts_with('@') && game.contains(' ')) {
            used.insert("@patterns".into());
        }
        used.insert(if draft.parts.is_empty() { "end".into() } else { "next".into() });
    }
    let unused = bouton_check::keywords().into_iter().filter(|word| !used.contains(*word)).collect_vec();
    assert!(unused.is_empty(), "no proof of the corpus has the keywords {unused:?}");

    let named: BTreeSet<String> = DRAFTS.iter().flat_map(Draft::lemmas).collect();
    let unused = bouton_check::lemmas().into_iter().filter(|lemma| !named.contains(*lemma)).collect_vec();
    assert!(unused.is_empty(), "no proof of the corpus has the lemmas {unused:?}");
}

/// A checker that has the wrong rules stands for one with a fault.
#[test]
#[should_panic(expected = "the false claim `left starts, left wins`")]
fn a_false_claim_that_is_accepted_fails_the_trial() {
    let heap = Position::new(NAMESAKE, 2);
    let answer = Solve::new(&heap).run(&Settings::new()).unwrap();
    let mut trial = Trial::new("faulty");
    trial.checker = heap.checker();
    trial.submit(answer.proof().unwrap().bytes());
}

/// A claim that cannot hold together with this one.
fn contrary(claim: &str) -> Option<String> {
    let words: Vec<&str> = claim.split(' ').collect();
    let more = |number: &str| number.parse::<u64>().unwrap() + 1;
    match words[..] {
        [starter, "starts,", "left", "wins"] => Some(format!("{starter} starts, right wins or draws")),
        [ref start @ .., "left", "wins"] => Some(format!("{} right wins", start.join(" "))),
        [ref start @ .., "right", "wins"] => Some(format!("{} draw", start.join(" "))),
        [ref start @ .., "left", "wins", "or", "draws"] => Some(format!("{} right wins", start.join(" "))),
        [ref start @ .., "right", "wins", "or", "draws"] => Some(format!("{} left wins", start.join(" "))),
        [ref start @ .., "draw"] => Some(format!("{} left wins", start.join(" "))),
        [_, _, "winning", ..] => {
            let (opening, moves) = claim.split_once(" moves ")?;
            Some(format!("{opening} moves {}", if moves == "none" { "a1" } else { "none" }))
        }
        ["value", form, ref rest @ ..] => Some(format!("value {{{form}|{form}}} {}", rest.join(" "))),
        ["period", length, "from", start] => Some(format!("period {length} from {}", more(start))),
        ["quotient", ref start @ .., count] => Some(format!("quotient {} {}", start.join(" "), more(count))),
        ["genus", genus] => Some(format!("genus 1{genus}")),
        ["not", "equal", ref rest @ ..] => Some(format!("equal {}", rest.join(" "))),
        ["outcomes", word, "from", from] if !word.starts_with(['N', '?']) => {
            Some(format!("outcomes N from {from}"))
        }
        ["values", ref rest @ .., saltus] => Some(format!("values {} {{{saltus}|{saltus}}}", rest.join(" "))),
        [side @ ("onside" | "offside"), relation @ ("<" | "=" | ">" | "||"), ref other @ ..] => {
            Some(format!("{side} {} {}", if relation == "=" { "||" } else { "=" }, other.join(" ")))
        }
        ["smith", value] => Some(format!("smith {}", if value == "0" { "inf()" } else { "0" })),
        ["routes", count] => Some(format!("routes {}", more(count))),
        ["left", "wins", count, ref rest @ ..] => {
            Some(format!("left wins {} {}", more(count), rest.join(" ")))
        }
        _ => None,
    }
}

#[test]
fn the_judge_denies_the_contrary_of_each_true_claim() {
    let mut judge = Judge::new();
    let mut denied = 0;
    for draft in DRAFTS.iter() {
        for claim in draft.lines("claim").filter_map(contrary) {
            let truth = judge.decide(draft, claim.trim(), None);
            assert_ne!(truth, Some(true), "{claim}\n{}", draft.text("end"));
            denied += usize::from(truth.is_some());
        }
    }
    assert!(denied > DRAFTS.len(), "{denied}");
}

#[test]
fn the_judge_tells_a_true_figure_from_a_false() {
    let report =
        bouton::check(&include_bytes!("../../../../check/tests/golden/format-1/figures.bin")[..]).unwrap();
    let mut judge = Judge::new();
    for (index, claim) in report.claims().iter().enumerate() {
        for figure in report.figures(index) {
            assert_eq!(judge.decide_figure(claim, figure), Some(true), "{figure}");
            assert_eq!(judge.decide_figure("value {v5,v6|0}", figure), Some(false), "{figure}");
        }
    }
}
