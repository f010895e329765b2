//! Kinds of file.

use std::path::Path;

use bouton_core::base::{BadInput, Error};
use itertools::Itertools;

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
    /// A table with one JSON object a line.
    JsonLines,
    /// A strategy as an automaton in the format HOA.
    Hoa,
    /// A strategy as a circuit in the text form of AIGER.
    Aiger,
    /// A figure to play against in a browser, which needs no other file.
    Html,
    /// A sequence as the OEIS takes it: an index and a value on each line.
    BFile,
    /// The variations of a game of Hex, for HexGui.
    Sgf,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("svg", Format::Svg),
    ("tikz", Format::Tikz),
    ("tex", Format::Tex),
    ("dot", Format::Dot),
    ("gv", Format::Dot),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("jsonl", Format::JsonLines),
    ("hoa", Format::Hoa),
    ("ehoa", Format::Hoa),
    ("aag", Format::Aiger),
    ("html", Format::Html),
    ("htm", Format::Html),
    ("txt", Format::BFile),
    ("b", Format::BFile),
    ("sgf", Format::Sgf),
];

impl Format {
    /// The format that a file's extension names, which must be one of `choices`.
    pub fn of_file(path: impl AsRef<Path>, choices: &[Format]) -> Result<Format, Error> {
        let path = path.as_ref();
        let known = EXTENSIONS.iter().filter(|(_, format)| choices.contains(format));
        let named = |(end, _): &&(&str, _)| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        known.clone().find(named).map(|&(_, format)| format).ok_or_else(|| {
            let ends = known.map(|(end, _)| format!(".{end}")).join(", ");
            let mistake = BadInput::new(format!("cannot tell what to write to {}", path.display()));
            mistake.help(format!("end the name in one of {ends}")).into()
        })
    }
}
