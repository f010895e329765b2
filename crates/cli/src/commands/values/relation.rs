//! The relations that a line of the calculator may ask about, under CGSuite's signs.

/// The results of a comparison for which a relation holds. `?` has none, and asks for the result itself.
#[derive(Clone, Copy)]
pub struct Relation(&'static [&'static str]);

/// A sign comes before any that opens it.
const SIGNS: [(&str, Relation); 10] = [
    ("==", Relation(&["="])),
    ("!=", Relation(&["<", ">", "||"])),
    ("<=", Relation(&["<", "="])),
    (">=", Relation(&[">", "="])),
    ("<>", Relation(&["||"])),
    ("<|", Relation(&["<", "||"])),
    ("|>", Relation(&[">", "||"])),
    ("<", Relation(&["<"])),
    (">", Relation(&[">"])),
    ("?", Relation(&[])),
];

impl Relation {
    pub fn holds(self, result: &str) -> Option<bool> {
        (!self.0.is_empty()).then(|| self.0.contains(&result))
    }
}

/// Parts a line at its first sign outside brackets, which if `is_spaced` must have a space on each side.
pub fn split(line: &str, is_spaced: bool) -> Option<(&str, Relation, &str)> {
    let mut depth = 0usize;
    let mut resume = 0;
    for (at, c) in line.char_indices() {
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > 0 || at < resume {
            continue;
        }
        let (before, rest) = line.split_at(at);
        if let Some(length) = power_or_arrow(rest) {
            resume = at + length;
        } else if let Some(&(sign, relation)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            let after = &rest[sign.len()..];
            if !is_spaced || before.ends_with(' ') && after.starts_with(' ') {
                return Some((before, relation, after));
            }
        }
    }
    None
}

/// The length of the power of up, as in `^<2>`, or of the arrow of a graph, that opens a text.
fn power_or_arrow(text: &str) -> Option<usize> {
    if text.starts_with("->") {
        return Some(2);
    }
    let power = text.strip_prefix(['^', 'v', '↑', '↓'])?.strip_prefix('<')?;
    let rest = power.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < power.len() && rest.starts_with('>')).then(|| text.len() - rest.len() + 1)
}
