//! Who wins the empty Domineering boards of one breadth. Short boards are solved, from the shortest, and longer ones
//! follow by cuts. `docs/specification/family-proofs.md` gives the argument.

mod facts;

use std::time::Duration;

use bouton_core::base::{Budget, Error, Limit, Limited, Player, Settings};
use bouton_core::game::Term;
use bouton_core::solver::Solver;
use bouton_games::boards::strip::{LongBoard, Strip};

use super::{Answer, Solve, Verdict};
use crate::catalogue;
use crate::position::Position;
use facts::Part;
pub(crate) use facts::{Facts, Steps};

/// How long one member of a family is searched, unless the question says.
pub(crate) const TIME_FOR_EACH: Duration = Duration::from_secs(30);

/// After so many boards that are out of reach, no longer one is searched.
const MOST_FAILURES: u32 = 2;

/// A sum of narrow blocks gets this share of the time of a board, and none is longer than this.
const SHARE_OF_BLOCKS: u32 = 10;
const LONGEST: u64 = 128;

/// The time for one member: never more than half of what is left, so that the others can still be proved.
pub(crate) fn time_for_one(each: Duration, budget: &Budget) -> Duration {
    budget.time_left().map_or(each, |left| each.min(left / 2))
}

struct Survey<'a> {
    facts: Facts,
    /// All boards share its tables.
    solver: Option<Solver>,
    failures: u32,
    /// The lengths of the block that may end a sum of odd length, the better last. One that takes too long is dropped.
    odd_blocks: Vec<u64>,
    each: Duration,
    is_proving: bool,
    budget: &'a Budget,
}

/// Solves boards until the facts are enough, or no more are in reach.
pub(crate) fn survey(
    strip: &Strip,
    each: Duration,
    is_enough: impl Fn(&Facts) -> bool,
    settings: &Settings,
    budget: &Budget,
) -> Limited<Facts> {
    let mut survey = Survey {
        facts: Facts::new(strip),
        solver: None,
        failures: 0,
        odd_blocks: vec![1, 3],
        each,
        is_proving: settings.proof.is_some(),
        budget,
    };
    for length in 1..=LONGEST {
        if is_enough(&survey.facts) {
            break;
        }
        // The runner's wins moving second give the most, and without that verdict the other is of little use.
        let second = strip.runner().opponent();
        if survey.by_board(second, length)? {
            survey.by_board(strip.runner(), length)?;
        } else {
            survey.by_blocks(length)?;
        }
    }
    Ok(survey.facts)
}

impl Survey<'_> {
    /// Whether the winner is now known.
    fn by_board(&mut self, starter: Player, length: u64) -> Limited<bool> {
        if self.facts.winner(starter, length).is_some() {
            return Ok(true);
        }
        let Some(board) = self.facts.strip.board(length).filter(|_| self.failures < MOST_FAILURES) else {
            return Ok(false);
        };
        let Some(part) = self.solve(vec![board], starter, length, self.each)? else {
            self.failures += 1;
            return Ok(false);
        };
        self.facts.add(part);
        Ok(true)
    }

    /// Tries the board as a sum of blocks of length 2, whose values may add up to a win where their outcomes do not.
    fn by_blocks(&mut self, length: u64) -> Limited<()> {
        let last = if length.is_multiple_of(2) { Some(2) } else { self.odd_blocks.last().copied() };
        let Some(last) = last.filter(|&last| last < length && !self.odd_blocks.is_empty()) else {
            return Ok(());
        };
        let lengths = (0..(length - last) / 2).map(|_| 2).chain([last]);
        let Some(blocks) = lengths.map(|block| self.facts.strip.board(block)).collect() else {
            return Ok(());
        };
        let runner = self.facts.strip.runner();
        match self.solve(blocks, runner.opponent(), length, self.each / SHARE_OF_BLOCKS)? {
            Some(part) if part.winner == runner => self.facts.add(part),
            Some(_) => {}
            None => drop(self.odd_blocks.pop()),
        }
        Ok(())
    }

    /// None if the sum is out of reach.
    fn solve(
        &mut self,
        sum: Vec<Term>,
        starter: Player,
        length: u64,
        time: Duration,
    ) -> Limited<Option<Part>> {
        let position = Position::of_terms(sum);
        let mut head = position.head(false);
        let fresh = || catalogue::solver(&head, self.is_proving, self.budget);
        let mut solver = self.solver.take().map_or_else(fresh, Ok)?;
        let question = Solve::new(&position);
        let search = |solver: &mut Solver| question.verdict(starter, solver, &mut head.claims);
        let verdict = match solver.for_at_most(time_for_one(time, self.budget), search) {
            Ok(Some(verdict)) => verdict,
            Ok(None) | Err(Limit::Memory) => return Ok(None),
            Err(limit) => return Err(limit),
        };
        let proof = if self.is_proving { solver.log().extract(&head)? } else { Vec::new() };
        self.solver = Some(solver).filter(|_| !self.budget.is_crowded());
        let winner = verdict.winner.expect("Domineering has no draws");
        Ok(Some(Part { length, starter, winner, played: verdict.winning_move, proof }))
    }
}

impl Solve<'_> {
    /// The long board that this asks about, if the theorem on strips can answer.
    pub(crate) fn long_board(&self) -> Option<&LongBoard> {
        self.position.long_board().filter(|_| !self.misere && !self.all_moves && self.checkpoint.is_none())
    }

    pub(super) fn by_cuts(
        &self,
        board: &LongBoard,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Answer, Error> {
        let length = board.length;
        let is_enough =
            |facts: &Facts| self.starters().all(|starter| facts.winner(starter, length).is_some());
        let each = budget.time_left().map_or(TIME_FOR_EACH, |left| TIME_FOR_EACH.max(left / 4));
        let facts = survey(&board.strip, each, is_enough, settings, budget)?;
        let mut verdicts = [None, None];
        let mut claims = Vec::new();
        let mut steps = Steps::default();
        for starter in self.starters() {
            let part = facts.source(starter, length).ok_or(Limit::Time)?;
            let played = part.played.as_ref().and_then(|played| played.gesture()).map(|gesture| {
                let option = self.position.terms[0].in_state(board.covering(part.length, &gesture.covers));
                self.position.make_move(starter, 0, 0, option)
            });
            let verdict = Verdict::new(Some(part.winner), played);
            claims.push(verdict.claim(starter).to_string());
            verdicts[starter as usize] = Some(verdict);
            facts.derive(&mut steps, starter, length);
            steps.prove(0);
        }
        let check = |format| facts.check(&length.to_string(), &claims, steps, format, budget);
        let proof = settings.proof.map(check).transpose()?;
        let answer = Answer::new(self.position, false, verdicts);
        Answer { nodes: budget.nodes(), time: budget.elapsed(), ..answer }.proved_by(proof)
    }
}
