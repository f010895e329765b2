//! Finding sides, relations and Smith's values, and writing their proof. `docs/specification/loopy-proofs.md` is its
//! specification.

use std::cmp::Ordering;

use bouton_core::base::{BadInput, Budget, Error, Limit, Limited, Meter, Settings};
use bouton_core::game::{Term, Written};
use bouton_core::proof::{word, write_number};
use bouton_core::value::{Algebra, Form, Operation};
use foldhash::HashMap;

use super::super::evaluate::{ByValues, head_for, refuse_valueless};
use crate::catalogue;
use crate::loopy::{self, Graph, Labels, Side, Smith, Stopper};
use crate::position::{Lowering, Position};
use crate::proof::{Proof, Statement, confirm};

/// The byte of the keyword `fold`.
const FOLD: u8 = 47;

/// It is inside the checker's limit.
const MOST_RULESETS: usize = 900;

pub struct Prover {
    budget: Budget,
    pub algebra: Algebra,
    pub meter: Meter,
    /// The operations whose results enter the proof unchecked.
    pub operations: Vec<&'static str>,
    claims: Vec<String>,
    /// Every term that a claim names.
    terms: Vec<Term>,
    /// None if no proof is wanted.
    steps: Option<Vec<u8>>,
    /// The sides of graphs, or why there is none. Those of a stopper are one, and stand under no side.
    stoppers: HashMap<(Option<Side>, Graph), Limited<Stopper>>,
    /// The sides of inner sums that have been claimed.
    claimed: HashMap<(Side, String), Stopper>,
}

pub fn symbol(order: Option<Ordering>) -> &'static str {
    order.map_or("||", |order| ["<", "=", ">"][(order as i8 + 1) as usize])
}

impl Prover {
    pub fn new(settings: &Settings, budget: &Budget) -> Limited<Prover> {
        Ok(Prover {
            budget: budget.clone(),
            algebra: Algebra::new(budget)?,
            meter: budget.meter(),
            operations: Vec::new(),
            claims: Vec::new(),
            terms: Vec::new(),
            steps: settings.proof.map(|_| Vec::new()),
            stoppers: HashMap::default(),
            claimed: HashMap::default(),
        })
    }

    /// The graph of each term of a sum that a claim will be about.
    pub fn graphs(&mut self, sum: &[Term]) -> Result<Vec<Graph>, Error> {
        refuse_valueless(&Position::of_terms(sum.to_vec()))?;
        if let Some(why) = loopy::refusal(sum) {
            return Err(BadInput::new(why).into());
        }
        self.terms.extend_from_slice(sum);
        Ok(sum.iter().map(|term| Graph::of_term(term, &mut self.meter)).collect::<Limited<_>>()?)
    }

    /// Claims a side of the position, or of the sum that is written `of`. If there is none, it claims nothing.
    pub fn claim_side(&mut self, side: Side, sum: &[Graph], of: Option<&str>) -> Limited<Stopper> {
        let mut meter = self.budget.meter();
        let total = Graph::sum(&self.fold_all_but_the_last(side, 0, sum)?, &mut meter)?;
        let stopper = self.stopper(side, &total)?;
        self.prove_equal(side, &total, &stopper)?;
        let of = of.map(|sum| format!(" of {sum}")).unwrap_or_default();
        self.claims.push(format!("{} {}{of}", side.name(), stopper.list.text()));
        Ok(stopper)
    }

    /// Claims both sides of the position, or else neither.
    pub fn claim_sides(&mut self, sum: &[Graph]) -> Limited<[Stopper; 2]> {
        let claims = self.claims.len();
        let length = self.steps.as_ref().map_or(0, Vec::len);
        let onside = self.claim_side(Side::On, sum, None);
        let sides = onside.and_then(|onside| Ok([onside, self.claim_side(Side::Off, sum, None)?]));
        if sides.is_err() {
            self.claims.truncate(claims);
            self.steps.iter_mut().for_each(|steps| steps.truncate(length));
        }
        sides
    }

    /// Claims how a side of the position compares with that of another sum. If that side has been claimed, `position`
    /// is its stopper.
    pub fn claim_relation(
        &mut self,
        side: Side,
        position: &[Graph],
        with: &[Term],
    ) -> Result<Option<Ordering>, Error> {
        let other = self.graphs(with)?;
        let mut meter = self.budget.meter();
        let mut totals = Vec::new();
        for (which, sum) in [position, &other].into_iter().enumerate() {
            let mut sum = self.fold_all_but_the_last(side, which, sum)?;
            self.fold(side, which, &mut sum, 0)?;
            totals.push(Graph::sum(&sum, &mut meter)?);
        }
        let order = loopy::compare(side, [&totals[0], &totals[1]], self.steps.as_mut(), &mut self.meter)?;
        self.claims.push(format!("{} {} {}", side.name(), symbol(order), Written(with)));
        Ok(order)
    }

    /// Claims Smith's value of the position, all of whose terms are impartial.
    pub fn claim_smith(&mut self, sum: &[Graph]) -> Limited<Smith> {
        let mut value = Smith::Finite(0);
        for game in sum {
            let labels = Labels::of(game, &mut self.meter)?;
            self.steps.iter_mut().for_each(|steps| labels.write(steps));
            value = value.plus(labels.value(game));
        }
        self.claims.push(format!("smith {value}"));
        Ok(value)
    }

    fn stopper(&mut self, side: Side, game: &Graph) -> Limited<Stopper> {
        let key = (Some(side).filter(|_| !game.is_stopper()), game.clone());
        if let Some(known) = self.stoppers.get(&key) {
            return known.clone();
        }
        let stopper = Stopper::of(side, game, &mut self.algebra, &mut self.meter);
        self.meter.charge(game.bytes())?;
        self.stoppers.insert(key, stopper.clone());
        stopper
    }

    fn prove_equal(&mut self, side: Side, game: &Graph, stopper: &Stopper) -> Limited<()> {
        let Some(steps) = &mut self.steps else { return Ok(()) };
        loopy::compare(side, [game, &stopper.graph()], Some(steps), &mut self.meter).map(drop)
    }

    /// A shorter sum with the same side: each summand is simplified, and so is each total but that of them all.
    fn fold_all_but_the_last(&mut self, side: Side, which: usize, sum: &[Graph]) -> Limited<Vec<Graph>> {
        let mut folded = Vec::new();
        for game in sum {
            if folded.len() > 1 {
                self.fold(side, which, &mut folded, 0)?;
            }
            folded.push(game.clone());
            if sum.len() > 1 {
                let last = folded.len() - 1;
                self.fold(side, which, &mut folded, last)?;
            }
        }
        Ok(folded)
    }

    /// Replaces the summands from `first` on by their stopper, if they have one and it is smaller.
    fn fold(&mut self, side: Side, which: usize, sum: &mut Vec<Graph>, first: usize) -> Limited<()> {
        let count = sum.len() - first;
        let mut meter = self.budget.meter();
        let total = Graph::sum(&sum[first..], &mut meter)?;
        let stopper = match self.stopper(side, &total) {
            Ok(stopper) if count > 1 || stopper.list.positions().len() < total.len() => stopper,
            Ok(_) | Err(Limit::Sides | Limit::Cycles | Limit::Depth | Limit::Length) => return Ok(()),
            Err(limit) => return Err(limit),
        };
        if let Some(steps) = &mut self.steps {
            steps.push(FOLD);
            [which, first, count].into_iter().for_each(|number| write_number(steps, number));
            steps.extend(stopper.list.text().bytes().chain([b' ']));
        }
        self.prove_equal(side, &total, &stopper)?;
        sum.truncate(first);
        sum.push(stopper.graph());
        Ok(())
    }

    /// Has the claims about this position checked, if the settings ask for a proof.
    pub fn finish(self, position: &Position, settings: &Settings) -> Result<Option<Proof>, Error> {
        let Prover { budget, claims, terms, steps, .. } = self;
        let all = Position::of_terms(terms);
        all.refuse_namesakes()?;
        let Some((format, steps)) = settings.proof.zip(steps) else { return Ok(None) };
        let mut head = all.head(false);
        if head.games.len() > MOST_RULESETS {
            let why = format!(
                "past the limit: the sums in it name more than {MOST_RULESETS} loopy forms and rulesets"
            );
            return Err(BadInput::new(why).into());
        }
        head.position = position.to_string();
        let lines: String = claims.iter().map(|claim| format!("claim {claim}\n")).collect();
        let opening = format!("\0{head}{lines}endless loopy\nsteps\n");
        let proof = [opening.as_bytes(), &steps, &[word::END]].concat();
        let proof = Proof::check(proof, &head.games, format, &budget)?;
        let statements: Vec<Statement> = claims.into_iter().map(Statement::new).collect();
        confirm(proof.report(), &head.position, "normal", &statements)?;
        Ok(Some(proof))
    }

    fn inner_side(&mut self, side: Side, sum: &[Term]) -> Result<Stopper, Error> {
        let key = (side, Written(sum).to_string());
        if let Some(known) = self.claimed.get(&key) {
            return Ok(known.clone());
        }
        let graphs = self.graphs(sum)?;
        let stopper = self.claim_side(side, &graphs, Some(&key.1))?;
        self.claimed.insert(key, stopper.clone());
        Ok(stopper)
    }
}

/// Each sum inside braces or an operation gives way to its sides, for which the proof gets claims of their own.
impl Lowering for Prover {
    fn settle(&mut self, sum: &[Term]) -> Result<Form, Error> {
        self.inner_side(Side::On, sum)?;
        Ok(self.inner_side(Side::Off, sum)?.form.ok_or(Limit::Repetition)?)
    }

    /// A proof about loopy values has no figures, so here no operation on short games is checked.
    fn apply(
        &mut self,
        operation: Operation,
        arguments: &[Vec<Term>],
        written: bool,
    ) -> Result<Result<Form, String>, Error> {
        self.take_as_given(operation.name());
        let mut head = head_for(arguments.concat())?;
        let mut solver = catalogue::solver(&head, false, &self.budget)?;
        ByValues::new(&mut solver, &mut head.claims).apply(operation, arguments, written)
    }

    fn allows_cycles(&self) -> bool {
        true
    }

    fn side(&mut self, side: Side, sum: &[Term]) -> Result<Option<Stopper>, Error> {
        self.inner_side(side, sum).map(Some)
    }

    fn take_as_given(&mut self, operation: &'static str) {
        if !self.operations.contains(&operation) {
            self.operations.push(operation);
        }
    }
}
