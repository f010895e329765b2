//! `bouton value`.

use bouton::{Evaluate, Expression, Valuation};

use crate::arguments;
use crate::output::{Failure, count, print, time};
use crate::work::Work;

pub const EXPRESSION_HELP: &str = "Expressions (quote them, as the shell has its own use for * | { and ^):
  domineering 4x4        3/4 + ^3*2           {2||1|0}
  +-{1,1*}               Tiny(2)              1/2 : 1/4
  {domineering 2x2|0}    Cool({3|-1}, 1)      toads TT..FF - (nim 3 + ^)";

#[derive(clap::Args)]
#[command(after_help = EXPRESSION_HELP)]
pub struct Arguments {
    /// The expression; several words are joined by spaces
    #[arg(required = true)]
    expression: Vec<String>,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let expression: Expression = arguments::joined(&self.expression).parse()?;
        let question = Evaluate::new(&expression);
        let value = self.work.run(|settings| question.run(settings), Valuation::proof)?;
        if json {
            return print(&value.to_json());
        }
        print(&format!(
            "{expression} = {value}\n{}\nEvaluated {}; {} in all.",
            self.work.describe(value.proof()),
            count(value.nodes(), "region"),
            time(value.time())
        ))
    }
}
