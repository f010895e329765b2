//! Parity games: the solver, the files, and the outside corpus.

use std::io::{Read, Write};
use std::time::Duration;

use bouton::Player::Left;
use bouton::{Arena, ArenaAnswer, Error, Limit, Settings, SolveArena};
use fastrand::Rng;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::fails;
use crate::brute::arenas::{favours, parity_game};
use crate::support::{corpus, data};

fn solve(bytes: impl Read) -> Result<ArenaAnswer, Error> {
    SolveArena::new(Arena::read(bytes, "game.pg", &Settings::new())?).run(&Settings::new())
}

fn winners(answer: &ArenaAnswer) -> String {
    answer.turns().map(|turn| if turn.winner() == Some(Left) { '0' } else { '1' }).collect()
}

#[test]
fn winners_agree_with_trying_every_strategy() {
    let mut random = Rng::with_seed(5);
    for round in 0..1500 {
        let (game, priorities, text) = parity_game(&mut random, 1 + round % 7);
        let left = game.won_without_memory(0, |set| favours(&priorities, set) == 0);
        let truth: String =
            (0..priorities.len()).map(|vertex| ['1', '0'][left as usize >> vertex & 1]).collect();
        let answer = solve(text.as_bytes()).unwrap();
        assert_eq!(winners(&answer), truth, "{text}");
        let arena: Arena = text.parse().unwrap();
        arena.check_solution(answer.solution().unwrap().as_bytes(), "ours", &Settings::new()).unwrap();
    }
}

#[test]
fn all_the_games_of_the_corpus() {
    let Some(folder) = data("parity") else { return };
    let Some(rows) = corpus("parity/expected.tsv") else { return };
    let mut solved = 0;
    for archive in rows.iter().map(|row| &row[0]).unique() {
        let file = std::io::BufReader::new(std::fs::File::open(folder.join(archive)).unwrap());
        for entry in tar::Archive::new(lzma_rust2::XzReader::new(file, true)).entries().unwrap() {
            let entry = entry.unwrap();
            let name = entry.path().unwrap().file_name().unwrap_or_default().to_string_lossy().into_owned();
            let Some(row) = rows.iter().find(|row| row[0] == *archive && row[1] == name) else { continue };
            let answer = solve(entry).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(format!("{:x}", Sha256::digest(winners(&answer))), row[6], "{name}");
            solved += 1;
        }
    }
    assert_eq!(solved, rows.len());
}

const PLAIN: &str = "parity 3;\n0 2 0 1,2;\n1 3 1 0;\n2 1 1 0;\n3 5 0 3;\n";

#[test]
fn files_as_tools_write_them() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(PLAIN.as_bytes()).and(bzip2.write_all(PLAIN.as_bytes())).unwrap();
    let gzip = gzip.finish().unwrap();
    let bzip2 = bzip2.finish().unwrap();
    fails(solve(&gzip[..gzip.len() - 6]), "cannot read game.pg");
    let huge = "9".repeat(40);
    let texts = [
        PLAIN.replace("parity 3", "parity 4"),
        PLAIN.replace("parity 3;", "\u{feff}PARITY 3 ;\n\nstart 2; // where\n# more").replace('\n', "\r\n"),
        PLAIN.replace("parity 3;", "").replace('\n', " ").replace(',', " , "),
        PLAIN.replace("1,2;", "1,\n  2 \"a;b \\\"; 7 é\" ;").replace("3 1 0;", "3 1 0 \"\\\";"),
        "parity 3;\n3 5 0 3;\n2 1 1 0;\n0 2 0 1,2;\n1 3 1 0;".into(),
        "parity 4;\n5000000000000 5 0 5000000000000;\n70 1 1 5;\n5 2 0 60,70;\n60 3 1 5;".into(),
        format!("0 4294967296 0 1,2;\n1 {huge} 1 0;\n2 0000000000000000000000001 1 0;\n3 1{huge} 0 3;"),
    ];
    let utf16 = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([gzip, bzip2, utf16]) {
        let answer =
            solve(&bytes[..]).unwrap_or_else(|error| panic!("{}: {error}", String::from_utf8_lossy(&bytes)));
        assert_eq!(winners(&answer), "0001", "{}", String::from_utf8_lossy(&bytes));
    }
    let sparse = solve("start 9;\n9 1 1 4;\n4 0 0 9;".as_bytes()).unwrap();
    assert_eq!(sparse.solution().unwrap(), "paritysol 9;\n4 1;\n9 1 4;\n");
    assert_eq!(sparse.start().unwrap().position(), "9");
}

#[test]
fn mistakes_name_their_lines() {
    for (old, new, reason) in [
        ("2 1 1 0;", "\n1 1 1 0;", "line 5: the id 1 is repeated; it was first used on line 3"),
        ("2 1 1 0;", "2 1 1 7;", "line 4: the successor 7 of vertex 2 is not defined"),
        ("3 5 0 3;", "9 5 0 3;", "line 5: the successor 3 of vertex 9 is not defined"),
        ("1 3 1", "1 3 2", "line 3: the owner is 0 or 1, not 2"),
        ("1 3 1", "1 -3 1", "line 3: expected a priority, 0 or more, found `-3`"),
        ("1,2;", "1,2", "line 2: the line does not end in `;`"),
        ("1,2;", "1 2;", "line 2: expected `,`, a label or `;`, found `2;`"),
        ("1,2;", "1,;", "line 2: expected a successor"),
        ("1,2;", "1,2 \"open;", "line 2: the label does not end"),
        ("0 3;\n", "0 3", "line 5: the line does not end in `;`"),
        ("parity 3", "parity 2", "line 1: the header says 2"),
        ("parity 3;", "start 8;", "the start 8 is no vertex"),
        ("parity 3;", "parity 3; parity 3;", "a second `parity`"),
        ("parity", "paritysol", "a solution, not a game"),
        ("3 5", "1234567890123456789 5", "more than 18 digits"),
    ] {
        fails(solve(PLAIN.replacen(old, new, 1).as_bytes()), reason);
    }
    fails(solve("parity 0;".as_bytes()), "holds no vertex");
}

/// Shapes on which taking off one priority, or one region, at a time is quadratic. `next` gives the successors.
#[test]
fn many_priorities_and_long_chains() {
    let count = 40_000;
    let shapes: [&dyn Fn(usize) -> [usize; 2]; 4] = [
        &|v| [(v + 1) % count; 2],
        &|v| [v ^ 1, (v + 2).min(count - 1)],
        &|v| [v.saturating_sub(1), (v + 1).min(count - 1)],
        &|v| [(v * 7919 + 1) % count, (v * v + 3) % count],
    ];
    for (next, owners) in shapes.into_iter().cartesian_product([1, 2, 3]) {
        let text = (0..count)
            .map(|v| format!("{v} {v} {} {};\n", v % owners % 2, next(v).iter().join(",")))
            .join("");
        assert_eq!(solve(text.as_bytes()).unwrap().proof().unwrap().report().steps(), count as u64);
    }
}

#[test]
fn limits_give_no_verdict() {
    let text = parity_game(&mut Rng::with_seed(6), 20_000).2;
    for (settings, limit) in [
        (Settings::new().memory(100_000), Limit::Memory),
        (Settings::new().timeout(Duration::ZERO), Limit::Time),
    ] {
        let read = Arena::read(text.as_bytes(), "game.pg", &settings).map(drop);
        for result in [read, super::question(&text).run(&settings).map(drop)] {
            assert!(matches!(result, Err(Error::Unknown(reached)) if reached == limit));
        }
    }
}
