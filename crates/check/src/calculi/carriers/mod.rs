//! Proofs about a connection game, by connections and their carriers.
//!
//! A further cell never harms its owner. So a connection that holds moving second holds moving first, and one that
//! holds when the opponent has all the other cells holds always. A player who would pass can move anywhere.

mod routes;
pub mod steps;

use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;
use crate::kernel::argument::Cite;
use crate::lemmas::dead_cells::{self, Reversal};
use crate::lemmas::hex::{crossing, half_turn, pairing};
use crate::meaning::board::{Board, bits};
use crate::meaning::by_step::ByStep;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::connection::game::ConnectionGame;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::{Places, Web};
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;
use steps::{Argued, Branch, End, Link};

const BYTES_A_CONNECTION: usize = size_of::<Connection>() + OVERHEAD;

/// The connections that have been proved on boards like that of the position.
pub struct Carriers<'a> {
    rules: usize,
    opening: Board,
    web: Web<'a>,
    proved: ByStep<Box<Connection>>,
    meter: Meter,
}

/// Checks that a proved connection can be used where this is the goal.
fn admits(goal: &Connection, proved: &Connection) -> Checked {
    ensure!(proved.player == goal.player, "a cited connection is the other player's");
    ensure!(proved.own & !goal.own == 0, "a cited connection needs a cell that the player does not own");
    ensure!(goal.spares(proved.carrier), "a cited connection's carrier is not within this one");
    ensure!(goal.first || !proved.first, "a cited connection needs the first move");
    Ok(())
}

fn follows(goal: &Connection, proved: &Connection) -> Checked {
    ensure!(proved.ends == goal.ends, "a cited connection joins other places");
    admits(goal, proved)
}

/// The goal, if it is to win. What holds of winning need not hold of joining two other places.
fn to_win(goal: Connection) -> Checked<Connection> {
    ensure!(goal.ends == Places::BOTH_SIDES, "this reason holds only between the two sides");
    Ok(goal)
}

impl<'a> Carriers<'a> {
    /// None unless the position is a connection game.
    pub fn of(games: &Games<'a>, position: &[Term], budget: &Budget) -> Checked<Option<Carriers<'a>>> {
        let [Term::Board { rules, board, .. }] = *position else { return Ok(None) };
        let Some(game) = games.rulesets[rules].of_type::<ConnectionGame>() else { return Ok(None) };
        let carriers = Carriers {
            rules,
            opening: board,
            web: game.web(&board),
            proved: ByStep::new(),
            meter: budget.meter(),
        };
        carriers.admit_goal(position)?;
        Ok(Some(carriers))
    }

    /// The player and the board of a term, which must have the size of the position.
    fn board<'t>(&self, term: &'t Term) -> Checked<(Player, &'t Board)> {
        match term {
            Term::Board { sign, board, .. }
                if board.rows == self.opening.rows && board.cols == self.opening.cols =>
            {
                Ok((Player::Left.under(*sign), board))
            }
            _ => reject!("a term is not a board of the position's size"),
        }
    }

    /// Rejects a sum that is not a position of this game, as the kernel's goals must be.
    pub fn admit_goal(&self, sum: &[Term]) -> Checked {
        for term in sum {
            let (_, board) = self.board(term)?;
            ensure!(board.live() == board.all(), "a point game is one board of `.`, `x` and `o`");
        }
        Ok(())
    }

    /// Meets a goal of the kernel's by a connection. False if the step proved none.
    pub fn meet(&mut self, goal: &Goal, cite: Cite) -> Checked<bool> {
        let ([term], Some(_)) = (&goal.sum[..], self.proved.get(cite.step)) else { return Ok(false) };
        let (player, board) = self.board(term)?;
        follows(&Connection::winning(player, board, goal.first), &self.cited(cite)?)?;
        Ok(true)
    }

    pub fn forget(&mut self, step: usize) {
        self.proved.forget(step);
    }

    /// Checks a step that states a connection. Only afterwards can it be cited.
    pub fn establish(&mut self, scope: &Scope, step: usize, term: &Term, argued: &Argued) -> Checked {
        let (player, board) = self.board(term)?;
        let mut stated = Connection::winning(player, board, argued.first);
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
        self.meter.charge(BYTES_A_CONNECTION)?;
        self.proved.enter(step, Box::new(stated), &mut self.meter)
    }

    /// Checks that the position has so many routes and no more.
    pub fn count_routes(&self, count: usize, terms: &[Term]) -> Checked {
        let boards = terms.iter().map(|term| Ok(self.board(term)?.1)).collect::<Checked<Vec<_>>>()?;
        routes::check(&self.web, &self.opening, count, &boards)
    }

    fn cited(&mut self, Cite { step, forget }: Cite) -> Checked<Connection> {
        let Some(connection) = self.proved.get(step) else {
            reject!("step {} is no connection, or was forgotten", step + 1);
        };
        let connection = **connection;
        if forget {
            self.proved.forget(step);
            self.meter.release(BYTES_A_CONNECTION);
        }
        Ok(connection)
    }

    /// A goal that implies this one.
    fn link(&self, scope: &Scope, goal: Connection, link: &Link) -> Checked<Connection> {
        let web = &self.web;
        let allow = |lemma| scope.allow_under(lemma, self.rules).and_then(|()| to_win(goal));
        match *link {
            Link::Take(cell) => {
                ensure!(goal.first, "the winner moves out of turn");
                ensure!(goal.spares(web.cell(cell)?), "the key is outside the carrier");
                Ok(Connection { first: false, ..goal.with(1 << cell) })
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
    fn chain(&mut self, scope: &Scope, goal: Connection, cites: &[Cite]) -> Checked<u128> {
        if goal.player == Player::Right {
            scope.allow_under(Lemma::Crossing, self.rules)?;
        }
        let mut needed = 0;
        let mut spans = Vec::with_capacity(cites.len());
        for &cite in cites {
            let proved = self.cited(cite)?;
            admits(&Connection { first: false, ..goal }, &proved)?;
            ensure!(needed & proved.carrier == 0, "two carriers of a chain overlap");
            needed |= proved.carrier & goal.carrier;
            spans.push(proved.ends);
        }
        let start = match goal.ends {
            Places { cells, sides: 0 } => Places::of(cells & cells.wrapping_neg()),
            Places { sides, .. } => Places::SIDES[usize::from(sides == 2)],
        };
        let inner = goal.own | start.cells;
        let mut joined = self.web.joined(goal.player, start, goal.own);
        while !joined.holds(goal.ends) {
            let leaves =
                |span: &Places| span.cells & joined.cells & inner != 0 || span.sides & joined.sides != 0;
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
        goal: Connection,
        branches: &[Branch],
        reversals: &[Reversal],
    ) -> Checked {
        ensure!(!branches.is_empty(), "`either` needs a branch");
        let moving = Connection { first: true, ..goal };
        let mut open = goal.carrier;
        for branch in branches {
            open &= match *branch {
                Branch::By(cite) => {
                    let proved = self.cited(cite)?;
                    follows(&moving, &proved)?;
                    if proved.first { proved.carrier } else { 0 }
                }
                Branch::Key(cell, ref cites) => {
                    let after = self.link(scope, moving, &Link::Take(cell))?;
                    self.chain(scope, after, cites)? | 1 << cell
                }
            };
        }
        for reversal in reversals {
            scope.allow_under(Lemma::DeadCells, self.rules)?;
            open &= !dead_cells::reversed(&self.web, to_win(goal)?, reversal)?;
        }
        match bits(open).next() {
            Some(cell) => reject!("a move on cell {cell} stops every branch"),
            None => Ok(()),
        }
    }
}
