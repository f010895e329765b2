//! A line `ruleset NAME ...` of the head, as it is handed to the file of its game.

use std::sync::Arc;

use super::outside_game::OutsideGame;
use crate::budget::Meter;
use crate::error::Checked;

/// Finds a game of the caller's by its name.
pub type FindOutside<'a> = &'a dyn Fn(&str) -> Option<Arc<dyn OutsideGame>>;

pub struct Definition<'a> {
    pub name: &'static str,
    /// What follows the name.
    pub rest: &'a str,
    /// What follows `position` in the head.
    pub position: &'a str,
    pub outside: FindOutside<'a>,
    /// The line itself has been paid for. Rules that are much larger than their line must charge for that.
    pub meter: &'a mut Meter,
}

impl<'a> Definition<'a> {
    /// The tag and the text that it stands for, if the rest opens with a tag.
    pub fn tagged(&self) -> Option<(&'a str, &'a str)> {
        self.rest.split_once(' ').filter(|_| self.rest.starts_with('@'))
    }

    /// The rest, past any tag.
    pub fn text(&self) -> &'a str {
        self.tagged().map_or(self.rest, |(_, text)| text)
    }

    pub fn expect_no_rest(&self) -> Checked {
        ensure!(self.rest.is_empty(), "{} is not played on that", self.name);
        Ok(())
    }
}
