//! Random positions, each as text for the solver and as a game for the brute force.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::brute::{self, Game};

pub type Sample = (String, Vec<Game>);

pub fn rows(height: usize, width: usize, symbols: &'static str) -> impl Strategy<Value = String> {
    let row = vec(select(symbols.chars().collect::<Vec<_>>()), width).prop_map(String::from_iter);
    vec(row, height).prop_map(|rows| rows.join("/"))
}

/// A board of at most `cells` cells, in any shape.
pub fn board(cells: usize, symbols: &'static str) -> impl Strategy<Value = String> {
    (1..=cells.isqrt() + 1, 0..3usize, any::<bool>()).prop_flat_map(move |(short, less, tall)| {
        let long = (cells / short).saturating_sub(less).max(1);
        if tall { rows(long, short, symbols) } else { rows(short, long, symbols) }
    })
}

pub fn built_in(name: &'static str, cells: usize, symbols: &'static str) -> impl Strategy<Value = Sample> {
    board(cells, symbols).prop_map(move |text| {
        (format!("{name} {text}"), vec![Game::Board(brute::built_in(name), brute::grid(&text))])
    })
}

pub fn any_board(cells: usize) -> impl Strategy<Value = Sample> {
    prop_oneof![
        built_in("domineering", cells + cells / 3, ".......#"),
        built_in("cram", cells + cells / 4, ".......#"),
        built_in("clobber", cells, "xxxxoooo.#"),
        built_in("toads", cells, "TTTFFF....#"),
    ]
}

pub fn nim(heaps: usize, largest: usize) -> impl Strategy<Value = Sample> {
    vec(0..=largest, 1..=heaps).prop_map(|heaps| {
        let sizes: Vec<String> = heaps.iter().map(usize::to_string).collect();
        (format!("nim {}", sizes.join(" ")), heaps.into_iter().map(Game::Heap).collect())
    })
}

/// A game in plain braces.
pub fn form() -> impl Strategy<Value = (String, Game)> {
    let braces = |left: &[&Game], right: &[&Game]| {
        Game::Braces([left, right].map(|side| side.iter().copied().cloned().collect()))
    };
    let zero = Game::Heap(0);
    let star = Game::Heap(1);
    let one = braces(&[&zero], &[]);
    let up = braces(&[&zero], &[&star]);
    let up_star = braces(&[&zero, &star], &[&zero]);
    let atoms = vec![
        ("2", braces(&[&one], &[])),
        ("1/2", braces(&[&zero], &[&one])),
        ("-1", braces(&[], &[&zero])),
        ("1*", braces(&[&one], &[&one])),
        ("^2", braces(&[&zero], &[&up_star])),
        ("v", braces(&[&star], &[&zero])),
        ("*2", Game::Heap(2)),
        ("^*", up_star),
        ("^", up),
        ("1", one),
        ("*", star),
        ("0", zero),
    ];
    select(atoms).prop_map(|(text, game)| (text.to_string(), game)).prop_recursive(3, 10, 3, |inner| {
        [vec(inner.clone(), 0..3), vec(inner, 0..3)].prop_map(|sides| {
            let [(left, lefts), (right, rights)]: [(Vec<_>, Vec<_>); 2] =
                sides.map(|side| side.into_iter().unzip());
            (format!("{{{}|{}}}", left.join(","), right.join(",")), Game::Braces([lefts, rights]))
        })
    })
}

/// Sums and differences of the given summands.
pub fn sum(
    summand: impl Strategy<Value = Sample>,
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = Sample> {
    vec((summand, any::<bool>()), count).prop_map(|summands| {
        let mut text = String::new();
        let mut sum = Vec::new();
        for ((summand, games), negated) in summands {
            text += &format!(
                "{} {summand} ",
                if negated {
                    "-"
                } else if text.is_empty() {
                    ""
                } else {
                    "+"
                }
            );
            sum.extend(
                games.into_iter().map(|game| if negated { Game::Negative(game.into()) } else { game }),
            );
        }
        (text, sum)
    })
}

pub fn mixed_sum() -> impl Strategy<Value = Sample> {
    sum(
        prop_oneof![3 => any_board(6), 1 => nim(2, 4), 1 => form().prop_map(|(text, game)| (text, vec![game]))],
        2..4,
    )
}

/// The text of a rules file, and its rules. Many of them let play repeat.
pub fn rules_file() -> impl Strategy<Value = (String, brute::Rules)> {
    let shape = select(vec![(1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (2, 2)]);
    let rule = shape
        .prop_flat_map(|(height, width)| (rows(height, width, "xxoo..#"), rows(height, width, "xo.##z")));
    vec((rule, 0..4usize, any::<bool>()), 1..4).prop_map(|lines| {
        let mut text = String::new();
        let mut rules = brute::Rules::default();
        let swap = |pattern: &str| pattern.replace('x', "?").replace('o', "x").replace('?', "o");
        for ((from, to), players, turns) in lines {
            let written = match players {
                3 => vec![(0, from.clone(), to.clone()), (1, swap(&from), swap(&to))],
                _ => vec![(players, from, to)],
            };
            for (players, from, to) in written {
                let flag = if turns { "any-direction" } else { "" };
                text += &format!("{} {from} -> {to} {flag}\n", ["left", "right", "both"][players]);
                let turn = |grid: &brute::Grid| {
                    (0..grid[0].len()).rev().map(|col| grid.iter().map(|row| row[col]).collect()).collect()
                };
                let mut rule = (brute::grid(&from), brute::grid(&to));
                for _ in 0..if turns { 4 } else { 1 } {
                    for player in (0..2).filter(|&player| players == 2 || players == player) {
                        if !rules[player].contains(&rule) {
                            rules[player].push(rule.clone());
                        }
                    }
                    rule = (turn(&rule.0), turn(&rule.1));
                }
            }
        }
        (text, rules)
    })
}

/// Boards, perhaps negated, and heaps: the games whose positions the brute force tells apart as Bouton does.
pub fn boards_and_heaps() -> impl Strategy<Value = Sample> {
    let mixed = (sum(any_board(5), 1..3), nim(2, 3))
        .prop_map(|(boards, heaps)| (format!("{} + {}", boards.0, heaps.0), [boards.1, heaps.1].concat()));
    prop_oneof![any_board(10), nim(4, 5), mixed]
}

/// A small position of each ruleset, and a sum.
pub const ONE_OF_EACH: &[&str] = &[
    "amazons x../..o",
    "clobber xox/o#o",
    "col 2x3",
    "cram 3x3",
    "domineering 3x4",
    "hackenbush 0-1:blue,1-2:red,0-2,2-2:blue,0-2:red,2-3",
    "konane xo./.ox/xo.",
    "nim 2 3 4",
    "nogo x..o..",
    "snort a-b,b-c,c-d,d-a,a-e,f",
    "toads TT..FF",
    "toads T..F - domineering 2x2 + {1,*|-1/2} + nim 2",
];
