//! Small synthesis games as tables. A letter is a mask whose low bits are the inputs.

use fastrand::Rng;
use itertools::Itertools;

use super::arenas::members;

/// The sets that edges can be in. Each is two colours: the set, and its complement.
const SETS: u32 = 2;

#[derive(Debug)]
pub struct Table {
    pub inputs: usize,
    pub outputs: usize,
    /// For each state and letter, the next state and the sets of the edge.
    pub edges: Vec<Vec<Option<(usize, u32)>>>,
    formula: String,
    /// Whether the controller wins, for each mask of colours that recur.
    wins: Vec<bool>,
}

/// For each state and letter, the next state if the letter is allowed.
pub type Strategy = Vec<Vec<Option<usize>>>;

fn colours(sets: u32) -> u32 {
    sets | (!sets % (1 << SETS)) << SETS
}

fn formula(random: &mut Rng, depth: usize) -> (String, Vec<bool>) {
    let masks = 0..1u32 << (2 * SETS);
    if depth == 0 || random.usize(..5) == 0 {
        let colour = random.u32(..2 * SETS);
        let recurs = random.bool();
        let word = if recurs { "Inf" } else { "Fin" };
        let text = format!("{word}({}{})", if colour < SETS { "" } else { "!" }, colour % SETS);
        return (text, masks.map(|mask| (mask >> colour & 1 == 1) == recurs).collect());
    }
    let [(a, first), (b, second)] = [(); 2].map(|()| formula(random, depth - 1));
    let is_and = random.bool();
    let wins = first.into_iter().zip(second).map(|(a, b)| if is_and { a && b } else { a || b }).collect();
    (format!("({a} {} {b})", if is_and { '&' } else { '|' }), wins)
}

impl Table {
    pub fn new(random: &mut Rng) -> Table {
        let inputs = random.usize(..=2);
        let outputs = random.usize(..=2);
        let states = random.usize(1..=3);
        let holes = random.usize(..3);
        let mut edge =
            |_| (random.usize(..10) >= holes).then(|| (random.usize(..states), random.u32(..1 << SETS)));
        let edges = (0..states).map(|_| (0..1 << (inputs + outputs)).map(&mut edge).collect()).collect();
        let (formula, wins) = formula(random, 3);
        Table { inputs, outputs, edges, formula, wins }
    }

    /// The file lists the propositions backwards, so that the outputs come first.
    fn hoa(&self, controllable: impl Iterator<Item = usize>, acceptance: &str, body: &str) -> String {
        let count = self.inputs + self.outputs;
        let names = (0..count).rev().map(|bit| format!("\"p{bit}\"")).join(" ");
        let controllable = controllable.map(|bit| count - 1 - bit).join(" ");
        format!(
            "HOA: v1\nStart: 0\nAP: {count} {names}\ncontrollable-AP: {controllable}\nAcceptance: {acceptance}\n\
             --BODY--\n{body}--END--\n"
        )
    }

    fn body(&self, edges: &[Vec<Option<(usize, u32)>>]) -> String {
        let count = self.inputs + self.outputs;
        let mut body = String::new();
        for (state, edges) in edges.iter().enumerate() {
            body += &format!("State: {state}\n");
            for (letter, edge) in edges.iter().enumerate() {
                let Some((next, sets)) = edge else { continue };
                let literal = |bit: usize| format!("&{}{}", ["!", ""][letter >> bit & 1], count - 1 - bit);
                body += &format!(
                    "[t{}] {next} {{{}}}\n",
                    (0..count).map(literal).join(""),
                    members(*sets).join(" ")
                );
            }
        }
        body
    }

    pub fn file(&self) -> String {
        let outputs = self.inputs..self.inputs + self.outputs;
        self.hoa(outputs, &format!("{SETS} {}", self.formula), &self.body(&self.edges))
    }

    pub fn file_of(&self, strategy: &Strategy, is_controller: bool) -> String {
        let written = if is_controller { self.inputs..self.inputs + self.outputs } else { 0..self.inputs };
        let uncoloured = |next: &Option<usize>| next.map(|next| (next, 0));
        let edges = strategy.iter().map(|state| state.iter().map(uncoloured).collect()).collect_vec();
        self.hoa(written, "0 t", &self.body(&edges))
    }

    fn letters(&self, input: usize) -> impl Iterator<Item = usize> + use<> {
        let inputs = self.inputs;
        (0..1 << self.outputs).map(move |output| input | output << inputs)
    }

    /// Whether the controller wins, by McNaughton's recursion on a vertex for each state, input and letter.
    pub fn is_realizable(&self) -> bool {
        let states = self.edges.len();
        let mut vertices = vec![(1, 0, Vec::new()); states];
        for (state, input) in (0..states).cartesian_product(0..1 << self.inputs) {
            let first = vertices.len();
            let edges = self.letters(input).filter_map(|letter| self.edges[state][letter]);
            vertices.extend(edges.map(|(next, sets)| (1, colours(sets), vec![next])));
            let answers = (first..vertices.len()).collect();
            vertices.push((0, 0, answers));
            let last = vertices.len() - 1;
            vertices[state].2.push(last);
        }
        let all = (1u64 << vertices.len()) - 1;
        self.region(&vertices, all & !attractor(&vertices, 1, all, 0)) & 1 == 1
    }

    fn region(&self, vertices: &[Vertex], within: u64) -> u64 {
        let inside = || (0..vertices.len()).filter(move |vertex| within >> vertex & 1 == 1);
        let present = inside().fold(0, |set, vertex| set | vertices[vertex].1);
        let owner = usize::from(!self.wins[present as usize]);
        for colour in members(present) {
            let goal = inside().filter(|&it| vertices[it].1 >> colour & 1 == 1).map(|it| 1 << it).sum();
            let rest = within & !attractor(vertices, owner, within, goal);
            let left = self.region(vertices, rest);
            let lost = attractor(vertices, 1 - owner, within, if owner == 0 { rest & !left } else { left });
            if lost != 0 {
                return self.region(vertices, within & !lost) | if owner == 0 { 0 } else { lost };
            }
        }
        if owner == 0 { within } else { 0 }
    }

    /// Whether a strategy can always move, and wins all that it allows.
    pub fn is_won_by(&self, strategy: &Strategy, is_controller: bool) -> bool {
        let mut pairs = vec![(0, 0)];
        let mut edges = Vec::new();
        let mut from = 0;
        while let Some(&(memory, state)) = pairs.get(from) {
            let allows = |letter: usize| strategy[memory][letter].is_some();
            let mut inputs = 0..1 << self.inputs;
            let can_move = match is_controller {
                true => inputs.all(|input| self.letters(input).any(allows)),
                false => inputs.any(|input| self.letters(input).all(allows)),
            };
            if !can_move {
                return false;
            }
            for (next, edge) in strategy[memory].iter().zip(&self.edges[state]) {
                match (*next, *edge) {
                    (Some(next), Some((target, sets))) => {
                        let to = pairs.iter().position(|&pair| pair == (next, target)).unwrap_or(pairs.len());
                        pairs.extend((to == pairs.len()).then_some((next, target)));
                        edges.push((from, to, colours(sets)));
                    }
                    (Some(_), None) if is_controller => return false,
                    _ => {}
                }
            }
            from += 1;
        }
        let mut lost = (0..).zip(&self.wins).filter(|&(_, &wins)| wins != is_controller);
        !lost.any(|(mask, _)| can_recur(pairs.len(), &edges, mask))
    }
}

/// Its owner, its colours and its moves.
type Vertex = (usize, u32, Vec<usize>);

fn attractor(vertices: &[Vertex], player: usize, within: u64, mut set: u64) -> u64 {
    loop {
        let before = set;
        for (vertex, (owner, _, moves)) in vertices.iter().enumerate() {
            let mut moves = moves.iter().filter(|&&to| within >> to & 1 == 1).map(|to| before >> to & 1 == 1);
            let is_forced =
                if *owner == player { moves.any(|is_in| is_in) } else { moves.all(|is_in| is_in) };
            set |= u64::from(is_forced) << vertex & within;
        }
        if set == before {
            return set;
        }
    }
}

/// Whether exactly these colours recur in some walk. No edge is without colours.
fn can_recur(count: usize, edges: &[(usize, usize, u32)], mask: u32) -> bool {
    let kept = edges.iter().filter(|edge| edge.2 & !mask == 0).collect_vec();
    let mut reaches = (0..count).map(|from| (0..count).map(|to| from == to).collect_vec()).collect_vec();
    for &&(from, to, _) in &kept {
        reaches[from][to] = true;
    }
    for (between, from, to) in itertools::iproduct!(0..count, 0..count, 0..count) {
        reaches[from][to] |= reaches[from][between] && reaches[between][to];
    }
    let around = |start: usize| {
        kept.iter()
            .filter(|edge| reaches[start][edge.0] && reaches[edge.1][start])
            .fold(0, |set, edge| set | edge.2)
    };
    mask != 0 && (0..count).any(|start| around(start) == mask)
}

/// All that a circuit of Bouton's does, by running it on every state and letter.
pub fn simulate(circuit: &str, propositions: usize) -> Strategy {
    let lines = circuit.lines().collect_vec();
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse::<usize>().ok()).collect_vec();
    let [largest, inputs, latches, outputs, gates] = numbers(lines[0])[..] else { panic!("{circuit}") };
    let first_output = 1 + inputs + latches;
    let names = &lines[first_output + outputs + gates..];
    let bit = |symbol: usize| names[symbol].split_once(" p").unwrap().1.parse::<usize>().unwrap();
    let step = |state: usize, letter: usize| {
        let mut values = vec![0];
        values.extend((0..inputs).map(|input| letter >> bit(input) & 1));
        values.extend((0..latches).map(|latch| state >> latch & 1));
        for gate in lines[first_output + outputs..][..gates].iter().map(|line| numbers(line)) {
            values.push((values[gate[1] / 2] ^ gate[1]) & (values[gate[2] / 2] ^ gate[2]) & 1);
        }
        assert_eq!(values.len(), largest + 1);
        let value = |line: usize| numbers(lines[line]).last().map(|it| (values[it / 2] ^ it) & 1).unwrap();
        let agrees = (0..outputs).all(|it| value(first_output + it) == letter >> bit(inputs + it) & 1);
        agrees.then(|| (0..latches).map(|latch| value(1 + inputs + latch) << latch).sum())
    };
    (0..1 << latches)
        .map(|state| (0..1 << propositions).map(|letter| step(state, letter)).collect())
        .collect()
}
