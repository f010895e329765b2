//! A user's rules, as the game that serves them best.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::Term;
use bouton_core::state::Grid;
use foldhash::HashMap;

use super::language::{Lines, Verb};
use super::patterns::{Patterns, Setting};
use super::rewrite::Rewrite;
use crate::kit::{board_or_file, files, inputs};

pub struct Rulebook {
    lines: Lines,
    game: Kind,
}

enum Kind {
    /// Plain rectangles, under which boards fall apart into regions.
    Plain(Arc<Rewrite>),
    /// A game for each size of board met so far.
    Patterns(Mutex<HashMap<Grid, Arc<Patterns>>>),
}

impl Rulebook {
    /// Reads rules, and calls them what `rename` makes of their own name and their text.
    pub fn read(source: Source, rename: impl FnOnce(&str, &str) -> String) -> Result<Rulebook, BadInput> {
        let mut lines = Lines::read(source)?;
        let game = if let Some(mut game) = Rewrite::of(&lines) {
            let [left, right] = Player::BOTH.map(|player| game.count_rules(player));
            inputs::describe(source, || {
                format!("rules: {left} for Left and {right} for Right, counting rotations")
            });
            lines.name = rename(&lines.name, &game.listing());
            game.rename(lines.name.clone());
            Kind::Plain(Arc::new(game))
        } else {
            lines.allow_as_patterns(source)?;
            let moves = lines.lines.iter().filter(|line| line.verb == Verb::Moves).count();
            inputs::describe(source, || {
                format!("rules: {moves} for moves and {} for the end", lines.lines.len() - moves)
            });
            lines.name = rename(&lines.name, &lines.to_string());
            Kind::Patterns(Mutex::default())
        };
        Ok(Rulebook { lines, game })
    }

    pub fn name(&self) -> &str {
        &self.lines.name
    }

    /// The rules on one line, as a proof shows them.
    pub fn listing(&self) -> String {
        match &self.game {
            Kind::Plain(game) => game.listing(),
            Kind::Patterns(_) => self.lines.to_string(),
        }
    }

    /// Reads a board, or the name of a file that holds one.
    pub fn read_term(&self, source: Source, text: &str) -> Result<Term, BadInput> {
        let symbols = self.lines.symbols();
        let is_row =
            symbols.contains(&b'@') && text.strip_prefix('@').is_some_and(|path| !files::exists(path));
        let read = |source: Source, text: &str| self.read_board(source, text);
        let term = if is_row { read(source, text)? } else { board_or_file(source, text, read)? };
        if let Term::Game { rules, state, .. } = &term
            && !rules.spell(state).contains('?')
        {
            self.lines.refuse_wildcard(source, text)?;
        }
        Ok(term)
    }

    /// Reads `RxC`, or rows.
    pub fn read_board(&self, source: Source, text: &str) -> Result<Term, BadInput> {
        let games = match &self.game {
            Kind::Plain(game) => return Ok(Term::shared(game.clone(), game.read_board(source, text)?)),
            Kind::Patterns(games) => games,
        };
        let setting = Setting::own(&self.lines);
        let board = setting.read_board(source, text)?;
        let mut games = games.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(entry) = games.entry(board.grid) {
            let game = Patterns::new(setting, board.grid).map_err(|why| source.mistake(text, why))?;
            entry.insert(Arc::new(game));
        }
        Ok(Term::shared(games[&board.grid].clone(), board))
    }
}
