//! Games that are won by joining or parting two ends.

pub mod link;
pub mod point;

use bouton_core::base::Player;

const AIM: &str = "joining or parting two ends";

fn how_won(winner: Player) -> String {
    format!("The ends are {}", ["joined", "parted"][winner as usize])
}
