//! The names of the lemmas.

use crate::error::Checked;
use crate::text::excerpt;

macro_rules! lemmas {
    ($($lemma:ident $name:literal,)*) => {
        /// In the order in which a report lists them.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        pub enum Lemma { $($lemma),* }

        impl Lemma {
            pub const ALL: &[Lemma] = &[$(Lemma::$lemma),*];

            pub fn name(self) -> &'static str {
                match self { $(Lemma::$lemma => $name),* }
            }
        }
    };
}

lemmas! {
    Beatty "beatty", Copycat "copycat", Crossing "crossing", Cut "cut", Matching "matching", DeadCells "dead-cells",
    ErdosSelfridge "erdos-selfridge", FollowUp "follow-up", Fusion "fusion", Isomorphism "isomorphism",
    LiveSets "live-sets", Mean "mean", Mex "mex", Mirror "mirror",
    MisereForms "misere-forms", MisereNim "misere-nim", NimSum "nim-sum",
    Packing "packing", Pairing "pairing", Pairs "pairs", Periodicity "periodicity", Quotient "quotient", RemoteHeap "remote-heap",
    Saltus "saltus", SparseSpace "sparse-space", TwoAhead "two-ahead", TwoTrees "two-trees", Values "values",
    Window "window", WythoffTable "wythoff-table",
}

const _: () = assert!(Lemma::ALL.len() <= 64, "a set of lemmas is 64 bits");

impl Lemma {
    pub fn named(name: &str) -> Checked<Lemma> {
        match Lemma::ALL.iter().find(|lemma| name.eq_ignore_ascii_case(lemma.name())) {
            Some(&lemma) => Ok(lemma),
            None => reject!("unknown lemma {}", excerpt(name)),
        }
    }
}
