//! Board games as rewrite rules.

use super::board::{Board, bits, nth_bit};
use super::{Player, symbols::Symbols, symmetry::Map};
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
    /// Each bit of the pattern's codes: row, column, plane, and whether it must be set.
    tests: Vec<(u32, u32, usize, bool)>,
    /// Each bit that the rule changes: row, column and plane.
    flips: Vec<(u32, u32, usize)>,
    /// The right-hand side as written, without its slashes.
    pub spelt: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Rewrite {
    /// The symbols of the left-hand sides are live, in sorted order.
    pub symbols: Symbols,
    /// Left's rules, then Right's.
    pub rules: [Vec<Rule>; 2],
    /// For each player, whether some pattern has two columns, and whether some has two rows.
    pub reach: [(bool, bool); 2],
    pub maps: Vec<Map>,
    /// Verified weights, by code, if play is known to end.
    pub weights: Option<[[i64; 3]; 16]>,
}

impl Rewrite {
    pub fn read(name: &str, text: &str) -> Checked<Rewrite> {
        let own = name.strip_prefix('@').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_graphic()));
        ensure!(own || BUILT_IN.contains(&(name, text)), "these are not the rules of {}", excerpt(name));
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
        let mut walls: Vec<u8> = written.iter().flat_map(|rule| rule.2.bytes()).collect();
        walls.sort_unstable();
        walls.dedup();
        let (symbols, rules, reach) =
            (Symbols { live: symbols, walls }, Default::default(), Default::default());
        let mut ruleset = Rewrite { symbols, rules, reach, maps: Vec::new(), weights: None };
        for (player, from, to) in written {
            let spelt = to.bytes().filter(|&symbol| symbol != b'/').collect();
            let (from, to) = (ruleset.symbols.board(from)?, ruleset.symbols.board(to)?);
            ensure!((from.rows, from.cols) == (to.rows, to.cols), "the sides of a rule differ in shape");
            let tested = |plane: usize| {
                (0..from.cells()).map(move |i| {
                    (i / from.width(), i % from.width(), plane, from.planes[plane] >> i & 1 == 1)
                })
            };
            let tests = (0..ruleset.symbols.planes()).flat_map(tested).collect();
            let changed = |plane: usize| {
                bits(from.planes[plane] ^ to.planes[plane])
                    .map(move |i| (i / from.width(), i % from.width(), plane))
            };
            let flips = (0..4).flat_map(changed).collect();
            let (wide, tall) = &mut ruleset.reach[player as usize];
            (*wide, *tall) = (*wide || from.cols > 1, *tall || from.rows > 1);
            ruleset.rules[player as usize].push(Rule { from, to, tests, flips, spelt });
        }
        Ok(ruleset)
    }

    /// The player's moves, rule by rule and then by the top left cell of the pattern.
    pub fn moves(&self, board: Board, player: Player) -> impl Iterator<Item = (&Rule, u32)> {
        self.rules[player as usize]
            .iter()
            .flat_map(move |rule| bits(rule.places(&board)).map(move |at| (rule, at)))
    }

    /// Makes one of those moves, found by counting each rule's places, if there are so many.
    #[inline]
    pub fn play(&self, board: &mut Board, player: Player, mut index: usize) -> bool {
        for rule in &self.rules[player as usize] {
            let places = rule.places(board);
            let Some(later) = index.checked_sub(places.count_ones() as usize) else {
                rule.apply(board, nth_bit(places, index as u32));
                return true;
            };
            index = later;
        }
        false
    }

    /// The classes of cells that no pattern can ever join.
    ///
    /// Walls never change, and a pattern is a rectangle with no wall in it. So every move lies within one
    /// class, and the board is the very same game as their sum, under either convention.
    pub fn classes(&self, board: &Board) -> impl Iterator<Item = u128> + use<> {
        let [left, right] = self.reach;
        board.classes((left.0 || right.0, left.1 || right.1))
    }

    /// A board of one class as its least image, with its sign, if somebody has a move on it.
    pub fn summand(&self, class: &Board) -> Option<(Board, i8)> {
        let has_move = self.rules.iter().flatten().any(|rule| rule.places(class) != 0);
        has_move.then(|| self.least_image(&class.cropped()))
    }
}

impl Rule {
    /// Where the top left cell of the pattern can lie.
    #[inline]
    fn places(&self, board: &Board) -> u128 {
        if board.rows < self.from.rows || board.cols < self.from.cols {
            return 0;
        }
        // Below the board there are walls, which no pattern matches.
        let fits = board.columns(board.width() - self.from.width() + 1);
        self.tests.iter().fold(fits, |set, &(row, col, plane, is_set)| {
            set & (if is_set { board.planes[plane] } else { !board.planes[plane] })
                >> (row * board.width() + col)
        })
    }

    /// Plays the rule at one of its places.
    #[inline]
    pub fn apply(&self, board: &mut Board, at: u32) {
        for &(row, col, plane) in &self.flips {
            board.planes[plane] ^= 1 << (at + row * board.width() + col);
        }
    }
}
