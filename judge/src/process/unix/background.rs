//! Work that goes on after the judge has given its verdict and ended.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

/// Starts the judge's own executable under `name`, at a low priority and with no tie to the
/// terminal or to the caller's pipes.
pub fn start_in_background(name: &str, argument: &str) -> io::Result<()> {
    let mut command = Command::new(super::os::own_executable()?);
    command.arg0(name).arg(argument).current_dir("/");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // A new session would be a scheduling group of its own on Linux, where `nice` has no effect.
    command.process_group(0);
    // SAFETY: `nice` is a system call that takes no pointers.
    unsafe {
        command.pre_exec(|| {
            libc::nice(10);
            Ok(())
        })
    };
    // A thread of the pool stays on one core, which a child would inherit.
    std::thread::Builder::new()
        .spawn(move || {
            super::os::pin(None);
            command.spawn()
        })?
        .join()
        .map_err(|_| io::Error::other("cannot start a thread"))?
        .map(|mut child| drop(std::thread::spawn(move || child.wait())))
}
