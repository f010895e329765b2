//! The link game, decided by two trees for Short or two forests for Cut.

use bouton_core::base::Player::{self, Left, Right};
use bouton_core::base::{Budget, Limited, listed};
use bouton_core::diagram::Chart;
use bouton_core::game::{Datum, Decision, Explanation, Invariant};
use bouton_core::proof::Lemma;
use bouton_core::state::Numbers;

use super::{Link, after};
use crate::kit::graph::Lattice;

/// A number of the witness holds the digits of so many links.
const DIGITS: usize = usize::MAX.ilog10() as usize - 1;

/// For each link, 1 or 2 if it is in one of the winner's two sets, and otherwise 0.
fn labels(witness: &[usize]) -> Vec<u8> {
    witness
        .iter()
        .flat_map(|number| number.to_string().into_bytes())
        .map(|digit| (digit - b'0') % 3)
        .collect()
}

fn witness(labels: &[u8]) -> Vec<usize> {
    let number =
        |labels: &[u8]| labels.iter().fold(0, |number, &label| 10 * number + [3, 1, 2][usize::from(label)]);
    labels.chunks(DIGITS).map(number).collect()
}

impl Link {
    /// The two sets as they are shown. Short's are the trees from before her winning move, one of which needs the
    /// extra link; Cut's are the forests from after his, or with `on_dual` like Short's.
    pub(super) fn shown(&self, state: &Numbers, winner: Player, decision: &Decision, on_dual: bool) -> Shown {
        let mut field = self.field(state);
        let labels = labels(&decision.witness);
        let extra = field.flaw(winner, &labels).map(|(set, _)| if winner == Left { set } else { 1 - set });
        if let Some(option) = decision.option.as_ref().filter(|_| winner == Right && !on_dual) {
            field = self.field(option);
        }
        Shown { sets: [1, 2].map(|label| field.set(&labels, label).collect()), extra }
    }
}

pub(super) struct Shown {
    pub sets: [Vec<usize>; 2],
    /// The tree that holds the extra link between the ends.
    pub extra: Option<usize>,
}

impl Invariant for Link {
    fn decide(&self, state: &Numbers, mover: Player, budget: &Budget) -> Limited<Option<Decision>> {
        let field = self.field(state);
        let (winner, labels) = match (field.winner(), self.dual_field(&field)) {
            (Some(winner), _) => (winner, vec![0; field.links.len()]),
            (None, None) => field.solve(mover, 0..field.links.len(), budget)?,
            // Two trees on the dual are two forests here as well, and they make the better picture.
            (None, Some(dual)) => {
                let as_short = |player| match player {
                    Left => field.solve(mover, 0..field.links.len(), budget),
                    Right => dual.solve(
                        mover.opponent(),
                        self.lattice.into_iter().flat_map(Lattice::by_columns),
                        budget,
                    ),
                };
                match as_short(mover)? {
                    (Left, labels) => (mover, labels),
                    (Right, _) => (mover.opponent(), as_short(mover.opponent())?.1),
                }
            }
        };
        let link = (winner == mover).then(|| field.reply(winner, &labels)).flatten();
        let option = link.map(|link| after(state, mover, link));
        Ok(Some(Decision {
            wins: winner == mover,
            option,
            lemma: Lemma::TwoTrees,
            witness: witness(&labels),
        }))
    }

    fn explain(
        &self,
        state: &Numbers,
        winner: Player,
        decision: &Decision,
        in_full: bool,
    ) -> Explanation<'_> {
        let Shown { sets, extra } = self.shown(state, winner, decision, false);
        let names = |set: usize| sets[set].iter().map(|&link| self.link_name(link));
        let (kind, noun) = [("trees", "tree"), ("forests", "forest")][winner as usize];
        let line = |set: usize| {
            let extra = if winner == Left && extra == Some(set) {
                ", and an extra link between the ends"
            } else {
                ""
            };
            format!("{noun} {}    {}{extra}", set + 1, listed(names(set), "links"))
        };
        let lines = match self.field(state).winner() {
            Some(Left) => vec!["Secured links join the ends already.".into()],
            Some(Right) => vec!["No route between the ends is left.".into()],
            None => vec![line(0), line(1)],
        };
        let mut data = Vec::new();
        if in_full {
            data.push((kind, Datum::Sets((0..2).map(|set| names(set).map(Into::into).collect()).collect())));
            data.push(match winner {
                Left => ("extra_link", Datum::Number(extra)),
                Right => {
                    let field = self.field(decision.option.as_ref().unwrap_or(state));
                    let parts = field.parts(&labels(&decision.witness));
                    let named = |part: Vec<u32>| {
                        part.into_iter().map(|point| self.network.name(point).into()).collect()
                    };
                    ("parts", Datum::Sets(parts.into_iter().map(named).collect()))
                }
            });
        }
        Explanation { kind: Some(kind), lines, data }
    }

    fn follow(&self, state: &Numbers, winner: Player, witness: &[usize]) -> Option<Numbers> {
        self.field(state).reply(winner, &labels(witness)).map(|link| after(state, winner, link))
    }

    fn chart(&self, state: &Numbers, winner: Player, decision: &Decision, placed: bool) -> Option<Chart<'_>> {
        Some(self.plot(state, Some((winner, decision)), placed))
    }
}
