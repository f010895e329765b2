//! The value of a game in which play can repeat, and its proof.

use std::fmt;
use std::time::Duration;

use bouton_core::base::{Error, Limited, Outcome, Player};
use bouton_core::game::Term;
use serde::{Serialize, Serializer};

use super::prover::Prover;
use crate::files::json;
use crate::loopy::{self, Notation, Smith, Stopper};
use crate::position::{Expression, Variables};
use crate::proof::Proof;

/// What has been claimed of a position. It has sides or a value of Smith's, and may have both.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub sides: Option<[Stopper; 2]>,
    pub smith: Option<Smith>,
    /// When Left starts, and when Right does.
    pub winners: [Option<Player>; 2],
}

/// The answer to [`EvaluateLoopy`](super::EvaluateLoopy). It prints as CGSuite writes it: a stopper, or `S & T` for an
/// onside and an offside. An impartial game whose sides were not found prints as Smith's value.
///
/// The proof covers the sides, Smith's value and who wins. That the forms are the simplest is not checked, nor are the
/// stops.
#[derive(Clone, Debug)]
pub struct LoopyValue {
    pub(super) expression: String,
    pub(super) readings: Vec<String>,
    pub(super) operations: Vec<&'static str>,
    pub(super) found: Found,
    /// A small sum that equals it.
    pub(super) terms: Vec<Term>,
    pub(super) short: Spelling,
    pub(super) explicit: Spelling,
    pub(super) tex: Spelling,
    pub(super) stops: Option<[String; 2]>,
    pub(super) proof: Option<Proof>,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

/// The value in one notation, and its sides.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    whole: String,
    sides: Option<[String; 2]>,
}

impl Spelling {
    fn new(found: &Found, notation: Notation, prover: &mut Prover) -> Limited<Spelling> {
        let is_tex = notation == Notation::Tex;
        let Some(sides) = &found.sides else {
            let smith = found.smith.iter().map(Smith::to_string).collect::<String>();
            let whole = if is_tex { smith.replace("inf", "\\infty") } else { smith };
            return Ok(Spelling { whole, sides: None });
        };
        let [onside, offside] =
            sides.each_ref().map(|side| loopy::write(side, notation, &mut prover.algebra, &mut prover.meter));
        let sides = [onside?, offside?];
        let whole = match sides.each_ref().map(String::as_str) {
            [onside, offside] if onside == offside => onside.into(),
            ["on", "off"] => "dud".into(),
            ["\\mathbf{on}", "\\mathbf{off}"] => "\\mathbf{dud}".into(),
            _ => sides.join(if is_tex { "\\mathbin{\\&}" } else { " & " }),
        };
        Ok(Spelling { whole, sides: Some(sides) })
    }
}

impl Found {
    fn stopper(&self) -> Option<&Stopper> {
        self.sides.as_ref().filter(|[onside, offside]| onside == offside).map(|[onside, _]| onside)
    }
}

impl LoopyValue {
    pub(super) fn new(
        expression: &Expression,
        sum: &[Term],
        found: Found,
        prover: &mut Prover,
    ) -> Limited<LoopyValue> {
        let mut stops = None;
        if let Some(stopper) = found.stopper() {
            let [left, right] = Player::BOTH.map(|starter| {
                let stop = stopper.stop(starter, &mut prover.algebra, &mut prover.meter)?;
                loopy::write(&stop, Notation::Short, &mut prover.algebra, &mut prover.meter)
            });
            stops = Some([left?, right?]);
        }
        Ok(LoopyValue {
            expression: expression.to_string(),
            readings: expression.readings().into(),
            operations: prover.operations.clone(),
            terms: match &found.sides {
                Some(sides) => vec![Stopper::with_sides(sides)?],
                None => sum.to_vec(),
            },
            short: Spelling::new(&found, Notation::Short, prover)?,
            explicit: Spelling::new(&found, Notation::Explicit, prover)?,
            tex: Spelling::new(&found, Notation::Tex, prover)?,
            found,
            stops,
            proof: None,
            nodes: 0,
            time: Duration::ZERO,
        })
    }

    /// The canonical stopper that the game equals if endless play is Left's.
    pub fn onside(&self) -> Option<&str> {
        self.short.sides.as_ref().map(|sides| sides[0].as_str())
    }

    /// The canonical stopper that the game equals if endless play is Right's.
    pub fn offside(&self) -> Option<&str> {
        self.short.sides.as_ref().map(|sides| sides[1].as_str())
    }

    /// Whether the game equals a stopper, so that its sides are one.
    pub fn is_stopper(&self) -> bool {
        self.found.stopper().is_some()
    }

    /// Whether the game equals one with no cycle. [`Evaluate`](crate::Evaluate) then takes what this prints.
    pub fn is_short(&self) -> bool {
        self.found.stopper().is_some_and(|stopper| stopper.form.is_some())
    }

    /// Smith's value, if the players have the same moves throughout.
    pub fn smith(&self) -> Option<&Smith> {
        self.found.smith.as_ref()
    }

    /// Who wins when this player starts; none for a draw.
    pub fn winner(&self, starter: Player) -> Option<Player> {
        self.found.winners[starter as usize]
    }

    /// The outcome class, if no start is drawn.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::of(self.winner(Player::Left)?, self.winner(Player::Right)?))
    }

    /// Where best play in a stopper stops when this player starts: a number, perhaps `over` or `under`, `on` or `off`.
    pub fn stop(&self, starter: Player) -> Option<&str> {
        self.stops.as_ref().map(|stops| stops[starter as usize].as_str())
    }

    /// The player's options in the canonical form of a stopper, each as an expression.
    pub fn options(&self, player: Player) -> Option<Vec<String>> {
        let list = &self.found.stopper()?.list;
        let option = |&option: &u32| match list.atom(option as usize) {
            Some(atom) => atom.to_string(),
            None => format!("(loopy-graph {} {})", list.text(), list.name_of(option as usize)),
        };
        Some(list.positions()[0][player as usize].iter().map(option).collect())
    }

    /// The value in braces with one bar each and a name on every cycle, where only numbers and nimbers are abbreviated.
    pub fn explicit(&self) -> &str {
        &self.explicit.whole
    }

    /// The value as TeX for maths mode, with the package `amsmath`.
    pub fn tex(&self) -> &str {
        &self.tex.whole
    }

    /// The operations in the expression whose results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof. Without one, the value rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many positions were listed.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long evaluating, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The value as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl fmt::Display for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.short.whole)
    }
}

impl Variables {
    /// Gives a name to a loopy value, as [`Variables::set`] does to a short one.
    pub fn set_loopy(&mut self, name: &str, value: &LoopyValue) -> Result<(), Error> {
        self.define(name, value.terms.clone(), value.to_string(), value.terms.clone())
    }
}

#[derive(Serialize)]
struct LoopyValueJson<'a> {
    position: &'a str,
    value: &'a str,
    explicit: &'a str,
    tex: &'a str,
    onside: Option<&'a str>,
    offside: Option<&'a str>,
    smith: Option<String>,
    outcome: Option<Outcome>,
    left_first: WinnerJson,
    right_first: WinnerJson,
    left_stop: Option<&'a str>,
    right_stop: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
    derived: [&'a str; 2],
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct WinnerJson {
    winner: &'static str,
}

impl Serialize for LoopyValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [left_first, right_first] =
            self.found.winners.map(|winner| WinnerJson { winner: Player::or_draw(winner) });
        let json = LoopyValueJson {
            position: &self.expression,
            value: &self.short.whole,
            explicit: self.explicit(),
            tex: self.tex(),
            onside: self.onside(),
            offside: self.offside(),
            smith: self.smith().map(Smith::to_string),
            outcome: self.outcome(),
            left_first,
            right_first,
            left_stop: self.stop(Player::Left),
            right_stop: self.stop(Player::Right),
            read: &self.readings,
            derived: ["left_stop", "right_stop"],
            unchecked_operations: &self.operations,
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}
