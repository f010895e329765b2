//! The census and the strategy of each game with a goal, in which a move may win, draw or lose.

use std::collections::{HashMap, HashSet};

use bouton::{CountTurns, Error, FindStrategy, Format, Limit, Play, Player, Position, Settings, View};
use fastrand::Rng;
use serde_json::Value;

use super::Explored;
use crate::brute::minimax::{Minimax, Term};
use crate::support::{position, table};

/// The position, the mover, and whether play is misère.
type Turn = (Term, Player, bool);

/// Those in which play ends, and no goal is reached before it starts.
fn positions(seed: u64) -> Vec<Position> {
    let is_open =
        |position: &Position, mover| Play::new(position.clone(), mover, false).reached_goal().is_none();
    let mut all = table::examples();
    all.retain(|position| position.has_goal() && position.always_ends());
    all = table::with_followers(&all, &mut Rng::with_seed(seed));
    all.retain(|position| Player::BOTH.into_iter().all(|mover| is_open(position, mover)));
    all
}

fn winner(minimax: &mut Minimax, (term, mover, misere): Turn) -> Option<Player> {
    minimax.truth(&[term], mover, misere).unwrap().winner
}

fn options(minimax: &Minimax, (term, mover, misere): Turn) -> Vec<(String, Turn)> {
    minimax
        .options(term, mover)
        .into_iter()
        .map(|(name, after)| (name, (after, mover.opponent(), misere)))
        .collect()
}

#[test]
fn censuses() {
    let mut all_kinds = [0; 7];
    for position in positions(11) {
        let Explored { mut minimax, term, .. } = Explored::new(&position);
        let mut open = Player::BOTH.map(|starter| (term, starter, false)).to_vec();
        let mut seen: HashSet<Turn> = open.iter().copied().collect();
        let mut kinds = [0; 7];
        let mut moves = [0; 3];
        while let Some(turn) = open.pop() {
            let options = options(&minimax, turn);
            let truth = minimax.truth(&[turn.0], turn.1, false).unwrap();
            let good = [truth.winning_moves.len(), truth.drawing_moves.len()];
            let counts = [good[0], good[1], options.len() - good[0] - good[1]];
            let kind = match counts {
                _ if options.len() < 2 => options.len(),
                [_, 0, 0] => 2,
                [0, _, 0] => 3,
                [0, 0, _] => 4,
                [0, _, _] => 5,
                _ => 6,
            };
            kinds[kind] += 1;
            all_kinds[kind] += 1;
            moves.iter_mut().zip(counts).for_each(|(total, count)| *total += count as u64);
            open.extend(options.into_iter().map(|(_, next)| next).filter(|&next| seen.insert(next)));
        }
        let census = CountTurns::new(&position).run(&Settings::new()).unwrap();
        let total = census.total();
        let found = [
            total.none(),
            total.forced(),
            total.all_winning(),
            total.all_drawing(),
            total.all_losing(),
            total.draw_at_stake(),
            total.win_at_stake(),
        ];
        assert_eq!((found, census.moves()), (kinds, moves), "{position}");
    }
    assert!(!all_kinds.contains(&0), "{all_kinds:?}");
}

/// The fewest nodes of a tree in which the player always makes a best move.
fn fewest_nodes(minimax: &mut Minimax, turn: Turn, player: Player, known: &mut HashMap<Turn, u64>) -> u64 {
    if let Some(&nodes) = known.get(&turn) {
        return nodes;
    }
    let mut below = Vec::new();
    for (_, next) in options(minimax, turn) {
        if turn.1 != player || winner(minimax, next) == winner(minimax, turn) {
            below.push(fewest_nodes(minimax, next, player, known));
        }
    }
    let nodes = 1 + if turn.1 == player { below.into_iter().min().unwrap_or(0) } else { below.iter().sum() };
    known.insert(turn, nodes);
    nodes
}

/// The table from a row on has a best move of the player's and every move of her opponent's. It gives the nodes there.
fn follow(minimax: &mut Minimax, rows: &Value, row: u64, turn: Turn, player: Player) -> u64 {
    let row = &rows[row as usize - 1];
    let options = options(minimax, turn);
    let result = winner(minimax, turn);
    assert_eq!(row["winner"].as_str().unwrap_or(&player.to_string()), Player::or_draw(result), "{row}");
    let names: Vec<&Value> = match row["move"].is_null() {
        true => row["replies"].as_array().unwrap().iter().collect(),
        false => vec![&row["move"]],
    };
    assert_eq!(names.len(), if turn.1 == player { options.len().min(1) } else { options.len() }, "{row}");
    let mut nodes = 1;
    for (name, next) in names.into_iter().zip(row["next"].as_array().unwrap()) {
        let after = options.iter().find(|(known, _)| name == known).unwrap().1;
        assert!(turn.1 != player || winner(minimax, after) == result, "{row}");
        nodes += follow(minimax, rows, next.as_u64().unwrap(), after, player);
    }
    assert_eq!(row["nodes"], nodes, "{row}");
    nodes
}

#[test]
fn strategies() {
    let mut draws = 0;
    for position in positions(12) {
        let Explored { mut minimax, term, .. } = Explored::new(&position);
        for (starter, smallest) in [(Player::Left, false), (Player::Right, false), (Player::Left, true)] {
            let result = winner(&mut minimax, (term, starter, false));
            let player = result.unwrap_or(starter);
            let found =
                FindStrategy::new(&position, starter).smallest(smallest).run(&Settings::new()).unwrap();
            assert_eq!((found.result(), found.winner()), (result, player), "{position}");
            let table: Value = found.render(Format::Json, &View::new()).unwrap().parse().unwrap();
            assert_eq!(table["winner"], Player::or_draw(result), "{position}");
            let nodes = follow(&mut minimax, &table["rows"], 1, (term, starter, false), player);
            if smallest {
                let fewest = fewest_nodes(&mut minimax, (term, starter, false), player, &mut HashMap::new());
                assert_eq!(nodes, fewest, "{position}");
            }
            draws += usize::from(result.is_none());
        }
    }
    assert!(draws > 20, "{draws}");
}

#[test]
fn a_win_has_a_strategy_even_where_play_can_repeat() {
    let mut quickest = 0;
    let mut starts = table::examples();
    starts.retain(|position| !position.always_ends());
    starts.push(position("dodgem x../.../.o."));
    for position in table::with_followers(&starts, &mut Rng::with_seed(13)) {
        let Explored { mut minimax, term, .. } = Explored::new(&position);
        let misere = position.is_misere();
        for starter in Player::BOTH {
            let result = minimax.truth(&[term], starter, misere).unwrap().winner;
            match FindStrategy::new(&position, starter).run(&Settings::new()) {
                Ok(found) => {
                    let table: Value = found.render(Format::Json, &View::new()).unwrap().parse().unwrap();
                    follow(
                        &mut minimax,
                        &table["rows"],
                        1,
                        (term, starter, misere),
                        result.unwrap_or(starter),
                    );
                    quickest += usize::from(found.is_quickest());
                }
                Err(Error::Unknown(Limit::Repetition)) => assert_eq!(result, None, "{position}"),
                Err(error) => assert!(error.to_string().contains("won already"), "{position}: {error}"),
            }
        }
    }
    assert!(quickest > 3, "{quickest}");
}
