//! What priority promotion does once a region is won.
//!
//! The attractor of the won region cuts across the others, and a region that it touches is no longer sound. Starting
//! afresh each time would be quadratic in a game with many small wins. So several wins are gathered first, and then
//! only the regions from the highest one touched are dissolved.

use foldhash::HashMap;

use super::{FIRST_NAME, FREE, Promotion, Region, WON};
use crate::questions::arena::parity::game::{Choice, LOST};

impl Promotion<'_> {
    /// The depth of the region that holds a vertex, if one does.
    fn depth(&self, vertex: u32) -> Option<usize> {
        let name = self.nodes[vertex as usize].region() as usize;
        (name >= FIRST_NAME).then(|| self.depths[name] as usize)
    }

    /// Marks as won a region that has been taken off the stack.
    pub(super) fn reap(&mut self, region: Region) {
        let won = WON[region.player as usize];
        region.searched.iter().for_each(|&vertex| self.nodes[vertex as usize].put(won));
        self.unsolved -= region.len() as u32;
        self.spare.push(region.name);
        let Some(higher) = self.regions.last_mut() else { return };
        higher.cursor = region.cursor;
        let held = self.unsolved as usize - self.free;
        if self.harvest.is_none() {
            self.reaped = (region.len() <= held / 8).then(Vec::new);
            let leading = region.searched.iter().flat_map(|&vertex| self.back.from(vertex));
            let touched =
                self.reaped.as_ref().map_or(Some(0), |_| leading.filter_map(|&from| self.depth(from)).min());
            let at_stake: usize =
                touched.map_or(0, |depth| self.regions[depth..].iter().map(Region::len).sum());
            self.harvest = Some(self.work + 2 * at_stake as u64);
        }
        self.reaped = self.reaped.take().filter(|reaped| reaped.len() + region.len() <= held / 8);
        self.reaped.iter_mut().for_each(|reaped| reaped.extend(&region.searched));
    }

    /// Dissolves every region, and solves the attractors of what has been won.
    pub fn settle(&mut self) {
        self.harvest = None;
        let mut attracted = self.dissolve(0, false);
        self.recount(&mut attracted, WON);
        self.spread(attracted);
    }

    /// The attractors of the won vertices in the whole game, and the highest region that leads to them. There are
    /// none if that is the highest of all, or if they are large: `settle` is then quicker.
    fn attractors(&mut self, reaped: Vec<u32>) -> Option<(Vec<(u32, Choice)>, usize)> {
        let mut pending: Vec<(u32, u32)> =
            reaped.into_iter().map(|v| (v, self.nodes[v as usize].region())).collect();
        // For each vertex that is met, how many of its moves may still save its owner; 0 once it is solved.
        let mut hopes = HashMap::default();
        let mut solved = Vec::new();
        let mut depth = self.regions.len();
        let is_old = |vertex: u32| WON.contains(&self.nodes[vertex as usize].region());
        let new: foldhash::HashSet<u32> = pending.iter().map(|&(vertex, _)| vertex).collect();
        while let Some((to, won)) = pending.pop() {
            for &from in self.back.from(to).iter().filter(|&&from| !is_old(from)) {
                depth = depth.min(self.depth(from).unwrap_or(depth));
                if depth == 0 || hopes.len() > self.unsolved as usize / 8 {
                    return None;
                }
                self.work += 8;
                let moves = self.game.graph.from(from).iter();
                let left = hopes
                    .entry(from)
                    .or_insert_with(|| moves.filter(|&&to| !is_old(to) || new.contains(&to)).count());
                let is_hers = won == WON[self.game.owner(from) as usize];
                if *left == 1 || *left > 1 && is_hers {
                    solved.push((from, if is_hers { to } else { LOST }));
                    pending.push((from, won));
                }
                *left = if is_hers { 0 } else { left.saturating_sub(1) };
            }
        }
        Some((solved, depth))
    }

    pub(super) fn end_harvest(&mut self) {
        let found = self.reaped.take().and_then(|reaped| self.attractors(reaped));
        let Some((solved, depth)) = found else { return self.settle() };
        self.harvest = None;
        self.unsolved -= solved.len() as u32;
        let mut was_free = Vec::new();
        for (vertex, link) in solved {
            let node = &mut self.nodes[vertex as usize];
            was_free.extend((node.region() == FREE).then_some(vertex));
            node.link = link;
            node.put(WON[node.owner().swapped_if(link == LOST) as usize]);
        }
        self.free -= was_free.len();
        let mut cornered = Vec::new();
        for &from in was_free.iter().flat_map(|&vertex| self.back.from(vertex)) {
            let node = &mut self.nodes[from as usize];
            if node.region() == FREE {
                node.link -= 1;
                cornered.extend((node.link == 0).then_some(from));
            }
        }
        let mut freed = self.dissolve(depth, true);
        self.recount(&mut freed, [u32::MAX; 2]);
        freed.iter().for_each(|&vertex| self.nodes[vertex as usize].link = 0);
        cornered.extend(freed);
        // A vertex with no free successor would now be attracted to the lowest region that it leads to.
        cornered.retain(|&vertex| self.nodes[vertex as usize].link == 0);
        let lowest =
            |&vertex: &u32| self.game.graph.from(vertex).iter().filter_map(|&to| self.depth(to)).max();
        if let Some(depth) = cornered.iter().filter_map(lowest).min() {
            let mut freed = self.dissolve(depth, false);
            self.recount(&mut freed, [u32::MAX; 2]);
        }
    }
}
