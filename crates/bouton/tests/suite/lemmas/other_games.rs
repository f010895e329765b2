//! Proofs about the games that are no rewriting, each wrong in one way.

use bouton::{Player, ProofFormat, Settings, Solve, check};

use crate::brute::plain::Plain;
use crate::brute::{self, Game};
use crate::games::boards::mark;
use crate::support::position;

/// What the checker says of a proof that Left, who starts, wins or loses as `winner` says.
fn verdict(position: &str, winner: &str, ruleset: &str, steps: &str) -> Result<(), String> {
    let proof = format!(
        "bouton-proof 1\nposition {position}\nplay normal\nclaim left starts, {winner} wins\n\
         ruleset {ruleset}\nlemmas copycat cut mirror packing values\nsteps\n{steps}\nend"
    );
    check(proof.as_bytes()).map(drop).map_err(|error| error.to_string())
}

#[track_caller]
fn rejected(verdict: Result<(), String>, reason: &str) {
    assert!(verdict.as_ref().is_err_and(|why| why.contains(reason)), "{verdict:?}");
}

/// For each game, its head line, a position in which Left has one move, which wins, and one like it in which
/// the rules forbid that move.
const ONE_MOVE: [(&str, &str, &str); 7] = [
    ("amazons", "amazons x#/#.", "amazons x#."),
    ("konane", "konane xo.#", "konane xo#."),
    ("nogo", "nogo .x./#o#/#.#/#o#", "nogo x.o"),
    ("nogo", "nogo x../#x#", "nogo x."),
    ("snort", "snort x.", "snort o.x"),
    ("col a-b", "col a-b,a:red", "col a-b,a:blue"),
    ("hackenbush 0-1,1-2", "hackenbush 0-1:blue,1-2:red", "hackenbush 0-1:gone,1-2:blue"),
];

const MOVE_AND_WIN: &str = "1 second 0 replies 0\n2 prove move 0 0 by 1";

#[test]
fn an_illegal_move() {
    for (ruleset, legal, illegal) in ONE_MOVE {
        let plain = !legal.starts_with("nogo");
        assert!(!plain || verdict(legal, "left", ruleset, MOVE_AND_WIN).is_ok(), "{legal}");
        rejected(verdict(illegal, "left", ruleset, MOVE_AND_WIN), "the winner's move is illegal");
    }
}

#[test]
fn a_missing_reply() {
    for (ruleset, legal, illegal) in ONE_MOVE {
        assert_eq!(verdict(illegal, "right", ruleset, "1 prove replies 0"), Ok(()));
        rejected(verdict(legal, "right", ruleset, "1 prove replies 0"), "reply 1 has no answer");
    }
    // Konane's second jump is a move of its own.
    let one = "1 second 0 replies 0\n2 prove replies 1 move 0 0 by 1";
    rejected(verdict("konane xo.o.", "right", "konane", one), "reply");
}

fn text_proof(text: &str) -> String {
    let settings = Settings::new().proof(Some(ProofFormat::Text));
    let answer = Solve::new(&position(text)).first(Player::Left).run(&settings).unwrap();
    String::from_utf8(answer.proof().unwrap().bytes().into()).unwrap()
}

#[test]
fn a_changed_graph() {
    // In each pair Left, starting, wins the first and loses the second.
    for (game, won, lost) in [
        ("snort", "a-b,b-c,c-d", "a-b,b-a,c-d"),
        ("col", "a,b,c", "a-b,b-c,c-a"),
        ("hackenbush", "0-1,1-2", "0-1,0-2"),
    ] {
        assert!(text_proof(&format!("{game} {lost}")).contains("left starts, right wins"));
        let proof = text_proof(&format!("{game} {won}"));
        assert!(proof.contains("left starts, left wins") && proof.matches(won).count() == 2, "{proof}");
        rejected(
            check(proof.replacen(won, lost, 1).as_bytes()).map(drop).map_err(|e| e.to_string()),
            "the head defines no",
        );
        assert!(check(proof.replace(won, lost).as_bytes()).is_err(), "{game} {lost}");
    }
    // The name of a game on a graph must not hide the graph from the reader of the position.
    rejected(verdict("snort#1 ..", "left", "snort a-b", MOVE_AND_WIN), "the head defines no");
    rejected(verdict("hackenbush 1x1", "left", "hackenbush", MOVE_AND_WIN), "not played on");
}

#[test]
fn an_unsound_split() {
    // Each position is two halves that would cancel if they did not touch.
    for (ruleset, apart, touching) in [
        ("amazons", "amazons x.#o.", "amazons x.##/##.o"),
        ("konane", "konane xo.#.xo", "konane xo..xo"),
        ("nogo", "nogo ..xo..", "nogo ..x.o.."),
        ("snort", "snort l#r", "snort lr/"),
        ("col", "col .#.", "col ./."),
    ] {
        assert_eq!(verdict(apart, "right", ruleset, "1 prove mirror"), Ok(()));
        rejected(verdict(touching, "right", ruleset, "1 prove mirror"), "no mirror image");
    }
    assert_eq!(verdict("hackenbush 0-1,0-2", "right", "hackenbush 0-1,0-2", "1 prove mirror"), Ok(()));
    rejected(
        verdict("hackenbush 0-1,1-2", "right", "hackenbush 0-1,1-2", "1 prove mirror"),
        "no mirror image",
    );
    // The lemmas about patterns say nothing of these games.
    rejected(verdict("snort 1x2", "right", "snort", "1 prove cut 01 mirror"), "not given by rewrite rules");
    assert!(verdict("snort 1x2", "right", "snort", "1 prove packing").is_err());
    rejected(
        verdict("snort 1x2", "right", "snort\nmap .xolr negates", "1 prove mirror"),
        "cannot start with `map`",
    );
}

#[test]
fn rewrite_rules_under_the_name_of_a_game() {
    rejected(verdict("nogo .", "left", "nogo\nrules left . -> #", MOVE_AND_WIN), "cannot start with `rules`");
}

/// The checker's lemma on all small boards and paths: what it accepts, the brute force confirms.
#[test]
fn copying_is_accepted_only_where_it_wins() {
    let path = |count: usize| (1..count).map(|vertex| (vertex - 1, vertex)).collect::<Vec<_>>();
    let square = vec![(0, 1), (2, 3), (0, 2), (1, 3)];
    let lopsided = vec![(0, 1), (0, 2), (0, 3)];
    let mut accepted = 0;
    for (cols, count, edges) in
        [(5, 5, path(5)), (4, 4, path(4)), (2, 4, square), (0, 4, lopsided), (0, 4, path(4))]
    {
        for (number, game) in (0..5usize.pow(count)).flat_map(|number| [(number, "snort"), (number, "col")]) {
            let symbols: Vec<u8> = (0..count).map(|cell| b".lrxo"[number / 5usize.pow(cell) % 5]).collect();
            let (ruleset, board) = if cols > 0 {
                (
                    game.into(),
                    symbols.chunks(cols).map(|row| format!("{}/", String::from_utf8_lossy(row))).collect(),
                )
            } else {
                let list = edges.iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(",");
                let marks =
                    symbols.iter().enumerate().map(|(vertex, &symbol)| format!(",{vertex}{}", mark(symbol)));
                (format!("{game} {list}"), list + &marks.collect::<String>())
            };
            if verdict(&format!("{game} {board}"), "right", &ruleset, "1 prove copycat").is_ok() {
                let vertices = symbols.iter().map(|&symbol| (String::new(), symbol)).collect();
                let sum = vec![Game::Plain(Plain::Colouring(game == "snort", vertices, edges.clone()))];
                assert_eq!(brute::label(&sum, false)[&(sum, 0)], Some(false), "{game} {board}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
    rejected(verdict("snort 2x2", "left", "snort", "1 prove copycat"), "moving second");
    rejected(verdict("nogo 2x2", "right", "nogo", "1 prove copycat"), "cannot be copied");
}
