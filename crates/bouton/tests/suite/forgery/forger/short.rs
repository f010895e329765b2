//! Proofs of a step or two, which try every lemma on every game, for every verdict.

use bouton::Checker;
use fastrand::Rng;
use itertools::Itertools;

use super::promote;
use super::words::{FORMS, link, numbers, pick, with_numbers};
use crate::forgery::corpus::DRAFTS;
use crate::forgery::draft::{Draft, Words, words};
use crate::forgery::effort;
use crate::forgery::trial::{self, Trial};

const VERDICTS: [&str; 4] = [
    "left starts, left wins",
    "left starts, right wins",
    "right starts, left wins",
    "right starts, right wins",
];

/// Only a game with a goal has these.
const VERDICTS_WITH_DRAWS: [&str; 4] = [
    "left starts, left wins or draws",
    "left starts, right wins or draws",
    "right starts, left wins or draws",
    "right starts, right wins or draws",
];

/// Whether the checker takes a claim of a draw about the draft's game, and so goes on to find that it has no steps.
fn has_goal(original: &Draft, checker: &Checker) -> bool {
    let mut draft = Draft { steps: Vec::new(), ..original.clone() };
    draft.set("claim", ["left starts, draw"]);
    checker
        .check(draft.text("end").as_bytes())
        .is_err_and(|error| error.to_string().contains("no step proves"))
}

/// The proof with every lemma that the checker lets it name.
fn with_all_lemmas(original: &Draft, checker: &Checker) -> Draft {
    let mut draft = original.clone();
    for lemma in bouton_check::lemmas() {
        let mut more = draft.clone();
        more.set_lemmas([draft.lemmas(), words(lemma)].concat());
        if checker.check(more.text("end").as_bytes()).is_ok() {
            draft = more;
        }
    }
    draft
}

/// A proof for each position and convention of the corpus, and for some positions that its steps are about.
fn starts(random: &mut Rng) -> Vec<Draft> {
    let checker = trial::checker();
    let mut drafts = DRAFTS.iter().filter(|draft| draft.parts.is_empty()).cloned().collect_vec();
    for mut draft in drafts.clone() {
        draft.steps.truncate(random.usize(..=draft.steps.len()));
        drafts.extend(promote::last_step(&draft));
    }
    drafts.sort_by_key(|draft| draft.steps.len());
    let distinct = drafts.iter().unique_by(|draft| (draft.line("position"), draft.line("play")));
    distinct.map(|draft| with_all_lemmas(draft, &checker)).collect()
}

/// The keywords that close an argument somewhere in the corpus, and cite no other proof or step.
fn ends() -> Vec<&'static str> {
    let keywords = bouton_check::keywords();
    let mut ends = Vec::new();
    for step in DRAFTS.iter().filter(|draft| draft.line("endless").is_empty()).flat_map(|draft| &draft.steps)
    {
        ends.extend(step[1..].iter().map(String::as_str).rfind(|word| keywords.contains(word)));
    }
    ends.into_iter().unique().filter(|end| !["by", "last", "part", "key", "replies"].contains(end)).collect()
}

/// An argument that comes to this end: at once, or after a link or two, or after each reply.
fn argument(end: &str, random: &mut Rng) -> String {
    let end = with_numbers(end, random);
    match random.usize(..8) {
        0 => end,
        1 => format!("{} {} {end}", link(random), link(random)),
        2 | 3 => {
            let count = random.usize(..4);
            let first = pick(&["", "move 0 0"], random);
            format!("replies {count} {}", format!("{first} {end} ").repeat(count))
        }
        _ => format!("{} {end}", link(random)),
    }
}

fn any_atom(random: &mut Rng) -> Words {
    words(&format!("atom {}", pick(FORMS, random)))
}

#[test]
fn every_lemma_as_the_reason_for_every_verdict() {
    let mut trial = Trial::new("short");
    let mut random = effort::random();
    let ends = ends();
    let checker = trial::checker();
    let mut goals = 0;
    for mut draft in starts(&mut random) {
        let mut verdicts = VERDICTS.to_vec();
        if has_goal(&draft, &checker) {
            goals += 1;
            verdicts.extend(VERDICTS_WITH_DRAWS);
            for (end, starter) in ends.iter().cartesian_product(["left", "right"]) {
                let chains = [*end, *random.choice(&ends).unwrap()].map(|end| with_numbers(end, &mut random));
                draft.set("claim", [format!("{starter} starts, draw")]);
                draft.steps =
                    vec![words(&format!("draws {} {} {}", link(&mut random), chains[0], chains[1]))];
                trial.submit(draft.text("end").as_bytes());
            }
        }
        for (end, verdict) in ends.iter().cartesian_product(verdicts) {
            draft.set("claim", [verdict]);
            draft.steps = vec![words(&format!("prove {}", with_numbers(end, &mut random)))];
            trial.submit(draft.text("end").as_bytes());
            for _ in effort::rounds(3) {
                draft.steps =
                    vec![any_atom(&mut random), words(&format!("prove {}", argument(end, &mut random)))];
                trial.submit(draft.text("end").as_bytes());
            }
        }
    }
    assert!(goals > 100, "{goals}");
    trial.close();
}

/// The terms that a proof's steps name.
fn terms(draft: &Draft) -> Vec<String> {
    let mut terms = Vec::new();
    for step in &draft.steps {
        for start in step.iter().positions(|word| word.starts_with(['+', '-']) && !word.ends_with("form")) {
            let mut rest = &step[start..];
            if promote::summand(draft, &mut rest).is_some() {
                terms.push(step[start..step.len() - rest.len()].join(" "));
            }
        }
    }
    terms
}

#[test]
fn every_kind_of_step_about_the_terms_of_every_game() {
    let mut trial = Trial::new("term");
    let mut random = effort::random();
    let checker = trial::checker();
    let keywords = bouton_check::keywords();
    let ends = ends();
    for original in DRAFTS.iter().filter(|draft| draft.parts.is_empty() && draft.steps.len() < 30) {
        let terms = terms(original);
        if terms.is_empty() {
            continue;
        }
        let mut draft = with_all_lemmas(original, &checker);
        let mut kinds = vec!["first", "second"];
        if has_goal(&draft, &checker) {
            kinds.extend(["holds-first", "holds-second"]);
        }
        for _ in effort::rounds(100) {
            let [term, other] = [(); 2].map(|()| random.choice(&terms).unwrap());
            let [end, other_end] = [(); 2].map(|()| with_numbers(random.choice(&ends).unwrap(), &mut random));
            let starter = pick(&kinds, &mut random);
            let step = match random.usize(..8) {
                0 => format!("value {term} 1"),
                1 => format!(
                    "nimber {term} 1 {}",
                    if random.bool() { "0".into() } else { numbers(&mut random) }
                ),
                2 => format!("equals {term} 1 {end} {other_end}"),
                3 => format!("{starter} 1 {term} {end}"),
                4 => format!("{starter} 2 {term} {other} {end}"),
                5 => format!("{starter} 2 {term} +form 1 {} {end}", link(&mut random)),
                6 => format!("{starter} 1 {term} {} {end}", link(&mut random)),
                _ => {
                    let link = with_numbers(pick(&keywords, &mut random), &mut random);
                    format!("{} {term} {link} {end}", pick(&["secures", "threatens"], &mut random))
                }
            };
            draft.steps = vec![any_atom(&mut random), words(&step)];
            if let Some(promoted) = promote::last_step(&draft) {
                trial.submit(promoted.text("end").as_bytes());
            }
        }
    }
    trial.close();
}
