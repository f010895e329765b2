//! `bouton draw`.

use std::path::PathBuf;

use bouton::{Format, Position};
use serde_json::json;

use crate::files::{Files, LabelFlags, wrote};
use crate::output::{Failure, print};
use crate::work::Limits;
use crate::{arguments, overwrite};

#[derive(clap::Args)]
#[command(after_help = arguments::POSITION_HELP)]
pub struct Arguments {
    /// The position; several words are joined by spaces
    #[arg(required = true)]
    position: Vec<String>,
    /// Write it to this file: .svg, .tikz (a picture to \input) or .tex (a document); may be repeated. With none, the
    /// position is drawn as text
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    labels: LabelFlags,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.limits.start();
        let (position, inputs) = arguments::position_and_files(&self.position)?;
        overwrite::refuse(&inputs, &self.output.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        let render = |format: Format| position.render_with(format, self.labels.labels());
        Files::of(&self.output, Position::FORMATS)?.write_with(render, wrote)?;
        if json {
            let files: Vec<_> = self.output.iter().map(|path| path.to_string_lossy()).collect();
            let object =
                json!({ "position": position.to_string(), "diagram": position.diagram(), "files": files });
            return print(&object.to_string());
        }
        if self.output.is_empty() { print(position.diagram().trim_end()) } else { Ok(()) }
    }
}
