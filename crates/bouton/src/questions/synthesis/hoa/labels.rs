//! The labels of a file, each under a number. One that is spelt as an earlier one was is not read again.

use foldhash::HashMap;
use ruddy::shared::Bdd;

use super::algebra::Algebra;
use super::header::{Header, is_item_over};
use super::tokens::{Meaning, Tokens};
use bouton_core::base::{Error, Limited, Meter, hashed, quoted};

const BYTES_A_LABEL: usize = 48 + hashed::<(&str, u32)>();

pub struct Labels<'a> {
    pub algebra: Algebra,
    pub sets: Vec<Bdd>,
    /// The variable of each proposition.
    variables: Vec<u32>,
    aliases: HashMap<&'a str, Bdd>,
    spelt: HashMap<&'a str, u32>,
    unions: HashMap<(u32, u32), u32>,
    /// The labels of single letters, in the order of implicit labels.
    letters: Vec<u32>,
    meter: Meter,
}

/// Most of a label is cubes, which are built at once from their literals.
pub enum Value {
    Literal(u32, bool),
    Set(Bdd),
}

impl<'a> Labels<'a> {
    pub fn new(header: &Header<'a>, meter: Meter) -> Result<Labels<'a>, Error> {
        let places = &header.propositions.places;
        let mut variables = vec![0; places.len()];
        for (variable, &place) in (0..).zip(places) {
            variables[place] = variable;
        }
        let mut labels = Labels {
            algebra: Algebra::new(places.len() as u32, meter.budget().meter()),
            sets: Vec::new(),
            variables,
            aliases: HashMap::default(),
            spelt: HashMap::default(),
            unions: HashMap::default(),
            letters: Vec::new(),
            meter,
        };
        for (name, tokens) in &header.aliases {
            let mut tokens = tokens.clone();
            let value = tokens.expression(&mut labels)?;
            let set = labels.set(value)?;
            labels.meter.charge(BYTES_A_LABEL)?;
            if !is_item_over(&tokens) {
                return Err(tokens.expected("`&`, `|` or the next item").into());
            }
            if labels.aliases.insert(name, set).is_some() {
                return Err(tokens.source.mistake(name, "this alias is defined twice").into());
            }
        }
        Ok(labels)
    }

    fn set(&mut self, value: Value) -> Limited<Bdd> {
        match value {
            Value::Literal(variable, value) => self.algebra.cube(&mut vec![(variable, value)]),
            Value::Set(set) => Ok(set),
        }
    }

    fn add(&mut self, set: Bdd) -> Limited<u32> {
        self.meter.charge(BYTES_A_LABEL)?;
        self.sets.push(set);
        Ok(self.sets.len() as u32 - 1)
    }

    /// Takes a label in square brackets, if one is next.
    pub fn read(&mut self, tokens: &mut Tokens<'a>) -> Result<Option<u32>, Error> {
        if tokens.next != "[" {
            return Ok(None);
        }
        let spelling = tokens.plain_label();
        if let Some((spelling, &label)) = spelling.and_then(|it| self.spelt.get_key_value(it)) {
            tokens.skip_label(spelling);
            return Ok(Some(label));
        }
        tokens.take();
        let value = tokens.expression(self)?;
        tokens.expect("]")?;
        let set = self.set(value)?;
        let label = self.add(set)?;
        self.spelt.extend(spelling.map(|spelling| (spelling, label)));
        Ok(Some(label))
    }

    /// The label of the edge with this number, where labels are implicit. Proposition 0 is the lowest bit.
    pub fn implicit(&mut self, number: usize) -> Limited<u32> {
        while self.letters.len() <= number {
            let bits = self.letters.len();
            let values = (0..self.variables.len()).map(|bit| bits >> bit & 1 == 1);
            let set = self.algebra.cube(&mut self.variables.iter().copied().zip(values).collect())?;
            let label = self.add(set)?;
            self.letters.push(label);
        }
        Ok(self.letters[number])
    }

    pub fn union(&mut self, first: u32, second: u32) -> Limited<u32> {
        if let Some(&label) = self.unions.get(&(first, second)) {
            return Ok(label);
        }
        let set = self.algebra.or(&self.sets[first as usize], &self.sets[second as usize])?;
        let label = self.add(set)?;
        self.unions.insert((first, second), label);
        Ok(label)
    }
}

impl<'a> Meaning<'a> for Labels<'a> {
    type Value = Value;

    fn atom(&mut self, tokens: &mut Tokens<'a>) -> Result<Value, Error> {
        if tokens.is_at_number() {
            let place = tokens.number("a proposition", self.variables.len() as u32)?;
            return Ok(Value::Literal(self.variables[place as usize], true));
        }
        let set = match tokens.next {
            "t" | "f" => self.algebra.constant(tokens.next == "t"),
            name if name.starts_with('@') => self.aliases.get(name).cloned().ok_or_else(|| {
                tokens.source.mistake(name, format!("no alias {} is defined before this", quoted(name)))
            })?,
            _ => return Err(tokens.expected("the number of a proposition, an alias, `t` or `f`").into()),
        };
        tokens.take();
        Ok(Value::Set(set))
    }

    fn negation(&mut self, value: Value, _: &Tokens) -> Result<Value, Error> {
        Ok(match value {
            Value::Literal(variable, value) => Value::Literal(variable, !value),
            Value::Set(set) => Value::Set(self.algebra.not(&set)?),
        })
    }

    fn all(&mut self, values: &mut Vec<Value>, first: usize) -> Result<Value, Error> {
        let mut literals = Vec::with_capacity(values.len() - first);
        let mut sets = Vec::new();
        for value in values.drain(first..) {
            match value {
                Value::Literal(variable, value) => literals.push((variable, value)),
                Value::Set(set) => sets.push(set),
            }
        }
        let cube = self.algebra.cube(&mut literals)?;
        Ok(Value::Set(sets.iter().try_fold(cube, |all, set| self.algebra.and(&all, set))?))
    }

    fn any(&mut self, values: &mut Vec<Value>, first: usize) -> Result<Value, Error> {
        let sets = values.drain(first..).map(|value| self.set(value)).collect::<Limited<Vec<_>>>()?;
        Ok(Value::Set(self.algebra.any(&sets)?))
    }
}
