//! Mutated proofs, positions and rules files: nothing panics, and no false claim is accepted.

use bouton::{Error, Player, Position, ProofFormat, Settings, Solve};
use fastrand::Rng;
use proptest::prelude::*;

use crate::support::generate;
use crate::support::{position, seeded};

const WORDS: &[&str] = &[
    "left",
    "right",
    "misere",
    "normal",
    "first",
    "second",
    "by",
    "last",
    "move",
    "replies",
    "values",
    "mean",
    "nim",
    "packing",
    "cut",
    "stuck",
    "remote",
    "shrink",
    "mirror",
    "strike",
    "atom",
    "braces",
    "value",
    "negates",
    "0",
    "1",
    "2",
    "127",
    "128",
    "65537",
    "4294967296",
    "18446744073709551615",
    "1x128",
    "128x1",
    "+",
    "-",
    "->",
    "{",
    "}",
    "|",
    ",",
    "*",
    "^",
    "/",
    "//",
    "#",
    ".",
    "x",
    "o",
    "@",
    "é",
    "\n",
    " ",
    "\0",
    "both",
    "any-direction",
    "domineering",
];

/// Changes a byte, a word or a line, a few times.
fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..=bytes.len());
        let around = |stop: fn(&u8) -> bool| {
            bytes[..at].iter().rposition(stop).map_or(0, |index| index + 1)
                ..bytes[at..].iter().position(stop).map_or(bytes.len(), |index| at + index)
        };
        let (byte, word, line) =
            (at..bytes.len().min(at + 1), around(u8::is_ascii_whitespace), around(|&byte| byte == b'\n'));
        let token = WORDS[rng.usize(..WORDS.len())].as_bytes().to_vec();
        let (range, new) = match rng.u8(..8) {
            0 => (byte, vec![rng.u8(..)]),
            1 => (byte.clone(), bytes[byte].iter().map(|old| old ^ 1 << rng.u8(..8)).collect()),
            2 => (byte, vec![original[rng.usize(..original.len())]]),
            3 => (byte, Vec::new()),
            4 => (at..at, token),
            5 | 6 => (word, token),
            _ => (line, Vec::new()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// If the checker accepts a proof about built-in games, the solver must agree with each claim.
fn accepts_only_truth(proof: &[u8]) {
    let _ = bouton::show(proof, std::io::sink());
    let Ok(report) = bouton::check(proof) else { return };
    let Ok(position) = report.position().parse::<Position>() else { return };
    let answer =
        Solve::new(&position).misere(report.play() == "misere").run(&Settings::new().proof(None)).unwrap();
    for starter in [Player::Left, Player::Right] {
        let false_claim = format!(
            "{starter} starts, {} wins",
            answer.verdict(starter).unwrap().winner().unwrap().opponent()
        );
        assert!(!report.claims().contains(&false_claim), "{}", String::from_utf8_lossy(proof));
    }
}

fn proof_of(text: &str, misere: bool, all_moves: bool, format: ProofFormat) -> Vec<u8> {
    let answer = Solve::new(&position(text))
        .misere(misere)
        .all_moves(all_moves)
        .run(&Settings::new().proof(Some(format)));
    answer.unwrap().proof().unwrap().bytes().to_vec()
}

fn sample() -> impl Strategy<Value = String> {
    let larger = generate::built_in("domineering", 25, "........#");
    prop_oneof![generate::any_board(10), generate::mixed_sum(), generate::nim(3, 200), larger]
        .prop_map(|sample| sample.0)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn mutated_proofs(text in sample(), misere: bool, all_moves: bool, binary: bool, seed: u64) {
        let format = if binary { ProofFormat::Binary } else { ProofFormat::Text };
        let (proof, mut rng) = (proof_of(&text, misere && text.len() < 30, all_moves, format), Rng::with_seed(seed));
        (0..100).for_each(|_| accepts_only_truth(&mutate(&proof, &mut rng)));
    }

    /// The steps of one proof under the head of another question.
    #[test]
    fn changed_heads(text in sample(), seed: u64) {
        let (proof, mut rng) = (String::from_utf8(proof_of(&text, false, false, ProofFormat::Text)).unwrap(), Rng::with_seed(seed));
        let stated = proof.lines().nth(1).unwrap();
        for _ in 0..40 {
            let cell = rng.usize(..stated.len());
            let changed = format!("{}{}{}", &stated[..cell], rng.choice(['.', '#', 'x', 'o', 'T', 'F', '1', '2', '3']).unwrap(), &stated[cell + 1..]);
            accepts_only_truth(proof.replacen(stated, &changed, 1).as_bytes());
        }
        accepts_only_truth(proof.replacen("play normal", "play misere", 1).as_bytes());
        for claim in proof.lines().filter(|line| line.starts_with("claim")) {
            let (starter, winner) = claim.split_once(',').unwrap();
            let swap = |text: &str| if text.contains("left") { text.replace("left", "right") } else { text.replace("right", "left") };
            let other_winner = proof.replacen(claim, &format!("{starter},{}", swap(winner)), 1);
            prop_assert!(bouton::check(other_winner.as_bytes()).is_err());
            accepts_only_truth(proof.replacen(claim, &format!("{},{winner}", swap(starter)), 1).as_bytes());
        }
    }

    #[test]
    fn mutated_positions_and_rules(text in sample(), (rules, _) in generate::rules_file(), seed: u64) {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(seed));
        let path = folder.path().join("fuzz.rules");
        for round in 0..60 {
            std::fs::write(&path, mutate(rules.as_bytes(), &mut rng)).unwrap();
            let text = match round % 3 {
                0 => format!("@{} ../.#", path.display()),
                _ => String::from_utf8_lossy(&mutate(text.as_bytes(), &mut rng)).into(),
            };
            let settings = Settings::new().memory(1 << 20);
            match text.parse().and_then(|position| Solve::new(&position).run(&settings)) {
                Err(Error::Rejected(why)) => panic!("{text}: {why}"),
                Err(error) => prop_assert!((1..2000).contains(&error.to_string().len())),
                Ok(answer) => prop_assert!(answer.proof().is_some()),
            }
        }
    }
}
