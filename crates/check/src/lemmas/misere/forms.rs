//! **Misère forms** (Grundy and Smith 1956; Conway 1976, chapter 12). Two impartial games are *equal* if they have the same
//! outcome beside every impartial game. So an option or a summand may give way to an equal one.
//!
//! G *simplifies* to H if H's options are among G's, each other option of G has H as an option, and, when H has no option,
//! the starter wins G. Then G equals H, by induction on X. Let the starter lose H + X. Then H + X has a move, and each move
//! in G + X is either one of those, and won, or can be answered by H + X. Let her win H + X by a move. Then she has it in
//! G + X too. Let her win it by having no move. Then G + X is G, which she wins.
//!
//! A game is *canonical* if nothing that play reaches simplifies to another game. Conway's simplest form theorem, which is not
//! proved again here, says that equal canonical games are identical.
//!
//! Every form in this table is canonical, is held once, and comes after its options. If G has such options and simplifies to
//! H, then the options that H lacks come after H, and the others before it. So H is an option of G's last option.

use foldhash::HashMap;

use super::components::{Components, Listed};
use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;
use crate::meaning::forms::DEEPEST;

pub type Form = usize;

/// The game with no move.
pub const ZERO: Form = 0;

struct Entry {
    /// Rising.
    options: Vec<Form>,
    starter_wins: bool,
    depth: u32,
}

pub struct Forms {
    entries: Vec<Entry>,
    numbers: HashMap<Vec<Form>, Form>,
    sums: HashMap<[Form; 2], Form>,
    pub meter: Meter,
}

impl Forms {
    pub fn new(budget: &Budget) -> Forms {
        Forms {
            entries: vec![Entry { options: Vec::new(), starter_wins: true, depth: 0 }],
            numbers: HashMap::from_iter([(Vec::new(), ZERO)]),
            sums: HashMap::default(),
            meter: budget.meter(),
        }
    }

    pub fn options(&self, form: Form) -> &[Form] {
        &self.entries[form].options
    }

    /// The canonical form of the game with these options.
    pub fn with_options(&mut self, mut options: Vec<Form>) -> Checked<Form> {
        self.meter.work(size_of_val(&options[..]))?;
        options.sort_unstable();
        options.dedup();
        if let Some(&form) = self.numbers.get(&options) {
            return Ok(form);
        }
        let starter_wins = options.iter().any(|&option| !self.entries[option].starter_wins);
        let simplifies_to = |&simpler: &Form| {
            let (kept, others) = options.split_at(options.partition_point(|&option| option < simpler));
            kept == self.options(simpler)
                && others.iter().all(|&other| self.options(other).binary_search(&simpler).is_ok())
                && (simpler != ZERO || starter_wins)
        };
        let last = options.last().map_or(&[][..], |&last| self.options(last));
        if let Some(simpler) = last.iter().copied().find(simplifies_to) {
            return Ok(simpler);
        }
        let depth = options.iter().map(|&option| self.entries[option].depth + 1).max().unwrap_or(0);
        ensure!(depth <= DEEPEST, "a form nests deeper than {DEEPEST}");
        self.meter.charge(2 * size_of_val(&options[..]) + 4 * size_of::<Entry>() + 2 * OVERHEAD)?;
        self.numbers.insert(options.clone(), self.entries.len());
        self.entries.push(Entry { options, starter_wins, depth });
        Ok(self.entries.len() - 1)
    }

    fn plus(&mut self, one: Form, other: Form) -> Checked<Form> {
        let pair = [one.min(other), one.max(other)];
        if pair[0] == ZERO {
            return Ok(pair[1]);
        }
        if let Some(&sum) = self.sums.get(&pair) {
            return Ok(sum);
        }
        let mut options = Vec::new();
        for (moved, rest) in [(one, other), (other, one)] {
            for place in 0..self.options(moved).len() {
                options.push(self.plus(self.options(moved)[place], rest)?);
            }
        }
        let sum = self.with_options(options)?;
        self.meter.charge(3 * size_of::<([Form; 2], Form)>())?;
        self.sums.insert(pair, sum);
        Ok(sum)
    }

    /// The form of a sum of components, which have these forms.
    pub fn of_sum(&mut self, sum: &[usize], forms: &[Form]) -> Checked<Form> {
        sum.iter().try_fold(ZERO, |total, &component| self.plus(total, forms[component]))
    }

    /// The form of each component.
    pub fn of_each(&mut self, listed: &Listed) -> Checked<Vec<Form>> {
        let mut forms = Vec::new();
        for component in 0..listed.count() {
            let mut options = Vec::new();
            listed.options(component, |option| options.push(option.to_vec()));
            let options = options.iter().map(|option| self.of_sum(option, &forms)).collect::<Checked<_>>()?;
            let form = self.with_options(options)?;
            self.meter.push(&mut forms, form)?;
        }
        Ok(forms)
    }
}
