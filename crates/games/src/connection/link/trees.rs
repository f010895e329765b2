//! Who wins the link game (Lehman), and the winner's two sets of links.
//!
//! Pack the open links into two forests. Short wins moving second if the ends are then in one clump, that is, if
//! no extra link between them can be added. She wins moving first if she would win moving second with one extra
//! link, that is, if at most one can be added. Otherwise the links between clumps are Cut's forests.

use std::collections::VecDeque;

use super::field::Field;
use super::forests::Forests;
use crate::kit::graph::Arcs;
use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Budget, Limited, Meter, Player};

/// How many steps through the forests a link may cost on average, before another order is tried.
const PATIENCE: u64 = 16;

impl Field<'_> {
    /// The winner, and for each link 0 or the number of its set. If the winner moves first, one set has a flaw
    /// where an extra link was, which her move repairs. The links are tried in the order given.
    pub fn solve(
        &self,
        mover: Player,
        order: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Limited<(Player, Vec<u8>)> {
        let meter = &mut budget.meter();
        let mut secured = self.secured();
        meter.charge(32 * self.links.len() + 32 * self.points)?;
        let contracted = |link: usize| (link, self.links[link].map(|end| secured.find(end)));
        let mut links: Vec<(usize, [u32; 2])> = order
            .filter(|&link| self.owners[link].is_none())
            .map(contracted)
            .filter(|(_, [a, b])| a != b)
            .collect();
        let mut ends = self.ends.map(|end| secured.find(end));
        // A graph that is written row by row packs best as it comes. One that does not is put in order.
        let patience = PATIENCE * links.len() as u64;
        let mut packed = self.pack(&links, ends, patience, budget)?;
        if packed.is_none() {
            let places = peeling(self.points, &links, meter)?;
            links
                .iter_mut()
                .map(|(_, ends)| ends)
                .chain([&mut ends])
                .flatten()
                .for_each(|end| *end = places[*end as usize]);
            links.sort_by_key(|&(_, [a, b])| a.max(b));
            packed = self.pack(&links, ends, u64::MAX, budget)?;
        }
        let mut forests = packed.expect("nothing takes that long");
        let mut winner = Right;
        for extra in 0..if mover == Left { 2 } else { 1 } {
            if !forests.insert(links.len() + extra)? {
                winner = Left;
                break;
            }
        }
        let mut labels = vec![0; self.links.len()];
        let home = forests.clump(ends[0]);
        for (index, &(link, _)) in links.iter().enumerate() {
            let [a, b] = forests.clumps_of(index);
            if if winner == Left { [a, b] == [home; 2] } else { a != b } {
                labels[link] = forests.labels()[index];
            }
        }
        Ok((winner, labels))
    }

    /// The forests, with room for two extra links; none if that takes more work than `patience`.
    fn pack(
        &self,
        links: &[(usize, [u32; 2])],
        ends: [u32; 2],
        patience: u64,
        budget: &Budget,
    ) -> Limited<Option<Forests>> {
        let all = links.iter().map(|&(_, ends)| ends).chain([ends; 2]).collect();
        let mut forests = Forests::new(self.points, all, budget.meter())?;
        for link in 0..links.len() {
            if forests.work() > patience {
                return Ok(None);
            }
            forests.insert(link)?;
        }
        Ok(Some(forests))
    }
}

/// A new number for each point: the last for one of least degree, and so on with that one removed. Links are
/// packed in this order, so the dense core becomes a clump early and the searches stay short.
fn peeling(points: usize, links: &[(usize, [u32; 2])], meter: &mut Meter) -> Limited<Vec<u32>> {
    let arcs = Arcs::new(points, links.iter().flat_map(|&(_, [a, b])| [[a, b], [b, a]]));
    let mut degrees: Vec<usize> = (0..points as u32).map(|point| arcs.from(point).len()).collect();
    let mut waiting = vec![VecDeque::new(); degrees.iter().max().map_or(0, |most| most + 1)];
    (0..).zip(&degrees).for_each(|(point, &degree)| waiting[degree].push_back(point));
    let mut places = vec![u32::MAX; points];
    let mut left = points as u32;
    let mut least = 0;
    while left > 0 {
        meter.tick()?;
        match waiting[least].pop_front() {
            None => least += 1,
            Some(point) if places[point as usize] == u32::MAX => {
                left -= 1;
                places[point as usize] = left;
                for &next in arcs.from(point).iter().filter(|&&next| places[next as usize] == u32::MAX) {
                    degrees[next as usize] -= 1;
                    waiting[degrees[next as usize]].push_back(next);
                }
                least = least.saturating_sub(1);
            }
            Some(_) => {}
        }
    }
    Ok(places)
}
