//! Counts of any size.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;

/// An exact count, however large. The format `{:#}` groups its digits in threes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Count(pub BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    pub fn json(&self) -> serde_json::Value {
        self.to_string().parse().expect("digits are a JSON number")
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Count {
        Count(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.0.to_string();
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        f.pad_integral(true, "", &{ groups }.join(if f.alternate() { "," } else { "" }))
    }
}
