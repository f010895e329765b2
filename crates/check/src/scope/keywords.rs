//! The keywords of the steps, each with its byte in the binary form.

macro_rules! keywords {
    ($($keyword:ident $text:literal $code:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Keyword { $($keyword),* }

        impl Keyword {
            pub const ALL: &[Keyword] = &[$(Keyword::$keyword),*];

            const BY_CODE: [Option<Keyword>; 256] = {
                let mut table = [None; 256];
                $(table[$code] = Some(Keyword::$keyword);)*
                table
            };

            pub fn text(self) -> &'static str {
                match self { $(Keyword::$keyword => $text),* }
            }

            pub fn from_text(text: &str) -> Option<Keyword> {
                match text { $($text => Some(Keyword::$keyword),)* _ => None }
            }
        }
    };
}

keywords! {
    End "end" 1, Next "next" 120,
    Atom "atom" 2, Braces "braces" 3, Value "value" 4, Equals "equals" 30, First "first" 5, Second "second" 6,
    Prove "prove" 7, Replies "replies" 8, Wins "wins" 9, Loses "loses" 10,
    Move "move" 11, Shrink "shrink" 12, Leave "leave" 41, By "by" 13, Last "last" 14, Stuck "stuck" 15, Part "part" 16,
    Cut "cut" 17, Values "values" 18, Mean "mean" 19, Nim "nim" 20, Remote "remote" 21, Packing "packing" 22,
    Mirror "mirror" 23, Strike "strike" 24, TwoAhead "two-ahead" 31, Copycat "copycat" 40,
    Invariant "invariant" 42, Swap "swap" 43, Nimber "nimber" 44, Sequence "sequence" 45, Period "period" 46,
    Fold "fold" 47, Finite "finite" 48, Infinite "infinite" 49,
    Secures "secures" 75, Threatens "threatens" 76, Joins "joins" 77, Take "take" 78, Dead "dead" 79, Pair "pair" 80,
    Yield "yield" 81, Turn "turn" 82, Transpose "transpose" 83, Chain "chain" 84, Barrier "barrier" 85,
    Pairing "pairing" 86, Either "either" 87, Key "key" 88, Routes "routes" 89,
    Draws "draws" 90, Left "left" 91, Right "right" 92, Skip "skip" 93,
    HoldsFirst "holds-first" 94, HoldsSecond "holds-second" 95,
    Pairs "pairs" 96, FollowUp "follow-up" 97, Potential "potential" 98, Relabel "relabel" 99,
    Quotient "quotient" 100, Canonical "canonical" 101,
    Repeats "repeats" 108, Recurs "recurs" 109,
}

const _: () = assert!(Keyword::ALL.len() <= 128, "a set of keywords is 128 bits");

impl Keyword {
    #[inline]
    pub fn from_code(code: u8) -> Option<Keyword> {
        let table: &'static _ = &Keyword::BY_CODE;
        table[usize::from(code)]
    }
}

/// A set of keywords.
#[derive(Clone, Copy, Default)]
pub struct Keywords(u128);

impl Keywords {
    #[inline]
    pub fn add(&mut self, keyword: Keyword) {
        self.0 |= 1 << keyword as u32;
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.0 >> keyword as u32 & 1 == 1
    }

    #[inline]
    pub fn first_outside(self, others: Keywords) -> Option<Keyword> {
        let outside = self.0 & !others.0;
        (outside != 0).then(|| Keyword::ALL[outside.trailing_zeros() as usize])
    }
}
