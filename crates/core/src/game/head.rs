//! The head of a proof.

use std::fmt;

use itertools::Itertools;

use super::rules::Rules;
use super::term::{Term, Written};
use crate::base::Player;
use crate::value::Form;

pub enum Claim {
    Wins {
        starter: Player,
        winner: Player,
    },
    Draw {
        starter: Player,
    },
    /// The holder wins or draws.
    Holds {
        starter: Player,
        holder: Player,
    },
    WinningMoves {
        starter: Player,
        names: Vec<String>,
    },
    /// The moves that win or draw.
    HoldingMoves {
        starter: Player,
        names: Vec<String>,
    },
    /// The most routes to a goal that share nothing contested.
    Routes(usize),
    Period {
        start: usize,
        length: usize,
    },
    /// The value of the position, or `of` another sum.
    Value {
        value: Form,
        of: Option<String>,
    },
    /// A figure of the value that was claimed last, such as `mean 3/4`. It needs no step.
    Figure(String),
}

pub struct Head {
    pub position: String,
    pub misere: bool,
    /// Steps name a game by its place here. Those on boards come first.
    pub games: Vec<Rules>,
    pub claims: Vec<Claim>,
}

impl Head {
    pub fn new(sum: &[Term], misere: bool) -> Head {
        let games = sum.iter().filter_map(Term::rules).unique_by(|rules| rules.label());
        let games = games.sorted_by_key(|rules| rules.planes() == 0).cloned().collect();
        Head { position: Written(sum).to_string(), misere, games, claims: Vec::new() }
    }

    /// Puts the games in an order that does not depend on the position.
    pub fn sort_games(&mut self) {
        self.games.sort_by(|a, b| (a.planes() == 0, a.label()).cmp(&(b.planes() == 0, b.label())));
    }

    /// Whether a part takes less memory to check than the whole. In a heap game it may need the same tables.
    pub fn shrinks_in_parts(&self) -> bool {
        self.games.iter().all(|rules| rules.planes() > 0)
    }

    /// The lines that say which game is meant.
    pub fn question(&self) -> String {
        let bare =
            Head { position: self.position.clone(), games: self.games.clone(), claims: Vec::new(), ..*self };
        let text = bare.to_string();
        let lines = text.lines().skip(1).filter(|line| !is_aid(line.as_bytes()));
        lines.map(|line| format!("{line}\n")).collect()
    }

    /// Whether a binary proof opens with this head, whatever aids it uses.
    pub fn opens(&self, proof: &[u8]) -> bool {
        let ours = format!("\0{self}");
        let theirs = proof.split(|&byte| byte == b'\n').take_while(|line| line != b"steps");
        theirs.filter(|line| !is_aid(line)).eq(ours.lines().map(str::as_bytes).filter(|line| !is_aid(line)))
    }
}

/// Whether a line of a head only helps the proof, so that another version may well write another.
fn is_aid(line: &[u8]) -> bool {
    ["map ", "weights ", "lemmas "].iter().any(|keyword| line.starts_with(keyword.as_bytes()))
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" ") }
}

/// As the head writes it, after the word `claim` or `figure`.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Claim::Wins { starter, winner } => write!(f, "{starter} starts, {winner} wins"),
            Claim::Draw { starter } => write!(f, "{starter} starts, draw"),
            Claim::Holds { starter, holder } => write!(f, "{starter} starts, {holder} wins or draws"),
            Claim::WinningMoves { starter, names } => {
                write!(f, "{starter} starts, winning moves {}", listed(names))
            }
            Claim::HoldingMoves { starter, names } => {
                write!(f, "{starter} starts, winning or drawing moves {}", listed(names))
            }
            Claim::Figure(figure) => f.write_str(figure),
            Claim::Routes(count) => write!(f, "routes {count}"),
            Claim::Period { start, length } => write!(f, "period {length} from {start}"),
            Claim::Value { value, of: None } => write!(f, "value {value}"),
            Claim::Value { value, of: Some(sum) } => write!(f, "value {value} of {sum}"),
        }
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "bouton-proof 1")?;
        writeln!(f, "position {}", self.position)?;
        writeln!(f, "play {}", if self.misere { "misere" } else { "normal" })?;
        for claim in &self.claims {
            let keyword = if matches!(claim, Claim::Figure(_)) { "figure" } else { "claim" };
            writeln!(f, "{keyword} {claim}")?;
        }
        for rules in &self.games {
            f.write_str(&rules.definition())?;
        }
        Ok(())
    }
}
