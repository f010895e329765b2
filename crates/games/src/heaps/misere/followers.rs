//! The summands that play can reach from an impartial position.

use bouton_core::base::{Budget, Limit, Limited, Meter, Player, hashed};
use bouton_core::game::Term;
use bouton_core::state::State;
use bouton_core::value::{Atom, Form};
use foldhash::{HashMap, HashSet};

use super::finder::Components;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// The place of its label among those that have been met, and its state.
    Game(usize, State),
    Form(Form),
}

/// Each has a move, and comes after the summands of its options.
pub struct Followers {
    pub terms: Vec<Term>,
    /// For each, the numbers of the summands of each option.
    pub options: Vec<Vec<Vec<u32>>>,
    numbers: HashMap<Key, u32>,
    labels: Vec<String>,
    meter: Meter,
}

enum Visit {
    Enter(Term),
    /// The summands of all these options have their numbers.
    Finish(Term, Vec<Vec<Term>>),
}

impl Components for Followers {
    fn options(&self, component: u32, mut visit: impl FnMut(&[u32])) {
        for option in &self.options[component as usize] {
            visit(option);
        }
    }
}

/// Those with a move. An impartial game is its own negative, so none is negated.
fn summands(term: &Term) -> Vec<Term> {
    let mut summands = match term {
        Term::Game { rules, state, .. } => {
            let positive = |state| Term::Game { rules: rules.clone(), negated: false, state };
            rules.summands(state).into_iter().map(|summand| positive(summand.state)).collect()
        }
        _ => vec![term.clone()],
    };
    summands.retain(|summand| summand.mobility(Player::Left) > 0);
    summands
}

fn bytes(term: &Term) -> usize {
    let own = if let Term::Game { state: State::Numbers(numbers), .. } = term { numbers.bytes() } else { 0 };
    2 * size_of::<Term>() + own
}

impl Followers {
    pub fn new(budget: &Budget) -> Followers {
        let numbers = HashMap::default();
        Followers {
            terms: Vec::new(),
            options: Vec::new(),
            numbers,
            labels: Vec::new(),
            meter: budget.meter(),
        }
    }

    /// Adds all that play reaches from a sum, and gives the numbers of its summands.
    pub fn add(&mut self, sum: &[Term]) -> Limited<Vec<u32>> {
        let sum: Vec<Term> = sum.iter().flat_map(summands).collect();
        let mut visits: Vec<Visit> = sum.iter().rev().cloned().map(Visit::Enter).collect();
        let mut line = HashSet::default();
        while let Some(visit) = visits.pop() {
            self.meter.tick()?;
            match visit {
                Visit::Enter(term) => {
                    let key = self.key(&term);
                    if self.numbers.contains_key(&key) {
                        continue;
                    }
                    if !line.insert(key) {
                        return Err(Limit::Repetition);
                    }
                    self.meter.node()?;
                    let options: Vec<Vec<Term>> = term.options(Player::Left)?.iter().map(summands).collect();
                    self.meter.charge(options.iter().flatten().map(bytes).sum())?;
                    let next: Vec<Term> = options.iter().flatten().rev().cloned().collect();
                    visits.push(Visit::Finish(term, options));
                    visits.extend(next.into_iter().map(Visit::Enter));
                }
                Visit::Finish(term, options) => {
                    line.remove(&self.key(&term));
                    self.meter.release(options.iter().flatten().map(bytes).sum());
                    self.finish(term, &options)?;
                }
            }
        }
        Ok(self.numbered(&sum))
    }

    fn finish(&mut self, term: Term, options: &[Vec<Term>]) -> Limited<()> {
        let mut options: Vec<Vec<u32>> = options.iter().map(|option| self.numbered(option)).collect();
        options.sort_unstable();
        options.dedup();
        let lists: usize =
            options.iter().map(|option| 2 * size_of::<Vec<u32>>() + size_of_val(&option[..])).sum();
        self.meter.charge(lists + bytes(&term) + hashed::<(Key, u32)>())?;
        let key = self.key(&term);
        self.numbers.insert(key, u32::try_from(self.terms.len()).map_err(|_| Limit::Memory)?);
        self.terms.push(term);
        self.options.push(options);
        Ok(())
    }

    fn numbered(&mut self, summands: &[Term]) -> Vec<u32> {
        let keys: Vec<Key> = summands.iter().map(|summand| self.key(summand)).collect();
        let mut numbers: Vec<u32> = keys.iter().map(|key| self.numbers[key]).collect();
        numbers.sort_unstable();
        numbers
    }

    fn key(&mut self, term: &Term) -> Key {
        match term {
            Term::Game { rules, state, .. } => {
                let place =
                    self.labels.iter().position(|label| label == rules.label()).unwrap_or_else(|| {
                        self.labels.push(rules.label().into());
                        self.labels.len() - 1
                    });
                Key::Game(place, state.clone())
            }
            Term::Heap(size) => Key::Form(Form::Atom(Atom::nimber(size.clone()))),
            Term::Form(form) => Key::Form(form.clone()),
        }
    }

    /// Those of the first `count` that no move in one of them leaves. Play from their sum reaches just the first `count`.
    pub fn tops(&self, count: usize) -> Vec<Term> {
        let left: HashSet<u32> = self.options[..count].iter().flatten().flatten().copied().collect();
        let numbered = (0..).zip(&self.terms[..count]);
        numbered.filter(|(number, _)| !left.contains(number)).map(|(_, term)| term.clone()).collect()
    }
}
