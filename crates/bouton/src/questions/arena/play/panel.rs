//! An arena as a panel. Its positions are the vertices, with a token on one of them.

use bouton_core::base::{BadInput, Player, abridged};
use bouton_core::diagram::Gesture;
use bouton_core::game::About;
use itertools::Itertools;

use crate::picture::panel::{Clicks, Key, ListedMove, Panel, Spots, Turn, graphs};
use crate::questions::arena::answer::{ArenaTurn, Found};

const REGIONS: [(&str, &str); 3] =
    [("won-left", "Left wins"), ("won-right", "Right wins"), ("won-draw", "a draw")];

pub fn turn(found: &Found, now: &ArenaTurn, moves: Vec<String>) -> Result<Turn, BadInput> {
    let names = (0..found.turns()).step_by(turns_each(found)).map(|turn| found.position(turn)).collect_vec();
    let panel = panel(found, &names, now)?;
    let clicks = |name: &String| {
        let spot = names.iter().position(|known| known == name).filter(|_| !panel.marks.is_empty())?;
        Some(Clicks { panel: 0, gesture: Gesture::place([spot]) })
    };
    let moves = moves.into_iter().map(|name| ListedMove { on: clicks(&name), name }).collect();
    Ok(Turn { board: vec![panel], mover: now.mover(), moves, more: false })
}

fn is_parity(found: &Found) -> bool {
    matches!(found, Found::Parity { .. })
}

/// A position has a turn for each player, and a vertex of a parity game only its owner's.
fn turns_each(found: &Found) -> usize {
    if is_parity(found) { 1 } else { 2 }
}

fn about(found: &Found) -> About {
    let endless = match found.condition().as_str() {
        "parity" => {
            "Each vertex shows its id and priority, and Left wins an endless play if the highest that \
                     recurs is even"
                .into()
        }
        "draw" => "An endless play is a draw".into(),
        "left" => "Left wins every endless play".into(),
        "right" => "Right wins every endless play".into(),
        condition => format!("Left wins an endless play if {}", abridged(condition, 200)),
    };
    let rules = format!("Move the token along one of your arrows. {endless}.");
    About::new(if is_parity(found) { "A parity game" } else { "An arena" }, rules)
}

fn panel(found: &Found, names: &[String], now: &ArenaTurn) -> Result<Panel, BadInput> {
    let game = found.game()?;
    let each = turns_each(found);
    let moves = (0..game.len()).flat_map(|from| game.graph.from(from).iter().map(move |&to| (from, to)));
    let moves = moves.unique().collect_vec();
    if names.len() > graphs::MOST_VERTICES || moves.len() > graphs::MOST_EDGES {
        return Ok(Panel::text(&format!("The token is on {}", now.position()), about(found)));
    }

    let mut labels = Vec::new();
    let mut marks = Vec::new();
    for (vertex, name) in names.iter().enumerate() {
        labels.push(match is_parity(found) {
            true => format!("{name}: {}", game.priority(vertex as u32)),
            false => name.clone(),
        });
        let winner = found.winner((vertex * each + now.mover() as usize % each) as u32);
        let token = if name == now.position() { " dark" } else { "" };
        marks.push(format!("won-{}{token}", Player::or_draw(winner)));
    }
    marks.extend(moves.iter().map(|&(from, _)| format!("of-{}", found.mover(from))));

    let edges = moves.iter().map(|&(from, to)| [from as usize / each, to as usize / each]).collect_vec();
    let places = graphs::sprung(names.len(), &edges, [0; 2]);
    let places = places.iter().map(|(x, y)| (1.6 * x, 1.6 * y)).collect_vec();
    let (vertices, edges) = graphs::drawn(&labels, &places, &edges, |_| true);
    let key = key(found, &marks, now.mover());
    Ok(Panel { key, ..Panel::new(Spots::Graph { vertices, edges, ground: false }, marks, about(found)) })
}

fn key(found: &Found, marks: &[String], mover: Player) -> Vec<Key> {
    let mut key = vec![
        Key { look: "dark", dot: true, text: "the token".into() },
        Key { look: "of-left", dot: false, text: "Left's moves".into() },
        Key { look: "of-right", dot: false, text: "Right's moves".into() },
    ];
    let mover = if is_parity(found) { String::new() } else { format!(", {} to move", mover.name()) };
    for (look, text) in REGIONS {
        if marks.iter().any(|mark| mark.starts_with(look)) {
            key.push(Key { look, dot: true, text: format!("{text}{mover}") });
        }
    }
    key
}
