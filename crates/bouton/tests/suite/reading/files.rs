//! Files as people save them, and positions as they type them: each has its right meaning, or a clear error.

use std::io::Write;

use bouton::{Arena, Compare, Evaluate, Expression, Position, Settings};

use crate::reading::graph_files::read;
use crate::support::{corpus, data, position, solve};

/// The position in which `FILE` stands for a file of these bytes.
fn with_file(text: &str, name: &str, bytes: &[u8]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let read = text.replace("FILE", path.to_str().unwrap()).parse::<Position>();
    read.map(|position| position.to_string()).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_reads(game: &str, contents: &str, clause: &str, graph: &str) {
    let meant = position(&format!("{game} {graph} {clause}")).to_string();
    assert_eq!(read(game, "g", contents, clause), Ok(meant), "{contents}");
}

#[track_caller]
fn assert_refused(found: Result<String, String>, cause: &str) {
    assert!(found.as_ref().is_err_and(|error| error.contains(cause)), "{found:?} should say {cause}");
}

#[test]
fn tables() {
    for contents in [
        "label,source,target\n\"road, north\",0,1\n\"two\nlines, \"\"quoted\"\"\",1,2\n",
        "source,target,note\n0,1,\"a; b\"\n# an \"open quote\n1,2,c",
        "sep=;\n\"From\";\"To\"\n;\n\"0\";\"1\" \n1;2 # a note; and more\n",
        "Source,Target,Type\n0,1,Undirected\n1,2,road #2",
        "0 1 -2.5\n1 2 1e-05",
        "0 1 2\n1 2 0.5 // weights",
        "0;1;2,5\n1;2;3",
        "0,1,{'a': 1, 'b': '-'}\n1,2,{}",
        "0 1\t# one\n1\t2",
    ] {
        assert_reads("snort", contents, "", "0-1,1-2");
    }
    for contents in [
        "source,target,url,color\n0,1,http://x.org/a,blue\n0,2,http://x.org/b,red",
        "source,target,label,color\n0,1,edge #1,#0000FF\n0,2,edge #2,#ff0000",
        "0 1 {'tag': '#1', 'color': 'blue'}\n0 2 {'note': \"a, 'color': 'blue'\", 'in': {'color': 'x'}, 'color': 'red'}",
    ] {
        assert_reads("hackenbush", contents, "", "0-1:blue,0-2:red");
    }
    assert_reads("snort", "a,b\na,,blue-only", "", "a-b,a:blue-only");
    assert_reads("snort", "source,target,color\na,b,\na,,red", "", "a-b,a:red");
    assert_reads("snort", "source target {}\nsource a {}", "", "source-target,source-a");
    assert_reads("geography", "Source,Target,Type\na,b,Directed\nc,b,Undirected", "from b", "a->b,c-b");
}

#[test]
fn a_table_with_two_readings_is_refused() {
    for (contents, cause) in [
        ("u,v\n1,2\n2,3", "g:1:1: this row could be a heading"),
        ("person\tfriend\nann\tbob", "could be a heading"),
        ("4 3\n0 1\n1 2\n2 3", "could be the counts"),
        ("3 2\na b\nb c", "could be the counts"),
        ("4\n1 2\n2 3", "could be the counts"),
        ("3\n011\n101\n110", "adjacency matrix"),
        ("01\n10", "adjacency matrix"),
        ("0 1 1\n1 0 1\n1 1 0", "a matrix or a list of neighbours"),
        ("source\ttarget\na\t\tb", "g:2:4: this row has more cells than the heading"),
        ("source,target\na,b\nsource,target\nb,c", "its names come again"),
        ("source,target,note\na,b,\"open\nb,c,d", "quotation is not closed"),
        ("source,target\na,Room #1", "could start a comment"),
        ("id,source,target\n#1,a,b\n2,b,c", "could be a comment or a row"),
        ("source,target\na,b\nTotal: 1", "no plain name of a lone vertex"),
        ("source,target\n1,2.0\n2,3.0", "written with no point"),
        ("source,target\na b,c\na-b,c", "would both be named `a_b`"),
        ("Saint-Denis,Paris\nParis,Lyon", "could be a table of edges, or a list"),
        ("Source,Target,Type\na,b,Directed", "no directed edges"),
    ] {
        assert_refused(read("snort", "g", contents, ""), cause);
    }
}

#[test]
fn names_end_in_a_checked_proof() {
    for (contents, graph) in [
        ("source,target\nNew York,Saint-Denis\nC#,New York", "New_York-Saint_Denis,C_-New_York"),
        ("source,target\nJose\u{301},Ana\nJos\u{e9},a+b", "Jos\u{e9}-Ana,Jos\u{e9}-a_b"),
        ("(0, 0) (0, -1) {}\n(0, 0) ('a', 1) {}", "0_0-0__1,0_0-a_1"),
        ("(0, 0),(0, 1)", "0_0-0_1"),
        ("graph { \"a->b\" -- \"x\u{a0}y\u{200f}\" }", "a__b-x_y_"),
    ] {
        assert_reads("snort", contents, "", graph);
        assert!(solve(&read("snort", "g", contents, "").unwrap()).proof().is_some());
    }
    let found = read("geography", "g", "from,to\nNew York,Jos\u{e9}", "from Jose\u{301}").unwrap();
    assert_eq!(found, "geography New_York-Jos\u{e9} from Jos\u{e9}");
    assert!(solve(&found).proof().is_some());
}

/// The meanings are those that `dot -Tcanon` prints.
#[test]
fn dot_means_what_graphviz_means() {
    for (contents, graph) in [
        ("graph { a -- b; node [color=blue]; b -- c }", "a-b,b-c,c:blue"),
        ("graph { node [color=blue]; a [color=\"\"]; b [color=black]; a -- b -- c }", "a-b,b-c,c:blue"),
        ("graph { a [color=red]; a [color=\"bl\" + \"ue\"]; { a b } [color=red] }", "a:blue,b"),
        ("graph { subgraph s { node [color=red] } a; subgraph s { a b } }", "a,b:red"),
    ] {
        assert_reads("snort", contents, "", graph);
    }
    for (contents, graph) in [
        ("strict graph { 0 -- 1; 1 -- 0 [color=blue]; edge [color=red]; 0 -- 1 }", "0-1:blue"),
        ("graph { 0 -- 1 [key=k]; 0 -- 1 [key=k color=red]; 0 -- 1 }", "0-1:red,0-1"),
        ("graph { 0 -- 1 [color=\"#0000ff\"]; 0 -- 2 [color=\"0 1 1\"] }", "0-1:blue,0-2:red"),
    ] {
        assert_reads("hackenbush", contents, "", graph);
    }
    assert_reads("geography", "digraph { subgraph s { a } c -> subgraph s { } }", "from c", "c->a");
    assert_reads("geography", "graph { a -- b [dir=back] }", "from b", "b->a");
    assert_refused(
        read("hackenbush", "g", "graph { 0 -- 1 [color=\"red:blue\"] }", ""),
        "more than one colour",
    );
    assert_refused(read("snort", "g", "graph { 1a -- b }", ""), "double quotes");
}

#[test]
fn every_file_is_opened_alike() {
    let packed = |bytes: &[u8]| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(bytes).unwrap();
        gzip.finish().unwrap()
    };
    for (text, contents, meant) in [
        ("snort @FILE", "a b\r\n", "snort a-b"),
        ("clobber @FILE + nim 1", "x.o\r\n", "clobber x.o + nim 1"),
        ("geography @FILE from a - nim 1", "a-b", "geography a-b from a - nim 1"),
        ("game-graph @FILE", "# two\ngame-graph a:\nb:1\nb\n", "game-graph a: b:1 b"),
    ] {
        let meant = Ok(position(meant).to_string());
        let utf16: Vec<u8> =
            format!("\u{feff}{contents}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(with_file(text, "g - Copy (2).txt", contents.as_bytes()), meant);
        assert_eq!(with_file(text, "g.txt.GZ", &packed(&utf16)), meant);
        assert_refused(with_file(text, "g.txt", &packed(&utf16)), "it is no text");
    }
    assert_refused(with_file("snort @FILE", "g.csv", b"source,target\nJos\xe9,Ana"), "not UTF-8");
    assert_refused(with_file("clobber @FILE", "b.tsv", b"x\t\to"), "write `.` in an empty cell");
}

#[test]
fn an_expression_says_what_it_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("g.csv");
    std::fs::write(&path, "from,to,color\n0,a b,red").unwrap();
    let expression: Expression = format!("hackenbush @{}", path.display()).parse().unwrap();
    let reading = "a table of edges from `from` to `to`, marked by `color`: 2 vertices, 1 edge, 1 mark; `a b` is named `a_b`";
    assert_eq!(expression.readings(), [format!("Read {} as {reading}.", path.display())]);
    let settings = Settings::new();
    for json in [
        solve(&expression.to_string()).to_json(),
        Evaluate::new(&expression).run(&settings).unwrap().to_json(),
        Compare::new(&expression, &"0".parse().unwrap()).run(&settings).unwrap().to_json(),
    ] {
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["read"], serde_json::json!(expression.readings()));
    }
}

#[test]
fn rules_files() {
    let commented =
        b"# caf\xe9\nname mine # a name\nleft x. -> #x # a move\nright .o -> o# any-direction #more";
    assert_eq!(with_file("@FILE x.o", "r.rules", commented).as_deref(), Ok("@mine x.o"));
    assert_refused(with_file("@FILE ../x.", "r.rules", b"left ?./x? -> ?x/.?"), "can never apply");
    assert_refused(with_file("@FILE 3x3", "r.rules", b"left xx -> ##"), "no rule asks for `.`");
    assert_eq!(with_file("@FILE ?.", "r.rules", b"left ?. -> .?").as_deref(), Ok("@r ?."));
    assert_eq!(with_file("@FILE x.", "r.rules", b"left x -> ?\nright ?. -> .?").as_deref(), Ok("@r x."));
}

#[test]
fn typed_positions() {
    for (typed, meant) in [
        ("snort K4", "snort 0-1,0-2,0-3,1-2,1-3,2-3"),
        ("col P3", "col 0-1,1-2"),
        ("node-kayles C4", "node-kayles 0-1,1-2,2-3,3-0"),
        ("snort K1_3", "snort 0-1,0-2,0-3"),
        ("snort K1", "snort 0"),
        ("geography a-to-b,b-to,to-to-a from a", "geography a->b,b-to,to->a from a"),
        (
            "geography petersen from 0",
            "geography 0-1,1-2,2-3,3-4,4-0,0-5,1-6,2-7,3-8,4-9,5-7,6-8,7-9,8-5,9-6 from 0",
        ),
    ] {
        assert_eq!(position(typed).to_string(), position(meant).to_string());
    }
    for (typed, cause) in [
        ("toads T_TFF", "An empty cell is `.`"),
        ("konane x_o", "An empty cell is `.`"),
        ("game-graph a+b: a+b", "a name cannot hold"),
        ("game-graph a\u{202e}: a\u{202e}", "a name cannot hold"),
        ("col xx", "`col xx/`"),
        ("snort W5", "is no named graph"),
        ("snort K3,3", "write `K3_3`"),
        ("snort C2", "at least 3"),
        ("snort K99999999999999999999", "at most"),
        ("konane 4x4", "write the pieces out"),
        ("amazons 4x4", "write the pieces out"),
        ("toads 1x5", "write the pieces out"),
        ("geography a-", "the name of a vertex is missing"),
    ] {
        assert_refused(
            typed.parse::<Position>().map(|it| it.to_string()).map_err(|it| it.to_string()),
            cause,
        );
    }
    for empty in ["konane ../..", "toads ..."] {
        assert_eq!(position(empty).to_string(), empty);
        assert!(solve(empty).proof().is_some());
    }
}

#[test]
fn the_header_of_a_parity_game_is_a_bound() {
    assert!("parity 9;\n0 2 0 1;\n1 1 1 0;".parse::<Arena>().is_ok());
    assert!("# a comment\nleft a -> b".parse::<Arena>().is_ok());
}

#[test]
fn the_corpus_of_faults() {
    let value = |text: &str| {
        let expression: Expression = text.parse()?;
        Evaluate::new(&expression).run(&Settings::new()).map(|value| value.to_string())
    };
    let Some(folder) = data("faults") else { return };
    for row in corpus("faults/cases.tsv").unwrap_or_default() {
        match value(&row[0].replace('@', &format!("@{}/", folder.display()))) {
            Ok(found) => assert_eq!(found, value(&row[1]).unwrap(), "{}", row[0]),
            Err(error) => {
                assert!(row[2] == "yes" && !error.to_string().contains("No such"), "{}: {error}", row[0])
            }
        }
    }
}
