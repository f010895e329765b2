//! `bouton draw`, the labels of every picture, and whether LaTeX takes them.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::run_in;

/// One command for each other kind of picture, less the name of the file.
const KINDS: &[&str] = &[
    "solve domineering 2x3 + nim 2 -o",
    "solve tic-tac-toe x../.o./... --all-moves -o",
    "solve hex 2x2 -o",
    "solve link A-1,1-B,A-B -o",
    "strategy domineering 3x4 --max-leaves 40 -o",
    "turns domineering 2x3 -o",
    "value {3|{1|-2}} --thermograph",
    "sequence kayles --to 100 -o",
    "sequence wythoff --to 5 -o",
    "arena hub.arena -o",
];

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hub.arena"), "left hub -> a, b\nright a -> hub\nright b -> hub\n").unwrap();
    folder
}

/// The file that a command writes, whose name it lacks.
fn written(folder: &Path, command: &str, file: &str, flags: &str) -> String {
    let run = run_in(folder, format!("{command} {file} {flags}").trim_end());
    assert_eq!(run.status, 0, "{command}: {}", run.err);
    fs::read_to_string(folder.join(file)).unwrap()
}

fn words(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split('>').nth(1)).collect()
}

fn height(svg: &str) -> u32 {
    svg.split("height=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

#[test]
fn draw_solves_nothing_and_shows_only_the_position() {
    let folder = folder();
    let draw = |position: &str, flags| written(folder.path(), &format!("draw {position} -o"), "p.svg", flags);
    assert_eq!(words(&draw("domineering 2x3", "")), ["a", "b", "c", "1", "2"]);
    assert_eq!(words(&draw("domineering 11x11", "--no-coordinates")), [""; 0]);
    assert_eq!(words(&draw("geography München-Köln from Köln", "")), ["München", "Köln"]);
    assert_eq!(words(&draw("hackenbush 0-1:blue,1-2:red", "--no-coordinates")), [""; 0]);
    assert_eq!(draw("maker-breaker a,b,c/c,d", "").matches("<polyline").count(), 5);

    let text = run_in(folder.path(), "draw maker-breaker a,b/b,c").out;
    assert!(text.contains("b .  in {a,b} {b,c}"), "{text}");
    assert_eq!(run_in(folder.path(), "draw nim 1 -o p.tikz --json").json()["files"][0], "p.tikz");
    let refused = run_in(folder.path(), "draw nim 1 -o p.png");
    assert!(refused.status == 2 && refused.err.contains(".svg, .tikz, .tex"), "{}", refused.err);
}

#[test]
fn every_picture_can_lose_its_caption() {
    let folder = folder();
    for command in KINDS {
        let whole = written(folder.path(), command, "p.svg", "");
        let bare = written(folder.path(), command, "p.svg", "--no-caption");
        assert!(words(&whole).ends_with(&words(&bare)) && words(&whole) != words(&bare), "{command}");
        assert!(height(&bare) < height(&whole), "{command}");
    }
    let bare =
        written(folder.path(), KINDS[3], "p.svg", "--first left --no-caption --no-key --no-coordinates");
    assert_eq!(words(&bare), [""; 0]);
}

/// Whether a program is on PATH. A test that lacks it says that it is skipped, and fails if `CI` is set.
pub fn has_program(name: &str) -> bool {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    let is_there = std::env::split_paths(&paths).any(|folder| folder.join(name).is_file());
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{name} is not on PATH");
        // The test harness would swallow what a macro prints.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("SKIPPED: {name} is not on PATH\n").as_bytes(),
        );
    }
    is_there
}

/// The log of a run of LaTeX that met no error.
pub fn compile(folder: &Path, file: &str) -> String {
    let mut latex = Command::new("pdflatex");
    latex.current_dir(folder).args(["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", file]);
    let status = latex.output().unwrap().status;
    let log =
        String::from_utf8_lossy(&fs::read(folder.join(file).with_extension("log")).unwrap()).into_owned();
    assert!(status.success(), "{log}");
    for fault in ["Overfull", "Missing character", "too large"] {
        assert!(!log.contains(fault), "{fault}: {log}");
    }
    log
}

#[test]
fn latex_compiles_every_picture_within_the_text() {
    if !has_program("pdflatex") {
        return;
    }
    let folder = folder();
    let folder = folder.path();
    let showcases = bouton::catalogue::GAMES
        .iter()
        .map(|game| format!("draw {} {} -o", game.name, game.showcase.unwrap_or(game.examples[0])));
    let others = [
        "draw snort München-Łódź,Łódź-Győr,Győr-Kraków,Århus-Αθήνα,Αθήνα-Москва,東京-Straße_1,İzmir-Đà_Nẵng -o",
        "draw domineering 1x100 -o",
        "draw domineering 100x1 -o",
    ];
    let mut paper = String::from("\\documentclass[twocolumn]{article}\\usepackage{tikz}\\begin{document}\n");
    for (index, command) in showcases.chain(others.iter().chain(KINDS).map(|it| it.to_string())).enumerate() {
        written(folder, &command, &format!("{index}.tikz"), "");
        let _ = writeln!(paper, "\\input{{{index}.tikz}}\n");
    }
    fs::write(folder.join("paper.tex"), paper + "\\end{document}\n").unwrap();
    compile(folder, "paper.tex");

    written(folder, KINDS[4], "alone.tex", "");
    assert!(compile(folder, "alone.tex").contains("alone.pdf (1 page,"));
}
