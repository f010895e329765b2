//! **Mex** (normal play; Sprague 1935, Grundy 1939). A position of an impartial game graph equals the Nim heap *n,
//! where n is the least value that none of its options has. The value of a sum is the nim-sum of its parts' values.
//!
//! By induction the options are heaps. In the position plus *n, a move to a smaller heap on either side is matched
//! on the other, and a move to a larger one is taken back down to n. So the second player wins.
//!
//! The head lists every option, each made of earlier positions, so one pass over the head gives every value.

use crate::meaning::player::Player;
use crate::rules::states::game_graph::GameGraph;

/// The value of each position, by its number.
pub fn nimbers(graph: &GameGraph) -> Vec<usize> {
    let mut values = vec![0];
    for number in 1..graph.end() {
        // The mex is at most the number of options.
        let mut given = vec![false; graph.options_of(number, Player::Left).count()];
        for option in graph.options_of(number, Player::Left) {
            let value = option.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
            if let Some(given) = given.get_mut(value) {
                *given = true;
            }
        }
        values.push(given.iter().take_while(|&&given| given).count());
    }
    values
}
