//! The question "what is it worth?", from an expression to a checked value.

use foldhash::{HashMap, HashSet};

use crate::catalogue;
use crate::position::{Expression, Lowering, Position};
use crate::proof::Proof;
use crate::questions::values::{Details, Valuation};
use bouton_core::base::{BadInput, Budget, Error, Limited, Player, Settings};
use bouton_core::game::{Claim, Head, Term};
use bouton_core::solver::{Solver, choices};
use bouton_core::value::{Form, Operation, Options, Value, Writer};

/// Asks for the value of an expression under normal play.
///
/// ```
/// use bouton::{Evaluate, Expression, Settings};
///
/// let expression: Expression = "domineering 3x3 + 1/2".parse()?;
/// let valuation = Evaluate::new(&expression).run(&Settings::new())?;
/// assert_eq!(valuation.to_string(), "{3/2|-1/2}");
/// assert_eq!(valuation.proof().unwrap().report().claims(), ["value {3/2|-1/2}"]);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evaluate<'a> {
    pub(crate) expression: &'a Expression,
    details: bool,
    explain: bool,
}

impl<'a> Evaluate<'a> {
    /// The question about this expression.
    pub fn new(expression: &'a Expression) -> Self {
        Evaluate { expression, details: false, explain: false }
    }

    /// Also finds the [`Details`], which for a large value can take far longer than the value itself.
    pub fn details(self, details: bool) -> Self {
        Evaluate { details, ..self }
    }

    /// Also tells of each dominated option that is dropped and each reversible one that is bypassed.
    pub fn explain(self, explain: bool) -> Self {
        Evaluate { explain, ..self }
    }

    /// Finds the value and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<Valuation, Error> {
        settings.run(|budget| {
            let mut head = head_for(self.expression.terms())?;
            let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
            let valuation = self.ask(&mut solver, &mut head)?;
            let proof = checked(solver, &head, settings, budget)?;
            Valuation { nodes: budget.nodes(), time: budget.elapsed(), ..valuation }.proved_by(proof)
        })
    }

    /// The value, not yet checked. It sets the position of the head, and adds the claims.
    pub(crate) fn ask(&self, solver: &mut Solver, head: &mut Head) -> Result<Valuation, Error> {
        let mut values = ByValues::new(solver, &mut head.claims);
        let position = self.expression.lower(&mut values)?;
        let (value, _) = values.claim(&position.terms, None)?;
        let mut valuation = Valuation::new(self.expression, values.operations, value, solver.algebra())?;
        valuation.details = self.details.then(|| Details::new(value, solver.algebra())).transpose()?;
        valuation.explanation = self.explain.then(|| explanation(&position, value, solver)).transpose()?;
        head.position = position.to_string();
        Ok(valuation)
    }
}

/// How each written game inside the position is simplified, and then the position itself.
fn explanation(position: &Position, value: Value, solver: &mut Solver) -> Limited<Vec<String>> {
    let mut lines = Vec::new();
    let mut seen = HashSet::default();
    let mut writer = Writer::new(solver.algebra());
    for term in &position.terms {
        if let Term::Form(form) = term {
            writer.explain_form(form, &mut seen, &mut lines)?;
        }
    }
    if !matches!(position.terms[..], [Term::Form(_)]) {
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for choice in choices(&position.seen_by(player), |_| true)? {
                let played =
                    position.make_move(player, choice.term, choice.index, choice.option.seen_by(player));
                let (option, _) = solver.value(&position.after(&played).terms)?;
                sides[player as usize].push((Some(played.name().to_string()), option));
            }
        }
        lines.extend(Writer::new(solver.algebra()).explain("the position", sides, value)?.0);
    }
    if lines.is_empty() {
        lines.push("It is written in canonical form: no option is dominated or reversible.".into());
    }
    Ok(lines)
}

/// A head with the rulesets of these terms, all of which must have values.
pub(crate) fn head_for(terms: Vec<Term>) -> Result<Head, Error> {
    let all = Position::of_terms(terms);
    all.refuse_goal("value")?;
    all.refuse_namesakes()?;
    if all.is_misere() {
        let mistake =
            BadInput::new("these rules say that a player with no move wins, and values are of normal play");
        return Err(mistake.help("`solve` says who wins it").into());
    }
    if !all.always_ends() {
        let mistake = BadInput::new("play may repeat under these rules, so a position need not have a value");
        return Err(mistake.help("`solve` says who wins it").into());
    }
    Ok(all.head(false))
}

/// Frees the solver's tables, and checks its proof if the settings ask for one.
pub(crate) fn checked(
    solver: Solver,
    head: &Head,
    settings: &Settings,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    let log = solver.into_log();
    settings.proof.map(|format| Proof::check(log.finish(head)?, &head.games, format, budget)).transpose()
}

/// Replaces each sum inside braces or an operation by its value, for which the proof gets a claim of its own.
pub(crate) struct ByValues<'a> {
    solver: &'a mut Solver,
    claims: &'a mut Vec<Claim>,
    settled: HashMap<String, (Value, Form)>,
    /// The operations that were applied, which no proof covers.
    pub operations: Vec<&'static str>,
}

impl<'a> ByValues<'a> {
    pub fn new(solver: &'a mut Solver, claims: &'a mut Vec<Claim>) -> Self {
        ByValues { solver, claims, settled: HashMap::default(), operations: Vec::new() }
    }

    fn claim(&mut self, sum: &[Term], of: Option<String>) -> Limited<(Value, Form)> {
        let (value, argument) = self.solver.value(sum)?;
        let form = Writer::new(self.solver.algebra()).form(value)?;
        self.solver.log().prove(&argument)?;
        self.claims.push(Claim::Value { value: form.clone(), of });
        Ok((value, form))
    }

    fn inner(&mut self, sum: &[Term]) -> Limited<(Value, Form)> {
        if let [Term::Form(form @ Form::Atom(_))] = sum {
            return Ok((self.solver.algebra().evaluate(form)?, form.clone()));
        }
        let position = Position::of_terms(sum.to_vec());
        let text = position.to_string();
        if let Some(known) = self.settled.get(&text) {
            return Ok(known.clone());
        }
        let found = self.claim(sum, Some(text.clone()))?;
        Ok(self.settled.entry(text).or_insert(found).clone())
    }
}

impl Lowering for ByValues<'_> {
    fn settle(&mut self, sum: &[Term]) -> Result<Form, Error> {
        Ok(self.inner(sum)?.1)
    }

    fn apply(
        &mut self,
        operation: Operation,
        arguments: &[Vec<Term>],
        written: bool,
    ) -> Result<Result<Form, String>, Error> {
        let g = self.inner(&arguments[0])?.0;
        let h = self.inner(&arguments[arguments.len() - 1])?.0;
        if operation != Operation::CanonicalForm && !self.operations.contains(&operation.name()) {
            self.operations.push(operation.name());
        }
        let algebra = self.solver.algebra();
        let result = match &arguments[0][..] {
            [Term::Form(Form::Braces(sides))] if written && operation == Operation::OrdinalSum => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| side.iter().map(|form| algebra.evaluate(form)).collect::<Limited<Options>>());
                Ok(algebra.ordinal_sum(&[left?, right?], h)?)
            }
            _ => algebra.apply(operation, g, h)?,
        };
        Ok(match result {
            Ok(value) => Ok(Writer::new(algebra).form(value)?),
            Err(why) => Err(why.into()),
        })
    }
}
