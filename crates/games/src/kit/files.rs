//! Reading the text files that users name.

use crate::kit::opener;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

thread_local! {
    /// While a stranger's position is read, the name and the text of the one file that there is.
    static ONLY: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
    /// The names and the texts of files that are held in memory, beside those on disk.
    static HELD: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

/// Does `work` as if there were also these files, each a name and a text.
pub fn with_held<T>(files: Vec<(String, String)>, work: impl FnOnce() -> T) -> T {
    let before = HELD.replace(files);
    let result = work();
    HELD.set(before);
    result
}

/// Does `work` with no file to read but this one, which is held in memory.
pub fn with_only<T>(name: &str, text: &str, work: impl FnOnce() -> T) -> T {
    let before = ONLY.replace(Some((name.into(), text.into())));
    let result = work();
    ONLY.set(before);
    result
}

/// The text that stands in for a file, or the refusal, if files are out of bounds.
fn stand_in(path: &Path) -> Option<io::Result<String>> {
    let held = |files: &Vec<(String, String)>| {
        let (_, text) = files.iter().find(|(name, _)| path == Path::new(name))?;
        Some(decode(text.as_bytes(), path, 1))
    };
    ONLY.with_borrow(|only| {
        let Some((name, text)) = only else { return HELD.with_borrow(held) };
        let refusal = || io::Error::other(format!("the page reads no files; its own rules are `@{name}`"));
        Some(if path == Path::new(name) { decode(text.as_bytes(), path, 1) } else { Err(refusal()) })
    })
}

pub fn exists(path: &str) -> bool {
    stand_in(path.as_ref()).map_or_else(|| Path::new(path).is_file(), |text| text.is_ok())
}

/// A small text file, however it was saved: UTF-8 or UTF-16, with any line ends.
pub fn read_text(path: &str) -> io::Result<String> {
    read_up_to(path.as_ref(), 1)
}

/// The same for a file that may hold many positions.
pub fn read_large_text(path: &Path) -> io::Result<String> {
    read_up_to(path, 64)
}

/// The same for a file that may hold a graph of millions of edges. `-` is standard input.
pub fn read_graph_text(path: &str) -> io::Result<String> {
    if path == "-" {
        stand_in(path.as_ref()).unwrap_or_else(|| decode(io::stdin(), path.as_ref(), 256))
    } else {
        read_up_to(path.as_ref(), 256)
    }
}

fn read_up_to(path: &Path, mebibytes: u64) -> io::Result<String> {
    crate::kit::inputs::note(path);
    stand_in(path).unwrap_or_else(|| decode(File::open(path)?, path, mebibytes))
}

fn decode(input: impl Read, path: &Path, mebibytes: u64) -> io::Result<String> {
    let (_, packing) = opener::split_name(&path.to_string_lossy());
    let text = opener::text(opener::open(input, packing), mebibytes)?;
    if text.contains('\0') {
        return Err(io::Error::other(
            "it is no text; save it as UTF-8, or end its name in `.gz` or `.bz2` if it is packed so",
        ));
    }
    Ok(text)
}

/// The lines that hold something, trimmed and without their `//` comments.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(|line| line.split("//").next().unwrap_or_default().trim())
        .filter(|line| !line.is_empty())
}
