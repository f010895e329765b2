//! Amazons, Konane, NoGo, Snort, Col and Hackenbush, against the brute force and known values.

use std::collections::BTreeSet;

use bouton::{Compare, Evaluate, Expression, Player, Position, Settings, Solve};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::brute::plain::{self, Plain};
use crate::brute::{self, Game};
use crate::games::sums::agrees;
use crate::support::generate::{self, Sample};
use crate::support::{corpus, outcome, position, seeded};

type Single = (String, Plain);

fn on_grid(
    name: &'static str,
    cells: usize,
    symbols: &'static str,
    game: fn(brute::Grid) -> Plain,
) -> impl Strategy<Value = Single> {
    generate::board(cells, symbols).prop_map(move |text| (format!("{name} {text}"), game(brute::grid(&text))))
}

fn amazons(cells: usize) -> impl Strategy<Value = Single> {
    on_grid("amazons", cells, "xo....##", Plain::Amazons)
}

fn konane(cells: usize) -> impl Strategy<Value = Single> {
    on_grid("konane", cells, "xxxxxooooo......#", Plain::Konane)
}

fn nogo(cells: usize) -> impl Strategy<Value = Single> {
    on_grid("nogo", cells, "xxxooo...........#", Plain::NoGo).prop_filter(
        "a legal position",
        |(_, game)| matches!(game, Plain::NoGo(grid) if plain::all_breathe(grid)),
    )
}

/// Takes the colour from each vertex that breaks the rule.
fn legalised(snort: bool, symbols: &mut [u8], edges: &[(usize, usize)]) {
    for &(a, b) in edges.iter().filter(|(a, b)| a != b) {
        if [a, b].iter().all(|&end| b"xo".contains(&symbols[end])) && (symbols[a] != symbols[b]) == snort {
            symbols[a] = b'.';
        }
    }
}

fn colouring_on_grid(cells: usize) -> impl Strategy<Value = Single> {
    (generate::board(cells, "..........xolr#"), any::<bool>()).prop_map(|(text, snort)| {
        let grid = brute::grid(&text);
        let cols = grid[0].len();
        let mut symbols = grid.concat();
        let across = (1..symbols.len()).filter(|cell| cell % cols != 0).map(|cell| (cell - 1, cell));
        let edges: Vec<_> = across.chain((cols..symbols.len()).map(|cell| (cell - cols, cell))).collect();
        legalised(snort, &mut symbols, &edges);
        let rows: String =
            symbols.chunks(cols).map(|row| format!("{}/", String::from_utf8_lossy(row))).collect();
        let names = plain::holding(&grid, b".xolr#").into_iter().map(plain::name);
        (
            format!("{} {rows}", if snort { "snort" } else { "col" }),
            Plain::Colouring(snort, names.zip(symbols).collect(), edges),
        )
    })
}

pub fn mark(symbol: u8) -> &'static str {
    ["", ":blue", ":red", ":blue-only", ":red-only", ":gone"]
        [b".xolr#".iter().position(|&s| s == symbol).unwrap()]
}

/// Graphs with loops, repeated edges and lone vertices. Half of them hold a path, along which regions slide.
fn colouring_on_graph(most: usize) -> impl Strategy<Value = Single> {
    let symbols = vec(select(b"..............xolr#".to_vec()), 1..=most);
    (symbols, vec(any::<[Index; 2]>(), 0..=most), any::<[bool; 2]>()).prop_map(
        move |(mut symbols, pairs, [snort, path])| {
            let count = symbols.len();
            let mut edges: Vec<_> = (1..count).filter(|_| path).map(|vertex| (vertex - 1, vertex)).collect();
            edges.extend(
                pairs.iter().take(if path { 1 } else { most }).map(|[a, b]| (a.index(count), b.index(count))),
            );
            legalised(snort, &mut symbols, &edges);
            let names: Vec<String> = (0..count).map(|vertex| format!("v{vertex}")).collect();
            let mut items: Vec<String> = edges.iter().map(|(a, b)| format!("v{a}-v{b}")).collect();
            for (name, &symbol) in names.iter().zip(&symbols) {
                items.insert(
                    if path { items.len() } else { items.len() / 2 },
                    format!("{name}{}", mark(symbol)),
                );
            }
            let game = Plain::Colouring(snort, names.into_iter().zip(symbols).collect(), edges);
            (format!("{} {}", if snort { "snort" } else { "col" }, items.join(",")), game)
        },
    )
}

/// Each edge joins a vertex that stands to another one, or to a new one.
fn hackenbush(most: usize) -> impl Strategy<Value = Single> {
    let edges = vec((any::<[Index; 2]>(), 0..3, select(b"xo.".to_vec())), 1..=most).prop_map(|choices| {
        let mut count = 1;
        let edge = |([from, to], kind, symbol): ([Index; 2], i32, u8)| {
            let from = if kind == 2 { count - 1 } else { from.index(count) };
            count += usize::from(kind > 0);
            (from, if kind > 0 { count - 1 } else { to.index(count) }, symbol)
        };
        choices.into_iter().map(edge).collect::<Vec<_>>()
    });
    edges.prop_shuffle().prop_map(|edges| {
        let items: Vec<String> =
            edges.iter().map(|&(a, b, symbol)| format!("{a}-{b}{}", mark(symbol))).collect();
        let named = edges.iter().enumerate().map(|(index, &(a, b, symbol))| {
            let twins =
                edges[..=index].iter().filter(|edge| [(a, b), (b, a)].contains(&(edge.0, edge.1))).count();
            (if twins == 1 { format!("{a}-{b}") } else { format!("{a}-{b}#{twins}") }, a, b, symbol)
        });
        (format!("hackenbush {}", items.join(",")), Plain::Hackenbush(named.collect()))
    })
}

fn sample((text, game): Single) -> Sample {
    (text, vec![Game::Plain(game)])
}

/// The verdicts and the names of the winning moves are right, and what each leaves reads back as it prints.
fn plays_alike((text, game): Single, misere: bool) {
    let start = position(&text);
    let labels = brute::label(&[Game::Plain(game.clone())], misere);
    for (player, starter) in [Player::Left, Player::Right].into_iter().enumerate() {
        let answer =
            Solve::new(&start).first(starter).misere(misere).all_moves(true).run(&Settings::new()).unwrap();
        let moves = answer.verdict(starter).unwrap().winning_moves().unwrap();
        let wins = |(_, next): &(String, Plain)| {
            labels[&(vec![Game::Plain(next.clone())], 1 - player)] == Some(false)
        };
        let expected: BTreeSet<String> =
            game.moves(player).into_iter().filter(wins).map(|won| won.0).collect();
        assert_eq!(
            moves.iter().map(|won| won.name().to_string()).collect::<BTreeSet<_>>(),
            expected,
            "{text}"
        );
        if let Some(won) = moves.first() {
            let after = start.after(won);
            for after in [position(&after.to_string()), after] {
                let reply = Solve::new(&after).first(starter.opponent()).misere(misere).run(&Settings::new());
                assert_eq!(
                    reply.unwrap().verdict(starter.opponent()).unwrap().winner(),
                    Some(starter),
                    "{after}"
                );
            }
        }
    }
    agrees(&sample((text, game)), misere);
}

fn small() -> impl Strategy<Value = Sample> {
    let graphs = prop_oneof![colouring_on_graph(4), hackenbush(4)];
    prop_oneof![amazons(4), konane(8), nogo(4), colouring_on_grid(4), graphs].prop_map(sample)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn amazons_boards(game in amazons(9), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn konane_boards(game in konane(25), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn nogo_boards(game in nogo(11), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn snort_and_col_on_grids(game in colouring_on_grid(11), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn snort_and_col_on_graphs(game in colouring_on_graph(9), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn hackenbush_graphs(game in hackenbush(11), misere: bool) {
        plays_alike(game, misere);
    }

    #[test]
    fn sums(sum in generate::sum(prop_oneof![4 => small(), 1 => generate::any_board(4), 1 => generate::nim(1, 12)], 2..4), misere: bool) {
        agrees(&sum, misere);
    }

    /// Graphs with as many cells have boards that look alike, and must not be taken for each other.
    #[test]
    fn differences_of_graphs(sum in prop_oneof![generate::sum(colouring_on_graph(4).prop_map(sample), 2..3), generate::sum(hackenbush(4).prop_map(sample), 2..3)], misere: bool) {
        agrees(&sum, misere);
    }
}

fn assert_equal(text: &str, value: &str) {
    let [g, h] = [text, value].map(|text| text.parse::<Expression>().unwrap());
    let found = Evaluate::new(&g).run(&Settings::new()).unwrap_or_else(|error| panic!("{text}: {error}"));
    let found: Expression = found.to_string().parse().unwrap();
    assert_eq!(Compare::new(&found, &h).run(&Settings::new()).unwrap().relation(), "=", "{text} is {found}");
}

/// A stalk with one edge for each of the letters `l`, `r` and `e`, from the ground up.
fn stalk(letters: &str) -> String {
    let colour = |letter| mark(b"xo."["lre".find(letter).unwrap()]);
    let edges =
        letters.chars().enumerate().map(|(low, letter)| format!("{low}-{}{}", low + 1, colour(letter)));
    format!("hackenbush {}", edges.collect::<Vec<_>>().join(","))
}

/// These are the values that CGSuite's own tests expect.
#[test]
fn published_values() {
    assert_equal("amazons x.../o...", "+-{3,{4|0,{1|0,*}},{4|{0,{1/2|0}|v},+-1,+-{1,{2|0}}}}");
    assert_equal("col l.l.r.l.l.", "7/8");
    assert_equal("snort l...l", "{4|0,+-1}");
    assert_equal("snort a-b,b-c,c-d,c-e", "+-{3|2}");
    assert_equal(&stalk("lrlrrllr"), "77/128");
    assert_equal("hackenbush 0-1:blue,1-2:blue,1-3:red,3-4:blue", "3/2");
    assert_equal(&stalk("lrlerrr"), "3/4 + (* : -3)");
    let tree = "0-a,a-b,b-c,c-d,c-e,a-f,f-g,g-h,h-i,f-j,j-k,a-l,l-m,m-n,l-o";
    assert_equal(&format!("hackenbush {tree}"), "*5");
}

#[test]
fn values_of_the_corpus() {
    let Some(mut rows) = corpus("values.tsv") else { return };
    rows.retain(|row| ["amazons", "konane", "snort"].iter().any(|name| row[0].starts_with(name)));
    assert!(rows.len() > 300);
    for row in rows {
        assert_equal(&row[0], &row[1]);
        assert_eq!(outcome(&row[0]), row[2], "{}", row[0]);
    }
}

#[test]
fn boards_and_graphs_of_the_largest_size() {
    let long = "lr".repeat(64);
    assert_eq!(outcome(&stalk(&long)), "L");
    assert_eq!(outcome(&format!("{} - {}", stalk(&long), stalk(&long[..127]))), "R");
    assert_equal(&stalk(&"l".repeat(128)), "128");
    assert_equal("col 127x1", "0");
    for (text, expected) in [
        ("snort 1x128", "N"),
        ("snort 11x11", "N"),
        ("snort 9x14", "N"),
        ("snort 8x16", "P"),
        ("col 9x14", "P"),
    ] {
        assert_eq!(outcome(text), expected, "{text}");
    }
    assert_equal(&format!("amazons {}x./", "#".repeat(126)), "1");
    assert_equal(&format!("konane {}xo.", ".".repeat(125)), "0 + {0|0}");
    assert_equal(&format!("nogo {}..", "x".repeat(126)), "nogo x..");
    let star: Vec<String> = (1..128).map(|leaf| format!("hub-{leaf}")).collect();
    assert_eq!(outcome(&format!("snort {},hub:blue-only", star.join(","))), "N");
}

#[test]
fn bad_positions_name_the_place_and_the_cause() {
    let many: Vec<String> = (0..129).map(|vertex| vertex.to_string()).collect();
    for (text, place, cause) in [
        ("nogo .x/xo", "o", "the group at b2 has no liberty"),
        ("amazons x.q", "q", "no symbol of amazons"),
        ("konane xo/.", ".", "ragged"),
        ("col xx.", "x", "a1 is next to its own colour"),
        ("snort a-b,a:blue,b:red", "a", "a is next to the other colour"),
        ("snort a-b:blue", "blue", "only vertices have colours"),
        ("snort a:blue,a:red", "red", "has another colour already"),
        ("snort a-b,,c", ",", "the name of a vertex is missing"),
        ("snort a-b-c", "a-b-c", "one `-`"),
        ("snort a->b", "a->b", "no directed edges"),
        ("snort a-b c", "b c", "no name for a vertex"),
        ("col a-none", "none", "cannot be the name"),
        ("col 12x12", "12x12", "limit of 128 cells"),
        (&format!("col {}", many.join(",")), "128", "129 vertices"),
        ("hackenbush 0-1:bleu", "bleu", "did you mean `blue`"),
        ("hackenbush 0-1,2-3", "2-3", "not connected to the ground"),
        ("hackenbush 0-1,1:red", "red", "only edges have colours"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        let lines: Vec<&str> = error.lines().collect();
        let pointed: String =
            lines[1].chars().zip(lines[2].chars()).filter(|pair| pair.1 == '^').map(|pair| pair.0).collect();
        assert!(error.contains(cause) && pointed == place, "{text}: {error}");
    }
}

fn from_file(game: &str, contents: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.txt");
    std::fs::write(&path, contents).unwrap();
    let read = format!("{game} @{}", path.display()).parse::<Position>();
    read.map(|position| position.to_string()).map_err(|error| error.to_string())
}

#[test]
fn files_as_people_save_them() {
    for contents in [
        "a-b,b-c,d",
        "\u{feff}a - b\r\n\r\n b-c, // the second\r\nd\r\n",
        "# written by networkx\na b {}\nb c {'weight': -2}\nd\n",
        "Source;Target;Weight\n\"a\";\"b\";-1\n;;\nb;c;2,5\nd;;\n",
        "a\tb\rb\tc\rd",
        "from,to\na,b\nb,c\nd,",
    ] {
        assert_eq!(from_file("snort", contents).as_deref(), Ok("snort a-b,b-c,d"), "{contents:?}");
    }
    for contents in [
        "0-1:BLUE\n1-2 : red\n2-3:green",
        "0 1 blue\n1 2 red\n2 3",
        "0 1 {'color': 'blue'}\n1 2 {'weight': 1, 'color': 'red'}\n2 3 {}",
        "source,target,weight,Colour\n0,1,5,Blue\n1,2,5,Red\n2,3,5,",
    ] {
        assert_eq!(
            from_file("hackenbush", contents).as_deref(),
            Ok("hackenbush 0-1:blue,1-2:red,2-3"),
            "{contents:?}"
        );
    }
    assert_eq!(from_file("col", "X . .\r\n. # o\r\n").as_deref(), Ok("col x../.#o"));
    assert_eq!(from_file("snort", " 2X3\n").as_deref(), Ok("snort 2x3"));
    assert!(
        from_file("snort", "0 1\n1 2 3\n").unwrap_err().contains("graph.txt:2:5: `3` follows the two ends")
    );
    assert!(from_file("snort", "// nothing\n").unwrap_err().contains("no graph"));
    assert!(from_file("nogo", "x.\n\n.x\nxo\n").unwrap_err().contains("graph.txt:4:2: the group at b3"));
}
