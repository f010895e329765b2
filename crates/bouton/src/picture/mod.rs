//! Drawing. Each picture of a position is made from the `Diagram` of each term: as text for a terminal, as a panel for
//! the page, or as a `Scene`, which SVG and TikZ both render.

pub(crate) mod chart;
pub(crate) mod escape;
mod hexagons;
pub(crate) mod panel;
mod plot;
mod scene;
mod sketch;
pub(crate) mod springs;
mod squares;
mod svg;
pub(crate) mod terminal;
pub(crate) mod thermograph;
mod tikz;

use bouton_core::base::{BadInput, Error, abridged};
use bouton_core::diagram::Diagram;
use bouton_core::game::Term;

use crate::files::Format;
use crate::position::Position;
pub(crate) use hexagons::{Hexagons, Openings};
pub(crate) use scene::{Anchor, Scene, Style};
pub(crate) use sketch::Sketch;
pub(crate) use squares::{GoodMoves, Squares};

impl Position {
    /// A picture of the position, as the text of a file: SVG, a TikZ picture or a TeX document.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let mut scene = Scene::new(abridged(&self.to_string(), 64));
        let corner = (Scene::MARGIN, Scene::MARGIN);
        match self.lone_diagram().filter(|_| !self.terms[0].is_negated()) {
            Some(Diagram::Chart(chart)) => drop(chart::draw(&chart, &mut scene, corner)?),
            Some(Diagram::Hexagons(grid, marks, rims)) => {
                Hexagons { grid, marks: &marks, rims: &rims }.draw(&mut scene, corner)
            }
            _ => Sketch::new(self).draw(&mut scene, corner),
        }
        scene.render(format)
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
