//! Hands proofs to the checker, and what it accepts to the judge.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use bouton::{CheckError, Checker, Report};

use super::draft::Draft;
use super::judge::Judge;
use crate::support::own;

/// Each trial writes at most so many accepted samples, and as many rejected ones.
const MOST_SAMPLES: usize = 500;

/// A checker that also knows the tests' own games. Its limits end the check of a proof that asks for too much.
pub fn checker() -> Checker {
    let all = own::examples().into_iter().reduce(|sum, game| sum.plus(&game).unwrap());
    all.unwrap().checker().memory(256 << 20).timeout(Duration::from_secs(20))
}

pub struct Trial {
    method: &'static str,
    pub checker: Checker,
    judge: Judge,
    samples: Option<PathBuf>,
    accepted: usize,
    rejected: usize,
    /// Accepted, with a claim that the judge cannot decide.
    unjudged: usize,
}

impl Trial {
    pub fn new(method: &'static str) -> Trial {
        let samples = std::env::var_os("BOUTON_SAMPLES").map(PathBuf::from);
        Trial {
            method,
            checker: checker(),
            judge: Judge::new(),
            samples,
            accepted: 0,
            rejected: 0,
            unjudged: 0,
        }
    }

    /// Whether the proof is accepted. The test fails if the checker panics, or accepts a false claim.
    pub fn submit(&mut self, proof: &[u8]) -> bool {
        let Ok(verdict) = catch_unwind(AssertUnwindSafe(|| self.checker.check(proof))) else {
            panic!("the checker panics on\n{}", proof.escape_ascii());
        };
        match &verdict {
            Ok(report) => {
                self.examine(proof, report);
                self.accepted += 1;
                self.sample("accepted", self.accepted, 2, proof);
            }
            Err(CheckError::Rejected(_)) => {
                self.rejected += 1;
                self.sample("rejected", self.rejected, 50, proof);
            }
            Err(error) => println!("{error}: {:.300}", proof.escape_ascii().to_string()),
        }
        verdict.is_ok()
    }

    /// It is the report that a user believes, so that is what is judged.
    fn examine(&mut self, proof: &[u8], report: &Report) {
        let mut draft = Draft::read(proof);
        let text = draft.text("end");
        let again =
            self.checker.check(text.as_bytes()).unwrap_or_else(|error| panic!("{error}, shown as\n{text}"));
        assert_eq!(again.claims(), report.claims(), "{text}");
        draft.set("position", [report.position()]);
        draft.set("play", [report.play()]);
        draft.set("claim", report.claims());
        for (index, claim) in report.claims().iter().enumerate() {
            for figure in report.figures(index) {
                let truth = self.judge.decide_figure(claim, figure);
                assert_ne!(truth, Some(false), "the false figure `{figure}` is accepted:\n{text}");
            }
        }
        let mut is_judged = true;
        for (claim, first_move) in report.claims().iter().zip(report.moves()) {
            let truth = self.judge.decide(&draft, claim, first_move.as_deref());
            assert_ne!(
                truth,
                Some(false),
                "the false claim `{claim}` (by {first_move:?}) is accepted:\n{text}"
            );
            // Of a bound on memory, the judge knows only whether none would do.
            is_judged &= truth.is_some() || claim.contains(" uses memory ");
        }
        if !is_judged {
            println!("not judged: {:?} of {:.200}", report.claims(), report.position());
            self.unjudged += 1;
        }
    }

    fn sample(&self, verdict: &str, count: usize, stride: usize, proof: &[u8]) {
        let Some(folder) = &self.samples else { return };
        // No other checker has the rules of the tests' own games.
        let is_portable = !proof.windows(7).any(|word| word == b"outside");
        if is_portable && count.is_multiple_of(stride) && count <= stride * MOST_SAMPLES {
            let folder = folder.join(verdict);
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("{}-{count}.proof", self.method)), proof).unwrap();
        }
    }

    /// A trial shows nothing unless many proofs came before the judge, and it could decide nearly all of them.
    pub fn close(self) {
        let Trial { method, accepted, rejected, unjudged, .. } = self;
        println!("{method}: {rejected} rejected, {accepted} accepted, of which {unjudged} not judged");
        assert!(accepted > 100 && unjudged * 10 < accepted);
    }
}
