//! Claims about arenas and parity games.

use itertools::Itertools;

use crate::brute::arenas::{self, Small};
use crate::forgery::draft::{Draft, words};

const PLAYERS: [&str; 2] = ["left", "right"];
const MOST_VERTICES: usize = 12;

fn player(name: &str) -> Option<usize> {
    PLAYERS.iter().position(|known| *known == name)
}

/// The game is in the steps.
pub fn parity(draft: &Draft, claim: &str) -> Option<bool> {
    let mut game = Small { owners: Vec::new(), moves: Vec::new() };
    let mut priorities = Vec::new();
    for step in &draft.steps {
        let step = if step[0] == "skip" { &step[2..] } else { step };
        let count: usize = step[2].parse().ok()?;
        game.owners.push(player(&step[0])?);
        priorities.push(step[1].parse().ok()?);
        game.moves.push(step[3..3 + count].iter().map(|to| to.parse().ok()).collect::<Option<_>>()?);
    }
    if priorities.len() > MOST_VERTICES {
        return None;
    }
    let won = game.won_with_memory(&|set| set != 0 && arenas::favours(&priorities, set) == 0);
    Some(claim == format!("left wins {} of {} vertices", won.count_ones(), priorities.len()))
}

/// Whether a formula holds when these positions recur.
fn satisfied(formula: &str, recurring: &[&str]) -> bool {
    for operator in ['|', '&'] {
        let mut depth = 0;
        for (place, symbol) in formula.char_indices() {
            depth += i32::from(symbol == '(') - i32::from(symbol == ')');
            if depth == 0 && symbol == operator {
                let first = satisfied(&formula[..place], recurring);
                let second = satisfied(&formula[place + 1..], recurring);
                return if operator == '|' { first || second } else { first && second };
            }
        }
    }
    if let Some(rest) = formula.strip_prefix('!') {
        return !satisfied(rest, recurring);
    }
    match formula.strip_suffix(')').and_then(|open| open.split_once('(')) {
        Some(("inf", name)) => recurring.contains(&name),
        Some(("fin", name)) => !recurring.contains(&name),
        Some(("", inner)) => satisfied(inner, recurring),
        _ => panic!("the judge cannot read the formula `{formula}`"),
    }
}

/// Who wins a play in which these positions recur; nobody if it is a draw.
fn endless_winner(condition: &str, recurring: &[&str]) -> Option<usize> {
    let condition = condition.replace(' ', "");
    let left_wins = match condition.strip_prefix("muller") {
        Some(sets) => {
            sets.split(['{', '}']).any(|set| set.split(',').sorted().dedup().eq(recurring.iter().copied()))
        }
        None if condition == "draw" => return None,
        None if player(&condition).is_some() => condition == "left",
        None => satisfied(&condition, recurring),
    };
    Some(usize::from(!left_wins))
}

struct Arena<'a> {
    names: Vec<&'a str>,
    game: Small,
    condition: &'a str,
}

impl<'a> Arena<'a> {
    fn read(draft: &'a Draft) -> Option<Arena<'a>> {
        let names = draft.lines("at").filter_map(|line| line.split(' ').next()).collect_vec();
        let mut moves = vec![Vec::new(); 2 * names.len()];
        for (position, line) in draft.lines("at").enumerate() {
            for side in words(line)[1..].chunks(3) {
                let mover = player(&side[0])?;
                for name in side.get(2)?.split(',') {
                    let to = names.iter().position(|known| *known == name)?;
                    moves[2 * position + mover].push(2 * to + 1 - mover);
                }
            }
        }
        let game = Small { owners: (0..moves.len()).map(|turn| turn % 2).collect(), moves };
        (game.moves.len() <= MOST_VERTICES).then(|| Arena { names, game, condition: draft.line("endless") })
    }

    /// Whether the player wins a play in which these turns recur.
    fn favours(&self, player: usize, turns: u32) -> bool {
        let recurring =
            arenas::members(turns).map(|turn| self.names[turn / 2]).sorted().dedup().collect_vec();
        endless_winner(self.condition, &recurring) == Some(player)
    }

    /// The turn of a claim `P starts at POSITION, ...`, and who it says wins.
    fn claimed(&self, claim: &str) -> Option<(usize, Option<usize>)> {
        let (starter, rest) = claim.split_once(" starts at ")?;
        let (name, verdict) = rest.split_once(", ")?;
        let position = self.names.iter().position(|known| *known == name)?;
        Some((2 * position + player(starter)?, player(verdict.trim_end_matches(" wins"))))
    }

    fn winner(&self, turn: usize) -> Option<usize> {
        let lefts = self.game.won_with_memory(&|turns| self.favours(0, turns));
        let not_rights = self.game.won_with_memory(&|turns| !self.favours(1, turns));
        [lefts, !not_rights].iter().position(|won| won >> turn & 1 == 1)
    }
}

pub fn arena(draft: &Draft, claim: &str) -> Option<bool> {
    if draft.line("play") != "normal" {
        return Some(false);
    }
    let arena = Arena::read(draft)?;
    let Some((name, states)) = claim.split_once(" uses memory at most ") else {
        let (turn, winner) = arena.claimed(claim)?;
        return Some(arena.winner(turn) == winner);
    };
    let player = player(name)?;
    let won = match states {
        "0" => 0,
        "1" => arena.game.won_without_memory(player, |turns| arena.favours(player, turns)),
        _ => return None,
    };
    let mut claims = draft.lines("claim").filter_map(|claim| arena.claimed(claim));
    Some(claims.all(|(turn, winner)| winner != Some(player) || won >> turn & 1 == 1))
}
