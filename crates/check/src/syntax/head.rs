//! The head of a proof: position, convention, claims, rules and lemmas.

use std::any::Any;

use super::claims;
use super::tokens::Tokens;
use crate::budget::Meter;
use crate::calculi::rows::arena::Arena;
use crate::calculi::strips::shape::Strip;
use crate::error::Checked;
use crate::meaning::claims::Claim;
use crate::meaning::player::Ending;
use crate::meaning::rules::{Kind, Ruleset};
use crate::rules::definition::FindOutside;
use crate::rules::patterns::game::{self as patterns, Patterns};
use crate::rules::rewriting::rewrite::{self, Rewrite};
use crate::rules::table;
use crate::scope::lemmas::Lemma;
use crate::text::excerpt;

const MOST_RULESETS: usize = 1000;

/// The position of an arena in which each position has one mover.
const OWNED_ARENA: &str = "owned arena";

/// About how many bytes are made of each byte of a line, and of each line.
const BYTES_A_BYTE: usize = 8;
const BYTES_A_LINE: usize = 128;
/// What a word of a claim takes beside its text, since it may be the name of a move.
const BYTES_A_WORD: usize = 64;

#[derive(Default)]
pub struct Head {
    pub position: String,
    pub is_misere: bool,
    pub claims: Vec<Claim>,
    /// The text of each figure, with the place of the claim that it follows.
    pub figures: Vec<(usize, String)>,
    pub rulesets: Vec<Ruleset>,
    pub lemmas: Vec<Lemma>,
    /// Who wins a play that never ends. It marks a proof about endless play.
    pub endless: Option<String>,
    /// Whether the line `family strips` marks a proof about boards of any length.
    pub is_strip: bool,
    /// The moves of an arena, a line for each position.
    pub arena: Vec<String>,
    /// About how much memory it takes.
    pub bytes: usize,
}

/// Which steps follow a head.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calculus {
    Goals,
    Rows,
    Parity,
    Strips,
    Loopy,
}

impl Head {
    pub fn calculus(&self) -> Calculus {
        match self.endless.as_deref() {
            _ if self.is_strip => Calculus::Strips,
            None => Calculus::Goals,
            Some("parity") => Calculus::Parity,
            Some("loopy") => Calculus::Loopy,
            Some(_) => Calculus::Rows,
        }
    }

    /// The boards and the rules of a proof about a strip.
    pub fn strip(&self) -> Checked<(Strip, &Ruleset)> {
        let [ruleset] = &self.rulesets[..] else { reject!("a strip has one ruleset") };
        ensure!(!self.is_misere && self.endless.is_none(), "a strip has normal play, which ends");
        ensure!(self.lemmas.is_empty(), "a proof about a strip uses no lemmas");
        Ok((Strip::read(&self.position, ruleset)?, ruleset))
    }

    pub fn is_arena(&self) -> bool {
        self.endless.is_some() && ["arena", OWNED_ARENA].contains(&&*self.position)
    }

    /// The arena that its lines `at` give.
    pub fn read_arena(&self, meter: &mut Meter) -> Checked<Arena<'_>> {
        Arena::read(&self.arena, self.position == OWNED_ARENA, meter)
    }

    pub fn ending(&self) -> Ending {
        if self.rulesets.iter().any(|ruleset| ruleset.rules().promises().has_goal) {
            Ending::Goal
        } else if self.is_misere {
            Ending::Misere
        } else {
            Ending::Normal
        }
    }

    pub fn read(tokens: &mut Tokens, outside: FindOutside) -> Checked<Head> {
        tokens.start()?;
        let held = tokens.source.meter.bytes();
        let version = field(tokens, "bouton-proof");
        let version = version.map_err(|fault| fault.reworded(not_a_proof))?;
        ensure!(version == "1", "this checker reads format 1, not {}", excerpt(&version));
        let position = field(tokens, "position")?;
        let is_misere = match field(tokens, "play")?.to_ascii_lowercase().as_str() {
            "normal" => false,
            "misere" => true,
            other => reject!("play is `normal` or `misere`, not {}", excerpt(other)),
        };
        let mut head = Head {
            position,
            is_misere,
            claims: Vec::new(),
            figures: Vec::new(),
            rulesets: Vec::new(),
            lemmas: Vec::new(),
            endless: None,
            is_strip: false,
            arena: Vec::new(),
            bytes: 0,
        };
        loop {
            let (keyword, rest) = line(tokens)?;
            match keyword.as_str() {
                "claim" => {
                    tokens.source.meter.charge(BYTES_A_WORD.saturating_mul(rest.matches(' ').count()))?;
                    head.claims.push(claims::read(&rest)?);
                }
                "figure" => {
                    let claim = head.claims.len().checked_sub(1).ok_or("a figure must follow its claim")?;
                    head.figures.push((claim, rest));
                }
                "ruleset" => head.add_ruleset(&rest, tokens, outside)?,
                "map" if let Some(game) = head.last::<Rewrite>() => game.add_map(&rest)?,
                "map" if let Some(game) = head.last::<Patterns>() => {
                    game.add_map(&rest, &mut tokens.source.meter)?
                }
                "weights" if let Some(game) = head.last::<Rewrite>() => game.set_weights(&rest)?,
                "weights" if let Some(game) = head.last::<Patterns>() => {
                    game.set_weights(&rest, &mut tokens.source.meter)?
                }
                "lemmas" => head.lemmas = lemmas(&rest)?,
                "endless" if head.endless.is_none() => head.endless = Some(rest),
                "family" if rest == "strips" => head.is_strip = true,
                "at" if head.endless.is_some() => head.arena.push(rest),
                "steps" if rest.is_empty() => break,
                _ => reject!("a line of the head cannot start with {} here", excerpt(&keyword)),
            }
        }
        ensure!(!head.claims.is_empty(), "the proof claims nothing");
        head.bytes = tokens.source.meter.bytes().saturating_sub(held);
        Ok(head)
    }

    fn add_ruleset(&mut self, line: &str, tokens: &mut Tokens, outside: FindOutside) -> Checked {
        ensure!(self.rulesets.len() < MOST_RULESETS, "more than {MOST_RULESETS} rulesets");
        let is_new = |label: &str| self.rulesets.iter().all(|ruleset| ruleset.label != label);
        ensure!(is_new(line), "the ruleset {} is defined twice", excerpt(line));
        ensure!(self.ending() != Ending::Goal, "a game with a goal has no sums, negative or misère play");
        let number = self.rulesets.len() + 1;
        let ruleset = match table::define(line, number, &self.position, outside, &mut tokens.source.meter)? {
            Some(ruleset) => ruleset,
            None => with_rules(line, number, tokens)?,
        };
        let agrees = |other: &Ruleset| !other.is_namesake(&ruleset) || other.has_text_of(&ruleset);
        let is_unique = is_new(&ruleset.label) && self.rulesets.iter().all(agrees);
        ensure!(is_unique, "the ruleset {} is defined twice", excerpt(ruleset.shared_name()));
        self.rulesets.push(ruleset);
        Ok(())
    }

    /// The last ruleset, if it is a game on boards of this type.
    fn last<T: Any>(&mut self) -> Option<&mut T> {
        let Kind::Boards(rules) = &mut self.rulesets.last_mut()?.kind else { return None };
        (&mut **rules as &mut dyn Any).downcast_mut()
    }
}

fn not_a_proof(why: String) -> String {
    let is_controller = why.ends_with("`hoa:`") || why.ends_with("`aag`");
    let hint = if is_controller { "; a controller is checked with --game and its game in HOA" } else { "" };
    format!("not a Bouton proof: {why}{hint}")
}

/// A ruleset that the next line defines: by patterns if a size follows its name, and otherwise by plain rewriting.
fn with_rules(line: &str, number: usize, tokens: &mut Tokens) -> Checked<Ruleset> {
    let unknown = |why| format!("{why}: {} is no game that needs no rules", excerpt(line));
    let text = field(tokens, "rules").map_err(|fault| fault.reworded(unknown))?;
    if let Some((name, size)) = line.split_once(' ') {
        return patterns::define(name, size, &text, number, &mut tokens.source.meter);
    }
    let ruleset = rewrite::define(line, &text)?;
    tokens.source.meter.charge(ruleset.bytes)?;
    Ok(ruleset)
}

fn lemmas(names: &str) -> Checked<Vec<Lemma>> {
    let mut lemmas = names.split(' ').map(Lemma::named).collect::<Checked<Vec<_>>>()?;
    lemmas.sort();
    lemmas.dedup();
    Ok(lemmas)
}

/// The first word of the next line, in lower case, and the rest.
fn line(tokens: &mut Tokens) -> Checked<(String, String)> {
    let mut line = tokens.line()?;
    tokens.source.meter.charge(BYTES_A_BYTE.saturating_mul(line.len()).saturating_add(BYTES_A_LINE))?;
    let end = line.find(' ').unwrap_or(line.len());
    let keyword = line[..end].to_ascii_lowercase();
    line.drain(..line.len().min(end + 1));
    Ok((keyword, line))
}

fn field(tokens: &mut Tokens, name: &str) -> Checked<String> {
    let (keyword, rest) = line(tokens)?;
    ensure!(keyword == name, "expected `{name}`, found {}", excerpt(&keyword));
    Ok(rest)
}
