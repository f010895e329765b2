//! Arenas in which the players take turns: lines such as `left hub -> a, b`.

use itertools::Itertools;

use super::names::{BYTES_A_NAME, Names};
use crate::questions::arena::parity::Game;
use bouton_core::base::{BadInput, Error, Meter, Player, Source, quoted};

/// The positions, and their turns: twice a position's number, plus 1 if Right is to move.
pub fn read(source: Source, lines: &[(&str, &str)], meter: &mut Meter) -> Result<(Names, Game), Error> {
    let mut names = Names::default();
    let mut moves = Vec::new();
    for &(keyword, rest) in lines {
        let players = players(source, keyword)?;
        let known = names.all.len();
        let listed = moves.len();
        let mut add = |name| names.add(source, name, "position");
        if players.is_empty() {
            rest.split(',').try_for_each(|name| add(name).map(drop))?;
        } else {
            let missing = || source.mistake(rest.trim(), "expected `->`").help("write `left hub -> a, b`");
            let (from, list) = rest.split_once("->").ok_or_else(missing)?;
            let from = add(from)?;
            for to in list.strip_suffix(',').unwrap_or(list).split(',').filter(|_| !list.is_empty()) {
                let to = add(to)?;
                moves.extend(players.iter().map(|&it| (2 * from + it as u32, 2 * to + it.opponent() as u32)));
            }
        }
        meter.charge((names.all.len() - known) * BYTES_A_NAME + 16 * (moves.len() - listed))?;
        meter.tick()?;
    }
    moves.sort_by_key(|&(from, _)| from);
    let mut game = Game::default();
    let mut rest = &moves[..];
    for turn in 0..2 * names.all.len() as u32 {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|(from, _)| *from == turn).count());
        game.graph.push(own.iter().map(|&(_, to)| to).unique());
        game.labels.push(turn % 2);
    }
    Ok((names, game))
}

/// Whose moves a line gives.
fn players(source: Source, keyword: &str) -> Result<&'static [Player], BadInput> {
    let mistake = |message: &str| source.mistake(keyword, message);
    match keyword.to_lowercase().as_str() {
        "left" => Ok(&[Player::Left]),
        "right" => Ok(&[Player::Right]),
        "both" => Ok(&Player::BOTH),
        "position" => Ok(&[]),
        "vertex" => Err(mistake("a file has only lines `vertex`, or none")),
        "bouton-proof" | "\0bouton-proof" => Err(mistake("this is a proof, not an arena")
            .help("use `bouton check FILE`, or `bouton play --proof FILE`")),
        word if word.starts_with("hoa:") => {
            Err(mistake("this is an automaton, not an arena").help("use `bouton synth FILE`"))
        }
        _ => Err(mistake(&format!("a line cannot start with {}", quoted(keyword)))
            .suggest(keyword, ["left", "right", "both", "position", "vertex"])),
    }
}

/// The lines that give the arena in the head of a proof.
pub fn definition(names: &Names, game: &Game) -> String {
    let name = |turn: u32| &names.all[turn as usize / 2];
    let mut text = String::new();
    for turn in 0..game.len() {
        let moves = game.graph.from(turn);
        if turn % 2 == 0 {
            text += &format!("at {}", name(turn));
        }
        if !moves.is_empty() {
            text += &format!(" {} -> {}", game.owner(turn), moves.iter().map(|&to| name(to)).format(","));
        }
        text.extend((turn % 2 == 1).then_some('\n'));
    }
    text
}
