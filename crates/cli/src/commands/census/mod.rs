//! `bouton census`: one file for each family of games.

mod memory;

use crate::output::Failure;

#[derive(clap::Subcommand)]
pub enum Census {
    /// How often Left needs memory, over every arena on a few positions
    Memory(memory::Arguments),
}

impl Census {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        match self {
            Census::Memory(arguments) => arguments.run(json),
        }
    }
}
