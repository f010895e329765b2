//! The manual tells the truth: each `console` example prints what it shows, and each link leads somewhere.
//!
//! In an example, `$ cat FILE` makes a file that is not there yet, `...` stands for any text, and the figures that
//! depend on the clock or on the threads are not compared.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["", "bench", "docs", "docs/guides", "docs/reference", "docs/specification"];
    let files = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The line without what may differ from run to run.
fn steady(line: &str) -> String {
    let varies = ["Proved in ", "Proof checked", "Searched "].iter().any(|start| line.starts_with(start));
    let words = line.trim_end().split(' ').filter(|word| {
        let word = word.trim_matches(['(', ')', ',', '.', ';']);
        let is_figure =
            word.starts_with(|c: char| c.is_ascii_digit()) || ["s", "ms", "B", "KiB", "MiB"].contains(&word);
        !(is_figure && (varies || line.ends_with(" in all.")))
    });
    words.collect::<Vec<_>>().join(" ")
}

fn fits(shown: &str, printed: &str) -> bool {
    let mut pieces = shown.split("...").collect::<Vec<_>>().into_iter();
    let rest = printed.strip_prefix(pieces.next().unwrap());
    let Some(last) = pieces.next_back() else { return rest == Some("") };
    let rest = pieces.fold(rest, |rest, piece| Some(rest?.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn examples_print_what_they_show() {
    let programs = Path::new(env!("CARGO_BIN_EXE_bouton")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    let mut wrong = Vec::new();
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(file) = command.strip_prefix("cat ").map(|name| folder.path().join(name))
                && !file.exists()
            {
                fs::write(file, format!("{shown}\n")).unwrap();
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path).current_dir(&folder);
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            let [ours, theirs] =
                [shown, &printed].map(|text| text.trim_end().lines().map(steady).collect::<Vec<_>>());
            if !fits(&ours.join("\n"), &theirs.join("\n")) {
                wrong.push(format!("{}: `{command}` prints\n{printed}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 20 && wrong.is_empty(), "{}", wrong.join("\n"));
}

fn anchor(heading: &str) -> String {
    let kept =
        heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|prose| prose.split('`').step_by(2));
        let links =
            prose.flat_map(|prose| prose.split("](").skip(1)).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_place =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == place);
            if !target.exists() || !place.is_empty() && !fs::read_to_string(target).is_ok_and(has_place) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn completions_name_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = crate::support::run(&format!("completions {shell}")).out;
        assert!(script.contains("strategy") && script.contains("checkpoint"), "{shell}");
    }
}
