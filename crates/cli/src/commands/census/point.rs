//! `bouton census point`.

use bouton::{CountPointGames, Outcome, Player};
use indicatif::HumanCount;

use crate::output::{Failure, count, print, time};
use crate::work::Work;

#[derive(clap::Args)]
#[command(mut_arg("proof", |flag| flag.hide(true)), mut_arg("proof_format", |flag| flag.hide(true)))]
pub struct Arguments {
    /// How many points each graph has, counting the two ends: 2 to 8
    #[arg(long, value_name = "N")]
    points: u32,
    /// Count only graphs in which no contested point has more neighbours than this
    #[arg(long, value_name = "D")]
    max_degree: Option<u32>,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if self.work.proof_file().is_some() {
            return Err(Failure::Input(
                "a census has a proof for each game; `solve --proof` keeps that of one graph".into(),
            ));
        }
        self.work.start();
        let question = CountPointGames::new(self.points)?.max_degree(self.max_degree);
        let census = self.work.find(|settings| question.run(settings))?;
        if json {
            return print(&census.to_json());
        }
        let bound = self
            .max_degree
            .map(|most| format!(" and at most {} at a contested point", count(most.into(), "link")));
        let mut lines = vec![
            format!(
                "{} on {} points, with no link A-B{}.\n",
                count(census.graphs(), "labelled graph"),
                self.points,
                bound.unwrap_or_default()
            ),
            format!("  routes{:>17}{:>19}{:>15}", "Short wins (L)", "starter wins (N)", "Cut wins (R)"),
        ];
        lines.extend(census.routes().map(|routes| {
            let [left, next, right] = [Outcome::Left, Outcome::Next, Outcome::Right]
                .map(|outcome| HumanCount(census.count(routes, outcome)).to_string());
            format!("{routes:>8}{left:>17}{next:>19}{right:>15}")
        }));
        lines.extend(census.pairs().iter().map(|pair| {
            let [left, right] = [Player::Left, Player::Right].map(|winner| pair.won_by(winner));
            let routes = pair.routes();
            let links = pair.links();
            format!("\nThe smallest pair with {routes} routes and opposite winners has {links} links each:\n  L  {left}\n  R  {right}")
        }));
        if census.pairs().is_empty() {
            lines
                .push("\nNo two of them have equal counts of links and routes, and opposite winners.".into());
        }
        let checked = match self.work.proves() {
            true if self.work.verifies() => {
                "Both checkers verified the outcome and the routes of each, but not the tally"
            }
            true => "The independent checker verified the outcome and the routes of each, but not the tally",
            false => "Not checked: no proof was written (--no-proof)",
        };
        lines.push(format!(
            "\nThey make {}. {checked}. {} in all.",
            count(census.games(), "different game"),
            time(census.time())
        ));
        print(&lines.join("\n"))
    }
}
