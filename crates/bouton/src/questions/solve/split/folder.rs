//! The folder that holds the parts: a checkpoint, or a temporary one. `docs/guides/long-solves.md` gives its layout.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::files::{DRAFT_PREFIX, Output, Temporary, write_failure};
use bouton_core::base::{BadInput, Error};

const VERSION: &str = "bouton-checkpoint 1";
const QUESTION: &str = "question.txt";

pub const PROOF: &str = "proof";
pub const SPLIT: &str = "split";
pub const STEPS: &str = "steps";

pub struct Folder {
    path: PathBuf,
    /// It keeps other solves out.
    _lock: File,
    /// It removes a temporary folder in the end.
    temporary: Option<(TempDir, Temporary)>,
}

impl Folder {
    /// A checkpoint that is removed in the end, unless it is kept.
    pub fn temporary(question: &str) -> Result<Folder, Error> {
        let made = Temporary::list(|| TempDir::with_prefix("bouton-"));
        let temporary = made.map_err(|error| write_failure(&std::env::temp_dir(), error))?;
        let folder = Folder::checkpoint(temporary.0.path(), question)?;
        Ok(Folder { temporary: Some(temporary), ..folder })
    }

    pub fn keep(&mut self) -> &Path {
        if let Some((folder, _)) = self.temporary.take() {
            let _ = folder.keep();
        }
        &self.path
    }

    /// Opens or starts the checkpoint for a question, which is the position, the convention and the rules.
    pub fn checkpoint(path: &Path, question: &str) -> Result<Folder, Error> {
        let refuse = |why: String, help: &str| {
            Err(BadInput::new(format!("{} {why}", path.display())).help(help).into())
        };
        let failed = |error| write_failure(path, error);
        fs::create_dir_all(path).map_err(failed)?;
        let file = path.join(QUESTION);
        let text = format!("{VERSION}\n{question}");
        let names = names(path).map_err(failed)?;
        if !file.exists() {
            if names.iter().any(|name| !name.starts_with('.') && name != "lost+found") {
                return refuse(
                    "holds other files, and is no checkpoint".into(),
                    "name a new or an empty folder",
                );
            }
            Output::new(&file)?.write(text.as_bytes())?;
        }
        let found = bouton_games::kit::files::read_large_text(&file).map_err(failed)?;
        let ours = lines(&text).map(Some).chain([None]);
        match lines(&found).map(Some).chain([None]).zip(ours).enumerate().find(|(_, (old, new))| old != new) {
            None => {}
            Some((0, _)) => {
                let why = format!(
                    "is no checkpoint that this version reads: {QUESTION} does not start with `{VERSION}`"
                );
                return refuse(why, "name another folder");
            }
            Some((_, (old, _))) => {
                let why = format!(
                    "is the checkpoint of another question, with {}",
                    bouton_core::base::quoted(old.unwrap_or("fewer rules"))
                );
                return refuse(why, "repeat that command, or name another folder");
            }
        }
        let lock = File::open(&file).map_err(failed)?;
        // A file system with no locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return refuse("is in use by another solve".into(), "wait for it, or name another folder");
        }
        for draft in names.iter().filter(|name| name.starts_with(DRAFT_PREFIX)) {
            let _ = fs::remove_file(path.join(draft));
        }
        Ok(Folder { path: path.into(), _lock: lock, temporary: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, part: &str, ending: &str) -> PathBuf {
        self.path.join(format!("{part}.{ending}"))
    }

    /// The parts that have a file with this ending, each before those below it.
    pub fn list(&self, ending: &str) -> Result<Vec<String>, Error> {
        let names = names(&self.path).map_err(|error| write_failure(&self.path, error))?;
        let parts = names.iter().filter_map(|name| name.strip_suffix(ending)?.strip_suffix('.'));
        let mut parts: Vec<String> = parts.map(String::from).collect();
        parts.sort_by_cached_key(|part| (part.matches('.').count(), part.clone()));
        Ok(parts)
    }

    pub fn write(&self, part: &str, ending: &str, bytes: &[u8]) -> Result<(), Error> {
        Output::new(self.file(part, ending))?.write(bytes)
    }

    pub fn remove(&self, part: &str, ending: &str) -> Result<(), Error> {
        let file = self.file(part, ending);
        fs::remove_file(&file).map_err(|error| write_failure(&file, error))
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn names(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}
