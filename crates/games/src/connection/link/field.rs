//! A position of the link game, and how the winner plays it from two sets of links. The checker's lemma
//! `two-trees` says why that wins. The sets never change: a link that has been played just stops counting.

use itertools::Itertools;

use crate::kit::graph::Classes;
use bouton_core::base::Player;
use bouton_core::base::Player::{Left, Right};

pub struct Field<'a> {
    pub points: usize,
    pub links: &'a [[u32; 2]],
    pub ends: [u32; 2],
    /// Who has played each link.
    pub owners: Vec<Option<Player>>,
}

impl Field<'_> {
    /// The points, with the ends of the links that `joins` accepts in one class.
    pub fn classes(&self, joins: impl Fn(usize, Option<Player>) -> bool) -> Classes {
        let mut classes = Classes::new(self.points);
        for (link, _) in self.owners.iter().enumerate().filter(|&(link, &owner)| joins(link, owner)) {
            classes.join(self.links[link]);
        }
        classes
    }

    pub fn secured(&self) -> Classes {
        self.classes(|_, owner| owner == Some(Left))
    }

    /// Who has won already.
    pub fn winner(&self) -> Option<Player> {
        if self.secured().are_joined(self.ends) {
            return Some(Left);
        }
        (!self.classes(|_, owner| owner != Some(Right)).are_joined(self.ends)).then_some(Right)
    }

    pub fn open(&self) -> impl Iterator<Item = usize> {
        self.owners.iter().positions(Option::is_none)
    }

    pub fn set(&self, labels: &[u8], label: u8) -> impl Iterator<Item = usize> {
        self.open().filter(move |&link| labels[link] == label)
    }

    /// Cut gives Short every open link that is in neither forest.
    fn conceded(&self, labels: &[u8]) -> Classes {
        self.classes(|link, owner| owner.map_or(labels[link] == 0, |owner| owner == Left))
    }

    /// The parts between which Cut's forests run.
    pub fn parts(&self, labels: &[u8]) -> Vec<Vec<u32>> {
        let mut classes = self.conceded(labels);
        let mut parts = vec![Vec::new(); self.points];
        (0..self.points as u32).for_each(|point| parts[classes.find(point) as usize].push(point));
        parts.into_iter().filter(|part| !part.is_empty()).sorted_unstable_by_key(|part| part[0]).collect()
    }

    /// The set that the loser has damaged, from 0, and the link that repairs it.
    pub fn flaw(&self, winner: Player, labels: &[u8]) -> Option<(usize, usize)> {
        let contracted = if winner == Left { self.secured() } else { self.conceded(labels) };
        (0..2).find_map(|set| {
            let mut classes = contracted.clone();
            let mut own = self.set(labels, set + 1);
            let link = if winner == Left {
                own.for_each(|link| _ = classes.join(self.links[link]));
                self.set(labels, 2 - set).find(|&link| !classes.are_joined(self.links[link]))
            } else {
                classes.join(self.ends);
                own.find(|&link| !classes.join(self.links[link]))
            };
            Some((set.into(), link?))
        })
    }

    /// The winner's move, unless the game is over. With nothing to repair, any move will do, and one next to the
    /// first end brings the win nearer.
    pub fn reply(&self, winner: Player, labels: &[u8]) -> Option<usize> {
        if self.winner().is_some() {
            return None;
        }
        let mut secured = self.secured();
        let ends = self.ends.map(|end| secured.find(end));
        let mut touched = |link: usize| {
            let link = self.links[link].map(|end| secured.find(end));
            ends.map(|end| link[0] != link[1] && link.contains(&end))
        };
        let spare =
            self.open().min_by_key(|&link| (touched(link).map(|touches| !touches), labels[link] == 0))?;
        if winner == Left && touched(spare) == [true; 2] {
            return Some(spare);
        }
        Some(self.flaw(winner, labels).map_or(spare, |(_, link)| link))
    }
}
