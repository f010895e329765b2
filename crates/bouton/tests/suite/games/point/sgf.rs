//! Reading and writing SGF.

use std::collections::HashMap;

use bouton::{Error, FindStrategy, Format, Player, Position, Settings, Solve, View};
use fastrand::Rng;

use super::{Plain, random_cells};
use crate::support::position;

fn read(text: &str) -> Result<Position, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    std::fs::write(&path, text).unwrap();
    format!("hex @{}", path.display()).parse()
}

#[test]
fn the_end_of_the_main_line_is_read() {
    let golem = "(;FF[4]EV[hex.ch.1.1.1]SZ[3]SO[https://www.littlegolem.net]";
    for (text, board) in [
        ("(;FF[4]GM[11]SZ[3];B[b1];W[A3])", ".x./.../o.."),
        ("(;SZ[3:2];B[c1])", "..x/..."),
        ("(;GM[11])", "11x11"),
        ("(;SZ[3];AB[a1][b1]\r\n[c1]AW[a2:b3]PL[W];AE[b1];W[c3])", "x.x/oo./ooo"),
        ("(;SZ[2]C[a (;B[a1\\]) \\\\];B[a2](;W[b1](;B[a1])(;B[b2]))(;W[b2]))", "xo/x."),
        ("Two games:\n(;SZ[2];B[a1])\n(;SZ[2];B[b2])", "x./.."),
        ("(;SZ[3];B[b1];W[swap-sides];W[c3];B[pass];W[resign])", ".x./.../..o"),
        ("(;AP[HexGui:0.10]SZ[3];B[b1];W[swap-pieces];B[c3])", ".../o../..x"),
        ("(;AP[HexGui:0.9.GIT]SZ[3];B[b1];W[swap-pieces])", ".x./.../..."),
        ("(;AP[HexGui:1.0.]SZ[3];B[b1];W[swap-pieces];W[c3])", ".x./.../..o"),
        ("(;SZ[3];B[b1];W[SWAP];W[c3])", ".x./.../..o"),
        (&format!("{golem};W[ba];B[cc])"), ".x./.../..o"),
        (&format!("{golem};W[ba];B[swap];W[cc];B[resign])"), ".../o../..x"),
    ] {
        assert_eq!(read(text).unwrap().to_string(), format!("hex {board}"), "{text}");
    }
    let deep = format!("(;SZ[19]{};B[s19]{})", "(;C[]".repeat(100_000), ")".repeat(100_000));
    assert!(read(&deep).unwrap().to_string().ends_with("/..................x"));
}

#[test]
fn mistakes_are_named() {
    for (text, why) in [
        ("", "holds no game"),
        ("(;SZ[3];B[a1]", "game.sgf:1:1: this bracket is never closed"),
        ("(;SZ[3];B[a1", "has no `]`"),
        ("(;SZ[3]\n;B[d1])", "game.sgf:2:4: `d1` is no cell of this 3x3 board"),
        ("(;SZ[3];B[a1];W[a1])", "played on a stone"),
        ("(;SZ[3];B[a1][a2])", "one value"),
        ("(;SZ[3];B)", "has no value"),
        ("(;SZ[3];é)", "out of place"),
        ("(;SZ[20])", "limit of 19x19"),
        ("(;SZ[big])", "no size"),
        ("(;GM[1]SZ[9])", "Hex is `GM[11]`"),
        ("(;EV[go9.ch.1]SZ[9]SO[http://www.littlegolem.com])", "no tournament of Hex"),
        ("(;SZ[3]PL[red])", "`B` or `W`"),
        ("(;SZ[3:2];B[a1];W[swap-pieces])", "square board"),
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
    let nim = Solve::new(&position("nim 1")).run(&Settings::new()).unwrap();
    assert!(nim.render(Format::Sgf).unwrap_err().to_string().contains("only Hex"));
}

/// A node of a file that Bouton wrote: the board after it, its text, and its children.
struct Node {
    cells: Vec<u8>,
    played: Option<(usize, usize)>,
    text: String,
    children: Vec<usize>,
}

fn nodes(plain: &Plain, sgf: &str) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    let mut forks = Vec::new();
    let mut at = None;
    for (start, symbol) in sgf.match_indices(['(', ')', ';']) {
        match symbol {
            "(" => forks.push(at),
            ")" => at = forks.pop().unwrap(),
            _ => {
                let text = sgf[start + 1..].split(['(', ')', ';']).next().unwrap();
                let mut cells = at.map_or(&plain.cells, |parent: usize| &nodes[parent].cells).clone();
                let played = ["B[", "W["].iter().position(|open| text.starts_with(open)).map(|player| {
                    let name = text[2..].split(']').next().unwrap();
                    (player, plain.names.iter().position(|known| known == name).unwrap())
                });
                if let Some((player, cell)) = played {
                    assert_eq!(std::mem::replace(&mut cells[cell], b"xo"[player]), b'.');
                }
                let node = nodes.len();
                nodes.push(Node { cells, played, text: text.into(), children: Vec::new() });
                if let Some(parent) = at.replace(node) {
                    nodes[parent].children.push(node);
                }
            }
        }
    }
    nodes
}

#[test]
fn the_winning_lines_answer_every_move() {
    let mut rng = Rng::with_seed(2);
    let mut answered = 0;
    for _ in 0..30 {
        let plain = Plain::hex(4, random_cells(&mut rng, 16, 8));
        let mut known = HashMap::new();
        let winner = plain.winner_of(plain.cells.clone(), 0, &mut known);
        let answer = Solve::new(&position(&plain.text)).first(Player::Left).run(&Settings::new()).unwrap();
        let nodes = nodes(&plain, &answer.render(Format::Sgf).unwrap());
        let losers_turn = |node: &&Node| node.played.map_or(winner == 1, |(player, _)| player == winner);
        for node in nodes.iter().filter(losers_turn) {
            assert_eq!(plain.winner_of(node.cells.clone(), 1 - winner, &mut known), winner, "{}", plain.text);
            if node.children.is_empty() {
                assert!(node.text.contains("virtual connection") || node.text.contains("has won"));
                continue;
            }
            for reply in (0..16).filter(|&cell| node.cells[cell] == b'.') {
                let answer = node.children.iter().find_map(|&child| {
                    let next = &nodes[nodes[child].children[0]];
                    let is_listed = next.text.split([' ', '.']).any(|word| word == plain.names[reply]);
                    next.played.filter(|_| is_listed || nodes[child].played == Some((1 - winner, reply)))
                });
                let mut cells = node.cells.clone();
                cells[reply] = b"ox"[winner];
                assert!(plain.wins_by(&cells, winner, answer.unwrap().1, &mut known), "{}", plain.text);
                answered += 1;
            }
        }
    }
    assert!(answered > 30, "{answered}");
}

#[test]
fn a_strategy_is_written_whole_and_reads_back() {
    let plain = Plain::hex(3, b"x..o.....".to_vec());
    let strategy = FindStrategy::new(&position(&plain.text), Player::Right).run(&Settings::new()).unwrap();
    let sgf = strategy.render(Format::Sgf, &View::new()).unwrap();
    let nodes = nodes(&plain, &sgf);
    assert_eq!(nodes.len().to_string(), strategy.tree().unwrap().nodes().to_string());
    for leaf in nodes.iter().filter(|node| node.children.is_empty()) {
        assert_eq!(plain.decided(&leaf.cells), Some(strategy.winner() as usize));
    }
    let root = strategy.render(Format::Sgf, &View::new().depth(0)).unwrap();
    assert_eq!(read(&root).unwrap().to_string(), plain.text);
}
