//! Reading a game graph: its positions with their options, and then the names of those that are to be played.
//!
//! ```text
//! game-graph a: b:1 c:1|2,2+2 c b
//! ```

use std::ops::Range;

use foldhash::HashMap;

use super::{GameGraph, Mark, Node};
use crate::kit::{Terms, inputs, tagged};
use bouton_core::base::{BadInput, Source, counted, quoted};
use bouton_core::game::Term;
use bouton_core::state::{Numbers, small};

/// The list is one line of a proof, and must fit the checker's limit on those.
const MOST_MEBIBYTES: usize = 250;

pub fn read(source: Source, _: &str, text: &str) -> Terms {
    let (graph, state) = match text.strip_prefix('@') {
        Some(path) => crate::kit::graph::in_file(source, path, GameGraph::read)?,
        None => GameGraph::read(source, text)?,
    };
    Ok(vec![Term::new(graph, state)])
}

fn is_unseen(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

impl GameGraph {
    pub fn read(source: Source, text: &str) -> Result<(GameGraph, Numbers), BadInput> {
        if text.len() > MOST_MEBIBYTES << 20 {
            return Err(BadInput::new(format!("the game graph passes the limit of {MOST_MEBIBYTES} MiB")));
        }
        let mut graph = GameGraph { nodes: vec![Node::default()], ends: vec![0], ..GameGraph::default() };
        let mut numbers = HashMap::default();
        let mut played = Vec::new();
        let mut first_sum = None;
        let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
        let lines = text.lines().filter(|line| !is_comment(line.trim_start()));
        let mut words = lines.flat_map(str::split_ascii_whitespace).peekable();
        // A file may hold the whole position.
        words.next_if(|word| source.file.is_some() && *word == "game-graph");
        for word in words {
            let Some((name, options)) = word.split_once(':') else {
                played.push(word);
                continue;
            };
            if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') || name.contains(char::is_control) {
                return Err(source.mistake(word, "the name of a position starts with a letter or `_`"));
            }
            if name.contains('\u{fffd}') && source.file.is_some() {
                return Err(source.mistake(name, "this name is not UTF-8; save the file as UTF-8"));
            }
            // Each of these would make a sum or a move look like another.
            if name.contains('+') || name.contains("->") || name.contains(is_unseen) {
                let message = "a name cannot hold `+`, `->`, a space of any kind or a mark of direction";
                return Err(source.mistake(name, message));
            }
            if numbers.insert(name, graph.nodes.len()).is_some() {
                return Err(source.mistake(name, format!("the position {} is listed twice", quoted(name))));
            }
            graph.add(source, name, options)?;
            first_sum = first_sum.or_else(|| options.contains('+').then_some(options));
        }
        if played.is_empty() || numbers.is_empty() {
            let mistake = source.mistake(&text[text.len()..], "expected positions, and then those to play");
            return Err(mistake.help("try `game-graph a: b:1 c:1,2 c`"));
        }
        let number = |name: &&str| {
            let missing = || source.mistake(name, format!("the game graph has no position {}", quoted(name)));
            numbers.get(name).copied().ok_or_else(missing)
        };
        let state: Numbers =
            played.iter().filter(|_| played != ["0"]).map(number).collect::<Result<_, _>>()?;
        if graph.nodes.iter().any(|node| node.mark.is_some()) {
            if let Some(sum) = first_sum.or(played.get(1).copied()) {
                let message = "a game graph with `win`, `draw`, `loss` or `?` has a goal, and so has no sums";
                return Err(source.mistake(sum, message));
            }
            if state.iter().any(|node| graph.nodes[small(node)].mark == Some(Mark::Unlisted)) {
                return Err(source.mistake(played[0], "the moves of this position are not listed"));
            }
            graph.find_bounds();
        }
        inputs::describe(source, || {
            format!("a game graph: {}", counted(numbers.len(), "position", "positions"))
        });
        graph.label = tagged("game-graph", "graph", graph.text.bytes());
        Ok((graph, state))
    }

    fn add(&mut self, source: Source, name: &str, options: &str) -> Result<(), BadInput> {
        let mut longest_play = 0;
        let mark = Mark::read(options);
        let sides = if mark.is_some() {
            Default::default()
        } else if let Some((left, right)) = options.split_once('|') {
            self.partizan = true;
            [self.side(source, left, &mut longest_play)?, self.side(source, right, &mut longest_play)?]
        } else {
            let both = self.side(source, options, &mut longest_play)?;
            [both.clone(), both]
        };
        self.text += if self.text.is_empty() { "" } else { " " };
        self.nodes.push(Node {
            name: self.text.len()..self.text.len() + name.len(),
            sides,
            longest_play,
            mark,
        });
        self.text.extend([name, ":", options]);
        Ok(())
    }

    /// Reads one player's options in one pass, since a graph may have millions, and raises the longest play.
    fn side(&mut self, source: Source, text: &str, longest: &mut u64) -> Result<Range<u32>, BadInput> {
        let first = self.ends.len() as u32 - 1;
        let mut option = 0;
        let mut part = 0;
        let mut number = 0usize;
        let mut length = 1u64;
        for (at, byte) in text.bytes().chain((!text.is_empty()).then_some(b',')).enumerate() {
            if byte.is_ascii_digit() {
                number = number.saturating_mul(10).saturating_add(usize::from(byte - b'0'));
                continue;
            }
            if matches!(byte, b',' | b'+') && (1..self.nodes.len()).contains(&number) {
                self.parts.push(number as u32);
                length = length.saturating_add(self.nodes[number].longest_play);
            } else if byte != b',' || &text[option..at] != "0" {
                let place = text[part..].split([',', '+']).next().unwrap_or_default();
                let mistake = source.mistake(place, "expected the number of an earlier position");
                return Err(mistake.help("positions are numbered from 1, and the option `0` leaves nothing"));
            }
            (part, number) = (at + 1, 0);
            if byte == b',' {
                self.ends.push(self.parts.len() as u32);
                (option, *longest, length) = (at + 1, length.max(*longest), 1);
            }
        }
        Ok(first..self.ends.len() as u32 - 1)
    }
}
