//! The shape of the source: what the kernel may know, and where a game may be named.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The text of each file under `src`, by the path of its module.
fn modules() -> BTreeMap<String, String> {
    fn add(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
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
            .filter(|line| !line.starts_with("use ") && !line.starts_with("pub mod "));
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
