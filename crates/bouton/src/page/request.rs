//! The fields of a request, and what can be wrong with them.

use std::time::Duration;

use serde_json::{Value, json};

use crate::position::{Expression, Position};
use crate::questions::play::Play;
use bouton_core::base::{BadInput, Error, Limit, Player, Settings, Source};
use bouton_games::boards::rewrite::Rewrite;

/// What a position calls the rules that were typed into the page.
pub const RULES: &str = "my.rules";

/// A missing field is empty.
#[derive(Clone, Copy)]
pub struct Request<'a>(pub &'a Value);

/// An error, and the field that it should be shown beside.
pub struct Failure(Error, Option<&'static str>);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.into(), None)
    }
}

pub fn beside<E: Into<Error>>(field: &'static str) -> impl Fn(E) -> Failure {
    move |error| Failure(error.into(), Some(field))
}

impl Failure {
    pub fn json(&self) -> Value {
        match &self.0 {
            Error::Input(input) => json!({ "error": input, "field": self.1 }),
            Error::Unknown(limit) => json!({ "unknown": limit.to_string(), "late": *limit == Limit::Time }),
            fault => json!({ "error": { "message": fault.to_string() } }),
        }
    }
}

impl<'a> Request<'a> {
    pub fn text(self, field: &str) -> &'a str {
        self.0[field].as_str().unwrap_or_default()
    }

    pub fn number(self, field: &str) -> Option<usize> {
        self.0[field].as_u64()?.try_into().ok()
    }

    pub fn list(self) -> impl Iterator<Item = Request<'a>> {
        self.0.as_array().into_iter().flatten().map(Request)
    }

    pub fn misere(self) -> bool {
        self.0["misere"] == true
    }

    pub fn first(self) -> Player {
        Player::Left.swapped_if(self.text("first") == "right")
    }

    /// The names of the moves made so far.
    pub fn line(self) -> impl Iterator<Item = &'a str> {
        Request(&self.0["line"]).list().map(|name| name.0.as_str().unwrap_or_default())
    }

    /// The settings for an extra, which the page waits for only so many milliseconds unless the user insists.
    pub fn patient(self, settings: &Settings) -> Settings {
        let patience = self.0["patience"].as_u64().map(Duration::from_millis);
        patience.into_iter().fold(settings.clone(), Settings::timeout)
    }

    /// Reads a position under the rules of this request.
    pub fn read(self, text: &str) -> Result<Position, Error> {
        Position::literal(&Expression::confined(text, (RULES, self.text("rules")))?)
    }

    pub fn position(self) -> Result<Position, Failure> {
        self.read(self.text("position")).map_err(|error| {
            let rules = || Rewrite::read(Source { file: Some(RULES), text: self.text("rules") });
            let is_theirs = |mistake: BadInput| mistake.to_string() == error.to_string();
            let field = if rules().is_err_and(is_theirs) { "rules" } else { "position" };
            beside(field)(error)
        })
    }

    /// The game after the moves made so far.
    pub fn game(self) -> Result<Play, Failure> {
        let mut game = Play::new(self.position()?, self.first(), self.misere());
        self.line().try_for_each(|name| game.play(name).map(drop)).map_err(beside("move"))?;
        Ok(game)
    }
}
