//! Labels: sets of letters, as decision diagrams.

use foldhash::HashMap;

use super::expression::{self, Algebra};
use super::header::{Header, ends_item};
use super::lexer::{Lexer, Token, shown};
use crate::budget::Meter;
use crate::calculi::synthesis::diagrams::{Diagram, Diagrams, FALSE, TRUE};
use crate::error::Checked;

const BYTES_A_LABEL: usize = 64;

pub struct Labels<'a, 'd> {
    pub diagrams: &'d mut Diagrams,
    propositions: Vec<Diagram>,
    aliases: HashMap<&'a [u8], Diagram>,
    /// The labels that have been read, by their spelling.
    known: HashMap<&'a [u8], Diagram>,
}

impl<'a, 'd> Labels<'a, 'd> {
    /// `variables` has the variable of each proposition. An alias may use those before it.
    pub fn new(
        header: &Header<'a>,
        variables: &[u32],
        diagrams: &'d mut Diagrams,
        meter: &mut Meter,
    ) -> Checked<Labels<'a, 'd>> {
        let propositions = variables.iter().map(|&it| diagrams.variable(it)).collect::<Checked<_>>()?;
        let mut labels =
            Labels { diagrams, propositions, aliases: HashMap::default(), known: HashMap::default() };
        for (name, lexer) in &header.aliases {
            let defined = labels.define(name, &mut lexer.clone(), meter);
            defined.map_err(|fault| fault.reworded(|why| format!("in the alias {}, {why}", shown(name))))?;
        }
        Ok(labels)
    }

    fn define(&mut self, name: &'a [u8], lexer: &mut Lexer, meter: &mut Meter) -> Checked {
        let label = expression::read(lexer, self, meter)?;
        ensure!(self.aliases.insert(name, label).is_none(), "it is defined twice");
        if ends_item(lexer.token) { Ok(()) } else { lexer.expected("`&`, `|` or the next item") }
    }

    /// Takes a label in square brackets, if one is next.
    pub fn read(&mut self, lexer: &mut Lexer<'a>, meter: &mut Meter) -> Checked<Option<Diagram>> {
        if lexer.token != Token::Mark(b'[') {
            return Ok(None);
        }
        let spelling = lexer.plain_label();
        if let Some((spelling, &label)) = spelling.and_then(|spelling| self.known.get_key_value(spelling)) {
            lexer.skip(spelling.len());
            return Ok(Some(label));
        }
        lexer.advance();
        let label = expression::read(lexer, self, meter)?;
        lexer.expect(b']')?;
        meter.charge(BYTES_A_LABEL)?;
        self.known.extend(spelling.map(|spelling| (spelling, label)));
        Ok(Some(label))
    }

    /// The one letter of the edge with this number, in a state whose labels are implicit. Proposition 0 is its lowest bit.
    pub fn implicit(&mut self, number: usize) -> Checked<Diagram> {
        let mut literals = self.propositions.clone();
        let mut bits = number;
        for literal in &mut literals {
            if bits.is_multiple_of(2) {
                *literal = self.diagrams.not(*literal)?;
            }
            bits /= 2;
        }
        self.diagrams.all(&mut literals)
    }
}

impl Algebra for Labels<'_, '_> {
    type Value = Diagram;

    fn atom(&mut self, lexer: &mut Lexer) -> Checked<Diagram> {
        let label = match lexer.token {
            Token::Number(number) => self.propositions.get(number as usize).copied(),
            Token::Alias(name) => self.aliases.get(name).copied(),
            Token::Word(b"t") => Some(TRUE),
            Token::Word(b"f") => Some(FALSE),
            _ => None,
        };
        let Some(label) = label else {
            return lexer.expected("the number of a proposition, an alias that is defined, `t` or `f`");
        };
        lexer.advance();
        Ok(label)
    }

    fn not(&mut self, label: Diagram) -> Checked<Diagram> {
        self.diagrams.not(label)
    }

    fn join(&mut self, is_all: bool, operands: &mut [Diagram]) -> Checked<Diagram> {
        if is_all { self.diagrams.all(operands) } else { self.diagrams.any(operands) }
    }
}
