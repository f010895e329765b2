//! The part of a strategy that a picture shows, and the refusal of one too large to read.

use foldhash::HashMap;

use super::table::Table;
use super::{Strategy, Tree};
use crate::picture::{Sketch, View};
use bouton_core::base::{BadInput, Count, Error, Player, abridged};
use bouton_core::diagram::Colour;

impl View {
    fn allows(&self, size: &Tree) -> bool {
        size.nodes <= self.max_nodes.into() && (self.shared || size.leaves <= self.max_leaves.into())
    }

    /// The size of the picture when it is cut after 0, 1, 2, ... moves, until it is whole.
    fn sizes<'a>(&self, table: &'a Table) -> impl Iterator<Item = Tree> + 'a {
        let shared = self.shared;
        let mut seen = foldhash::HashSet::from_iter([0]);
        // How many nodes of the lowest level show each row.
        let mut level = HashMap::<usize, Count>::from_iter([(0, 1.into())]);
        let mut above = Tree::default();
        std::iter::from_fn(move || {
            let mut size = Some(above.clone()).filter(|_| !level.is_empty())?;
            for (row, count) in std::mem::take(&mut level) {
                size.nodes.0 += &count.0;
                size.leaves.0 += &count.0;
                if table.next(row).len() == 0 {
                    above.leaves.0 += &count.0;
                }
                for next in table.next(row).filter(|&next| !shared || seen.insert(next)) {
                    level.entry(next).or_default().0 += &count.0;
                }
            }
            above.nodes = size.nodes.clone();
            Some(size)
        })
    }

    fn check(&self, table: &Table) -> Result<(), BadInput> {
        let rows = Count::from(table.rows.len() as u64);
        let size = match self.depth {
            Some(depth) => self.sizes(table).take(depth.saturating_add(1)).last().unwrap_or_default(),
            None if self.shared => Tree { nodes: rows.clone(), leaves: Count::default() },
            None => table.rows[0].tree.clone(),
        };
        if self.allows(&size) {
            return Ok(());
        }
        let cut = self.depth.map(|depth| format!(", cut at depth {depth},")).unwrap_or_default();
        let Tree { nodes, leaves } = &size;
        let View { max_nodes, max_leaves, .. } = self;
        let found = match self.shared {
            true => format!("the shared graph{cut} has {nodes:#} nodes, and the limit is {max_nodes}"),
            false => format!(
                "the tree{cut} has {nodes:#} nodes and {leaves:#} leaves, and the limits are {max_nodes} and {max_leaves}"
            ),
        };
        let mut flags = String::new();
        if *nodes > (*max_nodes).into() {
            flags += &format!(" --max-nodes {nodes}");
        }
        if !self.shared && *leaves > (*max_leaves).into() {
            flags += &format!(" --max-leaves {leaves}");
        }
        let mut ways = vec![match *nodes <= View::MOST_NODES.into() {
            true => format!("raise the limit with{flags}"),
            false => {
                format!("raise the limits with --max-nodes (up to {}) and --max-leaves", View::MOST_NODES)
            }
        }];
        let fitting = self.sizes(table).take_while(|size| self.allows(size)).count().saturating_sub(1);
        ways.push(format!("cut at a depth: --depth {fitting} fits"));
        ways.extend((!self.shared).then(|| format!("draw the shared graph of {rows:#} nodes with --shared")));
        ways.push("write the table to a .csv or .json file".into());
        Err(BadInput::new(format!("too large to read: {found}")).help(ways.join(",\n   or ")))
    }
}

pub struct Figure {
    pub title: String,
    /// The size of the whole strategy, and how it is cut.
    pub subtitle: String,
    /// Whose strategy it is.
    pub player: Player,
    /// What the key calls her and her opponent.
    pub roles: [&'static str; 2],
    pub shared: bool,
    /// The root comes first, and then the nodes by their distance from it.
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub sketch: Sketch,
    pub mover: Player,
    /// Each move that is drawn, and the node that it leads to.
    pub moves: Vec<(String, usize)>,
    /// Where the picture is cut, how many nodes of the tree lie below.
    pub hidden: Option<Count>,
    /// Where a game with a goal is over, who has won; none within for a draw.
    result: Option<Option<Player>>,
    row: usize,
    depth: usize,
}

impl Node {
    /// Who is to move, or how play has ended.
    pub fn caption(&self) -> String {
        match self.result {
            Some(Some(winner)) => format!("{} won", winner.name()),
            Some(None) => "draw".into(),
            None if self.moves.is_empty() && self.hidden.is_none() => format!("{} stuck", self.mover.name()),
            None => self.mover.name().into(),
        }
    }

    /// The colour of the caption.
    pub fn ink(&self) -> Colour {
        self.result.unwrap_or(Some(self.mover)).map_or(Colour::INK, |player| Colour::PLAYERS[player as usize])
    }
}

impl Figure {
    pub fn new(strategy: &Strategy, table: &Table, view: &View) -> Result<Figure, Error> {
        view.check(table)?;
        let has_goal = strategy.answer.subject.has_goal();
        let node = |row: usize, depth, sketch| Node {
            sketch,
            mover: table.rows[row].mover,
            moves: Vec::new(),
            hidden: None,
            result: (has_goal && table.next(row).len() == 0).then_some(table.rows[row].winner),
            row,
            depth,
        };
        let mut nodes = vec![node(0, 0, Sketch::new(&table.position(0)))];
        let mut done = 0;
        let mut drawn = HashMap::from_iter([(0, 0)]);
        while let Some(&Node { row, depth, mover, .. }) = nodes.get(done) {
            if view.depth == Some(depth) {
                let below = Count(&table.rows[row].tree.nodes.0 - 1u8);
                nodes[done].hidden = Some(below).filter(|_| table.next(row).len() > 0);
            } else {
                for (played, next) in table.moves(row)?.into_iter().zip(table.next(row)) {
                    let number =
                        if view.shared { *drawn.entry(next).or_insert(nodes.len()) } else { nodes.len() };
                    if number == nodes.len() {
                        // Several lines may lead to a shared node, so it shows no history.
                        let sketch = &nodes[done].sketch;
                        let position = table.position(next);
                        let sketch =
                            if view.shared { Sketch::new(&position) } else { sketch.then(mover, &position) };
                        nodes.push(node(next, depth + 1, sketch));
                    }
                    nodes[done].moves.push((played.name().into(), number));
                }
            }
            done += 1;
        }
        let Tree { nodes: total, leaves } = &table.rows[0].tree;
        let leaves = format!("{leaves:#} {}", if *leaves == 1.into() { "leaf" } else { "leaves" });
        let mut subtitle = format!("{total:#} node{}, {leaves}", if *total == 1.into() { "" } else { "s" });
        if view.shared {
            subtitle += &format!("; shared as {} positions", table.rows.len());
        }
        if let Some(depth) = view.depth.filter(|_| nodes.iter().any(|node| node.hidden.is_some())) {
            subtitle += &format!("; cut at depth {depth}");
        }
        let (verb, roles) = match table.is_draw() {
            true => ("holds the draw", ["the holder", "the opponent"]),
            false => ("wins", ["the winner", "the loser"]),
        };
        let title = format!(
            "{}{}: {} {verb} moving {}",
            abridged(&format!("{:#}", strategy.answer.subject), 48),
            if strategy.answer.misere { ", misere" } else { "" },
            table.player.name(),
            if table.player == strategy.starter { "first" } else { "second" }
        );
        Ok(Figure { title, subtitle, player: table.player, roles, shared: view.shared, nodes })
    }
}
