//! The question "are they equal under misère play?". There is no subtracting, so it is settled by canonical forms.

use std::time::Duration;

use bouton_core::base::{Error, Settings};
use bouton_core::game::Head;
use bouton_games::heaps::misere::{Followers, Forms, by_canonical, canonical_step};
use serde::{Serialize, Serializer};

use super::proving::{allow, prove};
use crate::files::json;
use crate::position::Position;
use crate::proof::Proof;
use crate::questions::finding::Finding;

/// Asks whether two impartial positions have the same misère outcome beside every impartial game.
///
/// ```
/// use bouton::{CompareMisere, Settings};
///
/// let compared = CompareMisere::new(&"nim 2 2".parse()?, &"0".parse()?).run(&Settings::new())?;
/// assert!(!compared.is_equal());
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CompareMisere<'a>([&'a Position; 2]);

/// The answer to [`CompareMisere`].
#[derive(Clone, Debug)]
pub struct MisereComparison {
    games: [String; 2],
    /// Their sum, which holds how both were read.
    both: Position,
    is_equal: bool,
    proof: Option<Proof>,
    nodes: u64,
    time: Duration,
}

impl<'a> CompareMisere<'a> {
    /// The question whether `g` equals `h`.
    pub fn new(g: &'a Position, h: &'a Position) -> Self {
        CompareMisere([g, h])
    }

    /// Finds the relation and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<MisereComparison, Error> {
        let [g, h] = self.0;
        allow(g, "misère value")?;
        allow(h, "misère value")?;
        let both = g.plus(h)?;
        settings.run(|budget| {
            let mut followers = Followers::new(budget);
            let first = followers.add(&g.terms)?;
            let second = followers.add(&h.terms)?;
            let mut forms = Forms::new(budget);
            let each = forms.of_each(&followers)?;
            let is_equal = forms.of_sum(&first, &each)? == forms.of_sum(&second, &each)?;
            drop(forms);
            let head = Head { position: g.to_string(), ..both.head(true) };
            let claim = format!("{}equal to {h}", if is_equal { "" } else { "not " });
            let argue = |search: &mut _| canonical_step(&followers.terms, search).map(by_canonical);
            let proof = prove(&head, vec![claim], argue, settings, budget)?;
            let games = self.0.map(|position| format!("{position:#}"));
            Ok(MisereComparison {
                games,
                both,
                is_equal,
                proof,
                nodes: budget.nodes(),
                time: budget.elapsed(),
            })
        })
    }
}

impl MisereComparison {
    /// Whether either may stand for the other in any sum of impartial games.
    pub fn is_equal(&self) -> bool {
        self.is_equal
    }

    /// `=`, or `||`: impartial games that differ are confused.
    pub fn relation(&self) -> &str {
        if self.is_equal { "=" } else { "||" }
    }

    /// What was worked out in reading the positions, and enters the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        self.both.unchecked_operations()
    }
}

impl Finding for MisereComparison {
    fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct ComparisonJson<'a> {
    games: &'a [String],
    play: &'a str,
    relation: &'a str,
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
}

impl Serialize for MisereComparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ComparisonJson {
            games: &self.games,
            play: "misere",
            relation: self.relation(),
            unchecked_operations: self.unchecked_operations(),
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
            read: &self.both.readings,
        };
        json.serialize(serializer)
    }
}
