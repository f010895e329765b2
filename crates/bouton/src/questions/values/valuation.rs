//! A value, the figures that follow from it, and the proof.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::figures;
use crate::files::{Format, json};
use crate::picture;
use crate::position::Expression;
use crate::position::Variables;
use crate::proof::Proof;
use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Error, Limit, Limited, Outcome, Player};
use bouton_core::game::Term;
use bouton_core::value::{Algebra, Corner, Dyadic, Form, Style, Thermograph, Value, Writer};

/// The answer to [`Evaluate`](crate::questions::values::Evaluate). It prints as the value, in CGSuite's short notation.
///
/// The proof covers the value, that its form is canonical, and the figures that [`Valuation::is_proved`] says it does.
#[derive(Clone, Debug)]
pub struct Valuation {
    pub(crate) expression: String,
    pub(crate) readings: Vec<String>,
    pub(crate) operations: Vec<&'static str>,
    pub(crate) terms: Vec<Term>,
    pub(crate) form: Form,
    pub(crate) short: String,
    pub(crate) explicit: String,
    pub(crate) tex: String,
    pub(crate) outcome: Outcome,
    pub(crate) mean: Option<String>,
    pub(crate) temperature: Option<String>,
    pub(crate) thermograph: Option<Thermograph>,
    pub(crate) details: Option<Details>,
    pub(crate) explanation: Option<Vec<String>>,
    pub(crate) proof: Option<Proof>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

/// More figures of a value, each in the short notation.
#[derive(Clone, Debug)]
pub struct Details {
    stops: [String; 2],
    birthday: String,
    atomic_weight: Option<String>,
    /// What a proof can say of that. It cannot show that an infinitesimal has none.
    weight_in_proof: Option<String>,
    incentives: Vec<String>,
    reduced: String,
}

impl Details {
    pub(crate) fn new(value: Value, algebra: &mut Algebra) -> Limited<Details> {
        let stops = [Left, Right].map(|starter| algebra.stop(value, starter).to_string());
        let birthday = algebra.birthday(value)?.to_string();
        let weight = algebra.atomic_weight(value)?;
        let incentives = algebra.incentives(value, &Player::BOTH)?;
        let reduced = algebra.reduced(value)?;
        let is_infinitesimal = Player::BOTH.map(|starter| algebra.stop(value, starter)) == [Dyadic::ZERO; 2];
        let mut writer = Writer::new(algebra);
        let weight_in_proof = match weight {
            Some(weight) => Some(writer.form(weight)?.to_string()),
            None => (!is_infinitesimal).then(|| "none".into()),
        };
        let incentives = writer.sorted(incentives)?;
        let mut write = |value| writer.short(value, Style::Text);
        Ok(Details {
            stops,
            birthday,
            weight_in_proof,
            atomic_weight: weight.map(&mut write).transpose()?,
            incentives: incentives.into_iter().map(&mut write).collect::<Limited<_>>()?,
            reduced: write(reduced)?,
        })
    }

    /// The number that best play reaches when this player starts.
    pub fn stop(&self, starter: Player) -> &str {
        &self.stops[starter as usize]
    }

    /// The day on which the value is born.
    pub fn birthday(&self) -> &str {
        &self.birthday
    }

    /// The atomic weight, if there is one.
    pub fn atomic_weight(&self) -> Option<&str> {
        self.atomic_weight.as_deref()
    }

    /// The incentives of both players, leaving out any that is less than another.
    pub fn incentives(&self) -> &[String] {
        &self.incentives
    }

    /// The simplest game that differs from the value by an infinitesimal.
    pub fn reduced_canonical_form(&self) -> &str {
        &self.reduced
    }
}

/// A figure may need finer or larger numbers than the value does, which is no reason to withhold the value.
fn if_it_fits<T>(figure: Limited<T>) -> Limited<Option<T>> {
    if matches!(figure, Err(Limit::Number)) { Ok(None) } else { figure.map(Some) }
}

impl Valuation {
    pub(crate) fn new(
        expression: &Expression,
        operations: Vec<&'static str>,
        value: Value,
        algebra: &mut Algebra,
    ) -> Limited<Valuation> {
        let outcome = figures::outcome(value, algebra)?;
        let mean = if_it_fits(algebra.mast(value))?.map(|(mean, _)| mean.to_string());
        let temperature = if_it_fits(algebra.temperature(value))?.map(|tax| tax.to_string());
        let mut writer = Writer::new(algebra);
        Ok(Valuation {
            expression: expression.to_string(),
            readings: expression.readings().into(),
            operations,
            terms: Vec::new(),
            form: writer.form(value)?,
            short: writer.short(value, Style::Text)?,
            explicit: writer.explicit(value)?,
            tex: writer.short(value, Style::Tex)?,
            outcome,
            mean,
            temperature,
            thermograph: if_it_fits(writer.algebra.thermograph(value))?,
            details: None,
            explanation: None,
            proof: None,
            nodes: 0,
            time: Duration::ZERO,
        })
    }

    /// The figures that it shows and that a proof can cover, in the words of a head.
    pub(crate) fn figures(&self) -> Vec<String> {
        let mut lines = vec!["canonical".into(), format!("outcome {}", self.outcome)];
        lines.extend(self.mean().map(|mean| format!("mean {mean}")));
        lines.extend(self.temperature().map(|tax| format!("temperature {tax}")));
        lines.extend(self.thermograph.iter().flat_map(figures::walls));
        if let Some(details) = &self.details {
            lines.extend(Player::BOTH.map(|starter| format!("{starter}-stop {}", details.stop(starter))));
            lines.push(format!("birthday {}", details.birthday));
            lines.extend(details.weight_in_proof.iter().map(|weight| format!("atomic-weight {weight}")));
        }
        lines
    }

    /// Whether the proof covers the figure with this name in the JSON, such as `temperature` or `atomic_weight`.
    pub fn is_proved(&self, field: &str) -> bool {
        let Some(report) = self.proof().map(Proof::report) else { return false };
        let name = if field == "thermograph" { "left-wall".into() } else { field.replace(['_', ' '], "-") };
        report.figures(report.claims().len() - 1).any(|figure| figure.split(' ').next() == Some(&name))
    }

    /// Gives the valuation its proof, unless the checker reported another value or other figures.
    pub(crate) fn proved_by(self, proof: Option<Proof>) -> Result<Valuation, Error> {
        if let Some(proof) = &proof {
            let reported = proof.report().claims().last().map(String::as_str);
            crate::proof::agree(Some(&format!("value {}", self.form)), reported)?;
            let reported: Vec<&str> = proof.report().figures(proof.report().claims().len() - 1).collect();
            crate::proof::agree(Some(&self.figures().join(", ")), Some(&reported.join(", ")))?;
        }
        Ok(Valuation { proof, ..self })
    }

    /// The canonical form in braces with one bar each, where only numbers and nimbers are abbreviated.
    ///
    /// Where spelling them out would be far too long, as in `1*1000` or `^1000`, other atoms stay short too.
    pub fn explicit(&self) -> &str {
        &self.explicit
    }

    /// The value as TeX for maths mode, with the package `amsmath`.
    pub fn tex(&self) -> &str {
        &self.tex
    }

    /// The player's options in the canonical form, each as an expression.
    pub fn options(&self, player: Player) -> Result<Vec<String>, Error> {
        Ok(self.form.options(player)?.iter().map(Form::to_string).collect())
    }

    /// The outcome class.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The mean, such as `3/4`; none if it passes the limit on numbers.
    pub fn mean(&self) -> Option<&str> {
        self.mean.as_deref()
    }

    /// The temperature. That of a number with denominator d is -1/d. None if it passes the limit on numbers.
    pub fn temperature(&self) -> Option<&str> {
        self.temperature.as_deref()
    }

    /// The thermograph, as the text of a file: SVG, a TikZ picture or a TeX document.
    pub fn thermograph(&self, format: Format) -> Result<String, Error> {
        self.picture()?.render(format)
    }

    pub(crate) fn picture(&self) -> Limited<picture::Scene> {
        picture::thermograph::draw(self.thermograph.as_ref().ok_or(Limit::Number)?, &self.short)
    }

    /// More figures, if they were asked for.
    pub fn details(&self) -> Option<&Details> {
        self.details.as_ref()
    }

    /// How the options become the canonical form, line by line, if that was asked for.
    pub fn explanation(&self) -> Option<&[String]> {
        self.explanation.as_deref()
    }

    /// The operations in the expression, such as `Companion`, whose results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof. Without one, the value rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many positions were evaluated or searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long evaluating, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The valuation as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.short)
    }
}

impl Variables {
    /// Gives a name to a value. A name is a word of letters, digits and `_` that means nothing else.
    pub fn set(&mut self, name: &str, value: &Valuation) -> Result<(), Error> {
        self.define(name, vec![Term::Form(value.form.clone())], value.to_string(), value.terms.clone())
    }
}

#[derive(Serialize)]
struct ValuationJson<'a> {
    position: &'a str,
    value: &'a str,
    explicit: &'a str,
    tex: &'a str,
    outcome: Outcome,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
    temperature: Option<&'a str>,
    mean: Option<&'a str>,
    #[serde(flatten)]
    details: Option<DetailsJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a [String]>,
    proved: Vec<&'a str>,
    derived: Vec<&'a str>,
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct DetailsJson<'a> {
    left_stop: &'a str,
    right_stop: &'a str,
    birthday: Option<serde_json::Number>,
    atomic_weight: Option<&'a str>,
    incentives: &'a [String],
    reduced_canonical_form: &'a str,
    thermograph: Option<WallsJson>,
}

/// The fields of `DetailsJson`.
const DETAILS: [&str; 7] = [
    "left_stop",
    "right_stop",
    "birthday",
    "atomic_weight",
    "incentives",
    "reduced_canonical_form",
    "thermograph",
];

/// The corners of each wall, as a tax and a score.
#[derive(Serialize)]
struct WallsJson {
    left: Vec<[String; 2]>,
    right: Vec<[String; 2]>,
}

impl Details {
    fn json(&self, thermograph: Option<&Thermograph>) -> DetailsJson<'_> {
        let wall = |corners: &[Corner]| {
            corners.iter().map(|corner| [corner.tax.to_string(), corner.score.to_string()]).collect()
        };
        DetailsJson {
            left_stop: self.stop(Left),
            right_stop: self.stop(Right),
            birthday: self.birthday.parse().ok(),
            atomic_weight: self.atomic_weight(),
            incentives: &self.incentives,
            reduced_canonical_form: &self.reduced,
            thermograph: thermograph
                .map(|Thermograph([left, right])| WallsJson { left: wall(left), right: wall(right) }),
        }
    }
}

impl Serialize for Valuation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = vec!["outcome", "temperature", "mean"];
        if self.details.is_some() {
            fields.extend(DETAILS);
        }
        if self.explanation.is_some() {
            fields.push("explanation");
        }
        let (proved, derived) = fields.into_iter().partition(|field| self.is_proved(field));
        let json = ValuationJson {
            position: &self.expression,
            value: &self.short,
            explicit: &self.explicit,
            tex: &self.tex,
            outcome: self.outcome,
            read: &self.readings,
            temperature: self.temperature(),
            mean: self.mean(),
            details: self.details().map(|details| details.json(self.thermograph.as_ref())),
            explanation: self.explanation(),
            proved,
            derived,
            unchecked_operations: &self.operations,
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}
