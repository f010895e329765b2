//! Who may use whom. Cargo holds the crates apart, and this holds their modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// In each crate, a module may use only those before it.
const LAYERS: &[(&str, &[&str])] = &[
    ("core", &["base", "value", "state", "diagram", "proof", "game", "search", "solver"]),
    ("games", &["kit", "boards", "goals", "graphs", "heaps", "connection"]),
    (
        "bouton",
        &["catalogue", "files", "loopy", "position", "picture", "proof", "reach", "questions", "panel"],
    ),
    (
        "check",
        &[
            "text", "error", "budget", "meaning", "scope", "kernel", "rules", "lemmas", "calculi", "syntax",
            "driver",
        ],
    ),
];

/// Crates that name no game of the catalogue. Nim heaps are the nimbers, and the rest are also plain words.
const WITHOUT_GAMES: &[&str] = &["core", "page"];
const PLAIN_WORDS: &[&str] = &["nim", "col", "link", "point"];

/// The core lists the checker's lemmas, one of which has a game's name.
const LEMMA_LIST: &str = "proof/lemma.rs";

const MOST_ENTRIES: usize = 16;

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// All that lies under a folder.
fn under(folder: &Path) -> Vec<PathBuf> {
    let mut found = entries(folder);
    for inner in entries(folder).iter().filter(|path| path.is_dir()) {
        found.extend(under(inner));
    }
    found
}

/// Each module of a crate, as its path and its code without comments and unit tests.
fn modules(name: &str) -> Vec<(Vec<String>, String)> {
    let source = crates().join(name).join("src");
    let files = under(&source).into_iter().filter(|path| path.extension().is_some_and(|end| end == "rs"));
    let module = |file: PathBuf| {
        let relative = file.strip_prefix(&source).unwrap().with_extension("");
        let path = relative.iter().map(|part| part.to_string_lossy().into_owned());
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        let code: Vec<&str> = lines.map(|line| line.split("//").next().unwrap()).collect();
        (path.filter(|part| part != "mod" && part != "lib").collect(), code.join("\n"))
    };
    files.map(module).collect()
}

/// The paths within its crate that a module's code names, from the root. `a::{b, c}` gives `a::b` and `a::c`.
fn named_paths(module: &[String], code: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    for (start, _) in starts.filter(|(start, _)| !code[..*start].ends_with([':', '_'])) {
        let rest = &code[start..];
        let (stem, rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
        let group = rest.strip_prefix('{').filter(|_| stem.ends_with("::"));
        for item in group.map_or("", |group| group.split(';').next().unwrap()).split(',') {
            let mut path = module.to_vec();
            for word in format!("{stem}{}", item.trim()).split("::") {
                match word.trim_end_matches('}') {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    word => path.push(word.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// For each module, the modules beside it that it or its children use.
fn uses(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules(name);
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, code) in &modules {
        for path in named_paths(module, code) {
            let shared = module.iter().zip(&path).take_while(|(one, other)| one == other).count();
            let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared)) else { continue };
            if modules.iter().any(|(known, _)| known == to) {
                uses.entry(from.join("::")).or_default().insert(to.join("::"));
            }
        }
    }
    uses
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    for (name, layers) in LAYERS {
        let layer = |module: &str| {
            let found = layers.iter().position(|known| *known == module);
            found.unwrap_or_else(|| panic!("the table lacks {name}::{module}"))
        };
        let uses = uses(name);
        assert!(uses.len() > layers.len());
        for (from, used) in uses.iter().filter(|(from, _)| !from.contains("::")) {
            for to in used {
                assert!(layer(to) < layer(from), "in {name}, {from} uses {to}");
            }
        }
        // The root names everything, so a path through it would hide what is used.
        for (module, code) in modules(name).iter().filter(|(module, _)| !module.is_empty()) {
            for path in named_paths(module, code) {
                assert!(layers.contains(&&*path[0]), "in {name}, {module:?} uses {path:?} through the root");
            }
        }
    }
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for folder in entries(&crates()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let mut uses = uses(name);
        // What uses nothing that is left, or is used by nothing that is left, is in no circle.
        loop {
            let before = uses.clone();
            uses.retain(|module, used| {
                used.iter().any(|other| before.contains_key(other))
                    && before.values().any(|it| it.contains(module))
            });
            if uses.len() == before.len() {
                break;
            }
        }
        circles.extend(uses.keys().map(|module| format!("{name}::{module}")));
    }
    assert_eq!(circles, [""; 0]);
}

#[test]
fn no_folder_of_code_is_crowded() {
    for folder in under(&crates()).iter().filter(|path| path.is_dir()) {
        let code = entries(folder)
            .into_iter()
            .filter(|path| path.is_dir() || path.extension().is_some_and(|end| end == "rs"));
        assert!(code.count() <= MOST_ENTRIES, "{}", folder.display());
    }
}

#[test]
fn the_core_and_the_page_know_no_game() {
    let names = bouton::catalogue::GAMES.iter().map(|entry| entry.name);
    let names: Vec<&str> = names.filter(|name| !PLAIN_WORDS.contains(name)).collect();
    for name in WITHOUT_GAMES {
        let files = under(&crates().join(name).join("src")).into_iter();
        for file in files.filter(|file| file.is_file() && !file.ends_with(LEMMA_LIST)) {
            let text = fs::read_to_string(&file).unwrap().to_lowercase();
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            assert_eq!(words.find(|word| names.contains(word)), None, "{}", file.display());
        }
    }
}

/// What needs a disk or another process, and so never runs in a browser; and the clock itself.
const WITH_A_SYSTEM: &[&str] = &["platform", "verified", "bundle", "split"];

#[test]
fn the_library_reads_a_clock_that_a_browser_has() {
    for name in ["core", "games", "bouton", "page"] {
        for (module, code) in modules(name) {
            let mut uses = code.split("std::time::").skip(1).filter_map(|rest| rest.split(';').next());
            let reads_clock = uses.any(|used| used.contains("Instant") || used.contains("SystemTime"));
            let has_system = module.iter().any(|part| WITH_A_SYSTEM.contains(&part.as_str()));
            assert!(has_system || !reads_clock, "in {name}, {module:?} must use the core's `Instant`");
        }
    }
}
