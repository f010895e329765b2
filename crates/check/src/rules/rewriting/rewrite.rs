//! **A rewriting game.** A move finds the pattern of one of the mover's rules on the board, and replaces it.
//!
//! Walls never change, and a pattern is a rectangle with no wall in it. So every move lies within one class of live
//! cells, joined in the directions in which patterns reach, and the board is the very same game as their sum.

use super::built_in::{self, BuiltIn};
use super::maps::{MOST_MAPS, Map, least_image};
use super::rule::Rule;
use super::weights::Weights;
use crate::error::Checked;
use crate::meaning::board::{Board, Joins, bits, nth_bit};
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::regions::{Region, RegionCache};
use crate::meaning::rules::{BoardRules, End, Kind, Promises, Rules, Ruleset};
use crate::meaning::symbols::Symbols;
use crate::text::excerpt;

const MOST_RULES: usize = 1024;

/// A class with more bits seldom comes again, and is not cached.
const MOST_BITS_CACHED: u32 = 20;

pub struct Rewrite {
    name: String,
    text: String,
    built_in: Option<&'static BuiltIn>,
    /// The symbols of the left-hand sides are live, in sorted order.
    symbols: Symbols,
    /// Left's rules, then Right's.
    pub rules: [Vec<Rule>; 2],
    /// For each player, which cells a pattern can join.
    pub reach: [Joins; 2],
    /// If these are the rules of Domineering, under any name, the player whose dominoes are upright.
    pub vertical: Option<Player>,
    pub maps: Vec<Map>,
    weights: Option<Weights>,
}

fn sorted_set(symbols: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut symbols: Vec<u8> = symbols.filter(|&symbol| symbol != b'/').collect();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

/// The ruleset of the lines `ruleset NAME` and `rules TEXT`.
pub fn define(name: &str, text: &str) -> Checked<Ruleset> {
    let rewrite = Rewrite::read(name, text)?;
    let bytes = size_of::<Rewrite>() + size_of::<Rule>() * rewrite.rules.iter().map(Vec::len).sum::<usize>();
    let game = match rewrite.vertical {
        Some(_) => "domineering",
        None => rewrite.built_in.map_or("@", |game| game.name),
    };
    Ok(Ruleset {
        game,
        name: name.into(),
        label: name.into(),
        text: text.into(),
        bytes: bytes + 48 * text.len(),
        cost: rewrite.cost(),
        kind: Kind::Boards(Box::new(rewrite)),
    })
}

impl Rewrite {
    fn read(name: &str, text: &str) -> Checked<Rewrite> {
        let is_own = name.starts_with('@') && name.bytes().all(|byte| byte.is_ascii_graphic());
        let built_in = built_in::named(name).filter(|game| game.rules == text);
        ensure!(is_own || built_in.is_some(), "these are not the rules of {}", excerpt(name));
        let mut written = Vec::new();
        for rule in text.split(", ") {
            let [player, from, "->", to] = rule.splitn(5, ' ').collect::<Vec<_>>()[..] else {
                reject!("cannot read the rule {}", excerpt(rule));
            };
            ensure!(written.len() < MOST_RULES, "more than {MOST_RULES} rules");
            written.push((Player::named(player)?, from, to));
        }
        let live = sorted_set(written.iter().flat_map(|(_, from, _)| from.bytes()));
        let walls = sorted_set(written.iter().flat_map(|(_, _, to)| to.bytes()));
        ensure!(live.len() < 16 && !live.contains(&b'_'), "patterns hold at most 15 symbols, and no `_`");
        let mut game = Rewrite {
            name: name.into(),
            text: text.into(),
            built_in,
            symbols: Symbols { live, walls },
            rules: Default::default(),
            reach: Default::default(),
            vertical: None,
            maps: Vec::new(),
            weights: None,
        };
        for (player, from, to) in written {
            let rule = Rule::read(&game.symbols, from, to)?;
            let reach = &mut game.reach[player as usize];
            reach.across |= rule.from.cols > 1;
            reach.down |= rule.from.rows > 1;
            game.rules[player as usize].push(rule);
        }
        game.vertical = Player::BOTH
            .into_iter()
            .find(|&player| game.only_fills(player, 2, 1) && game.only_fills(player.opponent(), 1, 2));
        Ok(game)
    }

    /// Whether there is one live symbol, and the player has one rule, which turns a rectangle of this size to walls.
    fn only_fills(&self, player: Player, rows: u8, cols: u8) -> bool {
        let [Rule { from, to, .. }] = &self.rules[player as usize][..] else { return false };
        self.symbols.live.len() == 1 && from.rows == rows && from.cols == cols && to.live() == 0
    }

    /// Verifies and adds the map of a line `map`.
    pub fn add_map(&mut self, text: &str) -> Checked {
        ensure!(self.maps.len() < MOST_MAPS, "more than {MOST_MAPS} maps");
        self.maps.push(Map::verified(text, &self.symbols, &self.rules)?);
        Ok(())
    }

    /// Verifies and sets the weights of a line `weights`.
    pub fn set_weights(&mut self, text: &str) -> Checked {
        self.weights = Some(Weights::verified(text, &self.symbols, &self.rules)?);
        Ok(())
    }

    /// A board of one class as a region, if somebody has a move on it.
    fn region(&self, class: &Board) -> Option<Region> {
        let has_move = self.rules.iter().flatten().any(|rule| rule.places(class) != 0);
        has_move.then(|| least_image(&self.maps, &class.cropped()))
    }
}

impl Rules for Rewrite {
    fn promises(&self) -> Promises {
        let end = if self.weights.is_some() { End::Certain } else { End::Unknown };
        Promises { has_goal: false, end, impartial: false }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("rewriting");
        description.bytes(&self.symbols.live);
        for rules in &self.rules {
            description.set(rules.iter().map(|rule| {
                let mut sides = Description::of("rule");
                rule.from.describe(&mut sides);
                rule.to.describe(&mut sides);
                sides.digest()
            }));
        }
        description
    }

    fn cost(&self) -> usize {
        self.rules.iter().flatten().map(|rule| 8 * rule.from.cells() as usize).sum()
    }

    /// A reader would take some characters for those of patterns.
    fn notice(&self) -> Option<String> {
        let has_marks = self.text.contains(['_', '+', '{', '}', '(', ')']);
        let warning =
            if has_marks { " (plain rules: `_` is a wall, and `+` and brackets are symbols)" } else { "" };
        self.built_in.is_none().then(|| format!("{}{warning}", self.text))
    }
}

impl BoardRules for Rewrite {
    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn opening(&self, summand: &[&str]) -> Checked<Option<Board>> {
        match *summand {
            [name, text] if name == self.name => {
                self.symbols.opening(text, self.built_in.map_or(b"..", |game| game.squares)).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Rule by rule, and then by the top left cell of the pattern.
    fn options(&self, board: &Board, player: Player, into: &mut Vec<Board>) {
        for rule in &self.rules[player as usize] {
            for at in bits(rule.places(board)) {
                rule.apply(into.push_mut(*board), at);
            }
        }
    }

    fn play(&self, board: &mut Board, player: Player, mut index: usize) -> bool {
        for rule in &self.rules[player as usize] {
            let places = rule.places(board);
            let count = places.count_ones() as usize;
            if index < count {
                rule.apply(board, nth_bit(places, index as u32));
                return true;
            }
            index -= count;
        }
        false
    }

    /// The cells that change. If two moves on this board share that name, each adds the symbols that it writes.
    fn move_name(&self, board: &Board, player: Player, index: usize) -> String {
        let mut all = Vec::new();
        for rule in &self.rules[player as usize] {
            all.extend(bits(rule.places(board)).map(|at| rule.changes(board, at)));
        }
        let (cells, symbols) = &all[index];
        if cells.is_empty() {
            "pass".into()
        } else if all.iter().any(|other| other.0 == *cells && other.1 != *symbols) {
            format!("{cells}={symbols}")
        } else {
            cells.clone()
        }
    }

    fn regions(
        &self,
        board: &Board,
        (cache, number): (&mut RegionCache, usize),
        visit: &mut dyn FnMut(&Board, i8),
    ) {
        let [left, right] = self.reach;
        let planes = self.symbols.planes() as u32;
        for cells in
            board.classes(Joins { across: left.across || right.across, down: left.down || right.down })
        {
            let mut class = board.only(cells);
            let mut key = None;
            if cells.count_ones() * planes <= MOST_BITS_CACHED {
                class = class.raised();
                key = class.short_key(number);
            }
            let region = match key {
                Some(key) => cache.get(key, || self.region(&class)),
                None => &self.region(&class),
            };
            if let Some((image, sign)) = region {
                visit(image, *sign);
            }
        }
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        self.weights.as_ref().map(|weights| weights.longest_play(board))
    }
}
