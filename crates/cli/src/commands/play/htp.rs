//! `bouton htp`.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, SyncSender};

use bouton::{Htp, Progress};

use crate::output::{Failure, note, written};
use crate::watchdog;
use crate::work::Work;

/// The most bytes in a line.
const LONGEST_LINE: u64 = 1 << 16;

/// How many commands may wait for their turn.
const WAITING: usize = 1024;

#[derive(clap::Args)]
#[command(
    after_help = "In HexGui, add a program with the command `bouton htp`. The limits hold for each command, and \
                        `genmove` takes at most 10 seconds unless --timeout is given. Standard error says whether \
                        each answer is proved."
)]
pub struct Arguments {
    #[command(flatten)]
    work: Work,
}

/// A line, and the handle by which a later `# interrupt` stops its work.
type Request = Result<(String, Progress), Failure>;

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if self.work.proof_file().is_some() {
            return Err(Failure::Input(
                "a session keeps no proof; use `bouton solve --proof` for one".into(),
            ));
        }
        if self.work.verifies() {
            bouton::verifier()?;
        }
        let (sender, requests) = mpsc::sync_channel(WAITING);
        std::thread::spawn(move || listen(&sender));
        let mut htp = Htp::new();
        for request in requests {
            let (line, progress) = request?;
            let settings = self.work.settings().progress(&progress);
            let Some(reply) = watchdog::cancellable(&progress, || htp.respond(&line, &settings)) else {
                continue;
            };
            let text = if json {
                format!("{}\n", serde_json::json!(reply))
            } else {
                reply.note.as_deref().inspect(|line| note(line));
                reply.to_string()
            };
            let mut out = io::stdout();
            written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))?;
            if reply.quits {
                break;
            }
        }
        Ok(())
    }
}

/// Reads on while a command is at work, since that is when an interrupt comes.
fn listen(requests: &SyncSender<Request>) {
    let mut input = io::stdin().lock();
    let mut latest = Progress::default();
    loop {
        let mut bytes = Vec::new();
        let request = match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            Ok(0) => return,
            Ok(length) if length as u64 == LONGEST_LINE => {
                Err(Failure::Input("a line passes the limit of 64 KiB".into()))
            }
            Ok(_) if bytes.trim_ascii() == b"# interrupt" => {
                latest.cancel();
                continue;
            }
            Ok(_) if bytes.trim_ascii().is_empty() => continue,
            Ok(_) => {
                latest = Progress::default();
                Ok((String::from_utf8_lossy(&bytes).into(), latest.clone()))
            }
            Err(error) => Err(Failure::Input(format!("cannot read the commands: {error}"))),
        };
        let has_failed = request.is_err();
        if requests.send(request).is_err() || has_failed {
            return;
        }
    }
}
