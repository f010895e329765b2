//! `bouton compare`.

use std::cmp::Ordering;

use bouton::{Compare, Comparison, Expression};

use super::value::EXPRESSION_HELP;
use crate::output::{Failure, print, unchecked};
use crate::work::Work;

#[derive(clap::Args)]
#[command(after_help = EXPRESSION_HELP)]
pub struct Arguments {
    /// The first expression, as one argument: quote it if it has spaces
    g: String,
    /// The second expression, as one argument
    h: String,
    /// For impartial games: whether they are equal when the player with no move wins
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        let g: Expression = self.g.trim().parse()?;
        let h: Expression = self.h.trim().parse()?;
        [&g, &h].into_iter().for_each(crate::output::note_readings);
        self.work.protect(&[g.files(), h.files()].concat(), None)?;
        if self.misere {
            return super::misere::compare(&g, &h, &self.work, json);
        }
        let question = Compare::new(&g, &h);
        let comparison = self.work.find(|settings| question.run(settings))?;
        if json {
            return print(&comparison.to_json());
        }
        let mut lines = vec![
            format!("{g}  {}  {h}\n{}\n", comparison.relation(), meaning(&comparison)),
            self.work.describe(comparison.proof()),
        ];
        lines.extend(unchecked(comparison.unchecked_operations()));
        print(&lines.join("\n"))
    }
}

pub fn meaning(comparison: &Comparison) -> String {
    if let Some(sides) = comparison.side_relations() {
        return super::loopy::meaning(sides);
    }
    let sentence = match comparison.ordering() {
        Some(Ordering::Less) => "The first is less: Right wins their difference, whoever starts.",
        Some(Ordering::Greater) => "The first is greater: Left wins their difference, whoever starts.",
        Some(Ordering::Equal) => "They are equal: whoever starts loses their difference.",
        None => "They are confused: whoever starts wins their difference.",
    };
    sentence.into()
}
