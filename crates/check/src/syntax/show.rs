//! The text form of a proof.

use std::io::{Read, Write};
use std::sync::Arc;

use super::endless::{read_row, read_vertex};
use super::head::{Calculus, Head};
use super::loopy;
use super::source::decoded;
use super::step::Step;
use super::strips::read_strip_step;
use super::tokens::Tokens;
use crate::budget::Budget;
use crate::calculi::parity::Vertex;
use crate::calculi::rows::table::Row;
use crate::error::{Checked, Error};
use crate::meaning::player::Player;
use crate::rules::outside_game::OutsideGame;

/// Stands for any game of the caller's, since syntax does not depend on the rules.
struct Unseen;

impl OutsideGame for Unseen {
    fn name(&self) -> &str {
        ""
    }

    fn moves(&self, _: &[u64], _: Player) -> Vec<Vec<u64>> {
        Vec::new()
    }
}

/// Writes a proof in the text form. It reads the syntax only, and checks nothing else.
pub fn show(proof: impl Read, mut out: impl Write) -> Result<(), Error> {
    let budget = Budget::unlimited();
    let mut proof = decoded(proof);
    let mut tokens = Tokens::new(&mut proof, &budget);
    tokens.echo = Some(String::new());
    loop {
        show_one(&mut tokens, &budget, &mut out).map_err(|fault| tokens.placed(fault))?;
        if !tokens.has_next {
            writeln!(out)?;
            return Ok(out.flush()?);
        }
    }
}

fn show_one(tokens: &mut Tokens, budget: &Budget, out: &mut dyn Write) -> Checked {
    let head = Head::read(tokens, &|_| Some(Arc::new(Unseen)))?;
    let mut step = Step::new(budget);
    let mut meter = budget.meter();
    loop {
        let has_more = match head.calculus() {
            Calculus::Goals => step.read(tokens, &head.rulesets)?,
            Calculus::Rows => read_row(tokens, &mut Row::default(), &mut meter)?,
            Calculus::Strips => read_strip_step(tokens)?.is_some(),
            Calculus::Loopy => loopy::read_step(tokens, &mut meter)?.is_some(),
            Calculus::Parity => read_vertex(tokens, &mut Vertex::new(), &mut meter)?,
        };
        out.write_all(tokens.echo.replace(String::new()).unwrap_or_default().as_bytes())?;
        if !has_more {
            return Ok(());
        }
    }
}
