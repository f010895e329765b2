//! `bouton census memory`.

use bouton::CountMemory;
use indicatif::HumanCount;

use crate::output::{Failure, count, print, time};
use crate::work::Work;

#[derive(clap::Args)]
#[command(mut_arg("proof", |flag| flag.hide(true)), mut_arg("proof_format", |flag| flag.hide(true)))]
pub struct Arguments {
    /// How many positions each arena has: 1 to 4
    #[arg(long, value_name = "N")]
    positions: u32,
    /// Left wins an endless play if the first K positions all recur
    #[arg(long, value_name = "K")]
    targets: u32,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if self.work.proof_file().is_some() || self.work.verifies() {
            return Err(Failure::Input("the counts of this census have no proof to keep or verify".into()));
        }
        self.work.start();
        let question = CountMemory::new(self.positions, self.targets)?;
        let census = self.work.find(|settings| question.run(settings))?;
        if json {
            return print(&census.to_json());
        }
        let rows = [
            ("games", census.games()),
            ("pairs that Left wins", census.left_wins()),
            ("pairs that need memory", census.pairs_needing_memory()),
            ("games with such a pair", census.games_needing_memory()),
        ];
        let rows = rows.map(|(what, count)| format!("  {what:<24}{:>14}", HumanCount(count).to_string()));
        print(&format!(
            "Every arena on {}, with {} that must recur. A pair is a position and a mover.\n\n{}\n\n\
             The counts are computed, not checked. {} in all.",
            count(self.positions.into(), "position"),
            count(self.targets.into(), "target"),
            rows.join("\n"),
            time(census.time()),
        ))
    }
}
