//! The goals that have been met, under the numbers of their steps.

use crate::budget::{Budget, Meter, OVERHEAD, of_list};
use crate::error::Checked;
use crate::meaning::by_step::ByStep;
use crate::meaning::sums::{Games, Goal, Term};

struct Fact {
    goal: Goal,
    /// Its normal form, once that has been needed.
    normal: Option<Vec<Term>>,
}

pub(super) struct Facts {
    facts: ByStep<Box<Fact>>,
    meter: Meter,
}

impl Facts {
    pub fn new(budget: &Budget) -> Facts {
        Facts { facts: ByStep::new(), meter: budget.meter() }
    }

    #[inline]
    pub fn enter(&mut self, step: usize, goal: Goal) -> Checked {
        self.meter.charge(size_of::<Fact>() + OVERHEAD + of_list(&goal.sum))?;
        self.facts.enter(step, Box::new(Fact { goal, normal: None }), &mut self.meter)
    }

    #[inline]
    pub fn goal(&self, step: usize) -> Option<&Goal> {
        self.facts.get(step).map(|fact| &fact.goal)
    }

    /// The normal form of the sum of a fact.
    pub fn normal(&mut self, step: usize, games: &mut Games) -> Checked<&[Term]> {
        let fact = self.facts.get_mut(step).ok_or("there is no such fact")?;
        match fact.normal {
            Some(ref normal) => Ok(normal),
            None => {
                let normal = games.normal(&fact.goal.sum)?.as_slice().to_vec();
                self.meter.charge(of_list(&normal))?;
                Ok(fact.normal.insert(normal))
            }
        }
    }

    #[inline]
    pub fn forget(&mut self, step: usize) {
        if let Some(fact) = self.facts.forget(step) {
            let normal = fact.normal.as_ref().map_or(0, of_list);
            self.meter.release(size_of::<Fact>() + OVERHEAD + of_list(&fact.goal.sum) + normal);
        }
    }
}
