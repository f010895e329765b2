//! A plain interpreter of rules files. It walks each pattern over a board of characters, and compiles nothing.

use std::collections::{BTreeMap, BTreeSet};

use bouton::Player;

pub type Board = Vec<Vec<char>>;
pub type Turn = (Board, usize);

/// A cell or a run: what it may hold, with `_` for anything and `+` for the edge, and what it becomes.
#[derive(Clone)]
struct Item {
    holds: String,
    is_run: bool,
    becomes: char,
}

struct Line {
    who: String,
    verb: String,
    rows: Vec<Vec<Item>>,
    flags: Vec<String>,
}

pub struct Interpreter {
    lines: Vec<Line>,
    stuck: String,
}

pub fn spell(board: &Board) -> String {
    board.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn items(mut row: &str) -> Vec<Item> {
    let mut items = Vec::new();
    while let Some(first) = row.chars().next() {
        let length = match first {
            '(' => row.find(')').unwrap() + 1,
            '{' => row.find('}').unwrap() + 1,
            _ => 1,
        };
        items.push(Item {
            holds: row[..length].replace(['(', ')', '{', '}'], ""),
            is_run: first == '(',
            becomes: '_',
        });
        row = &row[length..];
    }
    items
}

impl Line {
    /// For each direction, the steps on the board that a step down and a step to the right in the pattern make.
    fn directions(&self) -> Vec<[[i32; 2]; 2]> {
        let has = |flag: &str| self.flags.iter().any(|known| known == flag);
        let mut all = Vec::new();
        if has("diagonal") || has("eight-directions") {
            all.push([[0, 0], [1, 1]]);
        }
        if !has("diagonal") || has("eight-directions") {
            all.push([[1, 0], [0, 1]]);
        }
        if has("any-direction") || has("eight-directions") {
            all.extend(all.clone().iter().map(|steps| steps.map(|[row, col]| [-col, row])));
            all.extend(all.clone().iter().map(|steps| steps.map(|[row, col]| [-row, -col])));
        }
        if has("mirrored") {
            all.extend(all.clone().iter().map(|steps| steps.map(|[row, col]| [row, -col])));
        }
        all
    }

    /// The board after each match.
    fn results(&self, board: &Board) -> BTreeSet<Board> {
        let side = board.len().max(board[0].len());
        let reach = (side + self.rows.len().max(self.rows[0].len())) as i32;
        let mut results = BTreeSet::new();
        for rows in stretched(&self.rows, side) {
            for steps in self.directions() {
                for top in -reach..2 * reach {
                    results.extend(
                        (-reach..2 * reach).filter_map(|left| rewritten(board, &rows, steps, [top, left])),
                    );
                }
            }
        }
        results
    }
}

/// The pattern with its runs in each length, up to so many cells in all.
fn stretched(rows: &[Vec<Item>], room: usize) -> Vec<Vec<Vec<Item>>> {
    let Some(place) = rows.iter().flatten().position(|item| item.is_run) else { return vec![rows.to_vec()] };
    let mut all = Vec::new();
    for length in 0..=room {
        let mut line = rows.concat();
        let cell = Item { is_run: false, ..line[place].clone() };
        line.splice(place..=place, vec![cell; length]);
        let rows =
            if rows.len() == 1 { vec![line] } else { line.into_iter().map(|item| vec![item]).collect() };
        all.extend(stretched(&rows, room - length));
    }
    all
}

fn rewritten(
    board: &Board,
    rows: &[Vec<Item>],
    [down, right]: [[i32; 2]; 2],
    start: [i32; 2],
) -> Option<Board> {
    let mut writes = Vec::new();
    for (i, row) in (0..).zip(rows) {
        for (j, item) in (0..).zip(row) {
            let [r, c] = [0, 1].map(|axis| (start[axis] + i * down[axis] + j * right[axis]) as usize);
            let found = board.get(r).and_then(|row| row.get(c)).copied().unwrap_or('+');
            if item.holds != "_" && !item.holds.contains(found) {
                return None;
            }
            if item.becomes != '_' {
                writes.push((r, c, item.becomes));
            }
        }
    }
    let mut after = board.clone();
    for (r, c, symbol) in writes {
        after[r][c] = symbol;
    }
    Some(after)
}

impl Interpreter {
    pub fn new(text: &str) -> Interpreter {
        let mut game = Interpreter { lines: Vec::new(), stuck: "loses".into() };
        for line in text.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            let (verb, from, to, flags) = match words[..] {
                ["stuck", result] => {
                    game.stuck = result.into();
                    continue;
                }
                [_, from, "->", to, ref flags @ ..] => ("moves", from, to, flags),
                ["ends", pattern, ref flags @ ..] => ("ends", pattern, "", flags),
                [_, verb, pattern, ref flags @ ..] => (verb, pattern, "", flags),
                _ => panic!("{line}"),
            };
            let mut rows: Vec<Vec<Item>> = from.split('/').map(items).collect();
            for (item, new) in rows.iter_mut().flatten().zip(to.split('/').flat_map(items)) {
                item.becomes = new.holds.chars().next().unwrap();
            }
            let flags = flags.iter().map(|flag| flag.to_string()).collect();
            game.lines.push(Line { who: words[0].into(), verb: verb.into(), rows, flags });
        }
        game
    }

    fn of(&self, player: usize) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.who == "both" || line.who == ["left", "right"][player])
    }

    fn winner_by_line(&self, (board, mover): &Turn) -> Option<usize> {
        let line = self.of(1 - mover).find(|line| line.verb != "moves" && !line.results(board).is_empty())?;
        Some(if line.verb == "wins" { 1 - mover } else { *mover })
    }

    pub fn options(&self, turn: &Turn) -> BTreeSet<Board> {
        let (board, mover) = turn;
        let has_ended = self.lines.iter().any(|line| line.verb == "ends" && !line.results(board).is_empty());
        if has_ended || self.winner_by_line(turn).is_some() {
            return BTreeSet::new();
        }
        self.of(*mover).filter(|line| line.verb == "moves").flat_map(|line| line.results(board)).collect()
    }

    fn result(&self, turn: &Turn) -> Option<usize> {
        self.winner_by_line(turn).or(match self.stuck.as_str() {
            "loses" => Some(1 - turn.1),
            "wins" => Some(turn.1),
            "left" => Some(0),
            "right" => Some(1),
            _ => None,
        })
    }

    /// Who can force a win at each turn that play reaches from these. None if there are more than `most` turns.
    pub fn solve(&self, starts: &[Turn], most: usize) -> Option<BTreeMap<Turn, Option<Player>>> {
        let mut graph: BTreeMap<Turn, Vec<Turn>> = BTreeMap::new();
        let mut winners = BTreeMap::new();
        let mut pending = starts.to_vec();
        while let Some(turn) = pending.pop() {
            if graph.contains_key(&turn) {
                continue;
            }
            let next: Vec<Turn> = self.options(&turn).into_iter().map(|board| (board, 1 - turn.1)).collect();
            winners.insert(turn.clone(), if next.is_empty() { self.result(&turn) } else { None });
            pending.extend(next.clone());
            graph.insert(turn, next);
            if graph.len() > most {
                return None;
            }
        }
        loop {
            let before = winners.clone();
            for (turn, next) in graph.iter().filter(|(_, next)| !next.is_empty()) {
                if next.iter().any(|after| winners[after] == Some(turn.1)) {
                    winners.insert(turn.clone(), Some(turn.1));
                } else if next.iter().all(|after| winners[after] == Some(1 - turn.1)) {
                    winners.insert(turn.clone(), Some(1 - turn.1));
                }
            }
            if winners == before {
                let named =
                    winners.into_iter().map(|(turn, winner)| (turn, winner.map(|side| Player::BOTH[side])));
                return Some(named.collect());
            }
        }
    }
}
