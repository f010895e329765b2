//! Which parts are wanted, which are done, and what a checkpoint has kept of them.

use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use foldhash::quality::RandomState;

use super::folder::{Folder, PROOF, SPLIT};
use super::journal::Journal;
use super::tree::{self, Part, PartId, Tree, Turn};
use super::{DEEPEST, LEAST_MEMORY, MOST_PARTS};
use crate::catalogue;
use crate::proof::Proof;
use crate::questions::solve::Solve;
use bouton_check::{Report, Vouched};
use bouton_core::base::{BadInput, Budget, Error, Limit, Limited, Player, ProofFormat, Settings, quoted};
use bouton_core::game::Head;
use bouton_core::solver::Solver;

/// A solve in parts, for a cluster to work through. It names the parts that it wants, and checks each proof that
/// it is given. It is there for the Python package, and is no stable interface.
#[doc(hidden)]
pub struct Plan {
    pub(super) tree: Tree,
    /// The openings, with those of one starter side by side.
    pub(super) roots: Vec<PartId>,
    pub(super) head: Head,
    /// A part counts only for the checker that accepted it.
    pub(super) checker: bouton_check::Checker,
    pub(super) all_moves: bool,
    pub(super) folder: Folder,
    pub(super) accepted: Vec<Accepted>,
    pub(super) hasher: RandomState,
    pub(super) check_time: Duration,
    pub(super) settings: Settings,
    pub(super) budget: Budget,
    /// How many parts the checkpoint supplied, and how many it held that were damaged.
    pub(super) resumed: Option<(u64, u64)>,
}

pub(super) struct Accepted {
    /// The name of its file.
    pub name: String,
    /// The turn that it is about, which may be an image of its part's.
    pub turn: Turn,
    pub check: Check,
    /// The hash of the bytes that were checked, which the file must still have in the end.
    pub hash: u64,
}

pub(super) enum Check {
    Here(Report),
    /// A worker has checked it.
    Elsewhere(Vouched),
}

pub(super) fn one_proof(report: Report) -> Result<Report, Error> {
    if report.parts() > 0 { Err(Error::Rejected("the part is not one proof".into())) } else { Ok(report) }
}

pub(super) fn no_such_part(name: &str) -> Error {
    BadInput::new(format!("there is no part {}", quoted(name))).into()
}

impl Plan {
    /// The plan for a question, with all that its checkpoint holds, if it has one.
    pub fn new(question: &Solve, settings: &Settings) -> Result<Plan, Error> {
        settings.run(|budget| Plan::within(question, settings, budget))
    }

    pub(super) fn within(question: &Solve, settings: &Settings, budget: &Budget) -> Result<Plan, Error> {
        question.allow_parts(settings)?;
        let head = question.head()?;
        // Its few tables are counted apart, so that a search which fills the memory can still be split.
        let apart = settings.clone().threads(1).budget(Default::default());
        let mut tree = Tree::new(catalogue::solver(&head, true, &apart)?);
        let openings = question.starters().flat_map(|starter| Turn::openings(question.position, starter));
        let roots: Vec<PartId> = openings.map(|opening| tree.root(opening)).collect();
        if question.all_moves {
            roots.iter().try_for_each(|&root| tree.split(root))?;
        }
        let folder = match &question.checkpoint {
            Some(path) => Folder::checkpoint(path, &head.question())?,
            None => Folder::temporary(&head.question())?,
        };
        let (accepted, hasher, check_time) = Default::default();
        let all_moves = question.all_moves;
        let settings = settings.clone();
        let budget = budget.clone();
        let resumed = None;
        let mut plan = Plan {
            tree,
            roots,
            checker: crate::proof::checker(&head.games),
            head,
            all_moves,
            folder,
            accepted,
            hasher,
            check_time,
            settings,
            budget,
            resumed,
        };
        if question.checkpoint.is_some() {
            plan.resume()?;
        }
        Ok(plan)
    }

    /// Splits what was split, and checks again each proof that is kept. A damaged one is passed over, so that its
    /// part is solved again.
    fn resume(&mut self) -> Result<(), Error> {
        let mut damaged = 0;
        for name in self.folder.list(SPLIT)? {
            if let Some((part, _)) = self.reach(&name)? {
                self.tree.split(part)?;
            }
        }
        for name in self.folder.list(PROOF)? {
            let Some((part, turn)) = self.reach(&name)? else { continue };
            if self.tree.parts[part].wins.is_some() || self.all_moves && self.needs_branches(part) {
                continue;
            }
            let proof = std::fs::read(self.folder.file(&name, PROOF)).unwrap_or_default();
            match self.examine(&proof, &turn, None) {
                Ok(found) => self.enter(part, name, turn, &proof, found),
                Err(Error::Rejected(_)) => damaged += 1,
                Err(error) => return Err(error),
            }
        }
        self.resumed = Some((self.accepted.len() as u64, damaged));
        self.settle();
        Ok(())
    }

    /// Whether a claim about all moves is made of this part, which its own proof does not give.
    fn needs_branches(&self, part: PartId) -> bool {
        self.roots.contains(&part) && !self.tree.parts[part].branches.is_empty()
    }

    /// The part that a name leads to, splitting those on the way, with the very turn that the name stands for. The
    /// part may hold an image of it.
    fn reach(&mut self, name: &str) -> Result<Option<(PartId, Turn)>, Error> {
        let Some((opening, line)) = tree::read_name(name) else { return Ok(None) };
        let Some(mut part) = self.roots.iter().copied().find(|&root| self.tree.parts[root].name == opening)
        else {
            return Ok(None);
        };
        let mut turn = self.tree.parts[part].turn.clone();
        for number in line {
            let Some(next) = turn.follow(&[number])? else { return Ok(None) };
            self.tree.split(part)?;
            let Some(child) = self.tree.find(&next)? else { return Ok(None) };
            (part, turn) = (child, next);
        }
        Ok(Some((part, turn)))
    }

    /// A solver with the steps that the checkpoint has saved, if it has any.
    pub(super) fn restore(
        &mut self,
        new_solver: impl Fn() -> Limited<Solver>,
    ) -> Result<Option<(Solver, Journal)>, Error> {
        let (Some(part), Some((resumed, damaged))) = (self.next(), self.resumed) else { return Ok(None) };
        let turn = &self.tree.parts[part].turn;
        let sum = turn.position.seen_by(turn.mover);
        let (solver, journal, [taken, removed]) = Journal::restore(&self.folder, &sum, new_solver)?;
        self.resumed = Some((resumed + taken, damaged + removed));
        Ok(journal.is_restored.then_some((solver, journal)))
    }

    /// Removes the saved steps, which count as one damaged part.
    pub(super) fn discard_steps(&mut self) -> Result<(), Error> {
        self.resumed = self.resumed.map(|(resumed, damaged)| (resumed, damaged + 1));
        Journal::default().remove_others(&self.folder)
    }

    /// Whether the head of a proof says that the mover wins this turn, or that she does not.
    pub(super) fn verdict_of(&self, proof: &[u8], turn: &Turn) -> Result<bool, Error> {
        let mut head = turn.position.head(self.head.misere);
        let wins = [true, false].into_iter().find(|&wins| {
            head.claims = vec![turn.claim(wins)];
            head.opens(proof)
        });
        wins.ok_or_else(|| Error::Rejected("the part is about another question".into()))
    }

    /// Checks a proof, and that it says who wins this turn under these rules.
    fn examine(&mut self, proof: &[u8], turn: &Turn, room: Option<u64>) -> Result<(bool, Check), Error> {
        let started = Instant::now();
        let wins = self.verdict_of(proof, turn)?;
        let report = Proof::verify(proof, &self.checker, &[], &self.budget, room)?;
        self.check_time += started.elapsed();
        Ok((wins, Check::Here(one_proof(report)?)))
    }

    fn enter(&mut self, part: PartId, name: String, turn: Turn, proof: &[u8], (wins, check): (bool, Check)) {
        self.tree.parts[part].wins = Some(wins);
        self.tree.parts[part].proof = Some(self.accepted.len());
        self.accepted.push(Accepted { name, turn, check, hash: self.hasher.hash_one(proof) });
    }

    fn settle(&mut self) {
        let mut seen = HashSet::default();
        self.roots.iter().for_each(|&root| self.tree.settle(root, &mut seen));
        let share = |&root: &PartId| {
            if self.is_needed(root) { self.tree.share_done(root, !self.all_moves) } else { 1.0 }
        };
        let share = self.roots.iter().map(share).sum::<f64>() / self.roots.len() as f64;
        self.budget.report_parts(self.accepted.len() as u64, share);
    }

    /// The starter's opening that shows a win outright, if one does: the winner did not have the draws.
    pub(super) fn outright(&self, starter: Player) -> Option<PartId> {
        self.roots.iter().copied().find(|&root| {
            let Part { turn, wins, .. } = &self.tree.parts[root];
            turn.mover == starter && wins.is_some_and(|wins| turn.favoured != Some(starter.swapped_if(!wins)))
        })
    }

    /// Whether the answer may need more of an opening's tree.
    fn is_needed(&self, root: PartId) -> bool {
        let Part { turn, wins, .. } = &self.tree.parts[root];
        self.all_moves || wins.is_none() && self.outright(turn.mover).is_none()
    }

    pub(super) fn open_parts(&self, most: usize) -> Vec<PartId> {
        let mut seen = HashSet::default();
        let mut wanted = Vec::new();
        for &root in self.roots.iter().filter(|&&root| self.is_needed(root)) {
            self.tree.gather(root, !self.all_moves, most, &mut seen, &mut wanted);
        }
        wanted
    }

    pub(super) fn next(&self) -> Option<PartId> {
        self.open_parts(1).pop()
    }

    /// The turn of a part, and how many moves lead to it.
    pub(super) fn turn(&self, part: PartId) -> (&Turn, usize) {
        (&self.tree.parts[part].turn, self.tree.widths(part).count())
    }

    /// Roughly how many parts lie as deep as this one: every other turn needs all its moves.
    pub(super) fn breadth(&self, part: PartId) -> f64 {
        self.tree.widths(part).map(|width| (width as f64).sqrt()).product()
    }

    pub(super) fn split_part(&mut self, part: PartId) -> Result<(), Error> {
        self.tree.split(part)?;
        if self.tree.parts[part].branches.is_empty() {
            return Err(Limit::Memory.into());
        }
        self.settle();
        self.folder.write(&self.tree.parts[part].name, SPLIT, &[])
    }

    /// It fails with `Limit::Memory`, and changes nothing, if the check needs more than is spare.
    pub(super) fn accept_part(&mut self, part: PartId, proof: &[u8]) -> Result<(), Error> {
        let turn = self.tree.parts[part].turn.clone();
        let can_split = self.turn(part).1 < DEEPEST && self.breadth(part) < MOST_PARTS;
        let is_held = can_split && self.settings.memory >= LEAST_MEMORY && self.head.shrinks_in_parts();
        let room = is_held.then(|| self.budget.spare_memory().saturating_sub(proof.len() as u64));
        let found = self.examine(proof, &turn, room)?;
        self.keep_part(part, proof, found)
    }

    pub(super) fn keep_part(
        &mut self,
        part: PartId,
        proof: &[u8],
        found: (bool, Check),
    ) -> Result<(), Error> {
        let name = self.tree.parts[part].name.clone();
        let turn = self.tree.parts[part].turn.clone();
        self.folder.write(&name, PROOF, proof)?;
        self.enter(part, name, turn, proof, found);
        self.settle();
        Ok(())
    }

    pub(super) fn format(&self) -> ProofFormat {
        self.settings.proof.unwrap_or(ProofFormat::Binary)
    }
}
