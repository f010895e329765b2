//! A limit ends a check as unknown, wherever the check then is.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use bouton_check::{Checker, Error, Limit, check};

fn head(position: &str, definitions: &str) -> String {
    format!(
        "bouton-proof 1\nposition {position}\nplay normal\nclaim left starts, left wins\n{definitions}\nsteps\n"
    )
}

/// A few hundred bytes, whose one step takes gigabytes.
fn costly_sum() -> String {
    let switches: Vec<String> = (0..24).map(|power| format!("{{{0}|-{0}}}", 1 << power)).collect();
    head(&switches.join(" + "), "lemmas values") + "1 prove values\nend"
}

#[track_caller]
fn reaches(checker: &Checker, proof: impl Read, limit: Limit) {
    let checked = checker.check(proof);
    assert!(matches!(checked, Err(Error::Unknown(found)) if found == limit), "{checked:?}");
}

fn stopping_after(questions: usize) -> Checker {
    let asked = AtomicUsize::new(0);
    Checker::new().stop(move || asked.fetch_add(1, Relaxed) >= questions)
}

/// The same bytes for ever.
struct Repeated(&'static [u8], usize);

impl Read for Repeated {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for byte in buffer.iter_mut() {
            *byte = self.0[self.1 % self.0.len()];
            self.1 += 1;
        }
        Ok(buffer.len())
    }
}

#[test]
fn limits_hold_inside_a_step() {
    reaches(&Checker::new().memory(2 << 20), costly_sum().as_bytes(), Limit::Memory);
    reaches(&Checker::new().timeout(Duration::from_millis(50)), costly_sum().as_bytes(), Limit::Time);
    reaches(&stopping_after(20), costly_sum().as_bytes(), Limit::Stopped);

    // A heap from which not every number may be taken is checked by all its moves.
    let values = format!("1 sequence +octal#1 0 0 20000 {}\nend", "0 ".repeat(20_000));
    let slow = head("octal 0.4", &format!("ruleset octal 0.{}4\nlemmas sparse-space", "0".repeat(19_000)));
    let slow = slow.replace("position octal 0.4", "position 0") + &values;
    reaches(&stopping_after(50), slow.as_bytes(), Limit::Stopped);

    // No move leaves this state, and each of them is tried.
    let position = format!("game-graph @g{}", " a".repeat(1000));
    let tried = head(&position, "ruleset game-graph @g a:0") + "1 prove leave 0 0 part\nend";
    reaches(&stopping_after(50), tried.as_bytes(), Limit::Stopped);
}

#[test]
fn a_few_words_are_paid_for_before_they_are_expanded() {
    let small = Checker::new().memory(1 << 20);
    reaches(&small, (head("bridgit 1000", "ruleset bridgit 1000") + "end").as_bytes(), Limit::Memory);
    let options = head("kayles 30000", "ruleset kayles") + "1 second 1 +kayles#1 1 30000 replies 0\nend";
    reaches(&small, options.as_bytes(), Limit::Memory);
}

#[test]
fn limits_hold_while_reading() {
    let steps = head("kayles 1", "ruleset kayles");
    let many = "999999999999";
    for (opening, filler) in [
        ("bouton-proof 1\nposition ".to_string(), &b"x"[..]),
        ("bouton-proof 1\nposition 0\nplay normal\n".into(), b"claim value 0\n"),
        (format!("{steps}1 prove "), b"strike "),
        (format!("{steps}1 prove invariant {many} "), b"1 "),
        (format!("{steps}1 first 1 +kayles#1 {many} "), b"1 "),
        (format!("{steps}1 atom 0 2 braces {many} "), b"1 "),
        (head("hex 1x1", "ruleset hex") + "1 secures +hex x ", b"turn "),
        (head("0", "endless draw") + &format!("1 loses {many} "), b"1 "),
        (head("parity 1", "endless parity") + &format!("1 left 0 {many} "), b"0 "),
        (format!("\0{steps}"), b"\x06\x00\x08\x00"),
    ] {
        reaches(
            &Checker::new().memory(1 << 18),
            opening.as_bytes().chain(Repeated(filler, 0)),
            Limit::Memory,
        );
    }
    reaches(&stopping_after(5), Repeated(b"\n", 0), Limit::Stopped);
}

#[test]
fn a_limit_on_one_thread_is_no_rejection_on_another() {
    let steps = head("0", "");
    let proof = format!("\0{steps}");
    for threads in [2, 5] {
        let endless = proof.as_bytes().chain(Repeated(b"\x06\x00\x08\x00", 0));
        reaches(&Checker::new().threads(threads).memory(8 << 20), endless, Limit::Memory);
    }
}

#[test]
fn a_limit_in_a_part_is_not_passed_over() {
    let heaps = format!("nim{}", (0..9000).map(|heap| format!(" {heap}")).collect::<String>());
    let part = (head(&format!("{heaps} 1"), "lemmas nim-sum") + "1 prove nim\nend").into_bytes();
    let top = head("1", "") + "1 prove part\nend";
    let checked =
        Checker::new().memory(1 << 18).check_with_parts(top.as_bytes(), &[check(&part[..]).unwrap()]);
    assert!(matches!(checked, Err(Error::Unknown(Limit::Memory))), "{checked:?}");
}

#[test]
fn a_text_proof_in_utf_16() {
    let text = include_str!("golden/format-1/clobber.txt");
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    for proof in [little, big] {
        assert_eq!(check(&proof[..]).unwrap().to_string(), check(text.as_bytes()).unwrap().to_string());
        let mut shown = Vec::new();
        bouton_check::show(&proof[..], &mut shown).unwrap();
        assert_eq!(shown, text.as_bytes());
    }
}

/// Each of these proofs is under 50 kB, and its moves' names take 10 MB.
#[test]
fn the_names_of_moves_are_paid_for() {
    let long = "a".repeat(10_000);
    let more_claims = |claim: &str| format!("claim {claim}\n").repeat(999);
    let graph = |list: &str| format!("ruleset game-graph @g {long}:0 {list}");

    let many_parts = graph(&format!("b:{}\nlemmas mirror", ["1"; 1000].join("+")));
    let one_move = head("game-graph @g b", &many_parts) + "1 prove move 0 0 mirror\nend";

    let lost = "1 first 1 +game-graph#1 1 1 move 0 0 mirror";
    let many_options = graph(&format!("b:{}\nlemmas mirror", ["1+1"; 500].join(",")));
    let many_moves = head("game-graph @g b", &many_options).replace("left wins", "winning moves none")
        + &format!("{lost}\n2 prove replies 500 {}\nend", "wins mirror ".repeat(500));

    let steps: String = (1..=1000).map(|step| format!("{step} prove move 0 0 mirror\n")).collect();
    let definitions = more_claims("left starts, left wins") + &graph("b:1+1\nlemmas mirror");
    let many_claims = head("game-graph @g b", &definitions) + &steps + "end";

    let rows: String = (1..=1000).map(|step| format!("{step} wins 0 1001\n")).collect();
    let definitions =
        more_claims("left starts, left wins") + &format!("endless draw\nat s left -> {long}\nat {long}");
    let arena = head("arena", &definitions).replace("starts,", "starts at s,") + &rows + "1001 loses 0\nend";

    for proof in [one_move, many_moves, many_claims, arena] {
        reaches(&Checker::new().memory(4 << 20), proof.as_bytes(), Limit::Memory);
    }
}

/// Each of these heads takes over 2 MB, and less than that at eight bytes for each of its own.
#[test]
fn the_short_words_of_a_head_are_paid_for() {
    let list = |item: fn(u32) -> String, joint| (0..20_000).map(item).collect::<Vec<_>>().join(joint);
    for line in [
        format!("ruleset game-graph @g {}", list(|number| format!("a{number}:"), " ")),
        format!("ruleset geography @g {}", list(|number| number.to_string(), ",")),
        format!("ruleset green-hackenbush @g {}", list(|number| format!("0-{number}"), ",")),
        format!("claim left starts, winning moves{}", " a".repeat(50_000)),
        format!("endless {}\nat a", "!".repeat(150_000)),
    ] {
        reaches(&Checker::new().memory(2 << 20), (head("arena", &line) + "end").as_bytes(), Limit::Memory);
    }
}

#[test]
fn limits_hold_between_the_terms_of_a_sum() {
    let position = ["node-kayles #"; 10_000].join(" + ");
    let questions = |steps: &str, more: &str, play: &str| {
        let proof = head(&position, &format!("ruleset node-kayles{more}")).replace("normal", play) + steps;
        let asked = Arc::new(AtomicUsize::new(0));
        let counter = asked.clone();
        let checker = Checker::new().stop(move || counter.fetch_add(1, Relaxed) == usize::MAX);
        let _ = checker.check(proof.as_bytes());
        asked.load(Relaxed)
    };
    for (steps, more, play) in [
        ("1 prove stuck\nend", "", "misere"),
        ("1 prove mirror\nend", "\nlemmas mirror", "normal"),
        ("1 stuck\nend", "\nendless draw", "misere"),
    ] {
        assert!(questions(steps, more, play) > questions("end", more, play) + 10, "{steps}");
    }
}

#[test]
fn the_regions_of_a_sum_are_paid_for() {
    let position = vec!["@a 1x128"; 1000].join(" + ");
    let proof = head(&position, "ruleset @a\nrules left . -> #\nlemmas nim-sum") + "1 prove nim\nend";
    reaches(&Checker::new().memory(4 << 20), proof.as_bytes(), Limit::Memory);
}

#[test]
fn each_look_at_large_patterns_is_work() {
    let ruleset = "ruleset @g 1x64\nrules both .(.) -> x(x)";
    let chains = "move 0 0 ";
    let proof = head("@g 1x64", ruleset) + &format!("1 prove {chains} part\nend");
    let asked = Arc::new(AtomicUsize::new(0));
    let count = |proof: &str| {
        let counter = asked.clone();
        let checker = Checker::new().stop(move || counter.fetch_add(1, Relaxed) == usize::MAX);
        assert!(matches!(checker.check(proof.as_bytes()), Err(Error::Rejected(_))));
        asked.swap(0, Relaxed)
    };
    assert!(count(&proof) > count(&proof.replace(chains, "")));
}
