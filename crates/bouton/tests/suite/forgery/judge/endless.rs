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
        Some(sets) if recurring.is_empty() => sets.contains("{}"),
        Some(sets) => {
            sets.split(['{', '}']).any(|set| set.split(',').sorted().dedup().eq(recurring.iter().copied()))
        }
        None if condition == "draw" => return None,
        None if player(&condition).is_some() => condition == "left",
        None if let Some((seeker, _)) = goals(&condition) => seeker == 1,
        None => satisfied(&condition, recurring),
    };
    Some(usize::from(!left_wins))
}

/// Who wins on meeting one of these colours, if the condition is `reach` or `avoid`.
fn goals(condition: &str) -> Option<(usize, Vec<&str>)> {
    let (word, list) = condition.split_once('(')?;
    let seeker = ["reach", "avoid"].iter().position(|known| *known == word.trim())?;
    Some((seeker, names(list)))
}

fn names(list: &str) -> Vec<&str> {
    list.split([',', ' ', '}', ')']).filter(|name| !name.is_empty()).collect()
}

/// What comes before the braces, and the colours within them.
fn coloured(item: &str) -> (&str, Vec<&str>) {
    let (before, colours) = item.split_once('{').unwrap_or((item, ""));
    (before.trim(), names(colours))
}

struct Arena<'a> {
    /// The position and the mover of each turn that a claim can name.
    turns: Vec<(&'a str, usize)>,
    colours: Vec<Vec<&'a str>>,
    game: Small,
    condition: &'a str,
}

impl<'a> Arena<'a> {
    fn read(draft: &'a Draft) -> Option<Arena<'a>> {
        let is_owned = draft.line("position") == "owned arena";
        let mut arena = if is_owned { Arena::owned(draft)? } else { Arena::alternating(draft)? };
        if let Some((seeker, goals)) = goals(arena.condition) {
            for turn in arena.colours.iter().positions(|own| own.iter().any(|it| goals.contains(it))) {
                arena.game.moves[turn].clear();
                arena.game.owners[turn] = 1 - seeker;
            }
        }
        (arena.game.moves.len() <= MOST_VERTICES).then_some(arena)
    }

    fn alternating(draft: &'a Draft) -> Option<Arena<'a>> {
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
        let turns = names.into_iter().cartesian_product(0..2).collect_vec();
        let game = Small { owners: turns.iter().map(|&(_, mover)| mover).collect(), moves };
        let colours = turns.iter().map(|&(name, _)| vec![name]).collect();
        Some(Arena { turns, colours, game, condition: draft.line("endless") })
    }

    /// Each edge with colours gets a vertex of its own.
    fn owned(draft: &'a Draft) -> Option<Arena<'a>> {
        let lines = draft.lines("at").map(|line| line.split_once("->").unwrap_or((line, ""))).collect_vec();
        let mut turns = Vec::new();
        let mut colours = Vec::new();
        for (vertex, _) in &lines {
            let (words, own) = coloured(vertex);
            let (name, owner) = words.split_once(' ')?;
            turns.push((name, player(&owner.to_lowercase())?));
            colours.push(own);
        }
        let mut moves = vec![Vec::new(); turns.len()];
        for (from, (_, list)) in lines.iter().enumerate() {
            let mut depth = 0;
            let parts = |symbol: char| {
                depth += i32::from(symbol == '{') - i32::from(symbol == '}');
                symbol == ',' && depth == 0
            };
            for (name, own) in list.split(parts).filter(|_| !list.is_empty()).map(coloured) {
                let mut to = turns.iter().position(|&(known, _)| known == name)?;
                if !own.is_empty() {
                    moves.push(vec![to]);
                    colours.push(own);
                    to = moves.len() - 1;
                }
                moves[from].push(to);
            }
        }
        if colours.iter().all(Vec::is_empty) {
            colours = turns.iter().map(|&(name, _)| vec![name]).collect();
        }
        let owners = turns.iter().map(|&(_, owner)| owner).pad_using(moves.len(), |_| 0).collect();
        Some(Arena { turns, colours, game: Small { owners, moves }, condition: draft.line("endless") })
    }

    /// Whether the player wins a play in which these turns recur.
    fn favours(&self, player: usize, turns: u32) -> bool {
        let recurring = arenas::members(turns).flat_map(|turn| &self.colours[turn]);
        endless_winner(self.condition, &recurring.copied().sorted().dedup().collect_vec()) == Some(player)
    }

    /// The turn of a claim `P starts at POSITION, ...`, and who it says wins.
    fn claimed(&self, claim: &str) -> Option<(usize, Option<usize>)> {
        let (starter, rest) = claim.split_once(" starts at ")?;
        let (name, verdict) = rest.split_once(", ")?;
        let starter = player(starter)?;
        let turn = self.turns.iter().position(|&known| known == (name, starter))?;
        Some((turn, player(verdict.trim_end_matches(" wins"))))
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
