//! Proofs about a connection game, by connections and their carriers. `connections.rs` has the rules of inference, and
//! this file reads the terms of steps and goals as connections.

mod connections;
mod routes;
pub mod steps;

use num_bigint::BigUint;

use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::kernel::argument::Cite;
use crate::meaning::board::Board;
use crate::meaning::player::Player;
use crate::meaning::rules::StateRules;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::cells::graph::{EMPTY, PIECE};
use crate::rules::connection::game::ConnectionGame;
use crate::rules::connection::large_hex::LargeHex;
use crate::rules::connection::set::Wide;
use crate::rules::connection::statement::Connection;
use crate::scope::Scope;
use connections::{Connections, follows};
use steps::Argued;

const OTHER_SIZE: &str = "a term is not a board of the position's size";

pub enum Carriers<'a> {
    Small(Box<Small<'a>>),
    Large(Box<Large<'a>>),
}

pub struct Small<'a> {
    opening: Board,
    connections: Connections<'a, u128>,
}

pub struct Large<'a> {
    game: &'a LargeHex,
    connections: Connections<'a, Wide>,
    /// The goals that the present step has met by a connection: the term, whether she moves first, and the connection.
    /// The kernel names a state only by its number, so they are compared once the step is over, in `confirm`.
    owed: Vec<(Term, bool, Connection<Wide>)>,
    meter: Meter,
}

impl Small<'_> {
    /// The player and the board of a term, which must have the size of the position.
    fn board<'t>(&self, term: &'t Term) -> Checked<(Player, &'t Board)> {
        match term {
            Term::Board { sign, board, .. }
                if board.rows == self.opening.rows && board.cols == self.opening.cols =>
            {
                Ok((Player::Left.under(*sign), board))
            }
            _ => reject!("{OTHER_SIZE}"),
        }
    }

    /// That the term's player wins on its board, with nothing but her cells and the empty ones.
    fn winning(&self, term: &Term, first: bool) -> Checked<Connection<u128>> {
        let (player, board) = self.board(term)?;
        Ok(Connection::winning(player, first, board.holding(PIECE[player as usize]), board.holding(EMPTY)))
    }
}

impl Large<'_> {
    /// The same for a state.
    fn winning(&self, sign: i8, state: &[BigUint], first: bool) -> Checked<Connection<Wide>> {
        self.game.admit(state)?;
        let player = Player::Left.under(sign);
        let stones = self.game.stones(state);
        let empty = self.connections.web.all & !(stones[0] | stones[1]);
        Ok(Connection::winning(player, first, stones[player as usize], empty))
    }
}

impl<'a> Carriers<'a> {
    /// None unless the position is a connection game.
    pub fn of(games: &Games<'a>, position: &[Term], budget: &Budget) -> Checked<Option<Carriers<'a>>> {
        let rulesets = games.rulesets;
        let carriers = match *position {
            [Term::Board { rules, board, .. }]
                if let Some(game) = rulesets[rules].of_type::<ConnectionGame>() =>
            {
                let connections = Connections::new(rules, game.web(&board), budget);
                Carriers::Small(Box::new(Small { opening: board, connections }))
            }
            [Term::State { rules, .. }] if let Some(game) = rulesets[rules].of_type::<LargeHex>() => {
                let connections = Connections::new(rules, game.web(), budget);
                Carriers::Large(Box::new(Large {
                    game,
                    connections,
                    owed: Vec::new(),
                    meter: budget.meter(),
                }))
            }
            _ => return Ok(None),
        };
        carriers.admit_goal(position)?;
        Ok(Some(carriers))
    }

    /// Rejects a sum that is not a position of this game, as the kernel's goals must be. Every state is one.
    pub fn admit_goal(&self, sum: &[Term]) -> Checked {
        let Carriers::Small(small) = self else { return Ok(()) };
        for term in sum {
            let (_, board) = small.board(term)?;
            ensure!(board.live() == board.all(), "a point game is one board of `.`, `x` and `o`");
        }
        Ok(())
    }

    /// Meets a goal of the kernel's by a connection, subject to `confirm`. False if the step proved none.
    pub fn meet(&mut self, goal: &Goal, cite: Cite) -> Checked<bool> {
        let [term] = &goal.sum[..] else { return Ok(false) };
        match self {
            Carriers::Small(small) if small.connections.has(cite.step) => {
                follows(&small.winning(term, goal.first)?, &small.connections.cited(cite)?)?;
            }
            Carriers::Large(large) if large.connections.has(cite.step) => {
                let Large { connections, owed, meter, .. } = &mut **large;
                meter.push(owed, (*term, goal.first, connections.cited(cite)?))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Finishes what `meet` has left. No step is accepted without it.
    #[inline]
    pub fn confirm(&mut self, games: &Games) -> Checked {
        let Carriers::Large(large) = self else { return Ok(()) };
        while let Some((term, first, proved)) = large.owed.pop() {
            let (_, sign, state) = games.state_of(&term).ok_or(OTHER_SIZE)?;
            follows(&large.winning(sign, &state, first)?, &proved)?;
        }
        Ok(())
    }

    pub fn forget(&mut self, step: usize) {
        match self {
            Carriers::Small(small) => small.connections.forget(step),
            Carriers::Large(large) => large.connections.forget(step),
        }
    }

    /// Checks a step that states a connection on a board.
    pub fn establish(&mut self, scope: &Scope, step: usize, term: &Term, argued: &Argued) -> Checked {
        let Carriers::Small(small) = self else { reject!("{OTHER_SIZE}") };
        let stated = small.winning(term, argued.first)?;
        small.connections.establish(scope, step, stated, argued)
    }

    /// The same on a state with its sign.
    pub fn establish_large(
        &mut self,
        scope: &Scope,
        step: usize,
        (sign, state): (i8, &[BigUint]),
        argued: &Argued,
    ) -> Checked {
        let Carriers::Large(large) = self else { reject!("{OTHER_SIZE}") };
        let stated = large.winning(sign, state, argued.first)?;
        large.connections.establish(scope, step, stated, argued)
    }

    /// Checks that the position has so many routes and no more.
    pub fn count_routes(&self, count: usize, terms: &[Term]) -> Checked {
        let Carriers::Small(small) = self else { reject!("routes are counted on at most 128 cells") };
        let boards = terms.iter().map(|term| Ok(small.board(term)?.1)).collect::<Checked<Vec<_>>>()?;
        routes::check(&small.connections.web, &small.opening, count, &boards)
    }
}
