//! The files that an answer is written to.

use std::path::{Path, PathBuf};

use bouton::{Error, Finding, Format, Output, View};

use crate::output::note;

/// Files that are known to be writable, each with the format that its name asks for.
pub struct Files(Vec<(PathBuf, Output, Format)>);

impl Files {
    /// Fails before the work if an answer of this kind could not be written to one of them.
    pub fn open<'a, F: Finding>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Files, Error> {
        let mut files = Vec::new();
        for path in paths {
            let (file, format) = Output::with_format(path, F::FORMATS)?;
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
    pub fn write(&self, found: &impl Finding) -> Result<(), Error> {
        self.write_with(|format| found.render(format, &View::new()), wrote)
    }
}

pub fn wrote(path: &Path, _: Format) -> String {
    format!("Wrote {}.", path.display())
}
