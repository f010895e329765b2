//! A win or a draw in its three forms: the tree, the table and the invariant.

mod carried;
mod dot;
mod draw;
mod export;
mod figure;
mod invariant;
mod layout;
mod playable;
mod repeating;
mod sgf;
mod table;

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::files::{Format, json};
pub use crate::picture::View;
use crate::position::Position;
use crate::questions::solve::{Answer, Grounds, Solve};
use crate::reach;
use bouton_core::base::{Budget, Count, Error, Limit, Limited, Player, Settings};
use carried::Carried;
pub use carried::PackedSolver;
use figure::Figure;
pub use invariant::Invariant;
pub use playable::{CARRYING_FILES, FIGURE_FILES};
use table::Table;

/// A game is small if it is counted in so many bytes, which takes a second or two.
const SMALL_COUNT: u64 = 16 << 20;

/// The packed solver is not much larger than this, so a figure that may carry it holds no larger table.
const SMALL_TABLE: usize = 2 << 20;

/// Asks for the winner's strategy: one move at each of her turns, and every move at each of the loser's. In a draw it is
/// the starter's way to hold, and to win if her opponent errs.
///
/// ```
/// use bouton::{FindStrategy, Player, Settings};
///
/// let strategy = FindStrategy::new(&"nim 7 11 13".parse()?, Player::Left).run(&Settings::new())?;
/// assert_eq!(format!("{:#}", strategy.tree()?.nodes()), "56,167,022");
/// assert_eq!((strategy.positions()?, strategy.invariant().unwrap().name()), (480, "nim-sum"));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FindStrategy<'a> {
    position: &'a Position,
    starter: Player,
    misere: bool,
    smallest: bool,
    solver: Option<&'a PackedSolver>,
}

/// The size of a tree. Trees are ordered by their nodes, and then by their leaves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Default, Serialize)]
pub struct Tree {
    nodes: Count,
    leaves: Count,
}

/// The answer to [`FindStrategy`]. Its winner is proved and checked; its counts are computed only.
///
/// An invariant settles games that are far too large to count. The counts then give the limit that stopped them.
#[derive(Clone, Debug)]
pub struct Strategy {
    answer: Answer,
    starter: Player,
    smallest: bool,
    invariant: Option<Invariant>,
    /// The table, and the number of all positions.
    counted: Limited<(Arc<Table>, u64)>,
    /// What its figure holds if the table is missing or large.
    carried: Option<Carried>,
}

impl<'a> FindStrategy<'a> {
    /// The question about this position under normal play. The winner takes her first winning move, reading
    /// boards row by row and heaps from the smallest.
    pub fn new(position: &'a Position, starter: Player) -> Self {
        FindStrategy { position, starter, misere: position.is_misere(), smallest: false, solver: None }
    }

    /// Under misère play, the player who has no move wins.
    pub fn misere(self, misere: bool) -> Self {
        FindStrategy { misere: misere || self.position.is_misere(), ..self }
    }

    /// The winner takes the move that makes the tree smallest.
    pub fn smallest(self, smallest: bool) -> Self {
        FindStrategy { smallest, ..self }
    }

    /// With a solver, the playable figure of a game that is not [small](Self::is_small) carries it in place of a
    /// table, and that game is not counted. A game written in Rust or Python, or with two rules files, is never carried.
    pub fn solver(self, solver: Option<&'a PackedSolver>) -> Self {
        FindStrategy { solver, ..self }
    }

    /// Whether the game is counted within 16 MiB.
    pub fn is_small(&self, settings: &Settings) -> Result<bool, Error> {
        self.position.allow_counting(&[self.starter], self.misere)?;
        Ok(self.count_if_small(settings)?.is_ok())
    }

    /// Finds the strategy, and holds its winner to that of [`Solve`].
    pub fn run(&self, settings: &Settings) -> Result<Strategy, Error> {
        let &FindStrategy { position, starter, misere, smallest, solver } = self;
        position.allow_counting(&[starter], misere)?;
        settings.run(|budget| {
            let solve = || Solve::new(position).first(starter).misere(misere).within(settings, budget);
            let invariant = Invariant::of(position, starter, misere, budget)?;
            let carried = solver.and_then(|solver| Carried::new(solver, position, starter, misere));
            // Whichever is likelier to end soon goes first.
            let (mut answer, counted) = match invariant {
                _ if carried.is_some() => (solve()?, self.count_if_small(settings)?),
                Some(_) => (solve()?, self.count(budget)),
                None => self.count(budget).map(|counted| solve().map(|answer| (answer, Ok(counted))))??,
            };
            if let Ok((table, _)) = &counted {
                answer.confirm(starter, table.rows[0].winner)?;
            }
            answer.time = budget.elapsed();
            Ok(Strategy { answer, starter, smallest, invariant, counted, carried })
        })
    }

    /// The inner limit says that the game is not small. The outer is the user's, on time.
    fn count_if_small(&self, settings: &Settings) -> Result<Limited<(Arc<Table>, u64)>, Error> {
        let settings = settings.clone().memory(settings.memory.min(SMALL_COUNT));
        settings.run(|budget| match self.count(budget) {
            Err(limit @ (Limit::Time | Limit::Cancelled)) => Err(limit.into()),
            counted => Ok(counted),
        })
    }

    fn count(&self, budget: &Budget) -> Limited<(Arc<Table>, u64)> {
        let positions = reach::count_positions(self.position, budget)?;
        Ok((Table::new(self.position, self.starter, self.misere, self.smallest, budget)?.into(), positions))
    }
}

impl Tree {
    /// Every node, the root and the leaves among them.
    pub fn nodes(&self) -> &Count {
        &self.nodes
    }

    /// The ends of play: one for each line that the loser can choose.
    pub fn leaves(&self) -> &Count {
        &self.leaves
    }

    fn heap_bytes(&self) -> usize {
        2 * (32 + self.nodes.0.bits() as usize / 8)
    }
}

impl Strategy {
    /// The kinds of file that [`Strategy::render`] writes.
    pub const FORMATS: &[Format] = &[
        Format::Svg,
        Format::Tikz,
        Format::Tex,
        Format::Dot,
        Format::Csv,
        Format::Json,
        Format::Html,
        Format::Sgf,
    ];

    /// Who wins, with the proof.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Who wins; none for a draw.
    pub fn result(&self) -> Option<Player> {
        self.answer.verdict(self.starter).expect("the starter was solved").winner
    }

    /// Whose strategy it is: the winner's or, if [`result`](Self::result) says that it is a draw, the starter's.
    pub fn winner(&self) -> Player {
        self.result().unwrap_or(self.starter)
    }

    fn table(&self) -> Result<&Table, Limit> {
        self.counted.as_ref().map(|(table, _)| &**table).map_err(|&limit| limit)
    }

    /// Whether the winner takes only her quickest wins. She does so where play would otherwise repeat.
    pub fn is_quickest(&self) -> bool {
        self.table().is_ok_and(|table| table.is_quickest)
    }

    /// The size of the tree.
    pub fn tree(&self) -> Result<&Tree, Limit> {
        Ok(&self.table()?.rows[0].tree)
    }

    /// The rows of the table: each position that the strategy can meet, with the player to move.
    pub fn rows(&self) -> Result<u64, Limit> {
        Ok(self.table()?.rows.len() as u64)
    }

    /// All the positions that the moves of either player can reach, in any order.
    pub fn positions(&self) -> Result<u64, Limit> {
        self.counted.as_ref().map(|&(_, positions)| positions).map_err(|&limit| limit)
    }

    /// The limit that stopped the counts. There is none if they were left out because the figure carries the solver.
    pub fn limit(&self) -> Option<Limit> {
        self.positions().err().filter(|_| self.carried.is_none())
    }

    /// The invariant, where one is known. The proof then rests on it.
    pub fn invariant(&self) -> Option<&Invariant> {
        self.invariant.as_ref()
    }

    /// The text of a file: the table as CSV, JSON or a playable figure, or a picture of as much of the tree as `view` says.
    /// In Hex the tree may be SGF too, which only its depth cuts.
    pub fn render(&self, format: Format, view: &View) -> Result<String, Error> {
        let table = self.table();
        match format {
            Format::Csv => Ok(export::csv(table?)?),
            Format::Json => Ok(export::json(table?, &self.heading())?),
            Format::Html => self.playable(),
            Format::Sgf => sgf::render(self, table?, view.depth),
            Format::Dot => Ok(dot::render(&Figure::new(self, table?, view)?)),
            _ => draw::scene(&Figure::new(self, table?, view)?).with(view.labels).render(format),
        }
    }

    fn playable(&self) -> Result<String, Error> {
        let Some(carried) = &self.carried else { return playable::figure(self, self.table()?) };
        let small = match self.table() {
            Ok(table) => playable::figure_within(self, table, SMALL_TABLE)?,
            Err(_) => None,
        };
        Ok(small.unwrap_or_else(|| carried.figure(&self.answer.position)))
    }

    fn heading(&self) -> Heading<'_> {
        Heading {
            position: &self.answer.position,
            play: self.answer.play(),
            starter: self.starter,
            winner: Player::or_draw(self.result()),
            holder: self.result().is_none().then_some(self.starter),
            smallest: self.smallest,
            quickest: self.is_quickest().then_some(true),
        }
    }

    /// The three forms as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

/// The first fields of the answer, and of its table.
#[derive(Serialize)]
struct Heading<'a> {
    position: &'a str,
    play: &'a str,
    starter: Player,
    winner: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    holder: Option<Player>,
    smallest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    quickest: Option<bool>,
}

#[derive(Serialize)]
struct StrategyJson<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    tree: Option<&'a Tree>,
    table: Option<TableJson>,
    positions: Option<u64>,
    invariant: Option<&'a str>,
    arithmetic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    grounds: Grounds<'a>,
}

#[derive(Serialize)]
struct TableJson {
    rows: u64,
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let limit = self.limit();
        let json = StrategyJson {
            heading: self.heading(),
            tree: self.tree().ok(),
            table: self.rows().ok().map(|rows| TableJson { rows }),
            positions: self.positions().ok(),
            invariant: self.invariant().map(Invariant::name),
            arithmetic: self.invariant().map(Invariant::to_string),
            unknown: limit.map(|_| true),
            reason: limit.map(|limit| limit.to_string()),
            grounds: self.answer.grounds(),
        };
        json.serialize(serializer)
    }
}
