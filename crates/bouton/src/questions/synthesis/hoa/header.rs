//! The header of an automaton. `Acceptance:` alone says what it accepts; `acc-name:` and `properties:` are hints.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::tokens::{ABORT, BODY, END, Meaning, Tokens};
use crate::questions::arena::formula::{Formula, Term};
use crate::questions::synthesis::automaton::Propositions;
use bouton_core::base::{BadInput, Error, quoted};

const MOST_PROPOSITIONS: u32 = 1000;

pub const DETERMINISE: &str =
    "losing the game of such an automaton shows nothing; make it deterministic, as `autfilt -D` does";

pub struct Header<'a> {
    /// All states have smaller numbers.
    pub states: u32,
    pub start: Option<(u32, &'a str)>,
    pub propositions: Propositions,
    /// Each with the tokens of its expression.
    pub aliases: Vec<(&'a str, Tokens<'a>)>,
    pub acceptance: Acceptance,
}

#[derive(Default)]
pub struct Acceptance {
    pub sets: u32,
    pub formula: Formula,
    /// The formula's colour for each acceptance set that it names, and for each whose complement it names.
    pub colours: HashMap<u32, u32>,
    pub complements: HashMap<u32, u32>,
}

/// Reads up to the body.
pub fn read<'a>(tokens: &mut Tokens<'a>) -> Result<Header<'a>, Error> {
    let source = tokens.source;
    tokens.expect("HOA:")?;
    tokens.expect("v1")?;
    let mut seen = HashSet::default();
    let mut states = u32::MAX;
    let mut start = None;
    let mut names = Vec::new();
    let mut controllable = None;
    let mut aliases = Vec::new();
    let mut acceptance = None;
    while tokens.is_at_item() {
        let item = tokens.take();
        let mistake = |message: &str| source.mistake(item, message);
        let is_repeated = !seen.insert(item);
        match item {
            "Start:" if is_repeated => {
                return Err(mistake("the automaton is nondeterministic: it has several starts")
                    .help(DETERMINISE)
                    .into());
            }
            "States:" | "AP:" | "controllable-AP:" | "Acceptance:" if is_repeated => {
                return Err(mistake(&format!("the header has {} twice", quoted(item))).into());
            }
            "States:" => states = tokens.number("states", u32::MAX)?,
            "Start:" => start = Some(state(tokens, u32::MAX)?),
            "AP:" => names = propositions(tokens)?,
            "Acceptance:" => acceptance = Some(Acceptance::read(tokens)?),
            "controllable-AP:" => controllable = Some(skip_item(tokens)),
            "Alias:" if tokens.next.starts_with('@') => aliases.push((tokens.take(), skip_item(tokens))),
            "Alias:" => return Err(tokens.expected("a name such as `@a`").into()),
            "spot-state-player:" => {
                let help = "write it before it is split, or after `spot.unsplit_2step`";
                return Err(mistake("the automaton's states are split between the players")
                    .help(help)
                    .into());
            }
            _ if item.starts_with(char::is_uppercase) => {
                return Err(
                    mistake(&format!("{} is unknown, and may change the meaning", quoted(item))).into()
                );
            }
            _ => drop(skip_item(tokens)),
        }
    }
    if tokens.next != BODY {
        return Err(tokens.expected("an item of the header, or `--BODY--`").into());
    }
    let acceptance =
        acceptance.ok_or_else(|| source.mistake(tokens.next, "the header lacks `Acceptance:`"))?;
    if let Some((_, written)) = start.filter(|&(start, _)| start >= states) {
        return Err(source.mistake(written, format!("the number of a state must be below {states}")).into());
    }
    let propositions = part(names, controllable)?;
    tokens.take();
    Ok(Header { states, start, propositions, aliases, acceptance })
}

/// The number of one state, and its place in the file.
pub fn state<'a>(tokens: &mut Tokens<'a>, bound: u32) -> Result<(u32, &'a str), BadInput> {
    let written = tokens.next;
    let number = tokens.number("a state", bound)?;
    if tokens.next == "&" {
        let mistake =
            tokens.source.mistake(tokens.next, "the automaton is alternating: `&` joins two states");
        return Err(mistake.help(DETERMINISE));
    }
    Ok((number, written))
}

pub fn is_item_over(tokens: &Tokens) -> bool {
    tokens.is_at_item() || [BODY, END, ABORT, ""].contains(&tokens.next)
}

/// Passes over the rest of an item, and gives its tokens for reading later.
fn skip_item<'a>(tokens: &mut Tokens<'a>) -> Tokens<'a> {
    let item = tokens.clone();
    while !is_item_over(tokens) {
        tokens.take();
    }
    item
}

fn propositions(tokens: &mut Tokens) -> Result<Vec<String>, BadInput> {
    let mut names = Vec::new();
    for _ in 0..tokens.number("propositions", MOST_PROPOSITIONS + 1)? {
        let written = tokens.next;
        let name = tokens.text().ok_or_else(|| tokens.expected("the name of a proposition"))?;
        if names.contains(&name) {
            return Err(tokens.source.mistake(written, "two propositions have this name"));
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(tokens.source.mistake(written, "this name is not UTF-8"));
        }
        names.push(name);
    }
    Ok(names)
}

/// Parts the propositions into inputs and outputs.
fn part(names: Vec<String>, controllable: Option<Tokens>) -> Result<Propositions, BadInput> {
    let mut is_output = vec![false; names.len()];
    if let Some(mut tokens) = controllable {
        while !is_item_over(&tokens) {
            is_output[tokens.number("a proposition", names.len() as u32)? as usize] = true;
        }
    }
    let places = (0..names.len()).sorted_by_key(|&place| is_output[place]).collect();
    Ok(Propositions { names, places, inputs: is_output.iter().filter(|&&it| !it).count() as u32 })
}

impl Acceptance {
    fn read(tokens: &mut Tokens) -> Result<Acceptance, Error> {
        let mut acceptance =
            Acceptance { sets: tokens.number("acceptance sets", u32::MAX)?, ..Default::default() };
        tokens.expression(&mut acceptance)?;
        Ok(acceptance)
    }
}

impl Meaning<'_> for Acceptance {
    type Value = ();

    fn atom(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        if !["t", "f", "Inf", "Fin"].contains(&tokens.next) {
            return Err(tokens.expected("`Inf`, `Fin`, `t` or `f`").into());
        }
        let word = tokens.take();
        if word == "t" || word == "f" {
            self.formula.0.extend(Formula::constant(word == "t").0);
            return Ok(());
        }
        tokens.expect("(")?;
        let unused = (self.colours.len() + self.complements.len()) as u32;
        let colours = if tokens.eat("!") { &mut self.complements } else { &mut self.colours };
        let colour = *colours.entry(tokens.number("an acceptance set", self.sets)?).or_insert(unused);
        self.formula.0.push(if word == "Inf" { Term::Inf(colour) } else { Term::Fin(colour) });
        Ok(tokens.expect(")")?)
    }

    fn negation(&mut self, (): (), tokens: &Tokens) -> Result<(), Error> {
        Err(tokens
            .source
            .mistake(tokens.next, "`Acceptance:` has `!` only before the number of a set")
            .into())
    }

    fn all(&mut self, values: &mut Vec<()>, first: usize) -> Result<(), Error> {
        self.formula.0.push(Term::All(values.drain(first..).len() as u32));
        Ok(())
    }

    fn any(&mut self, values: &mut Vec<()>, first: usize) -> Result<(), Error> {
        self.formula.0.push(Term::Any(values.drain(first..).len() as u32));
        Ok(())
    }
}
