//! A strategy as one playable HTML file: its table, with the page's own code for the board, play and the tree.

use std::fmt::Write;

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use crate::files::json;
use crate::picture::escape;
use crate::picture::panel::{ListedMove, Panel, Shape, Turn, TurnKind};
use crate::questions::strategy::{PackedSolver, Strategy, Table};
use bouton_core::base::{BadInput, Error, Player, abridged};

const MOST_BYTES: usize = 20 << 20;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name)))),*] };
}

/// The name and the text of each style sheet and JavaScript module that draws panels and plays on them. The playable
/// figure is made of them, and a page can serve them. Each script comes after those that it imports.
pub const FIGURE_FILES: &[(&str, &str)] = files![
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

/// Those that a figure needs besides, if it carries the solver. A page asks its questions through them too.
pub const CARRYING_FILES: &[(&str, &str)] = files!["asking.js", "worker.js", "workers.js", "carried.js"];

/// The files of one kind as one text, without their comments, indents, imports and exports.
fn joined(files: &[(&str, &str)], ending: &str) -> String {
    let files = files.iter().filter(|(name, _)| name.ends_with(ending));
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

pub fn style() -> String {
    joined(FIGURE_FILES, ".css")
}

/// Script that means the same in a page of any encoding. In data, `<` goes too, so that no text can end the script.
pub fn ascii(script: &str, is_data: bool) -> String {
    let mut text = String::new();
    for unit in script.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() && !(is_data && byte == b'<') => text.push(byte.into()),
            _ => drop(write!(text, "\\u{unit:04x}")),
        }
    }
    text
}

/// What the figure knows besides its rows. `proof` is the number of steps.
#[derive(Serialize)]
struct Heading<'a> {
    position: &'a str,
    misere: bool,
    /// Whether it is won by a goal, and not by the last move.
    goal: bool,
    /// Whether the rules may let a position repeat.
    endless: bool,
    /// Whose strategy it is.
    player: Player,
    proof: Option<u64>,
    shapes: &'a [Shape],
    style: String,
}

/// A turn with the rows that its moves lead to. Its panels name their shapes by number.
#[derive(Serialize)]
struct Row {
    board: Vec<Panel<usize>>,
    mover: Player,
    moves: Vec<ListedMove>,
    more: bool,
    next: Vec<usize>,
    kind: Option<TurnKind>,
    winner: &'static str,
}

pub fn figure(strategy: &Strategy, table: &Table) -> Result<String, Error> {
    figure_within(strategy, table, MOST_BYTES)?.ok_or_else(|| {
        let message = format!("a figure holds at most 20 MiB, and this table has {} rows", table.rows.len());
        let help = format!("try --smallest or a smaller position; or {}", PackedSolver::ADVICE);
        BadInput::new(message).help(help).into()
    })
}

/// The figure, unless its table takes more than so many bytes.
pub fn figure_within(strategy: &Strategy, table: &Table, most_bytes: usize) -> Result<Option<String>, Error> {
    let mut shapes = Vec::new();
    let mut numbers = HashMap::default();
    let mut rows = String::new();
    let mut bytes = 0;
    for (index, row) in table.rows.iter().enumerate() {
        let position = table.position(index);
        let played = table.moves(index)?;
        let Turn { board, mover, moves, more } = Turn::with_moves(&position, row.mover, &played);
        let numbered = |Panel { shape, marks, lines, key }: Panel| {
            let number = numbers.entry(json::text(&shape)).or_insert_with_key(|text| {
                bytes += text.len();
                shapes.push(shape);
                shapes.len() - 1
            });
            Panel { shape: *number, marks, lines, key }
        };
        let board = board.into_iter().map(numbered).collect();
        let next = played.iter().zip(table.next(index)).unique_by(|(played, _)| played.name());
        let next = next.map(|(_, next)| next).collect();
        let best = table.next(index).filter(|&next| table.rows[next].winner == row.winner).count();
        let kind = TurnKind::of(position.count_moves(mover), (mover != table.player).then_some(best));
        let winner = Player::or_draw(row.winner);
        rows += &json::text(&Row { board, mover, moves, more, next, kind, winner });
        rows.push(',');
        if bytes + rows.len() > most_bytes {
            return Ok(None);
        }
    }
    let answer = strategy.answer();
    let title = abridged(&answer.position, 80);
    let opening = table.position(0);
    let head = json::text(&Heading {
        position: &title,
        misere: answer.misere,
        goal: opening.has_goal(),
        endless: !opening.always_ends(),
        player: table.player,
        proof: answer.proof().map(|proof| proof.report().steps()),
        shapes: &shapes,
        style: style(),
    });
    let data = ascii(&format!("{head}, [{rows}]"), true);
    Ok(Some(document(&title, FIGURE_FILES, "mountFigure", &data)))
}

/// The HTML file, whose script calls the function `mount` of these files with the figure's place and the data.
pub fn document(title: &str, files: &[(&str, &str)], mount: &str, data: &str) -> String {
    let title: String = escape::xml(title).chars().map(entity).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{title}</title>\n\
         <!-- To embed the figure, copy from here to the end. A page may hold several. -->\n\
         <div class=\"bouton-figure\">A playable figure of {title}, which needs JavaScript.</div>\n\
         <script>\n(() => {{\n\"use strict\";\n{}{mount}(document.currentScript.previousElementSibling, {data});\n}})();\n</script>\n",
        ascii(&joined(files, ".js"), false),
    )
}

fn entity(c: char) -> String {
    if c.is_ascii() { c.into() } else { format!("&#{};", u32::from(c)) }
}
