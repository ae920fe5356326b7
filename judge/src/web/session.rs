//! One browser tab: its running jobs, the events that it has not fetched yet, and its results.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

use crate::engine::edit::cases::Deleted;
use crate::engine::inspect::Described;
use crate::engine::run::ProblemRun;
use crate::engine::Cancel;
use crate::process::lock;

const LONGEST_POLL: Duration = Duration::from_secs(20);
/// A hidden tab's timers fire only once a minute.
const ABANDONED_AFTER: Duration = Duration::from_secs(150);

/// A thread with as much stack as the terminal's requests have.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

#[derive(Default)]
pub struct Sessions {
    /// Each session by its name, with the time of its last call.
    open: Mutex<HashMap<String, (Arc<Session>, Instant)>>,
    /// Each running job holds a clone, so the number of references counts them.
    running: Arc<()>,
}

impl Sessions {
    /// The session of this name, which is started if it is not known.
    pub fn get(&self, name: &str) -> Arc<Session> {
        let mut all = lock(&self.open);
        let new = || (Arc::default(), Instant::now());
        let (session, last_seen) = all.entry(name.to_owned()).or_insert_with(new);
        *last_seen = Instant::now();
        session.clone()
    }

    pub fn has(&self, name: &str) -> bool {
        lock(&self.open).contains_key(name)
    }

    pub fn close(&self, name: &str) {
        lock(&self.open).remove(name).iter().for_each(|(session, _)| session.close());
    }

    pub fn close_abandoned(&self) {
        lock(&self.open).retain(|_, (session, last_seen)| {
            let is_abandoned = last_seen.elapsed() > ABANDONED_AFTER;
            if is_abandoned {
                session.close();
            }
            !is_abandoned
        });
    }

    /// Stops every job, and gives them a moment to remove their temporary files.
    pub fn close_all(&self) {
        lock(&self.open).drain().for_each(|(_, (session, _))| session.close());
        let deadline = Instant::now() + Duration::from_secs(3);
        while Arc::strong_count(&self.running) > 1 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn tell_all(&self, event: &Value) {
        for (session, _) in lock(&self.open).values() {
            session.state().events.push(event.clone());
            session.arrived.notify_all();
        }
    }
}

#[derive(Default)]
pub struct Session {
    state: Mutex<State>,
    arrived: Condvar,
}

#[derive(Default)]
pub struct State {
    /// The latest job of each kind: the number that the page gave it, and its token.
    jobs: HashMap<String, (u64, Cancel)>,
    pub events: Vec<Value>,
    /// The problem of the latest round.
    pub described: Option<Described>,
    /// The view of each early failure of the round that is under way, by the case's name.
    pub early_failures: HashMap<String, Value>,
    pub run: Option<Arc<ProblemRun>>,
    /// The failures of each row of the table.
    pub table: Vec<Arc<ProblemRun>>,
    /// The last counterexample's input and expected output.
    pub counterexample: Option<(Vec<u8>, Option<Vec<u8>>)>,
    pub deleted: Vec<Arc<Deleted>>,
}

impl Session {
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Takes the events so far. With `waits`, it first waits a while for one to arrive.
    pub fn take_events(&self, waits: bool) -> Vec<Value> {
        let mut state = self.state();
        if waits && state.events.is_empty() {
            let woken = self.arrived.wait_timeout(state, LONGEST_POLL);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        std::mem::take(&mut state.events)
    }

    /// Starts a job, and stops the earlier one of its kind. Calls can overtake each other, so a job
    /// whose number is not the highest of its kind does not start.
    pub fn start(
        self: &Arc<Self>,
        kind: &str,
        number: u64,
        work: Work,
        all: &Sessions,
    ) -> Result<()> {
        let cancel = Cancel::new()?;
        let jobs = &mut self.state().jobs;
        if jobs.get(kind).is_some_and(|(latest, _)| *latest >= number) {
            return Ok(());
        }
        if let Some((_, earlier)) = jobs.insert(kind.to_owned(), (number, cancel.clone())) {
            earlier.cancel();
        }
        let job = Job {
            session: self.clone(),
            kind: kind.to_owned(),
            number,
            cancel,
            _running: all.running.clone(),
        };
        worker().spawn(move || {
            if let Err(error) = work(&job) {
                job.say("fault", format!("{error:#}"));
            }
        })?;
        Ok(())
    }

    /// The job still sends the results that are complete.
    pub fn stop(&self, kind: &str) {
        self.state().jobs.get(kind).iter().for_each(|(_, cancel)| cancel.cancel());
    }

    fn close(&self) {
        self.state().jobs.values().for_each(|(_, cancel)| cancel.cancel());
        self.arrived.notify_all();
    }
}

pub type Work = Box<dyn FnOnce(&Job) -> Result<()> + Send>;

/// A running job's link to its session.
pub struct Job {
    session: Arc<Session>,
    kind: String,
    number: u64,
    pub cancel: Cancel,
    _running: Arc<()>,
}

impl Job {
    /// Changes the session, unless a later job has replaced this one.
    pub fn update(&self, change: &mut dyn FnMut(&mut State)) {
        let mut state = self.session.state();
        if state.jobs.get(&self.kind).is_some_and(|(latest, _)| *latest == self.number) {
            change(&mut state);
        }
    }

    /// Sends an event of this type. `event` is an object, or null.
    pub fn send(&self, name: &str, mut event: Value) {
        (event["type"], event["job"]) = (name.into(), self.number.into());
        self.update(&mut |state| state.events.push(event.take()));
        self.session.arrived.notify_all();
    }

    pub fn say(&self, name: &str, message: String) {
        self.send(name, serde_json::json!({ "message": message }));
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if thread::panicking() {
            self.say("fault", "the judge failed; see its terminal".into());
        }
        self.send("ended", Value::Null);
    }
}
