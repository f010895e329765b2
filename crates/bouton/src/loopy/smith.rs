//! Smith's values: the nim values of impartial games in which play can repeat.

use std::fmt;

use bouton_core::base::{Limited, Meter, Player};
use bouton_core::proof::write_number;
use itertools::Itertools;

use super::graph::{Graph, Node};

/// The bytes of the keywords `finite` and `infinite`.
const FINITE: u8 = 48;
const INFINITE: u8 = 49;

/// Smith's value of an impartial game, which says how it fares beside any Nim heap. It prints as `2` or `inf(0,1)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Smith {
    /// The game equals this Nim heap.
    Finite(usize),
    /// Beside one of these heaps the starter wins, and beside any other the game is drawn.
    Infinite(Vec<usize>),
}

impl Smith {
    pub(crate) fn plus(self, other: Smith) -> Smith {
        match (self, other) {
            (Smith::Finite(one), Smith::Finite(other)) => Smith::Finite(one ^ other),
            (Smith::Finite(heap), Smith::Infinite(heaps)) | (Smith::Infinite(heaps), Smith::Finite(heap)) => {
                Smith::Infinite(heaps.iter().map(|other| other ^ heap).sorted().collect())
            }
            (Smith::Infinite(_), Smith::Infinite(_)) => Smith::Infinite(Vec::new()),
        }
    }

    /// Who wins the game alone; none for a draw.
    pub(crate) fn winner(&self, starter: Player) -> Option<Player> {
        match self {
            Smith::Finite(heap) => Some(starter.swapped_if(*heap == 0)),
            Smith::Infinite(heaps) => heaps.contains(&0).then_some(starter),
        }
    }
}

impl fmt::Display for Smith {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Smith::Finite(heap) => write!(f, "{heap}"),
            Smith::Infinite(heaps) => write!(f, "inf({})", heaps.iter().format(",")),
        }
    }
}

/// The value and the rank of each finite position of an impartial game.
pub struct Labels(Vec<Option<(usize, usize)>>);

impl Labels {
    /// Each value is given out in a round of its own, as the losses of a game with draws are. A position takes it once
    /// each option has a smaller value or can move to this one. It stays in the running only if it can move there itself.
    pub fn of(game: &Graph, meter: &mut Meter) -> Limited<Labels> {
        let options =
            |node: usize| game.options(node as Node, Player::Left).iter().map(|&option| option as usize);
        let mut parents = vec![Vec::new(); game.len()];
        for node in 0..game.len() {
            options(node).for_each(|option| parents[option].push(node));
        }
        let mut labels = vec![None; game.len()];
        let mut running: Vec<usize> = (0..game.len()).collect();
        let mut rank = 0;
        let mut value = 0;
        while !running.is_empty() {
            // Of a position in the running, how many options have no value and no move to this one.
            let mut unanswered = vec![usize::MAX; game.len()];
            for &node in &running {
                meter.tick()?;
                unanswered[node] = options(node).filter(|&option| labels[option].is_none()).count();
            }
            let mut can_move = vec![false; game.len()];
            let mut ready: Vec<usize> =
                running.iter().copied().filter(|&node| unanswered[node] == 0).collect();
            while let Some(node) = ready.pop() {
                meter.tick()?;
                labels[node] = Some((value, rank));
                rank += 1;
                for &parent in &parents[node] {
                    if labels[parent].is_some() || std::mem::replace(&mut can_move[parent], true) {
                        continue;
                    }
                    for &earlier in &parents[parent] {
                        unanswered[earlier] -= 1;
                        ready.extend((unanswered[earlier] == 0).then_some(earlier));
                    }
                }
            }
            running.retain(|&node| can_move[node]);
            value += 1;
        }
        Ok(Labels(labels))
    }

    /// The value of the start of the game that these labels are of.
    pub fn value(&self, game: &Graph) -> Smith {
        if let Some((value, _)) = self.0[0] {
            return Smith::Finite(value);
        }
        let finite = game.options(0, Player::Left).iter().filter_map(|&option| self.0[option as usize]);
        Smith::Infinite(finite.map(|(value, _)| value).sorted().dedup().collect())
    }

    pub fn write(&self, steps: &mut Vec<u8>) {
        for &label in &self.0 {
            steps.push(if label.is_some() { FINITE } else { INFINITE });
            if let Some((value, rank)) = label {
                write_number(steps, value);
                write_number(steps, rank);
            }
        }
    }
}
