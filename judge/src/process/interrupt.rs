//! Cancels one request, and stops its running programs at once.
//!
//! Each request has a [`Cancel`] token, and its threads work inside [`Cancel::scope`]. Code at any
//! depth can then call [`check`], with no token among its parameters.
//!
//! A token owns a pipe, the lifeline, and every supervisor of the request watches the read end.
//! Cancelling closes the write end, and so does the judge's death, so both stop the programs.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::os;
use crate::files::ZipNames;

/// How often a waiting thread checks whether its request is cancelled.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);

thread_local! {
    /// The token of the request that this thread is working for.
    static CURRENT: RefCell<Option<Cancel>> = const { RefCell::new(None) };
}

/// One request's cancel token. Its clones are the same token.
#[derive(Clone)]
pub struct Cancel(Arc<Token>);

struct Token {
    is_cancelled: AtomicBool,
    follows_signals: AtomicBool,
    lifeline: PipeReader,
    write_end: Mutex<Option<PipeWriter>>,
}

impl Cancel {
    pub fn new() -> io::Result<Self> {
        let (lifeline, write_end) = io::pipe()?;
        Ok(Self(Arc::new(Token {
            is_cancelled: false.into(),
            follows_signals: false.into(),
            lifeline,
            write_end: Mutex::new(Some(write_end)),
        })))
    }

    /// A token that SIGINT, SIGTERM and SIGHUP cancel. A process can have only one.
    pub fn on_signal() -> io::Result<Self> {
        let (cancel, signals) = (Self::new()?, os::catch_signals(false)?);
        cancel.0.follows_signals.store(true, SeqCst);
        let token = cancel.clone();
        thread::Builder::new().spawn(move || {
            while !os::asked_to_end() {
                os::poll(&mut [os::Interest::read(signals.as_fd())], Duration::from_secs(60));
            }
            token.cancel();
            // A later signal writes to the pipe again.
            std::mem::forget(signals);
        })?;
        Ok(cancel)
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, SeqCst);
        self.0.write_end.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub fn is_cancelled(&self) -> bool {
        // Ctrl-C reaches the supervisors too, and one may end before `cancel` has been called.
        self.0.is_cancelled.load(SeqCst)
            || (self.0.follows_signals.load(SeqCst) && os::asked_to_end())
    }

    /// Does `work` on this thread as a part of the token's request.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = work();
        CURRENT.set(outer);
        result
    }
}

/// Wraps `work` for a new thread, so that the thread belongs to the caller's request.
pub fn inherit<T>(work: impl FnOnce() -> T + Send) -> impl FnOnce() -> T + Send {
    let (cancel, names) = (CURRENT.with_borrow(Clone::clone), ZipNames::current());
    move || {
        CURRENT.set(cancel);
        names.enter();
        work()
    }
}

/// Whether this thread's request is cancelled.
pub fn requested() -> bool {
    CURRENT.with_borrow(|cancel| cancel.as_ref().is_some_and(Cancel::is_cancelled))
}

/// Fails once this thread's request is cancelled, so that `?` ends the work that is under way.
pub fn check() -> io::Result<()> {
    if requested() {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

/// The judge's stdin. Reading it fails once the request is cancelled, where `io::stdin` would go
/// on waiting.
pub struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let mut waiting = [os::Interest::read(stdin.as_fd())];
        while !waiting[0].is_ready() {
            os::poll(&mut waiting, POLL_INTERVAL);
            check()?;
        }
        stdin.read(buffer)
    }
}

pub(super) fn lifeline() -> io::Result<PipeReader> {
    CURRENT.with_borrow(|cancel| match cancel {
        Some(cancel) => cancel.0.lifeline.try_clone(),
        None => Err(io::Error::other("this thread belongs to no request")),
    })
}
