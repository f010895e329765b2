//! The head of a proof.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::general::General;
use crate::position::Term;
use crate::ruleset::Ruleset;
use crate::value::Form;
use crate::{Player, Position};

pub enum Claim {
    Wins {
        starter: Player,
        winner: Player,
    },
    WinningMoves {
        starter: Player,
        names: Vec<String>,
    },
    /// The most routes of a point game that share no contested point.
    Routes(usize),
    Period {
        start: usize,
        length: usize,
    },
    /// The value of the position, or `of` another sum.
    Value {
        value: Form,
        of: Option<Position>,
    },
}

pub struct Head {
    pub position: String,
    pub misere: bool,
    /// Steps name a ruleset by its place here.
    pub rulesets: Vec<Arc<dyn Ruleset>>,
    /// The rules of the general terms, whose places follow those.
    pub generals: Vec<Arc<dyn General>>,
    pub claims: Vec<Claim>,
}

impl Head {
    pub fn new(position: &Position, misere: bool) -> Head {
        let rulesets = position
            .terms
            .iter()
            .filter_map(|term| if let Term::Board { rules, .. } = term { Some(rules) } else { None });
        let rulesets = rulesets.unique_by(|rules| rules.key()).cloned().collect();
        let generals = position
            .terms
            .iter()
            .filter_map(|term| if let Term::General { rules, .. } = term { Some(rules) } else { None });
        let generals = generals.unique_by(|rules| rules.label()).cloned().collect();
        Head { position: position.to_string(), misere, rulesets, generals, claims: Vec::new() }
    }

    /// Whether a part takes less memory to check than the whole. In a heap game it may need the same tables.
    pub fn shrinks_in_parts(&self) -> bool {
        self.generals.is_empty()
    }

    /// The lines that say which game is meant.
    pub fn question(&self) -> String {
        let (position, rulesets, generals) =
            (self.position.clone(), self.rulesets.clone(), self.generals.clone());
        let lines =
            Head { position, misere: self.misere, rulesets, generals, claims: Vec::new() }.to_string();
        lines
            .lines()
            .skip(1)
            .filter(|line| !is_aid(line.as_bytes()))
            .map(|line| format!("{line}\n"))
            .collect()
    }

    /// Whether a binary proof opens with this head, whatever aids it uses.
    pub fn opens(&self, proof: &[u8]) -> bool {
        let ours = format!("\0{self}");
        let theirs = proof.split(|&byte| byte == b'\n').take_while(|line| line != b"steps");
        theirs.filter(|line| !is_aid(line)).eq(ours.lines().map(str::as_bytes).filter(|line| !is_aid(line)))
    }

    /// The lines that define each of the rules, in order.
    pub fn definitions(&self) -> impl Iterator<Item = String> {
        let generals = self.generals.iter().map(|rules| rules.definition());
        self.rulesets.iter().map(|rules| rules.definition()).chain(generals)
    }
}

/// Whether a line of a head only helps the proof, so that another version may well write another.
fn is_aid(line: &[u8]) -> bool {
    ["map ", "weights ", "lemmas "].iter().any(|keyword| line.starts_with(keyword.as_bytes()))
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "bouton-proof 1\nposition {}\nplay {}",
            self.position,
            if self.misere { "misere" } else { "normal" }
        )?;
        for claim in &self.claims {
            match claim {
                Claim::Wins { starter, winner } => writeln!(f, "claim {starter} starts, {winner} wins")?,
                Claim::Routes(count) => writeln!(f, "claim routes {count}")?,
                Claim::Period { start, length } => writeln!(f, "claim period {length} from {start}")?,
                Claim::Value { value, of: None } => writeln!(f, "claim value {value}")?,
                Claim::Value { value, of: Some(sum) } => writeln!(f, "claim value {value} of {sum}")?,
                Claim::WinningMoves { starter, names } => {
                    let names = if names.is_empty() { "none".into() } else { names.join(" ") };
                    writeln!(f, "claim {starter} starts, winning moves {names}")?;
                }
            }
        }
        self.definitions().try_for_each(|lines| f.write_str(&lines))
    }
}
