//! The lemmas: one file each, opening with the statement and why it holds.

mod arithmetic;
pub mod beatty;
mod copycat;
mod crossing;
mod cut;
mod dead_cells;
pub mod fusion;
pub mod matching;
mod mean;
pub mod mex;
mod mirror;
mod nim;
mod nimbers;
mod packing;
mod pairing;
mod periodicity;
mod remote_heap;
mod smaller_values;
mod sparse_space;
mod two_ahead;
pub mod two_trees;
pub mod values;
pub mod wythoff_table;

use crate::Checked;
use crate::syntax::excerpt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Lemma {
    Beatty,
    Copycat,
    Crossing,
    Cut,
    Matching,
    DeadCells,
    Fusion,
    Mean,
    Mex,
    Mirror,
    MisereNim,
    NimSum,
    Packing,
    Pairing,
    Periodicity,
    RemoteHeap,
    SparseSpace,
    TwoAhead,
    TwoTrees,
    Values,
    WythoffTable,
}

const NAMES: &[(Lemma, &str)] = &[
    (Lemma::Beatty, "beatty"),
    (Lemma::Copycat, "copycat"),
    (Lemma::Crossing, "crossing"),
    (Lemma::Cut, "cut"),
    (Lemma::Matching, "matching"),
    (Lemma::DeadCells, "dead-cells"),
    (Lemma::Fusion, "fusion"),
    (Lemma::Mean, "mean"),
    (Lemma::Mex, "mex"),
    (Lemma::Mirror, "mirror"),
    (Lemma::MisereNim, "misere-nim"),
    (Lemma::NimSum, "nim-sum"),
    (Lemma::Packing, "packing"),
    (Lemma::Pairing, "pairing"),
    (Lemma::Periodicity, "periodicity"),
    (Lemma::RemoteHeap, "remote-heap"),
    (Lemma::SparseSpace, "sparse-space"),
    (Lemma::TwoAhead, "two-ahead"),
    (Lemma::TwoTrees, "two-trees"),
    (Lemma::Values, "values"),
    (Lemma::WythoffTable, "wythoff-table"),
];

impl Lemma {
    pub fn named(name: &str) -> Checked<Lemma> {
        let found = NAMES.iter().find(|(_, known)| name.eq_ignore_ascii_case(known));
        found.map(|&(lemma, _)| lemma).ok_or_else(|| format!("unknown lemma {}", excerpt(name)))
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(lemma, _)| *lemma == self).map_or("", |(_, name)| name)
    }

    pub fn holds_under(self, misere: bool) -> bool {
        self == Lemma::RemoteHeap || (self == Lemma::MisereNim) == misere
    }
}
