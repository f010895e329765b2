//! A report identifies its game: the digest, and the comparison with a file.

use bouton_check::{Checker, Error, check};

const DOMINEERING: &str = "rules left ./. -> #/#, right .. -> ##";

/// A proof that Left, who starts and has no move, loses.
fn stuck(position: &str, definitions: &str) -> String {
    let head = format!("bouton-proof 1\nposition {position}\nplay normal\nclaim left starts, right wins");
    format!("{head}\n{definitions}\nsteps\n1 prove replies 0\nend")
}

fn digest(proof: &str) -> String {
    check(proof.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{proof}")).digest()
}

fn about(game: &str, proof: &str) -> bool {
    match Checker::new().game(game).check(proof.as_bytes()) {
        Ok(_) => true,
        Err(Error::Rejected(why)) if why.contains("another game") => false,
        Err(error) => panic!("{error}\n{game}\n{proof}"),
    }
}

fn arena(condition: &str, lines: &str) -> String {
    let head = "bouton-proof 1\nposition arena\nplay normal\nclaim left starts at end, right wins";
    format!("{head}\nendless {condition}\n{lines}\nsteps\n1 loses 0\nend")
}

fn parity(steps: &str) -> String {
    let head =
        "bouton-proof 1\nposition parity 2\nplay normal\nclaim left wins 2 of 2 vertices\nendless parity";
    format!("{head}\nsteps\n{steps}\nend")
}

/// Each list holds spellings of one game.
fn games() -> Vec<Vec<String>> {
    let domineering = format!("ruleset domineering\n{DOMINEERING}");
    let graph = |game: &str, text: &str, rest: &str| {
        stuck(format!("{game} @t {rest}").trim(), &format!("ruleset {game} @t {text}"))
    };
    let cells = |text: &str| stuck(text, &format!("ruleset {text}"));
    vec![
        vec![
            stuck("domineering 1x2", &domineering),
            stuck(
                "domineering ../",
                &format!("{domineering}\nweights 1,0,0\nmap . flip-rows\nruleset kayles"),
            ),
            stuck("@mine ..", "ruleset @mine\nrules right .. -> ##, left ./. -> _/_"),
        ],
        vec![stuck("domineering 1x3", &domineering)],
        vec![stuck("- domineering 2x1", &domineering)],
        vec![stuck("@mine ..", "ruleset @mine\nrules right .. -> #.")],
        vec![stuck("0", ""), stuck("nim 0", "")],
        vec![stuck("{|0,1}", ""), stuck("{|0,2/2}", ""), stuck("- {0,-1|}", "")],
        vec![stuck("{|1,0}", "")],
        vec![stuck("{|0}", "")],
        vec![stuck("kayles 0", "ruleset kayles"), stuck("octal 0.770 0", "ruleset octal 0.770")],
        vec![stuck("octal 0.7 0", "ruleset octal 0.7")],
        vec![stuck("grundy 0", "ruleset grundy")],
        vec![stuck("octal 4.0 0", "ruleset octal 4.0")],
        vec![
            graph("geography", "a-b,b-c,z", "from z"),
            graph("geography", "z,c-b,b-a", "from z"),
            stuck("geography a-b,b-c,z from z", "ruleset geography a-b,b-c,z"),
        ],
        vec![graph("geography", "a-b,a-c,z", "from z")],
        vec![graph("geography", "a->b,b-c,z", "from z")],
        vec![graph("geography", "a-b,b-c,z", "from z without a")],
        vec![graph("game-graph", "p: q:1 r:1,2", "p"), graph("game-graph", "p: q:1|1 r:2,1", "p")],
        vec![graph("game-graph", "p: q:1 r:2", "p")],
        vec![
            graph("green-hackenbush", "0-1,1-2", "without 1"),
            graph("green-hackenbush", "1-0,2-1", "without 1"),
        ],
        vec![graph("green-hackenbush", "2-1,0-1", "without 2")],
        vec![graph("green-hackenbush", "0-1,1-1", "without 1")],
        vec![cells("snort a-b,a:red"), cells("snort b-a,a:red")],
        vec![cells("snort a-b,b:red")],
        vec![cells("hackenbush 0-1:red,1-2:red"), cells("hackenbush 2-1:red,1-0:red")],
        vec![
            arena("inf(a) | fin(b)", "at end\nat a left -> a,b\nat b"),
            arena("!inf(b)|(inf(a))", "at b\nat a left -> b,a\nat end"),
        ],
        vec![arena("inf(b) | fin(a)", "at end\nat a left -> a,b\nat b")],
        vec![arena("inf(a) | fin(b)", "at end\nat a right -> a,b\nat b")],
        vec![
            parity("1 left 2 2 0 1 wins 0\n2 right 0 1 0 loses"),
            parity("1 left 2 3 1 0 1 wins 0\n2 right 0 1 0 loses"),
        ],
        vec![parity("1 left 2 1 0 wins 0\n2 right 0 1 0 loses")],
        vec![parity("1 left 4 2 0 1 wins 0\n2 right 0 1 0 loses")],
    ]
}

#[test]
fn proofs_share_a_digest_exactly_if_they_share_a_game() {
    let proofs: Vec<(usize, String)> = games()
        .into_iter()
        .enumerate()
        .flat_map(|(game, all)| all.into_iter().map(move |proof| (game, proof)))
        .collect();
    for (game, proof) in &proofs {
        for (other_game, other) in &proofs {
            assert_eq!(digest(proof) == digest(other), game == other_game, "{proof}\n{other}");
            assert_eq!(about(other, proof), game == other_game, "{proof}\n{other}");
        }
    }
}

/// Users keep digests, so the description of a game must never change.
#[test]
fn digests_stay_as_they_are() {
    let all: String = games().iter().map(|spellings| digest(&spellings[0])[..2].to_string()).collect();
    assert_eq!(all, "18b7c98455661092bb220c40828337cd61d64f531086913b527d4c567ced");
    let report = check(stuck("0", "").as_bytes()).unwrap();
    assert!(report.to_string().contains(&format!("\ndigest    {}\n", report.digest())));
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(json["digest"], report.digest());
}

#[test]
fn a_file_with_a_position() {
    let board = stuck("domineering 1x2", &format!("ruleset domineering\n{DOMINEERING}"));
    assert!(about("\u{feff}// mine\r\ndomineering  ..\r\n", &board));
    assert!(about(&format!("@r 1x2\nruleset @r\n{DOMINEERING}"), &board));
    assert!(!about("cram ..", &board));
    assert!(!about("domineering ..\nplay misere", &board));
    let misere = stuck("0", "")
        .replace("normal", "misere")
        .replace("right wins", "left wins")
        .replace("replies 0", "stuck");
    assert!(about("0\nplay misere", &misere) && !about("0", &misere));

    let sum = stuck("geography @t from z + kayles 0", "ruleset kayles\nruleset geography @t a-b,z");
    assert!(about("geography z,b-a from z + octal 0.77 0", &sum));
    assert!(!about("geography z,b-a from a + octal 0.77 0", &sum));
    let link = include_str!("golden/format-1/link-grid.txt");
    assert!(about(link.lines().nth(1).unwrap().strip_prefix("position ").unwrap(), link));
    for bad in ["", "chess e4", "left a b", "0 1 2 0;", "0 1 0 7;"] {
        assert!(matches!(Checker::new().game(bad).check(board.as_bytes()), Err(Error::Io(_))), "{bad}");
    }
}

#[test]
fn a_file_with_an_arena() {
    let proof = arena("inf(a)", "at end\nat a left -> a,b right -> b\nat b");
    assert!(about("position end\nLEFT a -> a // a loop\nboth a->b\n", &proof));
    assert!(!about("position end\nboth a -> a, b\n", &proof));
    assert!(!about("position end\n", &stuck("0", "")));
}

#[test]
fn a_file_with_a_parity_game() {
    let proof = parity("1 left 2 2 0 1 wins 0\n2 skip 5 right 1 1 0 loses");
    let game = "parity 99;\n# a comment\n6 1 1 0 \"b; c\";\n0 2 0 6, 0;\n";
    assert!(about(game, &proof) && about(&game.replace('\n', "\r"), &proof));
    assert!(Checker::new().game(*b"0 2 0 0,6 \"caf\xe9\"; 6 1 1 0;").check(proof.as_bytes()).is_ok());
    assert!(about("0 90000000000 0 0,6; 6 1073741825 1 0;", &proof));
    for other in ["0 2 0 0,6; 6 0 1 0;", "0 2 0 0; 6 1 1 0;", "0 2 0 0,6; 6 1 0 0;", "0 2 0 0,1; 1 1 1 0;"] {
        assert!(!about(other, &proof), "{other}");
    }

    let solve = |solution: &str| {
        Checker::new().game(game).check(solution.as_bytes()).map_err(|error| error.to_string())
    };
    assert_eq!(solve("paritysol 6;\n0 0 6;\n6 0;").unwrap().digest(), digest(&proof));
    for (solution, reason) in
        [("0 0 0;", "leaves out vertex 6"), ("0 0; 6 0;", "no legal move"), ("0 0 6; 6 1 0;", "no trap")]
    {
        assert!(solve(solution).unwrap_err().contains(reason), "{solution}");
    }
}

#[test]
fn a_file_with_parts_is_about_its_last_proof() {
    let last = stuck("-1", "");
    for part in [stuck("0", ""), arena("draw", "at end"), parity("1 left 2 1 0 wins 0\n2 right 1 1 0 loses")]
    {
        let file = format!("{}next\n{last}", part.strip_suffix("end").unwrap());
        assert!(about(&file, &last) && about(&file, &file), "{part}");
        assert!(!about(&file, &part), "{part}");
    }
}

#[test]
fn no_line_of_a_file_is_passed_over() {
    let zero = stuck("0", "");
    assert!(about("// mine\r0 // nothing\r", &zero));
    assert!(!about("0 // nothing\rplay misere\r", &zero));
    for line in ["steps\n+ 1", "claim value 1", "endless left"] {
        let checked = Checker::new().game(format!("0\n{line}")).check(zero.as_bytes());
        assert!(matches!(checked, Err(Error::Io(_))), "{line}");
    }

    let lone = arena("draw", "at end");
    assert!(about("# mine\rposition end\r", &lone));
    assert!(!about("position end // no way out\rleft end -> end\r", &lone));

    let two = parity("1 left 2 1 0 wins 0\n2 right 1 1 0 loses");
    assert!(about("0 2 0 0; # a loop\r1 1 1 0;\r", &two));
    assert!(!about("0 2 0 0; 1 1 1 0; # one more\r2 1 1 0;\r", &two));
}

#[test]
fn names_that_are_not_utf_8_do_not_become_one() {
    let merged = arena("draw", "at end\nat caf\u{fffd}");
    for file in [&b"position end, caf\xe9, caf\xe8"[..], b"game-graph @g a\xe9\nruleset game-graph @g a\xe8:"]
    {
        let checked = Checker::new().game(file).check(merged.as_bytes());
        assert!(
            matches!(&checked, Err(Error::Io(why)) if why.to_string().contains("not UTF-8")),
            "{checked:?}"
        );
    }
    let commented = Checker::new().game(&b"position end // caf\xe9"[..]);
    assert!(commented.check(arena("draw", "at end").as_bytes()).is_ok());
}
