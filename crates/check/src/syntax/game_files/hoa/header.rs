//! The header of an automaton. Its items come in any order.

use foldhash::{HashMap, HashSet};

use super::expression::{self, Algebra};
use super::lexer::{Lexer, Token, shown};
use crate::budget::{Budget, Meter};
use crate::calculi::recurrence::formula::{Node, constant};
use crate::calculi::synthesis::diagrams::MOST_VARIABLES;
use crate::error::Checked;

const BYTES_AN_ITEM: usize = 96;

pub struct Header<'a> {
    pub states: Option<u32>,
    pub start: Option<u32>,
    pub names: Vec<Vec<u8>>,
    pub is_controllable: Vec<bool>,
    /// Each with a lexer at its expression, which cannot be read before the propositions are known.
    pub aliases: Vec<(&'a [u8], Lexer<'a>)>,
    pub acceptance: Acceptance,
}

/// The formula has colours of its own: one for each acceptance set that it names, and one for each complement.
pub struct Acceptance {
    /// How many sets are declared.
    pub sets: u32,
    pub formula: Vec<Node>,
    /// The colour of a set, or if the flag is true, of its complement.
    pub colours: HashMap<(u32, bool), u32>,
    meter: Meter,
}

/// Reads up to `--BODY--`, and takes that.
pub fn read<'a>(lexer: &mut Lexer<'a>, budget: &Budget, meter: &mut Meter) -> Checked<Header<'a>> {
    for (token, spelt) in [(Token::Header(b"HOA"), "`HOA:`"), (Token::Word(b"v1"), "the version `v1`")] {
        if lexer.token != token {
            return lexer.expected(spelt);
        }
        lexer.advance();
    }
    let mut seen = HashSet::default();
    let mut states = None;
    let mut start = None;
    let mut names = Vec::new();
    let mut controllable = Vec::new();
    let mut aliases = Vec::new();
    let mut acceptance = None;
    while let Token::Header(item) = lexer.token {
        meter.charge(BYTES_AN_ITEM)?;
        lexer.advance();
        let is_first = seen.insert(item);
        match item {
            b"Start" if !is_first => reject!("it has several starts, and so is not deterministic"),
            b"States" | b"AP" | b"controllable-AP" | b"Acceptance" if !is_first => {
                reject!("it has two items {}", shown(item))
            }
            b"States" => states = Some(number(lexer)?),
            b"Start" => start = Some(one_state(lexer)?),
            b"AP" => names = propositions(lexer, meter)?,
            b"controllable-AP" => {
                while let Some(number) = lexer.number() {
                    meter.push(&mut controllable, number)?;
                }
            }
            b"Acceptance" => acceptance = Some(Acceptance::read(lexer, budget)?),
            b"Alias" => {
                let Token::Alias(name) = lexer.token else { return lexer.expected("the name of an alias") };
                lexer.advance();
                aliases.push((name, lexer.clone()));
                skip_item(lexer);
            }
            b"spot-state-player" => reject!("its states are split between the players"),
            [b'A'..=b'Z', ..] => reject!("the item {} is unknown, and may change its meaning", shown(item)),
            _ => skip_item(lexer),
        }
    }
    if lexer.token != Token::Body {
        return lexer.expected("an item of the header, or `--BODY--`");
    }
    let acceptance = acceptance.ok_or("it has no item `Acceptance`")?;
    let mut is_controllable = vec![false; names.len()];
    for number in controllable {
        let Some(flag) = is_controllable.get_mut(number as usize) else {
            reject!("`controllable-AP` names {number}, which is no proposition")
        };
        *flag = true;
    }
    lexer.advance();
    Ok(Header { states, start, names, is_controllable, aliases, acceptance })
}

/// Whether an item of the header ends before this token.
pub fn ends_item(token: Token) -> bool {
    matches!(token, Token::Header(_) | Token::Body | Token::End | Token::Abort | Token::Nothing)
}

fn skip_item(lexer: &mut Lexer) {
    while !ends_item(lexer.token) {
        lexer.advance();
    }
}

pub fn number(lexer: &mut Lexer) -> Checked<u32> {
    lexer.number().map_or_else(|| lexer.expected("a number below 2^32"), Ok)
}

pub fn one_state(lexer: &mut Lexer) -> Checked<u32> {
    let state = number(lexer)?;
    ensure!(!lexer.eat(b'&'), "it is alternating: `&` joins two states");
    Ok(state)
}

fn propositions(lexer: &mut Lexer, meter: &mut Meter) -> Checked<Vec<Vec<u8>>> {
    let count = number(lexer)? as usize;
    ensure!(count <= MOST_VARIABLES, "it has more than {MOST_VARIABLES} propositions");
    let mut names = Vec::new();
    for _ in 0..count {
        let Some(name) = lexer.text() else { return lexer.expected("the name of a proposition") };
        meter.charge(2 * name.len())?;
        ensure!(!names.contains(&name), "two propositions are named {}", shown(&name));
        names.push(name);
    }
    Ok(names)
}

impl Acceptance {
    fn read(lexer: &mut Lexer, budget: &Budget) -> Checked<Acceptance> {
        let sets = number(lexer)?;
        let mut acceptance =
            Acceptance { sets, formula: Vec::new(), colours: HashMap::default(), meter: budget.meter() };
        expression::read(lexer, &mut acceptance, &mut budget.meter())?;
        Ok(acceptance)
    }

    /// Takes the number of an acceptance set.
    pub fn set(&self, lexer: &mut Lexer) -> Checked<u32> {
        let set = number(lexer)?;
        ensure!(set < self.sets, "there is no acceptance set {set}");
        Ok(set)
    }
}

impl Algebra for Acceptance {
    type Value = ();

    fn atom(&mut self, lexer: &mut Lexer) -> Checked {
        let Token::Word(word @ (b"t" | b"f" | b"Inf" | b"Fin")) = lexer.token else {
            return lexer.expected("`Inf`, `Fin`, `t` or `f`");
        };
        self.meter.charge(BYTES_AN_ITEM)?;
        lexer.advance();
        if word == b"t" || word == b"f" {
            self.formula.push(constant(word == b"t"));
            return Ok(());
        }
        lexer.expect(b'(')?;
        let is_complement = lexer.eat(b'!');
        let set = self.set(lexer)?;
        let unused = u32::try_from(self.colours.len()).map_err(|_| "it has too many colours")?;
        let colour = *self.colours.entry((set, is_complement)).or_insert(unused);
        self.formula.push(Node::Atom { colour, recurs: word == b"Inf" });
        lexer.expect(b')')
    }

    fn not(&mut self, (): ()) -> Checked {
        reject!("an acceptance condition has `!` only before the number of a set")
    }

    fn join(&mut self, is_all: bool, operands: &mut [()]) -> Checked {
        self.formula.push(Node::Join { is_all, count: operands.len() });
        Ok(())
    }
}
