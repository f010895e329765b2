//! A plain brute force on grids of characters. It knows no regions, symmetries, values or lemmas.

pub mod arenas;
pub mod counters;
pub mod loopy;
pub mod minimax;
pub mod patterns;
pub mod plain;
pub mod synthesis;

use std::collections::HashMap;
use std::rc::Rc;

pub type Grid = Vec<Vec<u8>>;

/// Left's rules and Right's.
pub type Rules = [Vec<(Grid, Grid)>; 2];

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Game {
    Board(Rc<Rules>, Grid),
    Plain(plain::Plain),
    Heap(usize),
    Counters(counters::Counters),
    Braces([Vec<Game>; 2]),
    Negative(Box<Game>),
}

pub fn grid(text: &str) -> Grid {
    text.split('/').map(|row| row.bytes().collect()).collect()
}

/// Reads each player's rules, written as `from>to` and parted by spaces.
pub fn rules(left: &str, right: &str) -> Rc<Rules> {
    let read = |rule: &str| rule.split_once('>').map(|(from, to)| (grid(from), grid(to))).unwrap();
    Rc::new([left, right].map(|side| side.split_whitespace().map(read).collect()))
}

pub fn built_in(name: &str) -> Rc<Rules> {
    match name {
        "domineering" => rules("./.>#/#", "..>##"),
        "cram" => rules("./.>#/# ..>##", "./.>#/# ..>##"),
        "clobber" => rules("xo>.x ox>x. x/o>./x o/x>x/.", "ox>.o xo>o. o/x>./o x/o>o/."),
        "toads" => rules("T.>.T TF.>.FT", ".F>F. .TF>FT."),
        _ => panic!("no rules for {name}"),
    }
}

impl Game {
    /// The options of Left (0) or Right (1).
    pub fn options(&self, player: usize) -> Vec<Game> {
        match self {
            Game::Heap(size) => (0..*size).map(Game::Heap).collect(),
            Game::Plain(game) => game.moves(player).into_iter().map(|(_, next)| Game::Plain(next)).collect(),
            Game::Counters(game) => game.options().into_iter().map(Game::Counters).collect(),
            Game::Braces(sides) => sides[player].clone(),
            Game::Negative(game) => {
                game.options(1 - player).into_iter().map(|g| Game::Negative(g.into())).collect()
            }
            Game::Board(rules, board) => {
                let mut options = Vec::new();
                for (from, to) in &rules[player] {
                    let height = from.len();
                    let width = from[0].len();
                    for top in 0..(board.len() + 1).saturating_sub(height) {
                        for left in 0..(board[0].len() + 1).saturating_sub(width) {
                            if (0..height).all(|row| board[top + row][left..left + width] == from[row]) {
                                let mut next = board.clone();
                                (0..height).for_each(|row| {
                                    next[top + row][left..left + width].copy_from_slice(&to[row])
                                });
                                options.push(Game::Board(rules.clone(), next));
                            }
                        }
                    }
                }
                options
            }
        }
    }
}

pub fn moves(sum: &[Game], player: usize) -> Vec<Vec<Game>> {
    let replace = |index: usize, option| [&sum[..index], &[option], &sum[index + 1..]].concat();
    sum.iter()
        .enumerate()
        .flat_map(|(index, game)| game.options(player).into_iter().map(move |g| replace(index, g)))
        .collect()
}

/// Whether the mover wins each position that play can reach, or `None` where neither side can force a win.
/// It labels backwards, so play may repeat.
pub fn label(start: &[Game], misere: bool) -> HashMap<(Vec<Game>, usize), Option<bool>> {
    let mut turns = vec![(start.to_vec(), 0), (start.to_vec(), 1)];
    let mut numbers: HashMap<_, _> = turns.iter().cloned().zip(0..).collect();
    let mut successors: Vec<Vec<usize>> = Vec::new();
    while let Some((sum, player)) = turns.get(successors.len()).cloned() {
        let mut number = |next| {
            *numbers.entry((next, 1 - player)).or_insert_with_key(|turn| {
                turns.push(turn.clone());
                turns.len() - 1
            })
        };
        successors.push(moves(&sum, player).into_iter().map(&mut number).collect());
    }
    let mut wins = vec![None; turns.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for turn in (0..turns.len()).rev() {
            let verdict = match &successors[turn] {
                next if next.is_empty() => Some(misere),
                next if next.iter().any(|&next| wins[next] == Some(false)) => Some(true),
                next => next.iter().all(|&next| wins[next] == Some(true)).then_some(false),
            };
            changed |= std::mem::replace(&mut wins[turn], verdict) != verdict;
        }
    }
    turns.into_iter().zip(wins).collect()
}

/// The sum with its heaps last, smallest first.
pub fn sort_heaps(mut sum: Vec<Game>) -> Vec<Game> {
    sum.sort_by_key(|game| if let Game::Heap(size) = game { Some(*size) } else { None });
    sum
}
