//! The link game against a brute force, and its certificates.

use std::collections::HashMap;

use bouton::{Error, Evaluate, Format, Play, Player, ProofFormat, Settings, Solve};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::reading::graph_files::read;
use crate::support::{outcome, position, solve};

/// A link game on the points 0, 1, ..., of which 0 and 1 are the ends.
pub struct Game {
    pub points: usize,
    pub links: Vec<[usize; 2]>,
    /// The secured links and the deleted ones, as sets.
    pub played: [u32; 2],
}

impl Game {
    pub fn random(rng: &mut Rng, most_links: usize) -> Game {
        let points = rng.usize(2..=6);
        let links: Vec<_> =
            (0..rng.usize(1..=most_links)).map(|_| [(); 2].map(|()| rng.usize(..points))).collect();
        let mut played = [0; 2];
        (0..links.len())
            .for_each(|link| played.get_mut(rng.usize(..14)).into_iter().for_each(|set| *set |= 1 << link));
        Game { points, links, played }
    }

    pub fn text(&self) -> String {
        let mark = |link: usize| {
            [":blue", ":red", ""][self.played.iter().position(|set| set >> link & 1 == 1).unwrap_or(2)]
        };
        let links: String =
            self.links.iter().enumerate().map(|(link, [a, b])| format!("{a}-{b}{},", mark(link))).collect();
        format!("link {links}0,1 between 0 1")
    }

    fn name(&self, link: usize) -> String {
        let [a, b] = self.links[link];
        match self.links[..link].iter().filter(|&&old| old == [a, b] || old == [b, a]).count() {
            0 => format!("{a}-{b}"),
            earlier => format!("{a}-{b}#{}", earlier + 1),
        }
    }

    fn joins(&self, usable: u32) -> bool {
        let mut reached = 1u32;
        for (link, [a, b]) in (0..self.points).flat_map(|_| self.links.iter().enumerate()) {
            if usable >> link & 1 == 1 && reached & (1 << a | 1 << b) != 0 {
                reached |= 1 << a | 1 << b;
            }
        }
        reached & 2 != 0
    }

    /// The mover's winning links, or the winner if the game is over.
    fn winning(&self, played: [u32; 2], mover: usize, known: &mut Known) -> Result<Vec<usize>, usize> {
        if self.joins(played[0]) || !self.joins(!played[1]) {
            return Err(usize::from(!self.joins(played[0])));
        }
        let wins = |&link: &usize| {
            let mut after = played;
            after[mover] |= 1 << link;
            (played[0] | played[1]) >> link & 1 == 0 && self.winner(after, 1 - mover, known) == mover
        };
        Ok((0..self.links.len()).filter(wins).collect())
    }

    fn winner(&self, played: [u32; 2], mover: usize, known: &mut Known) -> usize {
        if let Some(&winner) = known.get(&(played, mover)) {
            return winner;
        }
        let found = self.winning(played, mover, known);
        let winner =
            found.map_or_else(|winner| winner, |links| if links.is_empty() { 1 - mover } else { mover });
        *known.entry((played, mover)).or_insert(winner)
    }
}

type Known = HashMap<([u32; 2], usize), usize>;
const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

#[test]
fn winners_and_winning_moves_match_brute_force() {
    let mut rng = Rng::with_seed(1964);
    let mut outcomes = HashMap::new();
    for _ in 0..600 {
        let game = Game::random(&mut rng, 10);
        let known = &mut Known::new();
        let text = game.text();
        let opening = position(&game.text());
        let answer = Solve::new(&opening).all_moves(true).run(&Settings::new()).expect(&text);
        for (mover, starter) in PLAYERS.into_iter().enumerate() {
            let verdict = answer.verdict(starter).unwrap();
            let links = game.winning(game.played, mover, known).unwrap_or_default();
            let found: Vec<_> = verdict.winning_moves().unwrap().iter().map(|played| played.name()).collect();
            assert_eq!(verdict.winner().unwrap(), PLAYERS[game.winner(game.played, mover, known)], "{text}");
            assert_eq!(found, links.iter().map(|&link| game.name(link)).collect::<Vec<_>>(), "{text}");
        }
        assert_eq!(position(&opening.to_string()).to_string(), opening.to_string());
        *outcomes.entry(answer.outcome().unwrap().to_string()).or_insert(0) += 1;
    }
    assert!(outcomes.len() == 3 && outcomes.values().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn known_answers() {
    assert_eq!(outcome("link A-1,1-B,A-2,2-B,A-3,3-B"), "R");
    assert_eq!(outcome("link A-1,A-2,1-2,1-B,2-B"), "N");
    assert_eq!(outcome("link A-B,B-A"), "L");
    assert_eq!(outcome("link A-A,B"), "R");
    assert!(position("bridgit 8").diagram().contains("113 links"));
    for side in [1, 2, 3, 8, 30] {
        assert_eq!(outcome(&format!("bridgit {side}")), "N");
    }
}

/// Either certificate decides a graph of any size, so an accepted proof tests the exchanges and the clumps.
#[test]
fn larger_graphs_near_the_threshold_are_proved() {
    let mut rng = Rng::with_seed(7);
    let mut outcomes = Vec::new();
    for _ in 0..300 {
        let points = rng.usize(10..300);
        let links = (0..rng.usize(points * 17 / 10..points * 22 / 10))
            .map(|_| format!("{}-{},", rng.usize(..points), rng.usize(..points)));
        outcomes.push(outcome(&format!("link {}0,1 between 0 1", links.collect::<String>())));
    }
    assert!(["L", "N", "R"].iter().all(|class| outcomes.iter().any(|found| found == class)));
}

/// Shuffled, a grid has long searches, and is packed again in another order.
#[test]
fn the_order_of_the_links_does_not_matter() {
    let cell = |row: usize, col: usize| match row {
        0 => "A".into(),
        40 => "B".into(),
        _ => format!("{row}_{col}"),
    };
    let cells = || (0..40).flat_map(|row| (0..40).map(move |col| (row, col)));
    let along = cells()
        .filter(|&(row, col)| row > 0 && col > 0)
        .map(|(row, col)| [cell(row, col - 1), cell(row, col)]);
    let mut links: Vec<_> = cells()
        .map(|(row, col)| [cell(row, col), cell(row + 1, col)])
        .chain(along)
        .map(|ends| ends.join("-"))
        .collect();
    Rng::with_seed(1).shuffle(&mut links);
    assert_eq!(outcome(&format!("link {}", links.join(","))), "N");
}

/// On a grid, Cut's proof is found on the dual. The same graph as a list has no dual.
#[test]
fn the_dual_agrees_with_the_graph() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let rows = rng.usize(1..5);
        let cols = rng.usize(2..5);
        let name = |at: usize| format!("{}{}", char::from(b'a' + (at % cols) as u8), at / cols + 1);
        let from = rng.usize(..rows * cols);
        let step = rng.usize(1..rows * cols);
        let ends = format!("between {} {}", name(from), name((from + step) % (rows * cols)));
        let next = |at: usize| {
            [(at % cols + 1 < cols).then_some(at + 1), (at / cols + 1 < rows).then_some(at + cols)]
        };
        let links: Vec<_> = (0..rows * cols)
            .flat_map(|at| next(at).into_iter().flatten().map(move |to| format!("{}-{}", name(at), name(to))))
            .collect();
        let marked = links
            .iter()
            .filter_map(|link| Some(format!("{link}:{}", ["blue", "blue", "red"].get(rng.usize(..8))?)));
        let with = Some(marked.collect::<Vec<_>>().join(","))
            .filter(|list| !list.is_empty())
            .map(|list| format!("with {list}"));
        let tail = format!("{ends} {}", with.unwrap_or_default());
        let grid = solve(&format!("link {rows}x{cols} {tail}"));
        assert_eq!(grid.outcome(), solve(&format!("link {} {tail}", links.join(","))).outcome(), "{tail}");
        assert!(!grid.render(Format::Svg).unwrap().contains("NaN"));
    }
}

/// Plays the winner by her advice against random moves, and returns who won.
pub fn play_out(mut game: Play, rng: &mut Rng) -> Player {
    let settings = Settings::new();
    let winner = game.winner(&settings).unwrap().unwrap();
    let stored = game.stored_proof().is_some();
    for turn in 0.. {
        let moves = game.moves().unwrap();
        if moves.is_empty() {
            break;
        }
        let advice = game.advice(&settings).unwrap();
        assert!(
            turn == 0 || advice.proof().is_none(),
            "the certificate gives every move, with no more solving"
        );
        assert!(game.mover() != winner || advice.is_from_stored_proof() == stored);
        game.play(advice.winning_move().map_or(&moves[rng.usize(..moves.len())], |best| best.name()))
            .unwrap();
    }
    assert_eq!(game.reached_goal().unwrap_or(game.mover().opponent()), winner);
    winner
}

#[test]
fn the_winner_wins_by_her_certificate_alone() {
    let mut rng = Rng::with_seed(11);
    for round in 0..300 {
        let text = if round % 5 == 0 {
            format!("bridgit {}", rng.usize(1..7))
        } else {
            Game::random(&mut rng, 14).text()
        };
        let answer = solve(&text);
        for starter in PLAYERS {
            let stored = Play::from_proof(answer.proof().unwrap().bytes(), Some(starter)).unwrap();
            for game in [stored, Play::new(position(&text), starter, false)] {
                assert_eq!(
                    play_out(game, &mut rng),
                    answer.verdict(starter).unwrap().winner().unwrap(),
                    "{text}"
                );
            }
        }
    }
}

fn proof(graph: &str, claim: &str, steps: &str) -> String {
    format!(
        "bouton-proof 1\nposition {graph}\nplay normal\nclaim {claim}\nruleset {}\nlemmas two-trees\nsteps\n{steps}\nend",
        graph.split(" with").next().unwrap()
    )
}

pub fn rejected(proof: &str, reason: &str) {
    let found =
        bouton::check(proof.as_bytes()).map(|report| report.to_string()).expect_err(proof).to_string();
    assert!(found.contains(reason), "{found}\n{proof}");
}

/// Every witness is tried for a player who moves second: some is accepted exactly if she wins.
#[test]
fn no_forged_trees_or_forests_pass() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let game = Game::random(&mut rng, 6);
        let text = position(&game.text()).to_string();
        let count = game.links.len() as u32;
        for (winner, claim) in ["right starts, left wins", "left starts, right wins"].into_iter().enumerate()
        {
            let passes = |code: u32| {
                let digits: String =
                    (0..count).map(|place| (code / 3u32.pow(place) % 3 + 1).to_string()).collect();
                bouton::check(proof(&text, claim, &format!("1 prove invariant 1 {digits}")).as_bytes())
                    .is_ok()
            };
            let wins = game.winner(game.played, 1 - winner, &mut Known::new()) == winner;
            assert_eq!((0..3u32.pow(count)).any(passes), wins, "{text}: {claim}");
        }
    }
}

#[test]
fn each_reason_for_rejection() {
    let short = "right starts, left wins";
    let cut = "left starts, right wins";
    let first = "left starts, left wins";
    let good = proof("link A-B,A-B", short, "1 prove invariant 1 12");
    bouton::check(good.as_bytes()).unwrap();
    for (graph, claim, steps, reason) in [
        ("link A-B,A-B", short, "1 prove invariant 1 11", "tree 2 misses a point"),
        ("link A-B,A-B,A-c", short, "1 prove invariant 1 121", "tree 2 misses a point"),
        ("link A-B,A-B with A-B:red", short, "1 prove invariant 1 12", "tree 1 misses"),
        ("link A-B,A-B", short, "1 prove invariant 1 1", "a digit 1, 2 or 3 for each"),
        ("link A-B,A-B", short, "1 prove invariant 1 14", "a digit 1, 2 or 3 for each"),
        ("link A-c,A-c,c-B", cut, "1 prove invariant 1 112", "forest 1 has a cycle"),
        ("link A-c,c-B", cut, "1 prove invariant 1 22", "forest 2 joins the ends"),
        ("link A-c,c-B", cut, "1 prove invariant 1 33", "forest 1 joins the ends"),
        // The loser has no move, but has won.
        ("link A,B", short, "1 prove replies 0", "by its own lemma only"),
        ("link A-B", first, "1 second 1 +link#1 1 0 replies 0", "by its own lemma only"),
        ("link A-B", first, "1 prove leave 0 1 1 invariant 1 3", "illegal"),
        ("link A-B,A-B with A-B:blue", first, "1 prove leave 0 2 0 2 invariant 1 33", "illegal"),
        ("link A-B", first, "1 prove leave 0 1 2 invariant 1 3", "links of the graph"),
        ("link A-B with A-B:red,A-B:blue", first, "", "once each"),
        ("link A-B with A-c:red", first, "", "no marked link"),
        ("link A-B with", first, "", "follows the graph"),
        ("link A-c", first, "", "`B` is no vertex"),
        ("link A-B between A A", first, "", "one point"),
        ("link A->B", first, "", "no direction"),
        ("link A-B-c", first, "", "no vertex or edge"),
        ("link A-B c", first, "", "not played on that"),
        ("bridgit x", first, "", "no size"),
        ("bridgit 0", first, "", "too small or too large"),
        ("bridgit 9999", first, "", "too small or too large"),
    ] {
        rejected(&proof(graph, claim, steps), reason);
    }
    rejected(&good.replace("normal", "misere"), "no sums, negative or misère");
    rejected(&good.replace("position", "position -"), "no sums, negative or misère");
    rejected(&good.replace("position", "position * +"), "no sums, negative or misère");
    rejected(&good.replace("two-trees", "matching"), "does not name the lemma");
}

#[test]
fn the_answer_holds_the_certificates() {
    let answer: Value = serde_json::from_str(&solve("link A-1,1-B,A-B").to_json()).unwrap();
    let [short, cut] = ["left_first", "right_first"].map(|starter| &answer[starter]["certificate"]);
    let extra = short["extra_link"].as_u64().unwrap() as usize;
    let sizes = [extra, 1 - extra].map(|tree| short["trees"][tree].as_array().unwrap().len());
    assert!(short["kind"] == "trees" && sizes[0] + 1 == sizes[1], "{short}");
    assert_eq!((&cut["kind"], &cut["parts"]), (&json!("forests"), &json!([["A"], ["1"], ["B"]])));
    let picture = solve("bridgit 3").render(Format::Svg).unwrap();
    assert!(picture.contains("s tree 2") && picture.contains("s dual tree 2"));
}

#[test]
fn a_long_graph_is_written_once_and_can_be_played_from_its_proof() {
    let text = format!(
        "link {}0 between 0 400",
        (0..400).map(|at| format!("{at}-{0},{at}-{0},", at + 1)).collect::<String>()
    );
    let answer = Solve::new(&position(&text)).run(&Settings::new().proof(Some(ProofFormat::Text))).unwrap();
    let proof = answer.proof().unwrap().bytes();
    assert_eq!(String::from_utf8_lossy(proof).matches(",399-400,399-400").count(), 1);
    assert!(answer.proof().unwrap().report().to_json().contains(",399-400,399-400 between 0 400"));
    assert!(Play::from_proof(proof, None).unwrap().began_at(&position(&text)));
}

#[test]
fn it_has_no_sums_values_or_misere_play() {
    let refused = |error: Error| {
        assert!(matches!(&error, Error::Input(why) if why.to_string().contains("not by the last move")))
    };
    for text in ["link A-B + nim 1", "- bridgit 2", "{(link A-B)|}", "bridgit 2 + bridgit 2"] {
        refused(text.parse::<bouton::Position>().unwrap_err());
    }
    refused(Evaluate::new(&"bridgit 2".parse().unwrap()).run(&Settings::new()).unwrap_err());
    refused(Solve::new(&position("bridgit 2")).misere(true).run(&Settings::new()).unwrap_err());
}

#[test]
fn ends_and_marks() {
    assert_eq!(read("link", "g", "s t\nt u\nbetween s u\n", "").as_deref(), Ok("link s-t,t-u between s u"));
    assert_eq!(
        read("link", "g", "graph { A -- B [color=red]; A -- B [mark=red] }", "").as_deref(),
        Ok("link A-B,A-B with A-B#2:red")
    );
    assert_eq!(read("link", "g", "A_", "BETWEEN 1, 0").as_deref(), Ok("link 0-1 between 1 0"));
    assert!(read("link", "g", "\nA c\n", "").unwrap_err().contains("g:2:1: the end `B` is missing"));
    assert!(
        read("link", "g", "A B\nbetween A c", "").unwrap_err().contains("g:2:11: the end `c` is no vertex")
    );
    for (text, error) in [
        ("link", "the graph is missing"),
        ("link a-b between a", "takes two vertices"),
        ("link a-b between a a", "must differ"),
        ("link A->B", "no directed edges"),
        ("link A-B:green", "unknown mark"),
        ("link A-B,A:blue", "only links have marks"),
        ("link A-B with A-B#2:red", "no open link"),
        ("link A-B:red with A-B:blue", "no open link"),
        ("link 1x1", "from 2 to"),
        ("link 2x2 between a1 c9", "no vertex"),
        ("bridgit 0", "from 1 to 1000"),
    ] {
        let found = text.parse::<bouton::Position>().unwrap_err().to_string();
        assert!(found.contains(error), "{text}: {found}");
    }
}

/// The two solvers share no code. Every graph on five points is tried, and random ones with loops, repeated links
/// and links already played.
#[test]
fn the_point_game_on_the_subdivision_agrees() {
    let pairs: Vec<[usize; 2]> = (0..5).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let chosen = |set: u32| (0..pairs.len()).filter(|at| set >> at & 1 == 1).map(|at| pairs[at]).collect();
    let all = (0..1 << pairs.len()).map(|set| Game { points: 5, links: chosen(set), played: [0; 2] });
    let mut rng = Rng::with_seed(416);
    for game in all.chain((0..200).map(|_| Game::random(&mut rng, 11))) {
        let link = position(&game.text());
        let point = position(&link.subdivision().unwrap());
        let answers =
            [&link, &point].map(|game| Solve::new(game).all_moves(true).run(&Settings::new()).unwrap());
        assert_eq!(answers[0].outcome(), answers[1].outcome(), "{link}");
        for starter in PLAYERS {
            let [links, points] =
                answers.each_ref().map(|answer| answer.verdict(starter).unwrap().winning_moves().unwrap());
            let crossed =
                points.iter().map(|point| game.name(point.name()[1..].parse::<usize>().unwrap() - 1));
            assert_eq!(
                crossed.collect::<Vec<_>>(),
                links.iter().map(|link| link.name()).collect::<Vec<_>>(),
                "{link}"
            );
        }
    }
}
