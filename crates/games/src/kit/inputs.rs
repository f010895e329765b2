//! Which files an expression has read, so that no result is written over one of them, and what it made of them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use bouton_core::base::Source;

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    pub readings: Vec<String>,
}

thread_local! {
    static READ: RefCell<Option<Inputs>> = const { RefCell::new(None) };
}

/// Does `work`, and lists the files that it opened.
pub fn listing<T>(work: impl FnOnce() -> T) -> (T, Inputs) {
    let before = READ.replace(Some(Inputs::default()));
    let result = work();
    (result, READ.replace(before).unwrap_or_default())
}

/// Whatever opens a file that a user named must call this.
pub fn note(path: &Path) {
    READ.with_borrow_mut(|read| {
        if let Some(read) = read {
            read.files.push(path.into());
        }
    });
}

/// Notes what the source was read as, if it is a file.
pub fn describe(source: Source, what: impl FnOnce() -> String) {
    let Some(file) = source.file else { return };
    add_reading(format!("Read {} as {}.", file.replace(char::is_control, " "), what()));
}

/// Notes how something was read that a newcomer may have meant otherwise.
pub fn add_reading(reading: String) {
    READ.with_borrow_mut(|read| {
        if let Some(read) = read.as_mut().filter(|read| !read.readings.contains(&reading)) {
            read.readings.push(reading);
        }
    });
}
