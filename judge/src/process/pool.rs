//! Shares one request's work among its runners.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use super::queue::QUEUE;
use super::{lock, system, Cancel, Runner};

/// One runner, and the use of the request's idle ones.
pub struct Pool {
    runner: Runner,
    /// Shared with every pool that was split from this one.
    idle: Arc<Idle>,
}

#[derive(Default)]
struct Idle(Mutex<Vec<Runner>>);

impl Drop for Idle {
    /// Each runner waits for its own clean-up when it is dropped, so all of them start it first.
    fn drop(&mut self) {
        lock(&self.0).iter().for_each(Runner::start_cleanup);
    }
}

impl Pool {
    /// At most `jobs` runners, and never more than there are cores: programs that share a core
    /// disturb each other's CPU time, and finish no sooner.
    pub fn new(jobs: Option<NonZeroUsize>, cancel: &Cancel) -> Self {
        // An earlier pool may have pinned this thread to one core.
        system::pin(None);
        let count = jobs.map_or(QUEUE.cores, |jobs| jobs.get().min(QUEUE.cores));
        let mut runners: Vec<Runner> = (0..count).map(|_| Runner::new(cancel)).collect();
        for (runner, core) in runners.iter_mut().zip(system::cores_for(count).unwrap_or_default()) {
            runner.core = Some(core);
        }
        Self { runner: runners.remove(0), idle: Arc::new(Idle(Mutex::new(runners))) }
    }

    pub fn runner(&mut self) -> &mut Runner {
        &mut self.runner
    }

    /// The token of the request that it works for.
    pub fn cancel_token(&self) -> &Cancel {
        self.runner.cancel_token()
    }

    /// Moves the runners out, and leaves a pool of one runner that has started nothing.
    pub fn take(&mut self) -> Self {
        let empty = Self { runner: Runner::new(self.cancel_token()), idle: Arc::default() };
        std::mem::replace(self, empty)
    }

    /// A pool for another thread, if a runner is idle. Dropping it makes the runner idle again.
    fn split(&self) -> Option<Self> {
        Some(Self { runner: lock(&self.idle.0).pop()?, idle: self.idle.clone() })
    }

    /// Calls `work` with `0..count`, handed out in order, until it breaks or the request is
    /// cancelled. Every index below one that was handed out is finished. A runner that becomes idle
    /// in the meantime joins in. Returns the values that `work` gave, in order.
    pub fn each<T: Send>(
        &mut self,
        count: usize,
        work: impl Fn(&mut Runner, usize) -> ControlFlow<Option<T>, Option<T>> + Sync,
    ) -> Vec<(usize, T)> {
        let values = Mutex::new(Vec::new());
        self.share(count, &|pool, index| {
            let step = work(&mut pool.runner, index);
            let goes_on = step.is_continue();
            if let ControlFlow::Break(Some(value)) | ControlFlow::Continue(Some(value)) = step {
                // The values arrive nearly in order, so few have to move.
                let mut values = lock(&values);
                let place = values.iter().rposition(|(earlier, _)| *earlier < index);
                values.insert(place.map_or(0, |last| last + 1), (index, value));
            }
            goes_on
        });
        values.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Like `each`, but `work` gets a pool, so that it can share its own parts with the runners
    /// that are idle. It returns whether to go on.
    pub fn share(&mut self, count: usize, work: &(dyn Fn(&mut Self, usize) -> bool + Sync)) {
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let cancel = self.cancel_token().clone();
        let take = || {
            let is_over = stop.load(Relaxed) || cancel.is_cancelled();
            (!is_over).then(|| next.fetch_add(1, Relaxed)).filter(|&index| index < count)
        };
        let serve = |pool: &mut Self, index| stop.fetch_or(!work(pool, index), Relaxed);
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            system::pin(self.runner.core);
            while let Some(index) = take() {
                let untaken = count.saturating_sub(next.load(Relaxed));
                let wanted = untaken.saturating_sub(helpers.len());
                for mut pool in (0..wanted).map_while(|_| self.split()) {
                    helpers.push(scope.spawn(move || {
                        system::pin(pool.runner.core);
                        while let Some(index) = take() {
                            serve(&mut pool, index);
                        }
                    }));
                }
                serve(self, index);
            }
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });
    }

    /// `work` on every item, in parallel.
    pub fn map<'a, I: Sync, T: Send>(
        &mut self,
        items: &'a [I],
        work: impl Fn(&mut Runner, &'a I) -> T + Sync,
    ) -> Result<Vec<T>> {
        let values = self.each(items.len(), |runner, index| {
            ControlFlow::Continue(Some(work(runner, &items[index])))
        });
        self.cancel_token().check()?;
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let unused = Runner::new(self.cancel_token());
        let runner = std::mem::replace(&mut self.runner, unused);
        lock(&self.idle.0).push(runner);
    }
}
