//! What every answer has: its proof, its JSON and its files.

use bouton_core::base::{BadInput, Error};
use serde::Serialize;

use super::arena::{ArenaAnswer, MemoryCensus};
use super::census::PointCensus;
use super::sequence::{Family, Sequence, WythoffTable};
use super::solve::Answer;
use super::strategy::{Strategy, View};
use super::synthesis::Synthesis;
use super::table::ValueTable;
use super::turns::{ComparedTurns, Turns};
use super::values::{Comparison, Inspection, LoopyValue, Valuation};
use crate::files::{Format, json};
use crate::proof::Proof;

/// The answer to any question. It serializes to the fields that the command line prints with `--json`.
///
/// ```
/// use bouton::{Evaluate, Finding, Format, Settings, Solve, View};
///
/// fn picture(found: &impl Finding) -> Result<String, bouton::Error> {
///     assert!(found.proof().is_some() && found.to_json().contains(r#""outcome":"N""#));
///     found.render(Format::Svg, &View::new())
/// }
///
/// let settings = Settings::new();
/// assert!(picture(&Solve::new(&"nim 1 2".parse()?).run(&settings)?)?.contains("Left wins"));
/// assert!(picture(&Evaluate::new(&"{1|-1}".parse()?).run(&settings)?)?.contains("<svg"));
/// # Ok::<(), bouton::Error>(())
/// ```
pub trait Finding: Serialize {
    /// The kinds of file that [`Finding::render`] writes.
    const FORMATS: &[Format] = &[];

    /// The checked proof. There is none if the settings asked for none, or if no one proof covers the answer.
    fn proof(&self) -> Option<&Proof>;

    /// The answer as one JSON object, on one line.
    fn to_json(&self) -> String;

    /// The text of a file. The view says which labels a picture has, and how much of a strategy is drawn.
    fn render(&self, _format: Format, _view: &View) -> Result<String, Error> {
        Err(BadInput::new("this answer has no picture and no table").into())
    }
}

impl Finding for Answer {
    const FORMATS: &[Format] = Answer::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        Answer::proof(self)
    }

    fn to_json(&self) -> String {
        Answer::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        super::solve::picture::render(self, format, view.labels)
    }
}

impl Finding for ArenaAnswer {
    const FORMATS: &[Format] = ArenaAnswer::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        ArenaAnswer::proof(self)
    }

    fn to_json(&self) -> String {
        ArenaAnswer::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        self.render_with(format, false, view)
    }
}

impl Finding for Synthesis {
    const FORMATS: &[Format] = Synthesis::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        Synthesis::proof(self)
    }

    fn to_json(&self) -> String {
        Synthesis::to_json(self)
    }

    fn render(&self, format: Format, _: &View) -> Result<String, Error> {
        Synthesis::render(self, format)
    }
}

impl Finding for Sequence {
    const FORMATS: &[Format] = Sequence::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        Sequence::proof(self)
    }

    fn to_json(&self) -> String {
        Sequence::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        self.render_with(format, view.labels)
    }
}

impl Finding for Family {
    const FORMATS: &[Format] = Family::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        Family::proof(self)
    }

    fn to_json(&self) -> String {
        Family::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        self.render_with(format, view.labels)
    }
}

impl Finding for WythoffTable {
    const FORMATS: &[Format] = WythoffTable::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        WythoffTable::proof(self)
    }

    fn to_json(&self) -> String {
        json::text(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        self.render_with(format, view.labels)
    }
}

/// Its picture is the thermograph.
impl Finding for Valuation {
    const FORMATS: &[Format] = &[Format::Svg, Format::Tikz, Format::Tex];

    fn proof(&self) -> Option<&Proof> {
        Valuation::proof(self)
    }

    fn to_json(&self) -> String {
        Valuation::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        self.picture()?.with(view.labels).render(format)
    }
}

impl Finding for ValueTable {
    const FORMATS: &[Format] = ValueTable::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        ValueTable::proof(self)
    }

    fn to_json(&self) -> String {
        json::text(self)
    }

    fn render(&self, format: Format, _: &View) -> Result<String, Error> {
        ValueTable::render(self, format)
    }
}

impl Finding for LoopyValue {
    fn proof(&self) -> Option<&Proof> {
        LoopyValue::proof(self)
    }

    fn to_json(&self) -> String {
        LoopyValue::to_json(self)
    }
}

impl Finding for Comparison {
    fn proof(&self) -> Option<&Proof> {
        Comparison::proof(self)
    }

    fn to_json(&self) -> String {
        Comparison::to_json(self)
    }
}

impl Finding for Inspection {
    fn proof(&self) -> Option<&Proof> {
        Inspection::proof(self)
    }

    fn to_json(&self) -> String {
        Inspection::to_json(self)
    }
}

impl Finding for Strategy {
    const FORMATS: &[Format] = Strategy::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        self.answer().proof()
    }

    fn to_json(&self) -> String {
        Strategy::to_json(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        Strategy::render(self, format, view)
    }
}

impl Finding for Turns {
    const FORMATS: &[Format] = Turns::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        self.answer().proof()
    }

    fn to_json(&self) -> String {
        json::text(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        Turns::render_with(std::slice::from_ref(self), format, view.labels)
    }
}

impl Finding for ComparedTurns {
    const FORMATS: &[Format] = Turns::FORMATS;

    fn proof(&self) -> Option<&Proof> {
        match &self.0[..] {
            [only] => only.proof(),
            _ => None,
        }
    }

    fn to_json(&self) -> String {
        json::text(self)
    }

    fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        Turns::render_with(&self.0, format, view.labels)
    }
}

impl Finding for PointCensus {
    fn proof(&self) -> Option<&Proof> {
        None
    }

    fn to_json(&self) -> String {
        PointCensus::to_json(self)
    }
}

impl Finding for MemoryCensus {
    fn proof(&self) -> Option<&Proof> {
        None
    }

    fn to_json(&self) -> String {
        MemoryCensus::to_json(self)
    }
}
