//! The grammar of the lines of a ruleset.

use crate::error::Checked;
use crate::meaning::board::MOST_CELLS;
use crate::meaning::player::Player;
use crate::text::excerpt;

const MOST_LINES: usize = 1024;
const MOST_RUNS: usize = 2;

pub enum Line {
    Move { players: &'static [Player], pattern: Pattern },
    Goal { players: &'static [Player], wins: bool, pattern: Pattern },
    Ends(Pattern),
    Stuck(Stuck),
}

/// What becomes of a player who has no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stuck {
    Loses,
    Wins,
    Draws,
    /// This player wins, whoever is stuck.
    Favours(Player),
}

#[derive(Default)]
pub struct Pattern {
    pub rows: Vec<Vec<Item>>,
    /// Whether it is laid as written, and whether on the diagonal.
    pub straight: bool,
    pub diagonal: bool,
    pub turns: bool,
    pub mirrored: bool,
}

/// A cell or a run.
#[derive(Default)]
pub struct Item {
    /// Whether it is `_`, which asks nothing.
    pub is_any: bool,
    pub symbols: Vec<u8>,
    pub may_be_off: bool,
    pub is_run: bool,
    pub written: Option<u8>,
}

impl Item {
    /// Whether it can only lie on the board.
    pub fn is_on_board(&self) -> bool {
        !self.is_any && !self.may_be_off
    }
}

impl Line {
    /// Every symbol that it asks for or writes.
    pub fn symbols(&self) -> Vec<u8> {
        let (Line::Move { pattern, .. } | Line::Goal { pattern, .. } | Line::Ends(pattern)) = self else {
            return Vec::new();
        };
        let items = pattern.rows.iter().flatten();
        items.flat_map(|item| item.symbols.iter().copied().chain(item.written)).collect()
    }
}

pub fn read(text: &str) -> Checked<Vec<Line>> {
    let mut lines = Vec::new();
    for written in text.split(", ") {
        ensure!(lines.len() < MOST_LINES, "more than {MOST_LINES} rules");
        let reword = |why| format!("in the rule {}, {why}", excerpt(written));
        lines.push(line(written).map_err(|fault| fault.reworded(reword))?);
    }
    let count = lines.iter().filter(|line| matches!(line, Line::Stuck(_))).count();
    ensure!(count <= 1, "the rules have two lines `stuck`");
    Ok(lines)
}

fn line(text: &str) -> Checked<Line> {
    let words: Vec<&str> = text.split(' ').collect();
    Ok(match words[..] {
        [player, from, "->", to, ref flags @ ..] => {
            let mut pattern = pattern(from, flags)?;
            add_right_side(&mut pattern, to)?;
            Line::Move { players: players(player)?, pattern }
        }
        [player, verb @ ("wins" | "loses"), text, ref flags @ ..] if player != "ends" => {
            Line::Goal { players: players(player)?, wins: verb == "wins", pattern: pattern(text, flags)? }
        }
        ["ends", text, ref flags @ ..] => Line::Ends(pattern(text, flags)?),
        ["stuck", "loses"] => Line::Stuck(Stuck::Loses),
        ["stuck", "wins"] => Line::Stuck(Stuck::Wins),
        ["stuck", "draws"] => Line::Stuck(Stuck::Draws),
        ["stuck", player] => Line::Stuck(Stuck::Favours(Player::named(player)?)),
        _ => reject!("the words make no rule"),
    })
}

fn players(word: &str) -> Checked<&'static [Player]> {
    Ok(match word {
        "left" => &[Player::Left],
        "right" => &[Player::Right],
        "both" => &Player::BOTH,
        _ => reject!("{} is no player", excerpt(word)),
    })
}

fn pattern(text: &str, flags: &[&str]) -> Checked<Pattern> {
    let mut pattern = Pattern { rows: rows(text)?, ..Pattern::default() };
    for &flag in flags {
        match flag {
            "any-direction" => pattern.turns = true,
            "diagonal" => pattern.diagonal = true,
            "mirrored" => pattern.mirrored = true,
            "eight-directions" => {
                pattern.straight = true;
                pattern.diagonal = true;
                pattern.turns = true;
            }
            _ => reject!("{} is no flag", excerpt(flag)),
        }
    }
    pattern.straight |= !pattern.diagonal;
    let is_row = pattern.rows.len() == 1;
    let is_column = pattern.rows[0].len() == 1;
    let items = || pattern.rows.iter().flatten();
    let runs = items().filter(|item| item.is_run).count();
    ensure!(is_row || !pattern.diagonal, "only a row can lie on a diagonal");
    ensure!(runs == 0 || is_row || is_column, "a pattern with a run is one row or column");
    ensure!(runs <= MOST_RUNS, "a pattern has at most {MOST_RUNS} runs");
    ensure!(items().any(|item| item.is_on_board() && !item.is_run), "no cell must lie on the board");
    Ok(pattern)
}

fn add_right_side(pattern: &mut Pattern, text: &str) -> Checked {
    let after = rows(text)?;
    let is_alike = after.len() == pattern.rows.len() && after[0].len() == pattern.rows[0].len();
    ensure!(is_alike && !text.contains(['{', '+']), "the right side is not symbols in the shape of the left");
    for (item, new) in pattern.rows.iter_mut().flatten().zip(after.iter().flatten()) {
        ensure!(item.is_run == new.is_run, "the runs of the two sides are in different places");
        ensure!(new.is_any || item.is_on_board(), "a cell that may lie off the board is rewritten");
        item.written = new.symbols.first().copied();
    }
    Ok(())
}

/// Rows of one length, none empty.
fn rows(text: &str) -> Checked<Vec<Vec<Item>>> {
    let mut rows: Vec<Vec<Item>> = Vec::new();
    let mut count = 0;
    for written in text.split('/') {
        let mut rest = written.as_bytes();
        let mut row = Vec::new();
        while !rest.is_empty() {
            count += 1;
            ensure!(count <= MOST_CELLS, "a pattern has more than {MOST_CELLS} items");
            row.push(item(&mut rest)?);
        }
        ensure!(!row.is_empty() && rows.iter().all(|above| above.len() == row.len()), "the rows are ragged");
        rows.push(row);
    }
    Ok(rows)
}

fn item(rest: &mut &[u8]) -> Checked<Item> {
    let mut item = Item { is_run: eat(rest, b'('), ..Item::default() };
    if eat(rest, b'_') {
        item.is_any = true;
    } else if eat(rest, b'{') {
        add_member(&mut item, rest)?;
        while !eat(rest, b'}') {
            add_member(&mut item, rest)?;
        }
    } else {
        add_member(&mut item, rest)?;
    }
    ensure!(!item.is_run || eat(rest, b')'), "a run is one cell in round brackets");
    Ok(item)
}

fn add_member(item: &mut Item, rest: &mut &[u8]) -> Checked {
    match rest.split_off_first() {
        Some(b'+') => item.may_be_off = true,
        Some(&symbol) if symbol.is_ascii_graphic() && !b"/|_-{}(),".contains(&symbol) => {
            if !item.symbols.contains(&symbol) {
                item.symbols.push(symbol);
            }
        }
        _ => reject!("a symbol is missing"),
    }
    Ok(())
}

fn eat(rest: &mut &[u8], mark: u8) -> bool {
    let Some(after) = rest.strip_prefix(&[mark]) else { return false };
    *rest = after;
    true
}
