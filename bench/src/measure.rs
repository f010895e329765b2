//! Runs one process and reads what it cost from `wait4`.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use wait4::Wait4;

use crate::Result;

/// What a program is given.
#[derive(Debug, Default, PartialEq)]
pub struct Call {
    pub arguments: Vec<String>,
    pub input: String,
}

/// One run of a program.
#[derive(Default)]
pub struct Run {
    /// User and system time of the whole process.
    pub cpu_seconds: f64,
    pub user_seconds: f64,
    pub peak_bytes: u64,
    /// Standard output, or `None` if the run was stopped at the cap.
    pub output: Option<String>,
}

/// Runs `program`, killing it after `cap` on the clock. Any other failure is an error.
pub fn run(program: &Path, call: &Call, cap: Duration) -> Result<Run> {
    let name = program.display();
    let describe = |error: std::io::Error| format!("{name}: {error}");
    let mut child = Command::new(program)
        .args(&call.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(describe)?;
    let output = drain(child.stdout.take().expect("piped"));
    let errors = drain(child.stderr.take().expect("piped"));
    // The write fails only if the program has already gone, and its status says why.
    let _ = child.stdin.take().expect("piped").write_all(call.input.as_bytes());

    let output = output.recv_timeout(cap).ok();
    if output.is_none() {
        child.kill().map_err(describe)?;
    }
    let used = child.wait4().map_err(describe)?;
    if output.is_some() && !used.status.success() {
        let errors = errors.recv_timeout(cap).unwrap_or_default();
        return Err(format!("{name} ended with {}. {}", used.status, errors.trim()));
    }
    Ok(Run {
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        user_seconds: used.rusage.utime.as_secs_f64(),
        peak_bytes: used.rusage.maxrss,
        output,
    })
}

/// Reads a pipe to its end on another thread, so that the child never waits for us.
fn drain(mut pipe: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.read_to_end(&mut bytes);
        let _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
    });
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, cap: Duration) -> Result<Run> {
        let call = Call { arguments: vec!["-c".into(), script.into()], input: "hello".into() };
        run(Path::new("sh"), &call, cap)
    }

    #[test]
    fn input_and_output_pass_through() {
        let run = shell("cat", Duration::from_secs(60)).unwrap();
        assert_eq!(run.output.as_deref(), Some("hello"));
    }

    #[test]
    fn the_cap_stops_a_run() {
        let run = shell("exec sleep 60", Duration::from_millis(20)).unwrap();
        assert_eq!(run.output, None);
    }

    #[test]
    fn a_failure_carries_its_message() {
        let error = shell("echo broken >&2; exit 3", Duration::from_secs(60)).err();
        assert!(error.unwrap().contains("broken"));
    }
}
