//! Values to calculate with, where a proof of each sum would cost a thousand times the sum.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::position::{Expression, Lowering};
use bouton_core::base::{BadInput, Error, Limited, Player, Settings, on_deep_stack};
use bouton_core::game::Term;
use bouton_core::value::{Algebra, Dyadic, Form, Operation, Options, Style, Value as Handle, Writer};

/// A small value has at most so many nodes in its tree, and no more ups and no larger nimber than this at a leaf.
const MOST_NODES: u32 = 300;
const LARGEST_LEAF: u8 = 64;

/// New values go to a new table once the last holds so many bytes. A table is freed with its last value.
const TABLE_BYTES: u64 = 128 << 20;

static LATEST: Mutex<Option<Arc<Table>>> = Mutex::new(None);

/// The value of a short game. Its arithmetic is quick, and is **not checked**: for a proof, give the same
/// sum to [`Evaluate`](crate::Evaluate) or [`Compare`](crate::Compare).
///
/// Read one from the short notation, as a [`Valuation`](crate::Valuation) prints it. Arithmetic fails where a result
/// passes the limits on numbers, on nesting, or of 4 GiB.
///
/// ```
/// use bouton::Value;
///
/// let (up, star): (Value, Value) = ("^".parse()?, "*".parse()?);
/// let sum = up.plus(&star)?;
/// assert_eq!((sum.text()?.as_str(), sum.compare(&star)?), ("^*", Some(std::cmp::Ordering::Greater)));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone)]
pub struct Value {
    table: Arc<Table>,
    handle: Handle,
    is_small: bool,
}

struct Table {
    contents: Mutex<Contents>,
    bytes: Arc<AtomicU64>,
}

struct Contents {
    algebra: Algebra,
    small: HashMap<Handle, bool>,
}

impl Table {
    fn latest() -> Limited<Arc<Table>> {
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = latest.as_ref().filter(|table| table.bytes.load(Relaxed) < TABLE_BYTES) {
            return Ok(table.clone());
        }
        let bytes = Arc::<AtomicU64>::default();
        let algebra = Algebra::new(&Settings::new().budget(bytes.clone()))?;
        let contents = Mutex::new(Contents { algebra, small: HashMap::default() });
        Ok(latest.insert(Arc::new(Table { contents, bytes })).clone())
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn value(
        self: Arc<Table>,
        find: impl FnOnce(&mut Algebra) -> Result<Handle, Error>,
    ) -> Result<Value, Error> {
        let mut contents = self.lock();
        let handle = find(&mut contents.algebra)?;
        let is_small = contents.is_small(handle)?;
        drop(contents);
        Ok(Value { table: self, handle, is_small })
    }
}

impl Contents {
    fn is_small(&mut self, value: Handle) -> Limited<bool> {
        if let Some(atom) = self.algebra.as_atom(value) {
            return Ok(atom.ups.unsigned_abs() <= LARGEST_LEAF.into() && atom.star <= LARGEST_LEAF.into());
        }
        if let Some(&known) = self.small.get(&value) {
            return Ok(known);
        }
        let mut is_small = self.algebra.size(value) <= MOST_NODES;
        for player in Player::BOTH {
            for option in self.algebra.options(value, player)? {
                is_small = is_small && self.is_small(option)?;
            }
        }
        self.small.insert(value, is_small);
        Ok(is_small)
    }
}

impl Value {
    /// The number `numerator / 2^exponent`.
    pub fn number(numerator: i128, exponent: u32) -> Result<Value, Error> {
        Table::latest()?.value(|algebra| Ok(algebra.number(Dyadic::new(numerator, exponent)?)?))
    }

    /// Whether arithmetic on it is sure to be quick: its tree has at most 300 nodes, and each leaf at most 64 ups and `*64`.
    pub fn is_small(&self) -> bool {
        self.is_small
    }

    /// The sum.
    pub fn plus(&self, other: &Value) -> Result<Value, Error> {
        self.beside(other, |table, g, h| table.value(|algebra| Ok(algebra.add(g, h)?)))
    }

    /// The negative.
    pub fn negative(&self) -> Value {
        Value { handle: self.handle.negative(), ..self.clone() }
    }

    /// How it compares with another; none if they are confused.
    pub fn compare(&self, other: &Value) -> Result<Option<Ordering>, Error> {
        self.beside(other, |table, g, h| {
            let algebra = &mut table.lock().algebra;
            Ok(match g == h {
                true => Some(Ordering::Equal),
                false if algebra.at_most(g, h)? => Some(Ordering::Less),
                false => algebra.at_most(h, g)?.then_some(Ordering::Greater),
            })
        })
    }

    /// The short notation, which is the same for equal values.
    pub fn text(&self) -> Result<String, Error> {
        let write = || Ok(Writer::new(&mut self.table.lock().algebra).short(self.handle, Style::Text)?);
        on_deep_stack(!self.is_small, write)
    }

    /// Does work on the two values in the latest table.
    fn beside<T: Send>(
        &self,
        other: &Value,
        work: impl FnOnce(Arc<Table>, Handle, Handle) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        on_deep_stack(!(self.is_small && other.is_small), || {
            let table = Table::latest()?;
            let g = self.handle_in(&table)?;
            let h = other.handle_in(&table)?;
            work(table, g, h)
        })
    }

    fn handle_in(&self, table: &Arc<Table>) -> Limited<Handle> {
        if Arc::ptr_eq(&self.table, table) {
            return Ok(self.handle);
        }
        let form = Writer::new(&mut self.table.lock().algebra).form(self.handle)?;
        table.lock().algebra.evaluate(&form)
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Value, Error> {
        let expression: Expression = text.parse()?;
        on_deep_stack(true, || {
            Table::latest()?.value(|algebra| {
                let mut forms = OfForms(algebra);
                let position = expression.lower(&mut forms)?;
                forms.total(&position.terms)
            })
        })
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text().unwrap_or_else(|error| format!("<{error}>")))
    }
}

const ONLY_FORMS: &str = "a `Value` is read from written games alone; `Evaluate` takes any expression";

struct OfForms<'a>(&'a mut Algebra);

impl OfForms<'_> {
    fn total(&mut self, sum: &[Term]) -> Result<Handle, Error> {
        let mut values = Options::new();
        for term in sum {
            let Term::Form(form) = term else { return Err(BadInput::new(ONLY_FORMS).into()) };
            values.push(self.0.evaluate(form)?);
        }
        Ok(self.0.total(values)?)
    }
}

impl Lowering for OfForms<'_> {
    fn settle(&mut self, sum: &[Term]) -> Result<Form, Error> {
        let total = self.total(sum)?;
        Ok(Writer::new(self.0).form(total)?)
    }

    fn apply(&mut self, _: Operation, _: &[Vec<Term>], _: bool) -> Result<Result<Form, String>, Error> {
        Ok(Err(ONLY_FORMS.into()))
    }
}
