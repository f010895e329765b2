//! From a step or a reason to its lemma. Each way in asks the scope first.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::boards::{copycat, cut, isomorphism, mirror, packing};
use super::by_game::{self, MexTables};
use super::heaps::sparse_space::Sequence;
use super::heaps::{nim, periodicity, remote_heap};
use super::images;
use super::misere::Misere;
use super::partizan::saltus::{self, Repeats};
use super::partizan::window;
use super::sets::{follow_up, pairs, potential};
use super::values::known::Values;
use super::values::mean;
use super::values::thermograph::Thermographs;
use super::values::two_ahead::Weights;
use crate::budget::Budget;
use crate::error::Checked;
use crate::kernel::argument::Outcome;
use crate::meaning::claims::{Outcomes, Period};
use crate::meaning::forms::FormId;
use crate::meaning::player::Ending;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::states::heaps::Heaps;
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;

/// The use of a lemma in a chain. `form` is the step that wrote a form, and `from..to` a part of the step's witness.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Appeal {
    Cut { from: usize, to: usize },
    Remote { form: usize },
    Swap { term: usize, form: usize },
    Strike,
    Relabel { term: usize, from: usize, to: usize },
    Copycat,
    Invariant { from: usize, to: usize },
    Pairs { from: usize, to: usize },
    FollowUp { from: usize, to: usize },
    Quotient { step: usize },
    Canonical { step: usize },
    Potential,
    Mean,
    Mirror,
    Nim,
    Packing,
    Period,
    TwoAhead,
    Values,
}

/// The lemmas of one proof, with what they have learnt from it.
pub struct Library {
    pub scope: Scope,
    pub values: Values,
    pub misere: Misere,
    thermographs: Thermographs,
    weights: Weights,
    /// What is known of each heap game, under its place in the head.
    sequences: HashMap<usize, Sequence>,
    repeats: HashMap<usize, Repeats>,
    mex: MexTables,
    budget: Budget,
}

impl Library {
    pub fn new(scope: Scope, budget: &Budget) -> Library {
        Library {
            scope,
            values: Values::new(budget),
            thermographs: Thermographs::from_zero(budget),
            misere: Misere::new(budget),
            weights: Weights::new(budget),
            sequences: HashMap::default(),
            repeats: HashMap::default(),
            mex: MexTables::default(),
            budget: budget.clone(),
        }
    }

    #[inline]
    pub fn apply(
        &mut self,
        games: &mut Games,
        goal: &mut Goal,
        appeal: Appeal,
        witness: &[usize],
    ) -> Checked<Outcome> {
        match appeal {
            Appeal::Cut { from, to } => {
                self.scope.allow_on_each(Lemma::Cut, &goal.sum)?;
                cut::apply(games, goal, &witness[from..to])?;
            }
            Appeal::Remote { form } => {
                self.scope.allow(Lemma::RemoteHeap)?;
                remote_heap::apply(games, goal, games.forms.written_by(form)?)?;
            }
            Appeal::Swap { term, form } => {
                self.scope.allow(Lemma::Values)?;
                self.values.swap(games, goal, term, games.forms.written_by(form)?)?;
            }
            Appeal::Strike => {
                self.scope.allow(Lemma::Mirror)?;
                mirror::strike(games, goal)?;
            }
            Appeal::Relabel { term, from, to } => {
                self.scope
                    .allow_on(Lemma::Isomorphism, goal.sum.get(term).ok_or("there is no such term")?)?;
                isomorphism::relabel(games, goal, term, &witness[from..to])?;
            }
            Appeal::Packing => {
                self.scope.allow_on_each(Lemma::Packing, &goal.sum)?;
                return packing::check(games, goal).map(|()| Outcome::Met);
            }
            _ => return self.meet(games, goal, appeal, witness).map(|()| Outcome::Met),
        }
        Ok(Outcome::Replaced)
    }

    fn meet(&mut self, games: &mut Games, goal: &mut Goal, appeal: Appeal, witness: &[usize]) -> Checked {
        match appeal {
            Appeal::Copycat => {
                self.scope.allow_on_each(Lemma::Copycat, &goal.sum)?;
                copycat::check(games, goal)
            }
            Appeal::Invariant { from, to } => {
                by_game::invariant(&self.scope, games, goal, &witness[from..to])
            }
            Appeal::Pairs { from, to } => {
                self.scope.allow_on_each(Lemma::Pairs, &goal.sum)?;
                pairs::check(games, goal, &witness[from..to])
            }
            Appeal::FollowUp { from, to } => {
                self.scope.allow_on_each(Lemma::FollowUp, &goal.sum)?;
                follow_up::check(games, goal, &witness[from..to])
            }
            Appeal::Potential => {
                self.scope.allow_on_each(Lemma::ErdosSelfridge, &goal.sum)?;
                potential::check(games, goal)
            }
            Appeal::Mean => {
                self.scope.allow(Lemma::Mean)?;
                self.scope.allow(Lemma::Values)?;
                mean::check(&mut self.thermographs, games, &mut self.values, goal)
            }
            Appeal::Mirror => {
                self.scope.allow(Lemma::Mirror)?;
                mirror::check(games, goal)
            }
            Appeal::Nim => {
                self.allow_nim(games)?;
                nim::check(games, goal)
            }
            Appeal::Quotient { step } => self.misere.meet(games, goal, step),
            Appeal::TwoAhead => {
                self.scope.allow(Lemma::TwoAhead)?;
                self.scope.allow(Lemma::Values)?;
                self.weights.check(games, &mut self.values, goal)
            }
            Appeal::Values => self.values()?.check(games, goal),
            _ => reject!("this reason meets no goal, and is out of place"),
        }
    }

    /// Checks that whatever Left gets in `other`, she gets in `sum`. Both are in normal form.
    #[inline]
    pub fn at_least(&mut self, games: &mut Games, sum: &[Term], other: &[Term]) -> Checked {
        match games.ending {
            Ending::Goal => images::at_least(&self.scope, games, sum, other),
            _ => self.values()?.at_least(games, sum, other),
        }
    }

    /// The values, if the proof may use them.
    #[inline]
    pub fn values(&mut self) -> Checked<&mut Values> {
        self.scope.allow(Lemma::Values)?;
        Ok(&mut self.values)
    }

    fn allow_nim(&self, games: &Games) -> Checked {
        self.scope.allow(if games.ending == Ending::Misere { Lemma::MisereNim } else { Lemma::NimSum })
    }

    /// Each winning move of Left's in a sum of Nim heaps: the place of the term, and the heap that it becomes.
    pub fn winning_moves_at_nim(&self, games: &mut Games, sum: &[Term]) -> Checked<Vec<(usize, Term)>> {
        self.allow_nim(games)?;
        nim::winning_moves(games, sum)
    }

    /// The rule of a heap game, and what is known of its values.
    fn sequence<'a>(
        &mut self,
        games: &Games<'a>,
        lemma: Lemma,
        term: &Term,
    ) -> Checked<(&'a Heaps, &mut Sequence)> {
        self.scope.allow_on(lemma, term)?;
        let rulesets = games.rulesets;
        let found = term.rules().and_then(|rules| Some((rulesets[rules].of_type()?, rules)));
        let (rule, number) = found.ok_or("only heaps under a rule have a sequence")?;
        Ok((rule, self.sequences.entry(number).or_insert_with(|| Sequence::new(&self.budget))))
    }

    /// Checks a `sequence` step.
    pub fn extend_sequence(&mut self, games: &Games, term: &Term, mask: usize, values: &[usize]) -> Checked {
        let (rule, sequence) = self.sequence(games, Lemma::SparseSpace, term)?;
        sequence.extend(rule, mask, values)
    }

    /// Checks a `period` step.
    pub fn set_period(&mut self, games: &mut Games, term: &Term, period: Period) -> Checked {
        let (rule, sequence) = self.sequence(games, Lemma::Periodicity, term)?;
        periodicity::check(rule, &sequence.values, period, &mut games.meter)?;
        sequence.period = Some(period);
        Ok(())
    }

    /// The period that a step has proved for the rule of a term.
    pub fn period(&self, term: &Term) -> Option<Period> {
        self.sequences.get(&term.rules()?)?.period
    }

    /// Checks a claim about the outcomes of all heaps under a partizan rule.
    pub fn check_outcomes(&self, games: &mut Games, term: &Term, outcomes: &Outcomes) -> Checked {
        self.scope.allow_on(Lemma::Window, term)?;
        window::check_claim(games, term, outcomes)
    }

    /// Checks a `repeats` step.
    pub fn set_repeats(
        &mut self,
        games: &mut Games,
        term: &Term,
        period: Period,
        times: usize,
        saltus: FormId,
    ) -> Checked {
        self.scope.allow_on(Lemma::Saltus, term)?;
        let repeats = Repeats { period, saltus };
        let place = saltus::check(games, self.values()?, term, repeats, times)?;
        self.repeats.insert(place, repeats);
        Ok(())
    }

    /// What the last `repeats` step on the rule of a term has proved.
    fn repeats(&self, term: &Term) -> Checked<Repeats> {
        let found = term.rules().and_then(|place| self.repeats.get(&place));
        Ok(*found.ok_or("no step proves that these values repeat")?)
    }

    /// Checks a claim that the values under a partizan rule repeat.
    pub fn check_repeats(
        &mut self,
        games: &mut Games,
        term: &Term,
        period: Period,
        saltus: FormId,
    ) -> Checked {
        let proved = self.repeats(term)?;
        saltus::check_claim(games, self.values()?, term, Repeats { period, saltus }, proved)
    }

    /// Checks a `recurs` step, and remembers the value.
    pub fn set_recurring(&mut self, games: &mut Games, term: &Term, form: FormId) -> Checked {
        let proved = self.repeats(term)?;
        saltus::check_heap(games, self.values()?, term, form, proved)
    }

    /// Checks a `nimber` step, and remembers the value.
    pub fn set_nimber(&mut self, games: &mut Games, term: &Term, form: FormId, witness: &[usize]) -> Checked {
        self.scope.allow(Lemma::Values)?;
        let (ruleset, _, state) =
            games.state_of(term).ok_or("a lemma gives nim values to general terms only")?;
        games.meter.work(ruleset.bytes)?;
        let nimber = match (ruleset.of_type::<Heaps>(), &state[..], witness) {
            (Some(_), [heap], []) => {
                let sequence = term.rules().and_then(|rules| self.sequences.get(&rules));
                let value = sequence.and_then(|known| periodicity::value(&known.values, known.period, heap));
                value.ok_or("no step gives the value of this heap")?.into()
            }
            _ => by_game::nimber(&self.scope, games, &mut self.mex, term, witness)?,
        };
        ensure!(games.heap(&Term::Form(form)) == Some(&BigUint::from(nimber)), "the nim value is {nimber}");
        self.values.remember(games, term, form)
    }
}
