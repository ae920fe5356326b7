//! Cancels one request, and stops its running programs at once.
//!
//! Each request has its own [`Cancel`] token. Its runners hold that token, so code that runs
//! programs needs no other parameter.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

use super::system::{self, Lifeline};

/// How often a waiting thread checks whether its request is cancelled.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);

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

    /// Fails once the request is cancelled, so that `?` ends the work that is under way.
    pub fn check(&self) -> io::Result<()> {
        if self.is_cancelled() {
            return Err(io::Error::other("interrupted"));
        }
        Ok(())
    }

    /// The judge's stdin. Reading it fails once the request is cancelled, where `io::stdin` would
    /// go on waiting.
    pub fn stdin(&self) -> impl Read + Send + 'static {
        Stdin(self.clone())
    }

    #[cfg(unix)]
    pub(super) fn lifeline(&self) -> &Lifeline {
        &self.0.lifeline
    }
}

struct Stdin(Cancel);

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        system::read_stdin(buffer, &self.0)
    }
}
