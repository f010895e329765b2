//! What is too large to be played out move by move, as everything beside a cycle must be.

use bouton_core::game::Term;
use bouton_core::value::{Atom, Form};
use bouton_games::graphs::loopy_graph;
use foldhash::HashSet;

const MOST_TERMS: usize = 256;

/// Why a sum is refused, if it is.
pub fn refusal(sum: &[Term]) -> Option<String> {
    if sum.len() > MOST_TERMS {
        return Some(format!(
            "past the limit: a sum in which play can repeat has at most {MOST_TERMS} terms"
        ));
    }
    let mut open = Vec::new();
    for term in sum {
        match term {
            Term::Heap(size) => open.push(Form::Atom(Atom::nimber(size.clone()))),
            Term::Form(form) => open.push(form.clone()),
            Term::Game { .. } => {}
        }
    }
    let mut seen = HashSet::default();
    while let Some(form) = open.pop() {
        match &form {
            Form::Atom(atom) if let Some(why) = loopy_graph::refusal(atom) => return Some(why),
            Form::Braces(sides) if seen.insert(form.clone()) => open.extend(sides.iter().flatten().cloned()),
            _ => {}
        }
    }
    None
}
