//! A game written down in one fixed way, whatever its spelling, and the SHA-256 of that.
//!
//! Every number and text shows where it ends, and every list opens with its length. So the bytes have one reading.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use sha2::{Digest as _, Sha256};

pub type Digest = [u8; 32];

/// So many bytes are hashed at once.
const BATCH: usize = 1 << 13;

pub struct Description {
    hash: Sha256,
    pending: Vec<u8>,
}

impl Description {
    /// A description that opens with the kind of thing that it describes.
    pub fn of(kind: &str) -> Description {
        let mut description = Description { hash: Sha256::new(), pending: Vec::new() };
        description.text(kind);
        description
    }

    #[inline(always)]
    pub fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.pending.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.pending.push(number as u8);
        self.hash_batch();
    }

    /// A list of numbers, four bytes each.
    #[inline]
    pub fn list(&mut self, numbers: &[u32]) {
        self.number(numbers.len());
        for number in numbers {
            self.pending.extend_from_slice(&number.to_le_bytes());
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.pending.extend_from_slice(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub fn naturals(&mut self, numbers: &[BigUint]) {
        self.number(numbers.len());
        for number in numbers {
            self.bytes(&number.to_bytes_le());
        }
    }

    /// Things whose order and repeats do not matter.
    pub fn set<T: AsRef<[u8]> + Ord>(&mut self, items: impl IntoIterator<Item = T>) {
        self.bag(items.into_iter().collect::<BTreeSet<T>>());
    }

    /// Things whose order does not matter.
    pub fn bag<T: AsRef<[u8]> + Ord>(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items: Vec<T> = items.into_iter().collect();
        items.sort_unstable();
        self.number(items.len());
        for item in items {
            self.bytes(item.as_ref());
        }
    }

    #[inline]
    fn hash_batch(&mut self) {
        if self.pending.len() >= BATCH {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
    }

    pub fn digest(self) -> Digest {
        self.hash.chain_update(&self.pending).finalize().into()
    }
}

/// The places of the names in sorted order, and for each name its rank in that order.
pub fn ranked<T: AsRef<str>>(names: &[T]) -> (Vec<usize>, Vec<u32>) {
    // Most names differ within their first eight bytes, which are compared as one number.
    let opening =
        |name: &str| (0..8).fold(0, |key, at| key << 8 | u64::from(*name.as_bytes().get(at).unwrap_or(&0)));
    let mut keys: Vec<(u64, usize)> = names.iter().map(|name| opening(name.as_ref())).zip(0..).collect();
    keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| names[a.1].as_ref().cmp(names[b.1].as_ref())));
    let order: Vec<usize> = keys.into_iter().map(|(_, place)| place).collect();
    let mut ranks = vec![0; names.len()];
    for (rank, &place) in (0..).zip(&order) {
        ranks[place] = rank;
    }
    (order, ranks)
}
