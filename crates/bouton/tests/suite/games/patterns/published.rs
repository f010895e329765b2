//! Known results about games with goals and long moves.

use bouton::{Evaluate, Expression, HeldRules, Player, Position, Settings, Solve};

use crate::support::{corpus, position};

/// The position of a row of the table, and its number of cells.
fn read(game: &str) -> (Position, usize) {
    let words: Vec<&str> = game.split(' ').collect();
    let area = |size: &str| size.split('x').map(|side| side.parse::<usize>().unwrap()).product::<usize>();
    match words[..] {
        ["connect", size, k] => (position(&format!("connect {} {size}", &k[2..])), area(size)),
        ["mnk", size, k] => (position(&format!("in-a-row {} {size}", &k[2..])), area(size)),
        ["notakto", size, k] => (position(&format!("notakto {} {size}", &k[2..])), 3 * area(size) / 2),
        ["notakto", count, "boards", "of", size, _] => {
            let boards = vec![format!("notakto {size}"); count.parse().unwrap()];
            (position(&boards.join(" + ")), boards.len() * area(size))
        }
        ["maker-breaker", size, k] => {
            let row = "x".repeat(k[2..].parse().unwrap());
            let rules = format!("left . -> x\nright . -> o\nleft wins {row} eight-directions\nstuck right");
            (HeldRules::new("r", &rules).read(&format!("@r {size}")).unwrap(), area(size))
        }
        ["breakthrough" | "hexapawn", size] => (position(game), 3 * area(size) / 2),
        ["animal", _, size] => (position(game), area(size)),
        ["dodgem", board] => (position(game), 2 * board.len()),
        _ => panic!("{game}"),
    }
}

/// The boards of up to 27 cells, or as many as `BOUTON_CELLS` says. Those without a fast engine count for more.
#[test]
fn goals() {
    let Some(rows) = corpus("goals.tsv") else { return };
    let most = std::env::var("BOUTON_CELLS").map_or(27, |cells| cells.parse().unwrap());
    let mut count = 0;
    for row in rows {
        let (position, cells) = read(&row[0]);
        if cells <= most {
            let answer = Solve::new(&position).first(Player::Left).run(&Settings::new()).unwrap();
            let winner = answer.verdict(Player::Left).unwrap().winner();
            assert_eq!(
                winner.map_or("draw", |winner| ["first", "second"][winner as usize]),
                row[1],
                "{}",
                row[0]
            );
            count += 1;
        }
    }
    assert!(count > 70, "{count}");
}

#[test]
fn values_under_long_moves() {
    let clobber = |left: &str, right: &str, flag: &str| {
        let rules = format!("left {left} {flag}\nright {right} {flag}");
        HeldRules::new("r", &rules).read("@r xox/ox.").unwrap()
    };
    for (game, value) in [
        (clobber("xo -> .x", "ox -> .o", "eight-directions"), "{^^*|*,v[2]}"),
        (clobber("x(.)o -> .(_)x", "o(.)x -> .(_)o", "any-direction"), "{^^*|0,*}"),
        (clobber("x(.)o -> .(_)x", "o(.)x -> .(_)o", "eight-directions"), "^"),
        (position("toppling-dominoes xooxoox"), "Tiny(1/2)"),
    ] {
        let found = Evaluate::new(&Expression::from(&game)).run(&Settings::new()).unwrap();
        assert_eq!(serde_json::to_value(&found).unwrap()["value"], value);
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    let error = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert!(
        error("tic-tac-toe + nim 1")
            .contains("won by reaching a goal, not by the last move, so it has no sums")
    );
    let misere = Solve::new(&position("connect 3 2x2")).misere(true).run(&Settings::new());
    assert!(misere.unwrap_err().to_string().contains("no misère play"));
    for (game, why) in [("hexapawn 3x3", "no value"), ("notakto 3x3", "values are of normal play")] {
        let refusal =
            Evaluate::new(&Expression::from(&position(game))).run(&Settings::new()).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}
