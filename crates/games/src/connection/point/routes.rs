//! Menger's count: the most routes between the ends that share no contested point.
//!
//! It is a greatest flow, in which each point has an entry and an exit, and a contested point lets one route through.

use super::search::{CarrierSteps, write_board};
use super::set::Set;
use super::web::{LEFT, RIGHT, Stones, Web};
use bouton_core::proof::Draft;
use bouton_core::state::Grid;

struct Flow<'a> {
    web: &'a Web<u128>,
    stones: Stones<u128>,
    /// How many routes go from one point to another, at `from * web.points() + to`.
    along: Vec<u8>,
}

impl Flow<'_> {
    fn sends(&self, from: usize, to: usize) -> bool {
        self.along[from * self.web.points() + to] > 0
    }

    /// Sends one more route if it can. If not, returns the points whose entry is reached and whose exit is not.
    fn augment(&mut self) -> Result<(), u128> {
        let [source, sink] = self.web.sides[LEFT].map(Set::first);
        let count = self.web.points();
        // The entry of a point is 2 * point, and its exit follows.
        let mut came_from = vec![None; 2 * count];
        let mut queue = vec![2 * source + 1];
        let mut next = 0;
        came_from[2 * source + 1] = Some(usize::MAX);
        while let Some(&door) = queue.get(next) {
            let point = door / 2;
            let is_exit = door % 2 == 1;
            let near = (self.web.neighbours[point] & !self.stones[RIGHT]).cells();
            let is_used = self.web.neighbours[point].cells().any(|from| self.sends(from, point));
            let through = (self.stones[LEFT].has(point) || is_used == is_exit).then_some(door ^ 1);
            let onward = near
                .filter(|&other| is_exit || self.sends(other, point))
                .map(|other| 2 * other + usize::from(!is_exit));
            for other in onward.chain(through) {
                if came_from[other].is_none() {
                    came_from[other] = Some(door);
                    queue.push(other);
                }
            }
            next += 1;
        }
        if came_from[2 * sink].is_none() {
            let is_cut = |point: &usize| came_from[2 * point].is_some() && came_from[2 * point + 1].is_none();
            return Err((0..count).filter(is_cut).map(u128::of).sum());
        }
        let mut door = 2 * sink;
        while let Some(before) = came_from[door].filter(|&before| before != usize::MAX) {
            match (before / 2, door / 2) {
                (from, to) if from == to => {}
                (from, to) if before % 2 == 1 => self.along[from * count + to] += 1,
                (from, to) => self.along[to * count + from] -= 1,
            }
            door = before;
        }
        Ok(())
    }

    /// Takes one route out of the flow, and returns its contested points.
    fn take_route(&mut self) -> u128 {
        let [mut point, sink] = self.web.sides[LEFT].map(Set::first);
        let mut route = 0;
        while point != sink {
            let next = self.web.neighbours[point].cells().find(|&next| self.sends(point, next));
            let next = next.expect("all that enters a point leaves it");
            self.along[point * self.web.points() + next] -= 1;
            (point, route) = (next, route | u128::of(next));
        }
        route & self.web.empty(self.stones)
    }
}

/// The count for a game on a graph whose ends are not yet joined, with the step that proves it.
pub fn routes(web: &Web<u128>, grid: Grid, stones: Stones<u128>) -> Option<(usize, Draft)> {
    if web.hex.is_some() || web.has_route(stones[LEFT]) {
        return None;
    }
    let mut flow = Flow { web, stones, along: vec![0; web.points() * web.points()] };
    let mut count = 0;
    let cut = loop {
        match flow.augment() {
            Ok(()) => count += 1,
            Err(cut) => break cut,
        }
    };
    let mut step = Draft::default();
    step.routes(count);
    for points in (0..count).map(|_| flow.take_route()).chain([cut]) {
        write_board(&mut step, [grid.rows() as usize, grid.cols() as usize], LEFT, 0, points);
    }
    Some((count, step))
}
