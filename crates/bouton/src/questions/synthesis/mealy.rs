//! A machine in the format HOA, as an automaton that accepts what the machine can do.

use std::fmt::Write;

use itertools::Itertools;

use super::diagrams::{Node, Walker};
use super::machine::{Action, Machine};
use bouton_core::base::{Limited, Meter};

/// A longer disjunction that labels share becomes an alias, so the text stays as small as the diagrams.
const LONGEST_SHARED: usize = 80;

pub fn write(machine: &Machine, meter: &mut Meter) -> Limited<String> {
    let places = &machine.propositions.places;
    let literal =
        |variable: u32, value: bool| format!("{}{}", if value { "" } else { "!" }, places[variable as usize]);
    let (_, written) = machine.variables();
    let spelt = |setting: &Vec<u32>| written.clone().map(|it| literal(it, setting.contains(&it))).join("&");
    let settings = machine.settings.iter().map(spelt).collect_vec();

    let mut aliases = Vec::new();
    let mut body = String::new();
    let mut walker = Walker::new(&machine.diagrams);
    // For each node, the conditions under which its parents lead to it.
    let mut ways = vec![Vec::<String>::new(); machine.diagrams.nodes.len()];
    for (state, &root) in machine.states.iter().enumerate() {
        let known = body.len();
        let _ = writeln!(body, "State: {state}");
        for node in walker.below(root).into_iter().rev() {
            let own = std::mem::take(&mut ways[node as usize]);
            let mut guard = if own.len() > 1 { format!("({})", own.join(" | ")) } else { own.concat() };
            match machine.diagrams.get(node) {
                Node::Leaf(Action { setting, next }) => {
                    let label = both(&guard, &settings[setting as usize]);
                    let _ = writeln!(body, "[{}] {next}", if label.is_empty() { "t" } else { &label });
                }
                Node::Test { variable, low, high } => {
                    if own.len() > 1 && guard.len() > LONGEST_SHARED {
                        meter.charge(3 * guard.len())?;
                        aliases.push(own.join(" | "));
                        guard = format!("@{}", aliases.len() - 1);
                    }
                    ways[low as usize].push(both(&guard, &literal(variable, false)));
                    ways[high as usize].push(both(&guard, &literal(variable, true)));
                }
            }
        }
        meter.charge(3 * (body.len() - known))?;
        meter.tick()?;
    }
    Ok(format!("{}--BODY--\n{body}--END--\n", header(machine, &aliases)))
}

/// The conjunction of two conditions, of which one that is empty is true.
fn both(first: &str, second: &str) -> String {
    [first, if first.is_empty() || second.is_empty() { "" } else { "&" }, second].concat()
}

fn header(machine: &Machine, aliases: &[String]) -> String {
    let propositions = &machine.propositions;
    let name = if machine.is_controller { "a controller" } else { "the environment's strategy" };
    let quoted = |name: &String| format!(" \"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
    let (_, written) = machine.variables();
    let mut text = format!("HOA: v1\nname: \"{name}\"\nStates: {}\nStart: 0\n", machine.states.len());
    let _ =
        writeln!(text, "AP: {}{}", propositions.names.len(), propositions.names.iter().map(quoted).join(""));
    let places = written.map(|variable| format!(" {}", propositions.places[variable as usize])).join("");
    let _ = writeln!(text, "controllable-AP:{places}");
    text += "acc-name: all\nAcceptance: 0 t\nproperties: trans-labels explicit-labels deterministic\n";
    for (number, alias) in aliases.iter().enumerate() {
        let _ = writeln!(text, "Alias: @{number} {alias}");
    }
    text
}
