//! The brackets, nodes and properties of an SGF file. Nothing here recurses, so variations may nest to any depth.

use bouton_core::base::{BadInput, Source, quoted};

pub struct Property<'a> {
    pub name: &'a str,
    /// As they are written, but trimmed.
    pub values: Vec<&'a str>,
}

pub type Node<'a> = Vec<Property<'a>>;

/// The nodes of the first game's main line, of which there is at least one, and how many games the text holds.
pub fn main_line<'a>(source: Source, text: &'a str) -> Result<(Vec<Node<'a>>, usize), BadInput> {
    let mut nodes: Vec<Node> = Vec::new();
    let mut open = Vec::new();
    let mut games = 0;
    // The main line takes the first variation each time, so it ends at the first closing bracket.
    let mut is_main = true;
    let mut is_in_node = false;
    let mut rest = text;
    loop {
        rest =
            if open.is_empty() { &rest[next_game(rest).unwrap_or(rest.len())..] } else { rest.trim_start() };
        let (symbol, mut after) = rest.split_at(rest.ceil_char_boundary(1));
        match symbol {
            "" => break,
            "(" => {
                games += usize::from(open.is_empty());
                open.push(symbol);
                is_in_node = false;
            }
            ")" => {
                open.pop();
                is_main = false;
                is_in_node = false;
            }
            ";" => {
                nodes.extend(is_main.then(Node::new));
                is_in_node = true;
            }
            _ if is_in_node && rest.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                let (found, next) = property(source, rest)?;
                after = next;
                if let Some(node) = nodes.last_mut().filter(|_| is_main) {
                    node.push(found);
                }
            }
            _ => return Err(source.mistake(symbol, format!("{} is out of place in SGF", quoted(symbol)))),
        }
        rest = after;
    }
    if let Some(bracket) = open.pop() {
        return Err(source.mistake(bracket, "this bracket is never closed; the file may be cut off"));
    }
    if games == 0 {
        return Err(source.mistake(&text[..0], "the file holds no game: one in SGF opens with `(;`"));
    }
    Ok((nodes, games))
}

/// Where the next `(;` is. Any text may stand between games.
pub fn next_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// The property that opens the text, and what follows it.
fn property<'a>(source: Source, text: &'a str) -> Result<(Property<'a>, &'a str), BadInput> {
    let (name, mut rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let mut values = Vec::new();
    while let Some(inside) = rest.trim_start().strip_prefix('[') {
        let mut is_escaped = false;
        let end = inside.bytes().position(|byte| {
            let closes = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let unclosed = || {
            source.mistake(name, format!("a value of {} has no `]`; the file may be cut off", quoted(name)))
        };
        let end = end.ok_or_else(unclosed)?;
        values.push(inside[..end].trim());
        rest = &inside[end + 1..];
    }
    if values.is_empty() {
        return Err(source.mistake(name, format!("the property {} has no value in `[ ]`", quoted(name))));
    }
    Ok((Property { name, values }, rest))
}
