//! Arenas with owners and colours, and the conditions `reach` and `avoid`.

use bouton::Player::{Left, Right};
use bouton::{Arena, ArenaAnswer, ArenaPlay, Checker, Format, Player, Settings};
use fastrand::Rng;
use itertools::Itertools;

use super::{HUB, fails, question, solve};
use crate::brute::arenas::{self as brute, Coloured};

const TWINS: &str = "vertex a left -> b {red}, b {blue}\nvertex b right {grey} -> a";

fn region(answer: &ArenaAnswer, player: Player) -> u32 {
    answer.turns().positions(|turn| turn.winner() == Some(player)).map(|vertex| 1 << vertex).sum()
}

#[test]
fn winners_and_memory_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut with_memory = 0;
    for round in 0..1000 {
        let vertices = 1 + round % 4;
        let all = (1 << vertices) - 1;
        let arena = Coloured::new(&mut random, vertices, 3);
        let (text, wins) = brute::condition(&mut random, 3);
        let asked = question(&arena.file).win(&text).unwrap().memoryless(true).explain(true);
        let answer = asked.run(&Settings::new()).unwrap();
        let is_lefts = |set: u32| wins[arena.of(set)];
        let left = arena.game.won_with_memory(&is_lefts) & all;
        assert_eq!([Left, Right].map(|it| region(&answer, it)), [left, all & !left], "{}{text}", arena.file);
        assert!(answer.memory(Left) <= brute::memory_bound(&wins, true), "{}{text}", arena.file);
        let without = arena.game.won_without_memory(0, is_lefts) & all;
        assert_eq!(
            answer.memoryless().unwrap().won().len() as u32,
            without.count_ones(),
            "{}{text}",
            arena.file
        );
        Checker::new().game(&*arena.file).check(answer.proof().unwrap().bytes()).unwrap();
        with_memory += usize::from(without != left);
    }
    assert!(with_memory > 0);
}

#[test]
fn goals_and_draws_agree_with_brute_force() {
    let mut random = Rng::with_seed(2);
    for round in 0..600 {
        let vertices = 1 + round % 5;
        let mut arena = Coloured::new(&mut random, vertices, 3);
        let kind = round % 3;
        let answer = solve(&arena.file, ["reach(p0, p1)", "avoid(p0, p1)", "draw"][kind]);
        for goal in arena.colours.iter().positions(|&set| set & 3 != 0).filter(|_| kind < 2) {
            arena.game.moves[goal].clear();
            arena.game.owners[goal] = 1 - kind;
        }
        for player in [Left, Right] {
            let won = arena.game.won_without_memory(player as usize, |_| kind == 1 - player as usize);
            assert_eq!(region(&answer, player), won & ((1 << vertices) - 1), "{}{kind}", arena.file);
            assert_eq!(answer.memory(player), 1);
        }
    }
    assert_eq!(solve(HUB, "reach(b)").winner("a", Right).unwrap(), Some(Left));
    assert_eq!(solve(HUB, "avoid(a, b)").winner("hub", Left).unwrap(), Some(Right));
}

#[test]
fn vertices_are_colours_only_if_there_are_no_others() {
    let plain = "vertex a left -> a, b\nvertex b left -> a";
    assert_eq!(solve(plain, "inf(b)").won_by(Left), 2);
    fails(question(TWINS).win("inf(a)"), "no colour `a`");
    assert_eq!(solve("vertex a left -> a, a {red}", "muller {}").won_by(Left), 1);
    assert_eq!(solve("vertex a right -> a, a {red}", "muller {}").won_by(Left), 0);
}

#[test]
fn a_deep_recursion_has_room() {
    let ring =
        (0..300).map(|it| format!("vertex v{it} right {{c{it}}} -> v{it}, v{}\n", (it + 1) % 300)).join("");
    let each = (0..300).map(|it| format!("inf(c{it})")).join(" | ");
    assert_eq!(solve(&ring, &each).won_by(Left), 300);
    assert_eq!(solve(&ring, &format!("({each}) & fin(c7)")).won_by(Left), 0);
}

#[test]
fn play_takes_coloured_edges_by_name() {
    let answer = solve(TWINS, "inf(red) & inf(blue)");
    let mut play = ArenaPlay::new(&answer, None, Right).unwrap();
    assert_eq!(play.moves(), ["b {red}", "b {blue}"]);
    fails(play.play("b"), "is not a move");
    let mut step = |_| play.play(&play.best_move().or(play.stubborn_move()).unwrap()).unwrap();
    assert_eq!((0..5).map(&mut step).join(" "), "b {red} a b {blue} a b {red}");
    assert_eq!(play.turn().position(), "b");

    let mut play = ArenaPlay::new(&solve(TWINS, "avoid(blue)"), None, Left).unwrap();
    assert_eq!(play.play("b{blue}").unwrap(), "b {blue}");
    assert!(play.is_at_goal() && play.moves().is_empty() && play.panels().is_ok());
    assert_eq!(play.turn().winner(), Some(Right));
}

#[test]
fn colours_stay_text_in_pictures_and_json() {
    let answer = solve("vertex a left {<i>} -> a {<b>}", "inf(<b>)");
    for text in [answer.render(Format::Svg), answer.render(Format::Dot), answer.render_product(Format::Svg)] {
        let text = text.unwrap();
        assert!(
            text.contains("{&#60;b&#62;}") && text.contains("{&#60;i&#62;}") && !text.contains("<b>"),
            "{text}"
        );
    }
    assert!(answer.to_json().contains(r#""winners":{"a":{"owner":"left","winner":"left"}}"#));
}

#[test]
fn a_file_is_held_to_its_owners_and_colours() {
    let answer = solve(TWINS, "inf(red)");
    let check = |file: &str| Checker::new().game(file).check(answer.proof().unwrap().bytes());
    let untidy = "# two\r\nVERTEX b\tRight{ grey }->a, // one\r\nvertex a left {} -> b{blue} ,b { red,red }";
    assert_eq!(solve(untidy, "inf(red)").proof().unwrap().report().digest(), check(untidy).unwrap().digest());
    for (old, new) in [("b right", "b left"), ("grey", "red"), ("b {blue}", "b"), ("b {blue}", "a {blue}")] {
        fails(check(&TWINS.replace(old, new)), "another game");
    }
}

#[test]
fn mistakes_are_pointed_at() {
    for (text, reason) in [
        ("vertex a left -> b", "input:1:18: the arena has no vertex `b`"),
        ("vertex a -> a", "a name and an owner"),
        ("vertex a even -> a", "an owner is"),
        ("vertex a left\nvertex a right", "has a line already"),
        ("vertex a left {red -> a", "end with `}`"),
        ("vertex a left -> a {red blue}", "one word"),
        ("vertex a left -> a a", "one vertex"),
        ("vertex a left\nleft a -> a", "only lines `vertex`"),
        ("left a -> a\nvertex b left", "only lines `vertex`"),
        ("HOA: v1", "bouton synth"),
    ] {
        fails(text.parse::<Arena>(), reason);
    }
    fails(question(TWINS).win("reach(red) & inf(blue)"), "cannot be part of a formula");
    fails(question(TWINS).win("avoid()"), "expected a colour");
}
