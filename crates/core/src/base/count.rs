//! Counts of any size.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// An exact count, however large. The format `{:#}` groups its digits in threes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Count(pub BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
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

/// In JSON it is a number with all its digits.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(small) = self.to_u64() {
            return serializer.serialize_u64(small);
        }
        let digits: serde_json::Number = self.to_string().parse().expect("digits are a JSON number");
        digits.serialize(serializer)
    }
}
