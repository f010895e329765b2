//! From bytes to the head and the steps. Nothing here decides whether a step is right.

pub mod head;
pub mod position;
pub mod step;
pub mod tokens;

/// A piece of a proof as an error message shows it: short, and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    format!("`{}{}`", short.escape_debug(), if short.len() < text.len() { "..." } else { "" })
}
