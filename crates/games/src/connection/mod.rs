//! Games that are won by joining or parting two ends.

pub mod link;
pub mod point;

const AIM: &str = "joining or parting two ends";
