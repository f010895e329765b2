//! The steps of a proof, and the reasons that they give.

use foldhash::HashSet;

use super::Player;
use super::forms::{Form, FormId};
use super::terms::{Games, Term};
use crate::book::Played;
use crate::carriers::{Connection, syntax::Cite};
use crate::lemmas::{Lemma, values::Values};
use crate::memory::{OVERHEAD, of_list};
use crate::syntax::step::{Reason, Statement, Step, Written};
use crate::syntax::{head::Head, position, tokens::Word};
use crate::threads::Share;
use crate::{Checked, Report};

/// Left wins `sum`, moving first or moving second.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal {
    pub sum: Vec<Term>,
    pub first: bool,
}

/// A goal that was met, and its normal form once that has been needed.
struct Fact {
    stated: Goal,
    normal: Option<Vec<Term>>,
}

/// What a finished step leaves for later ones.
enum Finished {
    Form(FormId),
    Fact(Box<Fact>),
    Connection(Box<Connection>),
    Nothing,
}

pub struct Judge<'a> {
    pub head: &'a Head,
    pub games: Games<'a>,
    pub values: Values,
    pub position: Vec<Term>,
    /// The goals that accepted parts have met, in normal form, and the parts that are not yet among them.
    pub cited: HashSet<Goal>,
    parts: &'a [Report],
    /// For each claim proved so far, the winning move that its proof plays.
    pub proved: Vec<Option<String>>,
    /// If present, receives each move of the winner's. Nothing here reads it.
    pub played: Option<Vec<Played>>,
    /// Beside that, for each claim proved so far, the witness that it rests on.
    pub witnesses: Vec<Option<Vec<usize>>>,
    finished: Vec<Finished>,
}

impl<'a> Judge<'a> {
    pub fn new(head: &'a Head, parts: &'a [Report]) -> Checked<Self> {
        let mut games = Games::new(&head.rulesets);
        let position =
            position::read(&mut games, &head.position).map_err(|why| format!("in the position, {why}"))?;
        let (values, cited, proved, witnesses, finished) = Default::default();
        let judge =
            Judge { head, games, values, position, cited, parts, proved, played: None, witnesses, finished };
        judge.point_game_is_alone().map(|()| judge)
    }

    /// Checks a step. It is finished, and can be cited, only afterwards: so no proof has a cycle.
    pub fn step(&mut self, step: &Step, share: &mut Share) -> Checked {
        self.guard_goal_game(step)?;
        let is_ours = share.has_next();
        let mut sum = Vec::with_capacity(step.terms.len());
        step.terms.iter().try_for_each(|term| self.term(term).map(|term| sum.push(term)))?;
        self.fits_point_game(&step.statement, &sum)?;
        let finished = match &step.statement {
            Statement::Atom(atom) => Finished::Form(self.games.forms.add(Form::Atom(atom.clone()))?),
            Statement::Braces([left, right]) => {
                let side =
                    |steps: &[usize]| steps.iter().map(|&step| self.form(step)).collect::<Checked<_>>();
                Finished::Form(self.games.forms.add(Form::Braces([side(left)?, side(right)?]))?)
            }
            Statement::Value(form) | Statement::Equals(form) if !is_ours => {
                self.note_value(&sum[0], self.form(*form)?).map(|()| self.pass_over(step))?
            }
            Statement::Value(form) => {
                self.value_step(&sum[0], self.form(*form)?).map(|()| Finished::Nothing)?
            }
            Statement::Equals(form) => {
                self.equals_step(&sum[0], self.form(*form)?, step).map(|()| Finished::Nothing)?
            }
            Statement::Nimber(form) => {
                self.nimber_step(&sum[0], self.form(*form)?, &step.witness).map(|()| Finished::Nothing)?
            }
            Statement::Sequence { mask } => {
                self.sequence_step(&sum[0], *mask, &step.witness).map(|()| Finished::Nothing)?
            }
            Statement::Period(period) => self.period_step(&sum[0], *period).map(|()| Finished::Nothing)?,
            &Statement::Wins { first } => {
                let stated = Goal { sum, first };
                if is_ours {
                    self.argue(&stated, step)?;
                } else {
                    self.pass_over(step);
                }
                Finished::Fact(Box::new(Fact { stated, normal: None }))
            }
            Statement::Connection(argued) => {
                Finished::Connection(self.connection_step(&sum[0], argued)?.into())
            }
            Statement::Routes => self.routes_step(&sum).map(|()| Finished::Nothing)?,
            Statement::Prove if !share.is_first() => {
                self.proved.push(None);
                self.pass_over(step)
            }
            Statement::Prove => self.prove_claim(step).map(|()| Finished::Nothing)?,
        };
        self.finished.push(finished);
        Ok(())
    }

    /// Leaves a step's argument to another thread, and forgets what it would.
    fn pass_over(&mut self, step: &Step) -> Finished {
        for reason in &step.reasons {
            if let Reason::By { step, forget: true } = *reason {
                self.finished[step] = Finished::Nothing;
            }
        }
        Finished::Nothing
    }

    pub fn form(&self, step: usize) -> Checked<FormId> {
        let Finished::Form(id) = self.finished[step] else {
            return Err(format!("step {} is no form", step + 1));
        };
        Ok(id)
    }

    pub fn connection(&mut self, Cite { step, forget }: Cite) -> Checked<Connection> {
        let Finished::Connection(ref fact) = self.finished[step] else {
            return Err(format!("step {} is no connection, or was forgotten", step + 1));
        };
        let fact = **fact;
        if forget {
            self.finished[step] = Finished::Nothing;
        }
        Ok(fact)
    }

    fn term(&self, term: &Written) -> Checked<Term> {
        let (negated, term) = match *term {
            Written::Board { negated, rules, board } => (negated, Term::Board { rules, sign: 1, board }),
            Written::Form { negated, form } => (negated, Term::Form(self.form(form)?)),
            Written::General { negated, rules, ref state } => (negated, self.games.general(rules, 1, state)?),
        };
        Ok(if negated { self.games.negative(&term) } else { term })
    }

    /// Left wins moving second if she wins moving first after every move of Right's. Under misère play Right
    /// must also have a move.
    pub fn argue(&mut self, goal: &Goal, step: &Step) -> Checked {
        if !step.replies {
            return self.follow(&mut goal.clone(), &step.reasons, step);
        }
        ensure!(!self.is_decided(goal), "the game is over, so `replies` shows nothing");
        ensure!(!goal.first, "`replies` shows a win moving second, not first");
        ensure!(
            !self.head.misere || !step.reasons.is_empty(),
            "with no move, the opponent wins under misère play"
        );
        let mut after = Goal { sum: Vec::new(), first: true };
        self.each_move(&goal.sum, Player::Right, step, |judge, (term, _, option), chain| {
            after.sum.clone_from(&goal.sum);
            (after.sum[term], after.first) = (*option, true);
            judge.follow(&mut after, chain, step)
        })
    }

    /// Pairs each move of the player (its term, its number there, and the option) with its chain of reasons.
    pub fn each_move(
        &mut self,
        sum: &[Term],
        player: Player,
        step: &Step,
        mut check: impl FnMut(&mut Self, (usize, usize, &Term), &[Reason]) -> Checked,
    ) -> Checked {
        let (mut chains, mut count) = (step.reasons.split_inclusive(Reason::closes), 0);
        for (term, game) in sum.iter().enumerate() {
            for (index, option) in self.games.options(game, player)?.iter().enumerate() {
                count += 1;
                let chain = chains.next().ok_or_else(|| format!("reply {count} has no answer"))?;
                check(self, (term, index, option), chain)
                    .map_err(|why| format!("after reply {count}, {why}"))?;
            }
        }
        ensure!(chains.next().is_none(), "there are more answers than the {count} replies");
        Ok(())
    }

    /// Follows a chain of reasons. Each replaces the goal by one that implies it, and the last meets it.
    pub fn follow(&mut self, goal: &mut Goal, chain: &[Reason], step: &Step) -> Checked {
        chain.iter().try_for_each(|&reason| match reason {
            Reason::Move { .. } | Reason::Shrink { .. } | Reason::Leave { .. } => {
                ensure!(goal.first, "the winner moves out of turn");
                let before = self.played.is_some().then(|| goal.sum.clone());
                let (term, _) = self.winners_move(&mut goal.sum, reason, step)?;
                if let Some((all, sum)) = self.played.as_mut().zip(before) {
                    all.push(Played { sum, term, option: goal.sum[term] });
                }
                goal.first = false;
                Ok(())
            }
            Reason::By { step, forget } if matches!(self.finished[step], Finished::Connection(_)) => {
                self.connection(Cite { step, forget }).and_then(|fact| self.won_by_connection(goal, &fact))
            }
            Reason::By { step, forget } => self.reuse(goal, step, forget),
            Reason::Leaf(Word::Stuck) => {
                ensure!(
                    self.head.misere && goal.first,
                    "being stuck wins only under misère play, on one's turn"
                );
                for term in &mut goal.sum {
                    ensure!(!self.games.play(term, 0)?, "the winner is not stuck");
                }
                Ok(())
            }
            Reason::Leaf(Word::Part) => {
                std::mem::take(&mut self.parts).iter().try_for_each(|part| self.cite(&part.head))?;
                let normal = Goal { sum: self.games.normal(&goal.sum), first: goal.first };
                ensure!(self.cited.contains(&normal), "no accepted part claims this goal");
                Ok(())
            }
            Reason::Cut { from, to } => self.cut(goal, &step.colours[from..to]),
            Reason::Remote { form } => self.remote_heap(goal, self.form(form)?),
            Reason::Invariant { from, to } => self.won_by_invariant(goal, &step.witness[from..to]),
            Reason::Swap { term, form } => self.swap(goal, term, self.form(form)?),
            Reason::Strike => self.strike_mirrored(goal),
            Reason::Leaf(Word::Mirror) => self.won_by_mirror(goal),
            Reason::Leaf(Word::Values) => self.won_by_values(goal),
            Reason::Leaf(Word::Mean) => self.won_by_mean(goal),
            Reason::Leaf(Word::Copycat) => self.won_by_copying(goal),
            Reason::Leaf(Word::TwoAhead) => self.won_by_weight(goal),
            Reason::Leaf(Word::Nim) => self.won_at_nim(goal),
            Reason::Leaf(Word::Packing) => self.won_by_packing(goal),
            Reason::Leaf(_) | Reason::Verdict { .. } => Err("a verdict on a move is out of place".into()),
        })
    }

    /// Makes the move of Left's that a reason names, and returns its term and its number there.
    #[inline]
    pub fn winners_move(&mut self, sum: &mut [Term], reason: Reason, step: &Step) -> Checked<(usize, usize)> {
        let made = match reason {
            Reason::Move { term, index } if term < sum.len() => {
                self.games.play(&mut sum[term], index)?.then_some((term, index))
            }
            Reason::Shrink { term, form } if term < sum.len() => {
                let option = Term::Form(self.form(form)?);
                let heap = std::mem::replace(&mut sum[term], option);
                let sizes = self.games.heap(&heap).zip(self.games.heap(&option));
                sizes.is_some_and(|(from, to)| to < from).then_some((term, 0))
            }
            Reason::Leave { term, state } if term < sum.len() => {
                let option = self.games.left_with(&sum[term], &step.states[state])?;
                option.map(|option| sum[term] = option).map(|()| (term, 0))
            }
            _ => None,
        };
        made.ok_or_else(|| "the winner's move is illegal".into())
    }

    /// A goal follows from a fact about the same game, or about a game that is worth no more.
    fn reuse(&mut self, goal: &Goal, step: usize, forget: bool) -> Checked {
        let Finished::Fact(mut fact) = std::mem::replace(&mut self.finished[step], Finished::Nothing) else {
            return Err(format!("step {} is no fact, or was forgotten", step + 1));
        };
        ensure!(fact.stated.first == goal.first, "step {} is about the other starter", step + 1);
        if goal.sum != fact.stated.sum {
            let sum = self.games.normal(&goal.sum);
            let normal = fact.normal.get_or_insert_with(|| self.games.normal(&fact.stated.sum).to_vec());
            if sum != *normal {
                let why = |why| format!("step {} is about another position, and {why}", step + 1);
                self.at_least(&sum, normal).map_err(why)?;
            }
        }
        if !forget {
            self.finished[step] = Finished::Fact(fact);
        }
        Ok(())
    }

    pub fn bytes_of_steps(&self) -> usize {
        let bytes = |finished: &Finished| match finished {
            Finished::Fact(fact) => {
                size_of::<Fact>()
                    + OVERHEAD
                    + of_list(&fact.stated.sum)
                    + fact.normal.as_ref().map_or(0, of_list)
            }
            Finished::Connection(_) => size_of::<Connection>() + OVERHEAD,
            _ => 0,
        };
        of_list(&self.finished) + self.finished.iter().map(bytes).sum::<usize>()
    }

    pub fn allow(&self, lemma: Lemma) -> Checked {
        ensure!(self.head.lemmas.contains(&lemma), "the head does not name the lemma `{}`", lemma.name());
        ensure!(
            lemma.holds_under(self.head.misere),
            "the lemma `{}` fails under this convention",
            lemma.name()
        );
        Ok(())
    }
}
