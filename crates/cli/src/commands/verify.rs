//! `bouton verify`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bouton::{Error, Settings, Verified};

use crate::output::{Failure, note, print, unverified};
use crate::{arguments, progress, watchdog};

#[derive(clap::Args)]
pub struct Arguments {
    /// The proof, text or binary; - reads standard input
    file: PathBuf,
    /// The most memory to use [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = arguments::bytes)]
    memory: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    timeout: Option<Duration>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        match self.verify() {
            Ok(verified) if json => print(&verified.to_json()),
            Ok(verified) => {
                let caveat = unverified(&verified).map(|caveat| format!("\n{caveat}")).unwrap_or_default();
                print(&format!("verified\n{}{caveat}", verified.statement()))
            }
            Err(failure) if json => {
                let (status, text, mut object) = failure.parts();
                object["verified"] = false.into();
                note(&text);
                print(&object.to_string())?;
                Err(Failure::Reported(status))
            }
            Err(failure) => Err(failure),
        }
    }

    fn verify(&self) -> Result<Verified, Failure> {
        let memory = self.memory.unwrap_or(Settings::DEFAULT_MEMORY);
        watchdog::start(self.timeout, memory);
        let mut settings = Settings::new().memory(memory);
        if let Some(timeout) = self.timeout {
            settings = settings.timeout(timeout);
        }
        let verified = progress::watch(|progress| {
            let settings = settings.progress(progress);
            if self.file == Path::new("-") {
                bouton::verify(std::io::stdin().lock(), &settings)
            } else {
                bouton::verify_file(&self.file, &settings)
            }
        });
        verified.map_err(|error| match error {
            Error::Rejected(why) => Failure::Rejected(why),
            other => other.into(),
        })
    }
}
