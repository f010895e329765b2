//! `bouton completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::{Failure, print};

#[derive(clap::Args)]
#[command(after_help = "For bash, add this to ~/.bashrc:  source <(bouton completions bash)")]
pub struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "bouton", &mut script);
        print(String::from_utf8_lossy(&script).trim_end())
    }
}
