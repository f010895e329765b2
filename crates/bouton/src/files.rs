//! Reading the text files that users name, and writing results whole or not at all.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Format;
use crate::error::{BadInput, Error, Limit};

thread_local! {
    /// While a stranger's position is read, the name and the text of the one file that there is.
    static ONLY: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

/// Does `work` with no file to read but this one, which is held in memory.
pub(crate) fn with_only<T>(name: &str, text: &str, work: impl FnOnce() -> T) -> T {
    let before = ONLY.replace(Some((name.into(), text.into())));
    let result = work();
    ONLY.set(before);
    result
}

/// The text that stands in for a file, or the refusal, if files are out of bounds.
fn stand_in(path: &Path) -> Option<io::Result<String>> {
    ONLY.with_borrow(|only| {
        let (name, text) = only.as_ref()?;
        let refusal = || io::Error::other(format!("the page reads no files; its own rules are `@{name}`"));
        Some(if path == Path::new(name) { decode(text.as_bytes(), 1) } else { Err(refusal()) })
    })
}

pub(crate) fn exists(path: &str) -> bool {
    stand_in(path.as_ref()).map_or_else(|| Path::new(path).is_file(), |text| text.is_ok())
}

/// A small text file, however it was saved: UTF-8 or UTF-16, with any line ends.
pub(crate) fn read_text(path: &str) -> io::Result<String> {
    read_up_to(path.as_ref(), 1)
}

/// The same for a file that may hold many positions.
pub(crate) fn read_large_text(path: &Path) -> io::Result<String> {
    read_up_to(path, 64)
}

/// The same for a file that may hold a graph of millions of edges. `-` is standard input.
pub(crate) fn read_graph_text(path: &str) -> io::Result<String> {
    if path == "-" {
        stand_in(path.as_ref()).unwrap_or_else(|| decode(io::stdin(), 256))
    } else {
        read_up_to(path.as_ref(), 256)
    }
}

fn read_up_to(path: &Path, mebibytes: u64) -> io::Result<String> {
    stand_in(path).unwrap_or_else(|| decode(File::open(path)?, mebibytes))
}

pub(crate) fn decode(input: impl Read, mebibytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    input.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(io::Error::other(format!("it is larger than the limit of {mebibytes} MiB")));
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => {
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
        }
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// The lines that hold something, trimmed and without their `//` comments.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(|line| line.split("//").next().unwrap_or_default().trim())
        .filter(|line| !line.is_empty())
}

/// A file to be written whole or not at all.
#[derive(Debug)]
pub struct Output(PathBuf);

impl Output {
    /// Makes sure that the file can be written, so that long work is not lost at its end. It leaves no trace.
    pub fn new(path: impl AsRef<Path>) -> Result<Output, Error> {
        let output = Output(fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into()));
        if output.0.is_dir() || output.0.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(output.failure(io::Error::other("it is a folder")));
        }
        if !output.is_device() {
            output.draft().map_err(|error| output.failure(error))?;
        }
        Ok(output)
    }

    /// As `new`, with the format that the file's extension names, which must be one of `choices`.
    pub fn with_format(path: impl AsRef<Path>, choices: &[Format]) -> Result<(Output, Format), Error> {
        let format = Format::of_file(&path, choices)?;
        Ok((Output::new(path)?, format))
    }

    /// Replaces the file with `bytes`. On failure, what it held before is untouched.
    pub fn write(&self, mut bytes: &[u8]) -> Result<(), Error> {
        self.copy(&mut bytes)
    }

    pub(crate) fn copy(&self, bytes: &mut dyn Read) -> Result<(), Error> {
        let mut write = || {
            if self.is_device() {
                return io::copy(bytes, &mut File::create(&self.0)?).map(drop);
            }
            let draft = self.draft()?;
            io::copy(bytes, &mut draft.as_file())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| self.failure(error))
    }

    /// A pipe or a device such as `/dev/null` must be written to, not replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.0).is_ok_and(|found| !found.is_file())
    }

    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder =
            self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))
    }

    pub(crate) fn failure(&self, error: io::Error) -> Error {
        write_failure(&self.0, error)
    }
}

/// How the name of a file starts until it is whole.
pub(crate) const DRAFT_PREFIX: &str = ".bouton-";

pub(crate) fn write_failure(path: &Path, error: io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => Limit::Disk.into(),
        _ => BadInput::new(format!("cannot write {}: {error}", path.display())).into(),
    }
}
