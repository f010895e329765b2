//! The files of the page, built into the program.

use bouton::panel::{CARRYING_FILES, FIGURE_FILES};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../web/", $name)))),*] };
}

/// Those that a playable figure does not need.
const OWN_FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "teach.css",
    "address.js",
    "check.js",
    "family.css",
    "family.js",
    "form.js",
    "gallery.js",
    "help.js",
    "main.js",
    "misere.css",
    "misere.js",
    "server.js",
    "task.js",
    "value.js",
    "verdict.js",
    "views.js",
];

/// The media type and the text of the file at a path.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let mut files = [OWN_FILES, FIGURE_FILES, CARRYING_FILES].into_iter().flatten();
    let &(name, text) = files.find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
