//! Writing JSON. Each answer has a struct beside it that holds the fields of the manual, in their order.

use serde::{Serialize, Serializer};

/// One line of JSON.
pub(crate) fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number")
}

/// An object, with a last field `rows` that has one row to a line.
pub(crate) fn table(heading: &impl Serialize, rows: &[String]) -> String {
    let mut text = text(heading);
    text.pop();
    format!("{text},\"rows\":[\n{}\n]}}\n", rows.join(",\n"))
}

/// A list that is made while it is written, since it may be far larger than what it is made from.
pub(crate) struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object whose keys are the user's names, in this order.
pub(crate) struct Named<'a, T>(pub Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
