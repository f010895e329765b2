//! Which files an expression has read, so that no result is written over one of them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

thread_local! {
    static READ: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

/// Does `work`, and lists the files that it opened.
pub(crate) fn listing<T>(work: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    let before = READ.replace(Some(Vec::new()));
    let result = work();
    (result, READ.replace(before).unwrap_or_default())
}

/// Whatever opens a file that a user named must call this.
pub(crate) fn note(path: &Path) {
    READ.with_borrow_mut(|read| {
        if let Some(read) = read {
            read.push(path.into());
        }
    });
}
