//! `bouton quotient`.

use bouton::{FindQuotient, Finding};

use crate::arguments;
use crate::commands::sequence::heap;
use crate::output::{Failure, print, time, with_unchecked};
use crate::work::Work;

const GAME_HELP: &str = "Rules:
  octal 0.123     subtraction 1,3,4      grundy      nim
  kayles          dawsons-kayles         dawsons-chess
Positions, for all that play can reach from them:
  notakto 3x3     cram 2x5               'kayles 7 + nim 4'";

#[derive(clap::Args)]
#[command(after_help = GAME_HELP)]
pub struct Arguments {
    /// A rule without heaps, or an impartial position
    #[arg(required = true)]
    game: Vec<String>,
    /// The largest heap [default: until a period is proved, or 10000]
    #[arg(long, value_name = "N", value_parser = heap)]
    to: Option<u64>,
    /// The largest monoid to try, which may be ten times the quotient
    #[arg(long, value_name = "N", default_value_t = FindQuotient::USUAL_ORDER as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=FindQuotient::MOST_ORDER as u64))]
    max_order: u64,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        let mut inputs = Vec::new();
        let question = FindQuotient::read(&arguments::joined(&self.game), self.to, |_| {
            let (position, files) = arguments::position_and_files(&self.game)?;
            inputs = files;
            Ok(position)
        })?;
        self.work.protect(&inputs, None)?;
        let question = question.max_order(self.max_order as usize);
        let quotient = self.work.find(|settings| question.run(settings))?;
        if json {
            print(&quotient.to_json())?;
        } else {
            let proof = with_unchecked(self.work.describe(quotient.proof()), quotient.unchecked_operations());
            print(&format!("{quotient}\n\n{proof}\n{} in all.", time(quotient.time())))?;
        }
        match quotient.limit() {
            Some(limit) if quotient.to().is_some() => {
                Err(Failure::Partly("the quotient with larger heaps", limit))
            }
            Some(limit) => Err(Failure::Partly("the quotient of the whole position", limit)),
            None => Ok(()),
        }
    }
}
