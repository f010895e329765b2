//! Playing through the main line of an SGF file.
//!
//! Little Golem differs from the standard: its `W` moves first and joins top and bottom, and its `swap` mirrors the
//! stone. Elsewhere `swap` exchanges the players' seats, and leaves the board as it is.

use bouton_core::base::{BadInput, Player, Source, quoted};
use itertools::Itertools;

use super::colour;
use super::syntax::{Node, Property, main_line, next_game};
use crate::connection::point::hex::board::HexBoard;
use crate::kit::opener;

/// The standard's size for a file that gives none.
const USUAL_SIDE: usize = 11;

/// A board, and who is to move on it.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub board: HexBoard,
    pub mover: Player,
}

/// The main line of a file's first game.
pub struct Record {
    /// The turn at each move, and then the last.
    pub turns: Vec<Turn>,
    dialect: Dialect,
    games: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Standard,
    /// Benzene and older versions of HexGui write `swap-pieces` for `swap-sides`.
    Alberta,
    LittleGolem,
}

/// Whether a file is in SGF, by its name or by how it opens.
pub fn is_sgf(source: Source, text: &str) -> bool {
    source.file.is_some_and(|file| {
        opener::has_ending(file, &[".sgf", ".hsgf"]) || next_game(text.trim_start()) == Some(0)
    })
}

fn value<'a>(node: &Node<'a>, name: &str) -> Option<&'a str> {
    node.iter().find(|property| property.name.eq_ignore_ascii_case(name)).map(|property| property.values[0])
}

impl Dialect {
    fn of(nodes: &[Node]) -> Dialect {
        let program = value(&nodes[0], "AP");
        let site = value(&nodes[0], "SO").unwrap_or_default();
        if program.is_none() && site.to_lowercase().contains("littlegolem") {
            return Dialect::LittleGolem;
        }
        let minor = program.and_then(|program| program.strip_prefix("HexGui:0."));
        let is_old = minor.is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 1);
        // Only after a swap of sides does the same colour move again.
        let moves = nodes.iter().flatten().filter(|property| matches!(property.name, "B" | "W"));
        let keeps_turn = |(swap, next): (&Property, &Property)| {
            swap.values[0].eq_ignore_ascii_case("swap-pieces") && swap.name == next.name
        };
        if is_old || moves.tuple_windows().any(keeps_turn) { Dialect::Alberta } else { Dialect::Standard }
    }

    /// The player whom the file calls `B` or `W`.
    fn player(self, letter: &str) -> Player {
        Player::Left.swapped_if(letter.eq_ignore_ascii_case("W") != (self == Dialect::LittleGolem))
    }
}

fn empty_board(source: Source, root: &Node, dialect: Dialect) -> Result<HexBoard, BadInput> {
    if let Some(game) = value(root, "GM").filter(|&game| game != "11") {
        return Err(source.mistake(game, format!("this is the game {}, and Hex is `GM[11]`", quoted(game))));
    }
    // Little Golem names no game, but its tournaments are called `hex.ch.23.1.1` and the like.
    let is_other = |event: &&str| event.contains('.') && !event.to_lowercase().contains("hex");
    if let Some(event) = value(root, "EV").filter(|_| dialect == Dialect::LittleGolem).filter(is_other) {
        return Err(source.mistake(event, format!("{} is no tournament of Hex", quoted(event))));
    }
    let Some(size) = value(root, "SZ") else {
        return HexBoard::new(USUAL_SIDE, USUAL_SIDE).map_err(BadInput::new);
    };
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
        return Err(source.mistake(size, format!("{} is no size, such as `11` or `6:7`", quoted(size))));
    };
    HexBoard::new(rows, cols).map_err(|why| source.mistake(size, why))
}

/// The cell of `c2`, or of `cb` as in Go.
fn cell(source: Source, board: &HexBoard, text: &str) -> Result<usize, BadInput> {
    let found = match *text.to_ascii_lowercase().as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => board.cell_at((row - b'a').into(), (col - b'a').into()),
        _ => board.cell_named(text),
    };
    let [rows, cols] = board.size();
    found.ok_or_else(|| {
        source.mistake(text, format!("{} is no cell of this {rows}x{cols} board", quoted(text)))
    })
}

impl Record {
    pub fn read(source: Source, text: &str) -> Result<Record, BadInput> {
        let (nodes, games) = main_line(source, text)?;
        let dialect = Dialect::of(&nodes);
        let mut turn = Turn { board: empty_board(source, &nodes[0], dialect)?, mover: Player::Left };
        let mut turns = Vec::new();
        for mut node in nodes {
            // The properties of a node have no order. Stones are set up before its move.
            node.sort_by_key(|property| property.name.len() == 1);
            for Property { name, values } in node {
                match name.to_ascii_uppercase().as_str() {
                    "AB" | "AW" => turn.set_up(source, &values, Some(dialect.player(&name[1..])))?,
                    "AE" => turn.set_up(source, &values, None)?,
                    "PL" => turn.mover = mover(source, values[0], dialect)?,
                    "B" | "W" => {
                        turn.mover = dialect.player(name);
                        turns.push(turn);
                        turn.play(source, &values, dialect)?;
                    }
                    _ => {}
                }
            }
        }
        turns.push(turn);
        Ok(Record { turns, dialect, games })
    }

    pub fn last(&self) -> Turn {
        self.turns[self.turns.len() - 1]
    }

    /// What the file was taken for.
    pub fn description(&self) -> String {
        let Turn { board, mover } = self.last();
        let [rows, cols] = board.size();
        let which =
            if self.games > 1 { format!("the first of {} games", self.games) } else { "a game".into() };
        let site = if self.dialect == Dialect::LittleGolem { " from Little Golem" } else { "" };
        let moves = self.turns.len() - 1;
        let when = if moves == 0 { "as it is set up".into() } else { format!("after move {moves}") };
        format!("{which}{site} on {rows}x{cols}, {when}, with {} ({}) to move", mover.name(), colour(mover))
    }
}

fn mover(source: Source, text: &str, dialect: Dialect) -> Result<Player, BadInput> {
    match text.to_ascii_uppercase().as_str() {
        "B" | "W" => Ok(dialect.player(text)),
        _ => Err(source.mistake(text, format!("the player to move is `B` or `W`, not {}", quoted(text)))),
    }
}

impl Turn {
    /// Each value is a cell, or two corners such as `a1:c2`.
    fn set_up(&mut self, source: Source, values: &[&str], owner: Option<Player>) -> Result<(), BadInput> {
        let [_, cols] = self.board.size();
        for &text in values.iter().filter(|text| !text.is_empty()) {
            let (one, other) = text.split_once(':').unwrap_or((text, text));
            let one = cell(source, &self.board, one)?;
            let other = cell(source, &self.board, other)?;
            let between = |a: usize, b: usize| a.min(b)..=a.max(b);
            for row in between(one / cols, other / cols) {
                for col in between(one % cols, other % cols) {
                    self.board = self.board.with(row * cols + col, owner);
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, source: Source, values: &[&str], dialect: Dialect) -> Result<(), BadInput> {
        let [text] = *values else { return Err(source.mistake(values[1], "a move has one value")) };
        match (text.to_ascii_lowercase().as_str(), dialect) {
            ("swap", Dialect::LittleGolem) | ("swap-pieces", Dialect::Standard | Dialect::LittleGolem) => {
                let oblong = || source.mistake(text, "the pieces can be swapped only on a square board");
                self.board = self.board.swapped().ok_or_else(oblong)?;
            }
            ("swap" | "swap-sides" | "swap-pieces" | "resign" | "forfeit", _) => return Ok(()),
            ("" | "pass", _) => {}
            _ => {
                let cell = cell(source, &self.board, text)?;
                if self.board.owner(cell).is_some() {
                    return Err(source.mistake(text, format!("{} is played on a stone", quoted(text))));
                }
                self.board = self.board.with(cell, Some(self.mover));
            }
        }
        self.mover = self.mover.opponent();
        Ok(())
    }
}
