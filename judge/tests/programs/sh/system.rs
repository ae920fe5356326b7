//! What differs between Unix and Windows.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd as Owned};
#[cfg(windows)]
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle as Owned};

/// Stdin, stdout and stderr, as files that have no buffer and that can be closed.
pub fn take_standard_streams() -> [File; 3] {
    let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
    #[cfg(unix)]
    let (raw, own) =
        ([stdin.as_raw_fd(), stdout.as_raw_fd(), stderr.as_raw_fd()], File::from_raw_fd);
    #[cfg(windows)]
    let (raw, own) = (
        [stdin.as_raw_handle(), stdout.as_raw_handle(), stderr.as_raw_handle()],
        File::from_raw_handle,
    );
    // SAFETY: the streams are open, and this function is called only once.
    raw.map(|stream| unsafe { own(stream) })
}

/// The end that reads, and the end that writes.
pub fn pipe() -> (File, File) {
    let (reader, writer) = io::pipe().unwrap();
    (Owned::from(reader).into(), Owned::from(writer).into())
}

pub fn path(name: &str) -> &str {
    match name {
        "/dev/null" if cfg!(windows) => "NUL",
        _ if name != "/dev/null" && name.starts_with("/dev/") => crate::refuse(name),
        _ => name,
    }
}

/// Ends this process as a bad memory access does.
pub fn crash() -> ! {
    // SAFETY: the calls take no pointers.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::raise(libc::SIGSEGV);
    }
    // On Windows, a process that crashes exits with the code of its exception.
    std::process::exit(0xC000_0005_u32 as i32)
}

#[cfg(unix)]
pub fn is_alive(process: u32) -> bool {
    // SAFETY: the call takes no pointers, and signal 0 is not delivered.
    unsafe { libc::kill(process as i32, 0) == 0 }
}

#[cfg(windows)]
pub fn is_alive(process: u32) -> bool {
    use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
    use windows_sys::Win32::System::Threading::{
        OpenProcess, WaitForSingleObject, PROCESS_SYNCHRONIZE,
    };
    // SAFETY: the calls take no pointers, and nothing else owns the new handle.
    unsafe {
        let handle = OpenProcess(PROCESS_SYNCHRONIZE, 0, process);
        let owned = (!handle.is_null()).then(|| Owned::from_raw_handle(handle));
        owned.is_some_and(|owned| WaitForSingleObject(owned.as_raw_handle(), 0) == WAIT_TIMEOUT)
    }
}
