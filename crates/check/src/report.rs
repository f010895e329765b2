//! What the checker says of a proof.

use std::any::Any;
use std::fmt::{self, Write};
use std::io;

use crate::general::game_graph::GameGraph;
use crate::kernel::ruleset::Ruleset;
use crate::syntax::head::Head;

/// What an accepted proof established.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) head: Head,
    pub(crate) claims: Vec<String>,
    pub(crate) moves: Vec<Option<String>>,
    /// The size of the file, and that of the parts that were given beside it.
    own: Size,
    given: Size,
}

#[derive(Clone, Copy, Debug, Default)]
struct Size {
    steps: u64,
    bytes: u64,
    parts: u64,
}

/// Why a proof was not accepted.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The proof is wrong or malformed; the text gives the place and the reason.
    Rejected(String),
    /// The proof could not be read.
    Io(io::Error),
}

impl Report {
    pub(crate) fn new(
        head: Head,
        claims: Vec<String>,
        moves: Vec<Option<String>>,
        steps: u64,
        bytes: u64,
    ) -> Report {
        Report { head, claims, moves, own: Size { steps, bytes, parts: 0 }, given: Size::default() }
    }

    /// Counts in the parts within the file and those given beside it. Their lemmas must be trusted too.
    pub(crate) fn resting_on(mut self, within: &[Report], given: &[Report]) -> Report {
        self.head.lemmas.extend(within.iter().chain(given).flat_map(|part| &part.head.lemmas));
        self.head.lemmas.sort();
        self.head.lemmas.dedup();
        self.own.steps += within.iter().map(|part| part.own.steps).sum::<u64>();
        self.own.parts = within.len() as u64;
        for Report { own, .. } in given {
            let Size { steps, bytes, parts } = self.given;
            self.given =
                Size { steps: steps + own.steps, bytes: bytes + own.bytes, parts: parts + own.parts + 1 };
        }
        self
    }

    /// The position that the claims are about.
    pub fn position(&self) -> &str {
        &self.head.position
    }

    /// `normal` or `misere`.
    pub fn play(&self) -> &str {
        if self.head.misere { "misere" } else { "normal" }
    }

    /// The claims that were proved, such as `left starts, left wins`.
    pub fn claims(&self) -> &[String] {
        &self.claims
    }

    /// For each claim, the first move by which its proof wins or keeps a draw, if it names one.
    pub fn moves(&self) -> &[Option<String>] {
        &self.moves
    }

    /// The lemmas that the proof may use.
    pub fn lemmas(&self) -> Vec<&str> {
        self.head.lemmas.iter().map(|lemma| lemma.name()).collect()
    }

    /// The list of positions and options of each game graph in the head. The claims are about these lists, so
    /// whoever knows the game that one is meant to be can compare it with that.
    pub fn game_graphs(&self) -> impl Iterator<Item = &str> {
        self.graph_rules().map(|rules| &*rules.text)
    }

    fn graph_rules(&self) -> impl Iterator<Item = &Ruleset> {
        let is_graph = |game: &dyn Any| game.is::<GameGraph>();
        self.head.rulesets.iter().filter(move |rules| rules.general().is_some_and(|game| is_graph(game)))
    }

    /// The number of steps, counting each answer to a reply as one.
    pub fn steps(&self) -> u64 {
        self.own.steps + self.given.steps
    }

    /// The size of the proof.
    pub fn bytes(&self) -> u64 {
        self.own.bytes + self.given.bytes
    }

    /// How many parts were checked for it. Their steps, bytes and lemmas count as the proof's.
    pub fn parts(&self) -> u64 {
        self.own.parts + self.given.parts
    }

    /// The report as one JSON object.
    pub fn to_json(&self) -> String {
        fn list(items: impl Iterator<Item = String>) -> String {
            items.collect::<Vec<_>>().join(", ")
        }
        format!(
            "{{\"accepted\": true, \"position\": {}, \"play\": {}, \"claims\": [{}], \"moves\": [{}], \
             \"lemmas\": [{}], \"rules\": [{}], \"steps\": {}, \"bytes\": {}, \"parts\": {}}}",
            quote(self.position()),
            quote(self.play()),
            list(self.claims.iter().map(|claim| quote(claim))),
            list(self.moves.iter().map(|name| name.as_deref().map_or("null".into(), quote))),
            list(self.lemmas().into_iter().map(quote)),
            list(
                self.own_rules()
                    .chain(self.tagged().map(|(label, text)| format!("{label}: {text}")))
                    .map(|rule| quote(&rule))
            ),
            self.steps(),
            self.bytes(),
            self.parts(),
        )
    }

    /// The labels that stand for a long graph, each with that graph.
    fn tagged(&self) -> impl Iterator<Item = (&str, &str)> {
        let general = self.head.rulesets.iter().filter(|rules| rules.general().is_some());
        general.map(|rules| (rules.label(), &*rules.text)).filter(|(label, _)| label.contains(" @"))
    }

    /// The rules that the proof defines for itself; a reader must see them to know what was proved.
    fn own_rules(&self) -> impl Iterator<Item = String> {
        let own = self.head.rulesets.iter().filter(|rules| rules.name.starts_with('@'));
        let endless = &self.head.endless;
        (own.map(|rules| format!("{}: {}", rules.name, rules.text)))
            .chain(self.graph_rules().map(|rules| {
                let count = rules.text.split(' ').count();
                format!("{}: {count} positions and their moves, taken as given", rules.label())
            }))
            .chain(
                self.head
                    .rulesets
                    .iter()
                    .filter(|rules| rules.name.starts_with("outside#"))
                    .map(|rules| format!("{}: the caller's rules, taken as given", rules.label())),
            )
            .chain(endless.condition.iter().map(|condition| format!("endless play: {condition}")))
            .chain(endless.moves.iter().map(|moves| format!("at {moves}")))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "accepted\nposition  {}\nplay      {}", self.position(), self.play())?;
        for rule in self.own_rules() {
            writeln!(f, "rules     {rule}")?;
        }
        for (label, text) in self.tagged() {
            let shown: String = text.chars().take(200).collect();
            let rest = if shown.len() < text.len() {
                format!("... ({} bytes in the proof's head)", text.len())
            } else {
                String::new()
            };
            writeln!(f, "graph     {label}: {shown}{rest}")?;
        }
        for (claim, name) in self.claims.iter().zip(&self.moves) {
            let by = name.as_ref().map(|name| format!(" (by {name})")).unwrap_or_default();
            writeln!(f, "claim     {claim}{by}")?;
        }
        let lemmas = if self.head.lemmas.is_empty() { "none".into() } else { self.lemmas().join(", ") };
        write!(f, "lemmas    {lemmas}\nsteps     {} in {} bytes", self.steps(), self.bytes())?;
        if self.parts() > 0 { write!(f, "\nparts     {}", self.parts()) } else { Ok(()) }
    }
}

impl Error {
    /// The failure as one JSON object.
    pub fn to_json(&self) -> String {
        format!("{{\"accepted\": false, \"reason\": {}}}", quote(&self.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Rejected(reason) => f.write_str(reason),
            Error::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        let _ = match c {
            '"' | '\\' => write!(quoted, "\\{c}"),
            '\0'..' ' => write!(quoted, "\\u{:04x}", c as u32),
            _ => write!(quoted, "{c}"),
        };
    }
    quoted + "\""
}
