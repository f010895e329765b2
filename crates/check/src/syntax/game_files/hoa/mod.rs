//! Automata in the format HOA v1, with the item `controllable-AP`: synthesis games, and strategies for them.

mod body;
mod expression;
mod header;
mod labels;
mod lexer;

use crate::budget::Budget;
use crate::calculi::recurrence::formula::constant;
use crate::calculi::synthesis::automaton::Automaton;
use crate::calculi::synthesis::diagrams::Diagrams;
use crate::calculi::synthesis::{Side, Specification};
use crate::error::{Checked, Error};
use lexer::{Lexer, Token};

/// Whether a file opens as an automaton does.
pub fn opens(bytes: &[u8]) -> bool {
    matches!(Lexer::new(bytes).token, Token::Header(b"HOA") | Token::Abort)
}

pub fn read_game(bytes: &[u8], budget: &Budget) -> Checked<Specification> {
    only_automaton(bytes, budget, |lexer| {
        let mut meter = budget.meter();
        let header = header::read(lexer, budget, &mut meter)?;
        let mut order: Vec<usize> = (0..header.names.len()).collect();
        order.sort_by_key(|&proposition| header.is_controllable[proposition]);
        let mut variables = vec![0; order.len()];
        for (variable, &proposition) in (0..).zip(&order) {
            variables[proposition] = variable;
        }
        let mut diagrams = Diagrams::new(budget.meter());
        let (automaton, colours) = body::read(lexer, &header, &variables, &mut diagrams, &mut meter)?;
        diagrams
            .meter
            .charge(size_of_val(&colours.items[..]) + size_of_val(&header.acceptance.formula[..]))?;
        Ok(Specification {
            names: order.iter().map(|&proposition| header.names[proposition].clone()).collect(),
            inputs: header.is_controllable.iter().filter(|&&is_output| !is_output).count(),
            automaton,
            colours,
            formula: header.acceptance.formula,
            diagrams,
        })
    })
}

/// A strategy sets the propositions that it calls controllable, and accepts every word that it has edges for.
pub fn read_strategy(bytes: &[u8], game: &mut Specification, budget: &Budget) -> Checked<(Side, Automaton)> {
    only_automaton(bytes, budget, |lexer| {
        let mut meter = budget.meter();
        let header = header::read(lexer, budget, &mut meter)?;
        ensure!(
            header.acceptance.formula == [constant(true)],
            "the acceptance condition of a strategy is `t`"
        );
        let (side, variables) = game.place(&header.names, &header.is_controllable)?;
        let (automaton, _) = body::read(lexer, &header, &variables, &mut game.diagrams, &mut meter)?;
        Ok((side, automaton))
    })
}

/// Reads the one automaton of a file. Others may be cut short by `--ABORT--`, which drops them with their mistakes.
fn only_automaton<T>(
    bytes: &[u8],
    budget: &Budget,
    mut read: impl FnMut(&mut Lexer) -> Checked<T>,
) -> Checked<T> {
    let mut lexer = Lexer::new(bytes);
    let mut meter = budget.meter();
    let mut found = None;
    while lexer.token != Token::Nothing {
        let result = match read(&mut lexer).map_err(Error::from) {
            Ok(automaton) => Ok(automaton),
            Err(Error::Rejected(why)) => Err((lexer.offset(), why)),
            Err(other) => return Err(other.into()),
        };
        while !matches!(lexer.token, Token::End | Token::Abort) {
            ensure!(lexer.token != Token::Nothing, "it is cut off: an automaton has no `--END--`");
            meter.work(0)?;
            lexer.advance();
        }
        if lexer.token == Token::End {
            ensure!(found.is_none(), "it holds several automata");
            found = Some(result.map_err(|(offset, why)| format!("line {}: {why}", lexer.line_at(offset)))?);
        }
        lexer.advance();
    }
    Ok(found.ok_or("it holds no automaton")?)
}
