//! What a winner holds in place of a tree of play: two trees, two forests or a matching.

use std::fmt;
use std::sync::Arc;

use bouton_core::base::{Limited, Player};
use bouton_core::diagram::Chart;
use bouton_core::game::{Datum, Decision, Explanation, Invariant, Rules, Term};
use bouton_core::solver::Solver;
use bouton_core::solver::engines::ByInvariant;
use bouton_core::state::Numbers;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::files::json;

/// The part of the graph by which the link game or undirected geography is won. It is the witness in the proof,
/// and it prints as a few lines.
#[derive(Clone, Debug)]
pub struct Certificate {
    rules: Rules,
    state: Numbers,
    winner: Player,
    pub(crate) decision: Arc<Decision>,
    kind: &'static str,
    lines: Vec<String>,
}

impl Certificate {
    /// The witness by which a sum is won, if there is one to show.
    pub(super) fn of(solver: &mut Solver, sum: &[Term]) -> Limited<Option<Certificate>> {
        let [Term::Game { rules, negated, state }] = sum else { return Ok(None) };
        let Some((invariant, decision)) = rules.invariant().zip(ByInvariant::decision(solver, sum)?) else {
            return Ok(None);
        };
        let winner = Player::Left.swapped_if(*negated).swapped_if(!decision.wins);
        let Explanation { kind, lines, .. } = invariant.explain(state.numbers(), winner, decision, false);
        Ok(kind.map(|kind| Certificate {
            rules: rules.clone(),
            state: state.numbers().clone(),
            winner,
            decision: Arc::new(decision.clone()),
            kind,
            lines,
        }))
    }

    fn invariant(&self) -> &dyn Invariant {
        self.rules.invariant().expect("it gave the certificate")
    }

    /// `trees` for Short, `forests` for Cut, or `matching`.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// All its links or vertices by name, as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }

    pub(crate) fn chart(&self, placed: bool) -> Option<Chart<'_>> {
        self.invariant().chart(&self.state, self.winner, &self.decision, placed)
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().format("\n").fmt(f)
    }
}

/// The game says what follows the kind.
#[derive(Serialize)]
struct CertificateJson<'a> {
    kind: &'static str,
    #[serde(flatten)]
    data: json::Named<'a, Datum<'a>>,
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let explanation = self.invariant().explain(&self.state, self.winner, &self.decision, true);
        let json = CertificateJson { kind: self.kind, data: json::Named(explanation.data) };
        json.serialize(serializer)
    }
}
