//! Reading a game in the format HOA v1, with the item `controllable-AP`.

mod algebra;
mod body;
mod header;
mod labels;
mod tokens;

use super::automaton::Automaton;
use bouton_core::base::{BadInput, Budget, Error, Source};
use tokens::{ABORT, END, Tokens};

/// The one automaton of a file. Any others must end in `--ABORT--`, which drops them with their mistakes.
pub fn read(source: Source, budget: &Budget) -> Result<Automaton, Error> {
    let mut tokens = Tokens::new(source);
    if !["HOA:", ABORT, ""].contains(&tokens.next) {
        let help = "a synthesis game is an automaton in the format HOA, and starts with `HOA: v1`";
        return Err(tokens.expected("`HOA:`").help(help).into());
    }
    let mut meter = budget.meter();
    let mut found = None;
    while !tokens.next.is_empty() {
        let opening = tokens.next;
        let result = header::read(&mut tokens).and_then(|header| body::read(&mut tokens, header, budget));
        if let Err(Error::Unknown(limit)) = result {
            return Err(limit.into());
        }
        while ![END, ABORT].contains(&tokens.next) {
            meter.tick()?;
            if tokens.take().is_empty() {
                return Err(source.mistake(opening, "the file is cut off: this has no `--END--`").into());
            }
        }
        if tokens.take() == END && found.replace(result?).is_some() {
            let mistake = source.mistake(opening, "the file holds several automata");
            return Err(mistake.help("give each game a file of its own").into());
        }
    }
    let name = source.file.unwrap_or("the file");
    found.ok_or_else(|| BadInput::new(format!("{name} holds no automaton")).into())
}
