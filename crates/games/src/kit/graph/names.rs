//! The names of vertices. In positions, moves and proofs a name is letters, digits and `_`; a file may write more.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::kit::rows;
use bouton_core::base::quoted;

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric()) || composed(name).chars().all(is_letter)
}

/// The name with each accent joined to its letter, so that what looks alike is one name.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect::<String>().into() }
}

/// `New York` becomes `New_York` and `(0, 1)` becomes `0_1`, as the Python package names them.
pub fn plain(name: &str) -> Cow<'_, str> {
    let replaced = |text: &str| text.replace(|c| !is_letter(c), "_");
    if name.chars().all(is_letter) {
        name.into()
    } else if name.starts_with('(') && name.ends_with(')') {
        let members = name.split([',', '(', ')']).map(|member| member.trim().trim_matches('\''));
        members.filter(|member| !member.is_empty()).map(replaced).join("_").into()
    } else {
        replaced(name).into()
    }
}

/// Why this cannot name a vertex, given its plain form.
pub fn fault(name: &str, plain: &str) -> Option<String> {
    if name.is_empty() {
        Some("the name of a vertex is missing".into())
    } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
        None
    } else if name.contains('\u{fffd}') {
        Some("this name is not UTF-8; save the file as UTF-8".into())
    } else if name.contains(char::is_control) || !name.contains(is_letter) {
        Some(format!("{} is no name for a vertex", quoted(name)))
    } else if rows::size(plain).is_some() || plain.eq_ignore_ascii_case("none") {
        // These would be read back as a grid, and as an empty list of moves.
        Some(format!("{} cannot be the name of a vertex", quoted(name)))
    } else {
        None
    }
}
