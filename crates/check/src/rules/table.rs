//! The table of games.

use super::cells::{amazons, colouring, hackenbush, konane, node_kayles, nogo};
use super::connection::{large_hex, point};
use super::definition::{Definition, FindOutside};
use super::patterns::{self, built_in as by_patterns};
use super::rewriting::built_in::BUILT_IN;
use super::states;
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::rules::{Kind, Ruleset};

type Define = fn(&mut Definition) -> Checked<Kind>;

/// Each game that is no rewriting, under the word that follows `ruleset`.
const GAMES: &[(&str, Define)] = &[
    ("amazons", amazons::define),
    ("animal", by_patterns::animal),
    ("breakthrough", by_patterns::breakthrough),
    ("bridgit", states::link::define_bridgit),
    ("chomp", states::chomp::define),
    ("col", colouring::define_col),
    ("connect", by_patterns::connect),
    ("dawsons-chess", |line| states::heaps::define_named(line, "0.137")),
    ("dawsons-kayles", |line| states::heaps::define_named(line, "0.07")),
    ("dodgem", by_patterns::dodgem),
    ("game-graph", states::game_graph::define),
    ("geography", states::geography::define),
    ("green-hackenbush", states::green::define),
    ("grundy", states::heaps::define_grundy),
    ("hackenbush", hackenbush::define),
    ("hex", large_hex::define),
    ("hexapawn", by_patterns::hexapawn),
    ("in-a-row", by_patterns::in_a_row),
    ("kayles", |line| states::heaps::define_named(line, "0.77")),
    ("konane", konane::define),
    ("link", states::link::define),
    ("loopy-graph", states::loopy_graph::define),
    ("maker-breaker", by_patterns::maker_breaker),
    ("node-kayles", node_kayles::define),
    ("nogo", nogo::define),
    ("notakto", by_patterns::notakto),
    ("octal", states::heaps::define_octal),
    ("outside", states::outside::define),
    ("point", point::define),
    ("snort", colouring::define_snort),
    ("subtraction", states::partizan::define_subtraction),
    ("tic-tac-toe", by_patterns::tic_tac_toe),
    ("toppling-dominoes", by_patterns::toppling_dominoes),
    ("wythoff", states::wythoff::define),
];

/// The name of every game that a line `ruleset` can define, with `@` and `@patterns` for a proof's own rules.
pub fn names() -> impl Iterator<Item = &'static str> {
    let rewriting = BUILT_IN.iter().map(|game| game.name).chain(["@", patterns::game::OWN]);
    rewriting.chain(GAMES.iter().map(|&(name, _)| name))
}

/// Ruleset number `number` of the head, from what follows `ruleset`; none if that names no game of the table.
pub fn define(
    line: &str,
    number: usize,
    position: &str,
    outside: FindOutside,
    meter: &mut Meter,
) -> Checked<Option<Ruleset>> {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let Some(&(game, define)) = GAMES.iter().find(|(known, _)| *known == name) else { return Ok(None) };
    let held = meter.bytes();
    let mut definition = Definition { name: game, rest, position, outside, meter };
    let kind = define(&mut definition)?;
    let is_on_all_grids = matches!(kind, Kind::Boards(_)) && rest.is_empty();
    let name = if is_on_all_grids { game.into() } else { format!("{game}#{number}") };
    let (label, text) = match (&kind, definition.tagged()) {
        (Kind::Boards(_), _) => (name.clone(), ""),
        (Kind::States(_), Some((tag, text))) => (format!("{game} {tag}"), text),
        (Kind::States(_), None) => (line.into(), ""),
    };
    let bytes = line.len() + (definition.meter.bytes() - held);
    let cost = if let Kind::Boards(rules) = &kind { rules.cost() } else { 0 };
    Ok(Some(Ruleset { game, name, label, text: text.into(), bytes, cost, kind }))
}
