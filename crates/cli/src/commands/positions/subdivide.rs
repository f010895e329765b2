//! `bouton subdivide`.

use crate::arguments;
use crate::output::{Failure, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// A link game, such as `link A-1,1-B` or `bridgit 3`
    #[arg(required = true)]
    position: Vec<String>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let text = arguments::position(&self.position)?.subdivision()?;
        print(&if json { serde_json::json!({ "position": text }).to_string() } else { text })
    }
}
