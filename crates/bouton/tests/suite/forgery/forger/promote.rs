//! Makes a step into the claim of its proof. Where this gets it wrong, the proof is merely rejected.

use bouton::Player;
use itertools::Itertools;

use crate::forgery::draft::{Draft, words};

/// The built-in games whose rulesets are for one size of board.
const PATTERN_GAMES: [&str; 10] = [
    "animal",
    "breakthrough",
    "connect",
    "dodgem",
    "hexapawn",
    "in-a-row",
    "maker-breaker",
    "notakto",
    "tic-tac-toe",
    "toppling-dominoes",
];

/// The form that a step writes. It may cite only the steps before it.
fn form(steps: &[Vec<String>], number: &str) -> Option<String> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    let (kind, mut rest) = steps.get(index)?.split_first()?;
    if kind == "atom" {
        return rest.first().cloned();
    }
    let mut sides = Vec::new();
    for _ in 0..2 {
        let count: usize = rest.split_off_first()?.parse().ok()?;
        let options = rest.split_off(..count)?.iter().map(|option| form(&steps[..index], option));
        sides.push(options.collect::<Option<Vec<_>>>()?.join(","));
    }
    Some(format!("{{{}}}", sides.join("|")))
}

/// A graph with the marks of a board, which lie on its edges in Hackenbush and otherwise on its vertices.
fn marked(game: &str, graph: &str, board: &str) -> Option<String> {
    let marks = ["", ":blue", ":red", ":blue-only", ":red-only", ":gone"];
    let marks: Vec<&str> =
        board.chars().map(|symbol| Some(marks[".xolr#".find(symbol)?])).collect::<Option<_>>()?;
    if game == "hackenbush" {
        return Some(graph.split(',').zip(marks).map(|(edge, mark)| format!("{edge}{mark}")).join(","));
    }
    let vertices = graph.split([',', '-']).unique().zip(marks).filter(|(_, mark)| !mark.is_empty());
    Some(vertices.fold(graph.to_string(), |graph, (vertex, mark)| format!("{graph},{vertex}{mark}")))
}

/// Takes a term from the front of a step's words, and writes it as a summand of a position.
pub fn summand(draft: &Draft, rest: &mut &[String]) -> Option<(bool, String)> {
    let (sign, name) = rest.split_off_first()?.split_at_checked(1)?;
    let negated = sign == "-";
    let next = rest.split_off_first()?;
    if name == "form" {
        return Some((negated, form(&draft.steps, next)?));
    }
    let Some((game, place)) = name.split_once('#') else { return Some((negated, format!("{name} {next}"))) };
    let ruleset = draft.lines("ruleset").nth(place.parse::<usize>().ok()?.checked_sub(1)?)?;
    let mut label = words(ruleset);
    if PATTERN_GAMES.contains(&game) || game.starts_with('@') {
        // The board stands in place of the size, which sets do without.
        label.pop_if(|_| game != "maker-breaker");
        return Some((negated, format!("{} {next}", label.join(" "))));
    }
    let Ok(count) = next.parse::<usize>() else {
        let graph = label.get_mut(1)?;
        *graph = marked(game, graph, next)?;
        return Some((negated, label.join(" ")));
    };
    let state = rest.split_off(..count)?;
    let text = match game {
        "outside" | "chomp" => format!("{ruleset} {}", state.join(",")),
        "green-hackenbush" if count > 0 => format!("{ruleset} without {}", state.join(" ")),
        "game-graph" => {
            let listed = label.split_off(2.min(label.len()));
            for number in state {
                label.push(
                    listed.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.split(':').next()?.into(),
                );
            }
            label.join(" ")
        }
        "geography" => {
            let vertices =
                label.get(1)?.split([',', '-', '>']).filter(|name| !name.is_empty()).unique().collect_vec();
            let names = state.iter().map(|number| vertices.get(number.parse::<usize>().ok()?).copied());
            let names: Vec<&str> = names.collect::<Option<_>>()?;
            let (token, gone) = names.split_first()?;
            let without = if gone.is_empty() { "" } else { "without" };
            format!("{ruleset} from {token} {without} {}", gone.join(","))
        }
        _ => format!("{ruleset} {}", state.join(" ")),
    };
    Some((negated, text))
}

/// The proof that claims what its last step states.
pub fn last_step(draft: &Draft) -> Option<Draft> {
    let (kind, mut rest) = draft.steps.last()?.split_first()?;
    let mut argument = format!("prove by {}", draft.steps.len());
    let mut summands = Vec::new();
    let claim = match kind.as_str() {
        "first" | "second" | "holds-first" | "holds-second" => {
            for _ in 0..rest.split_off_first()?.parse().ok()? {
                summands.push(summand(draft, &mut rest)?);
            }
            // A game with a goal has no negative, so a fact about that is a claim for Right.
            let mut player = Player::Left;
            if let [(negated, _)] = &mut summands[..] {
                player = player.swapped_if(std::mem::take(negated));
            }
            let starter = player.swapped_if(kind.ends_with("second"));
            format!(
                "{starter} starts, {player} wins{}",
                if kind.starts_with("holds") { " or draws" } else { "" }
            )
        }
        "secures" | "threatens" => {
            // The opponent is given every cell that the connection does not need.
            let is_rights = rest.first()?.starts_with('-');
            let board = rest.get(1)?.replace('#', if is_rights { "x" } else { "o" });
            summands.push((false, summand(draft, &mut &[rest[0].clone(), board][..])?.1));
            let players = ["left", "right"];
            let starter = players[usize::from(is_rights == (kind == "threatens"))];
            format!("{starter} starts, {} wins", players[usize::from(is_rights)])
        }
        "value" | "equals" | "nimber" => {
            summands.push(summand(draft, &mut rest)?);
            argument = "prove values".into();
            format!("value {}", form(&draft.steps, rest.first()?)?)
        }
        _ => return None,
    };
    let mut promoted = draft.clone();
    // Earlier claims go, and their steps stay as harmless ones, so that the others keep their numbers.
    for step in &mut promoted.steps {
        if step.first().is_some_and(|kind| ["prove", "routes", "draws"].contains(&kind.as_str())) {
            *step = words("atom 0");
        }
    }
    promoted.steps.push(words(&argument));
    promoted.set("position", [if summands.is_empty() { "0".into() } else { Draft::sum(&summands) }]);
    promoted.set("claim", [claim]);
    Some(promoted)
}
