//! `bouton list`, tables of values, and streams of graphs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::pictures::{compile, has_program};
use crate::support::{run, shell};

type Cells = BTreeSet<(i32, i32, char)>;

fn objects(folder: &Path, line: &str) -> Vec<Value> {
    let run = shell(folder, line);
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    run.out.lines().map(|line| line.parse().unwrap()).collect()
}

fn cells(board: &str) -> Cells {
    let size = board.split_once('x').and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
    let rows = size.map_or(board.into(), |(rows, cols)| vec![".".repeat(cols); rows].join("/"));
    let row =
        |(text, row): (&str, i32)| text.chars().zip(0..).map(|(c, col)| (row, col, c)).collect::<Vec<_>>();
    rows.split('/').zip(0..).flat_map(row).filter(|cell| cell.2 != '#').collect()
}

/// The least image under the flips, and perhaps the flips in the diagonals.
fn least(cells: &Cells, turns: bool) -> Cells {
    let image = |kind: i32| {
        let moved = cells.iter().map(|&(row, col, symbol)| {
            let (row, col) = if kind & 4 == 0 { (row, col) } else { (col, row) };
            (row * (1 - kind % 2 * 2), col * (1 - (kind & 2)), symbol)
        });
        let top = moved.clone().map(|cell| cell.0).min().unwrap();
        let left = moved.clone().map(|cell| cell.1).min().unwrap();
        moved.map(|(row, col, symbol)| (row - top, col - left, symbol)).collect()
    };
    (0..if turns { 8 } else { 4 }).map(image).min().unwrap()
}

fn is_connected(cells: &Cells) -> bool {
    let mut reached: Cells = cells.first().copied().into_iter().collect();
    for _ in cells {
        let is_near = |cell: &&(i32, i32, char)| {
            reached.iter().any(|it| (it.0 - cell.0).abs() + (it.1 - cell.1).abs() < 2)
        };
        reached = cells.iter().filter(is_near).copied().collect();
    }
    reached == *cells
}

#[test]
fn list_agrees_with_trying_every_set_of_cells() {
    for (command, frame, turns) in [
        ("domineering", "3x4", false),
        ("domineering", ".#../..../#..#", false),
        ("--no-negatives domineering", "3x4", true),
        ("cram", "4x3", true),
        ("node-kayles", "3x3", true),
    ] {
        let all = Vec::from_iter(cells(frame));
        let subset =
            |set: u32| (0..all.len()).filter(|cell| set >> cell & 1 == 1).map(|cell| all[cell]).collect();
        let sets = (1..1 << all.len()).map(subset).filter(is_connected);
        let expected: BTreeSet<Cells> = sets.map(|set| least(&set, turns)).collect();
        let listed = run(&format!("list {command} {frame}")).out;
        let mut found: Vec<_> =
            listed.lines().map(|line| least(&cells(line.split(' ').nth(1).unwrap()), turns)).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{command} {frame}");
    }
}

#[test]
fn list_takes_pieces_and_rules_files_and_refuses_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("file.rules"), "name other\nleft ./. -> #/#\nright ... -> ###\n").unwrap();
    for frame in ["clobber 2x2", "toads T.F.", "amazons x./.o", "nogo x./.o", "col 2x3", "@file.rules 3x4"] {
        let count = shell(folder, &format!("bouton list {frame} --json")).json()["count"].clone();
        let rows = objects(folder, &format!("bouton list {frame} | bouton value --format jsonl"));
        assert!(
            rows.len() > 4 && count == rows.len() && rows.iter().all(|row| row["checked"] == true),
            "{frame}"
        );
    }
    assert!(
        run("list amazons x./.o").out.lines().any(|line| line.ends_with("x#/#.") || line.ends_with(".#/#x"))
    );
    for frame in ["nim 3", "hex 3x3", "tic-tac-toe", "notakto 3x3", "snort K4", "cram 2x2 + cram 2x2"] {
        let refused = run(&format!("list {frame}"));
        assert!(refused.status == 2 && refused.err.contains("one board"), "{frame}: {}", refused.err);
    }
    assert_eq!(run("list domineering 11x11 --memory 10M").status, 3);
}

#[test]
fn a_shared_proof_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let lines = "{ bouton list domineering 3x3; echo 'nim 2 + 1/2'; bouton list clobber 1x5; } > lines";
    shell(folder, lines);
    let alone = objects(folder, "bouton value --proof each < lines");
    let streamed = objects(folder, "bouton value < lines");
    let table = objects(folder, "bouton value --format jsonl --proof one < lines");
    assert!(alone.len() > 80 && streamed.len() == alone.len() && table.len() == alone.len());
    for ((alone, streamed), row) in alone.iter().zip(&streamed).zip(&table) {
        let names = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
        assert_eq!(names(alone), names(streamed));
        for name in names(alone).iter().filter(|name| !["nodes", "seconds", "proof"].contains(&name.as_str()))
        {
            assert_eq!(alone[name], streamed[name], "{alone}");
        }
        assert_eq!(streamed["proof"]["checked"], true);
        for name in ["position", "value", "tex", "outcome", "mean", "temperature"] {
            assert_eq!(alone[name], row[name], "{alone}");
        }
    }
    let report = shell(folder, "bouton check one --json").json();
    assert_eq!(report["claims"].as_array().unwrap().len(), table.len());
}

#[test]
fn a_table_is_sorted_and_says_what_is_not_checked() {
    let folder = tempfile::tempdir().unwrap();
    let value = |lines: &str, flags: &str| {
        shell(folder.path(), &format!("printf -- '{lines}' | bouton value {flags}"))
    };
    let csv = value("-1/2\\n{2|-1}\\n*\\n{1|0}\\n", "--sort temperature --format csv").out;
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    assert_eq!(rows[0], "{2|-1},{2|-1},N,1/2,3/2,0.5,1.5,true");
    assert_eq!(rows[3], r#"" -1/2"," -1/2",R," -1/2"," -1/2",-0.5,-0.5,true"#);
    assert_eq!(value("1\\n3\\n2\\n", "--sort mean --top 1").json()["value"], "3");
    assert_eq!(value("1\\n", "--top 1 --no-proof").json()["checked"], false);
    let refused = value("1\\n\\nhex 2x2\\n", "--top 1");
    assert!(
        refused.status == 2 && refused.out.is_empty() && refused.err.contains("line 3"),
        "{}",
        refused.err
    );
    assert_eq!(value("1\\nclobber 8x8\\n", "--top 1 --memory 1M").status, 3);
    assert_eq!(run("value 1 --sort mean").status, 2);
}

#[test]
fn latex_compiles_a_table() {
    if !has_program("pdflatex") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let lines = "{ bouton list domineering 3x3; echo 'hackenbush 0-1:blue + nim 3'; echo domineering 1x40; }";
    shell(folder.path(), &format!("{lines} | bouton value --sort temperature -o table.tex"));
    assert!(compile(folder.path(), "table.tex").contains(" pages,"));
}

#[test]
fn incremental_sparse6_continues_the_graph_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let value =
        |lines: &str| shell(folder.path(), &format!("printf '{lines}' | bouton value node-kayles @-"));
    // The path 0-1-2, then the triangle, then the same again, and then no edge.
    let answers = value("Bg\\n;o\\n;\\n;cN\\n").out;
    let values: Vec<Value> =
        answers.lines().map(|line| line.parse::<Value>().unwrap()["value"].clone()).collect();
    assert_eq!(values, ["*2", "*", "*", "*"], "{answers}");
    for lines in [";o\\n", "&B??\\n;o\\n", "Bg\\nB\\n;o\\n"] {
        assert!(value(lines).out.lines().last().unwrap().contains("must follow a graph"), "{lines}");
    }
    fs::write(folder.path().join("many.s6"), ":Bd\n;o\n").unwrap();
    assert!(shell(folder.path(), "bouton value snort @many.s6").err.contains("more than one graph"));
}

#[test]
fn nautys_increments_give_nautys_graphs() {
    if !has_program("nauty-copyg") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let graphs = "for n in 1 2 3 4 5; do nauty-geng -q $n; done; \
        for n in 2 4 8 16 17; do nauty-genrang -q -S1 -l1 -e2 $n 60; done; nauty-genrang -q -S2 -e70 70 9; \
        nauty-geng -q 8 0:7";
    let made = shell(folder.path(), &format!("({graphs}) | nauty-copyg -qs > whole; nauty-copyg -qi whole"));
    let whole = fs::read_to_string(folder.path().join("whole")).unwrap();
    assert!(made.out.matches(';').count() > 400 && made.out.lines().count() == whole.lines().count());
    let mut stream = bouton::Graph6Stream::default();
    for (line, whole) in made.out.lines().zip(whole.lines()) {
        assert_eq!(stream.complete(line).unwrap(), whole, "from {line}");
    }
}
