//! Reading a loopy graph: its positions with their options, and then perhaps the one to start from.
//!
//! ```text
//! loopy-graph a:1|b b:a|0 b
//! ```

use bouton_core::base::{BadInput, Source, counted, quoted};
use bouton_core::value::{Atom, Dyadic};
use foldhash::HashMap;

use super::{ENTRY, LoopyGraph, Target, refusal};
use crate::kit::graph::in_file;
use crate::kit::{Terms, inputs};

const MOST_MEBIBYTES: usize = 64;

pub fn read(source: Source, _: &str, text: &str) -> Terms {
    let (graph, start) = match text.strip_prefix('@') {
        Some(path) => in_file(source, path, read_list)?,
        None => read_list(source, text)?,
    };
    Ok(vec![graph.into_term(start)])
}

fn read_list(source: Source, text: &str) -> Result<(LoopyGraph, usize), BadInput> {
    if text.len() > MOST_MEBIBYTES << 20 {
        return Err(BadInput::new(format!("the loopy graph passes the limit of {MOST_MEBIBYTES} MiB")));
    }
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    let lines = text.lines().filter(|line| !is_comment(line.trim_start()));
    let words = lines.flat_map(str::split_ascii_whitespace).flat_map(|word| word.split(';'));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    // A file may hold the whole position.
    words.next_if(|word| source.file.is_some() && *word == ENTRY.name);

    let mut items = Vec::new();
    let mut numbers = HashMap::default();
    let mut start = None;
    for word in words {
        if let Some(start) = start {
            let mistake = source.mistake(start, "expected NAME:OPTIONS; only the last word names the start");
            return Err(mistake.help("write no spaces within a position: `a:0,b|a`"));
        }
        let Some((name, options)) = word.split_once(':') else {
            start = Some(word);
            continue;
        };
        if !is_name(name) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(
                source.mistake(word, "a name is ASCII letters, digits and `_`, and starts with no digit")
            );
        }
        if numbers.insert(name, items.len()).is_some() {
            return Err(source.mistake(name, format!("the position {} is listed twice", quoted(name))));
        }
        items.push((name, options.split_once('|').unwrap_or((options, options))));
    }
    if items.is_empty() {
        let mistake = source.mistake(text, "expected positions with their options");
        return Err(mistake.help("try `loopy-graph a:b,c b:a c:`"));
    }

    let side = |text: &str| -> Result<Vec<Target>, BadInput> {
        text.split(',').filter(|_| !text.is_empty()).map(|word| target(source, word, &numbers)).collect()
    };
    let mut listed = Vec::new();
    for (name, (left, right)) in items {
        listed.push((name.to_string(), [side(left)?, side(right)?]));
    }
    let graph = LoopyGraph::new(listed)
        .map_err(|_| source.mistake(text, "past the limit: the atoms of a list have at most 2^20 options"))?;
    inputs::describe(source, || {
        format!("a loopy graph: {}", counted(numbers.len(), "position", "positions"))
    });
    let Some(start) = start else { return Ok((graph, 0)) };
    let position = graph.names.iter().position(|name| name == start).ok_or_else(|| missing(source, start))?;
    Ok((graph, position))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

fn missing(source: Source, name: &str) -> BadInput {
    source.mistake(name, format!("the list has no position {}", quoted(name)))
}

fn target(source: Source, word: &str, numbers: &HashMap<&str, usize>) -> Result<Target, BadInput> {
    if is_name(word) {
        return numbers.get(word).map(|&number| Target::Listed(number)).ok_or_else(|| missing(source, word));
    }
    let Some(atom) = atom(word) else {
        let mistake =
            source.mistake(word, "expected the name of a position, or a number with ups and a star");
        return Err(mistake.help("try `b`, `0`, `-1/2`, `*2` or `1^2*`; down is `0v`"));
    };
    match refusal(&atom) {
        Some(why) => Err(source.mistake(word, why)),
        None => Ok(Target::Atom(atom)),
    }
}

/// A number, then ups or downs, then a nimber, as proofs write them.
fn atom(word: &str) -> Option<Atom> {
    let whole = |digits: &str| digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
    let count = |digits: &str| if digits.is_empty() { Some(1) } else { whole(digits) };
    let (rest, star) = word.split_once('*').unwrap_or((word, "0"));
    let (number, ups) = rest.split_once(['^', 'v']).unwrap_or((rest, "0"));
    let ups = i64::try_from(count(ups)?).ok()?;
    let ups = if rest.contains('v') { -ups } else { ups };
    let mut atom = Atom { number: Dyadic::ZERO, ups, star: count(star)?.into() };
    if number.is_empty() {
        return (!word.is_empty()).then_some(atom);
    }
    let size = number.strip_prefix('-').unwrap_or(number);
    let (above, below) = size.split_once('/').unwrap_or((size, "1"));
    let below = whole(below).filter(|below| below.is_power_of_two())?;
    let size = Dyadic::new(whole(above)?.into(), below.ilog2()).ok()?;
    atom.number = if number.starts_with('-') { -size } else { size };
    Some(atom)
}
