//! The top proof, which leads from the claims to the parts, and the one file that holds it and them.

use std::hash::BuildHasher;
use std::time::Instant;

use foldhash::HashMap;

use super::Plan;
use super::folder::PROOF;
use super::plan::Check;
use super::tree::{Branch, Part, PartId};
use crate::position::{Move, typed};
use crate::proof::{Bundle, Proof, failure};
use crate::questions::solve::{Answer, Verdict};
use bouton_core::base::{Error, Limited};
use bouton_core::proof::{Draft, Leaf, Reason, word};

/// The reason for each part that the claims have needed so far, and the places of the proofs among them.
#[derive(Default)]
struct Cited {
    reasons: HashMap<PartId, Reason>,
    proofs: Vec<usize>,
}

impl Cited {
    /// The reason that is the accepted proof at this place. Each is asked for once.
    fn part(&mut self, place: usize) -> Reason {
        self.proofs.push(place);
        Reason::Leaf(Leaf::Part)
    }
}

impl Plan {
    pub(super) fn conclude(&mut self) -> Result<Answer, Error> {
        let mut cited = Cited::default();
        let mut verdicts = [None, None];
        let mut shown = Vec::new();
        let parts = &self.tree.parts;
        let by_starter = self.roots.chunk_by(|&one, &next| parts[one].turn.mover == parts[next].turn.mover);
        for roots in by_starter.map(Vec::from).collect::<Vec<_>>() {
            let (verdict, root) = self.verdict(&roots, &mut cited)?;
            verdicts[self.tree.parts[root].turn.mover as usize] = Some(verdict);
            shown.push(root);
        }
        let top = self.tree.solver.log().extract(&self.head)?;
        let started = Instant::now();
        let mut reports = Vec::new();
        let mut vouched = Vec::new();
        for &place in &cited.proofs {
            match &self.accepted[place].check {
                Check::Here(report) => reports.push(report.clone()),
                Check::Elsewhere(part) => vouched.push(part.clone()),
            }
        }
        let checker = Proof::limited(&self.checker, &self.budget, None);
        let report = checker.check_on_trust(&top[..], &reports, &vouched);
        self.budget.in_time()?;
        let report = report.map_err(failure)?;
        let check_time = self.check_time + started.elapsed();
        let mut bundle = Bundle::new(self.folder.path())?;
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
        let subject = &self.tree.parts[self.roots[0]].turn.position;
        let nodes = self.budget.nodes();
        let time = self.budget.elapsed();
        let answer = Answer::new(subject, self.head.misere, verdicts);
        let mut statements = answer.statements();
        // Where the opening is itself a part, its move was read from the report on that part.
        let each = statements.len() / shown.len();
        for (&root, statement) in shown.iter().zip(statements.chunks_mut(each)) {
            if self.tree.parts[root].proof.is_some() {
                statement[0].played = None;
            }
        }
        crate::proof::confirm(proof.report(), &answer.position, answer.play(), &statements)?;
        Ok(Answer { proof: Some(proof), nodes, time, resumed: self.resumed, ..answer })
    }

    /// Writes the proofs of the claims about one starter, from her openings. It also gives the opening whose move the
    /// verdict names.
    fn verdict(&mut self, roots: &[PartId], cited: &mut Cited) -> Result<(Verdict, PartId), Error> {
        let starter = self.tree.parts[roots[0]].turn.mover;
        let outright = self.outright(starter);
        // In a draw she loses the first opening, and wins the second.
        let root = outright.unwrap_or_else(|| roots[1]);
        let argument = self.argument(root, cited)?;
        if outright.is_some() {
            self.tree.solver.log().prove(&argument)?;
        } else {
            let opponent_holds = self.reason(roots[0], cited)?;
            let log = self.tree.solver.log();
            log.conclude(Draft::default().word(word::DRAWS).append(&argument).reason(opponent_holds))?;
        }
        let winner = outright.map(|root| starter.swapped_if(self.tree.parts[root].wins == Some(false)));
        let mut verdict = Verdict::new(winner, self.first_move(root)?);
        if self.all_moves {
            verdict.winning_moves = Some(self.winning_moves(roots[0], cited)?);
            verdict.holding_moves = roots.get(1).map(|&root| self.winning_moves(root, cited)).transpose()?;
        }
        self.head.claims.push(verdict.claim(starter));
        self.head.claims.extend(verdict.claims_on_moves(starter));
        Ok((verdict, root))
    }

    /// The move with which the argument for an opening starts, if it has one.
    fn first_move(&self, root: PartId) -> Result<Option<Move>, Error> {
        let Part { turn, proof, .. } = &self.tree.parts[root];
        let Some(place) = *proof else {
            return Ok(self.winning_branches(root).next().map(|branch| branch.played.clone()));
        };
        let Check::Here(report) = &self.accepted[place].check else {
            unreachable!("openings are checked here")
        };
        let name = report.moves()[0].as_ref();
        name.map(|name| typed::read(&turn.position, turn.mover, name)).transpose()
    }

    /// Every move that wins an opening. It logs the proof.
    fn winning_moves(&mut self, root: PartId, cited: &mut Cited) -> Limited<Vec<Move>> {
        let mut argument = Draft::default();
        argument.replies(self.tree.parts[root].branches.len());
        for child in self.children(root) {
            let reason = self.reason(child, cited)?;
            argument.verdict(self.tree.parts[child].wins == Some(false)).reason(reason);
        }
        self.tree.solver.log().prove(&argument)?;
        Ok(self.winning_branches(root).map(|branch| branch.played.clone()).collect())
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
        if let Some(place) = self.tree.parts[part].proof {
            argument.reason(cited.part(place));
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
        let Part { turn, proof, .. } = &self.tree.parts[part];
        // Where there is a goal, only a step and not a part serves for the images of its position.
        let reason = match *proof {
            Some(place) if !turn.position.has_goal() => cited.part(place),
            _ => {
                let argument = self.argument(part, cited)?;
                let part = &self.tree.parts[part];
                let search = &mut self.tree.solver.search;
                let wins = part.wins == Some(true);
                let turn = part.proof.map_or(&part.turn, |place| &self.accepted[place].turn);
                let winner = turn.mover.swapped_if(!wins);
                let or_draws = turn.favoured == Some(winner);
                let mut step = search.state(wins, or_draws, &turn.position.seen_by(winner))?;
                Reason::Step(search.log.push(step.append(&argument))?)
            }
        };
        cited.reasons.insert(part, reason);
        Ok(reason)
    }
}
