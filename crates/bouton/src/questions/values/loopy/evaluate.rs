//! The questions "what is it worth?" and "which is greater?", where play can repeat.

use std::cmp::Ordering;

use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Budget, Error, Limit, Player, Settings};
use bouton_core::game::Term;
use bouton_core::value::{Atom, Form};

use super::prover::Prover;
use super::value::{Found, LoopyValue};
use crate::loopy::{Graph, Side, Smith, Stopper};
use crate::position::Expression;
use crate::proof::Proof;

/// Asks for the value of an expression in which play can repeat. Play that never ends is a draw.
///
/// ```
/// use bouton::{EvaluateLoopy, Expression, Player, Settings};
///
/// let expression: Expression = "over - over".parse()?;
/// assert!(expression.is_loopy());
/// let value = EvaluateLoopy::new(&expression).run(&Settings::new())?;
/// assert_eq!(value.to_string(), "over & under");
/// assert_eq!(value.winner(Player::Left), None);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EvaluateLoopy<'a>(&'a Expression);

impl<'a> EvaluateLoopy<'a> {
    /// The question about this expression.
    pub fn new(expression: &'a Expression) -> Self {
        EvaluateLoopy(expression)
    }

    /// Finds the value and, unless the settings say otherwise, has the proof checked. If a side equals no stopper and
    /// the game is not impartial, the value is unknown: [`Limit::Sides`].
    pub fn run(&self, settings: &Settings) -> Result<LoopyValue, Error> {
        settings.run(|budget| {
            let mut prover = Prover::new(settings, budget)?;
            let position = self.0.lower(&mut prover)?;
            let found = find(&position.terms, &mut prover)?;
            let value = LoopyValue::new(self.0, &position.terms, found, &mut prover)?;
            let proof = prover.finish(&position, settings)?;
            Ok(LoopyValue { proof, nodes: budget.nodes(), time: budget.elapsed(), ..value })
        })
    }
}

fn find(sum: &[Term], prover: &mut Prover) -> Result<Found, Error> {
    let graphs = prover.graphs(sum)?;
    let smith = graphs.iter().all(Graph::is_impartial).then(|| prover.claim_smith(&graphs)).transpose()?;
    let sides = match smith {
        Some(Smith::Finite(heap)) => Stopper::of_atom(Atom::nimber(heap)).map(|heap| [heap.clone(), heap]),
        _ => prover.claim_sides(&graphs),
    };
    let Some(smith) = smith else {
        let sides = sides?;
        return Ok(Found { winners: winners(&sides, prover)?, sides: Some(sides), smith: None });
    };
    let sides = match sides {
        Err(Limit::Sides | Limit::Cycles) => None,
        sides => Some(sides?),
    };
    Ok(Found { winners: Player::BOTH.map(|starter| smith.winner(starter)), sides, smith: Some(smith) })
}

/// Who wins when Left starts and when Right does, which follows from how the sides compare with 0.
fn winners(sides: &[Stopper; 2], prover: &mut Prover) -> Result<[Option<Player>; 2], Error> {
    let zero = [Term::Form(Form::ZERO)];
    let onside = prover.claim_relation(Side::On, &[sides[0].graph()], &zero)?;
    let offside = prover.claim_relation(Side::Off, &[sides[1].graph()], &zero)?;
    let winner =
        |left_wins: bool, right_wins: bool| left_wins.then_some(Left).or(right_wins.then_some(Right));
    Ok([
        winner(!offside.is_some_and(Ordering::is_le), onside.is_some_and(Ordering::is_le)),
        winner(offside.is_some_and(Ordering::is_ge), !onside.is_some_and(Ordering::is_ge)),
    ])
}

/// How the onsides of two games compare and how their offsides do, the unchecked operations, and the proof.
pub struct Compared {
    pub sides: [Option<Ordering>; 2],
    pub operations: Vec<&'static str>,
    pub proof: Option<Proof>,
}

pub fn compare([g, h]: [&Expression; 2], settings: &Settings, budget: &Budget) -> Result<Compared, Error> {
    let mut prover = Prover::new(settings, budget)?;
    let g = g.lower(&mut prover)?;
    let h = h.lower(&mut prover)?;
    let graphs = prover.graphs(&g.terms)?;
    let onside = prover.claim_relation(Side::On, &graphs, &h.terms)?;
    let offside = prover.claim_relation(Side::Off, &graphs, &h.terms)?;
    let operations = prover.operations.clone();
    Ok(Compared { sides: [onside, offside], operations, proof: prover.finish(&g, settings)? })
}
