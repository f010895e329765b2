//! Short texts for labels and summaries.

use super::Count;

/// How many characters of a list are shown.
const LONGEST_LIST: usize = 80;

/// A text of at most `most` characters, for a label.
pub fn abridged(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    text.chars().take(most - 2).chain("..".chars()).collect()
}

/// `1 link`, `19,801 links`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{:#} {}", Count::from(count as u64), if count == 1 { one } else { many })
}

/// The names, or the first few and how many there are.
pub fn listed(mut names: impl ExactSizeIterator<Item = String>, nouns: &str) -> String {
    let count = names.len();
    let mut text = names.next().unwrap_or("none".into());
    while let Some(name) = names.next() {
        if text.len() + name.len() >= LONGEST_LIST - 20 && names.len() > 0 {
            return format!("{text} ... ({})", counted(count, nouns, nouns));
        }
        text = format!("{text} {name}");
    }
    text
}
