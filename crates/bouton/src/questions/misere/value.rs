//! The question "what is it worth under misère play?".

use std::fmt;
use std::time::Duration;

use bouton_core::base::{Budget, Error, Limit, Outcome, Settings};
use bouton_core::game::Term;
use bouton_games::heaps::misere::{Followers, Forms, by_canonical, canonical_step};
use serde::{Serialize, Serializer};

use super::proving::{allow, prove};
use crate::files::json;
use crate::position::{Position, Variables};
use crate::proof::Proof;
use crate::questions::finding::Finding;

/// Asks for the canonical form, the nim value and the genus of an impartial position under misère play.
///
/// ```
/// use bouton::{EvaluateMisere, Settings};
///
/// let value = EvaluateMisere::new(&"kayles 5".parse()?).run(&Settings::new())?;
/// assert_eq!((value.form(), value.nim_value(), value.genus()), ("*[1,2,3,[2,3]]", 1, "4^146"));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EvaluateMisere<'a>(&'a Position);

/// The answer to [`EvaluateMisere`]. It prints as its canonical form.
#[derive(Clone, Debug)]
pub struct MisereValue {
    position: Position,
    form: String,
    nim_value: u32,
    genus: String,
    birthday: u32,
    proof: Option<Proof>,
    nodes: u64,
    time: Duration,
}

impl<'a> EvaluateMisere<'a> {
    /// The question about this position.
    pub fn new(position: &'a Position) -> Self {
        EvaluateMisere(position)
    }

    /// Finds the value and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<MisereValue, Error> {
        settings.run(|budget| self.within(settings, budget))
    }

    pub(crate) fn within(&self, settings: &Settings, budget: &Budget) -> Result<MisereValue, Error> {
        let position = self.0;
        allow(position, "misère value")?;
        let mut followers = Followers::new(budget);
        let sum = followers.add(&position.terms)?;
        let mut forms = Forms::new(budget);
        let each = forms.of_each(&followers)?;
        let form = forms.of_sum(&sum, &each)?;
        let mut value = MisereValue {
            position: position.clone(),
            form: forms.written(form)?,
            nim_value: forms.nim_value(form),
            genus: forms.genus(form),
            birthday: forms.birthday(form),
            proof: None,
            nodes: budget.nodes(),
            time: Duration::ZERO,
        };
        drop(forms);
        let claims = vec![format!("canonical form {}", value.form), format!("genus {}", value.genus)];
        let argue = |search: &mut _| canonical_step(&followers.terms, search).map(by_canonical);
        value.proof = prove(&position.head(true), claims, argue, settings, budget)?;
        value.time = budget.elapsed();
        Ok(value)
    }
}

impl MisereValue {
    /// The canonical form, such as `*2` or `*[1,2,[2,3]]`. Two positions are equal exactly if theirs are the same.
    pub fn form(&self) -> &str {
        &self.form
    }

    /// The size of the Nim heap beside which the starter loses. It is the first exponent of the genus.
    pub fn nim_value(&self) -> u32 {
        self.nim_value
    }

    /// Such as `4^146`: the nim value under normal play, and the misère nim values beside 0, 1, 2, ... heaps of two. The
    /// last two of those repeat.
    pub fn genus(&self) -> &str {
        &self.genus
    }

    /// Who wins under misère play.
    pub fn outcome(&self) -> Outcome {
        if self.nim_value == 0 { Outcome::Previous } else { Outcome::Next }
    }

    /// The length of the longest play in the canonical form.
    pub fn birthday(&self) -> u32 {
        self.birthday
    }

    /// What was worked out in reading the position, and enters the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        self.position.unchecked_operations()
    }

    /// How long finding the value, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl Variables {
    /// Gives a name to a misère value, which then stands for its canonical form. If that is too long to be a
    /// position, the name is left with no value.
    pub fn set_misere(&mut self, name: &str, value: &MisereValue) -> Result<(), Error> {
        let read = value.form.parse::<Position>().map(|position| position.terms);
        let Ok([Term::Form(form)]) = read.as_deref() else {
            self.forget(name);
            return Err(Limit::Length.into());
        };
        let terms = vec![Term::Form(form.clone())];
        self.define(name, terms.clone(), value.form.clone(), terms)
    }
}

impl fmt::Display for MisereValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.form)
    }
}

impl Finding for MisereValue {
    fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct ValueJson<'a> {
    position: String,
    play: &'a str,
    value: &'a str,
    nim_value: u32,
    genus: &'a str,
    outcome: Outcome,
    birthday: u32,
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
}

impl Serialize for MisereValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ValueJson {
            position: format!("{:#}", self.position),
            play: "misere",
            value: &self.form,
            nim_value: self.nim_value,
            genus: &self.genus,
            outcome: self.outcome(),
            birthday: self.birthday,
            unchecked_operations: self.unchecked_operations(),
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
            read: &self.position.readings,
        };
        json.serialize(serializer)
    }
}
