//! The rules of inference.

use std::mem;

use foldhash::HashSet;

use super::argument::{Argument, Cite, Lemmas, Move, Outcome, Reason};
use super::facts::Facts;
use crate::budget::{Budget, of_list};
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};

/// The reasons of an argument that have not been used yet.
pub(super) type Reasons<'s, L> = std::slice::Iter<'s, Reason<<L as Lemmas>::Appeal>>;

/// A move of the winner's: the sum, the place of its term, and what it leaves there.
pub struct Played {
    pub sum: Vec<Term>,
    pub term: usize,
    pub option: Term,
}

pub struct Kernel<'a, L> {
    pub games: Games<'a>,
    pub lemmas: L,
    /// If present, receives each move by which she wins. Nothing here reads it.
    pub played: Option<Vec<Played>>,
    facts: Facts,
    /// The goals of accepted parts, in normal form.
    parts: HashSet<Goal>,
    /// Lists that are kept only to spare allocating them again.
    spare_goal: Goal,
    spare_options: Vec<Term>,
    spare_normal: Vec<Term>,
}

impl<'a, L: Lemmas> Kernel<'a, L> {
    pub fn new(games: Games<'a>, lemmas: L, budget: &Budget) -> Self {
        Kernel {
            games,
            lemmas,
            played: None,
            facts: Facts::new(budget),
            parts: HashSet::default(),
            spare_goal: Goal::default(),
            spare_options: Vec::new(),
            spare_normal: Vec::new(),
        }
    }

    /// Meets a goal, and only then makes it the fact of this step. So no proof has a cycle.
    pub fn establish(&mut self, step: usize, goal: Goal, argument: &Argument<L::Appeal>) -> Checked {
        self.meet(&goal, argument)?;
        self.facts.enter(step, goal)
    }

    /// Makes a goal a fact without its argument. All that follows holds only if another kernel, which has had the very
    /// same steps, establishes this one.
    pub fn assume(&mut self, step: usize, goal: Goal) -> Checked {
        self.facts.enter(step, goal)
    }

    /// Takes over a goal that an accepted proof about the same games has met.
    pub fn cite_part(&mut self, goal: &Goal) -> Checked {
        let sum = self.games.normal(&goal.sum)?;
        self.games.meter.charge(of_list(&sum) + 2 * size_of::<Goal>())?;
        self.parts.insert(Goal { sum, ..*goal });
        Ok(())
    }

    /// Forgets what an argument would, without following it.
    pub fn pass_over(&mut self, argument: &Argument<L::Appeal>) {
        for reason in &argument.reasons {
            if let Reason::By(Cite { step, forget: true }) = *reason {
                self.facts.forget(step);
                self.lemmas.forget(step);
            }
        }
    }

    /// Checks that an argument meets a goal.
    pub fn meet(&mut self, goal: &Goal, argument: &Argument<L::Appeal>) -> Checked {
        if !argument.replies {
            return self.meet_in_turn(std::slice::from_ref(goal), argument);
        }
        self.games.admit(&goal.sum)?;
        ensure!(!goal.first, "`replies` shows a win moving second, not first");
        let mut after = mem::take(&mut self.spare_goal);
        let replies =
            self.each_move(&goal.sum, Player::Right, argument, |kernel, place, _, option, reasons| {
                after.sum.clone_from(&goal.sum);
                after.sum[place] = *option;
                after.first = true;
                after.or_draws = goal.or_draws;
                kernel.follow(&mut after, reasons, argument)
            })?;
        self.spare_goal = after;
        if replies > 0 { Ok(()) } else { self.ends_well(goal) }
    }

    /// Checks that the chains of an argument meet these goals, one each.
    pub fn meet_in_turn(&mut self, goals: &[Goal], argument: &Argument<L::Appeal>) -> Checked {
        let mut reasons = argument.reasons.iter();
        let mut current = mem::take(&mut self.spare_goal);
        for goal in goals {
            self.games.admit(&goal.sum)?;
            current.sum.clone_from(&goal.sum);
            current.first = goal.first;
            current.or_draws = goal.or_draws;
            self.follow(&mut current, &mut reasons, argument)?;
        }
        self.spare_goal = current;
        ensure!(reasons.next().is_none(), "there are more chains than goals");
        Ok(())
    }

    /// Has `check` follow one chain for each of the player's moves, and gives their number. It is told the place of
    /// the term, the number of the move there, and the option.
    #[inline]
    pub(super) fn each_move<'s>(
        &mut self,
        sum: &[Term],
        player: Player,
        argument: &'s Argument<L::Appeal>,
        mut check: impl FnMut(&mut Self, usize, usize, &Term, &mut Reasons<'s, L>) -> Checked,
    ) -> Checked<usize> {
        let mut reasons = argument.reasons.iter();
        let mut options = mem::take(&mut self.spare_options);
        let mut count = 0;
        for (place, term) in sum.iter().enumerate() {
            self.games.list_options(term, player, &mut options)?;
            self.games.meter.work(options.len().saturating_mul(size_of_val(sum)))?;
            for (index, option) in options.iter().enumerate() {
                count += 1;
                ensure!(reasons.len() > 0, "reply {count} has no answer");
                check(self, place, index, option, &mut reasons)
                    .map_err(|fault| fault.reworded(|why| format!("after reply {count}, {why}")))?;
            }
        }
        self.spare_options = options;
        ensure!(reasons.next().is_none(), "there are more answers than the {count} replies");
        Ok(count)
    }

    /// Follows reasons until one meets the goal.
    #[inline]
    pub(super) fn follow(
        &mut self,
        goal: &mut Goal,
        reasons: &mut Reasons<L>,
        argument: &Argument<L::Appeal>,
    ) -> Checked {
        for reason in reasons {
            match *reason {
                Reason::Move(ref chosen) => self.move_first(goal, chosen, argument)?,
                Reason::By(cite) => return self.reuse(goal, cite),
                Reason::Stuck => return self.stuck(goal),
                Reason::Part => return self.by_part(goal),
                Reason::Lemma(appeal) => {
                    if self.lemmas.apply(&mut self.games, goal, appeal, &argument.witness)? == Outcome::Met {
                        return Ok(());
                    }
                }
                Reason::Verdict { .. } => reject!("a verdict on a move is out of place"),
            }
        }
        reject!("no reason meets the goal")
    }

    /// Left wins moving first if she wins moving second after some move.
    #[inline]
    fn move_first(&mut self, goal: &mut Goal, chosen: &Move, argument: &Argument<L::Appeal>) -> Checked {
        ensure!(goal.first, "the winner moves out of turn");
        let before = self.played.is_some().then(|| goal.sum.clone());
        let term = self.make_move(&mut goal.sum, chosen, argument)?;
        goal.first = false;
        if let (Some(played), Some(sum), false) = (&mut self.played, before, goal.or_draws) {
            self.games.meter.charge(2 * size_of::<Played>() + of_list(&sum))?;
            played.push(Played { sum, term, option: goal.sum[term] });
        }
        Ok(())
    }

    /// Makes a move of Left's, and gives the place of its term.
    #[inline]
    pub(super) fn make_move(
        &mut self,
        sum: &mut [Term],
        chosen: &Move,
        argument: &Argument<L::Appeal>,
    ) -> Checked<usize> {
        let (Move::Numbered { term: place, .. }
        | Move::Shrink { term: place, .. }
        | Move::Leave { term: place, .. }) = *chosen;
        let Some(term) = sum.get_mut(place) else { reject!("the winner's move is illegal") };
        let is_legal = match *chosen {
            Move::Numbered { index, .. } => self.games.play(term, index)?,
            Move::Leave { state, .. } => self.games.leave(term, &argument.states[state])?,
            Move::Shrink { form, .. } => {
                let heap = mem::replace(term, Term::Form(self.games.forms.written_by(form)?));
                matches!((self.games.heap(&heap), self.games.heap(term)), (Some(from), Some(to)) if to < from)
            }
        };
        ensure!(is_legal, "the winner's move is illegal");
        Ok(place)
    }

    /// The player to move has no move, and the result is enough for Left.
    fn stuck(&mut self, goal: &Goal) -> Checked {
        for term in &goal.sum {
            let mut term = if goal.first { *term } else { self.games.negative(term) };
            ensure!(!self.games.play(&mut term, 0)?, "the player to move is not stuck");
            self.games.meter.work(size_of::<Term>())?;
        }
        self.ends_well(goal)
    }

    /// For a goal in which the player to move has no move.
    #[inline]
    fn ends_well(&self, goal: &Goal) -> Checked {
        let mover = if goal.first { Player::Left } else { Player::Right };
        let winner = self.games.result(&goal.sum, mover)?;
        let result = if winner.is_some() { "the opponent wins" } else { "it is a draw" };
        ensure!(goal.is_met_by(winner), "with no move, {result}");
        Ok(())
    }

    /// A goal follows from a fact about the same game, or about one that a lemma shows to be worth no more.
    fn reuse(&mut self, goal: &Goal, cite: Cite) -> Checked {
        let number = cite.step + 1;
        let Some(fact) = self.facts.goal(cite.step) else {
            ensure!(self.lemmas.by_other_step(goal, cite)?, "step {number} is no fact, or was forgotten");
            return Ok(());
        };
        ensure!(fact.first == goal.first, "step {number} is about the other starter");
        ensure!(goal.or_draws || !fact.or_draws, "step {number} shows no more than a draw");
        if fact.sum != goal.sum {
            self.games.write_normal(&goal.sum, &mut self.spare_normal)?;
            let known = self.facts.normal(cite.step, &mut self.games)?;
            if known != self.spare_normal {
                let reword = |why| format!("step {number} is about another position, and {why}");
                let compared = self.lemmas.at_least(&mut self.games, &self.spare_normal, known);
                compared.map_err(|fault| fault.reworded(reword))?;
            }
        }
        if cite.forget {
            self.facts.forget(cite.step);
        }
        Ok(())
    }

    fn by_part(&mut self, goal: &Goal) -> Checked {
        let normal = Goal { sum: self.games.normal(&goal.sum)?, ..*goal };
        let is_met = self.parts.contains(&normal) || self.parts.contains(&Goal { or_draws: false, ..normal });
        ensure!(is_met, "no accepted part claims this goal");
        Ok(())
    }
}
