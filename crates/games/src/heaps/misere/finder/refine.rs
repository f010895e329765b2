//! From a guess and the least sum that it gets wrong, to a guess that is right up to and with that sum.
//!
//! The monoid is multiplied by a counter for each component of the sum, which is exact up to its number there and then
//! keeps the parity. So the sum is the least in its state. Each state takes the outcome that the options of its least
//! sum give it, and states that no sum tells apart are merged.

use bouton_core::base::{Budget, Limit, Limited, Meter, hashed};
use foldhash::HashMap;

use super::guess::{Components, Guess};
use super::monoid::{Element, Generator, Monoid, Sum};

/// How many times the largest order a product may have, before its states are merged.
const SLACK: usize = 32;

struct Counter {
    component: u32,
    exact: u64,
    /// What one step adds to a state's counts, which are the digits of one number.
    unit: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
struct State {
    element: Element,
    counts: u64,
}

struct Product<'a> {
    guess: &'a Guess,
    counters: Vec<Counter>,
    /// In the order of their least sums, each with the largest component there and the state of the rest.
    states: Vec<(State, u32, u32)>,
    numbers: HashMap<State, u32>,
    generators: Vec<u32>,
    meter: Meter,
}

pub fn refined(
    guess: &Guess,
    components: &impl Components,
    failure: &[u32],
    most_order: usize,
    budget: &Budget,
) -> Limited<Guess> {
    let mut product = Product::new(guess, failure, budget)?;
    product.reach(SLACK * most_order)?;
    let losing = product.outcomes(components)?;
    let maps = product.maps()?;
    let (classes, firsts) = merged(&losing, &maps, &mut product.meter)?;
    if firsts.len() > most_order {
        return Err(Limit::Order);
    }
    let class = |state: u32| classes[state as usize] as Element;
    let generator = |(&component, map): (&u32, &Vec<u32>)| {
        let map = firsts.iter().map(|&state| class(map[state])).collect();
        Generator { component, map }
    };
    let generators = product.generators.iter().zip(&maps).map(generator).collect();
    let monoid = Monoid::new(generators, firsts.iter().map(|&state| losing[state]).collect(), budget)?;
    let image = |component| class(product.numbers[&product.plus(State::default(), component)]);
    Ok(Guess { monoid, images: (0..guess.images.len() as u32).map(image).collect() })
}

impl<'a> Product<'a> {
    fn new(guess: &'a Guess, failure: &[u32], budget: &Budget) -> Limited<Product<'a>> {
        let mut counters = Vec::new();
        let mut unit = 1u64;
        for run in failure.chunk_by(|one, other| one == other) {
            let exact = run.len() as u64;
            counters.push(Counter { component: run[0], exact, unit });
            unit = unit.checked_mul(exact + 2).ok_or(Limit::Order)?;
        }
        Ok(Product {
            guess,
            counters,
            states: vec![(State::default(), 0, 0)],
            numbers: HashMap::from_iter([(State::default(), 0)]),
            generators: Vec::new(),
            meter: budget.meter(),
        })
    }

    fn plus(&self, state: State, component: u32) -> State {
        let element = self.guess.monoid.product(self.guess.images[component as usize], state.element);
        let counts = match self.counters.iter().find(|counter| counter.component == component) {
            Some(&Counter { exact, unit, .. }) if state.counts / unit % (exact + 2) > exact => {
                state.counts - unit
            }
            Some(counter) => state.counts + counter.unit,
            None => state.counts,
        };
        State { element, counts }
    }

    fn plus_all(&self, state: State, sum: &[u32]) -> State {
        sum.iter().fold(state, |state, &component| self.plus(state, component))
    }

    /// Lists the states of all sums.
    fn reach(&mut self, most_states: usize) -> Limited<()> {
        for component in 0..self.guess.images.len() as u32 {
            if self.numbers.contains_key(&self.plus(State::default(), component)) {
                continue;
            }
            self.generators.push(component);
            let mut index = 0;
            while let Some(&(rest, ..)) = self.states.get(index) {
                let state = self.plus(rest, component);
                let next = self.states.len() as u32;
                if *self.numbers.entry(state).or_insert(next) == next {
                    self.meter.charge(hashed::<(State, u32)>() + 2 * size_of::<(State, u32, u32)>())?;
                    self.states.push((state, component, index as u32));
                }
                if self.states.len() > most_states {
                    return Err(Limit::Order);
                }
                index += 1;
            }
        }
        Ok(())
    }

    /// Whether the starter loses the least sum of each state, if the earlier states are right.
    fn outcomes(&mut self, components: &impl Components) -> Limited<Vec<bool>> {
        let mut losing = vec![false];
        let mut sum = Sum::new();
        for number in 1..self.states.len() {
            self.meter.node()?;
            sum.clear();
            let mut rest = number;
            while rest != 0 {
                sum.push(self.states[rest].1);
                rest = self.states[rest].2 as usize;
            }
            let mut wins = false;
            for place in 0..sum.len() {
                if wins || place > 0 && sum[place - 1] == sum[place] {
                    continue;
                }
                let others = self.plus_all(self.plus_all(State::default(), &sum[..place]), &sum[place + 1..]);
                components.options(sum[place], |option| {
                    wins = wins || losing[self.numbers[&self.plus_all(others, option)] as usize];
                });
            }
            losing.push(!wins);
        }
        Ok(losing)
    }

    /// What each generator does to each state.
    fn maps(&mut self) -> Limited<Vec<Vec<u32>>> {
        self.meter.charge(size_of::<u32>() * self.generators.len() * self.states.len())?;
        let map = |&component: &u32| {
            self.states.iter().map(|&(state, ..)| self.numbers[&self.plus(state, component)]).collect()
        };
        Ok(self.generators.iter().map(map).collect())
    }
}

/// The class of each state, where no maps lead two of one class to different outcomes; and the first state of each.
fn merged(losing: &[bool], maps: &[Vec<u32>], meter: &mut Meter) -> Limited<(Vec<u32>, Vec<usize>)> {
    let mut classes: Vec<u32> = losing.iter().map(|&is_losing| is_losing.into()).collect();
    let mut firsts = Vec::new();
    let mut numbers = HashMap::default();
    let mut idle = 0;
    for map in maps.iter().cycle() {
        meter.budget().in_time()?;
        let count = firsts.len();
        firsts.clear();
        numbers.clear();
        let split = |(state, &next): (usize, &u32)| {
            *numbers.entry((classes[state], classes[next as usize])).or_insert_with(|| {
                firsts.push(state);
                firsts.len() as u32 - 1
            })
        };
        classes = map.iter().enumerate().map(split).collect();
        idle = if firsts.len() == count { idle + 1 } else { 0 };
        if idle == maps.len() {
            break;
        }
    }
    Ok((classes, firsts))
}
