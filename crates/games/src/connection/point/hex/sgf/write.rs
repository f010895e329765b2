//! Writing a position and its variations as SGF.

use bouton_core::base::Player;
use itertools::Itertools;

use crate::connection::point::hex::board::HexBoard;
use crate::connection::point::set::Set;

const LETTERS: [char; 2] = ['B', 'W'];

/// A game tree, whose nodes are numbered as they are added.
pub struct Tree {
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    properties: String,
    comments: Vec<String>,
    children: Vec<usize>,
}

/// A property with its values, or nothing if there are none.
fn property(name: &str, values: impl Iterator<Item = String>) -> String {
    let values = values.map(|value| format!("[{value}]")).join("");
    if values.is_empty() { values } else { format!("{name}{values}") }
}

impl Tree {
    pub const ROOT: usize = 0;

    /// A tree whose root sets up the board.
    pub fn new(board: &HexBoard) -> Tree {
        let [rows, cols] = board.size();
        let size = if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") };
        let mut properties = format!("FF[4]GM[11]AP[Bouton:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"));
        for (name, stones) in ["AB", "AW"].into_iter().zip(board.stones()) {
            properties += &property(name, stones.cells().map(|cell| board.cell_name(cell)));
        }
        Tree { nodes: vec![Node { properties, ..Node::default() }] }
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a node with no move.
    pub fn branch(&mut self, parent: usize) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node::default());
        self.nodes[parent].children.push(node);
        node
    }

    /// Adds a node with a move on the cell of this name.
    pub fn play(&mut self, parent: usize, player: Player, cell: &str) -> usize {
        let node = self.branch(parent);
        self.nodes[node].properties = format!("{}[{cell}]", LETTERS[player as usize]);
        node
    }

    pub fn set_mover(&mut self, node: usize, player: Player) {
        self.nodes[node].properties += &format!("PL[{}]", LETTERS[player as usize]);
    }

    /// Adds a line to a node's comment.
    pub fn comment(&mut self, node: usize, line: &str) {
        self.nodes[node].comments.push(line.replace('\\', "\\\\").replace(']', "\\]"));
    }

    /// Labels the cells with these names, once for a node.
    pub fn mark(&mut self, node: usize, cells: impl Iterator<Item = String>) {
        self.nodes[node].properties += &property("LB", cells.map(|cell| format!("{cell}:+")));
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(Tree::ROOT, &mut text);
        text + "\n"
    }

    /// Writes a variation. Each move fills a cell, which bounds the depth.
    fn write(&self, mut at: usize, text: &mut String) {
        text.push('(');
        loop {
            let Node { properties, comments, children } = &self.nodes[at];
            *text += &format!(";{properties}");
            if !comments.is_empty() {
                *text += &format!("C[{}]", comments.join("\n"));
            }
            if let [only] = children[..] {
                at = only;
                continue;
            }
            for &child in children {
                text.push('\n');
                self.write(child, text);
            }
            return text.push(')');
        }
    }
}
