//! Running `bouton` in a scratch folder.

use std::path::Path;
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

/// The command with these arguments, which are parted by spaces.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    finish(&mut command(folder, arguments))
}

/// Runs a line of the shell, in which `bouton` is the program under test.
#[cfg(unix)]
pub fn shell(folder: &Path, line: &str) -> Run {
    let line = format!("bouton() {{ \"$BOUTON\" \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    finish(shell.current_dir(folder).env("BOUTON", env!("CARGO_BIN_EXE_bouton")).args(["-c", &line]))
}

pub fn run(arguments: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments)
}
