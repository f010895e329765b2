//! The process that answers one request, and the server's side of it.
//!
//! It reads the body from standard input. It writes lines of JSON: progress, ten times a second, and then the reply,
//! which states the length of the file that follows it.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bouton::{Limit, PackedSolver, Progress, Settings};
use bouton_page::Reply;
use serde_json::json;

use crate::output::{Failure, written};

const BEAT: Duration = Duration::from_millis(100);

/// The library keeps to the limits wherever it can count. Reading and checking it cannot, so a process that is this
/// far past them is ended.
const SPARE_TIME: Duration = Duration::from_millis(500);
const SPARE_MEMORY: u64 = 256 << 20;

/// Starts the program again, just as it was started, and passes on all that it writes. The first write after the
/// client has gone fails, which ends the process.
pub fn relay(route: &str, body: Vec<u8>, mut client: &TcpStream) -> io::Result<()> {
    let mut words = std::env::args_os();
    let mut command = Command::new(words.next().unwrap_or_default());
    let mut worker = match command
        .args(words)
        .args(["--answer", route])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
    {
        Ok(worker) => worker,
        Err(error) => {
            let message = format!("the server cannot start a process to answer: {error}");
            return writeln!(client, "{}", json!({ "error": { "message": message } }));
        }
    };
    let sent = worker.stdin.take().expect("it is piped").write_all(&body);
    drop(body);
    let relayed = sent.and_then(|()| io::copy(worker.stdout.as_mut().expect("it is piped"), &mut client));
    let _ = worker.kill();
    worker.wait()?;
    relayed.map(drop)
}

pub fn answer(route: &str, timeout: Duration, memory: u64, site: Option<&Path>) -> Result<(), Failure> {
    let mut body = Vec::new();
    io::stdin()
        .read_to_end(&mut body)
        .map_err(|error| Failure::Input(format!("cannot read the request: {error}")))?;
    let progress = Progress::default();
    let settings = Settings::new().timeout(timeout).memory(memory).progress(&progress);
    std::thread::spawn(move || watch(&progress, timeout, memory));
    let Reply { json, file } =
        bouton_page::reply_with_solver(route, &body, &settings, &|| PackedSolver::find(site));
    // The lock is never given back, so that no progress follows the reply.
    let out = Box::leak(Box::new(io::stdout().lock()));
    written(writeln!(out, "{json}").and_then(|()| out.write_all(&file)).and_then(|()| out.flush()))
}

fn watch(progress: &Progress, timeout: Duration, memory: u64) {
    let started = Instant::now();
    let mut next = BEAT;
    loop {
        std::thread::sleep(BEAT / 10);
        let time = started.elapsed();
        let used = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64);
        let late = (time > timeout.saturating_add(SPARE_TIME)).then_some(Limit::Time);
        let limit = late.or((used > memory.saturating_add(SPARE_MEMORY)).then_some(Limit::Memory));
        let line = match limit {
            Some(limit) => json!({ "unknown": limit.to_string() }),
            None if time < next => continue,
            None => {
                json!({ "progress": { "nodes": progress.nodes(), "memory": used, "checked": progress.checked() } })
            }
        };
        next = time + BEAT;
        let mut out = io::stdout().lock();
        if writeln!(out, "{line}").is_err() || limit.is_some() {
            std::process::exit(3);
        }
    }
}
