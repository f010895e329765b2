//! Arena files: winners, memory, the census, pictures and play.

use std::time::Duration;

use bouton::Player::{Left, Right};
use bouton::{Arena, ArenaAnswer, ArenaPlay, CountMemory, Error, Format, Limit, Player, Settings};
use fastrand::Rng;
use itertools::Itertools;

use super::{HUB, fails, question, solve};
use crate::brute::arenas::{self as brute, Small};

fn region(answer: &ArenaAnswer, player: Player) -> u32 {
    answer
        .turns()
        .enumerate()
        .filter(|(_, turn)| turn.winner() == Some(player))
        .map(|(turn, _)| 1 << turn)
        .sum()
}

#[test]
fn winners_and_memory_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut with_memory = [0; 2];
    for round in 0..3000 {
        let positions = 1 + round % 5;
        let game = Small::arena(&mut random, positions);
        let (text, wins) = brute::condition(&mut random, positions);
        let answer = solve(&game.arena_file(), &text);
        let left = game.won_with_memory(&|turns| wins[brute::positions(turns)]);
        let all = (1 << (2 * positions)) - 1;
        assert_eq!([Left, Right].map(|it| region(&answer, it)), [left, all & !left], "{game:?} {text}");
        for player in [Left, Right] {
            assert!(answer.memory(player) <= brute::memory_bound(&wins, player == Left), "{game:?} {text}");
            with_memory[player as usize] += usize::from(answer.memory(player) > 1);
        }
    }
    assert!(with_memory.iter().all(|&games| games > 10), "{with_memory:?}");
}

#[test]
fn draws_agree_with_brute_force() {
    let mut random = Rng::with_seed(2);
    for round in 0..400 {
        let game = Small::arena(&mut random, 1 + round % 4);
        let answer = solve(&game.arena_file(), "draw");
        for player in [Left, Right] {
            assert_eq!(
                region(&answer, player),
                game.won_without_memory(player as usize, |_| false),
                "{game:?}"
            );
        }
    }
}

#[test]
fn the_search_without_memory_agrees_with_trying_every_strategy() {
    let mut random = Rng::with_seed(3);
    let mut changed = 0;
    for round in 0..1500 {
        let positions = 3 + round % 2;
        let mut game = Small::arena(&mut random, positions);
        let (text, wins) = brute::condition(&mut random, positions);
        // Memory matters most where Right has little choice.
        game.moves.iter_mut().skip(1).step_by(2).for_each(|moves| moves.truncate(1 + round % 3 / 2));
        let answer =
            question(&game.arena_file()).win(&text).unwrap().memoryless(true).run(&Settings::new()).unwrap();
        let mask = |turns: &[(String, Player)]| -> u32 {
            turns
                .iter()
                .map(|(name, mover)| 1 << (2 * name[1..].parse::<usize>().unwrap() + *mover as usize))
                .sum()
        };
        let found = answer.memoryless().unwrap();
        let truth = game.won_without_memory(0, |it| wins[brute::positions(it)]);
        assert_eq!(
            (mask(found.won()), mask(found.changed())),
            (truth, region(&answer, Left) & !truth),
            "{game:?} {text}"
        );
        assert_eq!(found.proof().is_some(), truth != 0);
        changed += usize::from(!found.changed().is_empty());
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn the_hub_needs_one_bit() {
    let answer = question(HUB)
        .win("inf(a) & inf(b)")
        .unwrap()
        .memoryless(true)
        .explain(true)
        .run(&Settings::new())
        .unwrap();
    assert_eq!((answer.won_by(Left), answer.memory(Left), answer.memory(Right)), (4, 2, 1));
    let found = answer.memoryless().unwrap();
    assert_eq!((found.won(), found.changed().len()), (&[("hub".into(), Right)][..], 3));
    assert_eq!(answer.rounds().last().unwrap().turns(), found.changed());
    assert_eq!(solve(HUB, "inf(a) & inf(hub)").memory(Left), 1);
    assert!((2..=3).contains(&solve(HUB, "muller {a,b,hub}").memory(Left)));
    assert_eq!(solve(HUB, "muller {a} {a,b}").winner("hub", Left).unwrap(), Some(Right));
}

fn hub(spokes: usize) -> String {
    (0..spokes).map(|spoke| format!("left hub -> s{spoke}\nright s{spoke} -> hub")).join("\n")
}

fn all_of(spokes: usize) -> String {
    (0..spokes).map(|spoke| format!("inf(s{spoke})")).join(" & ")
}

#[test]
fn conditions_may_name_many_positions() {
    assert_eq!(solve(&hub(200), &format!("({})", all_of(200))).memory(Left), 200);
    assert_eq!(solve(&hub(16), &format!("{} & fin(s15)", all_of(15))).memory(Left), 15);
    let any = all_of(16).replace('&', "|");
    let by_right = hub(17).replace("left", "x").replace("right", "left").replace('x', "right");
    assert_eq!(solve(&by_right, &any).winner("hub", Right).unwrap(), Some(Right));
    assert_eq!(solve(&by_right, &format!("{any} | inf(s16)")).winner("hub", Right).unwrap(), Some(Left));
    assert_eq!(solve(&hub(90), &format!("{} & fin(s89)", all_of(89))).memory(Left), 89);
    assert_eq!(solve(HUB, &format!("{}inf(a)", "!".repeat(100))).won_by(Left), 4);
    fails(question(HUB).win(&"(".repeat(100_000)), "nests deeper than 100");
}

#[test]
fn mistakes_are_pointed_at() {
    for (condition, reason) in [
        ("inf(c)", "no position `c`"),
        ("muller {a,hb}", "did you mean `hub`"),
        ("inf(a) inf(b)", "expected `&`, `|` or the end"),
        ("inf(a", "found its end"),
        ("", "expected `inf`"),
        ("muller {a", "expected a position"),
    ] {
        fails(question(HUB).win(condition), reason);
    }
    for (text, reason) in [
        ("left a -> b\nlfet b -> a", "input:2:1: a line cannot start with `lfet`"),
        ("left a b", "expected `->`"),
        ("left a -> b c", "one word"),
        ("left a -> b,,c", "is missing"),
        ("left a -> b -> c", "one `->`"),
        ("position f(x)", "cannot hold `(`"),
        ("// nothing", "holds no position"),
    ] {
        fails(text.parse::<Arena>(), reason);
    }
}

#[test]
fn files_as_people_save_them() {
    let untidy =
        "\u{feff}\r\n LEFT\thub->a // one\r\nLeft hub -> b , a,\r\n\r\nright a -> hub\r\nright b -> hub";
    let proof = |text| solve(text, "INF( a )&&inf(b)").proof().unwrap().bytes().to_vec();
    assert_eq!(proof(untidy), proof(HUB));
}

#[test]
fn the_census_has_its_known_counts() {
    let count = |positions, targets| {
        let census = CountMemory::new(positions, targets).unwrap().run(&Settings::new()).unwrap();
        [census.games(), census.left_wins(), census.pairs_needing_memory(), census.games_needing_memory()]
    };
    assert_eq!([count(2, 1), count(2, 2)], [[256, 637, 0, 0], [256, 546, 0, 0]]);
    assert_eq!([count(3, 1), count(3, 2)], [[262_144, 921_165, 0, 0], [262_144, 677_782, 49_487, 8_803]]);
    assert_eq!(count(3, 3), [262_144, 526_581, 110_265, 19_704]);
    fails(CountMemory::new(2, 3), "3 targets");
    let hurried = Settings::new().timeout(Duration::from_millis(20));
    assert!(matches!(CountMemory::new(4, 2).unwrap().run(&hurried), Err(Error::Unknown(Limit::Time))));
}

#[test]
fn names_stay_text_in_pictures_and_tables() {
    let answer = solve("left =<b> -> \"q\\\nright \"q\\ -> =<b>", "left");
    for format in [Format::Svg, Format::Dot] {
        let text = answer.render(format).unwrap();
        assert!(text.contains("=&#60;b&#62;") && !text.contains("<b>"), "{text}");
    }
    assert!(answer.render(Format::Csv).unwrap().contains("1,\" =<b>\",left,left,1,,\"\"\"q\\\",4\n"));
    let product = solve(HUB, "inf(a) & inf(b)").render_product(Format::Svg).unwrap();
    assert!(product.contains(">owing a<") && product.contains(">owing b<"));
    fails(solve(&hub(200), "draw").render(Format::Svg), "402 nodes");
}

#[test]
fn the_advised_moves_win_against_random_ones() {
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let game = Small::arena(&mut random, 4);
        let (text, wins) = brute::condition(&mut random, 4);
        let answer = solve(&game.arena_file(), &text);
        let mut play = ArenaPlay::new(&answer, None, Left).unwrap();
        let mut recurring = 0;
        let winner = play.turn().winner().unwrap();
        let habit = random.usize(..6);
        for step in 0..400 {
            let moves = play.moves();
            let Some(reply) = moves.get(habit % moves.len().max(1)) else { break };
            let played = play.play(&play.best_move().unwrap_or(reply.clone())).unwrap();
            recurring |= usize::from(step >= 200) << played[1..].parse::<usize>().unwrap();
        }
        let left_wins = if play.moves().is_empty() { play.turn().mover() == Right } else { wins[recurring] };
        assert_eq!(left_wins, winner == Left, "{game:?} {text}");
    }
}
