//! Every point game on a few points, by its count of routes and its outcome.
//!
//! The graphs on the contested points are taken up to renaming, each with every way to attach the ends. A graph's game
//! is the family of the sets of points that hold a route, which is one word here: bit s says whether the set s does.
//! Each family, again up to renaming, is solved once, with a checked proof.

use std::collections::BTreeMap;
use std::time::Duration;

use foldhash::HashMap;
use itertools::{Itertools, iproduct};
use serde::{Serialize, Serializer};

use crate::files::json;
use crate::position::Position;
use crate::questions::solve::Solve;
use bouton_core::base::{BadInput, Budget, Error, Outcome, Settings, hashed};
use bouton_games::connection::point::set::Set;
use bouton_games::connection::point::web::Web;

const MOST_POINTS: u32 = 8;
const OUTCOMES: [Outcome; 3] = [Outcome::Left, Outcome::Next, Outcome::Right];

/// Asks who wins the point game on every labelled graph of a few points whose ends, A and B, are not neighbours.
///
/// ```
/// use bouton::{CountPointGames, Outcome, Settings};
///
/// let census = CountPointGames::new(6)?.run(&Settings::new())?;
/// assert_eq!((census.graphs(), census.count(2, Outcome::Right)), (16_384, 48));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CountPointGames {
    points: u32,
    max_degree: Option<u32>,
}

/// The answer to [`CountPointGames`].
#[derive(Clone, Debug)]
pub struct PointCensus {
    question: CountPointGames,
    /// For each count of routes, the graphs with each of `OUTCOMES`.
    rows: BTreeMap<usize, [u64; 3]>,
    pairs: Vec<OppositePair>,
    games: u64,
    /// The steps and the bytes of all the proofs, and the time to check them.
    proofs: Option<(u64, u64, Duration)>,
    is_verified: bool,
    time: Duration,
}

/// Two graphs with the same numbers of points, links and routes. Left wins one whoever starts, and Right the other.
#[derive(Clone, Debug)]
pub struct OppositePair {
    routes: usize,
    links: u32,
    positions: [Position; 2],
}

/// The neighbours of each contested point among the others, and the neighbours of the two ends.
#[derive(Clone, Copy)]
struct Small<'a> {
    inner: &'a [u128],
    ends: [u128; 2],
}

impl Small<'_> {
    fn degrees(&self) -> impl Iterator<Item = u32> {
        let to_ends = |point| self.ends.iter().filter(|end| end.has(point)).count() as u32;
        self.inner.iter().enumerate().map(move |(point, near)| near.count() + to_ends(point))
    }

    fn links(&self) -> u32 {
        (self.degrees().sum::<u32>() + self.ends[0].count() + self.ends[1].count()) / 2
    }

    fn position(&self) -> Result<Position, Error> {
        let later = |(point, near): (usize, &u128)| {
            near.cells().filter(move |&other| point < other).map(move |other| (point, other))
        };
        let links = (self.ends[0].cells().map(|point| format!("A-{}", point + 1)))
            .chain(
                self.inner
                    .iter()
                    .enumerate()
                    .flat_map(later)
                    .map(|(one, other)| format!("{}-{}", one + 1, other + 1)),
            )
            .chain(self.ends[1].cells().map(|point| format!("{}-B", point + 1)));
        let lone = self.degrees().positions(|degree| degree == 0).map(|point| (point + 1).to_string());
        format!("point {}", links.chain(lone).chain(["A,B".into()]).join(",")).parse()
    }
}

/// One graph of each shape on so many points, with the number of labelled graphs that have it.
fn shapes(count: usize) -> Vec<(Vec<u128>, u64)> {
    let pairs: Vec<(usize, usize)> = (0..count).tuple_combinations().collect();
    let number =
        |a: usize, b: usize| pairs.iter().position(|&pair| pair == (a.min(b), a.max(b))).unwrap_or(0);
    let renaming = |to: Vec<usize>| pairs.iter().map(|&(a, b)| number(to[a], to[b])).collect_vec();
    let renamings = (0..count).permutations(count).map(renaming).collect_vec();
    let mut seen = vec![false; 1 << pairs.len()];
    let mut shapes = Vec::new();
    for code in 0..seen.len() as u64 {
        if seen[code as usize] {
            continue;
        }
        let images = renamings.iter().map(|to| code.cells().map(|link| 1 << to[link]).sum::<usize>());
        let labelled = images.filter(|&image| !std::mem::replace(&mut seen[image], true)).count();
        let mut inner = vec![0; count];
        for (a, b) in code.cells().map(|link| pairs[link]) {
            (inner[a], inner[b]) = (inner[a] | 1 << b, inner[b] | 1 << a);
        }
        shapes.push((inner, labelled as u64));
    }
    shapes
}

/// The least image of a family under the renamings of its first `count` points, by Heap's order of exchanges.
fn least(family: &mut u64, count: usize) -> u64 {
    /// The sets that hold each point.
    const HOLDING: [u64; 6] =
        [!0 / 3 * 2, !0 / 5 * 4, !0 / 17 * 16, !0 / 257 * 256, !0 / 65_537 * 65_536, !0 << 32];
    let mut smallest = *family;
    for round in 0..count {
        smallest = smallest.min(least(family, count - 1));
        if round + 1 < count {
            let low = if count.is_multiple_of(2) { round } else { 0 };
            let high = count - 1;
            let shift = (1 << high) - (1 << low);
            let differing = (*family ^ *family >> shift) & HOLDING[low] & !HOLDING[high];
            *family ^= differing | differing << shift;
        }
    }
    smallest
}

impl CountPointGames {
    /// The question about graphs of 2 to 8 points, the ends among them.
    pub fn new(points: u32) -> Result<Self, Error> {
        if !(2..=MOST_POINTS).contains(&points) {
            let why = format!(
                "the census takes 2 to {MOST_POINTS} points, counting the two ends, and not {points}"
            );
            return Err(BadInput::new(why).into());
        }
        Ok(CountPointGames { points, max_degree: None })
    }

    /// Counts only graphs in which no contested point has more neighbours than this. The ends may have any number.
    pub fn max_degree(self, most: impl Into<Option<u32>>) -> Self {
        CountPointGames { max_degree: most.into(), ..self }
    }

    /// Counts. Unless the settings say otherwise, the outcome and the routes of each game have a checked proof.
    pub fn run(&self, settings: &Settings) -> Result<PointCensus, Error> {
        settings.run(|budget| self.within(settings, budget))
    }

    fn within(&self, settings: &Settings, budget: &Budget) -> Result<PointCensus, Error> {
        let count = self.points as usize - 2;
        let mut meter = budget.meter();
        let (rows, pairs, games, time) = Default::default();
        let mut census = PointCensus {
            question: *self,
            rows,
            pairs,
            games,
            proofs: None,
            is_verified: settings.verify,
            time,
        };
        let shapes = shapes(count);
        let mut solved = HashMap::default();
        let mut examples = BTreeMap::new();
        for (inner, labelled) in &shapes {
            let web = Web::<u64>::graph(inner, [0; 2]);
            for from in 0..1u64 << count {
                // For each point, the sets in which a path leads to it from A.
                let mut leading = [0; 6];
                for set in 0..1 << count {
                    web.reach(from, set).cells().for_each(|point| leading[point] |= 1 << set);
                }
                for to in 0..1u64 << count {
                    meter.tick()?;
                    let graph = Small { inner, ends: [from.into(), to.into()] };
                    if self.max_degree.is_some_and(|most| graph.degrees().any(|degree| degree > most)) {
                        continue;
                    }
                    let family = to.cells().fold(0, |family, point| family | leading[point]);
                    if !solved.contains_key(&family) {
                        let name = least(&mut { family }, count);
                        let found = solved
                            .get(&name)
                            .map_or_else(|| census.solve(&graph, settings, budget), |&found| Ok(found))?;
                        meter.charge(2 * hashed::<(u64, (usize, usize))>())?;
                        solved.extend([(name, found), (family, found)]);
                    }
                    let (routes, outcome) = solved[&family];
                    census.rows.entry(routes).or_default()[outcome] += labelled;
                    let lone = |graph: &Small| graph.degrees().filter(|&degree| degree == 0).count();
                    let example = examples.entry((routes, graph.links(), outcome)).or_insert(graph);
                    *example = std::cmp::min_by_key(*example, graph, lone);
                }
            }
        }
        for (&routes, links) in iproduct!(census.rows.keys(), 0..MOST_POINTS * MOST_POINTS / 2) {
            if let [Some(lefts), Some(rights)] = [0, 2].map(|outcome| examples.get(&(routes, links, outcome)))
                && census.pairs.last().is_none_or(|pair| pair.routes < routes)
            {
                census.pairs.push(OppositePair {
                    routes,
                    links,
                    positions: [lefts.position()?, rights.position()?],
                });
            }
        }
        Ok(PointCensus { time: budget.elapsed(), ..census })
    }
}

impl PointCensus {
    /// A graph's count of routes, and the place of its outcome in `OUTCOMES`.
    fn solve(
        &mut self,
        graph: &Small,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<(usize, usize), Error> {
        let answer = Solve::new(&graph.position()?).within(settings, budget)?;
        self.games += 1;
        if let Some(proof) = answer.proof() {
            let (steps, bytes, time) = self.proofs.get_or_insert_default();
            (*steps, *bytes, *time) = (
                *steps + proof.report().steps(),
                *bytes + proof.report().bytes(),
                *time + proof.check_time(),
            );
        }
        let outcome = OUTCOMES.iter().position(|&outcome| answer.outcome() == Some(outcome));
        Ok(answer.routes().zip(outcome).expect("the ends are apart, and a move never harms its maker"))
    }

    /// How many labelled graphs were counted.
    pub fn graphs(&self) -> u64 {
        self.rows.values().flatten().sum()
    }

    /// The counts of routes that occur, from the least.
    pub fn routes(&self) -> impl Iterator<Item = usize> {
        self.rows.keys().copied()
    }

    /// How many graphs have this count of routes and this outcome.
    pub fn count(&self, routes: usize, outcome: Outcome) -> u64 {
        let column = OUTCOMES.iter().position(|&known| known == outcome);
        self.rows.get(&routes).zip(column).map_or(0, |(row, column)| row[column])
    }

    /// For each count of routes that has an opposite pair, one with the fewest links.
    pub fn pairs(&self) -> &[OppositePair] {
        &self.pairs
    }

    /// How many different games the graphs make. Each was solved once.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How long the census took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The census as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl OppositePair {
    /// The most routes that share no point, in either graph.
    pub fn routes(&self) -> usize {
        self.routes
    }

    /// The number of links in either graph.
    pub fn links(&self) -> u32 {
        self.links
    }

    /// The graph that this player wins, whoever starts.
    pub fn won_by(&self, winner: bouton_core::base::Player) -> &Position {
        &self.positions[winner as usize]
    }
}

#[derive(Serialize)]
struct CensusJson<'a> {
    points: u32,
    max_degree: Option<u32>,
    graphs: u64,
    rows: Vec<RowJson>,
    pairs: &'a [OppositePair],
    games: u64,
    seconds: f64,
    proof: Option<ProofsJson>,
}

#[derive(Serialize)]
struct RowJson {
    routes: usize,
    #[serde(rename = "L")]
    left: u64,
    #[serde(rename = "N")]
    next: u64,
    #[serde(rename = "R")]
    right: u64,
}

#[derive(Serialize)]
struct PairJson {
    routes: usize,
    links: u32,
    #[serde(rename = "L")]
    left: String,
    #[serde(rename = "R")]
    right: String,
}

#[derive(Serialize)]
struct ProofsJson {
    checked: bool,
    steps: u64,
    bytes: u64,
    check_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
}

impl Serialize for PointCensus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row =
            |(&routes, &[left, next, right]): (&usize, &[u64; 3])| RowJson { routes, left, next, right };
        let proofs = |(steps, bytes, time): (u64, u64, Duration)| ProofsJson {
            checked: true,
            steps,
            bytes,
            check_seconds: time.as_secs_f64(),
            verified: self.is_verified.then_some(true),
        };
        let json = CensusJson {
            points: self.question.points,
            max_degree: self.question.max_degree,
            graphs: self.graphs(),
            rows: self.rows.iter().map(row).collect(),
            pairs: &self.pairs,
            games: self.games,
            seconds: self.time.as_secs_f64(),
            proof: self.proofs.map(proofs),
        };
        json.serialize(serializer)
    }
}

impl Serialize for OppositePair {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [left, right] = self.positions.each_ref().map(Position::to_string);
        let json = PairJson { routes: self.routes, links: self.links, left, right };
        json.serialize(serializer)
    }
}
