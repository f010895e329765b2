//! Smith's values of impartial games in which play can repeat.
//!
//! The steps label every position of a summand as finite, with a value and a rank, or as infinite. Let K be the
//! finite values among a position's options, and m the least number that is not in K.
//!
//! - A finite position has the value m. For each smaller value it has an option with that value and a lower rank.
//!   Every option is finite and of lower rank, or has an option with the value m and a lower rank than the position's.
//! - An infinite position has an infinite option whose own K lacks m.
//!
//! Then a finite position has Smith's value m, and an infinite one the value inf(K), by theorem 4 of the
//! specification. Theorem 5 adds such values.

use foldhash::HashMap;

use super::steps::{Step, Steps};
use super::summands::Summands;
use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::meaning::claims::Smith;
use crate::meaning::player::Player;

const BYTES_A_POSITION: usize = 160;
const BYTES_A_MOVE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finite {
    value: usize,
    rank: usize,
}

/// The positions of one summand, in the order in which Left's moves first reach them.
struct Labelled {
    labels: Vec<Option<Finite>>,
    options: Vec<Vec<usize>>,
}

/// Reads the labels of each summand in turn, and gives the value of their sum.
pub fn of_sum(summands: &mut Summands, sum: &[u32], steps: &mut Steps, budget: &Budget) -> Checked<Smith> {
    let mut heap = 0;
    let mut infinite = Vec::new();
    for (place, &summand) in sum.iter().enumerate() {
        let mut meter = budget.meter();
        let labelled = Labelled::read(summands, summand, steps, &mut meter)?;
        let value = labelled.check(&mut meter);
        match value.map_err(|fault| fault.reworded(|why| format!("in term {}, {why}", place + 1)))? {
            Smith::Finite(value) => heap ^= value,
            Smith::Infinite(values) => infinite.push(values),
        }
    }
    Ok(match &infinite[..] {
        [] => Smith::Finite(heap),
        [values] => Smith::Infinite(sorted(values.iter().map(|value| value ^ heap).collect())),
        _ => Smith::Infinite(Vec::new()),
    })
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

/// The least rank that a sorted list has for this value.
fn least_rank(finite: &[Finite], value: usize) -> Option<usize> {
    let first = finite.get(finite.partition_point(|label| label.value < value))?;
    (first.value == value).then_some(first.rank)
}

impl Labelled {
    fn read(summands: &mut Summands, root: u32, steps: &mut Steps, meter: &mut Meter) -> Checked<Labelled> {
        let mut labelled = Labelled { labels: Vec::new(), options: Vec::new() };
        let mut met = vec![root];
        let mut numbers = HashMap::default();
        numbers.insert(root, 0);
        while let Some(&position) = met.get(labelled.labels.len()) {
            labelled.labels.push(match steps.take()? {
                Step::Finite { value, rank } => Some(Finite { value, rank }),
                Step::Infinite => None,
                _ => reject!("expected `finite` or `infinite`"),
            });
            let left = summands.options(position, Player::Left)?;
            let right = summands.options(position, Player::Right)?;
            meter.charge(BYTES_A_POSITION + BYTES_A_MOVE * left.len())?;
            ensure!(sorted(left.to_vec()) == sorted(right.to_vec()), "the players have different moves here");
            let mut options = Vec::new();
            for &option in left.iter() {
                let number = *numbers.entry(option).or_insert(met.len());
                if number == met.len() {
                    met.push(option);
                }
                options.push(number);
            }
            labelled.options.push(options);
        }
        Ok(labelled)
    }

    /// Gives the value of the first position.
    fn check(&self, meter: &mut Meter) -> Checked<Smith> {
        let finite_options = |options: &Vec<usize>| -> Vec<Finite> {
            sorted(options.iter().filter_map(|&option| self.labels[option]).collect())
        };
        let finite: Vec<Vec<Finite>> = self.options.iter().map(finite_options).collect();
        for (position, options) in self.options.iter().enumerate() {
            meter.work(size_of_val(&options[..]))?;
            let name = position + 1;
            let mut mex = 0;
            while least_rank(&finite[position], mex).is_some() {
                mex += 1;
            }
            let Some(Finite { value, rank }) = self.labels[position] else {
                let keeps_the_draw = |&option: &usize| {
                    self.labels[option].is_none() && least_rank(&finite[option], mex).is_none()
                };
                ensure!(options.iter().any(keeps_the_draw), "no move of position {name} keeps the draw");
                continue;
            };
            ensure!(
                value == mex,
                "position {name} has the value {value}, but the mex of its options is {mex}"
            );
            let goes_down =
                |from: usize, value| least_rank(&finite[from], value).is_some_and(|its| its < rank);
            for smaller in 0..value {
                ensure!(goes_down(position, smaller), "position {name} has no {smaller} of lower rank");
            }
            for &option in options {
                let is_lower = self.labels[option].is_some_and(|label| label.rank < rank);
                ensure!(
                    is_lower || goes_down(option, value),
                    "the move from position {name} to position {} has no reply of lower rank",
                    option + 1
                );
            }
        }
        Ok(match self.labels[0] {
            Some(label) => Smith::Finite(label.value),
            None => Smith::Infinite(sorted(finite[0].iter().map(|label| label.value).collect())),
        })
    }
}
