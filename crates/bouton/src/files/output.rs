//! Writing results whole or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::files::Format;
use bouton_core::base::{BadInput, Error, Limit};

/// How the name of a file starts until it is whole.
pub(crate) const DRAFT_PREFIX: &str = ".bouton-";

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// A file to be written whole or not at all. One that is replaced keeps its permissions. A pipe, a device or an open
/// descriptor such as `/dev/stdout` is written to, and keeps what it holds.
#[derive(Debug)]
pub struct Output(PathBuf);

impl Output {
    /// Makes sure that the file can be written, so that long work is not lost at its end. It leaves no trace.
    pub fn new(path: impl AsRef<Path>) -> Result<Output, Error> {
        let path = path.as_ref();
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(write_failure(path, io::Error::other("it is a folder")));
        }
        let output = Output(destination(path));
        if !output.is_stream() {
            output.draft().map_err(|error| write_failure(path, error))?;
        }
        Ok(output)
    }

    /// As `new`, with the format that the file's extension names, which must be one of `choices`.
    pub fn with_format(path: impl AsRef<Path>, choices: &[Format]) -> Result<(Output, Format), Error> {
        let format = Format::of_file(&path, choices)?;
        Ok((Output::new(path)?, format))
    }

    /// Whether writing would replace the file at `path`, by whatever spelling or link. Neither need exist yet.
    pub fn replaces(&self, path: impl AsRef<Path>) -> bool {
        !self.is_stream() && (self.0 == destination(path.as_ref()) || is_same_file(&self.0, path.as_ref()))
    }

    /// Replaces the file with `bytes`. On failure, what it held before is untouched.
    pub fn write(&self, mut bytes: &[u8]) -> Result<(), Error> {
        self.copy(&mut bytes)
    }

    /// Removes the half-written files and the temporary folders of all work that is under way. It is for a process
    /// that is about to exit without waiting for that work, and no more can be made after it.
    pub fn abandon_all() {
        let paths = temporary_paths();
        for path in paths.iter() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
        std::mem::forget(paths);
    }

    pub(crate) fn copy(&self, bytes: &mut dyn Read) -> Result<(), Error> {
        let written = if self.is_stream() { self.append(bytes) } else { self.replace(bytes) };
        written.map_err(|error| self.failure(error))
    }

    fn append(&self, bytes: &mut dyn Read) -> io::Result<()> {
        // Opened anew, these two would get offsets of their own, and what is printed next would overwrite the bytes.
        let mut stream: Box<dyn Write> = match descriptor(&self.0) {
            Some(1) => Box::new(io::stdout().lock()),
            Some(2) => Box::new(io::stderr().lock()),
            _ => Box::new(OpenOptions::new().append(true).open(&self.0)?),
        };
        io::copy(bytes, &mut stream)?;
        stream.flush()
    }

    fn replace(&self, bytes: &mut dyn Read) -> io::Result<()> {
        let (draft, _listed) = self.draft()?;
        io::copy(bytes, &mut draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.0).map(drop).map_err(|failure| failure.error)
    }

    fn is_stream(&self) -> bool {
        descriptor(&self.0).is_some() || fs::metadata(&self.0).is_ok_and(|found| !found.is_file())
    }

    fn draft(&self) -> io::Result<(tempfile::NamedTempFile, Temporary)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX);
        // A rename needs no right to the old file, so that is asked for here.
        let old = match OpenOptions::new().write(true).open(&self.0) {
            Ok(old) => Some(old.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // The builder's own files are private from the start.
        let make = || match old {
            Some(_) => builder.tempfile_in(folder_of(&self.0)),
            None => builder.make_in(folder_of(&self.0), |path| File::create_new(path)),
        };
        let (draft, listed) = Temporary::list(make)?;
        if let Some(old) = &old {
            copy_permissions(old, draft.as_file());
        }
        Ok((draft, listed))
    }

    pub(crate) fn failure(&self, error: io::Error) -> Error {
        write_failure(&self.0, error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path with all links followed, but for one that stands for a descriptor. Its file need not exist.
fn destination(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let (Ok(folder), Some(name)) = (fs::canonicalize(folder_of(&path)), path.file_name()) else { break };
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if descriptor(&path).is_none() => path = folder.join(target),
            _ => break,
        }
    }
    path
}

/// The number of the open file that a destination such as `/dev/fd/1` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize("/dev/fd").ok()? == path.parent()?).then_some(number)
}

#[cfg(unix)]
fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino()));
    identity(one).is_some() && identity(one) == identity(other)
}

#[cfg(not(unix))]
fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Where the file system has no permissions, or refuses them, the file stays private.
#[cfg(unix)]
fn copy_permissions(old: &Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let _ = fchown(new, Some(old.uid()), None);
    // The rights of one group must not pass to another.
    let kept = if fchown(new, None, Some(old.gid())).is_ok() { 0o777 } else { 0o707 };
    let _ = new.set_permissions(fs::Permissions::from_mode(old.mode() & kept));
}

#[cfg(not(unix))]
fn copy_permissions(old: &Metadata, new: &File) {
    let _ = new.set_permissions(old.permissions());
}

/// Keeps a file or a folder on the list of those that `Output::abandon_all` removes.
pub(crate) struct Temporary(PathBuf);

fn temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Temporary {
    pub fn list<T: AsRef<Path>>(make: impl FnOnce() -> io::Result<T>) -> io::Result<(T, Temporary)> {
        let mut paths = temporary_paths();
        let made = make()?;
        let path = made.as_ref().to_path_buf();
        paths.push(path.clone());
        Ok((made, Temporary(path)))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporary_paths().retain(|path| *path != self.0);
    }
}

pub(crate) fn write_failure(path: &Path, error: io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => Limit::Disk.into(),
        _ => BadInput::new(format!("cannot write {}: {error}", path.display())).into(),
    }
}
