//! The one queue in which every program of the process waits for a core.
//!
//! All requests share it. So no more programs run at once than there are cores, and a program that
//! must run alone does so even while another request is at work.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::thread;

use super::{interrupt, lock, system, Cancel};

pub(super) static QUEUE: LazyLock<Queue> = LazyLock::new(|| {
    // The calling thread may be pinned, and would then see only one core.
    system::pin(None);
    Queue::new(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
});

pub(super) struct Queue {
    pub cores: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    busy_cores: usize,
    /// The tickets of the waiting threads, oldest first.
    waiting: VecDeque<u64>,
    next_ticket: u64,
    turns_started: u64,
}

/// The right to use some cores. Dropping it frees them.
pub(super) struct Turn<'a> {
    queue: &'a Queue,
    cores: usize,
    /// The value of `turns_started` at its start, or `None` if another turn was under way.
    started_alone: Option<u64>,
}

impl Queue {
    fn new(cores: NonZeroUsize) -> Self {
        Self { cores: cores.get(), state: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits for this many cores, in order of arrival. Fails if the request is cancelled.
    pub fn wait_for(&self, cores: usize, cancel: &Cancel) -> io::Result<Turn<'_>> {
        let mut state = lock(&self.state);
        let ticket = state.next_ticket;
        state.next_ticket += 1;
        state.waiting.push_back(ticket);
        let must_wait = |state: &State| {
            state.waiting.front() != Some(&ticket) || state.busy_cores + cores > self.cores
        };
        while must_wait(&state) && !cancel.is_cancelled() {
            // A cancellation does not wake this thread, so it looks again after a short time.
            let woken = self.changed.wait_timeout(state, interrupt::POLL_INTERVAL);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        state.waiting.retain(|&other| other != ticket);
        self.wake(&state);
        cancel.check()?;
        state.turns_started += 1;
        let started_alone = (state.busy_cores == 0).then_some(state.turns_started);
        state.busy_cores += cores;
        Ok(Turn { queue: self, cores, started_alone })
    }

    /// Saves a system call for each case when nobody waits.
    fn wake(&self, state: &State) {
        if !state.waiting.is_empty() {
            self.changed.notify_all();
        }
    }
}

impl Turn<'_> {
    /// Whether any other program has run since this turn began.
    pub fn was_shared(&self) -> bool {
        self.started_alone != Some(lock(&self.queue.state).turns_started)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.queue.state);
        state.busy_cores -= self.cores;
        self.queue.wake(&state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_cores() -> Queue {
        Queue::new(NonZeroUsize::new(2).unwrap())
    }

    fn turn(queue: &Queue, cores: usize) -> Turn<'_> {
        queue.wait_for(cores, &Cancel::new().unwrap()).unwrap()
    }

    fn wait_until_waiting(queue: &Queue, count: usize) {
        while lock(&queue.state).waiting.len() < count {
            thread::yield_now();
        }
    }

    #[test]
    fn a_turn_knows_whether_another_overlapped_it() {
        let queue = two_cores();
        let first = turn(&queue, 1);
        assert!(!first.was_shared());
        assert!(turn(&queue, 1).was_shared());
        assert!(first.was_shared());
    }

    #[test]
    fn a_turn_alone_waits_for_earlier_turns_and_goes_before_later_ones() {
        let (queue, order) = (two_cores(), Mutex::new(Vec::new()));
        let running = turn(&queue, 1);
        let take = |cores| {
            let _turn = turn(&queue, cores);
            order.lock().unwrap().push(cores);
        };
        thread::scope(|scope| {
            scope.spawn(|| take(2));
            wait_until_waiting(&queue, 1);
            scope.spawn(|| take(1));
            wait_until_waiting(&queue, 2);
            drop(running);
        });
        assert_eq!(*order.lock().unwrap(), [2, 1]);
    }

    #[test]
    fn a_cancelled_request_leaves_the_queue() {
        let (queue, cancel) = (two_cores(), Cancel::new().unwrap());
        let _running = turn(&queue, 1);
        thread::scope(|scope| {
            let waiter = scope.spawn(|| queue.wait_for(2, &cancel).is_err());
            wait_until_waiting(&queue, 1);
            cancel.cancel();
            assert!(waiter.join().unwrap());
        });
        assert!(queue.wait_for(1, &Cancel::new().unwrap()).is_ok());
    }
}
