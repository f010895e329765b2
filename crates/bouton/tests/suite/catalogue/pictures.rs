//! Every kind of file that an answer can be written as, and the places of moves on a diagram.

use std::collections::HashMap;

use bouton::{CountTurns, Error, FindStrategy, Format, Play, Player, Position, Settings, Solve};
use bouton::{Evaluate, Finding, View};
use fastrand::Rng;
use serde_json::Value;

use crate::brute::minimax::move_names;
use crate::support::table;

const PICTURES: [Format; 3] = [Format::Svg, Format::Tikz, Format::Tex];

/// The text is a whole file of its kind.
#[track_caller]
fn assert_whole(position: &Position, format: Format, text: Result<String, Error>) {
    let text = text.unwrap_or_else(|error| panic!("{position} as {format:?}: {error}"));
    let text = text.trim_end();
    let is_whole = match format {
        Format::Svg => text.contains("<svg ") && text.ends_with("</svg>"),
        Format::Tikz => text.contains("\\begin{tikzpicture}") && text.ends_with("\\end{tikzpicture}"),
        Format::Tex => text.contains("\\documentclass") && text.ends_with("\\end{document}"),
        Format::Dot => text.contains("graph ") && text.ends_with('}'),
        Format::Csv => text.lines().count() > 1,
        Format::Json => serde_json::from_str::<Value>(text).is_ok(),
        Format::Html => text.to_lowercase().starts_with("<!doctype html>") && text.contains("</script>"),
        Format::Sgf => text.starts_with("(;FF[4]GM[11]") && text.ends_with(')'),
        _ => panic!("this test does not know {format:?}"),
    };
    assert!(is_whole, "{position} as {format:?}:\n{text}");
    assert!(!PICTURES.contains(&format) || !text.contains("NaN"), "{position} as {format:?}");
}

#[test]
fn positions_and_answers() {
    for position in super::positions(9) {
        let answer = Solve::new(&position).all_moves(true).run(&Settings::new()).unwrap();
        for format in PICTURES {
            assert_whole(&position, format, position.render(format));
            assert_whole(&position, format, answer.render(format));
        }
        assert_whole(&position, Format::Json, Ok(answer.to_json()));
        // Only a game on a graph has a picture for Graphviz.
        match answer.render(Format::Dot) {
            Err(Error::Input(_)) => {}
            dot => assert_whole(&position, Format::Dot, dot),
        }
    }
}

fn assert_all_whole<F: Finding>(position: &Position, found: Result<F, Error>) {
    let found = found.unwrap_or_else(|error| panic!("{position}: {error}"));
    let view = View::new().shared(true).max_nodes(5_000);
    let is_hex = position.to_string().starts_with("hex ");
    for &format in F::FORMATS.iter().filter(|&&format| is_hex || format != Format::Sgf) {
        assert_whole(position, format, found.render(format, &view));
    }
    assert_whole(position, Format::Json, Ok(found.to_json()));
}

#[test]
fn strategies_censuses_and_thermographs() {
    let settings = Settings::new();
    for position in table::examples() {
        // A game that is over has no play to show or count, and one that can repeat may have no end of it.
        if Play::new(position.clone(), Player::Left, false).reached_goal().is_some()
            || !position.always_ends()
        {
            continue;
        }
        for &misere in table::conventions(&position) {
            assert_all_whole(
                &position,
                FindStrategy::new(&position, Player::Left).misere(misere).run(&settings),
            );
            assert_all_whole(&position, CountTurns::new(&position).misere(misere).run(&settings));
        }
        if position.has_value() {
            assert_all_whole(&position, Evaluate::new(&(&position).into()).run(&settings));
        }
    }
}

/// The number of spots on the diagram of a position that is one summand.
fn spots(position: &Position) -> usize {
    let turn = Play::new(position.clone(), Player::Left, false).panels().unwrap();
    serde_json::to_value(turn).unwrap()["board"][0]["marks"].as_array().unwrap().len()
}

#[test]
fn every_move_has_clicks_of_its_own_on_the_diagram() {
    let mut shown = 0;
    for position in table::with_followers(&table::examples(), &mut Rng::with_seed(10)) {
        let spots = spots(&position);
        for player in Player::BOTH {
            let mut game = Play::new(position.clone(), player, false);
            let mut owners = HashMap::new();
            for name in move_names(&game).unwrap() {
                let played = game.play(&name).unwrap();
                game.undo();
                let Some(gesture) = played.gesture() else {
                    assert_eq!(spots, 0, "{position}: {name} is not on the diagram");
                    continue;
                };
                assert!(!gesture.ways.is_empty(), "{position}: {name}");
                let mut touched = gesture.ways.iter().flatten().chain(&gesture.covers);
                assert!(touched.all(|&spot| spot < spots), "{position}: {name} is off the diagram");
                for way in &gesture.ways {
                    let rival = owners.insert((played.term(), way.clone()), name.clone());
                    // The page asks which is meant of two moves that write different symbols on the same cells.
                    let cells = |name: &str| name.split_once('=').map(|(cells, _)| cells.to_string());
                    let rival = rival.filter(|rival| cells(rival).is_none() || cells(rival) != cells(&name));
                    assert_eq!(rival, None, "{position}: the same clicks as {name}");
                }
                shown += 1;
            }
        }
    }
    assert!(shown > 1000, "{shown}");
}
