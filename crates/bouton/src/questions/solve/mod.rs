//! The question "who wins?", from a position to a checked answer.

mod answer;
mod certificate;
mod partial;
pub(super) mod picture;
mod repeating;
mod sgf;
mod split;
pub(super) mod strips;

use std::path::PathBuf;
use std::time::Duration;

use crate::catalogue;
use crate::position::{Move, Position};
use crate::proof::Proof;
pub(crate) use answer::Grounds;
pub use answer::{Answer, Verdict};
use bouton_core::base::{Budget, Error, Limit, Limited, Player, Settings};
use bouton_core::game::{Claim, Head, Term};
use bouton_core::proof::{Draft, word};
use bouton_core::solver::{Choice, Proved, Solver};
pub use certificate::Certificate;
use partial::Ledger;
pub use partial::{Attempt, KnownMoves, PartialAnswer};
pub use split::Plan;

/// Asks who wins a position: under normal play and for both starters, unless told otherwise.
#[derive(Clone, Debug)]
pub struct Solve<'a> {
    pub(crate) position: &'a Position,
    first: Option<Player>,
    pub(crate) misere: bool,
    pub(crate) all_moves: bool,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) part_time: Duration,
    ledger: Option<&'a Ledger>,
}

impl<'a> Solve<'a> {
    /// The question about this position.
    pub fn new(position: &'a Position) -> Self {
        let part_time = Duration::from_secs(10);
        Solve {
            position,
            first: None,
            misere: position.is_misere(),
            all_moves: false,
            checkpoint: None,
            part_time,
            ledger: None,
        }
    }

    /// Solves for one starter only, or with `None` for both.
    pub fn first(self, starter: impl Into<Option<Player>>) -> Self {
        Solve { first: starter.into(), ..self }
    }

    /// Under misère play, the player who has no move wins.
    pub fn misere(self, misere: bool) -> Self {
        Solve { misere: misere || self.position.is_misere(), ..self }
    }

    /// Finds every winning move, and proves the verdict on each move.
    pub fn all_moves(self, all_moves: bool) -> Self {
        Solve { all_moves, ..self }
    }

    /// Solves in parts, and keeps each in this folder. The same question then goes on from where it was stopped.
    pub fn checkpoint(self, folder: impl Into<PathBuf>) -> Self {
        Solve { checkpoint: Some(folder.into()), ..self }
    }

    /// How long a part is searched before it is split into its moves: 10 seconds, unless this says otherwise.
    pub fn part_time(self, time: Duration) -> Self {
        Solve { part_time: time, ..self }
    }

    /// Solves the position and, unless the settings say otherwise, has the proof checked. A search or a
    /// check that fills the memory goes on in parts, whose proofs are kept in a temporary folder.
    pub fn run(&self, settings: &Settings) -> Result<Answer, Error> {
        settings.run(|budget| {
            if self.checkpoint.is_some() {
                return self.in_parts(settings, budget, None);
            }
            if self.long_board().is_some() || !self.goes_on_in_parts(settings, budget) {
                return self.within(settings, budget);
            }
            match self.by_search(settings, budget, true) {
                Err(Error::Unknown(Limit::Memory)) => self.in_parts(settings, budget, Some(budget.elapsed())),
                result => result,
            }
        })
    }

    /// As `run`, but in one piece, and as part of a larger piece of work.
    pub(crate) fn within(&self, settings: &Settings, budget: &Budget) -> Result<Answer, Error> {
        if let Some(board) = self.long_board() {
            return self.by_cuts(board, settings, budget);
        }
        match self.by_search(settings, budget, false) {
            Err(error) if self.needs_arena(&error) => self.by_arena(settings, budget),
            answer => answer,
        }
    }

    /// Whether the search failed because play repeats.
    fn needs_arena(&self, error: &Error) -> bool {
        matches!(error, Error::Unknown(Limit::Repetition | Limit::Depth)) && !self.position.always_ends()
    }

    /// Solves the graph of all turns, which may have cycles. Its winning moves are the quickest.
    pub(crate) fn by_arena(&self, settings: &Settings, budget: &Budget) -> Result<Answer, Error> {
        let &Solve { position, misere, all_moves, .. } = self;
        position.allow_play(misere)?;
        let starters: Vec<Player> = self.starters().collect();
        let (verdicts, proof) = repeating::solve(position, (&starters, misere, all_moves), settings, budget)?;
        let answer = Answer::new(position, misere, verdicts);
        Answer { nodes: budget.nodes(), time: budget.elapsed(), ..answer }.proved_by(proof)
    }

    /// With `holds_checker`, the check too must fit in the memory.
    fn by_search(&self, settings: &Settings, budget: &Budget, holds_checker: bool) -> Result<Answer, Error> {
        let mut head = self.head()?;
        let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
        let answer = self.ask_with_ledger(&mut solver, &mut head, settings)?;
        let log = solver.into_log();
        let is_held = holds_checker && head.shrinks_in_parts();
        let check = |format| Proof::check_if(log.finish(&head)?, &head.games, format, budget, is_held);
        let proof = settings.proof.map(check).transpose()?;
        Answer { nodes: budget.nodes(), time: budget.elapsed(), ..answer }.proved_by(proof)
    }

    pub(crate) fn head(&self) -> Result<Head, Error> {
        self.position.allow_play(self.misere)?;
        Ok(self.position.head(self.misere))
    }

    /// The answer, not yet checked. It adds the claims to the head.
    pub(crate) fn ask(&self, solver: &mut Solver, head: &mut Head) -> Limited<Answer> {
        let mut verdicts = [None, None];
        for starter in self.starters() {
            verdicts[starter as usize] = Some(self.verdict(starter, solver, &mut head.claims)?);
        }
        let mut routes = None;
        if let Some((count, step)) = self.position.goal().and_then(|(goal, state)| goal.routes(state)) {
            solver.log().conclude(&step)?;
            head.claims.push(Claim::Routes(*routes.insert(count)));
        }
        Ok(Answer { routes, ..Answer::new(self.position, self.misere, verdicts) })
    }

    pub(crate) fn starters(&self) -> impl Iterator<Item = Player> {
        Player::BOTH.into_iter().filter(|&starter| self.first.is_none_or(|first| first == starter))
    }

    pub(crate) fn verdict(
        &self,
        starter: Player,
        solver: &mut Solver,
        claims: &mut Vec<Claim>,
    ) -> Limited<Verdict> {
        let sum = self.position.seen_by(starter);
        // A draw counts for the starter only once she is known not to win.
        let cannot_win =
            self.position.can_end_in_draw() && !solver.favouring(starter.opponent()).wins(&sum)?;
        let (Proved { wins, chain }, choice) =
            prove(solver.favouring(starter.swapped_if(!cannot_win)), &sum)?;
        let winner = if cannot_win && wins {
            let other = solver.favouring(starter.opponent()).solve(&sum)?;
            solver.log().conclude(Draft::default().word(word::DRAWS).append(&chain).append(&other.chain))?;
            claims.push(Claim::Draw { starter });
            None
        } else {
            let winner = starter.swapped_if(!wins);
            solver.log().prove(&chain)?;
            claims.push(Claim::Wins { starter, winner });
            Some(winner)
        };
        let certificate = Certificate::of(solver, &sum)?;
        let mut verdict =
            Verdict { certificate, ..Verdict::new(winner, choice.map(|choice| self.named(starter, choice))) };
        if self.all_moves {
            verdict.winning_moves = Some(self.winning_moves(starter, solver.favouring(starter.opponent()))?);
            if self.position.can_end_in_draw() {
                verdict.holding_moves = Some(self.winning_moves(starter, solver.favouring(starter))?);
            }
            claims.extend(verdict.claims_on_moves(starter));
        }
        Ok(verdict)
    }

    /// Every move that the solver counts as winning. It logs the proof.
    fn winning_moves(&self, starter: Player, solver: &mut Solver) -> Limited<Vec<Move>> {
        let (choices, argument) = solver.all_winning_moves(&self.position.seen_by(starter))?;
        solver.log().prove(&argument)?;
        Ok(choices.into_iter().map(|choice| self.named(starter, choice)).collect())
    }

    fn named(&self, starter: Player, choice: Choice) -> Move {
        self.position.make_move(starter, choice.term, choice.index, choice.option.seen_by(starter))
    }
}

/// Whether Left wins a sum moving first. If she does so by a move, the move comes too, and opens the chain.
fn prove(solver: &mut Solver, sum: &[Term]) -> Limited<(Proved, Option<Choice>)> {
    let Proved { wins, chain } = solver.solve(sum)?;
    let (choice, by_move) = if wins { solver.winning_move(sum)? } else { None }.unzip();
    Ok((Proved { wins, chain: by_move.unwrap_or(chain) }, choice))
}
