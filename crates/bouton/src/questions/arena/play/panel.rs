//! An arena as a panel. Its positions are the vertices, with a token on one of them.

use bouton_core::base::{BadInput, Player, abridged};
use bouton_core::diagram::Gesture;
use bouton_core::game::About;
use itertools::Itertools;

use crate::picture::panel::{Clicks, Key, ListedMove, Panel, Spots, Turn, graphs};
use crate::questions::arena::answer::Found;

const REGIONS: [(&str, &str); 3] =
    [("won-left", "Left wins"), ("won-right", "Right wins"), ("won-draw", "a draw")];

/// A move, from a turn to a turn or an arrival.
type Move = (u32, u32);

pub fn turn(found: &Found, now: u32, options: &[u32]) -> Result<Turn, BadInput> {
    let game = found.game()?;
    let moves = (0..found.turns()).flat_map(|from| game.graph.from(from).iter().map(move |&to| (from, to)));
    let (coloured, plain): (Vec<Move>, Vec<Move>) = moves.unique().partition(|&(_, to)| to >= found.turns());
    let panel = panel(found, &plain, &coloured, now)?;
    let listed = |&to: &u32| {
        let spot = match coloured.iter().position(|&edge| edge == (now, to)) {
            Some(place) => found.turns() as usize + place,
            None => to as usize / turns_each(found),
        };
        let on = (!panel.marks.is_empty()).then(|| Clicks { panel: 0, gesture: Gesture::place([spot]) });
        ListedMove { on, name: found.position(to) }
    };
    let moves = options.iter().unique().map(listed).collect();
    Ok(Turn { board: vec![panel], mover: found.mover(now), moves, more: false })
}

fn is_parity(found: &Found) -> bool {
    matches!(found, Found::Parity { .. })
}

/// A position has a turn for each player, and a vertex only its owner's.
fn turns_each(found: &Found) -> usize {
    if found.has_owners() { 1 } else { 2 }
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
        condition if condition.starts_with("reach(") || condition.starts_with("avoid(") => {
            format!("Left wins if she can {}", abridged(condition, 200))
        }
        condition => format!("Left wins an endless play if {}", abridged(condition, 200)),
    };
    let rules = format!("Move the token along one of your arrows. {endless}.");
    About::new(if is_parity(found) { "A parity game" } else { "An arena" }, rules)
}

/// An edge with colours has a spot of its own halfway along, which shows them and is clicked to take it.
fn panel(found: &Found, plain: &[Move], coloured: &[Move], now: u32) -> Result<Panel, BadInput> {
    let game = found.game()?;
    let each = turns_each(found);
    let positions = found.turns() as usize / each;
    if positions + coloured.len() > graphs::MOST_VERTICES
        || plain.len() + 2 * coloured.len() > graphs::MOST_EDGES
    {
        return Ok(Panel::text(&format!("The token is on {}", found.position(now)), about(found)));
    }

    let mut labels = Vec::new();
    let mut marks = Vec::new();
    let mut add_spot = |turn: u32, label: String, has_token: bool| {
        labels.push(label);
        marks.push(format!(
            "won-{}{}",
            Player::or_draw(found.winner(turn)),
            if has_token { " dark" } else { "" }
        ));
    };
    for turn in (now % each as u32..found.turns()).step_by(each) {
        let name = found.position(turn);
        let label = match is_parity(found) {
            true => format!("{name}: {}", game.priority(turn)),
            false => [name].into_iter().chain(found.colours(turn)).join(" "),
        };
        add_spot(turn, label, turn == found.target(now));
    }
    let mut edges = plain.iter().map(|&(from, to)| [from as usize / each, to as usize / each]).collect_vec();
    let mut movers = plain.iter().map(|&(from, _)| found.mover(from)).collect_vec();
    for (spot, &(from, arrival)) in (positions..).zip(coloured) {
        add_spot(arrival, found.colours(arrival).unwrap_or_default(), false);
        edges.extend([[from as usize, spot], [spot, found.target(arrival) as usize]]);
        movers.extend([found.mover(from); 2]);
    }
    marks.extend(movers.iter().map(|mover| format!("of-{mover}")));

    let places = graphs::sprung(labels.len(), &edges, [0; 2]);
    let places = places.iter().map(|(x, y)| (1.6 * x, 1.6 * y)).collect_vec();
    let (vertices, edges) = graphs::drawn(&labels, &places, &edges, |_| true);
    let key = key(found, &marks, found.mover(now));
    Ok(Panel { key, ..Panel::new(Spots::Graph { vertices, edges, ground: false }, marks, about(found)) })
}

fn key(found: &Found, marks: &[String], mover: Player) -> Vec<Key> {
    let mut key = vec![
        Key { look: "dark", dot: true, text: "the token".into() },
        Key { look: "of-left", dot: false, text: "Left's moves".into() },
        Key { look: "of-right", dot: false, text: "Right's moves".into() },
    ];
    let mover = if found.has_owners() { String::new() } else { format!(", {} to move", mover.name()) };
    for (look, text) in REGIONS {
        if marks.iter().any(|mark| mark.starts_with(look)) {
            key.push(Key { look, dot: true, text: format!("{text}{mover}") });
        }
    }
    key
}
