//! Toppling Dominoes.

use bouton_core::base::Source;
use bouton_core::game::About;

use super::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "toppling-dominoes", read, examples: &["xoox", "xg.ox"], showcase: Some("xooxoox") };

const RULES: &str = "
    left  {xg}({xog}){.+} -> .(.)_ mirrored
    right {og}({xog}){.+} -> .(.)_ mirrored";

fn read(source: Source, _: &str, text: &str) -> Terms {
    let rules = "Topple one of your dominoes, or a green one (g), to the left or the right. All on that side fall with it.";
    let setting = Setting {
        start: |_, _, _| Err("a size gives no dominoes; write them out, as in `xooxoox`"),
        ..Setting::built_in(ENTRY.name, RULES, About::new("Toppling Dominoes", rules))
    };
    setting.read_terms(source, text)
}
