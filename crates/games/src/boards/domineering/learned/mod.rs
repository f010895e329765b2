//! What was learned about boards: how large a proof will be, and which moves to look at first.
//!
//! It only steers the search, and takes no part in a proof. `../training.rs` makes `weights.bin`.

mod bands;
pub mod fitting;
pub mod network;
pub mod policy;

use std::sync::{Arc, LazyLock};

pub use bands::Bands;
use network::Network;
pub use network::{Features, Hidden, Role};
use policy::Policy;

/// The logarithm of the number of steps in a proof, were it a tree. It grows by `DOUBLE` when they double.
pub type Estimate = i32;

pub const DOUBLE: Estimate = 64;

/// The estimate of a proof that cannot exist.
pub const LOST: Estimate = i16::MAX as Estimate;

/// The steps that an estimate stands for. This and `estimate_of` are exact at the powers of two, and straight between them,
/// so that every machine searches alike.
pub fn steps_of(estimate: Estimate) -> f32 {
    f32::from_bits(((127 * DOUBLE + estimate.min(100 * DOUBLE)) * ((1 << 23) / DOUBLE)) as u32)
}

pub fn estimate_of(steps: f32) -> Estimate {
    steps.to_bits() as Estimate / ((1 << 23) / DOUBLE) - 127 * DOUBLE
}

/// Roughly the positions that a search takes. In a deep proof many lines meet, so they grow more slowly than its tree.
pub fn positions_of(estimate: Estimate) -> f64 {
    let shallow = estimate.min(18 * DOUBLE);
    steps_of(shallow + (estimate - shallow) * 3 / 5).into()
}

/// An estimate that only a lost board with so many empty cells reaches. Training takes no target beyond it.
pub fn hopeless(cells: i32) -> Estimate {
    28 * cells + 277
}

/// A board whose estimate comes this near to hopeless is likely to be lost.
pub const SUSPECT: Estimate = 300;

/// Raises such an estimate by so many times its excess, so that the search looks elsewhere first.
pub fn doubted(estimate: Estimate, cells: i32, times: i32) -> Estimate {
    estimate + times * (estimate + SUSPECT - hopeless(cells)).max(0)
}

pub struct Weights {
    pub network: Network,
    pub policy: Policy,
}

pub const BYTES: &[u8] = include_bytes!("weights.bin");

pub static TRAINED: LazyLock<Arc<Weights>> = LazyLock::new(|| Arc::new(Weights::read(BYTES)));

impl Weights {
    /// The file has the network's rows, in 16 bits a weight with the low byte first, and then the policy's bytes.
    pub fn read(bytes: &[u8]) -> Weights {
        let (network, policy) = bytes.split_at(bytes.len() - policy::COUNT);
        Weights { network: Network::read(network), policy: Policy::read(policy) }
    }
}
