//! Changes what true proofs say and how they argue it, and carries steps and lemmas from one game to another.

mod arguments;
mod promote;
mod short;
mod statements;
mod words;

use fastrand::Rng;

use super::corpus::DRAFTS;
use super::draft::{Draft, words};
use super::effort;
use super::trial::Trial;

/// Changes a draft, perhaps with something from a donor.
type Change = fn(&mut Draft, &Draft, &mut Rng);

fn any_draft(random: &mut Rng) -> &'static Draft {
    random.choice(DRAFTS.iter()).unwrap()
}

/// Half of the donors are near in the corpus, and so mostly about the same game.
fn donor(index: usize, random: &mut Rng) -> &'static Draft {
    let near = (index + random.usize(..20)).saturating_sub(10).min(DRAFTS.len() - 1);
    if random.bool() { &DRAFTS[near] } else { any_draft(random) }
}

fn apply(changes: &[Change], draft: &mut Draft, index: usize, random: &mut Rng) {
    let change = random.choice(changes).unwrap();
    change(draft, donor(index, random), random);
}

#[test]
fn another_statement_with_much_the_same_argument() {
    let mut trial = Trial::new("changed");
    let mut random = effort::random();
    for _ in effort::rounds(100) {
        for (index, original) in DRAFTS.iter().enumerate() {
            let mut draft = original.clone();
            if random.bool() {
                statements::keep_first_claim(&mut draft);
            }
            for _ in 0..random.choice([1, 1, 1, 2]).unwrap() {
                apply(statements::CHANGES, &mut draft, index, &mut random);
            }
            for _ in 0..random.choice([0, 0, 1, 2]).unwrap() {
                apply(arguments::CHANGES, &mut draft, index, &mut random);
            }
            trial.submit(draft.text("end").as_bytes());
        }
    }
    trial.close();
}

/// A false step may do no harm where it stands, so here it is made the claim.
#[test]
fn a_changed_step_as_the_claim() {
    let mut trial = Trial::new("step");
    let mut random = effort::random();
    for (index, original) in DRAFTS.iter().enumerate() {
        for _ in effort::rounds(12 * original.steps.len().min(20) as u64) {
            let mut draft = original.clone();
            draft.steps.truncate(random.usize(1..=draft.steps.len()));
            if random.usize(..4) == 0 {
                apply(statements::CHANGES, &mut draft, index, &mut random);
            }
            let Some(step) = draft.steps.last_mut() else { continue };
            arguments::change_goal(step, &mut random);
            if random.bool() {
                arguments::change_step(step, donor(index, &mut random), &mut random);
            }
            if let Some(promoted) = promote::last_step(&draft) {
                trial.submit(promoted.text("end").as_bytes());
            }
        }
    }
    trial.close();
}

/// The part is true, but of another position, convention, starter or game.
#[test]
fn a_part_about_something_else() {
    let mut trial = Trial::new("part");
    let mut random = effort::random();
    for _ in effort::rounds(30) {
        for (index, part) in DRAFTS.iter().enumerate() {
            let mut draft = if random.usize(..4) == 0 { donor(index, &mut random) } else { part }.clone();
            statements::keep_first_claim(&mut draft);
            draft.set("endless", None::<&str>);
            apply(statements::CHANGES, &mut draft, index, &mut random);
            draft.parts = part.text("next");
            let link = if random.usize(..4) == 0 { words::link(&mut random) } else { String::new() };
            draft.steps = vec![words(&format!("prove {link} part"))];
            trial.submit(draft.text("end").as_bytes());
        }
    }
    trial.close();
}
