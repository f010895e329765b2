//! What the names of the built-in games of patterns mean.

use std::collections::BTreeMap;

use super::game::Patterns;
use super::lay::Layer;
use super::placed::{Placed, Stage, Test};
use crate::error::Checked;
use crate::meaning::board::{MOST_CELLS, low};
use crate::meaning::rules::{BoardRules, Kind};
use crate::rules::definition::Definition;
use crate::text::{decimal, excerpt, is_plain_name};

const ANYWHERE: &str = "left . -> x, right . -> o";
const DROPPED: &str = "left ./{xo+} -> x/_, right ./{xo+} -> o/_";
const PAWNS: &str = "left ./x -> x/., right o/. -> ./o, left wins +/x, right wins o/+";

/// The game with these lines, whose size is the last word of the definition.
fn sized(line: &mut Definition, text: &str) -> Checked<Patterns> {
    let whole = format!("{} {}", line.name, line.rest);
    let (words, size) = whole.rsplit_once(' ').unwrap_or_default();
    Patterns::new(words, size, text, line.meter)
}

fn plain(line: &mut Definition, text: &str) -> Checked<Patterns> {
    ensure!(!line.rest.contains(' '), "{} takes only a size", line.name);
    sized(line, text)
}

/// The one word between the name and the size.
fn parameter<'a>(line: &Definition<'a>) -> Checked<&'a str> {
    let [word, _] = line.rest.split(' ').collect::<Vec<_>>()[..] else {
        reject!("{} takes one word and a size", line.name)
    };
    Ok(word)
}

/// As many stones in a row as the parameter says.
fn row(line: &Definition) -> Checked<String> {
    let length = decimal(parameter(line)?).filter(|length| (1..=MOST_CELLS).contains(length));
    Ok(format!("{} eight-directions", "x".repeat(length.ok_or("a row has 1 to 128 stones")?)))
}

/// Each player wins by making a pattern of her stones. It is given for Left, and its flags hold no `x`.
fn race(moves: &str, pattern: &str) -> String {
    format!("{moves}, left wins {pattern}, right wins {}, stuck draws", pattern.replace('x', "o"))
}

fn kind(game: Patterns) -> Checked<Kind> {
    Ok(Kind::Boards(Box::new(game)))
}

pub fn in_a_row(line: &mut Definition) -> Checked<Kind> {
    kind(sized(line, &race(ANYWHERE, &row(line)?))?)
}

pub fn connect(line: &mut Definition) -> Checked<Kind> {
    kind(sized(line, &race(DROPPED, &row(line)?))?)
}

pub fn tic_tac_toe(line: &mut Definition) -> Checked<Kind> {
    ensure!(line.rest == "3x3", "tic-tac-toe is played on 3x3");
    let mut game = sized(line, &race(ANYWHERE, "xxx eight-directions"))?;
    game.implies_board = true;
    kind(game)
}

pub fn animal(line: &mut Definition) -> Checked<Kind> {
    let shape = parameter(line)?;
    ensure!(shape.bytes().all(|byte| b"x./".contains(&byte)), "{} is no animal", excerpt(shape));
    kind(sized(line, &race(ANYWHERE, &format!("{} any-direction mirrored", shape.replace('.', "_"))))?)
}

pub fn notakto(line: &mut Definition) -> Checked<Kind> {
    kind(sized(line, &format!("both . -> x, ends {}, stuck wins", row(line)?))?)
}

/// A game of pawns that starts with so many rows of them each.
fn pawns(line: &mut Definition, slanting: &str, ranks: u32) -> Checked<Kind> {
    let mut game = plain(line, &format!("{PAWNS}, {slanting}"))?;
    ensure!(u32::from(game.start.rows) >= 2 * ranks, "{} needs {} rows", line.name, 2 * ranks);
    let count = ranks * game.start.width();
    let [left, right] = [b'x', b'o'].map(|symbol| game.symbols().code(symbol));
    game.start.put(low(count), right);
    game.start.put(low(count) << (game.start.cells() - count), left);
    kind(game)
}

pub fn hexapawn(line: &mut Definition) -> Checked<Kind> {
    pawns(line, "left o_/_x -> x_/_. mirrored, right o_/_x -> ._/_o mirrored", 1)
}

pub fn breakthrough(line: &mut Definition) -> Checked<Kind> {
    pawns(line, "left {.o}_/_x -> x_/_. mirrored, right o_/_{.x} -> ._/_o mirrored", 2)
}

pub fn dodgem(line: &mut Definition) -> Checked<Kind> {
    let left = "left x. -> .x, left x/. -> ./x, left ./x -> x/., left x+ -> ._";
    let right = "right ./o -> o/., right o. -> .o mirrored, right +/o -> _/.";
    let mut game = plain(line, &format!("{left}, {right}, stuck wins"))?;
    let column = game.start.corner(game.start.rows.into(), 1);
    let row = low(game.start.width()) << (game.start.cells() - game.start.width());
    let [left, right] = [b'x', b'o'].map(|symbol| game.symbols().code(symbol));
    game.start.put(column & !row, left);
    game.start.put(row & !column, right);
    kind(game)
}

pub fn toppling_dominoes(line: &mut Definition) -> Checked<Kind> {
    let falls = "({xog}){.+} -> .(.)_ mirrored";
    kind(plain(line, &format!("left {{xg}}{falls}, right {{og}}{falls}"))?)
}

pub fn maker_breaker(line: &mut Definition) -> Checked<Kind> {
    let mut names: Vec<&str> = Vec::new();
    for name in line.rest.split(['/', ',']) {
        let is_name = is_plain_name(name) && !name.eq_ignore_ascii_case("none");
        ensure!(is_name, "{} cannot name a member of a set", excerpt(name));
        line.meter.work(name.len() * names.len())?;
        if !names.contains(&name) {
            ensure!(names.len() < MOST_CELLS, "the sets have more than {MOST_CELLS} members");
            names.push(name);
        }
    }
    let words = format!("{} {}", line.name, line.rest);
    let text = format!("{ANYWHERE}, stuck right");
    let mut game = Patterns::new(&words, &format!("1x{}", names.len()), &text, line.meter)?;
    let class = 1 << game.symbols().code(b'x');
    let mut layer = Layer::new(game.symbols(), &game.start, line.meter);
    let mut sets = BTreeMap::new();
    for set in line.rest.split('/') {
        let members = (0..).zip(&names).filter(|(_, name)| set.split(',').any(|member| member == **name));
        layer.add(members.map(|(cell, _)| Test { cell, class, written: None }).collect(), &mut sets)?;
    }
    // The sets ask only for Left's stones, so this is still a placing game.
    game.rules.stages[0].push(Stage { wins: true, patterns: Placed::of(sets) });
    game.names = names.into_iter().map(String::from).collect();
    game.implies_board = true;
    kind(game)
}
