//! What the claims of a head mean, as goals.

use super::terms::Term;
use super::{Goal, Judge, Player};
use crate::Checked;
use crate::syntax::head::{Claim, Head};
use crate::syntax::step::{Reason, Step};
use crate::syntax::{excerpt, position, tokens::Word};

impl Judge<'_> {
    fn goal(&self, position: &[Term], starter: Player, winner: Player) -> Goal {
        Goal { sum: self.games.seen_by(winner, position), first: starter == winner }
    }

    /// Checks a `prove` step, which proves the next claim.
    pub fn prove_claim(&mut self, step: &Step) -> Checked {
        let claim = self.head.claims.get(self.proved.len()).ok_or("no claim is left to prove")?;
        let played = match *claim {
            Claim::Wins { starter, winner } => {
                self.prove_win(self.goal(&self.position, starter, winner), step)
            }
            Claim::WinningMoves { starter, ref names } => {
                self.prove_moves(starter, names, step).map(|()| None)
            }
            Claim::Routes(_) => Err("expected a `routes` step".into()),
            Claim::Period(period) => self.prove_period(period, step).map(|()| None),
            Claim::Value { ref form, ref of } => self.prove_value(form, of.as_deref(), step).map(|()| None),
        };
        self.proved.push(played.map_err(|why| format!("for the claim {}: {why}", excerpt(&claim.text())))?);
        Ok(())
    }

    fn prove_win(&mut self, goal: Goal, step: &Step) -> Checked<Option<String>> {
        self.argue(&goal, step)?;
        let Some(&reason @ (Reason::Move { .. } | Reason::Shrink { .. } | Reason::Leave { .. })) =
            step.reasons.first().filter(|_| goal.first)
        else {
            return Ok(None);
        };
        let mut after = goal.sum.clone();
        let (term, index) = self.winners_move(&mut after, reason, step)?;
        Ok(Some(self.games.move_name(&goal.sum, term, index, &after[term])))
    }

    /// G has the value v if G - v is a second-player win: that is, if G ≥ v and v ≥ G.
    fn prove_value(&mut self, form: &str, of: Option<&str>, step: &Step) -> Checked {
        ensure!(
            !step.replies && matches!(step.reasons[..], [Reason::Leaf(Word::Values)]),
            "expected `values`"
        );
        let sum = position::read(&mut self.games, of.unwrap_or(&self.head.position))?;
        let value = position::read(&mut self.games, form)?;
        ensure!(matches!(value[..], [Term::Form(_)]), "{} is no written game", excerpt(form));
        let [sum, value] = [sum, value].map(|terms| self.games.normal(&terms));
        self.equal(&sum, &value)
    }

    /// Each move of the starter has a verdict and its proof, or the position is Nim.
    fn prove_moves(&mut self, starter: Player, claimed: &[String], step: &Step) -> Checked {
        let sum = self.games.seen_by(starter, &self.position);
        let mut names = Vec::new();
        if step.replies {
            self.each_move(&sum, Player::Left, step, |judge, (term, index, option), chain| {
                let [Reason::Verdict { wins }, ref chain @ ..] = *chain else {
                    return Err("expected `wins` or `loses`".into());
                };
                let mut after = sum.clone();
                after[term] = *option;
                names.extend(wins.then(|| judge.games.move_name(&sum, term, index, option)));
                let winner = if wins { Player::Left } else { Player::Right };
                judge.follow(&mut judge.goal(&after, Player::Right, winner), chain, step)
            })?;
        } else {
            ensure!(matches!(step.reasons[..], [Reason::Leaf(Word::Nim)]), "expected `replies` or `nim`");
            for (term, option) in self.winning_moves_at_nim(&sum)? {
                names.push(self.games.move_name(&sum, term, 0, &option));
            }
        }
        ensure!(names == claimed, "the winning moves are {}", excerpt(&names.join(" ")));
        Ok(())
    }

    /// Takes over the claims of an accepted part, which must be about the same rules and convention.
    pub fn cite(&mut self, part: &Head) -> Checked {
        let agrees = |theirs: &super::ruleset::Ruleset| {
            self.head.rulesets.iter().all(|ours| ours.label() != theirs.label() || ours.text == theirs.text)
        };
        ensure!(
            !part.rulesets.iter().any(|rules| rules.name.starts_with("outside#")),
            "a proof about a game of the caller's cannot be a part"
        );
        let same = part.misere == self.head.misere
            && part.endless.condition.is_none()
            && part.rulesets.iter().all(agrees);
        ensure!(same, "the part on {} has other rules or another convention", excerpt(&part.position));
        // A part on a ruleset that this proof does not define may serve another part, but not this proof.
        let Ok(position) = position::read(&mut self.games, &part.position) else { return Ok(()) };
        for claim in &part.claims {
            if let Claim::Wins { starter, winner } = *claim {
                let goal = self.goal(&position, starter, winner);
                self.cited.insert(Goal { sum: self.games.normal(&goal.sum), ..goal });
            }
        }
        Ok(())
    }
}
