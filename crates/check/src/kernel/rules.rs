//! Board games as rewrite rules.

use super::board::{Board, bits};
use super::{Player, symmetry::Map};
use crate::Checked;
use crate::syntax::excerpt;

/// What the built-in names mean.
const BUILT_IN: [(&str, &str); 4] = [
    ("domineering", "left ./. -> #/#, right .. -> ##"),
    ("cram", "left ./. -> #/#, left .. -> ##, right ./. -> #/#, right .. -> ##"),
    (
        "clobber",
        "left o/x -> x/., left x/o -> ./x, left ox -> x., left xo -> .x, \
         right x/o -> o/., right o/x -> ./o, right xo -> o., right ox -> .o",
    ),
    ("toads", "left T. -> .T, left TF. -> .FT, right .F -> F., right .TF -> FT."),
];

const MOST_RULES: usize = 1024;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Rule {
    pub from: Board,
    pub to: Board,
    /// Each cell of the pattern: row, column, and the code it must hold.
    cells: Vec<(u32, u32, u8)>,
    /// The right-hand side as written, without its slashes.
    pub spelt: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Ruleset {
    pub name: String,
    pub text: String,
    /// The symbols of the left-hand sides, sorted. `symbols[i]` has code `i + 1`; any other is a wall.
    pub symbols: Vec<u8>,
    /// Left's rules, then Right's.
    pub rules: [Vec<Rule>; 2],
    /// For each player, whether some pattern has two columns, and whether some has two rows.
    pub reach: [(bool, bool); 2],
    pub maps: Vec<Map>,
    /// Verified weights, by code, if play is known to end.
    pub weights: Option<[[i64; 3]; 16]>,
}

impl Ruleset {
    pub fn read(name: String, text: &str) -> Checked<Ruleset> {
        let own = name.strip_prefix('@').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_graphic()));
        ensure!(own || BUILT_IN.contains(&(&name, text)), "these are not the rules of {}", excerpt(&name));
        let mut written = Vec::new();
        for rule in text.split(", ") {
            let [player, from, "->", to] = rule.split(' ').collect::<Vec<_>>()[..] else {
                return Err(format!("cannot read the rule {}", excerpt(rule)));
            };
            ensure!(written.len() < MOST_RULES, "more than {MOST_RULES} rules");
            written.push((Player::named(player)?, from, to));
        }
        let mut symbols: Vec<u8> =
            written.iter().flat_map(|rule| rule.1.bytes()).filter(|&s| s != b'/').collect();
        symbols.sort_unstable();
        symbols.dedup();
        ensure!(
            symbols.len() < 16 && !symbols.contains(&b'_'),
            "patterns hold at most 15 symbols, and no `_`"
        );
        let (rules, reach) = Default::default();
        let mut ruleset =
            Ruleset { name, text: text.into(), symbols, rules, reach, maps: Vec::new(), weights: None };
        for (player, from, to) in written {
            let spelt = to.bytes().filter(|&symbol| symbol != b'/').collect();
            let (from, to) = (ruleset.symbols_of(from)?, ruleset.symbols_of(to)?);
            ensure!((from.rows, from.cols) == (to.rows, to.cols), "the sides of a rule differ in shape");
            let cells =
                (0..from.cells()).map(|i| (i / from.width(), i % from.width(), from.code(i))).collect();
            let (wide, tall) = &mut ruleset.reach[player as usize];
            (*wide, *tall) = (*wide || from.cols > 1, *tall || from.rows > 1);
            ruleset.rules[player as usize].push(Rule { from, to, cells, spelt });
        }
        Ok(ruleset)
    }

    pub fn code(&self, symbol: u8) -> u8 {
        self.symbols.iter().position(|&known| known == symbol).map_or(0, |index| index as u8 + 1)
    }

    /// How many planes the codes need.
    pub fn planes(&self) -> usize {
        self.symbols.len().ilog2() as usize + 1
    }

    fn symbols_of(&self, text: &str) -> Checked<Board> {
        let rows: Vec<&str> = text.split('/').collect();
        ensure!(rows.iter().all(|row| row.len() == rows[0].len()), "the board {} is ragged", excerpt(text));
        ensure!(text.bytes().all(|s| s.is_ascii_graphic() && s != b'|'), "{} is no board", excerpt(text));
        let mut board = Board::walls(rows.len(), rows[0].len())?;
        for (cell, symbol) in rows.concat().bytes().enumerate() {
            board.put(1 << cell, self.code(symbol));
        }
        Ok(board)
    }

    /// A board written out, in the symbols of the rules, `.`, `#` and the wall `_`.
    pub fn board(&self, text: &str) -> Checked<Board> {
        let results = || self.rules.iter().flatten().flat_map(|rule| &rule.spelt);
        let known = |s: u8| b"/.#_".contains(&s) || self.code(s) != 0 || results().any(|&result| result == s);
        ensure!(text.bytes().all(known), "the board {} holds a symbol that its rules do not", excerpt(text));
        self.symbols_of(text)
    }

    /// A board of the `position` line, where `RxC` is the empty board (chequered, in Clobber).
    pub fn opening(&self, text: &str) -> Checked<Board> {
        let size =
            text.split_once('x').and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
        let Some((rows, cols)) = size else { return self.board(text) };
        let mut board = Board::walls(rows, cols)?;
        for cell in 0..rows * cols {
            let symbol = if self.name == "clobber" { b"xo"[(cell / cols + cell % cols) % 2] } else { b'.' };
            board.put(1 << cell, self.code(symbol));
        }
        Ok(board)
    }

    pub fn spell(&self, board: &Board) -> String {
        let wall = if self.code(b'#') == 0 { b'#' } else { b'_' };
        let symbol =
            |cell| board.code(cell).checked_sub(1).map_or(wall, |index| self.symbols[usize::from(index)]);
        let symbols: Vec<char> = (0..board.cells()).map(|cell| symbol(cell).into()).collect();
        symbols.chunks(board.cols.into()).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    /// The player's moves, rule by rule and then by the top left cell of the pattern.
    pub fn moves(&self, board: Board, player: Player) -> impl Iterator<Item = (&Rule, u32)> {
        self.rules[player as usize]
            .iter()
            .flat_map(move |rule| bits(rule.places(&board)).map(move |at| (rule, at)))
    }

    /// The classes of cells that no pattern can ever join, and on which somebody has a move.
    ///
    /// Walls never change, and a pattern is a rectangle with no wall in it. So every move lies within one
    /// class, and the board is the very same game as their sum, under either convention.
    pub fn regions(&self, board: Board) -> impl Iterator<Item = Board> {
        let [left, right] = self.reach;
        let places = self.rules.iter().flatten().fold(0, |places, rule| places | rule.places(&board));
        let classes = board.classes((left.0 || right.0, left.1 || right.1));
        classes.filter(move |class| class & places != 0).map(move |class| board.only(class).cropped())
    }
}

impl Rule {
    /// Where the top left cell of the pattern can lie.
    fn places(&self, board: &Board) -> u128 {
        let (Some(rows), Some(cols)) =
            (board.rows.checked_sub(self.from.rows), board.cols.checked_sub(self.from.cols))
        else {
            return 0;
        };
        let fits = board.corner(u32::from(rows) + 1, u32::from(cols) + 1);
        self.cells
            .iter()
            .fold(fits, |set, &(row, col, code)| set & board.holding(code) >> (row * board.width() + col))
    }

    pub fn apply(&self, mut board: Board, at: u32) -> Board {
        for (index, &(row, col, _)) in self.cells.iter().enumerate() {
            board.put(1 << (at + row * board.width() + col), self.to.code(index as u32));
        }
        board
    }
}
