//! A strategy as one playable HTML file: its table, with the page's own code for the board, play and the tree.

use std::fmt::Write;

use foldhash::HashMap;
use itertools::Itertools;
use serde_json::json;

use crate::picture::escape;
use crate::picture::panel::{Panels, kind, mobility};
use crate::questions::strategy::{Strategy, Table};
use bouton_core::base::{BadInput, Error, abridged};

const MOST_BYTES: usize = 20 << 20;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../../../../web/src/", $name)))),*] };
}

/// The files of `web/src` that the page and the figure share. Each script comes after those that it imports.
pub const SHARED_FILES: &[(&str, &str)] = files![
    "theme.css",
    "board.css",
    "play.css",
    "dom.js",
    "layout.js",
    "draw.js",
    "board.js",
    "play.js",
    "tree.js",
    "figure.js",
];

/// The files of one kind as one text, without their comments, indents, imports and exports.
fn joined(ending: &str) -> String {
    let files = SHARED_FILES.iter().filter(|(name, _)| name.ends_with(ending));
    let mut lines = files.flat_map(|(_, text)| text.lines().map(str::trim));
    let mut text = String::new();
    while let Some(line) = lines.next() {
        let end = match line {
            _ if line.starts_with("import ") => ";",
            _ if line.starts_with("/*") && (line.ends_with("*/") || !line.contains("*/")) => "*/",
            _ if line.is_empty() || line.starts_with("//") => continue,
            _ => {
                let _ = writeln!(text, "{}", line.strip_prefix("export ").unwrap_or(line));
                continue;
            }
        };
        std::iter::once(line).chain(&mut lines).find(|line| line.ends_with(end));
    }
    text
}

/// Script that means the same in a page of any encoding. In data, `<` goes too, so that no text can end the script.
fn ascii(script: &str, is_data: bool) -> String {
    let mut text = String::new();
    for unit in script.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() && !(is_data && byte == b'<') => text.push(byte.into()),
            _ => drop(write!(text, "\\u{unit:04x}")),
        }
    }
    text
}

pub fn figure(strategy: &Strategy, table: &Table) -> Result<String, Error> {
    let (mut shapes, mut numbers, mut rows) = (Vec::new(), HashMap::default(), String::new());
    let mut bytes = 0;
    for (index, row) in table.rows.iter().enumerate() {
        let (position, moves) = (table.position(index), table.moves(index)?);
        let mut turn = Panels::new(&position).turn(row.mover, &moves, false);
        for panel in turn["board"].as_array_mut().into_iter().flatten() {
            let shape = panel["shape"].take();
            let number = numbers.entry(shape.to_string()).or_insert_with_key(|text| {
                bytes += text.len();
                shapes.push(shape);
                shapes.len() - 1
            });
            panel["shape"] = (*number).into();
        }
        let next = moves.iter().zip(table.next(index)).unique_by(|(played, _)| played.name());
        turn["next"] = next.map(|(_, next)| next).collect();
        turn["kind"] = kind(mobility(&position, row.mover), (row.mover != table.winner).then_some(0)).into();
        let _ = write!(rows, "{turn},");
        if bytes + rows.len() > MOST_BYTES {
            let message =
                format!("a figure holds at most 20 MiB, and this table has {} rows", table.rows.len());
            return Err(BadInput::new(message)
                .help("try --smallest, a smaller position, or `bouton serve`")
                .into());
        }
    }
    let answer = strategy.answer();
    let title = abridged(&answer.position, 80);
    let head = json!({
        "position": title,
        "misere": answer.misere,
        "winner": table.winner.to_string(),
        "proof": answer.proof().map(|proof| proof.report().steps()),
        "shapes": shapes,
        "style": joined(".css"),
    });
    let data = ascii(&format!("{head}, [{rows}]"), true);
    let title: String = escape::xml(&title).chars().map(entity).collect();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{title}</title>\n\
         <!-- To embed the figure, copy from here to the end. A page may hold several. -->\n\
         <div class=\"bouton-figure\">A playable figure of {title}, which needs JavaScript.</div>\n\
         <script>\n(() => {{\n\"use strict\";\n{}mountFigure(document.currentScript.previousElementSibling, {data});\n}})();\n</script>\n",
        ascii(&joined(".js"), false),
    ))
}

fn entity(c: char) -> String {
    if c.is_ascii() { c.into() } else { format!("&#{};", u32::from(c)) }
}
