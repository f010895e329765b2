//! Vertex geography against a brute force, and its matchings.

use std::collections::HashMap;

use bouton::{CountTurns, Evaluate, FindStrategy, Play, Player, Settings, Solve};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::games::links::{play_out, rejected};
use crate::reading::graph_files::read;
use crate::support::{outcome, position, solve};

/// A graph on the vertices 0, 1, ..., with the token on 0.
struct Game {
    text: String,
    next: Vec<u32>,
    gone: u32,
}

impl Game {
    fn random(rng: &mut Rng, most: usize, directed: bool) -> Game {
        let count = rng.usize(1..=most);
        // Loops number the vertices in order.
        let mut text = (0..count).map(|at| format!("{at}-{at},")).collect::<String>();
        let mut next = vec![0; count];
        let acyclic = directed && rng.u8(..4) == 0;
        for _ in 0..rng.usize(0..=2 * count) {
            let a = rng.usize(..count);
            let b = rng.usize(..count);
            let arrow = acyclic || directed && rng.u8(..5) > 0;
            let (a, b) = if acyclic { (a.min(b), a.max(b)) } else { (a, b) };
            text += &format!("{a}-{}{b},", if arrow { ">" } else { "" });
            next[a] |= 1 << b;
            next[b] |= u32::from(!arrow) << a;
        }
        let gone: Vec<usize> = (1..count).filter(|_| rng.u8(..8) == 0).collect();
        text.extend(gone.iter().map(|vertex| format!("{vertex}:gone,")));
        Game {
            text: format!("geography {text}0 from 0"),
            next,
            gone: gone.iter().map(|vertex| 1 << vertex).sum(),
        }
    }

    fn moves(&self, at: usize, gone: u32) -> impl Iterator<Item = usize> {
        (0..self.next.len()).filter(move |&to| to != at && (self.next[at] & !gone) >> to & 1 == 1)
    }

    fn grundy(&self, at: usize, gone: u32) -> usize {
        let values: Vec<usize> = self.moves(at, gone).map(|to| self.grundy(to, gone | 1 << at)).collect();
        (0..).find(|value| !values.contains(value)).unwrap()
    }

    fn wins_misere(&self, at: usize, gone: u32) -> bool {
        self.moves(at, gone).next().is_none()
            || self.moves(at, gone).any(|to| !self.wins_misere(to, gone | 1 << at))
    }
}

#[test]
fn winners_moves_values_sums_and_misere_play_match_brute_force() {
    let mut rng = Rng::with_seed(1993);
    let settings = Settings::new();
    for round in 0..600 {
        let game = Game::random(&mut rng, 11, round % 2 == 0);
        let text = &game.text;
        let opening = position(&game.text);
        let value = game.grundy(0, game.gone);
        let answer = Solve::new(&opening).all_moves(true).run(&settings).expect(text);
        let found = answer
            .verdict(Player::Right)
            .unwrap()
            .winning_moves()
            .unwrap()
            .iter()
            .map(|played| played.name());
        let winning = game.moves(0, game.gone).filter(|&to| game.grundy(to, game.gone | 1) == 0);
        assert_eq!(found.collect::<Vec<_>>(), winning.map(|to| to.to_string()).collect::<Vec<_>>(), "{text}");
        assert_eq!(answer.outcome().unwrap().to_string(), if value == 0 { "P" } else { "N" }, "{text}");
        assert_eq!(position(&opening.to_string()).to_string(), opening.to_string());
        if round % 3 == 0 {
            let misere = Solve::new(&opening).misere(true).run(&settings).expect(text);
            assert_eq!(
                misere.verdict(Player::Left).unwrap().winner() == Some(Player::Left),
                game.wins_misere(0, game.gone),
                "{text}"
            );
            let valued = Evaluate::new(&(&opening).into()).run(&settings).expect(text).to_string();
            assert_eq!(
                valued,
                ["0", "*"].get(value).map_or(format!("*{value}"), |name| name.to_string()),
                "{text}"
            );
            assert_eq!(outcome(&format!("{text} + nim {value}")), "P", "{text}");
        }
    }
}

/// An accepted barrier shows that the matching is maximum, so this tests nested blossoms.
#[test]
fn larger_graphs_are_proved_and_won_by_their_matchings() {
    let mut rng = Rng::with_seed(1965);
    for _ in 0..200 {
        let count = rng.usize(5..400);
        let reach = [4, 400][rng.usize(..2)];
        let edges = (0..rng.usize(count..2 * count)).map(|_| {
            let from = rng.usize(..count);
            format!("{from}-{},", (from + rng.usize(1..reach)) % count)
        });
        let text = format!("geography {}0 from 0", edges.collect::<String>());
        let answer = solve(&text);
        let stored = Play::from_proof(answer.proof().unwrap().bytes(), None).unwrap();
        for game in [stored, Play::new(position(&text), Player::Left, false)] {
            assert_eq!(
                play_out(game, &mut rng),
                answer.verdict(Player::Left).unwrap().winner().unwrap(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_directed_graph_with_no_cycle_is_searched_once_a_vertex() {
    let arcs: String = (0..3000).map(|at| format!("{at}->{},{at}->{},", at + 1, at + 2)).collect();
    // The last two vertices have no move, so every third one back from 3000 is lost.
    let answer = solve(&format!("geography {arcs}0 from 0"));
    assert_eq!(answer.outcome().unwrap().to_string(), "P");
    assert!(answer.nodes() < 10_000, "{}", answer.nodes());
}

#[test]
fn strategies_and_turns() {
    let triangle = position("geography a-b,b-c,c-a from a");
    let settings = Settings::new();
    let strategy = FindStrategy::new(&triangle, Player::Left).run(&settings).unwrap();
    assert_eq!((strategy.winner(), strategy.tree().unwrap().nodes().to_u64()), (Player::Right, Some(5)));
    assert_eq!(strategy.invariant().unwrap().name(), "matching");
    assert_eq!(CountTurns::new(&triangle).run(&settings).unwrap().longest_line(), 2);
}

fn proof(graph: &str, start: &str, claim: &str, chain: &str) -> String {
    format!(
        "bouton-proof 1\nposition geography {graph} {start}\nplay normal\nclaim left starts, {claim} wins\n\
         ruleset geography {graph}\nlemmas matching\nsteps\n1 prove {chain}\nend"
    )
}

/// Every set of pairs and every barrier is tried: some are accepted exactly if the second player wins.
#[test]
fn no_forged_matching_passes() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let game = Game::random(&mut rng, 5, false);
        let text = position(&game.text).to_string();
        let count = game.next.len();
        let (graph, start) = text["geography ".len()..].split_once(' ').unwrap();
        let pairs: Vec<Vec<usize>> =
            (0..count).flat_map(|a| (0..a).map(move |b| vec![a, b])).chain([vec![]]).collect();
        let mut matchings = pairs
            .iter()
            .enumerate()
            .flat_map(|(at, one)| pairs[at..].iter().map(move |other| [&one[..], other].concat()));
        let passes = matchings.any(|matched| {
            (0..1 << count).any(|barrier| {
                let barrier = (0..count).filter(|vertex| barrier >> vertex & 1 == 1);
                let witness: Vec<_> = [matched.len() / 2]
                    .into_iter()
                    .chain(matched.clone())
                    .chain(barrier)
                    .map(|at| at.to_string())
                    .collect();
                let chain = format!("invariant {} {}", witness.len(), witness.join(" "));
                bouton::check(proof(graph, start, "right", &chain).as_bytes()).is_ok()
            })
        });
        assert_eq!(passes, game.grundy(0, game.gone) == 0, "{text}");
    }
}

#[test]
fn each_reason_for_rejection() {
    bouton::check(proof("a-b,b-c", "from a", "right", "invariant 4 1 1 2 1").as_bytes()).unwrap();
    for (graph, start, winner, chain, reason) in [
        ("a-b,b-c", "from a", "right", "invariant 2 1 1", "cut short"),
        ("a-b,b-c", "from a", "right", "invariant 0", "cut short"),
        ("a-b,b-c", "from a", "right", "invariant 3 1 1 1", "matching names a vertex twice"),
        ("a-b,b-c", "from a", "right", "invariant 3 1 1 3", "not left"),
        ("a-b,b-c", "from a without c", "right", "invariant 3 1 1 2", "not left"),
        ("a-b,b-c", "from a", "right", "invariant 5 1 1 2 1 1", "barrier names a vertex twice"),
        ("a-b,c", "from a", "right", "invariant 3 1 1 2", "no edge"),
        ("a-b,b-c", "from a", "right", "invariant 3 1 0 1", "covers the token"),
        ("a-b,b-c,c-d", "from a", "right", "invariant 4 1 1 2 1", "maximum"),
        ("a->b,b->c", "from a", "right", "invariant 3 1 1 2", "directed"),
        ("a-b,b-c", "from a", "left", "invariant 3 1 1 2", "not first"),
        ("a-b,b-c", "from a", "left", "leave 0 2 2 0 invariant 1 0", "illegal"),
        ("a-b,b-c", "from a", "left", "leave 0 3 1 0 2 invariant 1 0", "illegal"),
        ("a-b,b-c", "from a without b", "left", "leave 0 2 1 0 invariant 1 0", "illegal"),
        ("a-b,b-c", "from a", "left", "leave 0 0 invariant 1 0", "a state is"),
        ("a-b,b-c", "from a without a", "left", "", "a state is"),
        ("a-b,b-c", "from d", "left", "", "no vertex"),
        ("a-b,b-c", "", "left", "", "expected `from`"),
    ] {
        rejected(&proof(graph, start, winner, chain), reason);
    }
}

#[test]
fn the_answer_holds_the_matching() {
    let answer: Value = serde_json::from_str(&solve("geography a-b,b-c,b-d from c").to_json()).unwrap();
    let held = &answer["left_first"]["certificate"];
    assert_eq!((&held["kind"], &held["barrier"]), (&json!("matching"), &json!(["b"])));
    assert!([json!([["a", "b"]]), json!([["b", "d"]])].contains(&held["matching"]), "{held}");
}

#[test]
fn starts_and_directions() {
    let arrows = Ok("geography a->b,b->c from a");
    assert_eq!(read("geography", "g", "digraph { a -> b -> c }", "from a").as_deref(), arrows);
    assert_eq!(read("geography", "g", "a -> b\r\nb->c\r\nfrom a\r\n", "").as_deref(), arrows);
    assert_eq!(read("geography directed", "g", "from,to\na,b\nb,c", "from a").as_deref(), arrows);
    assert_eq!(
        read("geography", "g", "&DI?AO?", "from 0").as_deref(),
        Ok("geography 0->2,0->4,3->1,3->4 from 0")
    );
    assert_eq!(
        ["3x3 from a1", "3x3 from b1", "3x4 from a1"].map(|grid| outcome(&format!("geography {grid}"))),
        ["P", "N", "N"]
    );
    for (text, error) in [
        ("a-b", "the start is missing"),
        ("a-b from", "takes one vertex"),
        ("a-b from c", "the start `c` is no vertex"),
        ("a-b from a without c", "`c` is no vertex"),
        ("a-b,a:gone from a", "cannot start"),
        ("a-b,b:blue from a", "unknown mark"),
        ("a-b:gone from a", "only vertices have marks"),
        ("3x3", "from a1"),
    ] {
        let found = format!("geography {text}").parse::<bouton::Position>().unwrap_err().to_string();
        assert!(found.contains(error), "{text}: {found}");
    }
}

/// Enough vertices that a set of them is several words, and cycles that let lines meet again.
#[test]
fn turns_and_values_of_long_sparse_graphs_match_brute_force() {
    fn explore(next: &[Vec<usize>], at: usize, gone: u128, known: &mut HashMap<(usize, u128), u32>) -> u32 {
        if let Some(&value) = known.get(&(at, gone)) {
            return value;
        }
        let moves = next[at].iter().filter(|&&to| to != at && gone >> to & 1 == 0);
        let values: Vec<u32> = moves.map(|&to| explore(next, to, gone | 1 << at, known)).collect();
        let value = (0..).find(|value| !values.contains(value)).unwrap();
        known.insert((at, gone), value);
        value
    }
    let mut rng = Rng::with_seed(1978);
    for round in 0..60 {
        let count = rng.usize(30..128);
        let mut edges: Vec<[usize; 2]> =
            (1..count).map(|top| [top - 1 - rng.usize(..top.min(2)), top]).collect();
        for _ in 0..4 {
            let from = rng.usize(..count - 3);
            edges.push([from, from + 3]);
        }
        rng.shuffle(&mut edges);
        let mut next = vec![Vec::new(); count];
        let mut text = String::from("geography ");
        for [from, to] in edges {
            let is_directed = rng.usize(..8) < round % 3;
            text += &format!("{from}-{}{to},", if is_directed { ">" } else { "" });
            next[from].push(to);
            next[to].extend((!is_directed).then_some(from));
        }
        let start = rng.usize(..count / 2);
        let gone = rng.usize(count / 2..count);
        text += &format!("{gone}:gone from {start}");
        let mut known = HashMap::new();
        let truth = explore(&next, start, 1 << gone, &mut known);
        let census = CountTurns::new(&position(&text)).run(&Settings::new()).expect(&text);
        assert_eq!(census.total().turns(), known.len() as u64, "{text}");
        assert_eq!(outcome(&format!("{text} + nim {truth}")), "P", "{text}");
    }
}

#[test]
fn the_turns_of_a_long_path_fit_in_little_memory() {
    let edges: Vec<String> = (0..10_000).map(|vertex| format!("{vertex}-{}", vertex + 1)).collect();
    let path = position(&format!("geography {} from 0", edges.join(",")));
    let census = CountTurns::new(&path).run(&Settings::new().memory(32 << 20)).unwrap();
    assert_eq!(census.total().turns(), 10_001);
}
