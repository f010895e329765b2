//! **Two trees** (Lehman). In the link game, contract the secured links and drop the deleted ones. Take two
//! disjoint sets of open links.
//!
//! - Short wins if each set connects the two ends and all the points that either set touches.
//! - Cut wins if, once all the other open links are contracted too, each set is a forest that does not join the
//!   ends.
//!
//! Suppose that the loser moves first. If Cut breaks one of Short's sets in two, the other set has a link across
//! the break. Short secures it, and the condition holds again. If Short secures a link of one of Cut's forests,
//! that one stays a forest that parts the ends. The other, with a link between the ends added, gains at most one
//! cycle, which holds a real link since the first forest did not join the ends; Cut deletes that link. No other
//! move of the loser's harms the condition. Nor does any move of the winner's, so she wins moving first as well.
//! While the condition holds, the loser has not won; and by the time that no link is open, somebody has.

use crate::error::Checked;
use crate::meaning::player::Player;
use crate::rules::states::network::{Classes, Network};

/// The witness, written in decimal and run together, has a digit for each link: 1 or 2 for its set, and 3 for
/// neither. The digit of a link that has been played counts for nothing.
pub fn wins(
    network: &Network,
    ends: [u32; 2],
    owners: &[Option<Player>],
    winner: Player,
    witness: &[usize],
) -> Checked {
    let digits: Vec<u8> = witness.iter().flat_map(|number| number.to_string().into_bytes()).collect();
    let whole = digits.len() == owners.len() && digits.iter().all(|digit| b"123".contains(digit));
    ensure!(whole, "the witness needs a digit 1, 2 or 3 for each of the {} links", owners.len());
    let mut contracted = Classes::new(network.names.len());
    let mut sets = [Vec::new(), Vec::new()];
    for ((&link, owner), digit) in network.edges.iter().zip(owners).zip(digits) {
        match (owner, digit, winner) {
            (None, b'1' | b'2', _) => sets[usize::from(digit - b'1')].push(link),
            (Some(Player::Left), ..) | (None, _, Player::Right) => _ = contracted.join(link),
            _ => {}
        }
    }
    for (number, set) in (1..).zip(&sets) {
        let mut classes = contracted.clone();
        let cycles = set.iter().filter(|&&link| !classes.join(link)).count();
        if winner == Player::Left {
            let home = classes.find(ends[0]);
            let mut points = sets.iter().flatten().flatten().chain(&ends);
            ensure!(points.all(|&point| classes.find(point) == home), "Short's tree {number} misses a point");
        } else {
            ensure!(cycles == 0, "Cut's forest {number} has a cycle");
            ensure!(classes.join(ends), "Cut's forest {number} joins the ends");
        }
    }
    Ok(())
}
