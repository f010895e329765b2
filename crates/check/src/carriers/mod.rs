//! Proofs about the point game and Hex, by connections and their carriers.
//!
//! A *connection* says: if a player has the cells `own`, and the opponent has none of the `carrier`, then she can
//! join two places by a path of her cells, whatever else the board holds and even if either player may pass. To join
//! her two sides is to win. (On a graph Right has no sides, and such a connection just says that he wins.)
//!
//! A further cell never harms its owner. So a connection that holds moving second holds moving first, and one that
//! holds when the opponent has all the other cells holds always. A player who would pass can move anywhere.

mod routes;
pub mod syntax;

use crate::Checked;
use crate::games::point::{Places, PointGame, Web};
use crate::games::{EMPTY, PIECE};
use crate::kernel::board::{Board, bits};
use crate::kernel::{Goal, Judge, Player, ruleset::Kind, terms::Term};
use crate::lemmas::Lemma;
use crate::syntax::{head::Claim, step::Statement};
use syntax::{Argued, Branch, Cite, End, Link, Reversal};

#[derive(Clone, Copy)]
pub struct Connection {
    pub player: Player,
    pub first: bool,
    /// The two places together.
    pub ends: Places,
    pub own: u128,
    pub carrier: u128,
}

const ACROSS: Places = Places { cells: 0, sides: 3 };

impl Connection {
    /// That the term's Left wins on its board, with nothing but her cells and the empty ones.
    fn across(sign: i8, board: &Board, first: bool) -> Connection {
        let player = Player::Left.under(sign);
        let (own, carrier) = (board.holding(PIECE[player as usize]), board.holding(EMPTY));
        Connection { player, first, ends: ACROSS, own, carrier }
    }

    /// The same with some more cells her own.
    pub fn with(self, cells: u128) -> Connection {
        Connection { own: self.own | cells, carrier: self.carrier & !cells, ..self }
    }

    /// Whether the opponent has none of these cells.
    pub fn spares(&self, cells: u128) -> bool {
        cells & !(self.own | self.carrier) == 0
    }

    /// Checks that a fact can be used where this is the goal.
    fn admits(&self, fact: &Connection) -> Checked {
        ensure!(fact.player == self.player, "a cited connection is the other player's");
        ensure!(fact.own & !self.own == 0, "a cited connection needs a cell that the player does not own");
        ensure!(self.spares(fact.carrier), "a cited connection's carrier is not within this one");
        ensure!(self.first || !fact.first, "a cited connection needs the first move");
        Ok(())
    }

    fn follows_from(&self, fact: &Connection) -> Checked {
        ensure!(fact.ends == self.ends, "a cited connection joins other places");
        self.admits(fact)
    }
}

impl Web<'_> {
    pub fn cell(&self, number: usize) -> Checked<u128> {
        ensure!(number < self.all.count_ones() as usize, "the board has no cell {number}");
        Ok(1 << number)
    }

    /// The two sides are numbered after the cells.
    fn place(&self, number: usize) -> Checked<Places> {
        match number.checked_sub(self.all.count_ones() as usize) {
            Some(side @ 0..2) => Ok(Places::SIDES[side]),
            _ => Ok(Places { cells: self.cell(number)?, sides: 0 }),
        }
    }
}

impl<'a> Judge<'a> {
    /// The game and the board of the position, if the head defines a point game.
    pub fn point_game(&self) -> Option<(&'a PointGame, Board)> {
        match (&self.head.rulesets.first()?.kind, self.position.first()?) {
            (Kind::Point(game), &Term::Board { board, .. }) => Some((game, board)),
            _ => None,
        }
    }

    /// The kernel's sums, values and lemmas are about last-move games, so a point game must stand alone.
    pub fn point_game_is_alone(&self) -> Checked {
        if !self.head.rulesets.iter().any(|rules| matches!(rules.kind, Kind::Point(_))) {
            return Ok(());
        }
        let alone =
            self.head.rulesets.len() == 1 && matches!(self.position[..], [Term::Board { sign: 1, .. }]);
        ensure!(alone && !self.head.misere, "a point game stands alone, under normal play");
        let fits = |lemma: &Lemma| [Lemma::Crossing, Lemma::DeadCells, Lemma::Pairing].contains(lemma);
        let valued = self.head.claims.iter().any(|claim| matches!(claim, Claim::Value { .. }));
        ensure!(
            self.head.lemmas.iter().all(fits) && !valued,
            "a point game has no value, and lemmas of its own"
        );
        self.fits_point_game(&Statement::Wins { first: true }, &self.position)
    }

    /// In a point game every board of a step has the size of the position, and a goal is one board with no walls.
    pub fn fits_point_game(&self, statement: &Statement, sum: &[Term]) -> Checked {
        let Some((_, opening)) = self.point_game() else { return Ok(()) };
        let fits = |term: &Term| matches!(term, Term::Board { board, .. } if (board.rows, board.cols) == (opening.rows, opening.cols));
        ensure!(sum.iter().all(fits), "a term is not a board of the position's size");
        let whole =
            matches!(sum, [Term::Board { board, .. }] if board.live() == board.all() && board.planes[2] == 0);
        ensure!(
            whole || !matches!(statement, Statement::Wins { .. }),
            "a point game is one board of `.`, `x` and `o`"
        );
        Ok(())
    }

    /// Whether this is a point game that is over, so that having no move says nothing of who has lost.
    pub fn is_decided(&self, goal: &Goal) -> bool {
        matches!((self.point_game(), &goal.sum[..]), (Some((game, _)), [Term::Board { board, .. }]) if game.is_decided(board))
    }

    pub fn won_by_connection(&self, goal: &Goal, fact: &Connection) -> Checked {
        let [Term::Board { sign, ref board, .. }] = goal.sum[..] else {
            return Err("the goal is no board".into());
        };
        Connection::across(sign, board, goal.first).follows_from(fact)
    }

    /// Checks a step that states a connection.
    pub fn connection_step(&mut self, term: &Term, argued: &Argued) -> Checked<Connection> {
        let (Some((game, _)), &Term::Board { sign, ref board, .. }) = (self.point_game(), term) else {
            return Err("only a point game has connections".into());
        };
        let (web, mut stated) = (game.web(board), Connection::across(sign, board, argued.first));
        if let Some([one, other]) = argued.ends {
            ensure!(one != other, "a connection joins two different places");
            stated.ends = web.place(one)?.and(web.place(other)?);
        }
        let goal = argued.links.iter().try_fold(stated, |goal, link| self.link(&web, goal, link))?;
        match &argued.end {
            End::By(cite) => goal.follows_from(&self.connection(*cite)?)?,
            End::Chain(cites) => self.chain(&web, goal, cites).map(|_| ())?,
            End::Either(branches, reversals) => self.either(&web, goal, branches, reversals)?,
            End::Pairing => self.won_by_pairing(&web, goal.winning()?)?,
            End::Barrier => ensure!(
                goal.winning()?.player == Player::Right && !web.has_route(web.all & !goal.own),
                "the player's cells are no barrier to Left's routes"
            ),
        }
        Ok(stated)
    }

    /// A goal that implies this one.
    fn link(&self, web: &Web, goal: Connection, link: &Link) -> Checked<Connection> {
        match *link {
            Link::Take(cell) => {
                ensure!(goal.first, "the winner moves out of turn");
                ensure!(goal.spares(web.cell(cell)?), "the key is outside the carrier");
                Ok(Connection { first: false, ..goal.with(1 << cell) })
            }
            Link::Dead(cell) => self.take_dead(web, goal.winning()?, cell),
            Link::Pair(pair) => self.take_captured(web, goal.winning()?, pair),
            Link::Yield(pair) => self.free_captured(web, goal.winning()?, pair),
            Link::Turn => {
                ensure!(web.is_hex(), "only a Hex board can be turned");
                let turned = |cells: u128| cells.reverse_bits() >> web.all.leading_zeros();
                Ok(Connection { own: turned(goal.own), carrier: turned(goal.carrier), ..goal.winning()? })
            }
            Link::Transpose => self.transposed(web, goal.winning()?),
        }
    }

    /// Connections in series: she answers in the carrier in which the opponent has just moved, so no two may share an
    /// empty cell. Returns the empty cells that they need.
    fn chain(&mut self, web: &Web, goal: Connection, cites: &[Cite]) -> Checked<u128> {
        self.has_chains(web, goal.player)?;
        let (mut needed, mut spans) = (0, Vec::with_capacity(cites.len()));
        for &cite in cites {
            let fact = self.connection(cite)?;
            Connection { first: false, ..goal }.admits(&fact)?;
            ensure!(needed & fact.carrier == 0, "two carriers of a chain overlap");
            needed |= fact.carrier & goal.carrier;
            spans.push(fact.ends);
        }
        let start = match goal.ends {
            Places { cells, sides: 0 } => Places { cells: cells & cells.wrapping_neg(), sides: 0 },
            Places { sides, .. } => Places::SIDES[usize::from(sides == 2)],
        };
        let (inner, mut joined) = (goal.own | start.cells, web.joined(goal.player, start, goal.own));
        while !joined.holds(goal.ends) {
            let leaves =
                |span: &Places| span.cells & joined.cells & inner != 0 || span.sides & joined.sides != 0;
            let span =
                spans.swap_remove(spans.iter().position(leaves).ok_or("the chain does not join its places")?);
            joined = joined.and(span).and(web.joined(
                goal.player,
                Places { cells: span.cells & inner, ..span },
                goal.own,
            ));
        }
        Ok(needed)
    }

    /// Threats in parallel: whichever cell the opponent takes, one of them does not need it, or it is reversed.
    fn either(
        &mut self,
        web: &Web,
        goal: Connection,
        branches: &[Branch],
        reversals: &[Reversal],
    ) -> Checked {
        ensure!(!branches.is_empty(), "`either` needs a branch");
        let (moving, mut open) = (Connection { first: true, ..goal }, goal.carrier);
        for branch in branches {
            open &= match *branch {
                Branch::By(cite) => {
                    let fact = self.connection(cite)?;
                    moving.follows_from(&fact)?;
                    if fact.first { fact.carrier } else { 0 }
                }
                Branch::Key(cell, ref cites) => {
                    let after = self.link(web, moving, &Link::Take(cell))?;
                    self.chain(web, after, cites)? | 1 << cell
                }
            };
        }
        for reversal in reversals {
            open &= !self.reversed(web, goal.winning()?, reversal)?;
        }
        bits(open).next().map_or(Ok(()), |cell| Err(format!("a move on cell {cell} stops every branch")))
    }
}

impl Connection {
    /// The goal, if it is to win. What holds of winning need not hold of joining two other places.
    fn winning(self) -> Checked<Connection> {
        ensure!(self.ends == ACROSS, "this reason holds only between the two sides");
        Ok(self)
    }
}
