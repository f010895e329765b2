//! `bouton strategy`.

use std::path::{Path, PathBuf};

use bouton::{Count, FindStrategy, Format, Limit, PackedSolver, Player, Strategy, View};

use crate::arguments;
use crate::files::{Files, LabelFlags};
use crate::output::{Failure, count, ends, heading, name, note, print, time};
use crate::work::Work;

#[derive(clap::Args)]
#[command(after_help = arguments::POSITION_HELP)]
pub struct Arguments {
    /// The position; several words are joined by spaces
    #[arg(required = true)]
    position: Vec<String>,
    /// Who starts: left or right
    #[arg(long, value_name = "PLAYER", value_parser = arguments::player, default_value = "left")]
    first: Player,
    /// The player who has no move wins
    #[arg(long)]
    misere: bool,
    /// Find the smallest tree, rather than take the first winning move
    #[arg(long)]
    smallest: bool,
    /// Write the tree (.svg, .tikz, .tex, .dot; for Hex, .sgf), the table (.csv, .json) or a figure to play against (.html)
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Cut the picture after this many moves
    #[arg(long, value_name = "MOVES", requires = "output")]
    depth: Option<usize>,
    /// Draw the shared graph: each position once, however many lines lead to it
    #[arg(long, requires = "output")]
    shared: bool,
    /// The most nodes to draw [default: 400]
    #[arg(long, value_name = "N", requires = "output")]
    max_nodes: Option<u64>,
    /// The most leaves to draw side by side [default: 8]
    #[arg(long, value_name = "N", requires = "output")]
    max_leaves: Option<u64>,
    /// The static site whose solver a large playable figure carries [default: $BOUTON_SITE]
    #[arg(long, value_name = "FOLDER", requires = "output")]
    site: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        let (position, inputs) = arguments::position_and_files(&self.position)?;
        self.work.protect(&inputs, &self.output)?;
        let files = Files::open::<Strategy>(&self.output)?;
        let is_figure =
            self.output.as_ref().is_some_and(|path| Format::of_file(path, &[Format::Html]).is_ok());
        let solver = if is_figure { PackedSolver::find(self.site.as_deref())? } else { None };
        if !json {
            print(&heading(&position, self.misere))?;
        }
        let question = FindStrategy::new(&position, self.first).misere(self.misere).smallest(self.smallest);
        let strategy = self.work.find(|settings| {
            if is_figure && solver.is_none() && !question.is_small(settings)? {
                note(&format!(
                    "The table of this game may take long, and not fit.\nhelp: {}",
                    PackedSolver::ADVICE
                ));
            }
            question.solver(solver.as_ref()).run(settings)
        })?;
        let limit = strategy.limit();
        if !json {
            print(&self.describe(&strategy))?;
        }
        if limit.is_none() {
            self.write(&strategy, &files)?;
        }
        if json {
            print(&strategy.to_json())?;
        }
        limit.map_or(Ok(()), |limit| Err(Failure::Partly("the tree and the table", limit)))
    }

    fn write(&self, strategy: &Strategy, files: &Files) -> Result<(), Failure> {
        let mut view = self.depth.into_iter().fold(self.labels.view().shared(self.shared), View::depth);
        view = self.max_nodes.into_iter().fold(view, View::max_nodes);
        view = self.max_leaves.into_iter().fold(view, View::max_leaves);
        let what = |format| match format {
            Format::Csv | Format::Json => "table",
            Format::Html => "playable figure",
            _ if self.shared => "shared graph",
            _ => "tree",
        };
        let say = |path: &Path, format| format!("The {} is in {}.", what(format), path.display());
        Ok(files.write_with(|format| strategy.render(format, &view), say)?)
    }

    fn describe(&self, strategy: &Strategy) -> String {
        let no_table = if strategy.limit().is_some() {
            "not counted"
        } else {
            "not counted; the figure carries the solver"
        };
        let [tree, table] =
            self.counts(strategy).unwrap_or_else(|_| ["not counted", no_table].map(String::from));
        let invariant = strategy.invariant().map_or("none is known".into(), |invariant| {
            format!("{}\n{invariant}", invariant.name()).replace('\n', &format!("\n{:13}", ""))
        });
        let (result, proved) = match strategy.result() {
            None => (format!("it is a draw. This is {}'s way to hold it", name(self.first)), "the draw"),
            winner => (ends(winner), "who wins"),
        };
        format!(
            "If {} starts, {result}.\n\n  tree       {tree}\n  table      {table}\n  invariant  {invariant}\n\n{}\n\
             The proof is of {proved}; the counts are computed, not checked. {} in all.",
            name(self.first),
            self.work.describe_answer(strategy.answer()),
            time(strategy.answer().time()),
        )
    }

    fn counts(&self, strategy: &Strategy) -> Result<[String; 2], Limit> {
        let tree = strategy.tree()?;
        let counted = |count: &Count, [one, many]: [&str; 2]| {
            format!("{count:#} {}", if *count == 1.into() { one } else { many })
        };
        Ok([
            format!(
                "{}, {} ({})",
                counted(tree.nodes(), ["node", "nodes"]),
                counted(tree.leaves(), ["leaf", "leaves"]),
                match strategy.result() {
                    _ if self.smallest && strategy.is_quickest() => "the smallest with the quickest wins",
                    _ if self.smallest => "the smallest",
                    Some(_) if strategy.is_quickest() => "by the first of the quickest wins at each turn",
                    Some(_) => "by the first winning move at each turn",
                    None => "by the first of the best moves at each turn",
                }
            ),
            format!(
                "{}, beside {} in the whole game",
                count(strategy.rows()?, "row"),
                count(strategy.positions()?, "position")
            ),
        ])
    }
}
