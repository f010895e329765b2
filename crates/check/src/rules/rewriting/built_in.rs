//! What the names of the built-in rewriting games mean.

pub struct BuiltIn {
    pub name: &'static str,
    pub rules: &'static str,
    /// The two squares with which the board `RxC` is chequered.
    pub squares: &'static [u8; 2],
}

pub const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn { name: "domineering", rules: "left ./. -> #/#, right .. -> ##", squares: b".." },
    BuiltIn {
        name: "cram",
        rules: "left ./. -> #/#, left .. -> ##, right ./. -> #/#, right .. -> ##",
        squares: b"..",
    },
    BuiltIn {
        name: "clobber",
        rules: "left o/x -> x/., left x/o -> ./x, left ox -> x., left xo -> .x, \
                right x/o -> o/., right o/x -> ./o, right xo -> o., right ox -> .o",
        squares: b"xo",
    },
    BuiltIn {
        name: "toads",
        rules: "left T. -> .T, left TF. -> .FT, right .F -> F., right .TF -> FT.",
        squares: b"..",
    },
];

pub fn named(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|game| game.name == name)
}
