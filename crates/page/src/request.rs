//! What the page asks.

use std::time::Duration;

use bouton::{BadInput, Edit, HeldRules, Play, Player, Position, Settings, Size};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::replies::{Failure, Field};

/// What a position calls the rules that were typed into the page.
const RULES: &str = "my.rules";

/// A game, and what is asked about it. A missing field is empty.
#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Request {
    pub position: String,
    rules: String,
    /// The view that is on show.
    pub view: String,
    /// The text of an arena, which then stands in place of the position.
    pub arena: Option<String>,
    /// Who wins an endless play in the arena.
    pub win: String,
    /// Where play starts in the arena.
    pub from: String,
    pub misere: bool,
    first: Option<Player>,
    /// The names of the moves made so far.
    pub line: Vec<String>,
    /// How many milliseconds the page waits for an extra.
    patience: Option<u64>,
    /// An edit is in a panel. It is a click on a spot, or one `more` or fewer of a size.
    pub panel: usize,
    pub spot: Option<usize>,
    size: Option<Size>,
    more: bool,
}

pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, BadInput> {
    serde_json::from_slice(body).map_err(|error| BadInput::new(format!("cannot read the request: {error}")))
}

impl Request {
    pub fn first(&self) -> Player {
        self.first.unwrap_or(Player::Left)
    }

    /// The settings for an extra, which the page does not wait for unless the user insists.
    pub fn patient(&self, settings: &Settings) -> Settings {
        match self.patience {
            Some(patience) => settings.clone().timeout(Duration::from_millis(patience)),
            None => settings.clone(),
        }
    }

    pub fn rules(&self) -> HeldRules<'_> {
        HeldRules::new(RULES, &self.rules)
    }

    pub fn position(&self) -> Result<Position, Failure> {
        self.rules().read(&self.position).map_err(|error| {
            let is_in_rules =
                self.rules().mistake().is_some_and(|theirs| theirs.to_string() == error.to_string());
            let field = if is_in_rules { Field::Rules } else { Field::Position };
            field.blame(error)
        })
    }

    /// The game after the moves made so far.
    pub fn game(&self) -> Result<Play, Failure> {
        let mut game = Play::new(self.position()?, self.first(), self.misere);
        for name in &self.line {
            game.play(name).map_err(|error| Field::Move.blame(error))?;
        }
        Ok(game)
    }

    pub fn edit(&self) -> Result<Edit, BadInput> {
        match (self.spot, self.size) {
            (Some(spot), _) => Ok(Edit::Click(spot)),
            (_, Some(size)) if self.more => Ok(Edit::Add(size)),
            (_, Some(size)) => Ok(Edit::Remove(size)),
            _ => Err(BadInput::new("an edit needs a spot or a size")),
        }
    }
}
