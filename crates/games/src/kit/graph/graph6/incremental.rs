//! nauty's incremental sparse6: a line that opens with `;` lists the edges in which its graph differs from the last.

use std::collections::BTreeSet;

use super::{each_edge, kind_and_code, parts, refuse_strays};
use bouton_core::base::{BadInput, Source};

/// Reads the lines of a stream of graphs in turn, and gives each a code that stands alone.
#[derive(Clone, Debug, Default)]
pub struct Graph6Stream {
    last: Option<String>,
}

impl Graph6Stream {
    /// The line itself, or for a line of incremental sparse6 its whole graph in sparse6.
    pub fn complete(&mut self, line: &str) -> Result<String, BadInput> {
        let last = self.last.take();
        let whole = if kind_and_code(line).0 == ";" { changed(last.as_deref(), line)? } else { line.into() };
        Ok(self.last.insert(whole).clone())
    }
}

fn changed(last: Option<&str>, line: &str) -> Result<String, BadInput> {
    let source = Source { file: None, text: line };
    let last = last.and_then(|last| parts(Source { file: None, text: last }, last).ok());
    let Some((kind @ ("" | ":"), count, data)) = last else {
        return Err(source.mistake(line, "incremental sparse6 must follow a graph in graph6 or sparse6"));
    };
    // The edges with their later vertex first, which is the order of both codes.
    let mut edges = BTreeSet::new();
    each_edge(kind, count, data, |[a, b]| match edges.insert([b, a]) {
        true => Ok(()),
        false => Err(source.mistake(line, "incremental sparse6 cannot follow a graph with parallel edges")),
    })?;
    let (_, code) = kind_and_code(line);
    refuse_strays(source, code)?;
    each_edge(":", count, code.as_bytes(), |[a, b]| {
        if !edges.remove(&[b, a]) {
            edges.insert([b, a]);
        }
        Ok(())
    })?;
    Ok(sparse6(count, &edges))
}

fn sparse6(count: usize, edges: &BTreeSet<[usize; 2]>) -> String {
    let mut bits = Vec::new();
    let mut push =
        |number: usize, width: u32| bits.extend((0..width).rev().map(|bit| (number as u64 >> bit & 1) as u8));
    let (marks, digits) = match count {
        ..63 => (0, 1),
        63..258_048 => (1, 3),
        _ => (2, 6),
    };
    push(usize::MAX, 6 * marks);
    push(count, 6 * digits);
    let width = count.next_power_of_two().ilog2();
    let mut here = 0;
    for &[later, earlier] in edges {
        if later > here {
            push(1, 1);
            push(later, width * u32::from(later > here + 1));
        }
        push(0, u32::from(later != here + 1));
        push(earlier, width);
        here = later;
    }
    // Padding of ones alone would here be read as a loop at the last vertex.
    let padding = bits.len().next_multiple_of(6) - bits.len();
    if count == 1 << width && here + 2 == count && padding > width as usize {
        bits.push(0);
    }
    bits.resize(bits.len().next_multiple_of(6), 1);
    let character = |six: &[u8]| char::from(b'?' + six.iter().fold(0, |value, bit| value << 1 | bit));
    [':'].into_iter().chain(bits.chunks(6).map(character)).collect()
}
