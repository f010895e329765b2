//! Changes to what a proof says: its claims, position, convention and rules.

use fastrand::Rng;
use itertools::Itertools;

use super::Change;
use super::words::{FORMS, change_one, near, pick, shuffle_one};
use crate::forgery::draft::{Draft, words};

pub const CHANGES: &[Change] = &[
    claim,
    claim,
    claim_of_the_donor,
    convention,
    position,
    position,
    sign,
    summands,
    summand_of_the_donor,
    word_everywhere,
    word_everywhere,
    rules,
    own_rules,
    half_of_a_draw,
    game_of_the_donor,
    statement_of_the_donor,
];

/// The lines that define games.
const RULES: [&str; 6] = ["ruleset", "rules", "map", "weights", "endless", "at"];

fn defines(line: &str) -> bool {
    RULES.contains(&line.split(' ').next().unwrap_or_default())
}

/// A proof of one claim has fewer steps that could give a change away.
pub fn keep_first_claim(draft: &mut Draft) {
    let ends = draft.line("endless").is_empty();
    if let Some(last) = draft.steps.iter().position(|step| step[0] == "prove" || ends && step[0] == "draws") {
        draft.steps.truncate(last + 1);
    }
    let first = draft.line("claim").to_string();
    draft.set("claim", [first]);
}

fn claim(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let mut claims = draft.lines("claim").map(words).collect_vec();
    let place = random.usize(..claims.len());
    let claim = &mut claims[place];
    let listed = claim.iter().position(|word| word == "moves");
    if let Some(place) = claim.iter().position(|word| word == "or").filter(|_| random.bool()) {
        // A draw is passed off as a win.
        claim.drain(place..claim.len().min(place + 2));
    } else if claim.get(3).is_some_and(|word| word == "moves") && random.usize(..4) == 0 {
        claim.splice(3..3, words("or drawing"));
    } else if let Some(place) = listed.filter(|_| random.bool()) {
        let mut moves = claim.split_off(place + 1);
        shuffle_one(&mut moves, random);
        claim.extend(if moves.is_empty() { words("none") } else { moves });
    } else if claim.ends_with(&words("draw")) {
        claim.pop();
        claim.extend(words(pick(&["left wins", "right wins"], random)));
    } else if claim.len() > 2 && claim.ends_with(&words("wins")) && random.usize(..6) == 0 {
        claim.truncate(claim.len() - 2);
        claim.extend(words(pick(&["draw", "draw", "left wins or draws", "right wins or draws"], random)));
    } else {
        let is_free = |word: &&mut String| {
            !"starts, at wins winning or drawing draws moves value of period from".contains(&**word)
        };
        if let Some(word) = random.choice(claim.iter_mut().filter(is_free).collect_vec()) {
            *word = near(word, random);
        }
    }
    draft.set("claim", claims.iter().map(|claim| claim.join(" ")));
}

/// The step `draws` becomes a `prove` of one of its chains or of both, for the claim that a player wins.
fn half_of_a_draw(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    keep_first_claim(draft);
    let Some(step) = draft.steps.last_mut().filter(|step| step[0] == "draws") else { return };
    step[0] = "prove".into();
    let place = random.usize(1..=step.len());
    step.drain(if random.bool() { 1..place } else { place..step.len() });
    let verdict = pick(&["left wins", "right wins", "left wins or draws", "right wins or draws"], random);
    let claim = draft.line("claim").replace("draw", verdict);
    draft.set("claim", [claim]);
}

fn claim_of_the_donor(draft: &mut Draft, donor: &Draft, _: &mut Rng) {
    draft.set("claim", donor.lines("claim"));
}

fn convention(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let other = if draft.line("play") == "normal" { "misere" } else { "normal" };
    draft.set("play", [other]);
    match random.usize(..3) {
        0 => draft.set_lemmas(Vec::new()),
        1 if other == "misere" => draft.set_lemmas(words("misere-nim remote-heap")),
        1 => draft.set_lemmas(words("nim-sum remote-heap")),
        _ => {}
    }
}

fn position(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let mut position = words(draft.line("position"));
    let spared = usize::from(position.len() > 1);
    change_one(&mut position, spared, random);
    draft.set("position", [position.join(" ")]);
}

fn sign(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let mut summands = Draft::summands(draft.line("position"));
    if let Some((negated, _)) = random.choice(&mut summands) {
        *negated = !*negated;
    }
    draft.set("position", [Draft::sum(&summands)]);
}

fn summands(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let mut summands = Draft::summands(draft.line("position"));
    match random.usize(..3) {
        0 => summands.push((random.bool(), pick(FORMS, random).into())),
        1 => summands.push((false, format!("nim {}", random.usize(..12)))),
        _ => shuffle_one(&mut summands, random),
    }
    draft.set("position", [Draft::sum(&summands)]);
}

fn summand_of_the_donor(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    let mut summands = Draft::summands(draft.line("position"));
    summands.extend(random.choice(Draft::summands(donor.line("position"))));
    draft.set("position", [Draft::sum(&summands)]);
    let lemmas = [draft.lemmas(), donor.lemmas()].concat();
    draft.set_lemmas(Vec::new());
    if !donor.lines("ruleset").eq(draft.lines("ruleset")) {
        draft.head.extend(donor.head.iter().filter(|line| defines(line)).cloned());
    }
    draft.set_lemmas(lemmas);
}

fn replace_word(draft: &mut Draft, old: &str, new: &str) {
    // Steps put a sign before a game's name, and perhaps its place after it.
    let replaced = |word: &str| {
        let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
        let name = unsigned.split('#').next().unwrap_or_default();
        if word == old || name == old { word.replacen(old, new, 1) } else { word.into() }
    };
    for line in &mut draft.head {
        *line = line.split(' ').map(replaced).join(" ");
    }
    for word in draft.steps.iter_mut().flatten() {
        *word = replaced(word);
    }
}

/// A board, a graph or a value is changed in the head and the steps alike.
fn word_everywhere(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let line = draft.line(pick(&["position", "position", "claim", "ruleset"], random));
    if let Some(old) = random.choice(words(line).into_iter().skip(1)) {
        replace_word(draft, &old, &near(&old, random));
    }
}

fn rules(draft: &mut Draft, _: &Draft, random: &mut Rng) {
    let kind = pick(&RULES, random);
    let of_kind = draft.head.iter().positions(|line| line.split(' ').next() == Some(kind)).collect_vec();
    let any = draft.head.iter().positions(|line| defines(line)).collect_vec();
    let Some(place) = random.choice(of_kind).or(random.choice(any)) else { return };
    let mut line = words(&draft.head[place]);
    match random.usize(..8) {
        0 => line.clear(),
        1 => line.push("negates".into()),
        2 => shuffle_one(&mut line, random),
        _ => change_one(&mut line, 1, random),
    }
    draft.head[place] = line.join(" ");
}

/// A built-in game becomes one whose rules may be changed, and they are.
fn own_rules(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    let Some(place) = draft.head.iter().position(|line| line.starts_with("rules ")) else { return };
    let name = words(&draft.head[place - 1]).get(1).cloned().unwrap_or_default();
    replace_word(draft, &name, "@forged");
    let mut rules = draft.line("rules").split(", ").map(words).collect_vec();
    match random.usize(..4) {
        0 => shuffle_one(&mut rules, random),
        1 => rules.extend(random.choice(donor.line("rules").split(", ").map(words).collect_vec())),
        2 => {
            rules.retain(|rule| rule.first().is_none_or(|word| word != "stuck"));
            rules.push(words(&format!(
                "stuck {}",
                pick(&["loses", "wins", "draws", "left", "right"], random)
            )));
        }
        _ => change_one(random.choice(&mut rules).unwrap(), 0, random),
    }
    draft.head[place] = format!("rules {}", rules.iter().map(|rule| rule.join(" ")).join(", "));
    if random.bool() {
        draft.set("map", None::<&str>);
    }
}

fn game_name(draft: &Draft) -> String {
    draft.line("ruleset").split(' ').next().unwrap_or_default().into()
}

fn take_rules(draft: &mut Draft, donor: &Draft) {
    let lemmas = draft.lemmas();
    draft.set_lemmas(Vec::new());
    draft.head.retain(|line| !defines(line));
    draft.head.extend(donor.head.iter().filter(|line| defines(line)).cloned());
    draft.set_lemmas(lemmas);
}

/// The same board, graph or heaps under another game's rules.
fn game_of_the_donor(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    let name = game_name(draft);
    if name.is_empty() {
        return;
    }
    replace_word(draft, &name, &game_name(donor));
    if random.bool() {
        take_rules(draft, donor);
    }
}

/// These steps and lemmas, under the donor's position and rules.
fn statement_of_the_donor(draft: &mut Draft, donor: &Draft, random: &mut Rng) {
    game_of_the_donor(draft, donor, random);
    take_rules(draft, donor);
    draft.set("position", [donor.line("position")]);
}
