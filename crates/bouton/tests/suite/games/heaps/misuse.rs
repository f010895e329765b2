//! Proofs about heaps, each wrong in one way.

use bouton::{FindSequence, ProofFormat, Settings, check};

const LEMMAS: &str = "beatty fusion nim-sum periodicity sparse-space values wythoff-table";

fn proof_of(rule: &str, to: u64) -> String {
    let sequence =
        FindSequence::new(&rule.parse().unwrap(), to).run(&Settings::new().proof(Some(ProofFormat::Text)));
    String::from_utf8(sequence.unwrap().proof().unwrap().bytes().into()).unwrap()
}

#[track_caller]
fn rejected(proof: &str, reason: &str) {
    let verdict = check(proof.as_bytes()).map(drop).map_err(|error| error.to_string());
    assert!(verdict.as_ref().is_err_and(|why| why.contains(reason)), "{reason}: {verdict:?}");
}

fn forged(position: &str, ruleset: &str, steps: &str) -> String {
    format!(
        "bouton-proof 1\nposition {position}\nplay normal\nclaim left starts, left wins\nruleset {ruleset}\nlemmas {LEMMAS}\nsteps\n{steps}\nend"
    )
}

#[test]
fn any_one_value_changed() {
    for (rule, to, stride) in [
        ("kayles", 200, 1),
        ("subtraction 1,3,4", 50, 1),
        ("grundy", 120, 1),
        ("0.16", 1500, 97),
        ("0.104", 1500, 97),
    ] {
        let proof = proof_of(rule, to);
        let line = proof.lines().find(|line| line.starts_with("1 sequence")).unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        for (heap, value) in words[6..].iter().enumerate().rev().step_by(stride) {
            let value: u32 = value.parse().unwrap();
            // The table is cut off after the heap, so that no later one can give the fault away.
            for wrong in [value ^ 1, value ^ 2, value + 3, value ^ 16] {
                let cut =
                    format!("{} {} {} {wrong}", words[..5].join(" "), heap + 1, words[6..6 + heap].join(" "));
                rejected(&proof.replace(line, &cut), &format!("heap {heap} "));
            }
        }
    }
}

#[test]
fn another_period_or_start() {
    let proof = proof_of("kayles", 200);
    let both = |start, length| {
        proof
            .replace("period 12 from 71", &format!("period {length} from {start}"))
            .replace(" 0 71 12\n", &format!(" 0 {start} {length}\n"))
    };
    rejected(&proof.replace("12 from 71", "24 from 71"), "no step proves this period");
    rejected(&both(70, 12), "do not repeat");
    rejected(&both(71, 6), "do not repeat");
    rejected(&both(72, 12), "needs the values of 170 heaps");
    rejected(&both(71, 0), "does not fit");
    rejected(&proof.replace(" periodicity", ""), "does not name the lemma");
    rejected(&proof.replace("play normal", "play misere"), "fails under this convention");
    let steps = |steps: &str| {
        forged(
            "subtraction 1 1",
            "subtraction 1",
            &format!("1 sequence +subtraction#1 0 0 8 0 1 0 1 0 1 0 1\n{steps}"),
        )
    };
    rejected(&steps("2 period +subtraction#1 0 0 4"), "a shorter period");
    rejected(&steps("2 period +subtraction#1 0 1 2"), "starts earlier");
    rejected(&steps("2 atom 0\n3 nimber +subtraction#1 1 8 2 0"), "no step gives the value");
    rejected(&steps("2 atom 0\n3 nimber +subtraction#1 1 7 2 0"), "the nim value is 1");
    rejected(
        &steps("2 atom *\n3 nimber +subtraction#1 1 1 2 0\n4 atom *2\n5 prove swap 0 4 nim"),
        "another value",
    );
    rejected(&steps("2 atom *\n3 prove swap 1 2 nim"), "no such term");
    rejected(
        &forged("octal 0.4", "octal 0.4", "1 sequence +octal#1 0 0 3 0 0 0\n2 period +octal#1 0 0 1"),
        "needs the values of 5",
    );
}

#[test]
fn a_step_out_of_its_range() {
    let bush = "green-hackenbush 0-1,1-2";
    let wythoff = "wythoff 3 5";
    let cases = [
        ("kayles 5", "kayles", "1 sequence +kayles#1 0 1 1 0", "no odd mask"),
        ("kayles 5", "kayles", "1 sequence +kayles#1 0 0 1 65536", "passes 65535"),
        ("kayles 5", "kayles", "1 prove leave 0 1 2 nim", "move is illegal"),
        ("kayles 5", "kayles", "1 prove leave 0 3 1 1 1 nim", "move is illegal"),
        ("kayles 5", "kayles", "1 prove invariant 0", "no invariant"),
        ("kayles 999999", "kayles", "1 second 1 +kayles#1 1 999999 replies 0", "too many options"),
        ("grundy 4", "grundy", "1 prove leave 0 2 2 2 nim", "move is illegal"),
        ("octal 0.8 4", "octal 0.8", "", "no octal code"),
        ("subtraction 2,1 4", "subtraction 2,1", "", "rising order"),
        ("kayles 5", "kayles\nruleset kayles", "", "defined twice"),
        (wythoff, "wythoff", "1 prove invariant 0", "give the game to the opponent"),
        (wythoff, "wythoff", "1 prove leave 0 2 1 2 invariant 0", "move is illegal"),
        (wythoff, "wythoff", "1 prove leave 0 1 1 invariant 0", "two heaps"),
        (wythoff, "wythoff", "1 sequence +wythoff#1 2 1 1 0 0", "only heaps under a rule"),
        (wythoff, "wythoff", "1 atom 0\n2 nimber +wythoff#1 2 1 1 1 0", "one value for each pair"),
        (wythoff, "wythoff", "1 atom 0\n2 nimber +wythoff#1 2 1 1 1 4 0 1 1 0", "are not worth 0"),
        (wythoff, "wythoff", "1 atom 0\n2 nimber +wythoff#1 2 1 99999 1 0", "too large for a table"),
        ("wythoff 3 4 + nim 2", "wythoff", "1 prove invariant 0", "one general term"),
        (bush, bush, "1 atom *\n2 nimber +green-hackenbush#1 0 1 0", "the nim value is 2"),
        (bush, bush, "1 prove leave 0 2 1 2 nim", "move is illegal"),
        (bush, bush, "1 prove leave 0 1 3 nim", "not numbers of edges"),
        ("green-hackenbush 0-1,1-2 without 1", bush, "1 prove leave 0 2 1 2 nim", "move is illegal"),
        ("green-hackenbush 0-1:blue", "green-hackenbush 0-1:blue", "", "is no edge"),
    ];
    for (position, ruleset, steps, reason) in cases {
        rejected(&forged(position, ruleset, steps), reason);
    }
}
