//! A proof with its parts, in one file that is never held in memory.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bouton_check::{Checker, Report};
use bouton_core::proof::word;
use memmap2::Mmap;

use super::{Bytes, Proof, ProofFormat, Watched, failure};
use crate::files::write_failure;
use bouton_core::base::{Budget, Error};

/// A file with no name, which goes when its last handle does.
#[derive(Debug)]
pub struct Spooled {
    file: Mutex<File>,
    pub map: Mmap,
}

impl Spooled {
    fn new(file: File) -> io::Result<Spooled> {
        // SAFETY: the file has no name, and nothing writes through its one handle from here on.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file)? };
        Ok(Spooled { file: Mutex::new(file), map })
    }

    /// Lends the bytes as a stream, which unlike the map takes no memory.
    pub fn read<T>(&self, consume: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.rewind().map(|()| consume(&mut *file))
    }
}

pub struct Bundle {
    file: File,
    folder: PathBuf,
}

impl Bundle {
    pub fn new(folder: &Path) -> Result<Bundle, Error> {
        let file = tempfile::tempfile_in(folder).map_err(|error| write_failure(folder, error))?;
        Ok(Bundle { file, folder: folder.into() })
    }

    /// Adds an accepted binary proof, with `next` in place of its `end`.
    pub fn add_part(&mut self, proof: &[u8]) -> Result<(), Error> {
        let body = &proof[..proof.len() - 1];
        let written = self.file.write_all(body).and_then(|()| self.file.write_all(&[word::NEXT]));
        written.map_err(|error| write_failure(&self.folder, error))
    }

    /// Adds the top proof, whose report this is. A text form is checked again, since it is other bytes.
    pub fn close(
        mut self,
        top: &[u8],
        checker: &Checker,
        report: Report,
        check_time: Duration,
        format: ProofFormat,
        budget: &Budget,
    ) -> Result<Proof, Error> {
        let failed = |error| write_failure(&self.folder, error);
        self.file.write_all(top).map_err(failed)?;
        let binary = Spooled::new(self.file).map_err(failed)?;
        if format == ProofFormat::Binary {
            return Proof::new(Bytes::File(Arc::new(binary)), report, check_time, budget);
        }
        let text = Bundle::new(&self.folder)?.file;
        let total = binary.map.len();
        let show = |rest: &mut dyn Read| {
            bouton_check::show(Watched { rest, read: 0, total, budget }, BufWriter::new(&text))
        };
        match binary.read(show).map_err(failed)? {
            Err(bouton_check::Error::Io(error)) => {
                budget.in_time()?;
                return Err(failed(error));
            }
            shown => shown.map_err(failure)?,
        }
        let text = Spooled::new(text).map_err(failed)?;
        let started = Instant::now();
        let report = text
            .read(|bytes| {
                Proof::verify_stream(bytes, text.map.len(), checker, &[], budget, (budget.threads(), None))
            })
            .map_err(failed)??;
        Proof::new(Bytes::File(Arc::new(text)), report, check_time + started.elapsed(), budget)
    }
}
