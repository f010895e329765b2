//! Taking the census: one sweep forwards finds the turns move by move, and one backwards judges them.

use super::{Counts, Kind, Tally};
use crate::position::Position;
use crate::reach::{Reach, Score, Turn};
use bouton_core::base::{Budget, LONGEST_LINE, Limit, Limited, Player};

/// What is known of a turn, in six bytes.
///
/// ```text
/// bits  0-19 the longest line from it    40-42 its kind    45 it starts a run, if it is forced
///      20-39 the deciding depth from it  43-44 its score   46 it has been entered   47 and judged
/// ```
#[derive(Clone, Copy, Default)]
struct Record([u8; 6]);

const DEPTH_BITS: u32 = 20;
const _: () = assert!(LONGEST_LINE < 1 << DEPTH_BITS);
const KIND_SHIFT: u32 = 2 * DEPTH_BITS;
const SCORE_SHIFT: u32 = 43;
const STARTS_RUN: u64 = 1 << 45;
const ENTERED: u64 = 1 << 46;
const JUDGED: u64 = 1 << 47;

impl Record {
    fn bits(self) -> u64 {
        let [a, b, c, d, e, f] = self.0;
        u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
    }

    fn set(&mut self, bits: u64) {
        let bytes = (self.bits() | bits).to_le_bytes();
        self.0.copy_from_slice(&bytes[..6]);
    }

    fn has(self, flag: u64) -> bool {
        self.bits() & flag != 0
    }

    fn kind(self) -> Kind {
        Kind::ALL[(self.bits() >> KIND_SHIFT & 7) as usize]
    }

    fn score(self) -> Score {
        Score::ALL[(self.bits() >> SCORE_SHIFT & 3) as usize]
    }

    /// The longest line and the deciding depth.
    fn depths(self) -> [u32; 2] {
        [0, DEPTH_BITS].map(|shift| (self.bits() >> shift) as u32 % (1 << DEPTH_BITS))
    }
}

struct Sweep {
    reach: Reach,
    misere: bool,
    records: Vec<Record>,
    /// The successors of the turns that are being judged.
    pending: Vec<Turn>,
    /// How many moves have each score.
    moves: [u64; 3],
}

pub(super) fn count(position: &Position, misere: bool, budget: &Budget) -> Limited<Counts> {
    let mut reach = Reach::new(position, position.is_impartial(), budget)?;
    let openings = [reach.opening(Player::Left)?, reach.opening(Player::Right)?];
    let mut moves = Vec::new();
    let mut done = 0;
    while done < reach.len() {
        moves.push(done..reach.len());
        for turn in std::mem::replace(&mut done, reach.len())..done {
            reach.meter.node()?;
            reach.meter.charge(size_of::<Record>())?;
            reach.successors(turn, |_| ())?;
        }
    }
    let records = vec![Record::default(); done as usize];
    let mut sweep = Sweep { reach, misere, records, pending: Vec::new(), moves: [0; 3] };
    // Most moves lead to later turns, so in this order most successors are already judged.
    (0..done).rev().try_for_each(|turn| sweep.judge(turn, 0))?;

    let mut counts = Counts { moves: sweep.moves, ..Counts::default() };
    for (starter, opening) in Player::BOTH.into_iter().zip(openings) {
        let record = &mut sweep.records[opening as usize];
        record.set(STARTS_RUN);
        counts.winners[starter as usize] = record.score().winner(starter);
        counts.longest_line = counts.longest_line.max(record.depths()[0]);
        counts.deciding_depth = counts.deciding_depth.max(record.depths()[1]);
    }
    for turns in moves {
        let mut tally = Tally { can_draw: position.can_end_in_draw(), ..Tally::default() };
        for turn in turns {
            let record = sweep.records[turn as usize];
            tally.counts[record.kind() as usize] += 1;
            if record.kind() == Kind::Forced && record.has(STARTS_RUN) {
                let (length, end) = sweep.run_from(turn)?;
                let runs =
                    if end == Kind::None { &mut counts.runs_to_end } else { &mut counts.runs_to_choice };
                *runs.entry(length).or_default() += 1;
            }
        }
        counts.by_move.push(tally);
    }
    Ok(counts)
}

impl Sweep {
    fn judge(&mut self, turn: Turn, depth: usize) -> Limited<()> {
        match self.records[turn as usize] {
            record if record.has(JUDGED) => return Ok(()),
            record if record.has(ENTERED) => return Err(Limit::Repetition),
            _ if depth == LONGEST_LINE => return Err(Limit::Depth),
            _ => self.records[turn as usize].set(ENTERED),
        }
        let start = self.pending.len();
        self.reach.successors(turn, |next| self.pending.push(next))?;
        let moves = self.pending.len() - start;
        let mut best = Score::Loss;
        let mut worst = Score::Win;
        let mut longest = 0;
        let mut deciding = 0;
        for index in start..start + moves {
            let next = self.pending[index];
            self.judge(next, depth + 1)?;
            let record = &mut self.records[next as usize];
            if moves > 1 && record.kind() == Kind::Forced {
                record.set(STARTS_RUN);
            }
            let score = record.score().for_opponent();
            self.moves[score as usize] += 1;
            best = best.max(score);
            worst = worst.min(score);
            (longest, deciding) = (longest.max(record.depths()[0] + 1), deciding.max(record.depths()[1]));
        }
        self.pending.truncate(start);
        if longest as usize > LONGEST_LINE {
            return Err(Limit::Depth);
        }
        let kind = match (moves, best) {
            (0, _) => Kind::None,
            (1, _) => Kind::Forced,
            (_, Score::Win) if worst < best => Kind::WinAtStake,
            (_, Score::Draw) if worst < best => Kind::DrawAtStake,
            (_, Score::Win) => Kind::AllWinning,
            (_, Score::Draw) => Kind::AllDrawing,
            (_, Score::Loss) => Kind::AllLosing,
        };
        let score = if moves == 0 { self.reach.final_score(turn, self.misere) } else { best };
        deciding += u32::from(matches!(kind, Kind::WinAtStake | Kind::DrawAtStake));
        let depths = u64::from(longest) | u64::from(deciding) << DEPTH_BITS;
        let verdict = (kind as u64) << KIND_SHIFT | (score as u64) << SCORE_SHIFT;
        self.records[turn as usize].set(depths | verdict | JUDGED);
        Ok(())
    }

    /// How many forced turns follow one another from here, and the kind of the turn after them.
    fn run_from(&mut self, mut turn: Turn) -> Limited<(u32, Kind)> {
        let mut length = 0;
        while self.records[turn as usize].kind() == Kind::Forced {
            self.reach.successors(turn, |next| turn = next)?;
            length += 1;
        }
        Ok((length, self.records[turn as usize].kind()))
    }
}
