//! Geography and green Hackenbush on seeded random graphs: what a brute force finds is accepted, and nothing else.

use std::collections::HashMap;

use super::{accepted, proof, rejected};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// A tall tree that may be broken, and a few more edges, in any order.
    fn edges(&mut self, vertices: usize) -> Vec<[usize; 2]> {
        let mut edges = Vec::new();
        for vertex in 1..vertices {
            let below = if self.below(12) == 0 { vertex } else { vertex - 1 - self.below(vertex.min(2)) };
            edges.push([below, vertex]);
        }
        for _ in 0..self.below(5) {
            edges.push([self.below(vertices), self.below(vertices)]);
        }
        for index in 0..edges.len() {
            edges[index].rotate_left(self.below(2));
            edges.swap(index, self.below(index + 1));
        }
        edges
    }
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |member| set >> member & 1 == 1)
}

fn state(numbers: impl Iterator<Item = usize>) -> String {
    let words: Vec<String> = numbers.map(|number| number.to_string()).collect();
    format!("{} {}", words.len(), words.join(" "))
}

fn star(nimber: usize) -> String {
    match nimber {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{nimber}"),
    }
}

fn standing(edges: &[[usize; 2]], kept: u32) -> u32 {
    let mut reached = 1;
    let mut stand = 0;
    for edge in edges.iter().flat_map(|_| members(kept)) {
        let ends = 1 << edges[edge][0] | 1 << edges[edge][1];
        if reached & ends != 0 {
            reached |= ends;
            stand |= 1 << edge;
        }
    }
    stand
}

fn nimber(edges: &[[usize; 2]], kept: u32, known: &mut HashMap<u32, usize>) -> usize {
    let kept = standing(edges, kept);
    if let Some(&value) = known.get(&kept) {
        return value;
    }
    let options: Vec<usize> = members(kept).map(|edge| nimber(edges, kept ^ 1 << edge, known)).collect();
    let value = (0..=options.len()).find(|value| !options.contains(value)).unwrap();
    known.insert(kept, value);
    value
}

/// A proof that takes these steps for their own sake.
fn about_green(edges: &[[usize; 2]], steps: &[String]) -> String {
    let graph: Vec<String> = edges.iter().map(|[a, b]| format!("{a}-{b}")).collect();
    let label = format!("green-hackenbush {}", graph.join(","));
    let position = format!("{label} without {}", state(1..=edges.len()).split_once(' ').unwrap().1);
    let definitions = format!("ruleset {label}\nlemmas values fusion");
    let steps = steps.iter().map(String::as_str).chain(["prove replies 0"]);
    let steps: Vec<String> = (1..).zip(steps).map(|(number, step)| format!("{number} {step}")).collect();
    proof(&position, "normal", "right starts, left wins", &definitions, &steps.join("\n"))
}

/// A state in which nothing stands takes no step.
fn lives(edges: &[[usize; 2]], cuts: u32) -> bool {
    standing(edges, ((1 << edges.len()) - 1) ^ cuts) != 0
}

/// Step v + 1 writes the nimber v, and then each single cut gets its value.
fn single_cuts(edges: &[[usize; 2]], known: &mut HashMap<u32, usize>) -> Vec<String> {
    let all = (1 << edges.len()) - 1;
    let mut steps: Vec<String> = (0..32).map(|value| format!("atom {}", star(value))).collect();
    for cut in members(all).filter(|cut| lives(edges, 1 << cut)) {
        steps.push(by_fusion(1 << cut, nimber(edges, all ^ 1 << cut, known)));
    }
    steps
}

fn by_fusion(cuts: u32, value: usize) -> String {
    format!("nimber +green-hackenbush#1 {} {} 0", state(members(cuts).map(|cut| cut + 1)), value + 1)
}

#[test]
fn each_single_cut_has_its_value_and_no_other() {
    let mut random = Random(1982);
    for round in 0..150 {
        let edges = random.edges(2 + round % 9);
        let all = (1 << edges.len()) - 1;
        let mut known = HashMap::new();
        let steps = single_cuts(&edges, &mut known);
        let with = |step: String| about_green(&edges, &[&steps[..], &[step]].concat());
        accepted(&about_green(&edges, &steps));
        for cut in members(all) {
            let value = nimber(&edges, all ^ 1 << cut, &mut known);
            let wrong = value ^ 1 << random.below(3);
            rejected(with(by_fusion(1 << cut, wrong)), &format!("the nim value is {value}"));
        }
        rejected(with(by_fusion(1 << edges.len(), 0)), "not numbers of edges");
    }
}

/// `value` lists the options of a state, and finds each by the cuts that it keeps.
#[test]
fn a_single_cut_has_the_options_of_the_rules() {
    let mut random = Random(1976);
    for round in 0..60 {
        let edges = random.edges(2 + round % 8);
        let all = (1 << edges.len()) - 1;
        let mut known = HashMap::new();
        for cut in members(all).filter(|cut| lives(&edges, 1 << cut)) {
            let mut steps = single_cuts(&edges, &mut known);
            let kept = all ^ 1 << cut;
            for edge in members(standing(&edges, kept)) {
                let rest = standing(&edges, kept ^ 1 << edge);
                let stands = |end: &usize| *end == 0 || members(rest).any(|other| edges[other].contains(end));
                let cuts = if edges[cut].iter().any(stands) { 1 << cut | 1 << edge } else { 1 << edge };
                if rest != 0 {
                    steps.push(by_fusion(cuts, nimber(&edges, rest, &mut known)));
                }
            }
            let with_value = |value: usize| {
                let step = format!("value +green-hackenbush#1 1 {} {}", cut + 1, value + 1);
                about_green(&edges, &[&steps[..], &[step]].concat())
            };
            let value = nimber(&edges, kept, &mut known);
            accepted(&with_value(value));
            for wrong in [value ^ 1, value + 2] {
                rejected(with_value(wrong), &format!("step {}:", steps.len() + 1));
            }
        }
    }
}

/// The gone vertices to which an edge leads from one that the token reaches.
fn in_the_way(next: &[u32], token: usize, gone: u32) -> u32 {
    let mut touched = 1 << token;
    for _ in next {
        for vertex in members(touched & !gone) {
            touched |= next[vertex];
        }
    }
    touched & gone
}

/// A fact serves for another state just if the two have one summand. The fact is that the starter wins by moving
/// to a dead end.
#[test]
fn geography_forgets_just_the_vertices_that_are_out_of_the_way() {
    let mut random = Random(1993);
    let mut forgotten = 0;
    for round in 0..400 {
        let count = 2 + round % 20;
        let token = random.below(count);
        let mut graph: String = (0..count).map(|vertex| format!("{vertex},")).collect();
        let mut next = vec![0; count];
        for [from, to] in random.edges(count) {
            let is_directed = random.below(8) < round % 3;
            graph += &format!("{from}-{}{to},", if is_directed { ">" } else { "" });
            next[from] |= 1 << to;
            next[to] |= u32::from(!is_directed) << from;
        }
        let label = format!("geography {graph}{token}->end");
        let mut gone = 0u32;
        for _ in 0..3 {
            gone |= 1 << random.below(count) & !(1 << token);
        }
        let reuse = |fact: u32| {
            let term =
                |gone: u32| format!("+geography#1 {}", state([token].into_iter().chain(members(gone))));
            let last = members(next[token] & !fact & !(1 << token)).count();
            let steps = format!(
                "1 second 0 replies 0\n2 first 1 {} move 0 {last} by 1\n3 first 1 {} by 2\n4 prove by 1",
                term(fact),
                term(gone)
            );
            let position = format!("{label} from end");
            proof(&position, "normal", "right starts, left wins", &format!("ruleset {label}"), &steps)
        };
        for vertex in members(gone) {
            let fewer = gone ^ 1 << vertex;
            if in_the_way(&next, token, fewer) == in_the_way(&next, token, gone) {
                accepted(&reuse(fewer));
                forgotten += 1;
            } else {
                rejected(reuse(fewer), "step 2 is about another position");
            }
        }
    }
    assert!(forgotten > 100);
}
