//! Opens an address in the user's browser.

use std::io;
use std::process::{Command, Stdio};

/// Starts the program that `BROWSER` names, or else the system's opener, and does not wait for it.
pub fn open_in_browser(url: &str) -> io::Result<()> {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let named = std::env::var_os("BROWSER").filter(|name| !name.is_empty());
    let mut command = Command::new(named.unwrap_or(opener.into()));
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C must end the judge, and not the browser too.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    std::thread::Builder::new().spawn(move || child.wait()).map(drop)
}
