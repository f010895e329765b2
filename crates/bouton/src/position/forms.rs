//! Reading a game that is written out in plain braces.

use std::sync::Arc;

use super::notation::natural;
use crate::error::{BadInput, Limit, Source};
use crate::value::{Atom, Dyadic, Form};

const DEEPEST: usize = 200;

/// Whether the text is a written game rather than the name of a ruleset.
pub fn opens(text: &str) -> bool {
    text.trim_start_matches('v').chars().next().is_none_or(|c| c.is_ascii_digit() || "{*^-".contains(c))
}

pub fn read(source: Source, text: &str) -> Result<Form, BadInput> {
    let mut reader = Reader { source, rest: text };
    let form = reader.form(0)?;
    if reader.rest.is_empty() {
        Ok(form)
    } else {
        Err(source.mistake(reader.rest.trim_start(), "this follows a complete game"))
    }
}

struct Reader<'a> {
    source: Source<'a>,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn here(&self, message: impl Into<String>) -> BadInput {
        self.source.mistake(&self.rest.trim_start()[..0], message)
    }

    fn digits(&mut self) -> Option<&'a str> {
        let (digits, rest) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()));
        self.rest = rest;
        Some(digits).filter(|digits| !digits.is_empty())
    }

    fn form(&mut self, depth: usize) -> Result<Form, BadInput> {
        if depth > DEEPEST {
            return Err(self.here(format!("nesting passes the limit of {DEEPEST}")));
        }
        if self.eat('-') {
            return Ok(self.form(depth + 1)?.negative());
        }
        if !self.eat('{') {
            return self.atom().map(Form::Atom);
        }
        Ok(Form::Braces(Arc::new([self.side('|', depth)?, self.side('}', depth)?])))
    }

    fn side(&mut self, close: char, depth: usize) -> Result<Vec<Form>, BadInput> {
        let mut options = Vec::new();
        while !self.eat(close) {
            if !options.is_empty() && !self.eat(',') {
                return Err(self.here(format!("expected `,` or `{close}`")));
            }
            options.push(self.form(depth + 1)?);
        }
        Ok(options)
    }

    fn atom(&mut self) -> Result<Atom, BadInput> {
        self.rest = self.rest.trim_start();
        let (start, source, mut atom) = (self.rest, self.source, Atom::default());
        let too_large = |digits| source.mistake(digits, Limit::Number.to_string());
        if let Some(digits) = self.digits() {
            let below = if self.eat('/') {
                self.digits().ok_or_else(|| self.here("expected a denominator"))?
            } else {
                "1"
            };
            let power = below.parse::<u128>().ok().filter(|below| below.is_power_of_two());
            let power = power.ok_or_else(|| source.mistake(below, "a denominator must be a power of two"))?;
            atom.number = digits
                .parse()
                .ok()
                .and_then(|above| Dyadic::new(above, power.ilog2()).ok())
                .ok_or_else(|| too_large(digits))?;
        }
        for (symbol, sign) in [('^', 1), ('v', -1)] {
            if atom.ups == 0 && self.eat(symbol) {
                atom.ups = sign
                    * self
                        .digits()
                        .map_or(Ok(1), |digits| digits.parse::<i64>().map_err(|_| too_large(digits)))?;
            }
        }
        if self.eat('*') {
            atom.star = self.digits().map_or(Ok(1u8.into()), |digits| natural(source, digits))?;
        }
        if self.rest.len() == start.len() { Err(self.here("expected a game")) } else { Ok(atom) }
    }
}
