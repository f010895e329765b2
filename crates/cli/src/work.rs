//! The flags that every solving command shares, and what they do.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bouton::{Answer, Batch, Finding, Output, Proof, ProofFormat, Settings};

use crate::output::with_unchecked;
use crate::output::{Failure, count, size, time, unverified};
use crate::{arguments, overwrite, progress, watchdog};

#[derive(clap::Args)]
#[command(next_help_heading = "Proof and limits")]
pub struct Work {
    /// Keep the proof in this file (for a batch on standard input: in this folder)
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// The form of the proof [default: text if FILE ends in .txt, else binary]
    #[arg(long, value_name = "FORM", value_parser = ["text", "binary"], ignore_case = true)]
    proof_format: Option<String>,
    /// Write and check no proof
    #[arg(long, conflicts_with_all = ["proof", "proof_format"])]
    no_proof: bool,
    /// Have the proof verified too, by the checker that is proved in Lean
    #[arg(long, conflicts_with = "no_proof")]
    verify: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
pub struct Limits {
    /// The most memory to use [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = arguments::bytes)]
    memory: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    timeout: Option<Duration>,
}

impl Limits {
    /// Holds the whole process to them from now on: reading, working and writing.
    pub fn start(&self) {
        watchdog::start(self.timeout, self.memory.unwrap_or(Settings::DEFAULT_MEMORY));
    }

    pub fn applied_to(&self, settings: Settings) -> Settings {
        let settings = self.memory.into_iter().fold(settings, Settings::memory);
        self.timeout.into_iter().fold(settings, Settings::timeout)
    }
}

impl Work {
    pub fn proof_file(&self) -> Option<&Path> {
        self.proof.as_deref()
    }

    /// Holds the whole process to the limits from now on: reading, working and writing.
    pub fn start(&self) {
        self.limits.start();
    }

    /// Fails if the proof or one of the other outputs would be written over an input, or over each other.
    pub fn protect<'a>(
        &'a self,
        inputs: &[PathBuf],
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Failure> {
        let outputs: Vec<&Path> = outputs.into_iter().chain(&self.proof).map(PathBuf::as_path).collect();
        overwrite::refuse(inputs, &outputs)
    }

    fn is_text(&self) -> bool {
        match &self.proof_format {
            Some(format) => format.eq_ignore_ascii_case("text"),
            None => self
                .proof
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|end| end.eq_ignore_ascii_case("txt")),
        }
    }

    pub fn settings(&self) -> Settings {
        let format = if self.is_text() { ProofFormat::Text } else { ProofFormat::Binary };
        let settings = Settings::new().threads(self.threads()).proof(Some(format).filter(|_| !self.no_proof));
        self.limits.applied_to(settings.verify(self.verify))
    }

    /// The settings with what is left of the time, for work that began earlier.
    pub fn rest(&self, settings: &Settings, started: Instant) -> Settings {
        self.limits
            .timeout
            .iter()
            .fold(settings.clone(), |it, all| it.timeout(all.saturating_sub(started.elapsed())))
    }

    /// How many threads to use. In a batch each works on a position of its own.
    pub fn threads(&self) -> usize {
        arguments::threads(self.threads)
    }

    pub fn batch(&self) -> Batch {
        Batch::new(&self.settings())
    }

    pub fn proves(&self) -> bool {
        !self.no_proof
    }

    pub fn verifies(&self) -> bool {
        self.verify
    }

    /// For a batch, `--proof` names a folder. This makes it, and gives it with the ending of its files.
    pub fn proof_folder(&self) -> Result<Option<(PathBuf, &'static str)>, Failure> {
        let Some(folder) = &self.proof else { return Ok(None) };
        std::fs::create_dir_all(folder).map_err(|error| {
            Failure::Input(format!("cannot make the folder {} for the proofs: {error}", folder.display()))
        })?;
        Ok(Some((folder.clone(), if self.is_text() { "txt" } else { "proof" })))
    }

    /// Asks a question under these flags, and keeps the proof of its answer if that was asked for.
    pub fn find<F: Finding>(
        &self,
        work: impl FnOnce(&Settings) -> Result<F, bouton::Error>,
    ) -> Result<F, Failure> {
        self.run(work, F::proof)
    }

    /// The same for other work. It keeps the proof that `proof` finds in the result.
    pub fn run<T>(
        &self,
        work: impl FnOnce(&Settings) -> Result<T, bouton::Error>,
        proof: impl FnOnce(&T) -> Option<&Proof>,
    ) -> Result<T, Failure> {
        let file = self.proof.as_ref().map(Output::new).transpose()?;
        if self.verify {
            bouton::verifier()?;
        }
        let answer = progress::watch(|progress| work(&self.settings().progress(progress)))?;
        if let Some((file, proof)) = file.zip(proof(&answer)) {
            proof.save(&file)?;
        }
        Ok(answer)
    }

    /// As `describe`, and what the proof takes as given.
    pub fn describe_answer(&self, answer: &Answer) -> String {
        with_unchecked(self.describe(answer.proof()), answer.unchecked_operations())
    }

    /// How an answer was proved and that it was checked, or that it was not.
    pub fn describe(&self, proof: Option<&Proof>) -> String {
        let Some(proof) = proof else { return "Not checked: no proof was written (--no-proof).".into() };
        let report = proof.report();
        let lemmas = match &report.lemmas()[..] {
            [] => "move by move".into(),
            [lemma] => format!("with the lemma {lemma}"),
            lemmas => format!("with the lemmas {}", lemmas.join(", ")),
        };
        let parts =
            if report.parts() > 0 { format!(", {}", count(report.parts(), "part")) } else { String::new() };
        let kept =
            self.proof.as_ref().map(|path| format!(" It is kept in {}.", path.display())).unwrap_or_default();
        let verified = match proof.verified() {
            Some(verified) => format!(
                "\nProof verified: the checker that is proved in Lean took {}.{}",
                time(verified.time()),
                unverified(verified).map(|caveat| format!("\n{caveat}")).unwrap_or_default()
            ),
            None => String::new(),
        };
        format!(
            "Proved in {} ({}{parts}), {lemmas}.\nProof checked: the independent checker verified it in {}.{kept}{verified}",
            count(report.steps(), "step"),
            size(report.bytes()),
            time(proof.check_time()),
        )
    }
}
