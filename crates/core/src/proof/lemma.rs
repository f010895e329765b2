//! The checker's lemmas.

macro_rules! lemmas {
    ($($lemma:ident = $name:literal,)*) => {
        /// A theorem that is built into the checker, and that a step may cite.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Lemma {
            $($lemma,)*
        }

        /// In the order in which the head of a proof lists them.
        const NAMES: &[&str] = &[$($name),*];
    };
}

lemmas! {
    Cut = "cut",
    Mean = "mean",
    MisereNim = "misere-nim",
    NimSum = "nim-sum",
    Packing = "packing",
    RemoteHeap = "remote-heap",
    Values = "values",
    Mirror = "mirror",
    TwoAhead = "two-ahead",
    Copycat = "copycat",
    Beatty = "beatty",
    Fusion = "fusion",
    Periodicity = "periodicity",
    SparseSpace = "sparse-space",
    WythoffTable = "wythoff-table",
    TwoTrees = "two-trees",
    Matching = "matching",
    Crossing = "crossing",
    DeadCells = "dead-cells",
    Pairing = "pairing",
    Mex = "mex",
    LiveSets = "live-sets",
    Pairs = "pairs",
    FollowUp = "follow-up",
    ErdosSelfridge = "erdos-selfridge",
    Isomorphism = "isomorphism",
    Quotient = "quotient",
    MisereForms = "misere-forms",
    Window = "window",
    Saltus = "saltus",
}

impl Lemma {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// A set of lemmas.
#[derive(Clone, Copy, Default)]
pub(super) struct Lemmas(u32);

impl Lemmas {
    #[inline]
    pub fn add(&mut self, lemma: Lemma) {
        self.0 |= 1 << lemma as u32;
    }

    #[inline]
    pub fn add_all(&mut self, others: Lemmas) {
        self.0 |= others.0;
    }

    /// A bit for each lemma. Checkpoints hold these, so a new lemma goes at the end of the list.
    pub fn bits(self) -> usize {
        self.0 as usize
    }

    pub fn from_bits(bits: usize) -> Option<Lemmas> {
        bits.try_into().ok().map(Lemmas)
    }

    /// The line of a head that lists them, or nothing.
    pub fn line(self) -> String {
        let used = (0..NAMES.len()).filter(|bit| self.0 >> bit & 1 == 1);
        let names: Vec<&str> = used.map(|bit| NAMES[bit]).collect();
        if names.is_empty() { String::new() } else { format!("lemmas {}\n", names.join(" ")) }
    }
}
