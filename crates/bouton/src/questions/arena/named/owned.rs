//! Arenas in which each vertex has an owner: lines such as `vertex hub left {red} -> a {blue}, b`.
//!
//! The turns are the vertices, and then the *arrivals*. An edge with colours leads to an arrival, which has those
//! colours and one move, on to the edge's target. So the solvers see colours only on turns.

use foldhash::HashMap;
use itertools::Itertools;

use super::names::{BYTES_A_NAME, Names};
use crate::questions::arena::graph::Graph;
use crate::questions::arena::parity::Game;
use bouton_core::base::{BadInput, Error, Meter, Player, Source, quoted};

const HELP: &str = "write `vertex hub left {red} -> a {blue}, b`, where the colours may be left out";

#[derive(Debug, Default)]
pub struct Owned {
    pub palette: Names,
    /// The colours of each turn, in the order of their names.
    pub colours: Graph,
    /// The name of each arrival, such as `a {blue}`.
    pub arrivals: Vec<String>,
}

pub fn read(
    source: Source,
    lines: &[(&str, &str)],
    meter: &mut Meter,
) -> Result<(Names, Game, Owned), Error> {
    let mut names = Names::default();
    let mut game = Game::default();
    let mut owned = Owned::default();
    let mut lists = Vec::new();
    for &(keyword, rest) in lines {
        if !keyword.eq_ignore_ascii_case("vertex") {
            let why = format!("expected `vertex`, found {}", quoted(keyword));
            return Err(source.mistake(keyword, why).help("a file has only lines `vertex`, or none").into());
        }
        meter.charge(BYTES_A_NAME + 4 * rest.len())?;
        meter.tick()?;
        let (vertex, list) = rest.split_once("->").unwrap_or((rest, &rest[rest.len()..]));
        let (words, colours) = owned.split_colours(source, vertex, meter)?;
        let Some((name, owner)) = words.split_whitespace().collect_tuple() else {
            return Err(source.mistake(words, "expected a name and an owner").help(HELP).into());
        };
        if names.add(source, name, "vertex")? != game.labels.len() as u32 {
            return Err(source.mistake(name, format!("{} has a line already", quoted(name))).into());
        }
        let Some(owner) = Player::BOTH.into_iter().find(|it| it.name().eq_ignore_ascii_case(owner)) else {
            return Err(source.mistake(owner, "an owner is `left` or `right`").help(HELP).into());
        };
        game.labels.push(owner as u32);
        owned.colours.push(colours);
        lists.push(list.strip_suffix(',').unwrap_or(list));
    }

    let mut arrivals: HashMap<(u32, Vec<u32>), u32> = HashMap::default();
    let mut targets = Vec::new();
    for list in lists {
        let mut moves = Vec::new();
        for edge in edges(list) {
            meter.tick()?;
            let (name, colours) = owned.split_colours(source, edge, meter)?;
            if name.is_empty() || name.contains(char::is_whitespace) {
                return Err(source.mistake(name, "expected the name of one vertex").help(HELP).into());
            }
            let target = names.number(source, name, "vertex")?;
            if colours.is_empty() {
                moves.push(target);
                continue;
            }
            let unused = game.labels.len() as u32;
            let arrival = *arrivals.entry((target, colours.clone())).or_insert(unused);
            if arrival == unused {
                meter.charge(2 * BYTES_A_NAME)?;
                game.labels.push(game.labels.get(target));
                owned.colours.push(colours);
                owned.arrivals.push(format!("{name} {}", owned.spelt(arrival).unwrap_or_default()));
                targets.push(target);
            }
            moves.push(arrival);
        }
        game.graph.push(moves.into_iter().unique());
    }
    for target in targets {
        game.graph.push([target]);
    }
    Ok((names, game, owned))
}

/// The items of a list, which the commas outside braces part.
fn edges(list: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let parts = move |character: char| {
        is_inside = character == '{' || is_inside && character != '}';
        character == ',' && !is_inside
    };
    list.split(parts).filter(move |_| !list.trim().is_empty())
}

impl Owned {
    /// What comes before the braces, and the colours within them.
    fn split_colours<'a>(
        &mut self,
        source: Source,
        item: &'a str,
        meter: &mut Meter,
    ) -> Result<(&'a str, Vec<u32>), Error> {
        let Some((before, rest)) = item.split_once('{') else { return Ok((item.trim(), Vec::new())) };
        let Some(list) = rest.trim_end().strip_suffix('}') else {
            return Err(source.mistake(rest, "expected colours that end with `}`").help(HELP).into());
        };
        let known = self.palette.all.len();
        let names = list.split(',').filter(|_| !list.trim().is_empty()).map(str::trim).sorted().dedup();
        let colours: Result<_, BadInput> =
            names.map(|name| self.palette.add(source, name, "colour")).collect();
        meter.charge((self.palette.all.len() - known) * BYTES_A_NAME)?;
        Ok((before.trim(), colours?))
    }

    /// The colours of a turn in braces, if it has any.
    pub fn spelt(&self, turn: u32) -> Option<String> {
        let colours = self.colours.from(turn);
        let names = colours.iter().map(|&colour| &self.palette.all[colour as usize]);
        (!colours.is_empty()).then(|| format!("{{{}}}", names.format(",")))
    }
}
