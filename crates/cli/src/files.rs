//! The files that an answer is written to.

use std::path::{Path, PathBuf};

use bouton::{Error, Finding, Format, Labels, Output, View};

use crate::output::note;

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Labels in SVG and TikZ")]
pub struct LabelFlags {
    /// Leave out the lines above the picture
    #[arg(long, alias = "no-captions")]
    no_caption: bool,
    /// Leave out what the colours and marks mean
    #[arg(long)]
    no_key: bool,
    /// Leave out the names of rows, columns and vertices
    #[arg(long)]
    no_coordinates: bool,
}

impl LabelFlags {
    pub fn labels(self) -> Labels {
        Labels::new().caption(!self.no_caption).key(!self.no_key).coordinates(!self.no_coordinates)
    }

    pub fn view(self) -> View {
        View::new().labels(self.labels())
    }
}

/// Files that are known to be writable, each with the format that its name asks for.
pub struct Files(Vec<(PathBuf, Output, Format)>);

impl Files {
    /// Fails before the work if an answer of this kind could not be written to one of them.
    pub fn open<'a, F: Finding>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Files, Error> {
        Files::of(paths, F::FORMATS)
    }

    /// The same for files in one of these formats.
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, formats: &[Format]) -> Result<Files, Error> {
        let mut files = Vec::new();
        for path in paths {
            let (file, format) = Output::with_format(path, formats)?;
            files.push((path.clone(), file, format));
        }
        Ok(Files(files))
    }

    /// Writes each, and then notes what `say` makes of its name and format.
    pub fn write_with(
        &self,
        render: impl Fn(Format) -> Result<String, Error>,
        say: impl Fn(&Path, Format) -> String,
    ) -> Result<(), Error> {
        for (path, file, format) in &self.0 {
            file.write(render(*format)?.as_bytes())?;
            note(&say(path, *format));
        }
        Ok(())
    }

    /// Writes each, and notes that it did.
    pub fn write(&self, found: &impl Finding, labels: LabelFlags) -> Result<(), Error> {
        self.write_with(|format| found.render(format, &labels.view()), wrote)
    }
}

pub fn wrote(path: &Path, _: Format) -> String {
    format!("Wrote {}.", path.display())
}
