//! `bouton census`: one file for each family of games.

mod memory;
mod point;

use crate::output::Failure;

#[derive(clap::Subcommand)]
pub enum Census {
    /// How often Left needs memory, over every arena on a few positions
    Memory(memory::Arguments),
    /// Who wins the point game, by the count of routes, over every graph on a few points
    Point(point::Arguments),
}

impl Census {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        match self {
            Census::Memory(arguments) => arguments.run(json),
            Census::Point(arguments) => arguments.run(json),
        }
    }
}
