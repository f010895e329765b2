//! The proof of a parity game: a step for each vertex, with its moves and what its owner does.

use super::Parity;
use super::game::{Choice, LOST};
use bouton_core::base::{Budget, Limited, Player};
use bouton_core::proof::{word, write_number};

pub fn write(Parity { game, ids, .. }: &Parity, choices: &[Choice], budget: &Budget) -> Limited<Vec<u8>> {
    let count = game.len();
    let mut meter = budget.meter();
    let wins = |vertex: &u32| (game.owner(*vertex) == Player::Left) == (choices[*vertex as usize] != LOST);
    let head = format!(
        "\0bouton-proof 1\nposition parity {count}\nplay normal\nclaim left wins {} of {count} vertices\n\
         endless parity\nsteps\n",
        (0..count).filter(wins).count()
    );
    meter.charge(game.bytes())?;
    let mut proof = head.into_bytes();
    let mut unused = 0;
    proof.reserve(game.bytes());
    for (vertex, &choice) in (0..count).zip(choices) {
        meter.tick()?;
        let id = ids.id(vertex);
        let moves = game.graph.from(vertex);
        if id > unused {
            proof.push(word::SKIP);
            write_number(&mut proof, (id - unused) as usize);
        }
        unused = id + 1;
        proof.push([word::LEFT, word::RIGHT][game.owner(vertex) as usize]);
        write_number(&mut proof, game.priority(vertex) as usize);
        write_number(&mut proof, moves.len());
        moves.iter().for_each(|&to| write_number(&mut proof, to as usize));
        proof.push(if choice == LOST { word::LOSES } else { word::WINS });
        if choice != LOST {
            // A move that is none of the vertex's gets a number that the checker rejects.
            write_number(&mut proof, moves.iter().position(|&to| to == choice).unwrap_or(moves.len()));
        }
    }
    proof.push(word::END);
    Ok(proof)
}
