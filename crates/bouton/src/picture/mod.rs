//! Pictures and tables as files. A picture is drawn once as a `Scene`, which SVG and TikZ both render.

pub(crate) mod answer;
mod chart;
pub(crate) mod escape;
mod plot;
mod scene;
mod sketch;
pub(crate) mod springs;
mod svg;
pub(crate) mod thermograph;
mod tikz;

use std::path::Path;

use itertools::Itertools;

use crate::error::{BadInput, Error};
pub(crate) use chart::{Chart, Look, Plane};
pub(crate) use plot::Plot;
pub(crate) use scene::{Anchor, Colour, Point, Scene, Style};
pub(crate) use sketch::Sketch;

/// A kind of file for a picture or a table.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Format {
    /// A picture for a browser.
    Svg,
    /// A `tikzpicture`, to `\input` in a paper.
    Tikz,
    /// A LaTeX document that holds only the `tikzpicture`.
    Tex,
    /// A graph for Graphviz to lay out.
    Dot,
    /// A table with a line of headings.
    Csv,
    /// A table as one JSON object.
    Json,
    /// A figure to play against in a browser, which needs no other file.
    Html,
    /// A sequence as the OEIS takes it: an index and a value on each line.
    BFile,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("svg", Format::Svg),
    ("tikz", Format::Tikz),
    ("tex", Format::Tex),
    ("dot", Format::Dot),
    ("gv", Format::Dot),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("html", Format::Html),
    ("htm", Format::Html),
    ("txt", Format::BFile),
    ("b", Format::BFile),
];

impl Format {
    /// The format that a file's extension names, which must be one of `choices`.
    pub fn of_file(path: impl AsRef<Path>, choices: &[Format]) -> Result<Format, Error> {
        let (path, known) = (path.as_ref(), EXTENSIONS.iter().filter(|(_, format)| choices.contains(format)));
        let named = |(end, _): &&(&str, _)| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        known.clone().find(named).map(|&(_, format)| format).ok_or_else(|| {
            let ends = known.map(|(end, _)| format!(".{end}")).join(", ");
            let mistake = BadInput::new(format!("cannot tell what to write to {}", path.display()));
            mistake.help(format!("end the name in one of {ends}")).into()
        })
    }
}

/// A text of at most `most` characters, for a label.
pub(crate) fn abridged(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    text.chars().take(if cut { most - 2 } else { most }).chain(if cut { ".." } else { "" }.chars()).collect()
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
