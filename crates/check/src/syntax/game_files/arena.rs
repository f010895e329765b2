//! An arena file: lines `left P -> Q, R`, `right ...`, `both ...` and `position P, Q`, or else lines `vertex ...`.

use std::collections::BTreeMap;

use super::check_decoded;
use crate::error::Checked;
use crate::text::excerpt;

/// Each player's moves at each position.
type Moves<'a> = BTreeMap<&'a str, [Vec<&'a str>; 2]>;

/// What follows `at` in the line of each position.
pub fn read(text: &str) -> Checked<Vec<String>> {
    let mut moves = Moves::new();
    each_line(text, |line| add_line(line, &mut moves))?;
    let mut lines = Vec::new();
    for (position, sides) in moves {
        let mut line = String::from(position);
        for (player, targets) in
            ["left", "right"].into_iter().zip(sides).filter(|(_, targets)| !targets.is_empty())
        {
            line.extend([" ", player, " -> ", &targets.join(",")]);
        }
        lines.push(line);
    }
    Ok(lines)
}

/// The same for an owned arena, whose lines have the words of those in a proof.
pub fn read_owned(text: &str) -> Checked<Vec<String>> {
    let mut lines = Vec::new();
    each_line(text, |line| {
        check_decoded(line)?;
        let spaced = line.strip_suffix(',').unwrap_or(line).replace("->", " -> ");
        let mut words = spaced.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        ensure!(keyword.eq_ignore_ascii_case("vertex"), "expected `vertex`, found {}", excerpt(keyword));
        let line = words.collect::<Vec<_>>().join(" ");
        lines.push(line.strip_suffix(" ->").unwrap_or(&line).into());
        Ok(())
    })?;
    Ok(lines)
}

fn each_line<'a>(text: &'a str, mut read: impl FnMut(&'a str) -> Checked) -> Checked {
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split("//").next().unwrap_or_default().trim();
        if !line.is_empty() && !line.starts_with('#') {
            read(line).map_err(|fault| fault.reworded(|why| format!("line {number}: {why}")))?;
        }
    }
    Ok(())
}

fn add_line<'a>(line: &'a str, moves: &mut Moves<'a>) -> Checked {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let players = match keyword.to_ascii_lowercase().as_str() {
        "left" => 0..1,
        "right" => 1..2,
        "both" => 0..2,
        "position" => return declare(rest, moves).map(drop),
        _ => reject!("expected `left`, `right`, `both` or `position`, found {}", excerpt(keyword)),
    };
    let Some((from, targets)) = rest.split_once("->") else { reject!("expected `->` in {}", excerpt(line)) };
    let targets = declare(targets, moves)?;
    let [from] = declare(from, moves)?[..] else { reject!("expected one position before `->`") };
    for side in &mut moves.entry(from).or_default()[players] {
        side.extend(&targets);
    }
    Ok(())
}

/// The names in a list, each of which is then a position.
fn declare<'a>(list: &'a str, moves: &mut Moves<'a>) -> Checked<Vec<&'a str>> {
    let names: Vec<&str> = list.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    for name in &names {
        ensure!(!name.contains(char::is_whitespace), "{} cannot name a position", excerpt(name));
        check_decoded(name)?;
        moves.entry(name).or_default();
    }
    Ok(names)
}
