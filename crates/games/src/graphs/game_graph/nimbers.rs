//! The nim values of an impartial game graph. The checker's lemma `mex` finds them again.

use std::sync::Arc;

use super::{GameGraph, rising};
use bouton_core::base::Player::Left;
use bouton_core::base::{Budget, Limited, Meter};
use bouton_core::game::Nimbers;
use bouton_core::proof::{Draft, Lemma, Log};
use bouton_core::state::{Numbers, small};

pub struct Mex {
    graph: Arc<GameGraph>,
    /// The values of the nodes so far.
    values: Vec<u64>,
    meter: Meter,
}

impl Mex {
    pub fn new(graph: Arc<GameGraph>, budget: &Budget) -> Mex {
        Mex { graph, values: vec![0], meter: budget.meter() }
    }

    fn of_sum(&self, option: &[u32]) -> u64 {
        option.iter().fold(0, |sum, &part| sum ^ self.values[part as usize])
    }

    pub fn value(&mut self, node: usize) -> Limited<u64> {
        while self.values.len() <= node {
            self.meter.node().and_then(|()| self.meter.charge(size_of::<u64>()))?;
            let options = self.graph.options(self.values.len(), Left);
            let mut missing = vec![true; options.len() + 1];
            for option in options {
                if let Some(missing) = missing.get_mut(self.of_sum(option) as usize) {
                    *missing = false;
                }
            }
            self.values.extend(missing.iter().position(|&missing| missing).map(|mex| mex as u64));
        }
        Ok(self.values[node])
    }
}

impl Nimbers for Mex {
    fn nimber(&mut self, summand: &Numbers) -> Limited<Option<u64>> {
        self.value(small(&summand[0])).map(Some)
    }

    fn justify(&mut self, _: &Numbers, _: usize, step: &mut Draft, _: &mut Log) -> Limited<()> {
        step.by_lemma(Lemma::Mex, &[]);
        Ok(())
    }

    fn option_worth(&mut self, state: &Numbers, value: u64) -> Limited<Numbers> {
        let change = state.iter().try_fold(value, |sum, node| self.value(small(node)).map(|it| sum ^ it))?;
        let found = rising(state).find_map(|node| {
            let wanted = self.values[node] ^ change;
            let option = self.graph.options(node, Left).find(|option| self.of_sum(option) == wanted)?;
            Some(self.graph.after(state, node, option))
        });
        Ok(found.expect("a move gives each smaller value"))
    }
}
