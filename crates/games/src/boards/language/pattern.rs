//! A pattern of a rule: how it is written, and the ways in which it is laid out.

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::state::MOST_CELLS;
use itertools::Itertools;

const MOST_RUNS: usize = 2;
const FLAGS: [&str; 4] = ["any-direction", "diagonal", "eight-directions", "mirrored"];

/// Characters that patterns and positions need for themselves.
const RESERVED: &str = "/|_+-{}(),";

#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// Row by row.
    pub items: Vec<Item>,
    height: usize,
    /// Whether it is laid as written, and whether on the falling diagonal.
    straight: bool,
    pub diagonal: bool,
    turns: bool,
    mirrored: bool,
}

/// A cell or a run, and what a move makes of it.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// What it may hold. With none, and no edge, it is `_`.
    pub symbols: Vec<u8>,
    pub may_be_off: bool,
    pub is_run: bool,
    pub written: Option<u8>,
}

/// An item of a pattern that has been laid out.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub row: i32,
    pub col: i32,
    pub item: &'a Item,
}

impl Item {
    pub fn is_any(&self) -> bool {
        self.symbols.is_empty() && !self.may_be_off
    }

    /// Whether it can only lie on the board.
    pub fn is_on_board(&self) -> bool {
        !self.symbols.is_empty() && !self.may_be_off
    }
}

impl Pattern {
    pub(super) fn read(source: Source, text: &str) -> Result<Pattern, BadInput> {
        let (items, height) = read_rows(source, text)?;
        let items: Vec<Item> = items.into_iter().map(|(item, _)| item).collect();
        let runs = items.iter().filter(|item| item.is_run).count();
        let refusal = if runs > MOST_RUNS {
            format!("the pattern passes the limit of {MOST_RUNS} runs")
        } else if runs > 0 && height > 1 && height < items.len() {
            "a pattern with a run is one row or one column".into()
        } else if !items.iter().any(|item| item.is_on_board() && !item.is_run) {
            "the pattern needs a cell that must lie on the board: a symbol, outside any run".into()
        } else {
            return Ok(Pattern { items, height, straight: true, ..Pattern::default() });
        };
        Err(source.mistake(text, refusal))
    }

    pub(super) fn read_right_side(&mut self, source: Source, text: &str) -> Result<(), BadInput> {
        let (after, height) = read_rows(source, text)?;
        if height != self.height || after.len() != self.items.len() {
            let from = format!("{}x{}", self.height, self.items.len() / self.height);
            let to = format!("{height}x{}", after.len() / height);
            return Err(source.mistake(text, format!("the sides of a rule differ in shape: {from} and {to}")));
        }
        for (item, (new, place)) in self.items.iter_mut().zip(after) {
            let refusal = if place.contains(['{', '+']) {
                "on the right stands a symbol, or `_` to leave the cell as it is"
            } else if item.is_run != new.is_run {
                "a run is in round brackets on both sides, in the same place"
            } else if !new.is_any() && !item.is_on_board() {
                "this cell may lie off the board, so it cannot be rewritten; on the left, list its symbols as in `{.xo}`"
            } else {
                item.written = new.symbols.first().copied();
                continue;
            };
            return Err(source.mistake(place, refusal));
        }
        Ok(())
    }

    /// Gives the flags as a proof writes them, each after a space.
    pub(super) fn read_flags(&mut self, source: Source, text: &str) -> Result<String, BadInput> {
        let mut flags = Vec::new();
        for word in text.split_whitespace() {
            let Some(flag) = FLAGS.into_iter().find(|flag| flag.eq_ignore_ascii_case(word)) else {
                return Err(source
                    .mistake(word, format!("{} follows the rule", quoted(word)))
                    .suggest(word, FLAGS));
            };
            if self.height > 1 && matches!(flag, "diagonal" | "eight-directions") {
                return Err(source.mistake(word, format!("`{flag}` needs a pattern of one row")));
            }
            flags.push(flag);
        }
        let is_everywhere = flags.contains(&"eight-directions");
        self.diagonal = is_everywhere || flags.contains(&"diagonal");
        self.straight = is_everywhere || !self.diagonal;
        self.turns = is_everywhere || flags.contains(&"any-direction");
        self.mirrored = flags.contains(&"mirrored");
        Ok(flags.iter().map(|flag| format!(" {flag}")).collect())
    }

    /// The lengths that its two runs can have on a board with this longer side. One that it lacks has length 0.
    pub fn run_lengths(&self, side: usize) -> impl Iterator<Item = [usize; 2]> {
        let runs = self.items.iter().filter(|item| item.is_run).count();
        let longest = |number| if number < runs { side } else { 0 };
        let pairs = (0..=longest(0)).cartesian_product(0..=longest(1));
        pairs.filter(move |(first, second)| first + second <= side).map(Into::into)
    }

    /// Its cells in each of its directions: up, down, left and right for one that points right, and then their mirror images.
    pub fn laid_out(&self, lengths: [usize; 2]) -> Vec<Vec<Cell<'_>>> {
        let mut lengths = lengths.into_iter();
        let mut items = Vec::new();
        for item in &self.items {
            let count = if item.is_run { lengths.next().unwrap_or(0) } else { 1 };
            items.extend(std::iter::repeat_n(item, count));
        }
        let width = if self.height == 1 { items.len() } else { self.items.len() / self.height } as i32;
        let slopes = [(0, self.straight), (1, self.diagonal)].into_iter().filter(|&(_, is_used)| is_used);
        let turns: &[usize] = if self.turns { &[3, 1, 2, 0] } else { &[0] };
        let signs: &[i32] = if self.mirrored { &[1, -1] } else { &[1] };
        let mut all = Vec::new();
        for (&sign, (slope, _), &turns) in itertools::iproduct!(signs, slopes, turns) {
            let mut cells = Vec::new();
            for (index, &item) in (0..).zip(&items) {
                let mut row = index / width + slope * index;
                let mut col = index % width;
                for _ in 0..turns {
                    (row, col) = (col, -row);
                }
                cells.push(Cell { row, col: sign * col, item });
            }
            all.push(cells);
        }
        all
    }
}

/// An item, and the place where it is written.
type Written<'a> = (Item, &'a str);

/// The items, and the number of rows.
fn read_rows<'a>(source: Source, text: &'a str) -> Result<(Vec<Written<'a>>, usize), BadInput> {
    let mut items = Vec::new();
    let mut height = 0;
    for row in text.split(['/', '|']) {
        let start = items.len();
        let mut rest = row;
        while !rest.is_empty() {
            let before = rest;
            let item = read_item(source, &mut rest)?;
            items.push((item, &before[..before.len() - rest.len()]));
            if items.len() > MOST_CELLS {
                return Err(
                    source.mistake(text, format!("this pattern is past the limit of {MOST_CELLS} cells"))
                );
            }
        }
        let length = items.len() - start;
        if height > 0 && length != start / height {
            let message = format!(
                "the pattern is ragged: row {} has {length} cells, but row 1 has {}",
                height + 1,
                start / height
            );
            return Err(source.mistake(row, message));
        }
        height += 1;
    }
    if items.is_empty() {
        return Err(source.mistake(text, "a pattern needs at least one cell"));
    }
    Ok((items, height))
}

fn read_item(source: Source, rest: &mut &str) -> Result<Item, BadInput> {
    let whole = *rest;
    let mut item = Item { is_run: eat(rest, '('), ..Item::default() };
    if eat(rest, '{') {
        read_member(source, rest, &mut item)?;
        while !eat(rest, '}') {
            if rest.is_empty() {
                return Err(source.mistake(whole, "a `}` is missing"));
            }
            read_member(source, rest, &mut item)?;
        }
    } else if !eat(rest, '_') {
        read_member(source, rest, &mut item)?;
    }
    if item.is_run && !eat(rest, ')') {
        return Err(source.mistake(whole, "a run is one cell in round brackets, as in `(.)` or `({xo})`"));
    }
    Ok(item)
}

fn read_member(source: Source, rest: &mut &str, item: &mut Item) -> Result<(), BadInput> {
    let (place, after) = rest.split_at(rest.ceil_char_boundary(1));
    match *place.as_bytes() {
        [b'+'] => item.may_be_off = true,
        [symbol] if symbol.is_ascii_graphic() && !RESERVED.contains(place) => {
            if !item.symbols.contains(&symbol) {
                item.symbols.push(symbol);
            }
        }
        _ => {
            let reserved = RESERVED.chars().join(" ");
            return Err(source
                .mistake(place, format!("a symbol is a printable ASCII character other than {reserved}")));
        }
    }
    *rest = after;
    Ok(())
}

fn eat(rest: &mut &str, mark: char) -> bool {
    let Some(after) = rest.strip_prefix(mark) else { return false };
    *rest = after;
    true
}
