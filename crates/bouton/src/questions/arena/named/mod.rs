//! An arena file: named positions at which the players take turns, or named vertices with owners.

mod alternating;
mod names;
mod owned;

use std::io::Read;

use itertools::Itertools;

use super::input::unreadable;
use super::parity::Game;
use bouton_core::base::{BadInput, Budget, Error, Player, Source};
use bouton_games::kit::{files, opener};
pub use names::MARKS;
use names::Names;
use owned::Owned;

#[derive(Debug)]
pub struct Named {
    /// Of the positions, or the vertices.
    names: Names,
    /// The turns, which have no priorities.
    pub game: Game,
    /// None if the players take turns.
    owned: Option<Owned>,
}

impl Named {
    pub fn read(input: impl Read, name: &str, budget: &Budget) -> Result<Named, Error> {
        let text = opener::text(input, 256).map_err(|error| unreadable(name, &error))?;
        let source = Source { file: Some(name), text: &text };
        let mut meter = budget.meter();
        meter.charge(text.len())?;
        let mut lines = Vec::new();
        for line in files::lines(&text).filter(|line| !line.starts_with('#')) {
            meter.charge(2 * size_of::<(&str, &str)>())?;
            lines.push(line.split_at(line.find(char::is_whitespace).unwrap_or(line.len())));
        }
        let Some((keyword, _)) = lines.first() else {
            let help =
                "an arena has lines such as `left hub -> a, b`, and a parity game starts with `parity N;`";
            return Err(BadInput::new(format!("{name} holds no position")).help(help).into());
        };
        if keyword.eq_ignore_ascii_case("vertex") {
            let (names, game, owned) = owned::read(source, &lines, &mut meter)?;
            return Ok(Named { names, game, owned: Some(owned) });
        }
        let (names, game) = alternating::read(source, &lines, &mut meter)?;
        Ok(Named { names, game, owned: None })
    }

    pub fn has_owners(&self) -> bool {
        self.owned.is_some()
    }

    /// The names of the positions, or of the vertices.
    pub fn names(&self) -> &[String] {
        &self.names.all
    }

    /// How many turns play can start from. Any later ones are arrivals, which stand for edges with colours.
    pub fn turns(&self) -> u32 {
        if self.has_owners() { self.names.all.len() as u32 } else { self.game.len() }
    }

    fn position(&self, turn: u32) -> u32 {
        if self.has_owners() { turn } else { turn / 2 }
    }

    fn noun(&self) -> &'static str {
        if self.has_owners() { "vertex" } else { "position" }
    }

    /// The turn at the position with this name, which is a piece of the source. At a vertex its owner moves.
    pub fn turn(&self, source: Source, name: &str, starter: Player) -> Result<u32, BadInput> {
        let position = self.names.number(source, name, self.noun())?;
        Ok(if self.has_owners() { position } else { 2 * position + starter as u32 })
    }

    /// The position of a turn.
    pub fn name(&self, turn: u32) -> &str {
        match &self.owned {
            Some(owned) if turn >= self.turns() => &owned.arrivals[(turn - self.turns()) as usize],
            _ => &self.names.all[self.position(turn) as usize],
        }
    }

    /// The arena's colours, if its file names any. Otherwise each position is a colour, which it alone has.
    fn coloured(&self) -> Option<&Owned> {
        self.owned.as_ref().filter(|owned| !owned.palette.all.is_empty())
    }

    pub fn has_colours(&self) -> bool {
        self.coloured().is_some()
    }

    /// The colour with this name, which is a piece of the source.
    pub fn colour(&self, source: Source, name: &str) -> Result<u32, BadInput> {
        match self.coloured() {
            Some(owned) => owned.palette.number(source, name, "colour"),
            None => self.names.number(source, name, self.noun()),
        }
    }

    pub fn colours(&self, turn: u32) -> Vec<u32> {
        self.coloured().map_or_else(|| vec![self.position(turn)], |owned| owned.colours.from(turn).into())
    }

    /// The colours that the file gives a turn, in braces.
    pub fn spelt_colours(&self, turn: u32) -> Option<String> {
        self.owned.as_ref()?.spelt(turn)
    }

    /// What a proof calls its position.
    pub fn kind(&self) -> &'static str {
        if self.has_owners() { "owned arena" } else { "arena" }
    }

    /// The lines that give the arena in the head of a proof.
    pub fn definition(&self) -> String {
        if !self.has_owners() {
            return alternating::definition(&self.names, &self.game);
        }
        let mut text = String::new();
        for vertex in 0..self.turns() {
            let moves = self.game.graph.from(vertex);
            text += &format!("at {} {}", self.name(vertex), self.game.owner(vertex));
            text.extend(self.spelt_colours(vertex).map(|colours| format!(" {colours}")));
            if !moves.is_empty() {
                text += &format!(" -> {}", moves.iter().map(|&to| self.name(to)).format(", "));
            }
            text.push('\n');
        }
        text
    }
}
