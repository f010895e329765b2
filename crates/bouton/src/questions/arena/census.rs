//! How often memory decides, over every small arena.
//!
//! A set of turns is one byte here: Left's turns in the low four bits, and Right's in the high four.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::files::json;
use bouton_core::base::{BadInput, Error, Settings};

const MOST_POSITIONS: u32 = 4;

/// Asks, of every arena on a few positions, what Left wins if the first of them must all recur: with memory, and
/// with none. The counts are computed, and have no proof.
#[derive(Clone, Copy, Debug)]
pub struct CountMemory {
    positions: u32,
    targets: u32,
}

/// The answer to [`CountMemory`]. A pair is a position with the player to move.
#[derive(Clone, Debug)]
pub struct MemoryCensus {
    question: CountMemory,
    games: u64,
    left_wins: u64,
    pairs_needing_memory: u64,
    games_needing_memory: u64,
    time: Duration,
}

/// For each set of positions, those with a move into it.
type Entering = [u8; 1 << MOST_POSITIONS];

fn table(moves: &[u8]) -> Entering {
    std::array::from_fn(|set| {
        moves.iter().enumerate().map(|(from, &to)| u8::from(to & set as u8 != 0) << from).sum()
    })
}

impl CountMemory {
    /// The question about 1 to 4 positions, of which the first `targets` are the targets.
    pub fn new(positions: u32, targets: u32) -> Result<Self, Error> {
        let fault = match (positions, targets) {
            (0, _) | (_, 0) => "the census needs at least one position and one target".into(),
            (..=MOST_POSITIONS, _) if targets <= positions => return Ok(CountMemory { positions, targets }),
            (..=MOST_POSITIONS, _) => format!("{targets} targets are more than the {positions} positions"),
            _ => {
                format!("{positions} positions are past the limit of {MOST_POSITIONS}, which has 2^32 games")
            }
        };
        Err(BadInput::new(fault).into())
    }

    /// The turns from which Left can force each target in turn for ever, or leave Right stuck.
    fn region(&self, left: &Entering, right: &Entering) -> u8 {
        let all = (1u8 << self.positions) - 1;
        let forced = |set: u8| left[usize::from(set >> 4)] | (all & !right[usize::from(all & !set)]) << 4;
        let mut region = all | all << 4;
        loop {
            let before = region;
            for target in 0..self.targets {
                let goal = forced(region) & 0x11 << target;
                let mut attractor = 0;
                while attractor != goal | forced(attractor) {
                    attractor = goal | forced(attractor);
                }
                region &= attractor;
            }
            if region == before {
                return region;
            }
        }
    }

    /// Counts, within the limit on time.
    pub fn run(&self, settings: &Settings) -> Result<MemoryCensus, Error> {
        let budget = settings.budget(Arc::default());
        let width = self.positions;
        let rows = |code: u32| {
            (0..width).map(|row| (code >> (row * width) & ((1 << width) - 1)) as u8).collect::<Vec<_>>()
        };
        let tables: Vec<Entering> = (0..1 << (width * width)).map(|code| table(&rows(code))).collect();
        // A strategy with no memory is itself a choice of Left's moves, with at most one at each position.
        let strategies: Vec<u32> = (0..tables.len() as u32)
            .filter(|&code| rows(code).iter().all(|row| row.count_ones() <= 1))
            .collect();
        let mut meter = budget.meter();
        let mut without = vec![0; tables.len()];
        let mut left_wins = 0;
        let mut pairs_needing_memory = 0;
        let mut games_needing_memory = 0;
        for right in &tables {
            without.fill(0);
            strategies
                .iter()
                .for_each(|&code| without[code as usize] = self.region(&tables[code as usize], right));
            // Left wins with no memory what any strategy among her moves wins.
            for bit in (0..width * width).map(|bit| 1 << bit) {
                (0..tables.len())
                    .filter(|code| code & bit != 0)
                    .for_each(|code| without[code] |= without[code ^ bit]);
            }
            for (left, without) in tables.iter().zip(&without) {
                meter.node()?;
                let with = self.region(left, right);
                left_wins += u64::from(with.count_ones());
                pairs_needing_memory += u64::from((with & !without).count_ones());
                games_needing_memory += u64::from(with != *without);
            }
        }
        let question = *self;
        let games = (tables.len() as u64).pow(2);
        let time = budget.elapsed();
        Ok(MemoryCensus { question, games, left_wins, pairs_needing_memory, games_needing_memory, time })
    }
}

impl MemoryCensus {
    /// How many arenas there are: every choice of each player's moves, loops included.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The pairs that Left wins with memory, over all the games.
    pub fn left_wins(&self) -> u64 {
        self.left_wins
    }

    /// Those of them that she loses with none.
    pub fn pairs_needing_memory(&self) -> u64 {
        self.pairs_needing_memory
    }

    /// The games that have such a pair.
    pub fn games_needing_memory(&self) -> u64 {
        self.games_needing_memory
    }

    /// How long counting took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The counts as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct CensusJson {
    positions: u32,
    targets: u32,
    games: u64,
    left_wins: u64,
    pairs_needing_memory: u64,
    games_needing_memory: u64,
    seconds: f64,
    proof: (),
}

impl Serialize for MemoryCensus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = CensusJson {
            positions: self.question.positions,
            targets: self.question.targets,
            games: self.games,
            left_wins: self.left_wins,
            pairs_needing_memory: self.pairs_needing_memory,
            games_needing_memory: self.games_needing_memory,
            seconds: self.time.as_secs_f64(),
            proof: (),
        };
        json.serialize(serializer)
    }
}
