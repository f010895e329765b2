//! The rules by which connections follow from one another.
//!
//! A further cell never harms its owner. So a connection that holds moving second holds moving first, and one that
//! holds when the opponent has all the other cells holds always. A player who would pass can move anywhere.

use super::steps::{Argued, Branch, End, Link};
use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;
use crate::kernel::argument::Cite;
use crate::lemmas::dead_cells::{self, Reversal};
use crate::lemmas::hex::{crossing, half_turn, pairing};
use crate::meaning::by_step::ByStep;
use crate::meaning::player::Player;
use crate::rules::connection::set::Set;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::{Places, Web};
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;

/// About how many small steps one walk over a board takes.
const WALK: usize = 1 << 8;

/// The connections that have been proved on boards like that of the position.
pub struct Connections<'a, S> {
    rules: usize,
    pub web: Web<'a, S>,
    proved: ByStep<Box<Connection<S>>>,
    meter: Meter,
}

/// Checks that a proved connection can be used where this is the goal.
fn admits<S: Set>(goal: &Connection<S>, proved: &Connection<S>) -> Checked {
    ensure!(proved.player == goal.player, "a cited connection is the other player's");
    ensure!(proved.own.within(goal.own), "a cited connection needs a cell that the player does not own");
    ensure!(goal.spares(proved.carrier), "a cited connection's carrier is not within this one");
    ensure!(goal.first || !proved.first, "a cited connection needs the first move");
    Ok(())
}

pub fn follows<S: Set>(goal: &Connection<S>, proved: &Connection<S>) -> Checked {
    ensure!(proved.ends == goal.ends, "a cited connection joins other places");
    admits(goal, proved)
}

/// The goal, if it is to win. What holds of winning need not hold of joining two other places.
fn to_win<S: Set>(goal: Connection<S>) -> Checked<Connection<S>> {
    ensure!(goal.ends == Places::BOTH_SIDES, "this reason holds only between the two sides");
    Ok(goal)
}

impl<'a, S: Set> Connections<'a, S> {
    const BYTES_EACH: usize = size_of::<Connection<S>>() + OVERHEAD;

    pub fn new(rules: usize, web: Web<'a, S>, budget: &Budget) -> Self {
        Connections { rules, web, proved: ByStep::new(), meter: budget.meter() }
    }

    pub fn has(&self, step: usize) -> bool {
        self.proved.get(step).is_some()
    }

    pub fn forget(&mut self, step: usize) {
        self.proved.forget(step);
    }

    /// Checks a step that states a connection. Only afterwards can it be cited.
    pub fn establish(
        &mut self,
        scope: &Scope,
        step: usize,
        mut stated: Connection<S>,
        argued: &Argued,
    ) -> Checked {
        if let Some([one, other]) = argued.ends {
            ensure!(one != other, "a connection joins two different places");
            stated.ends = self.web.place(one)?.and(self.web.place(other)?);
        }
        let mut goal = stated;
        for link in &argued.links {
            goal = self.link(scope, goal, link)?;
            self.meter.work(0)?;
        }
        match &argued.end {
            End::By(cite) => follows(&goal, &self.cited(*cite)?)?,
            End::Chain(cites) => self.chain(scope, goal, cites).map(drop)?,
            End::Either(branches, reversals) => self.either(scope, goal, branches, reversals)?,
            End::Pairing => {
                scope.allow_under(Lemma::Pairing, self.rules)?;
                pairing::check(&self.web, to_win(goal)?)?;
            }
            End::Barrier => {
                let is_barrier =
                    to_win(goal)?.player == Player::Right && !self.web.has_route(self.web.all & !goal.own);
                ensure!(is_barrier, "the player's cells are no barrier to Left's routes");
            }
        }
        self.meter.charge(Self::BYTES_EACH)?;
        self.proved.enter(step, Box::new(stated), &mut self.meter)
    }

    pub fn cited(&mut self, Cite { step, forget }: Cite) -> Checked<Connection<S>> {
        let Some(connection) = self.proved.get(step) else {
            reject!("step {} is no connection, or was forgotten", step + 1);
        };
        let connection = **connection;
        if forget {
            self.proved.forget(step);
            self.meter.release(Self::BYTES_EACH);
        }
        Ok(connection)
    }

    /// A goal that implies this one.
    fn link(&self, scope: &Scope, goal: Connection<S>, link: &Link) -> Checked<Connection<S>> {
        let web = &self.web;
        let allow = |lemma| scope.allow_under(lemma, self.rules).and_then(|()| to_win(goal));
        match *link {
            Link::Take(cell) => {
                ensure!(goal.first, "the winner moves out of turn");
                let key = web.cell(cell)?;
                ensure!(goal.spares(key), "the key is outside the carrier");
                Ok(Connection { first: false, ..goal.with(key) })
            }
            Link::Dead(cell) => dead_cells::take_dead(web, allow(Lemma::DeadCells)?, cell),
            Link::Pair(pair) => dead_cells::take_captured(web, allow(Lemma::DeadCells)?, pair),
            Link::Yield(pair) => dead_cells::free_captured(web, allow(Lemma::DeadCells)?, pair),
            Link::Turn => Ok(half_turn::turned(web, to_win(goal)?)),
            Link::Transpose => crossing::transposed(web, allow(Lemma::Crossing)?),
        }
    }

    /// Connections in series: she answers in the carrier in which the opponent has just moved, so no two may share an
    /// empty cell. Returns the empty cells that they need.
    fn chain(&mut self, scope: &Scope, goal: Connection<S>, cites: &[Cite]) -> Checked<S> {
        if goal.player == Player::Right {
            scope.allow_under(Lemma::Crossing, self.rules)?;
        }
        self.meter.work(WALK * cites.len())?;
        let mut needed = S::NONE;
        let mut spans = Vec::with_capacity(cites.len());
        for &cite in cites {
            let proved = self.cited(cite)?;
            admits(&Connection { first: false, ..goal }, &proved)?;
            ensure!(!needed.meets(proved.carrier), "two carriers of a chain overlap");
            needed = needed | proved.carrier & goal.carrier;
            spans.push(proved.ends);
        }
        let start = match goal.ends {
            Places { cells, sides: 0 } => Places::of(cells.first().map_or(S::NONE, S::of)),
            Places { sides, .. } => Places::SIDES[usize::from(sides == 2)],
        };
        let inner = goal.own | start.cells;
        let mut joined = self.web.joined(goal.player, start, goal.own);
        while !joined.holds(goal.ends) {
            let leaves =
                |span: &Places<S>| span.cells.meets(joined.cells & inner) || span.sides & joined.sides != 0;
            let next = spans.iter().position(leaves).ok_or("the chain does not join its places")?;
            let span = spans.swap_remove(next);
            let beyond = self.web.joined(goal.player, Places { cells: span.cells & inner, ..span }, goal.own);
            joined = joined.and(span).and(beyond);
        }
        Ok(needed)
    }

    /// Threats in parallel: whichever cell the opponent takes, one of them does not need it, or it is reversed.
    fn either(
        &mut self,
        scope: &Scope,
        goal: Connection<S>,
        branches: &[Branch],
        reversals: &[Reversal],
    ) -> Checked {
        ensure!(!branches.is_empty(), "`either` needs a branch");
        let moving = Connection { first: true, ..goal };
        let mut open = goal.carrier;
        for branch in branches {
            let gap = match *branch {
                Branch::By(cite) => {
                    let proved = self.cited(cite)?;
                    follows(&moving, &proved)?;
                    if proved.first { proved.carrier } else { S::NONE }
                }
                Branch::Key(cell, ref cites) => {
                    let after = self.link(scope, moving, &Link::Take(cell))?;
                    self.chain(scope, after, cites)? | self.web.cell(cell)?
                }
            };
            open = open & gap;
        }
        for reversal in reversals {
            scope.allow_under(Lemma::DeadCells, self.rules)?;
            self.meter.work(WALK * reversal.pairs.len())?;
            open = open & !dead_cells::reversed(&self.web, to_win(goal)?, reversal)?;
        }
        match open.first() {
            Some(cell) => reject!("a move on cell {cell} stops every branch"),
            None => Ok(()),
        }
    }
}
