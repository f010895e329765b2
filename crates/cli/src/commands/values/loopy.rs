//! What `value`, `compare` and `repl` say of games in which play can repeat.

use bouton::{LoopyValue, Player};

use crate::output::Failure;

/// For a flag or a command that only a short game has.
pub fn refusal() -> Failure {
    Failure::Input("play may repeat in this game, so it has no thermograph and no explanation".into())
}

fn outcome(value: &LoopyValue) -> String {
    if let Some(outcome) = value.outcome() {
        let sentence = crate::commands::solve::outcome(outcome);
        return sentence.trim_start_matches("Outcome ").trim_end_matches('.').into();
    }
    let decided = Player::BOTH.into_iter().find_map(|starter| Some((starter, value.winner(starter)?)));
    match decided {
        Some((starter, winner)) => format!(
            "{} wins if {} starts, and it is a draw if {} does",
            winner.name(),
            starter.name(),
            starter.opponent().name()
        ),
        None => "a draw, whoever starts".into(),
    }
}

/// The figures of a value, one a line: first those that its proof covers, and then the others.
pub fn figures(value: &LoopyValue) -> String {
    let side = |side: Option<&str>| side.filter(|_| !value.is_stopper()).map(String::from);
    let no_sides = value.onside().is_none().then(|| "not found, so the value is Smith's".into());
    let proved = [
        ("onside", side(value.onside())),
        ("offside", side(value.offside())),
        ("Smith's value", value.smith().map(ToString::to_string)),
        ("outcome", Some(outcome(value))),
    ];
    let computed = [
        ("sides", no_sides),
        ("left stop", value.stop(Player::Left).map(String::from)),
        ("right stop", value.stop(Player::Right).map(String::from)),
    ];
    let first = if value.proof().is_some() { "The proof also shows:" } else { "Found with the value:" };
    let mut lines = Vec::new();
    for (title, rows) in [(first, &proved[..]), ("Computed from the value, and not checked:", &computed)] {
        lines.extend(rows.iter().any(|row| row.1.is_some()).then(|| title.to_string()));
        lines.extend(
            rows.iter().filter_map(|(name, figure)| Some(format!("  {name:<14} {}", figure.as_ref()?))),
        );
    }
    lines.join("\n")
}

/// What the relations of the onsides and of the offsides mean.
pub fn meaning([onside, offside]: [&str; 2]) -> String {
    let word = |relation| match relation {
        "<" => "less",
        ">" => "greater",
        "=" => "equal",
        _ => "confused",
    };
    match (onside == offside, onside) {
        (true, "=") => "They are equal: they have the same result in every sum.".into(),
        (true, "||") => "They are confused, in their onsides and in their offsides.".into(),
        (true, _) => format!("The first is {}, in its onside and in its offside.", word(onside)),
        (false, _) => {
            format!("The onside of the first is {}, and its offside is {}.", word(onside), word(offside))
        }
    }
}
