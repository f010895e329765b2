//! What a winner holds in place of a tree of play: two trees, two forests or a matching.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use crate::Player;
use crate::count::counted;
use crate::general::{Decision, General, State};
use crate::picture::Chart;

/// How many characters of a list are shown.
const LONGEST_LIST: usize = 80;

/// The part of the graph by which the link game or undirected geography is won. It is the witness in the proof,
/// and it prints as a few lines.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) rules: Arc<dyn General>,
    pub(crate) state: State,
    pub(crate) winner: Player,
    pub(crate) decision: Arc<Decision>,
    kind: &'static str,
    lines: Vec<String>,
}

/// A witness, for people and as data.
pub(crate) struct Told {
    pub kind: &'static str,
    pub lines: Vec<String>,
    /// An object, if it was asked for.
    pub data: Value,
}

impl Certificate {
    /// None, unless the rules have something to tell of the witness.
    pub(crate) fn new(
        rules: &Arc<dyn General>,
        state: &State,
        winner: Player,
        decision: &Decision,
    ) -> Option<Certificate> {
        let Told { kind, lines, .. } = rules.tell(state, winner, decision, false)?;
        Some(Certificate {
            rules: rules.clone(),
            state: state.clone(),
            winner,
            decision: Arc::new(decision.clone()),
            kind,
            lines,
        })
    }

    /// `trees` for Short, `forests` for Cut, or `matching`.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// All its links or vertices by name, as one JSON object.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(crate) fn json(&self) -> Value {
        let mut object = serde_json::Map::from_iter([("kind".into(), self.kind.into())]);
        if let Some(Told { data: Value::Object(data), .. }) =
            self.rules.tell(&self.state, self.winner, &self.decision, true)
        {
            object.extend(data);
        }
        object.into()
    }

    pub(crate) fn chart(&self, placed: bool) -> Option<Chart<'_>> {
        self.rules.chart(&self.state, Some((self.winner, &self.decision)), placed)
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().format("\n").fmt(f)
    }
}

/// The names, or the first few and how many there are.
pub(crate) fn listed(mut names: impl ExactSizeIterator<Item = String>, nouns: &str) -> String {
    let (count, mut text) = (names.len(), names.next().unwrap_or("none".into()));
    while let Some(name) = names.next() {
        if text.len() + name.len() >= LONGEST_LIST - 20 && names.len() > 0 {
            return format!("{text} ... ({})", counted(count, nouns, nouns));
        }
        text = format!("{text} {name}");
    }
    text
}
