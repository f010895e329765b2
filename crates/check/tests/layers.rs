//! The shape of the source: who may use whom, and what the kernel may know.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each module, with those that it may use.
const LAYERS: [(&str, &str); 11] = [
    ("text", ""),
    ("error", "text"),
    ("budget", "error"),
    ("meaning", "text error budget"),
    ("kernel", "error budget meaning"),
    ("scope", "text error meaning"),
    ("rules", "text error budget meaning"),
    ("lemmas", "error budget meaning kernel scope rules"),
    ("calculi", "text error budget meaning kernel scope rules lemmas"),
    ("syntax", "text error budget meaning kernel scope rules lemmas calculi"),
    ("driver", "text error budget meaning kernel scope rules lemmas calculi syntax"),
];

/// The text of each file under `src`, by the path of its module.
fn modules() -> BTreeMap<String, String> {
    fn add(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
        let entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(entries.len() <= 16, "{} has {} entries", folder.display(), entries.len());
        for path in entries {
            let name = format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap());
            if path.is_dir() {
                add(&path, &format!("{name}::"), modules);
            } else if !["lib", "main"].contains(&&*name) && !name.ends_with("::tests") {
                modules.insert(name.trim_end_matches("::mod").into(), fs::read_to_string(path).unwrap());
            }
        }
    }
    let mut modules = BTreeMap::new();
    add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut modules);
    modules
}

/// The modules that the `use` lines of a module name.
fn imports(name: &str, modules: &BTreeMap<String, String>) -> BTreeSet<String> {
    let parent = name.rsplit_once("::").map_or("", |(parent, _)| parent);
    let lines = modules[name].replace("\npub use ", "\nuse ");
    let mut found = BTreeSet::new();
    for line in lines.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (stem, list) = line.split_once('{').unwrap_or((line, ""));
        for item in list.split([',', '}']) {
            let path = format!("{stem}{}", item.trim());
            let path = match path.split_once("::") {
                Some(("crate", rest)) => rest.into(),
                Some(("super", rest)) => format!("{parent}::{rest}"),
                _ => format!("{name}::{path}"),
            };
            let is_within = |module: &&String| format!("{path}::").starts_with(&format!("{module}::"));
            found.extend(modules.keys().rfind(is_within).cloned());
        }
    }
    // A list such as `super::{a, b}` also names the folder, which only declares them.
    found.retain(|module| module != name && (module != parent || modules[module].contains("\nuse ")));
    found
}

#[test]
fn each_layer_uses_only_what_the_table_allows() {
    for (name, text) in modules() {
        let own = name.split("::").next().unwrap();
        let (_, allowed) = LAYERS.iter().find(|(layer, _)| *layer == own).expect(&name);
        for (layer, _) in LAYERS {
            let may_use = layer == own || allowed.split(' ').any(|known| known == layer);
            assert!(may_use || !text.contains(&format!("crate::{layer}")), "{name} uses {layer}");
        }
        assert!(text.lines().count() < 500, "{name} is long");
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let modules = modules();
    let mut left: BTreeMap<_, _> =
        modules.keys().map(|name| (name.clone(), imports(name, &modules))).collect();
    assert!(left["kernel::claims"].contains("kernel::inference"));
    while let Some(lowest) =
        left.keys().find(|name| left[*name].iter().all(|used| !left.contains_key(used))).cloned()
    {
        left.remove(&lowest);
    }
    assert!(left.is_empty(), "a circle lies among {:?}", left.keys());
}

#[test]
fn the_kernel_is_small_and_names_no_lemma_or_game() {
    let kernel: String =
        modules().into_iter().filter(|(name, _)| name.starts_with("kernel")).map(|(_, text)| text).collect();
    let code: Vec<&str> =
        kernel.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    assert!(code.len() <= 400, "the kernel has {} lines of code", code.len());
    let words: BTreeSet<String> = code
        .iter()
        .flat_map(|line| line.split(|c: char| !c.is_alphabetic()))
        .map(str::to_lowercase)
        .collect();
    for name in [bouton_check::lemmas(), bouton_check::games(), vec!["io", "fs", "thread", "sync"]].concat() {
        assert!(!words.contains(&name.replace('-', "")), "the kernel names {name}");
    }
}

#[test]
fn hex_is_named_only_in_its_own_files_and_the_tables() {
    for (name, text) in modules() {
        let is_own = name.contains("hex") || name.ends_with("::table");
        let names_hex =
            |line: &&str| line.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| word == "hex");
        let mut lines = text
            .lines()
            .filter(names_hex)
            .filter(|line| !line.starts_with("use ") && *line != "pub mod hex;");
        assert!(is_own || lines.next().is_none(), "{name} names Hex");
    }
}

#[test]
fn the_table_of_scope_has_every_lemma_and_only_games_that_exist() {
    let table = &modules()["scope::table"];
    let lists = table.split("Reach::Only(").skip(1).filter_map(|rest| rest.trim_start().strip_prefix("&["));
    let games: Vec<&str> =
        lists.flat_map(|list| list.split(']').next().unwrap().split('"').skip(1).step_by(2)).collect();
    assert!(games.len() > 20 && games.iter().all(|game| bouton_check::games().contains(game)), "{games:?}");
    for lemma in bouton_check::lemmas() {
        assert!(table.to_lowercase().contains(&format!("lemma::{}", lemma.replace('-', ""))), "{lemma}");
    }
}
