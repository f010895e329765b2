//! Domineering from a rules file gets the engine and the lemma of the built-in game.

use bouton::Player;

use super::Dominoes;
use crate::support::{outcome, solve};

/// Each file, and whether it makes Right the vertical player.
const SPELLINGS: &[(&str, bool)] = &[
    ("left ./. -> #/#\nright .. -> ##", false),
    ("right .. -> oo\nleft ./. -> x/x", false),
    ("left .. -> ##\nright ./. -> #/#", true),
    ("name cram\nright ./. -> a/b\nleft .. -> cd\nleft .. -> cd", true),
];

/// What opens a summand under these rules.
fn game(folder: &tempfile::TempDir, name: usize, rules: &str) -> String {
    let path = folder.path().join(format!("own{name}.rules"));
    std::fs::write(&path, rules).unwrap();
    format!("@{}", path.display())
}

#[test]
fn every_spelling_searches_as_few_positions() {
    let folder = tempfile::tempdir().unwrap();
    let built_in = solve("domineering 6x6");
    for (name, (rules, _)) in SPELLINGS.iter().enumerate() {
        let own = solve(&format!("{} 6x6", game(&folder, name, rules)));
        assert_eq!(own.outcome(), built_in.outcome());
        assert!(2 * own.nodes() <= 3 * built_in.nodes(), "{rules}: {} positions", own.nodes());
        let smaller = solve(&format!("{} 5x5", game(&folder, name, rules)));
        assert!(smaller.proof().unwrap().report().lemmas().contains(&"packing"), "{rules}");
    }
}

#[test]
fn every_spelling_agrees_with_brute_force() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1901);
    let mut exact = Dominoes::default();
    for (name, &(rules, is_exchanged)) in SPELLINGS.iter().enumerate().cycle().take(60) {
        let cells = itertools::iproduct!(0..4, 0..6).filter(|_| random.usize(..7) > 0);
        let empty = cells.map(|(row, col)| 1u64 << (8 * row + col)).sum();
        let text = Dominoes::spell(empty).replace("domineering", &game(&folder, name, rules));
        let answer = solve(&text);
        for starter in Player::BOTH {
            let wins = exact.mover_wins(empty, (starter == Player::Left) != is_exchanged);
            assert_eq!(answer.verdict(starter).unwrap().winner() == Some(starter), wins, "{rules}\n{text}");
        }
    }
}

#[test]
fn boards_under_two_spellings_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let across = game(&folder, 0, SPELLINGS[2].0);
    let expected = outcome("domineering 3x5 + domineering 4x4");
    assert_eq!(outcome(&format!("{across} 5x3 + {across} 4x4")), expected);
    assert_eq!(outcome(&format!("- {across} 3x5 + {across} 4x4")), expected);
    assert_eq!(outcome(&format!("{across} 5x3 + domineering 4x4")), expected);
}

#[test]
fn rules_that_are_nearly_domineering_get_no_packing() {
    let folder = tempfile::tempdir().unwrap();
    let nearly = ["left ./. -> #/#\nright .. -> #.", "left ./. -> #/#\nright ... -> ###"];
    for (name, rules) in nearly.into_iter().enumerate() {
        let answer = solve(&format!("{} 4x4", game(&folder, name, rules)));
        assert!(!answer.proof().unwrap().report().lemmas().contains(&"packing"), "{rules}");
    }
}
