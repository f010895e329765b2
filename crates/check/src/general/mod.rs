//! The games whose positions are general terms: one file each, opening with its rules and its states.

pub mod game_graph;
mod geography;
pub mod hackenbush;
pub mod heaps;
mod link;
pub mod network;
pub mod outside;
pub mod wythoff;

use std::sync::Arc;

use crate::Checked;
use crate::kernel::general::General;
use crate::kernel::ruleset::{Kind, Ruleset};

/// Reads the name in a `ruleset` line and what follows it; none if the line is about another game.
type Define = fn(&str, &str) -> Checked<Option<Arc<dyn General>>>;

const GAMES: &[Define] = &[
    hackenbush::define,
    heaps::define,
    wythoff::define,
    link::define,
    geography::define,
    game_graph::define,
];

/// Ruleset number `number` of the head, if its line is about one of these games.
pub fn define(line: &str, number: usize) -> Checked<Option<Ruleset>> {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let game = GAMES.iter().find_map(|define| define(name, rest).transpose()).transpose()?;
    Ok(game.map(|game| Ruleset {
        name: format!("{name}#{number}"),
        text: line.strip_prefix(game.label()).unwrap_or(line).trim_start().into(),
        kind: Kind::General(game),
    }))
}
