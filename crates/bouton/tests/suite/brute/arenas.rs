//! Small games by brute force. A set of vertices is a mask, and `wins` judges the set that recurs for Left.

use fastrand::Rng;
use itertools::Itertools;

#[derive(Clone, Debug)]
pub struct Small {
    /// 0 for Left.
    pub owners: Vec<usize>,
    pub moves: Vec<Vec<usize>>,
}

pub fn members(set: u32) -> impl Iterator<Item = usize> + Clone {
    (0..32 - set.leading_zeros() as usize).filter(move |bit| set >> bit & 1 == 1)
}

impl Small {
    /// Vertex 2p is position p with Left to move, and 2p + 1 with Right.
    pub fn arena(random: &mut Rng, positions: usize) -> Small {
        let mut list = |turn: usize| {
            let count = [0, 1, 1, 1, 2, 2, 2, 2, 3, 3][random.usize(..10)];
            (0..count).map(|_| 2 * random.usize(..positions) + 1 - turn % 2).unique().collect()
        };
        let moves = (0..2 * positions).map(&mut list).collect();
        Small { owners: (0..2 * positions).map(|turn| turn % 2).collect(), moves }
    }

    pub fn arena_file(&self) -> String {
        let declared = (0..self.moves.len() / 2).map(|position| format!("position p{position}"));
        let lines = self.moves.iter().enumerate().map(|(turn, list)| {
            let list = list.iter().map(|to| format!("p{}", to / 2)).join(", ");
            format!("{} p{} -> {list}", ["left", "right"][turn % 2], turn / 2)
        });
        declared.chain(lines).join("\n")
    }

    /// The game after each way in which the player can fix one move at every vertex of hers.
    pub fn strategies(&self, player: usize) -> impl Iterator<Item = Small> {
        let choices = self.moves.iter().zip(&self.owners).map(move |(list, &owner)| {
            match owner == player && !list.is_empty() {
                true => list.iter().map(|&to| vec![to]).collect_vec(),
                false => vec![list.clone()],
            }
        });
        choices.multi_cartesian_product().map(|moves| Small { owners: self.owners.clone(), moves })
    }

    /// What one or more moves reach from a vertex without leaving a set.
    fn reach(&self, from: usize, within: u32) -> u32 {
        let mut reached = 0;
        let mut pending = 1u32 << from;
        while pending != 0 {
            let moves = &self.moves[pending.trailing_zeros() as usize];
            let new = moves.iter().fold(0, |set, to| set | 1 << to) & within & !reached;
            (reached, pending) = (reached | new, pending & (pending - 1) | new);
        }
        reached
    }

    /// The vertices from which the player wins every play, whoever makes the choices.
    pub fn surely_won(&self, player: usize, is_hers: impl Fn(u32) -> bool) -> u32 {
        let count = self.moves.len();
        let connected = |set: &u32| members(*set).all(|vertex| self.reach(vertex, *set) == *set);
        let stuck =
            (0..count).filter(|&vertex| self.owners[vertex] == player && self.moves[vertex].is_empty());
        let lost = (1..1 << count)
            .filter(connected)
            .filter(|&set| !is_hers(set))
            .chain(stuck.map(|vertex| 1 << vertex));
        let lost = lost.fold(0, |all, set| all | set);
        (0..count)
            .filter(|&vertex| (self.reach(vertex, !0) | 1 << vertex) & lost == 0)
            .map(|vertex| 1 << vertex)
            .sum()
    }

    pub fn won_without_memory(&self, player: usize, is_hers: impl Fn(u32) -> bool) -> u32 {
        self.strategies(player).fold(0, |won, game| won | game.surely_won(player, &is_hers))
    }

    fn attractor(&self, player: usize, within: u32, goal: u32) -> u32 {
        let forced = |set: u32, vertex: usize| {
            let mut moves =
                self.moves[vertex].iter().filter(|&&to| within >> to & 1 == 1).map(|to| set >> to & 1 == 1);
            if self.owners[vertex] == player { moves.any(|is_in| is_in) } else { moves.all(|is_in| is_in) }
        };
        let widen = |set| {
            members(within).filter(|&vertex| forced(set, vertex)).fold(set, |set, vertex| set | 1 << vertex)
        };
        (0..self.moves.len()).fold(goal, |set, _| widen(set))
    }

    /// Left's region with any memory, by McNaughton's recursion on single vertices.
    pub fn won_with_memory(&self, wins: &dyn Fn(u32) -> bool) -> u32 {
        let all = (1 << self.moves.len()) - 1;
        let [left, right] = [0, 1].map(|player| self.attractor(player, all, 0));
        left | self.mcnaughton(all & !left & !right, wins)
    }

    fn mcnaughton(&self, within: u32, wins: &dyn Fn(u32) -> bool) -> u32 {
        let owner = usize::from(!wins(within));
        for vertex in members(within) {
            let rest = within & !self.attractor(owner, within, 1 << vertex);
            let left = self.mcnaughton(rest, wins);
            let lost = self.attractor(1 - owner, within, if owner == 0 { rest & !left } else { left });
            if lost != 0 {
                return self.mcnaughton(within & !lost, wins) | if owner == 0 { 0 } else { lost };
            }
        }
        if owner == 0 { within } else { 0 }
    }
}

/// An arena with owners and the colours p0, p1, ... Each edge with colours has a vertex of its own in `game`.
#[derive(Debug)]
pub struct Coloured {
    pub file: String,
    pub game: Small,
    pub colours: Vec<usize>,
}

impl Coloured {
    /// The vertices are v0, v1, ..., and the last has every colour.
    pub fn new(random: &mut Rng, vertices: usize, colours: usize) -> Coloured {
        let every = (1 << colours) - 1;
        let spelt = |set: usize| members(set as u32).map(|colour| format!("p{colour}")).join(", ");
        let owners = (0..vertices).map(|_| random.usize(..2)).collect_vec();
        let mut colours =
            (1..vertices).map(|_| random.usize(..=every) & random.usize(..=every)).collect_vec();
        colours.push(every);
        let mut game = Small { owners, moves: vec![Vec::new(); vertices] };
        let mut file = String::new();
        for from in 0..vertices {
            let mut edges = Vec::new();
            for _ in 0..random.usize(..30).div_ceil(10) {
                let mut to = random.usize(..vertices);
                let set =
                    if game.moves.len() < vertices + 3 && random.bool() { random.usize(..=every) } else { 0 };
                edges.push(if set == 0 { format!("v{to}") } else { format!("v{to} {{{}}}", spelt(set)) });
                if set != 0 {
                    game.moves.push(vec![to]);
                    game.owners.push(0);
                    colours.push(set);
                    to = colours.len() - 1;
                }
                game.moves[from].push(to);
            }
            let owner = ["left", "right"][game.owners[from]];
            file += &format!("vertex v{from} {owner} {{{}}} -> {}\n", spelt(colours[from]), edges.join(", "));
        }
        Coloured { file, game, colours }
    }

    /// The colours of a set of vertices.
    pub fn of(&self, vertices: u32) -> usize {
        members(vertices).fold(0, |set, vertex| set | self.colours[vertex])
    }
}

/// A condition, and for each set of positions whether Left wins if it recurs.
pub fn condition(random: &mut Rng, positions: usize) -> (String, Vec<bool>) {
    let sets = 0..1u32 << positions;
    let spelt = |set| members(set).map(|position| format!("p{position}")).collect_vec();
    match random.usize(..8) {
        0 => random
            .choice([("left", true), ("right", false)])
            .map(|(name, wins)| (name.into(), vec![wins; sets.len()]))
            .unwrap(),
        1 | 2 => {
            let targets = random.u32(1..sets.end);
            let text = spelt(targets).iter().map(|name| format!("inf({name})")).join(" & ");
            (text, sets.map(|set| set & targets == targets).collect())
        }
        3 | 4 => {
            let named = random.u32(sets.clone()) | random.u32(sets.clone());
            let wins = sets.clone().map(|set| set != 0 && set & !named == 0 && random.bool()).collect_vec();
            let listed =
                sets.filter(|&set| wins[set as usize]).map(|set| format!("{{{}}}", spelt(set).join(",")));
            (format!("muller {}", listed.format(" ")), wins)
        }
        _ => formula(random, positions, 4),
    }
}

fn formula(random: &mut Rng, positions: usize, depth: usize) -> (String, Vec<bool>) {
    let kind = random.usize(if depth == 0 { 0..2 } else { 0..9 });
    if kind < 2 {
        let position = random.usize(..positions);
        let wins = (0..1 << positions).map(|set| set >> position & 1 == kind).collect();
        return (format!("{}(p{position})", ["fin", "inf"][kind]), wins);
    }
    let [(a, first), (b, second)] = [(); 2].map(|()| formula(random, positions, depth - 1));
    let both = first.into_iter().zip(second);
    match kind {
        2 => (format!("!{a}"), both.map(|(a, _)| !a).collect()),
        3..6 => (format!("({a} & {b})"), both.map(|(a, b)| a && b).collect()),
        _ => (format!("({a} | {b})"), both.map(|(a, b)| a || b).collect()),
    }
}

/// The positions of a set of turns.
pub fn positions(turns: u32) -> usize {
    members(turns).fold(0, |set, turn| set | 1 << (turn / 2))
}

/// The bound of Dziembowski, Jurdziński and Walukiewicz for the player who wins where `wins` is `hers`.
pub fn memory_bound(wins: &[bool], hers: bool) -> u64 {
    let mut bounds = Vec::new();
    for set in 0..wins.len() {
        let others = (0..set).filter(|&it| it & !set == 0 && wins[it] != wins[set]).collect_vec();
        let children =
            others.iter().filter(|&&it| !others.iter().any(|&larger| larger != it && larger & it == it));
        let below = children.map(|&child| bounds[child]);
        bounds.push(if wins[set] == hers { below.sum::<u64>().max(1) } else { below.max().unwrap_or(1) });
    }
    bounds[wins.len() - 1]
}

/// A parity game, its priorities, and its file.
pub fn parity_game(random: &mut Rng, count: usize) -> (Small, Vec<usize>, String) {
    let owners = (0..count).map(|_| random.usize(..2)).collect_vec();
    let priorities = (0..count).map(|_| random.usize(..count + 2)).collect_vec();
    let mut list = |_| (0..random.usize(..30).div_ceil(10)).map(|_| random.usize(..count)).collect_vec();
    let moves = (0..count).map(&mut list).collect_vec();
    let text = (0..count)
        .map(|v| format!("{v} {} {} {};\n", priorities[v], owners[v], moves[v].iter().join(",")))
        .join("");
    (Small { owners, moves }, priorities, text)
}

/// The player who wins a play in which these vertices recur.
pub fn favours(priorities: &[usize], set: u32) -> usize {
    members(set).map(|vertex| priorities[vertex]).max().unwrap() % 2
}
