//! Finding a lemma by which the mover cannot get her aim, whatever she plays. The checker's files have the proofs.

use bouton_core::proof::{Draft, Lemma, word};
use bouton_core::state::ones;
use smallvec::SmallVec;

use super::frame::Frame;
use super::turn::{Aim, Turn};
use crate::kit::Word;

/// Pairs of cells.
type Pairs<W> = SmallVec<[W; 8]>;

pub enum Shield<W> {
    Pairs(Pairs<W>),
    /// With the other cells that must be paired, in any way.
    FollowUp(Pairs<W>, W),
    Potential,
}

/// The weight 1, in the bound of Erdős and Selfridge. A set with more cells to fill counts as the lightest.
const ONE: u64 = 1 << FINEST;
const FINEST: u32 = 40;

impl<W: Word> Shield<W> {
    #[inline]
    pub fn find(frame: &Frame<W>, turn: &Turn<W>, aim: Aim) -> Option<Shield<W>> {
        let is_blocking_enough = !turn.is_being_stuck_enough(frame, aim);
        if is_blocking_enough && turn.live[0].is_zero() {
            Some(Shield::Pairs(Pairs::new()))
        } else if !frame.is_free {
            follow_up(frame, turn, is_blocking_enough)
        } else if is_blocking_enough {
            block_all(frame, turn)
        } else {
            None
        }
    }

    pub fn write(&self, chain: &mut Draft) {
        let cells = |pairs: &[W]| -> Vec<usize> {
            pairs.iter().flat_map(|pair| pair.singles()).map(|cell| cell.trailing_zeros() as usize).collect()
        };
        match self {
            Shield::Pairs(pairs) => chain.word(word::PAIRS).by_lemma(Lemma::Pairs, &cells(pairs)),
            Shield::FollowUp(pairs, rest) => {
                let witness = [cells(pairs), cells(&[*rest])].concat();
                chain.word(word::FOLLOW_UP).by_lemma(Lemma::FollowUp, &witness)
            }
            Shield::Potential => chain.word(word::POTENTIAL).uses(Lemma::ErdosSelfridge),
        };
    }
}

/// The opponent claims every other cell, from the tops of the columns. A column that is then left with one playable cell
/// is paired with another such. If their number is odd, he needs a threat that lets him claim the other cells of one column.
#[inline]
fn follow_up<W: Word>(frame: &Frame<W>, turn: &Turn<W>, is_blocking_enough: bool) -> Option<Shield<W>> {
    if ones(turn.playable & frame.from_top).is_multiple_of(2) {
        return claiming(frame, turn, frame.from_top, is_blocking_enough);
    }
    let mut threats = (turn.threats[1] & !frame.from_top & !turn.playable).singles();
    threats.find_map(|threat| {
        let uppers = frame.from_top ^ frame.column[threat.trailing_zeros() as usize];
        claiming(frame, turn, uppers, is_blocking_enough)
    })
}

fn claiming<W: Word>(
    frame: &Frame<W>,
    turn: &Turn<W>,
    uppers: W,
    is_blocking_enough: bool,
) -> Option<Shield<W>> {
    let claimed = uppers & turn.empty & !turn.playable;
    let finals = (claimed & turn.threats[1]).singles();
    let never = finals.fold(W::zero(), |never, cell| never | frame.over[cell.trailing_zeros() as usize]);
    let reach = turn.stones[0] | turn.empty & !claimed & !never;
    let mut unpaired = uppers & turn.playable;
    let mut pairs = Pairs::new();
    for sets in &frame.shapes[turn.mover as usize] {
        for set in sets.each_within(reach) {
            if pairs.iter().any(|&pair| set & pair == pair) {
                continue;
            }
            let one = (set & unpaired).lowest();
            let other = (set & unpaired ^ one).lowest();
            if other.is_zero() {
                return None;
            }
            pairs.push(one | other);
            unpaired = unpaired ^ one ^ other;
        }
    }
    let wins = || !frame.cover(turn.mover.opponent(), turn.stones[1] | claimed & !never).is_zero();
    (is_blocking_enough || wins()).then_some(Shield::FollowUp(pairs, unpaired))
}

/// With no supports: by the weight of the mover's sets, or else by a pairing.
fn block_all<W: Word>(frame: &Frame<W>, turn: &Turn<W>) -> Option<Shield<W>> {
    let shapes = frame.shapes[turn.mover as usize].iter();
    let live = shapes.flat_map(|sets| sets.each_within(turn.stones[0] | turn.empty));
    let lacking: SmallVec<[W; 64]> = live.map(|set| set & turn.empty).collect();
    let weight = |set: &W| ONE >> ones(*set).min(FINEST);
    let total: u64 = lacking.iter().map(weight).sum();
    let load = |cell: W| lacking.iter().filter(|&&set| !(set & cell).is_zero()).map(weight).sum::<u64>();
    if total < ONE && (turn.live[0] & turn.empty).singles().all(|cell| total + load(cell) < ONE) {
        return Some(Shield::Potential);
    }
    if lacking.len() as u32 > ones(turn.live[0] & turn.empty) {
        return None;
    }
    pair_off(lacking).map(Shield::Pairs)
}

/// Takes the set with the fewest cells left, and in it the pair that blocks the most other sets and narrows the fewest.
fn pair_off<W: Word>(mut sets: SmallVec<[W; 64]>) -> Option<Pairs<W>> {
    let mut pairs = Pairs::new();
    while let Some(&tightest) = sets.iter().min_by_key(|&&set| ones(set)) {
        let gain = |pair: W| -> i32 { sets.iter().map(|&set| [0, -1, 3][ones(set & pair) as usize]).sum() };
        let later = |one: W| (tightest & (one - W::one())).singles().map(move |other| one | other);
        let pair = tightest.singles().flat_map(later).max_by_key(|&pair| gain(pair))?;
        sets.retain(|set| *set & pair != pair);
        sets.iter_mut().for_each(|set| *set = *set & !pair);
        pairs.push(pair);
    }
    Some(pairs)
}
