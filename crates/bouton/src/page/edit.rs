//! Changing a position by a click on a spot, or by a tool such as "add a row".

use bouton_core::base::BadInput;
use bouton_core::game::{Edit, Rules, Size, Term, Tools, Written};
use bouton_games::kit::{HEAP_TOOLS, edited_heaps};
use serde_json::{Value, json};

use super::request::{Failure, RULES, Request, beside};
use crate::picture::panel::{MOST_PANELS, sizes};
use crate::position::Position;

const SIZES: [(Size, &str); 3] = [(Size::Rows, "rows"), (Size::Columns, "columns"), (Size::Heaps, "heaps")];

/// For each summand, what a click does in words, and the things that can be added and removed.
pub fn tools(position: &Position) -> Value {
    let of = |summand: &[Term]| {
        let Tools { click, sizes } = match &summand[0] {
            Term::Game { rules, .. } => rules.editor()?.tools(),
            Term::Heap(_) => HEAP_TOOLS,
            Term::Form(_) => return None,
        };
        let names: Vec<&str> = SIZES.iter().filter(|(size, _)| sizes.contains(size)).map(|it| it.1).collect();
        Some(json!({ "click": click, "sizes": names }))
    };
    position.summands().take(MOST_PANELS).map(of).collect()
}

fn asked(request: Request) -> Option<Edit> {
    if let Some(spot) = request.number("spot") {
        return Some(Edit::Click(spot));
    }
    let &(size, _) = SIZES.iter().find(|(_, name)| *name == request.text("size"))?;
    Some(if request.0["more"] == true { Edit::Add(size) } else { Edit::Remove(size) })
}

/// The new position: the first of the candidates that the rules allow.
pub fn edit(request: Request) -> Result<String, Failure> {
    let position = request.position()?;
    let nothing = || Failure::from(BadInput::new("nothing else can stand there"));
    let panel = request.number("panel").ok_or_else(nothing)?;
    let summand = position.summands().nth(panel).ok_or_else(nothing)?;
    let edit = asked(request).ok_or_else(nothing)?;
    let (opening, candidates) = match &summand[0] {
        Term::Game { rules, state, .. } => {
            (opening(rules), rules.editor().ok_or_else(nothing)?.edited(state, edit))
        }
        Term::Heap(_) => ("nim".into(), edited_heaps(&sizes(summand), edit)),
        Term::Form(_) => return Err(nothing()),
    };
    let mut refusal = None;
    for candidate in candidates {
        let mut text = String::new();
        for (index, summand) in position.summands().enumerate() {
            text += if summand[0].is_negated() {
                " - "
            } else if index > 0 {
                " + "
            } else {
                ""
            };
            text += &if index == panel {
                format!("{opening} {candidate}").trim_end().into()
            } else {
                written(summand)
            };
        }
        match request.read(text.trim()) {
            Ok(_) => return Ok(text.trim().into()),
            Err(error) => refusal = Some(error),
        }
    }
    Err(refusal.map_or_else(nothing, beside("position")))
}

/// The words that open a summand, as the page would have them typed. A long graph has a tag in its label, and stands in
/// full in its definition.
fn opening(rules: &Rules) -> String {
    let opening = rules.opening();
    if opening.starts_with('@') {
        return format!("@{RULES}");
    }
    let Some((name, _)) = opening.split_once(" @") else { return opening.into() };
    format!("{name}{}", rules.definition()[format!("ruleset {opening}").len()..].trim_end())
}

/// A summand without its sign.
fn written(summand: &[Term]) -> String {
    match &summand[0] {
        Term::Game { rules, state, .. } => {
            format!("{} {}", opening(rules), rules.spell(state)).trim_end().into()
        }
        _ => Written(summand).to_string(),
    }
}
