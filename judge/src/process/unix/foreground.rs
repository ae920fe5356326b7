//! Starts a program that gets the terminal's signals in the judge's place.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use super::os;
use crate::model::limits::Size;
use crate::process::Ending;

/// The terminal, for when stdin is not.
pub const TERMINAL: &str = "/dev/tty";

/// Dropping it ends the program, and gives Ctrl-C back to the judge.
pub struct Foreground {
    child: Child,
    handler: libc::sighandler_t,
}

impl Foreground {
    pub fn start(command: &mut Command, stack: Option<Size>) -> io::Result<Self> {
        let most = os::stack_ceiling();
        let stack = stack
            .map(|stack| libc::rlimit { rlim_cur: stack.min(most).0 as _, rlim_max: most.0 as _ });
        // SAFETY: the new process makes one system call, with a pointer to a live value.
        unsafe {
            command.pre_exec(move || {
                stack.inspect(|stack| _ = libc::setrlimit(libc::RLIMIT_STACK, stack));
                Ok(())
            })
        };
        os::pin(None);
        let child = command.spawn()?;
        // SAFETY: takes no pointers.
        Ok(Self { child, handler: unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) } })
    }

    /// `None` while the program runs.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.child.try_wait()?.map(|status| match status.signal() {
            Some(signal) => Ending::Signaled(signal),
            None => Ending::Exited(status.code().unwrap_or_default()),
        }))
    }
}

impl Drop for Foreground {
    fn drop(&mut self) {
        // SAFETY: the handler is the earlier one, and the pid of a child that still runs is its own.
        unsafe {
            libc::signal(libc::SIGINT, self.handler);
            // Unlike SIGKILL, this lets a debugger end its program and restore the terminal.
            if let Ok(None) = self.child.try_wait() {
                libc::kill(self.child.id() as libc::pid_t, libc::SIGTERM);
            }
        }
        let _ = self.child.wait();
    }
}
