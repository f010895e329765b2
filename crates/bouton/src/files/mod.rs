//! The files that results are written to.

mod format;
pub(crate) mod json;
mod output;

pub use format::Format;
pub use output::Output;
pub(crate) use output::{DRAFT_PREFIX, Temporary, write_failure};
