//! Changes to how a proof argues: its steps and lemmas.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;

use super::Change;
use super::words::{change_one, link, near, pick, with_numbers};
use crate::forgery::draft::{Draft, Words, words};

pub const CHANGES: &[Change] = &[any_step, any_step, last_step, last_step, step_of_the_donor, lemmas];

static KEYWORDS: LazyLock<Vec<&str>> = LazyLock::new(bouton_check::keywords);

fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

/// Changes a word, or ends the step with a keyword or as a step of the donor ends, or adds or drops a link.
pub fn change_step(step: &mut Words, donor: &Draft, random: &mut Rng) {
    let keywords = step.iter().positions(|word| is_keyword(word)).filter(|&place| place > 0).collect_vec();
    let place = random.choice(&keywords).copied().unwrap_or(step.len());
    let next = keywords.into_iter().find(|&next| next > place).unwrap_or(step.len());
    match random.usize(..8) {
        0 => {
            let keyword = pick(&KEYWORDS, random);
            step.splice(place..next, words(&with_numbers(keyword, random)));
        }
        1 => {
            step.splice(place..place, words(&link(random)));
        }
        2 => {
            step.drain(place..next);
        }
        3 | 4 => {
            let Some(theirs) = random.choice(&donor.steps) else { return };
            let starts = theirs.iter().positions(|word| is_keyword(word)).skip(1).collect_vec();
            step.truncate(place);
            step.extend_from_slice(&theirs[random.choice(starts).unwrap_or(0)..]);
        }
        5 => drop_last_reply(step),
        _ => change_one(step, 0, random),
    }
}

/// Where the last reply is the one that wins, a checker must miss it for the claim to pass.
fn drop_last_reply(step: &mut Words) {
    let Some(place) = step.iter().position(|word| ["replies", "loses", "draws"].contains(&word.as_str()))
    else {
        return;
    };
    let Some(Ok(count @ 1..)) = step.get(place + 1).map(|count| count.parse::<u64>()) else { return };
    step[place + 1] = (count - 1).to_string();
    // A reply is a row's number, or a chain that here has at most one move before its end.
    let end = step.iter().rposition(|word| is_keyword(word)).filter(|&end| end > place);
    let mut start = end.unwrap_or(step.len() - 1);
    if start > place + 4 && step[start - 3] == "move" {
        start -= 3;
    }
    step.truncate(start.max(place + 2));
}

/// Changes what a step states, which comes before its argument.
pub fn change_goal(step: &mut Words, random: &mut Rng) {
    let argument =
        step.iter().skip(1).position(|word| is_keyword(word)).map_or(step.len(), |place| place + 1);
    let place = random.usize(..argument.max(1));
    let Some(word) = step.get_mut(place) else { return };
    *word = match word.split_at_checked(1) {
        Some(("+", name)) => format!("-{name}"),
        Some(("-", name)) => format!("+{name}"),
        _ => near(word, random),
    };
}

fn any_step(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    if let Some(step) = random.choice(&mut draft.steps) {
        change_step(step, donor, random);
    }
}

fn last_step(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    if let Some(step) = draft.steps.last_mut() {
        change_step(step, donor, random);
    }
    if random.bool() {
        draft.set_lemmas([draft.lemmas(), donor.lemmas()].concat());
    }
}

fn step_of_the_donor(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    if let Some((ours, theirs)) = random.choice(&mut draft.steps).zip(random.choice(&donor.steps)) {
        ours.clone_from(theirs);
    }
    draft.set_lemmas([draft.lemmas(), donor.lemmas()].concat());
}

fn lemmas(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let mut lemmas = draft.lemmas();
    lemmas.push(pick(&bouton_check::lemmas(), random).into());
    draft.set_lemmas(lemmas);
}
