//! Runs a program that takes over the terminal, such as a debugger. It has no supervisor and no limits.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{ensure, Context, Result};

use super::system::Foreground;
use super::{environment, interrupt, protected, Cancel, Ending, Launch};

/// The program shares the judge's stdout and stderr, and its stdin unless `stdin` names a file.
/// Ctrl-C is for the program alone. Nothing can refuse its writes, so the cases are copied first.
pub fn run_in_foreground(launch: &Launch, stdin: Option<&Path>, cancel: &Cancel) -> Result<Ending> {
    ensure!(!launch.rights.is_confined(), "a program in the sandbox cannot take over the terminal");
    protected::back_up()?;
    let mut command = Command::new(&launch.words[0]);
    command.args(&launch.words[1..]).env_clear().envs(environment::for_programs());
    for entry in launch.environment.iter().map(|entry| entry.to_string_lossy()) {
        command.envs(entry.split_once('='));
    }
    if let Some(folder) = &launch.directory {
        command.current_dir(folder);
    }
    if let Some(path) = stdin {
        let file = File::options().read(true).write(true).open(path);
        command.stdin(file.with_context(|| format!("cannot open {}", path.display()))?);
    }
    let mut program = Foreground::start(&mut command, launch.stack)
        .with_context(|| format!("cannot start {}", launch.words[0].display()))?;
    loop {
        if let Some(ending) = program.ending()? {
            return Ok(ending);
        }
        cancel.check()?;
        thread::sleep(interrupt::POLL_INTERVAL);
    }
}
