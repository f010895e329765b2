//! Damages the bytes of proofs, positions and rules files. Nothing may panic, and no false claim may be accepted.

use std::time::Duration;

use bouton::{Error, Settings, Solve};
use fastrand::Rng;

use super::corpus::{PROOFS, RULES};
use super::effort;
use super::trial::Trial;
use crate::support::table;

/// The words of heads, positions and rules files, and numbers at the edges of their ranges.
const OTHER_WORDS: &str = "bouton-proof position play normal misere claim starts, winning moves none of from draw \
    ruleset rules map negates flip-rows flip-columns weights lemmas endless at muller inf( fin( steps form +form -form \
    arena parity outside between with without both any-direction diagonal eight-directions mirrored ends or drawing {xo+} (.) name :blue :red :gone \
    0 1 2 127 128 129 255 256 65535 65536 65537 4294967295 4294967296 18446744073709551615 18446744073709551616 \
    1x1 1x128 128x1 + - -> { } ( ) | & ! , : * ^ v / // # #1 #2 . _ x o @ é \u{202e} \u{feff} \0";

fn dictionary() -> Vec<Vec<u8>> {
    let games = bouton::catalogue::GAMES.iter().map(|game| game.name);
    let words =
        games.chain(bouton_check::keywords()).chain(bouton_check::lemmas()).chain(OTHER_WORDS.split(' '));
    let mut dictionary: Vec<Vec<u8>> =
        words.chain([" ", "\n", "\r", "\t", "\u{a0}"]).map(Vec::from).collect();
    // Long numbers in the binary form.
    dictionary.extend([1, 2, 4, 8, 9].map(|length| [vec![0xff; length], vec![0x7f]].concat()));
    dictionary
}

/// Changes a byte, a word or a line, once or twice. In the binary form each keyword is a byte below 128.
fn mutate(original: &[u8], donor: &[u8], dictionary: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..3) {
        // The head of a binary proof may be far longer than its steps.
        let start = if random.bool() { 0 } else { random.usize(..=bytes.len()) };
        let at = random.usize(start..=bytes.len());
        let around = |stop: fn(&u8) -> bool| {
            let start = bytes[..at].iter().rposition(stop).map_or(0, |index| index + 1);
            let end = bytes[at..].iter().position(stop).map_or(bytes.len(), |index| at + index);
            start..end
        };
        let byte = at..bytes.len().min(at + 1);
        let word = around(u8::is_ascii_whitespace);
        let line = around(|&byte| byte == b'\n');
        let token = random.choice(dictionary).unwrap().clone();
        let borrowed = &donor[random.usize(..donor.len())..];
        let (range, new) = match random.u8(..13) {
            0 => (byte, vec![random.u8(..)]),
            1 => (byte, vec![random.u8(..128)]),
            2 => (byte.clone(), bytes[byte].iter().map(|old| old ^ 1 << random.u8(..8)).collect()),
            3 => (byte, vec![*random.choice(original).unwrap()]),
            4 => (byte, Vec::new()),
            5 => (at..at, vec![random.u8(..128)]),
            6 => (at..at, token),
            7 | 8 => (word, token),
            9 => (line, Vec::new()),
            10 => (line.start..line.start, [&bytes[line], b"\n"].concat()),
            11 => (word, borrowed[..random.usize(..=borrowed.len().min(12))].to_vec()),
            _ => (at..bytes.len(), borrowed.to_vec()),
        };
        bytes.splice(range, new);
    }
    bytes
}

#[test]
fn damaged_proofs() {
    let mut trial = Trial::new("fuzzed");
    let mut random = effort::random();
    let dictionary = dictionary();
    for _ in effort::rounds(100) {
        for proof in PROOFS.iter() {
            let damaged = mutate(proof, random.choice(PROOFS.iter()).unwrap(), &dictionary, &mut random);
            let is_shown = bouton::show(&damaged[..], std::io::sink()).is_ok();
            let is_accepted = trial.submit(&damaged);
            assert!(is_shown || !is_accepted);
        }
    }
    trial.close();
}

/// The text is refused with a short message, or has an answer that the checker accepts.
fn solve(text: &str) -> bool {
    let settings = Settings::new().memory(1 << 20).timeout(Duration::from_secs(1));
    let answer = text.parse().and_then(|position| Solve::new(&position).run(&settings));
    match &answer {
        Err(Error::Rejected(why)) => panic!("{text}: {why}"),
        Err(error) => assert!((1..2000).contains(&error.to_string().len()), "{text}"),
        Ok(answer) => assert!(answer.proof().is_some(), "{text}"),
    }
    answer.is_ok()
}

#[test]
fn damaged_positions_and_rules() {
    let mut random = effort::random();
    let dictionary = dictionary();
    let positions = [table::built_in(), table::sums(&mut random)].concat();
    let texts: Vec<String> = positions.iter().map(ToString::to_string).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged.rules");
    let mut solved = 0;
    for _ in effort::rounds(30) {
        for text in &texts {
            let donor = random.choice(&texts).unwrap();
            let damaged = mutate(text.as_bytes(), donor.as_bytes(), &dictionary, &mut random);
            // With an `@` it could name a file that is not the test's.
            solved += usize::from(solve(&String::from_utf8_lossy(&damaged).replace('@', "")));
        }
        for (rules, board) in [RULES.repeat(10), table::PATTERN_RULES.repeat(3)].concat() {
            std::fs::write(&path, mutate(rules.as_bytes(), RULES[0].0.as_bytes(), &dictionary, &mut random))
                .unwrap();
            solved += usize::from(solve(&format!("@{} {board}", path.display())));
        }
    }
    assert!(solved > 200, "{solved}");
}
