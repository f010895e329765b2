//! An answer as JSON, and as a file: the strategies as a table, or the graph that `draw.rs` lays out.

use foldhash::HashSet;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::draw::{Edge, Figure, Node};
use super::{ArenaAnswer, Found, Memoryless, Round};
use crate::files::{Format, json};
use crate::picture::Labels;
use crate::picture::escape::csv_line;
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error, Player, abridged};

const MOST_DRAWN: u32 = 200;
const MOST_IN_DOT: u32 = 20_000;

pub fn render(found: &Found, format: Format, product: bool, labels: Labels) -> Result<String, Error> {
    let most = match format {
        Format::Csv | Format::Json => return table(found, format),
        Format::Dot => MOST_IN_DOT,
        _ => MOST_DRAWN,
    };
    let count = if product { drawn_rows(found).len() as u32 } else { found.turns() };
    if count > most {
        let mistake = BadInput::new(format!("the picture would have {count} nodes, and the limit is {most}"));
        return Err(mistake.help(format!("DOT takes {MOST_IN_DOT}, and a table (CSV or JSON) more")).into());
    }
    let figure = figure(found, product)?;
    if format == Format::Dot { Ok(figure.dot()) } else { figure.scene().with(labels).render(format) }
}

/// Rows are numbered from 1, as the steps of the proof are.
fn table(found: &Found, format: Format) -> Result<String, Error> {
    found.game()?;
    let headings = ["row", "position", "mover", "winner", "state", "memory", "move", "next"];
    let mut csv = csv_line(headings);
    let mut rows = Vec::new();
    for row in 0..found.rows() {
        let turn = found.turn_of(row);
        let next = found.next(row).iter().map(|next| next + 1).collect_vec();
        let position = found.position(turn);
        let mover = found.mover(turn);
        let winner = Player::or_draw(found.winner(turn));
        let state = found.state(row);
        let memory = found.remembered(row);
        let best = found.best(row).map(|to| found.position(to));
        if format == Format::Csv {
            let [memory, best] = [memory, best].map(Option::unwrap_or_default);
            let [row, mover, state] = [(row + 1).to_string(), mover.to_string(), state.to_string()];
            csv +=
                &csv_line([&*row, &position, &mover, winner, &state, &memory, &best, &next.iter().join(" ")]);
        } else {
            rows.push(json::text(&RowJson {
                row: row + 1,
                position,
                mover,
                winner,
                state,
                memory,
                best,
                next,
            }));
        }
    }
    Ok(if format == Format::Csv { csv } else { json::table(&HeadingJson { win: found.condition() }, &rows) })
}

/// The rows that are nodes of the product.
fn drawn_rows(found: &Found) -> Vec<u32> {
    (0..found.rows()).filter(|&row| !found.is_passed(found.turn_of(row))).collect()
}

fn figure(found: &Found, product: bool) -> Result<Figure, BadInput> {
    let game = found.game()?;
    let is_parity = matches!(found, Found::Parity { .. });
    let node = |&row: &u32| {
        let turn = found.turn_of(row);
        let memory = found.remembered(row).filter(|_| product);
        let colours = found.colours(turn).filter(|_| turn < found.turns());
        let note = match is_parity {
            true => format!("priority {}", game.priority(turn)),
            false => colours.into_iter().chain(memory).join(" "),
        };
        Node {
            name: abridged(&found.position(turn), 24),
            note: Some(abridged(&note, 24)).filter(|note| !note.is_empty()),
            mover: found.mover(turn),
            winner: found.winner(turn),
        }
    };
    let label = |to: u32| found.colours(to).filter(|_| to >= found.turns()).map(|it| abridged(&it, 24));
    let drawn = if product { drawn_rows(found) } else { (0..found.turns()).collect() };
    let nodes = drawn.iter().map(node).collect();
    let mut edges = Vec::new();
    if product {
        for (from, &row) in drawn.iter().enumerate() {
            for &next in found.next(row).iter().unique() {
                let turn = found.turn_of(next);
                let to = drawn.partition_point(|&other| other < found.settled(next));
                edges.push(Edge { from, to, is_chosen: found.best(row) == Some(turn), label: label(turn) });
            }
        }
    } else {
        let chosen: HashSet<_> = (0..found.rows()).map(|row| (found.turn_of(row), found.best(row))).collect();
        for turn in 0..found.turns() {
            for &next in game.graph.from(turn).iter().unique() {
                let is_chosen = chosen.contains(&(turn, Some(next)));
                let to = found.target(next) as usize;
                edges.push(Edge { from: turn as usize, to, is_chosen, label: label(next) });
            }
        }
    }
    let what = match found {
        Found::Parity { .. } => "A parity game".into(),
        Found::Named { condition, .. } if condition.rule.seeker.is_some() => {
            format!("Left is to {condition}")
        }
        Found::Named { condition, .. } => format!("Endless play: {condition}"),
    };
    let title =
        format!("{}{}", abridged(&what, 70), if product && !is_parity { ", with memory" } else { "" });
    Ok(Figure { title, nodes, edges })
}

#[derive(Serialize)]
struct HeadingJson {
    win: String,
}

#[derive(Serialize)]
struct RowJson {
    row: u32,
    position: String,
    mover: Player,
    winner: &'static str,
    state: usize,
    memory: Option<String>,
    #[serde(rename = "move")]
    best: Option<String>,
    next: Vec<u32>,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    win: String,
    #[serde(flatten)]
    regions: RegionsJson<'a>,
    memory: MemoryJson,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    rounds: &'a [Round],
    seconds: f64,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RegionsJson<'a> {
    Named {
        winners: json::Named<'a, WinnersJson>,
        #[serde(skip_serializing_if = "Option::is_none")]
        memoryless: Option<MemorylessJson<'a>>,
    },
    Parity {
        vertices: u64,
        won_by_left: u64,
        won_by_right: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        start: Option<StartJson>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum WinnersJson {
    Position { left_first: &'static str, right_first: &'static str },
    Vertex { owner: Player, winner: &'static str },
}

#[derive(Serialize)]
struct StartJson {
    vertex: String,
    winner: &'static str,
}

#[derive(Serialize)]
struct MemoryJson {
    left: u64,
    right: u64,
}

#[derive(Serialize)]
struct MemorylessJson<'a> {
    winners: json::Named<'a, WinnersJson>,
    left_wins: usize,
    moves: json::Named<'a, &'a str>,
    changed: Vec<TurnJson<'a>>,
    changed_checked: bool,
    games_searched: u64,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct TurnJson<'a> {
    position: &'a str,
    mover: Player,
}

#[derive(Serialize)]
struct RoundJson<'a> {
    title: &'a str,
    turns: Vec<TurnJson<'a>>,
}

fn turns(turns: &[(String, Player)]) -> Vec<TurnJson<'_>> {
    turns.iter().map(|(position, mover)| TurnJson { position, mover: *mover }).collect()
}

/// The winners from each position, but with the `changed` turns given to Right.
fn winners<'a>(
    found: &Found,
    names: &'a [String],
    changed: &[(String, Player)],
) -> json::Named<'a, WinnersJson> {
    let changed: HashSet<(&str, Player)> =
        changed.iter().map(|(name, mover)| (name.as_str(), *mover)).collect();
    let mut winners = Vec::new();
    for (name, number) in names.iter().zip(0..) {
        let winner = |turn: u32| match changed.contains(&(name, found.mover(turn))) {
            true => "right",
            false => Player::or_draw(found.winner(turn)),
        };
        let json = match found.has_owners() {
            true => WinnersJson::Vertex { owner: found.mover(number), winner: winner(number) },
            false => {
                WinnersJson::Position { left_first: winner(2 * number), right_first: winner(2 * number + 1) }
            }
        };
        winners.push((name.as_str(), json));
    }
    json::Named(winners)
}

fn memoryless<'a>(found: &Found, names: &'a [String], without: &'a Memoryless) -> MemorylessJson<'a> {
    MemorylessJson {
        winners: winners(found, names, &without.changed),
        left_wins: without.won.len(),
        moves: json::Named(without.moves().collect()),
        changed: turns(&without.changed),
        changed_checked: false,
        games_searched: without.games,
        proof: without.proof(),
    }
}

fn regions(answer: &ArenaAnswer) -> RegionsJson<'_> {
    let found = &*answer.found;
    if let Found::Named { named, .. } = found {
        return RegionsJson::Named {
            winners: winners(found, named.names(), &[]),
            memoryless: answer.memoryless().map(|without| memoryless(found, named.names(), without)),
        };
    }
    let vertices = u64::from(found.turns());
    let won_by_left = answer.won_by(Player::Left);
    let start = answer
        .start()
        .map(|start| StartJson { vertex: start.position().into(), winner: Player::or_draw(start.winner()) });
    RegionsJson::Parity { vertices, won_by_left, won_by_right: vertices - won_by_left, start }
}

impl Serialize for ArenaAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = AnswerJson {
            win: self.condition(),
            regions: regions(self),
            memory: MemoryJson { left: self.memory(Player::Left), right: self.memory(Player::Right) },
            rounds: self.rounds(),
            seconds: self.time().as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RoundJson { title: self.title(), turns: turns(self.turns()) }.serialize(serializer)
    }
}
