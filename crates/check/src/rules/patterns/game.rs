//! **A game of patterns**, on boards of one size.
//!
//! The opponent's goal lines are tested first, and then `ends`. If none matches, the moves are the different boards that the
//! mover's patterns make. A board is never split or cropped, so its edges stay where they are. Play is promised to end
//! only with verified weights, and the only symmetries are verified maps.

use std::cmp::Ordering;

use super::lay::Layer;
use super::lines::{self, Stuck};
use super::placed::{PlacedRules, Shape};
use super::placing::Placing;
use super::witnesses;
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::board::{Board, bits, nth_bit};
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::regions::RegionCache;
use crate::meaning::rules::{BoardRules, End, Kind, Promises, Rules, Ruleset};
use crate::meaning::symbols::Symbols;
use crate::rules::rewriting::maps::{MOST_MAPS, Map, least_image};
use crate::rules::rewriting::weights::Weights;
use crate::text::{excerpt, size};

/// The name of a proof's own patterns in the table of games.
pub const OWN: &str = "@patterns";

/// About how many bytes are made of each byte of the lines.
const BYTES_A_BYTE: usize = 64;

pub struct Patterns {
    /// What a summand has before its board.
    words: String,
    /// The lines, if they are the proof's own.
    notice: Option<String>,
    symbols: Symbols,
    /// The board that its size stands for.
    pub(super) start: Board,
    /// Whether a summand with no board stands for that one too.
    pub(super) implies_board: bool,
    /// The names of the cells, if they have their own.
    pub(super) names: Vec<String>,
    pub rules: PlacedRules,
    pub placing: Option<Placing>,
    pub maps: Vec<Map>,
    weights: Option<Weights>,
}

/// The ruleset with this number, of the lines `ruleset NAME SIZE` and `rules TEXT`.
pub fn define(name: &str, size: &str, text: &str, number: usize, meter: &mut Meter) -> Checked<Ruleset> {
    let is_own = name.starts_with('@') && name.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(is_own, "these are not the rules of {}", excerpt(name));
    let held = meter.bytes();
    // `stuck loses` says nothing, and with no goal it yields to the line `play`.
    let shown: Vec<&str> = text.split(", ").filter(|&line| line != "stuck loses").collect();
    let game = Patterns { notice: Some(shown.join(", ")), ..Patterns::new(name, size, text, meter)? };
    Ok(Ruleset {
        game: OWN,
        name: format!("{name}#{number}"),
        label: format!("{name} {size}"),
        text: text.into(),
        bytes: meter.bytes() - held,
        cost: game.cost(),
        kind: Kind::Boards(Box::new(game)),
    })
}

impl Patterns {
    pub(super) fn new(words: &str, shape: &str, text: &str, meter: &mut Meter) -> Checked<Patterns> {
        let Some((rows, cols)) = size(shape) else { reject!("{} is no size of a board", excerpt(shape)) };
        meter.charge(BYTES_A_BYTE.saturating_mul(text.len()))?;
        let lines = lines::read(text)?;
        let mut live: Vec<u8> = lines.iter().flat_map(lines::Line::symbols).chain(*b".").collect();
        live.sort_unstable();
        live.dedup();
        ensure!(live.len() < 16, "patterns hold at most 15 symbols");
        let symbols = Symbols { live, walls: Vec::new() };
        let mut start = Board::walls(rows, cols)?;
        start.put(start.all(), symbols.code(b'.'));
        let rules = Layer::new(&symbols, &start, meter).rules(&lines)?;
        Ok(Patterns {
            words: words.into(),
            notice: None,
            start,
            implies_board: false,
            names: Vec::new(),
            placing: Placing::of(&rules, symbols.code(b'.')),
            symbols,
            rules,
            maps: Vec::new(),
            weights: None,
        })
    }

    /// Verifies and adds the map of a line `map`.
    pub fn add_map(&mut self, text: &str, meter: &mut Meter) -> Checked {
        ensure!(self.maps.len() < MOST_MAPS, "more than {MOST_MAPS} maps");
        let map = Map::read(text, &self.symbols)?;
        let is_symmetry = witnesses::is_symmetry(&map, &self.rules, &self.start, meter)?;
        ensure!(is_symmetry, "the map {} is no symmetry of the rules", excerpt(text));
        self.maps.push(map);
        Ok(())
    }

    /// Verifies and sets the weights of a line `weights`.
    pub fn set_weights(&mut self, text: &str, meter: &mut Meter) -> Checked {
        let weights = Weights::read(text, &self.symbols)?;
        ensure!(
            witnesses::lowers(&weights, &self.rules, &self.start, meter)?,
            "a rule does not lower the weight"
        );
        self.weights = Some(weights);
        Ok(())
    }

    /// The patterns of a player's first stage. In a placing game they are all her sets.
    pub fn sets(&self, player: Player) -> &[Shape] {
        self.rules.stages[player as usize].first().map_or(&[], |stage| &stage.patterns.0)
    }

    /// Who wins if the mover is stuck and no goal line matches; none for a draw.
    pub fn when_stuck(&self, mover: Player) -> Option<Player> {
        match self.rules.stuck {
            Stuck::Loses => Some(mover.opponent()),
            Stuck::Wins => Some(mover),
            Stuck::Draws => None,
            Stuck::Favours(player) => Some(player),
        }
    }

    /// Who has won by a goal line, at a turn of the mover's.
    #[inline]
    fn winner(&self, board: &Board, mover: Player) -> Option<Player> {
        let stages = &self.rules.stages[mover.opponent() as usize];
        let stage = stages.iter().find(|stage| stage.patterns.matches(board))?;
        Some(if stage.wins { mover.opponent() } else { mover })
    }

    #[inline]
    fn is_over(&self, board: &Board, mover: Player) -> bool {
        self.winner(board, mover).is_some() || self.rules.ends.matches(board)
    }

    fn has_size(&self, board: &Board) -> bool {
        board.rows == self.start.rows && board.cols == self.start.cols
    }

    fn listed(&self, board: &Board, player: Player) -> Vec<Board> {
        let mut options = Vec::new();
        if self.is_over(board, player) {
            return options;
        }
        for shape in &self.rules.moves[player as usize].0 {
            options.extend(bits(shape.matches(board)).map(|place| shape.apply(board, place)));
        }
        options.sort_unstable_by(|one, other| order(board, one, other));
        options.dedup();
        options
    }
}

/// The cells in which two boards of one size differ.
fn differing(one: &Board, other: &Board) -> u128 {
    (0..4).fold(0, |cells, plane| cells | one.planes[plane] ^ other.planes[plane])
}

/// The order of two options of a board.
fn order(board: &Board, one: &Board, other: &Board) -> Ordering {
    let Some(cell) = bits(differing(one, other)).next() else { return Ordering::Equal };
    let rank = |option: &Board| (option.code(cell) == board.code(cell), option.code(cell));
    rank(one).cmp(&rank(other))
}

impl Rules for Patterns {
    fn promises(&self) -> Promises {
        let end = if self.weights.is_some() { End::Certain } else { End::Unknown };
        Promises { has_goal: self.rules.has_goal(), end, impartial: false }
    }

    fn needs_misere(&self) -> bool {
        self.rules.stuck == Stuck::Wins && !self.rules.has_goal()
    }

    fn cost(&self) -> usize {
        let stages = self.rules.stages.iter().flatten().map(|stage| &stage.patterns);
        let tests =
            stages.chain([&self.rules.ends]).flat_map(|placed| &placed.0).map(|shape| shape.tests.len());
        let moves = self.rules.moves.iter().flat_map(|placed| &placed.0);
        tests.chain(moves.map(|shape| shape.tests.len() * shape.places.count_ones() as usize)).sum()
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("patterns");
        description.bytes(&self.symbols.live);
        description.number(self.names.len());
        for name in &self.names {
            description.text(name);
        }
        self.rules.describe(&mut description);
        description
    }

    fn notice(&self) -> Option<String> {
        self.notice.clone()
    }
}

impl BoardRules for Patterns {
    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn opening(&self, summand: &[&str]) -> Checked<Option<Board>> {
        let words: Vec<&str> = self.words.split(' ').collect();
        let board = match summand.strip_prefix(&words[..]) {
            Some([]) if self.implies_board => self.start,
            Some([text]) if size(text) == Some((self.start.rows.into(), self.start.cols.into())) => {
                self.start
            }
            Some([text]) => self.symbols.opening(text, b"..")?,
            _ => return Ok(None),
        };
        Ok(self.has_size(&board).then_some(board))
    }

    fn admit(&self, board: &Board) -> Checked {
        ensure!(self.has_size(board), "a board has another size than its ruleset");
        Ok(())
    }

    /// The moves of a placing game are one for each playable cell, and so in the order of the cells.
    fn options(&self, board: &Board, player: Player, into: &mut Vec<Board>) {
        let Some(placing) = &self.placing else { return into.extend(self.listed(board, player)) };
        if !self.is_over(board, player) {
            for cell in bits(placing.playable(board)) {
                into.push_mut(*board).put(1 << cell, placing.stones[player as usize]);
            }
        }
    }

    fn play(&self, board: &mut Board, player: Player, index: usize) -> bool {
        let Some(placing) = &self.placing else {
            let Some(&option) = self.listed(board, player).get(index) else { return false };
            *board = option;
            return true;
        };
        if self.is_over(board, player) {
            return false;
        }
        let playable = placing.playable(board);
        let exists = index < playable.count_ones() as usize;
        if exists {
            board.put(1 << nth_bit(playable, index as u32), placing.stones[player as usize]);
        }
        exists
    }

    /// The cells that change, those that become `.` first. If another move changes the same, its symbols follow.
    fn move_name(&self, board: &Board, player: Player, index: usize) -> String {
        let cells_of = |option: &Board| {
            let mut cells: Vec<u32> = bits(differing(board, option)).collect();
            cells.sort_by_key(|&cell| option.code(cell) != self.symbols.code(b'.'));
            cells
        };
        let options = self.listed(board, player);
        let option = &options[index];
        let cells = cells_of(option);
        let name =
            |&cell: &u32| self.names.get(cell as usize).cloned().unwrap_or_else(|| board.cell_name(cell));
        let place = cells.iter().map(name).collect::<Vec<_>>().join("-");
        if cells.is_empty() {
            "pass".into()
        } else if options.iter().any(|other| other != option && cells_of(other) == cells) {
            let symbol = |&cell: &u32| char::from(self.symbols.live[usize::from(option.code(cell)) - 1]);
            format!("{place}={}", cells.iter().map(symbol).collect::<String>())
        } else {
            place
        }
    }

    #[inline]
    fn result(&self, board: &Board, mover: Player) -> Checked<Option<Player>> {
        Ok(self.winner(board, mover).or(self.when_stuck(mover)))
    }

    fn regions(&self, board: &Board, _: (&mut RegionCache, usize), visit: &mut dyn FnMut(&Board, i8)) {
        if !self.rules.ends.matches(board) && self.rules.moves.iter().any(|moves| moves.matches(board)) {
            let (image, sign) = least_image(&self.maps, board);
            visit(&image, sign);
        }
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        self.weights.as_ref().map(|weights| weights.longest_play(board))
    }
}
