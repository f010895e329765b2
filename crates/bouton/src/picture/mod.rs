//! Drawing. Each picture of a position is made from the `Diagram` of each term: as text for a terminal, as a panel for
//! the page, or as a `Scene`, which SVG and TikZ both render.

pub(crate) mod chart;
pub(crate) mod escape;
mod hexagons;
pub(crate) mod layout;
pub(crate) mod panel;
mod plot;
pub(crate) mod portrait;
mod scene;
mod sketch;
mod squares;
mod svg;
pub(crate) mod terminal;
pub(crate) mod thermograph;
mod tikz;
mod view;

use bouton_core::base::{BadInput, Error};
use bouton_core::diagram::Diagram;
use bouton_core::game::Term;

use crate::files::Format;
use crate::position::Position;
pub(crate) use hexagons::{Hexagons, Openings};
pub use scene::Labels;
pub(crate) use scene::{Anchor, Layer, Scene, Style};
pub(crate) use sketch::Sketch;
pub(crate) use squares::{GoodMoves, Squares};
pub use view::View;

impl Position {
    /// The kinds of file that a position is drawn as.
    pub const FORMATS: &[Format] = &[Format::Svg, Format::Tikz, Format::Tex];

    /// A bare picture of the position, as the text of a file: SVG, a TikZ picture or a TeX document. Nothing is solved.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        self.render_with(format, Labels::new())
    }

    /// The same, perhaps with no coordinates. It never has a caption or a key.
    ///
    /// ```
    /// use bouton::{Format, Labels, Position};
    ///
    /// let position: Position = "domineering 2x3".parse()?;
    /// assert!(position.render(Format::Svg)?.contains("<text"));
    /// assert!(!position.render_with(Format::Svg, Labels::new().coordinates(false))?.contains("<text"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn render_with(&self, format: Format, labels: Labels) -> Result<String, Error> {
        portrait::draw(self)?.with(labels.key(false)).render(format)
    }

    /// The diagram of a position that is one game, which may then be drawn in full.
    pub(crate) fn lone_diagram(&self) -> Option<Diagram<'_>> {
        let [Term::Game { rules, state, .. }] = &self.terms[..] else { return None };
        Some(rules.diagram(state))
    }
}

impl Scene {
    /// The text of the file.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Svg => Ok(svg::render(self)),
            Format::Tikz => Ok(tikz::picture(self)),
            Format::Tex => Ok(tikz::document(self)),
            _ => Err(BadInput::new("this picture can be written only as SVG or TikZ").into()),
        }
    }
}
