//! The judge's own console: Ctrl-C, the keyboard, and what may be printed.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::sync::Mutex;
use std::thread;

use windows_sys::Win32::Foundation::{SetHandleInformation, HANDLE_FLAG_INHERIT};
use windows_sys::Win32::System::Console::{
    GetConsoleMode, GetStdHandle, SetConsoleCtrlHandler, SetConsoleMode,
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SetErrorMode, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX,
};

use super::checked;
use super::pipes::LineEnds;
use crate::process::{interrupt, lock, Cancel};

static ASKED_TO_END: AtomicBool = AtomicBool::new(false);
static REACTION: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

pub(super) fn prepare() {
    // SAFETY: the only pointer is to a live local. Each call fails harmlessly on a missing handle.
    unsafe {
        // Programs inherit this mode, so neither a crash nor a missing DLL opens a dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            let (handle, mut mode) = (GetStdHandle(stream), 0);
            // A browser that the judge opens must not keep the caller's pipes open.
            SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0);
            if stream != STD_INPUT_HANDLE && GetConsoleMode(handle, &mut mode) != 0 {
                SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
        }
    }
}

/// Each monitor checks for cancellation between its samples, so there is nothing to cut.
pub struct Lifeline;

impl Lifeline {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn cut(&self) {}
}

/// The system calls this on a new thread.
extern "system" fn handle(_event: u32) -> i32 {
    if ASKED_TO_END.swap(true, SeqCst) {
        // A second Ctrl-C does not wait. The system ends the jobs.
        std::process::exit(130);
    }
    if let Some(react) = lock(&REACTION).take() {
        react();
    }
    1
}

/// Calls `react` on another thread after Ctrl-C or Ctrl-Break, or when the console closes.
pub fn on_signal(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    *lock(&REACTION) = Some(Box::new(react));
    // SAFETY: the handler is a function of the right type, and lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

pub fn asked_to_end() -> bool {
    ASKED_TO_END.load(SeqCst)
}

/// What has been read from stdin and not yet used, and the read that is under way.
type Reading = (Vec<u8>, Option<Receiver<io::Result<Vec<u8>>>>);

/// A read cannot time out, so a thread does it. One that is given up serves the next call.
pub fn read_stdin(buffer: &mut [u8], cancel: &Cancel) -> io::Result<usize> {
    static READING: Mutex<Reading> = Mutex::new((Vec::new(), None));
    let (unused, pending) = &mut *lock(&READING);
    while unused.is_empty() {
        let receiver = pending.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || sender.send(read_piece()));
            receiver
        });
        match receiver.recv_timeout(interrupt::POLL_INTERVAL) {
            Ok(piece) => *unused = piece?,
            Err(_) => *pending = Some(receiver),
        }
        cancel.check()?;
        if pending.is_none() {
            break;
        }
    }
    let count = unused.as_slice().read(buffer)?;
    unused.drain(..count);
    Ok(count)
}

fn read_piece() -> io::Result<Vec<u8>> {
    let mut piece = vec![0; 1 << 16];
    let count = io::stdin().read(&mut piece)?;
    piece.truncate(count);
    // The Enter key gives CRLF.
    Ok(if io::stdin().is_terminal() { LineEnds::default().convert(&piece) } else { piece })
}

/// Bytes for stdout. A console takes only text, and `std` refuses anything else.
pub fn printable(bytes: &[u8]) -> Cow<'_, [u8]> {
    // A character that is cut off at the end is completed by the next write.
    let is_invalid = || str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
    if io::stdout().is_terminal() && is_invalid() {
        return String::from_utf8_lossy(bytes).into_owned().into_bytes().into();
    }
    bytes.into()
}
