//! Cancels one request, and stops its running programs at once.
//!
//! Each request has a [`Cancel`] token, and its threads work inside [`Cancel::scope`]. Code at any
//! depth can then call [`check`], with no token among its parameters.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

use super::system::{self, Lifeline};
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
    lifeline: Lifeline,
}

impl Cancel {
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::new(Token {
            is_cancelled: false.into(),
            follows_signals: false.into(),
            lifeline: Lifeline::new()?,
        })))
    }

    /// A token that Ctrl-C and other requests to end cancel. A process can have only one.
    pub fn on_signal() -> io::Result<Self> {
        let cancel = Self::new()?;
        cancel.0.follows_signals.store(true, SeqCst);
        let token = cancel.clone();
        system::on_signal(move || token.cancel())?;
        Ok(cancel)
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, SeqCst);
        self.0.lifeline.cut();
    }

    pub fn is_cancelled(&self) -> bool {
        // Ctrl-C reaches the supervisors too, and one may end before `cancel` has been called.
        self.0.is_cancelled.load(SeqCst)
            || (self.0.follows_signals.load(SeqCst) && system::asked_to_end())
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
        system::read_stdin(buffer)
    }
}

/// Calls `work` with the lifeline of this thread's request.
#[cfg(unix)]
pub(super) fn with_lifeline<T>(work: impl FnOnce(&Lifeline) -> io::Result<T>) -> io::Result<T> {
    CURRENT.with_borrow(|cancel| match cancel {
        Some(cancel) => work(&cancel.0.lifeline),
        None => Err(io::Error::other("this thread belongs to no request")),
    })
}
