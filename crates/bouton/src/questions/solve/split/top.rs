//! The top proof, which leads from the claims to the parts, and the one file that holds it and them.

use std::hash::BuildHasher;
use std::time::Instant;

use foldhash::HashMap;

use super::Plan;
use super::folder::PROOF;
use super::tree::{Branch, PartId};
use crate::position::Move;
use crate::proof::{Bundle, Proof};
use crate::questions::solve::{Answer, Verdict};
use bouton_core::base::{Error, Limited};
use bouton_core::game::Claim;
use bouton_core::proof::{Draft, Leaf, Reason};

/// The reason for each part that the claims have needed so far, and the places of the proofs among them.
#[derive(Default)]
struct Cited {
    reasons: HashMap<PartId, Reason>,
    proofs: Vec<usize>,
}

impl Plan {
    pub(super) fn conclude(&mut self) -> Result<Answer, Error> {
        let (mut cited, mut verdicts) = (Cited::default(), [None, None]);
        for root in self.roots.clone() {
            verdicts[self.tree.parts[root].mover as usize] = Some(self.verdict(root, &mut cited)?);
        }
        let (top, started) = (self.tree.solver.log().extract(&self.head)?, Instant::now());
        let reports: Vec<_> = cited.proofs.iter().map(|&place| self.accepted[place].report.clone()).collect();
        let report = Proof::verify(&top, &self.checker, &reports, &self.budget, None)?;
        let (check_time, mut bundle) =
            (self.check_time + started.elapsed(), Bundle::new(self.folder.path())?);
        for part in cited.proofs.iter().map(|&place| &self.accepted[place]) {
            let proof = std::fs::read(self.folder.file(&part.name, PROOF)).unwrap_or_default();
            if self.hasher.hash_one(&proof[..]) != part.hash {
                let why = format!("the part {} changed on disk after it was checked", part.name);
                return Err(bouton_core::base::BadInput::new(why)
                    .help("the same command solves it again")
                    .into());
            }
            self.budget.in_time()?;
            bundle.add_part(&proof)?;
        }
        let proof = bundle.close(&top, &self.checker, report, check_time, self.format(), &self.budget)?;
        let subject = &self.tree.parts[self.roots[0]].position;
        let (nodes, time) = (self.budget.nodes(), self.budget.elapsed());
        let answer = Answer::new(subject, self.head.misere, verdicts);
        let mut statements = answer.statements();
        // Where the opening is itself a part, its move was read from the report on that part.
        for (&root, statement) in
            self.roots.iter().zip(statements.chunks_mut(1 + usize::from(self.all_moves)))
        {
            if self.tree.parts[root].proof.is_some() {
                statement[0].played = None;
            }
        }
        crate::proof::confirm(proof.report(), &answer.position, answer.play(), &statements)?;
        Ok(Answer { proof: Some(proof), nodes, time, resumed: self.resumed, ..answer })
    }

    /// Writes the proofs of the claims about one starter.
    fn verdict(&mut self, root: PartId, cited: &mut Cited) -> Result<Verdict, Error> {
        let (starter, wins) = (self.tree.parts[root].mover, self.tree.parts[root].wins == Some(true));
        let argument = self.argument(root, cited)?;
        self.tree.solver.log().prove(&argument)?;
        let winner = starter.swapped_if(!wins);
        self.head.claims.push(Claim::Wins { starter, winner });
        let part = &self.tree.parts[root];
        let winning_move = match part.proof.map(|place| &self.accepted[place].report.moves()[0]) {
            Some(name) => name
                .as_ref()
                .map(|name| crate::position::typed::read(&part.position, starter, name))
                .transpose()?,
            None => self.winning_branches(root).next().map(|branch| branch.played.clone()),
        };
        let mut verdict = Verdict::new(Some(winner), winning_move);
        if self.all_moves {
            let mut argument = Draft::default();
            argument.replies(self.tree.parts[root].branches.len());
            for child in self.children(root) {
                let reason = self.reason(child, cited)?;
                argument.verdict(self.tree.parts[child].wins == Some(false)).reason(reason);
            }
            self.tree.solver.log().prove(&argument)?;
            let moves: Vec<Move> = self.winning_branches(root).map(|branch| branch.played.clone()).collect();
            let names = moves.iter().map(|won| won.name().into()).collect();
            self.head.claims.push(Claim::WinningMoves { starter, names });
            verdict.winning_moves = Some(moves);
        }
        Ok(verdict)
    }

    fn children(&self, part: PartId) -> Vec<PartId> {
        self.tree.parts[part].branches.iter().map(|branch| branch.part).collect()
    }

    fn winning_branches(&self, part: PartId) -> impl Iterator<Item = &Branch> {
        self.tree.parts[part]
            .branches
            .iter()
            .filter(|branch| self.tree.parts[branch.part].wins == Some(false))
    }

    /// Why the winner of a settled part wins: its own proof, a winning move, or an answer to every move.
    fn argument(&mut self, part: PartId, cited: &mut Cited) -> Limited<Draft> {
        let mut argument = Draft::default();
        let winning = self.winning_branches(part).next().map(|won| (won.played.term, won.index, won.part));
        if self.tree.parts[part].proof.is_some() {
            argument.reason(self.reason(part, cited)?);
        } else if let Some((term, index, child)) = winning {
            argument.play(term, index).reason(self.reason(child, cited)?);
        } else {
            argument.replies(self.tree.parts[part].branches.len());
            for child in self.children(part) {
                argument.reason(self.reason(child, cited)?);
            }
        }
        Ok(argument)
    }

    fn reason(&mut self, part: PartId, cited: &mut Cited) -> Limited<Reason> {
        if let Some(&reason) = cited.reasons.get(&part) {
            return Ok(reason);
        }
        let reason = if let Some(place) = self.tree.parts[part].proof {
            cited.proofs.push(place);
            Reason::Leaf(Leaf::Part)
        } else {
            let argument = self.argument(part, cited)?;
            let (part, search) = (&self.tree.parts[part], &mut self.tree.solver.search);
            let wins = part.wins == Some(true);
            let mut step = search.state(wins, &part.position.seen_by(part.mover.swapped_if(!wins)))?;
            Reason::Step(search.log.push(step.append(&argument))?)
        };
        cited.reasons.insert(part, reason);
        Ok(reason)
    }
}
