//! The Hex Text Protocol.

use std::time::Duration;

use bouton::{Htp, Settings};

/// Holds each reply to how it must open.
fn session(settings: &Settings, script: &[(&str, &str)]) -> Htp {
    let mut htp = Htp::new();
    for (line, expected) in script {
        let reply = htp.respond(line, settings).unwrap().to_string();
        assert!(reply.starts_with(expected), "{line}: {reply}");
        assert_eq!(reply.find("\n\n"), Some(reply.len() - 2), "{line}: {reply}");
    }
    htp
}

#[test]
fn the_board_follows_the_commands() {
    let htp = session(
        &Settings::new(),
        &[
            ("3 name # a comment", "=3 Bouton\n"),
            ("known_command undo", "= true"),
            ("known_command komi", "= false"),
            ("komi 6.5", "? unknown command"),
            ("9", "?9 unknown command"),
            ("boardsize 20 20", "? unacceptable size"),
            ("boardsize 3 2", "= \n"),
            ("undo", "? cannot undo"),
            ("play black", "? syntax error: the command is `play COLOUR MOVE`"),
            ("play red a1", "? syntax error"),
            ("play B a3", "? illegal move"),
            ("play B C1", "= \n"),
            ("play white c1", "? illegal move: `c1` is occupied"),
            ("play white swap-pieces", "= \n"),
            ("undo", "= \n"),
            ("play w a1", "= \n"),
            ("play w a2", "= \n"),
            ("undo", "= \n"),
            ("all_legal_moves", "= b1 a2 b2 c2\n"),
            ("final_score", "? cannot score"),
            ("showboard", "= \n     a b c\n    1 o . x\n"),
            ("param_dfpn use_guifx 1", "= \n"),
            ("param_dfpn timelimit -1", "? syntax error"),
        ],
    );
    assert_eq!(htp.position().to_string(), "hex o.x/...");
    assert!(Htp::new().respond(" # interrupt", &Settings::new()).is_none());
}

#[test]
fn a_small_game_is_solved_and_played() {
    session(
        &Settings::new(),
        &[
            ("bouton-last-answer", "? nothing"),
            ("boardsize 2", "= "),
            ("dfpn-solve-state white", "= white\n"),
            ("dfpn-solver-find-winning black", "= b1 a2\n"),
            ("bouton-moves", "= b1 W a2 W a1 L b2 L\n"),
            ("play b b1", "= "),
            ("dfpn-solve-state", "= black\n"),
            ("dfpn-solver-find-winning w", "= \n"),
            ("reg_genmove w", "= "),
            ("bouton-last-answer", "= Proved and checked: every move of White's loses"),
            ("play w a2", "= "),
            ("genmove b", "= b2\n"),
            ("bouton-last-answer", "= Proved and checked: b2 wins for Black."),
            ("final_score", "= B+"),
            ("genmove w", "= resign"),
        ],
    );
    let unchecked = [("boardsize 2", "="), ("genmove b", "="), ("bouton-last-answer", "= Not checked")];
    session(&Settings::new().proof(None), &unchecked);
}

#[test]
fn what_is_not_proved_says_so() {
    let htp = session(
        &Settings::new().timeout(Duration::from_millis(20)),
        &[
            ("dfpn-solve-state b", "= unknown\n"),
            ("dfpn-solver-find-winning b", "? unknown"),
            ("bouton-moves b", "= a1 ? b1 ?"),
            ("genmove b", "= "),
            ("bouton-last-answer", "= Not proved: "),
        ],
    );
    assert_eq!(htp.position().to_string()[4..].matches('x').count(), 1);
}

#[test]
fn a_file_is_loaded_up_to_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.sgf");
    std::fs::write(&path, "(;SZ[2]AB[a1];W[b1];B[b2])").unwrap();
    let load = format!("loadsgf \"{}\"", path.display());
    session(
        &Settings::new(),
        &[
            (&load, "= \n"),
            ("all_legal_moves", "= a2\n"),
            ("undo", "= \n"),
            ("all_legal_moves", "= a2 b2\n"),
            (&format!("{load} 0"), "= \n"),
            ("dfpn-solver-find-winning", "= a2\n"),
            ("loadsgf missing.sgf", "? cannot load file"),
            ("all_legal_moves", "= b1 a2 b2\n"),
        ],
    );
}
