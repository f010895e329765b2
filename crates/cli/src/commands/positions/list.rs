//! `bouton list`.

use std::io::{self, BufWriter, Write};

use bouton::{Expression, ListBoards, Settings};
use serde_json::json;

use crate::output::{Failure, note_readings, print, written};
use crate::work::Limits;
use crate::{arguments, printing};

const HELP: &str = "A board has some of the position's cells, each with any symbol that the position has.

Try: bouton list domineering 4x4 | bouton value --sort temperature --top 5 --format csv";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// One board, such as `domineering 4x5`; several words are joined by spaces
    #[arg(required = true)]
    position: Vec<String>,
    /// List only one of a board and its negative, which in Domineering is the board turned on its side
    #[arg(long)]
    no_negatives: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.limits.start();
        let frame: Expression = arguments::joined(&self.position).parse()?;
        note_readings(&frame);
        let settings = self.limits.applied_to(Settings::new());
        let boards = ListBoards::new(&frame).negatives(!self.no_negatives).run(&settings)?;
        if json {
            let lines: Vec<String> = boards.lines().collect();
            return print(
                &json!({ "position": frame.to_string(), "count": lines.len(), "boards": lines }).to_string(),
            );
        }
        written(printing::while_printing(|| {
            let mut out = BufWriter::new(io::stdout().lock());
            boards.lines().try_for_each(|line| writeln!(out, "{line}"))?;
            out.flush()
        }))
    }
}
