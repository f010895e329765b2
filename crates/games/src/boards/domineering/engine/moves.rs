//! The prover's moves on one board, and which of them to try next.

use std::ops::Range;

use bouton_core::base::Limited;
use bouton_core::proof::Reason;
use bouton_core::search::Search;

use super::table::{Key, Known};
use super::{Engine, Outlook, Why};
use crate::boards::domineering::frame::{Cells, Frame, View};
use crate::boards::domineering::learned::{DOUBLE, Estimate, LOST, SUSPECT, hopeless};
use crate::boards::domineering::packing;

/// So many moves are judged to estimate a turn. Others follow when the turn is searched.
const FIRST_JUDGED: usize = 4;

/// The table is asked at first only about moves whose handicap is at most this.
const LIKELY: Estimate = 300;

/// The most by which a move's guess is below what the policy says.
const MOST_HOPE: Estimate = 500;

/// What each move that was tried in vain counts against those not yet tried.
const DOUBT: i16 = 60;

/// What a move is on every board of a frame.
pub struct Square<C> {
    /// Its cells, in each image of the board.
    images: [C; 4],
    /// What it counts against a move to lie here. Fixed favourites make the prover follow one plan in all lines, so that
    /// lines meet again in the table.
    pub dislike: i16,
}

impl<C: Cells> Square<C> {
    /// Its dislike, as part of an estimate.
    pub fn bias(&self) -> i16 {
        self.dislike * 15 / 4
    }

    /// The square of each top cell.
    pub fn all(frame: &Frame<C>) -> Vec<Square<C>> {
        let square = |(row, col): (usize, usize)| {
            // The favourites lie on a lattice, one column in from a side and flush with an end, outermost first.
            let inward = col.min(frame.cols - 1 - col) as i32;
            let along = row.min(frame.rows - 2 - row) as i32;
            let off_lattice = 50 * (1 - inward % 2) + 24 * (along % 2);
            let dislike = off_lattice + 4 * inward + 2 * along + 20 * i32::from(inward == 0);
            let images = frame.images(frame.dominoes(C::one() << (row * frame.cols + col)));
            Square { images, dislike: dislike as i16 }
        };
        itertools::iproduct!(0..frame.rows - 1, 0..frame.cols).map(square).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub top: u8,
    /// Whether the board that it leaves has been looked at. Until then the estimate is a guess from the handicap.
    is_judged: bool,
    /// Whether that board has been searched.
    is_tried: bool,
    /// What is added to the network's estimate, for the moves of its turn that were tried in vain.
    doubt: i16,
    estimate: i16,
    /// What is added to its estimate in choosing among moves.
    bias: i16,
    /// How far the policy puts it behind its favourite.
    handicap: i16,
}

impl Move {
    pub fn estimate(&self) -> Estimate {
        self.estimate.into()
    }

    pub fn set_estimate(&mut self, estimate: Estimate) {
        self.estimate = estimate as i16;
    }

    /// The least is tried first.
    pub fn rank(&self) -> Estimate {
        self.estimate() + if self.is_judged { self.bias.into() } else { 0 }
    }
}

/// A board with the prover to move, on which no lemma wins at once.
#[derive(Clone)]
pub struct Turn<C> {
    pub view: View<C>,
    images: [C; 4],
    /// The places of her moves in the engine's stack.
    pub moves: Range<usize>,
}

pub enum Opening<C> {
    Won(Why<C>),
    Open(Turn<C>, Estimate),
}

pub enum Pick<C> {
    Won(Why<C>),
    /// The place of the move to try, and the rank of the runner-up.
    Try(usize, Estimate),
    Lost,
}

impl<C: Cells> Engine<C> {
    #[inline]
    pub(super) fn key_after(&self, turn: &Turn<C>, top: u8) -> Key<C> {
        let square = &self.squares[turn.view.side][usize::from(top)];
        let [a, b, c, d] = std::array::from_fn(|image| turn.images[image] ^ square.images[image]);
        Key { side: turn.view.side, cells: a.min(b).min(c.min(d)) }
    }

    /// Tries the lemmas and the table on a board with the prover to move, and else stacks her moves.
    pub fn open(&mut self, search: &mut Search, view: View<C>) -> Limited<Opening<C>> {
        if let Some(why) = self.win_at_once(search, view)? {
            return Ok(Opening::Won(why));
        }
        if packing::margin(&self.views.frames[1 - view.side], view.theirs) >= 0 {
            return Ok(Opening::Open(Turn { view, images: [C::zero(); 4], moves: 0..0 }, LOST));
        }
        let turn = self.stack_moves(view);
        let won = match self.recall_moves(&turn, LIKELY) {
            None => self.judge_likeliest(search, &turn)?,
            won => won,
        };
        if let Some(why) = won {
            self.moves.truncate(turn.moves.start);
            return Ok(Opening::Won(why));
        }
        // A judged move speaks for the turn, unless all that were judged are lost.
        let moves = self.moves[turn.moves.clone()].iter().filter(|it| it.estimate() < LOST);
        let best = moves.min_by_key(|it| (!it.is_judged, it.estimate()));
        let estimate = best.map_or(LOST, |it| it.estimate().max(0));
        Ok(Opening::Open(turn, estimate))
    }

    pub(super) fn stack_moves(&mut self, view: View<C>) -> Turn<C> {
        let first = self.moves.len();
        let squares = &self.squares[view.side];
        let mut least = Estimate::MAX;
        self.weights.policy.each_handicap(&self.views, view, |top, handicap| {
            let bias = squares[top as usize].bias();
            least = least.min(handicap);
            self.moves.push(Move {
                top: top as u8,
                is_judged: false,
                is_tried: false,
                doubt: 0,
                estimate: 0,
                bias,
                handicap: handicap as i16,
            });
        });
        for it in &mut self.moves[first..] {
            it.handicap -= least as i16;
        }
        Turn { view, images: self.views.frames[view.side].images(view.ours), moves: first..self.moves.len() }
    }

    /// A move to a board that is proved, among those whose handicap is within reach. The others take the estimates that the table
    /// has.
    pub(super) fn recall_moves(&mut self, turn: &Turn<C>, reach: Estimate) -> Option<Why<C>> {
        let is_within = |it: &Move| Estimate::from(it.handicap) <= reach;
        for it in self.moves[turn.moves.clone()].iter().filter(|it| is_within(it)) {
            self.tables.expect(self.key_after(turn, it.top));
        }
        for place in turn.moves.clone() {
            if !is_within(&self.moves[place]) {
                continue;
            }
            let top = self.moves[place].top;
            match self.tables.recall(self.key_after(turn, top), self.means.regions.size) {
                Known::Proved(step) => return Some(Why::by(Reason::Step(step)).after(top.into())),
                Known::Estimate(estimate) => self.note_failure(turn, place, estimate),
                Known::Nothing => {}
            }
        }
        None
    }

    /// Gives a move the estimate that its search ended with. The network's errors on the moves of one turn are alike, so each
    /// failure also counts against those not yet tried.
    pub(super) fn note_failure(&mut self, turn: &Turn<C>, place: usize, estimate: Estimate) {
        let failed = &mut self.moves[place];
        failed.is_judged = true;
        failed.set_estimate(estimate);
        if std::mem::replace(&mut failed.is_tried, true) {
            return;
        }
        for it in self.moves[turn.moves.clone()].iter_mut().filter(|it| !it.is_tried && it.estimate() < LOST)
        {
            it.doubt += DOUBT;
            it.estimate = it.estimate.saturating_add(DOUBT).min(LOST as i16 - 1);
        }
    }

    /// Judges the policy's favourite, and guesses the other moves from it. The guesses are low, and the more so the more is
    /// at stake, so that each move with a chance to be the best gets judged.
    fn judge_likeliest(&mut self, search: &mut Search, turn: &Turn<C>) -> Limited<Option<Why<C>>> {
        let unjudged = turn.moves.clone().filter(|&place| !self.moves[place].is_judged);
        let Some(favourite) = unjudged.min_by_key(|&place| self.moves[place].handicap) else {
            return Ok(None);
        };
        if let Some(why) = self.judge_move(search, turn, favourite)? {
            return Ok(Some(why));
        }
        let favourite = self.moves[favourite];
        let best = favourite.estimate().min(hopeless(turn.view.ours.count()) + 2 * SUSPECT)
            - Estimate::from(favourite.handicap);
        let hope = ((best - 5 * DOUBLE) / 2).clamp(0, MOST_HOPE);
        for it in self.moves[turn.moves.clone()].iter_mut().filter(|it| !it.is_judged) {
            it.set_estimate(best + Estimate::from(it.handicap) - hope);
        }
        for _ in 1..FIRST_JUDGED {
            let Some((place, _)) = self.least(turn).filter(|&(place, _)| !self.moves[place].is_judged) else {
                break;
            };
            if let Some(why) = self.judge_move(search, turn, place)? {
                return Ok(Some(why));
            }
        }
        Ok(None)
    }

    fn judge_move(&mut self, search: &mut Search, turn: &Turn<C>, place: usize) -> Limited<Option<Why<C>>> {
        let top = self.moves[place].top.into();
        let after = self.views.after_move(turn.view, top);
        match self.judge(search, after)? {
            Outlook::Won(why) => return Ok(Some(why.after(top))),
            Outlook::Open(estimate) => {
                let judged = &mut self.moves[place];
                judged.set_estimate(LOST.min(estimate + Estimate::from(judged.doubt)));
            }
        }
        self.moves[place].is_judged = true;
        Ok(None)
    }

    /// The place of the move with the least rank, and the rank of the runner-up; nothing if all moves are lost.
    #[inline]
    fn least(&self, turn: &Turn<C>) -> Option<(usize, Estimate)> {
        // Each rank has the number of its move below it.
        let mut least = [i32::MAX; 2];
        for (index, it) in self.moves[turn.moves.clone()].iter().enumerate() {
            let key = if it.estimate() == LOST { i32::MAX } else { it.rank() << 8 | index as i32 };
            least = [least[0].min(key), least[1].min(least[0].max(key))];
        }
        (least[0] < i32::MAX).then(|| (turn.moves.start + (least[0] & 0xff) as usize, least[1] >> 8))
    }

    /// The move of the least rank, once it has been judged.
    pub(super) fn pick(&mut self, search: &mut Search, turn: &Turn<C>) -> Limited<Pick<C>> {
        while let Some((place, runner_up)) = self.least(turn) {
            if self.moves[place].is_judged {
                return Ok(Pick::Try(place, runner_up));
            }
            if let Some(why) = self.judge_move(search, turn, place)? {
                return Ok(Pick::Won(why));
            }
        }
        Ok(Pick::Lost)
    }
}
