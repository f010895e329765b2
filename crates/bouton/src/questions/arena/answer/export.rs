//! An answer as a file: the strategies as a table, or the graph that `draw.rs` lays out.

use itertools::Itertools;
use serde_json::json;

use super::Found;
use crate::files::Format;
use crate::picture::escape::csv_line;
use crate::questions::arena::draw::{Figure, Node};
use bouton_core::base::{BadInput, Error, Player, abridged};

const MOST_DRAWN: u32 = 200;
const MOST_IN_DOT: u32 = 20_000;

pub fn render(found: &Found, format: Format, product: bool) -> Result<String, Error> {
    let most = match format {
        Format::Csv | Format::Json => return table(found, format),
        Format::Dot => MOST_IN_DOT,
        _ => MOST_DRAWN,
    };
    let count = if product { found.rows() } else { found.turns() };
    if count > most {
        let mistake = BadInput::new(format!("the picture would have {count} nodes, and the limit is {most}"));
        return Err(mistake.help(format!("DOT takes {MOST_IN_DOT}, and a table (CSV or JSON) more")).into());
    }
    let figure = figure(found, product)?;
    if format == Format::Dot { Ok(figure.dot()) } else { figure.scene().render(format) }
}

/// Rows are numbered from 1, as the steps of the proof are.
fn table(found: &Found, format: Format) -> Result<String, Error> {
    found.game()?;
    let headings = ["row", "position", "mover", "winner", "state", "memory", "move", "next"];
    let (mut csv, mut rows) = (csv_line(headings), Vec::new());
    for row in 0..found.rows() {
        let (turn, next) = (found.turn_of(row), found.next(row).iter().map(|next| next + 1).collect_vec());
        let (position, mover, winner) =
            (found.position(turn), found.mover(turn), Player::or_draw(found.winner(turn)));
        let (state, memory, best) =
            (found.state(row), found.remembered(row), found.best(row).map(|to| found.position(to)));
        if format == Format::Csv {
            let [memory, best] = [memory, best].map(Option::unwrap_or_default);
            let [row, mover, state] = [(row + 1).to_string(), mover.to_string(), state.to_string()];
            csv +=
                &csv_line([&*row, &position, &mover, winner, &state, &memory, &best, &next.iter().join(" ")]);
        } else {
            let object = json!({
                "row": row + 1, "position": position, "mover": mover.to_string(), "winner": winner,
                "state": state, "memory": memory, "move": best, "next": next,
            });
            rows.push(object.to_string());
        }
    }
    let json = || format!("{{\"win\":{},\"rows\":[\n{}\n]}}\n", json!(found.condition()), rows.join(",\n"));
    Ok(if format == Format::Csv { csv } else { json() })
}

fn figure(found: &Found, product: bool) -> Result<Figure, BadInput> {
    let (game, is_parity) = (found.game()?, matches!(found, Found::Parity { .. }));
    let node = |row: u32| {
        let (turn, memory) = (found.turn_of(row), found.remembered(row).filter(|_| product));
        let note = if is_parity { Some(format!("priority {}", game.priority(turn))) } else { memory };
        Node {
            name: abridged(&found.position(turn), 24),
            note: note.map(|note| abridged(&note, 24)),
            mover: found.mover(turn),
            winner: found.winner(turn),
            layer: found.state(row),
        }
    };
    let nodes = (0..if product { found.rows() } else { found.turns() }).map(node).collect();
    let mut edges = Vec::new();
    if product {
        for row in 0..found.rows() {
            let is_chosen = |next: u32| found.best(row) == Some(found.turn_of(next));
            edges.extend(found.next(row).iter().unique().map(|&next| (row, next, is_chosen(next))));
        }
    } else {
        let chosen: foldhash::HashSet<_> =
            (0..found.rows()).map(|row| (found.turn_of(row), found.best(row))).collect();
        for turn in 0..game.len() {
            edges.extend(
                game.graph
                    .from(turn)
                    .iter()
                    .unique()
                    .map(|&to| (turn, to, chosen.contains(&(turn, Some(to))))),
            );
        }
    }
    let what =
        if is_parity { "A parity game".into() } else { format!("Endless play: {}", found.condition()) };
    let title =
        format!("{}{}", abridged(&what, 70), if product && !is_parity { ", with memory" } else { "" });
    Ok(Figure { title, nodes, edges, alternates: !is_parity })
}
