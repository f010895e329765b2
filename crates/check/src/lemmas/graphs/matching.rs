//! **Matching** (Fraenkel, Scheinerman and Ullman). In undirected geography the player to move loses if a maximum
//! matching of the vertices that are left, the token's among them, misses the token.
//!
//! The second player always moves along an edge of the matching. If the first ever reached an exposed vertex, the
//! play so far would be an augmenting path. So there is always a reply, and it leads to a new vertex, since the
//! two vertices of a matched edge are only ever visited together.
//!
//! A *barrier* S shows that the matching is maximum (Tutte and Berge). Each odd component of the graph less S has
//! a vertex that is exposed or matched into S, so every matching misses at least odd - |S| vertices.

use crate::error::Checked;
use crate::rules::states::network::Classes;

/// The witness is the number of matched edges, the two vertices of each, and then the vertices of the barrier.
pub fn second_player_wins(
    neighbours: &[Vec<u32>],
    left: &[bool],
    token: usize,
    witness: &[usize],
) -> Checked {
    let split = witness.split_first().and_then(|(&count, rest)| rest.split_at_checked(count.checked_mul(2)?));
    let (matched, barrier) = split.ok_or("the matching is cut short")?;
    // The vertices that are left but not in a list, which must name only vertices that are left, once each.
    let others = |list: &[usize], what: &str| -> Checked<Vec<bool>> {
        let mut others = left.to_vec();
        let once = list.iter().all(|&vertex| others.get_mut(vertex).is_some_and(std::mem::take));
        ensure!(once, "the {what} names a vertex twice, or one that is not left");
        Ok(others)
    };
    let exposed = others(matched, "matching")?;
    let rest = others(barrier, "barrier")?;
    let is_edge = |pair: &[usize]| neighbours[pair[0]].binary_search(&(pair[1] as u32)).is_ok();
    ensure!(matched.chunks(2).all(is_edge), "a pair of the matching is no edge");
    ensure!(exposed[token], "the matching covers the token");
    let mut components = Classes::new(left.len());
    for (from, next) in (0..).zip(neighbours).filter(|&(from, _)| rest[from as usize]) {
        for &to in next.iter().filter(|&&to| to < from && rest[to as usize]) {
            components.join([from, to]);
        }
    }
    let mut odd = vec![false; left.len()];
    for (vertex, _) in (0..).zip(rest).filter(|&(_, here)| here) {
        odd[components.find(vertex)] ^= true;
    }
    let count = |set: &[bool]| set.iter().filter(|&&member| member).count();
    ensure!(
        count(&exposed) + barrier.len() == count(&odd),
        "the barrier does not show that the matching is maximum"
    );
    Ok(())
}
