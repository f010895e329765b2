//! Strategies: the known figures, a brute force, and the files that they are written to.

use std::collections::{HashMap, HashSet};

use bouton::Player::{Left, Right};
use bouton::{Error, FindStrategy, Format, Limit, Play, Player, Settings, Strategy, View};
use proptest::prelude::{prop_oneof, proptest};
use serde_json::Value;

use crate::brute::{self, Game};
use crate::support::generate::{self, Sample};
use crate::support::{outcome, position, seeded};

fn strategy(text: &str, starter: Player, misere: bool, smallest: bool) -> Strategy {
    let position = position(text);
    let question = FindStrategy::new(&position, starter).misere(misere).smallest(smallest);
    question.run(&Settings::new()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn first_found(text: &str, starter: Player) -> Strategy {
    strategy(text, starter, false, false)
}

fn size(strategy: &Strategy) -> (u64, u64) {
    let tree = strategy.tree().unwrap();
    (tree.nodes().to_u64().unwrap(), tree.leaves().to_u64().unwrap())
}

#[test]
fn known_figures() {
    for (text, class, positions, starter, tree, smallest) in [
        ("domineering 3x3", "N", 98, Left, (6, 2), 6),
        ("domineering 3x3", "N", 98, Right, (6, 2), 6),
        ("domineering 3x4", "R", 550, Right, (36, 11), 18),
        ("domineering 3x4", "R", 550, Left, (49, 16), 49),
        ("domineering 4x4", "N", 5_700, Left, (182, 47), 102),
        ("domineering 4x4", "N", 5_700, Right, (176, 44), 102),
        ("clobber xox/oxo", "P", 117, Right, (35, 10), 27),
        ("clobber xox/oxo", "P", 117, Left, (39, 13), 27),
        ("nim 7 11 13", "N", 480, Left, (56_167_022, 18_613_100), 50_262_534),
        ("nim 13 7 11", "N", 480, Right, (56_167_022, 18_613_100), 50_262_534),
    ] {
        let found = first_found(text, starter);
        assert_eq!(
            (&*outcome(text), found.positions(), size(&found)),
            (class, Ok(positions), tree),
            "{text}"
        );
        assert_eq!(size(&strategy(text, starter, false, true)).0, smallest, "{text}");
    }
}

/// From two heaps of n the loser has two moves to each smaller pair, so the leaves number 2·3^(n-1).
#[test]
fn counts_pass_128_bits() {
    let leaves = num_bigint::BigUint::from(3u8).pow(99) * 2u8;
    let found = first_found("nim 100 100", Left);
    assert_eq!(found.tree().unwrap().leaves().to_string(), leaves.to_string());
    assert!(found.to_json().contains(&format!("\"leaves\":{leaves}}}")));
}

#[test]
fn an_invariant_is_the_lemma_of_the_proof() {
    for (text, misere, name, arithmetic) in [
        ("nim 7 11 13", false, "nim-sum", "11  1 0 1 1"),
        ("nim 1 1 1", true, "misere-nim", "an odd number are left, so the starter loses"),
        ("cram 4x4", false, "mirror", "a half turn"),
        ("cram 3x4", false, "mirror", "The starter plays b2-c2"),
        ("clobber 2x3 - clobber 2x3", false, "mirror", "G and -G"),
        ("snort a-b,b-c - snort a-b,b-c", false, "mirror", "G and -G"),
    ] {
        let found = strategy(text, Left, misere, false);
        let invariant = found.invariant().unwrap();
        assert_eq!((invariant.name(), found.answer().proof().unwrap().report().lemmas()), (name, vec![name]));
        assert!(invariant.to_string().contains(arithmetic), "{invariant}");
    }
    for (text, misere) in [("domineering 3x4", false), ("cram 3x3", false), ("cram 2x4", true)] {
        assert!(strategy(text, Left, misere, false).invariant().is_none(), "{text}");
    }
}

#[test]
fn a_game_too_large_to_count_keeps_only_its_invariant() {
    let found = first_found("cram 10x10", Left);
    assert_eq!((found.winner(), found.invariant().unwrap().name()), (Right, "mirror"));
    assert_eq!(found.tree(), Err(Limit::Memory));
    let small = Settings::new().memory(1 << 20);
    let error = FindStrategy::new(&position("domineering 5x5"), Left).run(&small).unwrap_err();
    assert!(matches!(error, Error::Unknown(Limit::Memory)));
}

#[test]
fn a_large_tree_is_refused_and_each_way_out_works() {
    let found = first_found("domineering 3x4", Right);
    let error = found.render(Format::Svg, &View::new()).unwrap_err().to_string();
    for words in ["36 nodes and 11 leaves", "--max-leaves 11", "--depth 3 fits", "26 nodes with --shared"] {
        assert!(error.contains(words), "{error}");
    }
    assert!(found.render(Format::Dot, &View::new().depth(4)).is_err());
    assert!(found.render(Format::Dot, &View::new().max_leaves(11).max_nodes(35)).is_err());
    for (view, nodes) in
        [(View::new().max_leaves(11), 36), (View::new().depth(3), 14), (View::new().shared(true), 26)]
    {
        assert_eq!(found.render(Format::Dot, &view).unwrap().matches("rounded,").count(), nodes);
        // The key of the picture has two frames of its own, with a smaller radius.
        assert_eq!(found.render(Format::Svg, &view).unwrap().matches("rx=\"4\"").count(), nodes);
    }
}

#[test]
fn pictures_tell_the_players_turns_apart() {
    let found = first_found("domineering 3x3", Left);
    let svg = found.render(Format::Svg, &View::new()).unwrap();
    let dashed = svg.lines().filter(|line| line.contains("rx=\"4\"")).map(|line| line.contains("dasharray"));
    assert_eq!(dashed.collect::<Vec<_>>(), [false, true, false, false, true, true]);
    let tikz = found.render(Format::Tikz, &View::new()).unwrap();
    assert!(tikz.contains("densely dashed") && tikz.contains("{b1-b2}") && !tikz.contains("documentclass"));
    assert!(found.render(Format::Tex, &View::new()).unwrap().contains(&tikz));
}

#[test]
fn a_users_symbols_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.rules");
    std::fs::write(&path, "left <& -> \\%\nright \"$ -> ..").unwrap();
    let found = first_found(&format!("@{} <&\"$<&", path.display()), Left);
    let [svg, tikz, dot, csv] = [Format::Svg, Format::Tikz, Format::Dot, Format::Csv]
        .map(|format| found.render(format, &View::new()).unwrap());
    assert!(
        [svg, dot].iter().all(|text| text.contains("&#60;") && !text.contains("<&") && !text.contains("><<"))
    );
    assert!(tikz.contains("{\\char36}") && !tikz.contains(['$', '&']));
    assert!(csv.contains("\" @odd <&\"\"$<&\""), "{csv}");
}

/// Follows the exported table through the rules, as a sceptic would, and counts its tree afresh.
fn verify_table(found: &Strategy, misere: bool) {
    let table: Value = serde_json::from_str(&found.render(Format::Json, &View::new()).unwrap()).unwrap();
    let rows = table["rows"].as_array().unwrap();
    assert_eq!(rows.len() as u64, found.rows().unwrap());
    assert_eq!(found.render(Format::Csv, &View::new()).unwrap().lines().count(), rows.len() + 1);
    for row in rows {
        let mover = if row["mover"] == "left" { Left } else { Right };
        let mut game = Play::new(position(row["position"].as_str().unwrap()), mover, misere);
        let names = row["move"]
            .as_str()
            .into_iter()
            .chain(row["replies"].as_array().unwrap().iter().flat_map(Value::as_str));
        let names = names.collect::<HashSet<_>>();
        let legal = game.moves().unwrap();
        if mover == found.winner() {
            assert_eq!(names.len(), usize::from(!legal.is_empty() || !misere), "{row}");
        } else {
            assert!(legal.iter().all(|name| name.contains("..") || names.contains(&**name)), "{row}");
            assert!(!misere || !legal.is_empty(), "{row}");
        }
        let next =
            row["next"].as_array().unwrap().iter().map(|next| &rows[next.as_u64().unwrap() as usize - 1]);
        assert_eq!(row["nodes"], 1 + next.clone().map(|next| next["nodes"].as_u64().unwrap()).sum::<u64>());
        // Heaps are sorted in the table, so only the characters of the position are compared.
        let letters = |text: &str| itertools::sorted(text.chars()).collect::<String>();
        for name in names {
            game.play(name).unwrap();
            let reached = letters(&game.position().to_string());
            assert!(next.clone().any(|next| letters(next["position"].as_str().unwrap()) == reached), "{row}");
            game.undo();
        }
    }
}

#[test]
fn tables_hold_in_every_ruleset() {
    for text in generate::ONE_OF_EACH {
        for (starter, misere) in [(Left, false), (Right, false), (Left, true), (Right, true)] {
            verify_table(&strategy(text, starter, misere, misere), misere);
        }
    }
}

/// The size of the smallest tree, or of the one by the first winning move in the brute force's order.
fn brute_tree(sum: &[Game], player: usize, misere: bool, smallest: bool) -> (u64, u64) {
    type Turn = (Vec<Game>, usize);
    fn count(
        turn: Turn,
        wins: &HashMap<Turn, Option<bool>>,
        smallest: bool,
        known: &mut HashMap<Turn, (u64, u64)>,
    ) -> (u64, u64) {
        if let Some(&size) = known.get(&turn) {
            return size;
        }
        let next = brute::moves(&turn.0, turn.1).into_iter().map(|sum| (sum, 1 - turn.1));
        let mut below =
            next.filter(|next| wins[next] != wins[&turn]).map(|next| count(next, wins, smallest, known));
        let below = match wins[&turn] {
            Some(true) if smallest => below.min(),
            Some(true) => below.next(),
            _ => below.reduce(|a, b| (a.0 + b.0, a.1 + b.1)),
        };
        *known.entry(turn).or_insert(below.map_or((1, 1), |(nodes, leaves)| (nodes + 1, leaves)))
    }
    count((sum.into(), player), &brute::label(sum, misere), smallest, &mut HashMap::new())
}

fn agrees((text, sum): &Sample, misere: bool, smallest: bool) {
    for (player, starter) in [Left, Right].into_iter().enumerate() {
        let found = strategy(text, starter, misere, smallest);
        assert_eq!(size(&found), brute_tree(sum, player, misere, smallest), "{text}");
        verify_table(&found, misere);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn smallest_trees(sample in prop_oneof![generate::any_board(10), generate::mixed_sum(), generate::nim(3, 5)], misere: bool) {
        agrees(&sample, misere, true);
    }

    #[test]
    fn first_winning_moves(sample in generate::sum(generate::built_in("domineering", 9, ".......#"), 1..3), misere: bool) {
        agrees(&sample, misere, false);
    }

    #[test]
    fn positions((text, sum) in generate::boards_and_heaps()) {
        let mut seen = HashSet::new();
        let mut open = vec![sum];
        while let Some(sum) = open.pop().map(brute::sort_heaps) {
            if seen.insert(sum.clone()) {
                open.extend([0, 1].into_iter().flat_map(|player| brute::moves(&sum, player)));
            }
        }
        assert_eq!(first_found(&text, Left).positions(), Ok(seen.len() as u64), "{text}");
    }
}
