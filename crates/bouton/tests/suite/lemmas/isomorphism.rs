//! Games on graphs whose regions are held up to isomorphism.

use std::collections::HashMap;

use bouton::{Evaluate, Player, Settings, Solve};
use fastrand::Rng;
use itertools::Itertools;

use crate::support::position;

const GAMES: [&str; 3] = ["snort", "col", "node-kayles"];

/// A game on a small graph. A position is the set of vertices that is open to each player.
struct Brute {
    game: &'static str,
    neighbours: Vec<u32>,
    misere: bool,
    known: HashMap<[u32; 2], bool>,
}

impl Brute {
    fn mover_wins(&mut self, [ours, theirs]: [u32; 2]) -> bool {
        if ours == 0 {
            return self.misere;
        }
        if let Some(&wins) = self.known.get(&[ours, theirs]) {
            return wins;
        }
        let wins = (0..self.neighbours.len()).filter(|vertex| ours >> vertex & 1 == 1).any(|vertex| {
            let near = self.neighbours[vertex];
            let ours = if self.game == "snort" { ours } else { ours & !near };
            let theirs = if self.game == "col" { theirs } else { theirs & !near };
            !self.mover_wins([theirs, ours].map(|open| open & !(1 << vertex)))
        });
        self.known.insert([ours, theirs], wins);
        wins
    }
}

/// A tree with a few more edges, in which many vertices are twins, numbered at random.
fn graph(count: usize, random: &mut Rng) -> Vec<u32> {
    let mut numbers = (0..count).collect_vec();
    random.shuffle(&mut numbers);
    let mut neighbours = vec![0; count];
    for new in 1..count {
        for _ in 0..1 + usize::from(random.u8(..4) == 0) {
            let among = if random.bool() { new } else { new.min(3) };
            let old = numbers[random.usize(..among)];
            neighbours[numbers[new]] |= 1 << old;
            neighbours[old] |= 1 << numbers[new];
        }
    }
    neighbours
}

fn spell(neighbours: &[u32], open: [u32; 2]) -> String {
    let vertices = (0..neighbours.len()).map(|vertex| match open.map(|set| set >> vertex & 1) {
        [1, 0] => format!("v{vertex}:blue-only"),
        [0, 1] => format!("v{vertex}:red-only"),
        _ => format!("v{vertex}"),
    });
    let pairs = (0..neighbours.len()).tuple_combinations().filter(|&(a, b)| neighbours[a] >> b & 1 == 1);
    vertices.chain(pairs.map(|(a, b)| format!("v{a}-v{b}"))).join(",")
}

#[test]
fn graphs_agree_with_brute_force() {
    let mut random = Rng::with_seed(1901);
    let mut relabelled = HashMap::new();
    for (round, game, misere) in itertools::iproduct!(0..12, GAMES, [false, true]) {
        let count = if game == "node-kayles" { random.usize(12..19) } else { random.usize(6..10) };
        let neighbours = graph(count, &mut random);
        let mut open = [(1 << count) - 1; 2];
        if game != "node-kayles" && random.bool() {
            open[0] ^= 1;
            open[1] ^= 2;
        }
        let text = format!("{game} {}", spell(&neighbours, open));
        let settings = Settings::new().threads(1 + round % 2);
        let board = position(&text);
        let answer = Solve::new(&board).misere(misere).all_moves(round % 3 == 0).run(&settings);
        let answer = answer.unwrap_or_else(|error| panic!("{text}, misère {misere}: {error}"));
        let mut brute = Brute { game, neighbours, misere, known: HashMap::new() };
        for starter in Player::BOTH {
            let wins = answer.verdict(starter).unwrap().winner() == Some(starter);
            assert_eq!(wins, brute.mover_wins(open), "{text}, misère {misere}");
            open.reverse();
        }
        let lemmas = answer.proof().unwrap().report().lemmas();
        *relabelled.entry((game, misere)).or_insert(0) += usize::from(lemmas.contains(&"isomorphism"));
    }
    assert!(relabelled.values().all(|&count| count >= 3), "{relabelled:?}");
}

#[test]
fn symmetric_graphs_take_few_positions() {
    for (text, value, most) in
        [("snort K1_40", "+-40", 400), ("col K1_40", "0", 400), ("node-kayles K30_31", "*2", 20)]
    {
        let found = Evaluate::new(&(&position(text)).into()).run(&Settings::new().threads(1)).unwrap();
        assert_eq!(found.to_string(), value, "{text}");
        assert!(found.nodes() <= most, "{text}: {}", found.nodes());
    }
}

#[test]
fn sums_of_graphs_are_relabelled_term_by_term() {
    let star =
        |gone: usize| format!("snort {},{gone}:gone", (1..9).map(|leaf| format!("0-{leaf}")).join(","));
    for (rest, outcome) in [("", "P"), (" + cram 4x4 + nim 1", "N"), (" + 1", "L")] {
        assert_eq!(crate::support::outcome(&format!("{} - {}{rest}", star(2), star(5))), outcome);
    }
}

/// Whatever map the checker accepts, the region and its image have one outcome.
#[test]
fn a_map_that_is_accepted_keeps_the_outcome() {
    let mut random = Rng::with_seed(1901);
    let mut accepted = 0;
    for game in GAMES.repeat(1000) {
        let neighbours = graph(6, &mut random);
        let misere = random.bool();
        let cells = (0..6).filter(|_| random.u8(..3) > 0).collect_vec();
        let mut images = (0..6).collect_vec();
        random.shuffle(&mut images);
        images.truncate(cells.len());
        let gone: String =
            (0..6).filter(|cell| !cells.contains(cell)).map(|cell| format!(",v{cell}:gone")).collect();
        let whole = spell(&neighbours, [0x3f; 2]);
        let proof = format!(
            "bouton-proof 1\nposition {game} {whole}{gone}\nplay {}\nclaim left starts, left wins\n\
             ruleset {game} {whole}\nlemmas isomorphism\nsteps\n1 prove relabel 0 {} {} part\nend",
            if misere { "misere" } else { "normal" },
            images.len(),
            images.iter().join(" "),
        );
        let is_accepted =
            bouton::check(proof.as_bytes()).unwrap_err().to_string().contains("no accepted part");
        let sets = [cells, images].map(|cells| cells.iter().map(|cell| 1u32 << cell).sum::<u32>());
        if is_accepted && is_connected(&neighbours, sets[0]) {
            let mut brute = Brute { game, neighbours, misere, known: HashMap::new() };
            assert_eq!(brute.mover_wins([sets[0]; 2]), brute.mover_wins([sets[1]; 2]), "{proof}");
            accepted += usize::from(sets[0] != sets[1] && sets[0].count_ones() > 2);
        }
    }
    assert!(accepted >= 10, "{accepted}");
}

fn is_connected(neighbours: &[u32], set: u32) -> bool {
    let mut reached = set & set.wrapping_neg();
    for (vertex, near) in neighbours.iter().enumerate().cycle().take(neighbours.len().pow(2)) {
        if reached >> vertex & 1 == 1 {
            reached |= near & set;
        }
    }
    reached == set
}
