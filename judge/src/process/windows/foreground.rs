//! Starts a program that gets the console's Ctrl-C in the judge's place.

use std::io;
use std::process::{Child, Command};

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

use crate::model::limits::Size;
use crate::process::Ending;

/// The console, for when stdin is not.
pub const TERMINAL: &str = "CONIN$";

/// Dropping it ends the program, and gives Ctrl-C back to the judge.
pub struct Foreground(Child);

impl Foreground {
    /// An executable has the size of its stack in its own header.
    pub fn start(command: &mut Command, _stack: Option<Size>) -> io::Result<Self> {
        let child = command.spawn()?;
        // SAFETY: with no handler, the call only sets whether this process ignores Ctrl-C.
        unsafe { SetConsoleCtrlHandler(None, 1) };
        Ok(Self(child))
    }

    /// `None` while the program runs.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.0.try_wait()?.map(|status| Ending::Exited(status.code().unwrap_or_default())))
    }
}

impl Drop for Foreground {
    fn drop(&mut self) {
        // SAFETY: as in `start`.
        unsafe { SetConsoleCtrlHandler(None, 0) };
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
