//! The readers of graphs.

use bouton::Position;

/// The position that `game @FILE clause` spells, or the error.
pub fn read(game: &str, name: &str, contents: &str, clause: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    let read = format!("{game} @{} {clause}", path.display()).parse::<Position>();
    read.map(|position| position.to_string()).map_err(|error| error.to_string())
}

#[test]
fn graph6_and_sparse6() {
    // The examples in nauty's description of the formats.
    for contents in ["DQc", ">>graph6<<DQc\r\n", "\u{feff}\n DQc \n\n"] {
        assert_eq!(read("snort", "g.txt", contents, "").as_deref(), Ok("snort 0,1,0-2,1-3,0-4,3-4"));
    }
    assert_eq!(read("snort", "g", ":Fa@x^", "").as_deref(), Ok("snort 0-1,0-2,1-2,3,4,5-6"));
    assert_eq!("col graph6:A_".parse::<Position>().unwrap().to_string(), "col 0-1");
    for (contents, error) in [
        ("DQ", "g.g6:1:1: graph6 for 5 vertices has 2 characters of edges, not 1"),
        ("\nD Q", "g.g6:2:2: ` ` cannot occur"),
        ("DQc\nDQc", "g.g6:2:1: the file holds more than one graph"),
        ("~?", "cut off"),
        (":~~~~~~~~", "limit"),
        ("?", "no graph"),
        ("&DI?AO?", "no directed edges"),
    ] {
        let found = read("snort", "g.g6", contents, "").unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn dot() {
    for contents in [
        "graph { a -- b -- c; d }",
        "/* x */ strict Graph \"G 1\" {\n# 1\n rankdir=LR; node [shape=box]\n \"a\":n--b [label=\"\\\"]\" color=black]\n\
         b -- a // again\n subgraph s { b--c [label=<<b>x</b>>, weight=-1.5] } d;\n}\n",
        "graph {graph [a=b]; a -- {b}; {b} -- c; c, d}",
        "digraph { edge [dir=none]; a -> b; b -> c; d }",
    ] {
        assert_eq!(read("snort", "g.txt", contents, "").as_deref(), Ok("snort a-b,b-c,d"), "{contents}");
    }
    let coloured = "graph { 0 -- 1 [color=blue]; { edge [color=Red]; 1 -- {2 3} } 3 -- 4 }";
    assert_eq!(
        read("hackenbush", "g", coloured, "").as_deref(),
        Ok("hackenbush 0-1:blue,1-2:red,1-3:red,3-4")
    );
    for (contents, error) in [
        ("graph {\n a -- \n}", "g.dot:3:1: expected a name, but found `}`"),
        ("graph {\n a -> b }", "g.dot:2:4: expected `--`"),
        ("graph { a -- b", "expected `}`, but found the end"),
        ("graph { \"a -- b }", "never closed"),
        ("graph { a [b] }", "expected `=`"),
        ("graph { a } graph { b }", "nothing after"),
        ("a -- b", "expected `graph {`"),
        ("digraph {\n a -> b }", "g.dot:2:4: this game has no directed edges"),
        (&format!("graph {}", "{".repeat(1000)), "limit of 100"),
    ] {
        let found = read("snort", "g.dot", contents, "").unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn tables_with_an_index_or_weights() {
    assert!(
        read("snort", "g.csv", "my,graph\nsource,target\na,b", "")
            .unwrap_err()
            .contains("g.csv:2:1: the headings")
    );
    for contents in [
        ",source,target\n0,7,007\n1,007,70\n",
        "7 007 1.5\n007 70 2.0\n",
        "Target,w,Source\n007,1,7\n70,,007",
    ] {
        assert_eq!(read("snort", "g.csv", contents, "").as_deref(), Ok("snort 7-007,007-70"), "{contents}");
    }
}
