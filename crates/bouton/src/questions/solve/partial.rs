//! What is known of each move when a question about all moves reaches a limit.
//!
//! The whole question is tried alone for a while. After that the moves take turns, for ever longer, so that a hard one
//! cannot hold up the rest. Each verdict then has a proof of its own, about the position after the move, which is
//! checked at once. If all are found in time, the tables give the whole answer as usual.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Answer, Solve};
use crate::catalogue;
use crate::files::json;
use crate::picture::terminal::slanted;
use crate::position::{Move, Position};
use crate::proof::Proof;
use bouton_core::base::{Budget, Error, Limit, Limited, Player, Settings};
use bouton_core::diagram::Diagram;
use bouton_core::game::Head;
use bouton_core::solver::Solver;

/// How long each move is searched in the first round.
const FIRST_TURN: Duration = Duration::from_millis(1);

/// The result of [`Solve::try_run`].
#[derive(Clone, Debug)]
pub enum Attempt {
    /// The whole answer.
    Complete(Box<Answer>),
    /// A limit was reached first.
    Partial(Box<PartialAnswer>),
}

/// The verdicts on single moves that were found before a limit was reached.
#[derive(Clone, Debug)]
pub struct PartialAnswer {
    position: Position,
    misere: bool,
    limit: Limit,
    is_checked: bool,
    moves: [Option<KnownMoves>; 2],
}

/// One starter's moves by what they lead to, each list in the order of the moves.
#[derive(Clone, Debug, Default)]
pub struct KnownMoves {
    /// She wins after each of these.
    pub winning: Vec<Move>,
    /// The game is then a draw.
    pub drawing: Vec<Move>,
    /// She loses.
    pub losing: Vec<Move>,
    /// Nothing is proved of these.
    pub unknown: Vec<Move>,
}

/// Where a solve leaves its verdicts on single moves, so that they outlast it.
#[derive(Debug)]
pub(super) struct Ledger {
    /// How long the whole question is tried alone.
    alone: Option<Duration>,
    entries: Mutex<Vec<Entry>>,
}

#[derive(Debug)]
struct Entry {
    starter: Player,
    played: Move,
    /// Once it is known, who wins after the move, or nobody.
    result: Option<Option<Player>>,
}

impl Ledger {
    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solve<'_> {
    /// As [`run`](Self::run), but a question about all moves that reaches a limit gives those that it has proved.
    ///
    /// ```
    /// use std::time::Duration;
    /// use bouton::{Attempt, Player, Settings, Solve};
    ///
    /// let settings = Settings::new().timeout(Duration::from_millis(200));
    /// let attempt = Solve::new(&"hex 11x11".parse()?).all_moves(true).try_run(&settings)?;
    /// let Attempt::Partial(partial) = attempt else { panic!("that would be news") };
    /// assert!(!partial.moves(Player::Left).unwrap().unknown.is_empty());
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn try_run(&self, settings: &Settings) -> Result<Attempt, Error> {
        let timeout = settings.budget(Arc::default()).timeout();
        self.try_alone_for(timeout.map(|time| time / 2), settings)
    }

    /// The same, where the moves take turns once the whole question has had so long.
    pub(crate) fn try_alone_for(
        &self,
        alone: Option<Duration>,
        settings: &Settings,
    ) -> Result<Attempt, Error> {
        if !self.all_moves || !self.position.always_ends() || self.checkpoint.is_some() {
            return Ok(Attempt::Complete(self.run(settings)?.into()));
        }
        let clock = settings.budget(Arc::default());
        let ledger = Ledger { alone, entries: Mutex::default() };
        let solve = Solve { ledger: Some(&ledger), ..self.clone() };
        let limit = match solve.run(settings) {
            Err(Error::Unknown(limit @ (Limit::Time | Limit::Memory | Limit::Cancelled))) => limit,
            result => return Ok(Attempt::Complete(result?.into())),
        };
        solve.open(&ledger).map_err(|_| limit)?;
        if limit == Limit::Memory {
            // The tables are gone, but the easy moves need little.
            let left = clock.timeout().map(|time| time.saturating_sub(clock.elapsed()));
            let rest = left.into_iter().fold(settings.clone(), Settings::timeout);
            let salvage = |budget: &Budget| {
                let mut solver = catalogue::solver(&self.head()?, rest.proof.is_some(), budget)?;
                solve.in_turns(&ledger, &mut solver, &rest)
            };
            match rest.run(salvage) {
                Ok(()) | Err(Error::Unknown(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Attempt::Partial(solve.partial(&ledger, limit, settings).into()))
    }

    /// As `ask`, but if that takes long the moves first take turns, and their verdicts go in the ledger.
    pub(super) fn ask_with_ledger(
        &self,
        solver: &mut Solver,
        head: &mut Head,
        settings: &Settings,
    ) -> Result<Answer, Error> {
        if let Some(ledger) = self.ledger
            && let Some(alone) = ledger.alone
        {
            if let Some(answer) = self.ask_for(alone, solver, head)? {
                return Ok(answer);
            }
            // Some games have too many moves to list.
            if self.open(ledger).is_ok() {
                self.in_turns(ledger, solver, settings)?;
            }
        }
        Ok(self.ask(solver, head)?)
    }

    /// The answer, unless it takes longer than this. No claim is then left in the head or the log.
    fn ask_for(&self, time: Duration, solver: &mut Solver, head: &mut Head) -> Limited<Option<Answer>> {
        let answer = solver.for_at_most(time, |solver| self.ask(solver, head))?;
        if answer.is_none() && !std::mem::take(&mut head.claims).is_empty() {
            solver.log().extract(&*head)?;
        }
        Ok(answer)
    }

    /// Enters every move, unless that has been done.
    fn open(&self, ledger: &Ledger) -> Limited<()> {
        let mut entries = ledger.entries();
        if !entries.is_empty() {
            return Ok(());
        }
        let mut all = Vec::new();
        for starter in self.starters() {
            for term in 0..self.position.terms.len() {
                let moves = self.position.moves_in(starter, term)?;
                all.extend(moves.into_iter().map(|played| Entry { starter, played, result: None }));
            }
        }
        *entries = all;
        Ok(())
    }

    /// Settles every move in the ledger.
    fn in_turns(&self, ledger: &Ledger, solver: &mut Solver, settings: &Settings) -> Result<(), Error> {
        let mut entries = ledger.entries();
        let mut time = FIRST_TURN;
        while entries.iter().any(|entry| entry.result.is_none()) {
            for entry in entries.iter_mut().filter(|entry| entry.result.is_none()) {
                solver.budget().in_time()?;
                let after = self.position.after(&entry.played);
                let mover = entry.starter.opponent();
                let question = Solve::new(&after).misere(self.misere).first(mover);
                let mut head = question.head()?;
                let Some(answer) = question.ask_for(time, solver, &mut head)? else { continue };
                let check =
                    |format| Proof::check(solver.log().extract(&head)?, &head.games, format, solver.budget());
                let answer = answer.proved_by(settings.proof.map(check).transpose()?)?;
                entry.result = answer.verdict(mover).map(|verdict| verdict.winner);
            }
            time = time.saturating_mul(2);
        }
        Ok(())
    }

    fn partial(&self, ledger: &Ledger, limit: Limit, settings: &Settings) -> PartialAnswer {
        let mut moves = [None, None];
        for starter in self.starters() {
            moves[starter as usize] = Some(KnownMoves::default());
        }
        for Entry { starter, played, result } in ledger.entries().drain(..) {
            let known = moves[starter as usize].get_or_insert_default();
            match result {
                None => known.unknown.push(played),
                Some(None) => known.drawing.push(played),
                Some(Some(winner)) if winner == starter => known.winning.push(played),
                Some(Some(_)) => known.losing.push(played),
            }
        }
        let is_checked = settings.proof.is_some();
        PartialAnswer { position: self.position.clone(), misere: self.misere, limit, is_checked, moves }
    }
}

impl PartialAnswer {
    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// Whether the checker accepted a proof of each verdict, as it does unless the settings ask for none.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// The moves of a starter who was asked about.
    pub fn moves(&self, starter: Player) -> Option<&KnownMoves> {
        self.moves[starter as usize].as_ref()
    }

    /// A board of hexagons as text, with `*` on each of the starter's winning moves and `?` on each unknown one.
    pub fn map(&self, starter: Player) -> Option<String> {
        let known = self.moves(starter)?;
        let Diagram::Hexagons(grid, mut marks, _) = self.position.lone_diagram()? else { return None };
        for cell in super::picture::spots(&known.unknown) {
            marks[cell].symbol = '?';
        }
        Some(slanted(grid, &marks, &super::picture::spots(&known.winning)))
    }

    /// It as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct PartialJson<'a> {
    position: String,
    play: &'a str,
    outcome: (),
    unknown: bool,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_first: Option<MovesJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_first: Option<MovesJson<'a>>,
    moves_checked: bool,
    proof: (),
}

#[derive(Serialize)]
struct MovesJson<'a> {
    /// The starter, if one of her moves wins.
    winner: Option<Player>,
    winning_moves: Vec<&'a str>,
    drawing_moves: Vec<&'a str>,
    losing_moves: Vec<&'a str>,
    unknown_moves: Vec<&'a str>,
}

fn names(moves: &[Move]) -> Vec<&str> {
    moves.iter().map(Move::name).collect()
}

impl Serialize for PartialAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let of = |starter: Player| {
            self.moves(starter).map(|known| MovesJson {
                winner: (!known.winning.is_empty()).then_some(starter),
                winning_moves: names(&known.winning),
                drawing_moves: names(&known.drawing),
                losing_moves: names(&known.losing),
                unknown_moves: names(&known.unknown),
            })
        };
        let json = PartialJson {
            position: self.position.to_string(),
            play: if self.misere { "misere" } else { "normal" },
            outcome: (),
            unknown: true,
            reason: self.limit.to_string(),
            left_first: of(Player::Left),
            right_first: of(Player::Right),
            moves_checked: self.is_checked,
            proof: (),
        };
        json.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdicts that the moves get in turns are those of the whole answer.
    #[test]
    fn single_moves_agree_with_the_whole() {
        let settings = Settings::new();
        let cases = [
            ("domineering 3x3 + nim 2", false),
            ("kayles 5 + nim 1 2", true),
            ("tic-tac-toe xo./.../...", false),
            ("hex 3x3", false),
            ("point A-1,1-2,2-B,A-3,3-B", false),
            ("link A-1,1-B,A-B", false),
        ];
        for (text, misere) in cases {
            let position: Position = text.parse().unwrap();
            let solve = Solve::new(&position).misere(misere).all_moves(true);
            let ledger = Ledger { alone: None, entries: Mutex::default() };
            solve.open(&ledger).unwrap();
            let work = |budget: &Budget| {
                solve.in_turns(&ledger, &mut catalogue::solver(&solve.head()?, true, budget)?, &settings)
            };
            settings.run(work).unwrap();
            let partial = solve.partial(&ledger, Limit::Time, &settings);
            let whole = solve.run(&settings).unwrap();
            for starter in Player::BOTH {
                let known = partial.moves(starter).unwrap();
                let verdict = whole.verdict(starter).unwrap();
                let drawing = verdict.drawing_moves().unwrap_or_default();
                assert_eq!(names(&known.winning), names(verdict.winning_moves().unwrap()), "{text}");
                assert_eq!(
                    names(&known.drawing),
                    Vec::from_iter(drawing.into_iter().map(Move::name)),
                    "{text}"
                );
                assert!(known.unknown.is_empty(), "{text}");
            }
        }
    }

    #[test]
    fn a_question_that_is_paused_still_gets_its_whole_answer() {
        let position: Position = "hex 5x5".parse().unwrap();
        let attempt =
            Solve::new(&position).all_moves(true).try_alone_for(Some(Duration::ZERO), &Settings::new());
        let Attempt::Complete(answer) = attempt.unwrap() else { panic!("there is no limit") };
        assert_eq!(answer.verdict(Player::Right).unwrap().winning_moves().unwrap().len(), 13);
    }
}
