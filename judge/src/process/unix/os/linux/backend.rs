//! The Linux back end: one starter for each kind of [`Filtering`].

use std::ffi::CStr;
use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use super::starter::{divide_own_code, Filters, Starter};
use super::{landlock, listener, pin, seccomp, tree};
use crate::process::unix::os::groups::Groups;
use crate::process::unix::os::{
    checked, poll, Backend, Change, Exec, Filtering, Interest, Pid, Sample,
};

/// The best back end that this kernel allows. Emulators such as qemu-user refuse what a starter
/// needs, and get the portable one, which cannot confine. The supervisor is renamed to `name`.
pub fn backend(exec: &Exec, name: &CStr, can_intercept: bool) -> Box<dyn Backend> {
    match Starters::new(exec, name, can_intercept) {
        Ok(starters) => Box::new(starters),
        Err(_) => {
            // Its programs inherit the supervisor's cores.
            pin(None);
            Box::new(Groups)
        }
    }
}

/// All are forked at once, while the supervisor is still small.
struct Starters(Vec<(Filtering, Starter)>);

impl Starters {
    fn new(exec: &Exec, name: &CStr, can_intercept: bool) -> io::Result<Self> {
        // SAFETY: `name` is a C string.
        unsafe {
            // Under another name, `pkill -9 judge` leaves the supervisor alive to clean up.
            libc::prctl(libc::PR_SET_NAME, name.as_ptr());
            checked(libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1))?;
        }
        let mut kinds = vec![(Filtering::None, Filters::default())];
        if can_intercept {
            let pausing = Some(listener::filter(false));
            kinds.push((Filtering::CaseWrites, Filters { pausing, refusing: None }));
        }
        if let Ok(refusing) = seccomp::filters(exec.group_key, can_intercept) {
            let checks_signals = *landlock::VERSION < landlock::WITH_SIGNALS;
            let pausing = can_intercept.then(|| listener::filter(checks_signals));
            kinds.push((Filtering::Sandbox, Filters { pausing, refusing: Some(refusing) }));
        }
        divide_own_code();
        let start = |(kind, filters)| Ok((kind, Starter::new(exec, filters)?));
        kinds.into_iter().map(start).collect::<io::Result<_>>().map(Self)
    }

    fn pids(&self) -> Vec<Pid> {
        self.0.iter().map(|(_, starter)| starter.pid).collect()
    }
}

impl Backend for Starters {
    fn start(&mut self, exec: &Exec, kind: Filtering, meanwhile: &dyn Fn()) -> io::Result<Pid> {
        let found = self.0.iter_mut().find(|(own, _)| *own == kind);
        found.ok_or(io::ErrorKind::Unsupported)?.1.start(exec, meanwhile)
    }

    fn paused_calls(&self) -> Vec<Interest> {
        let listeners = self.0.iter().filter_map(|(_, starter)| starter.listener.as_ref());
        listeners.map(|listener| Interest::read(listener.as_fd())).collect()
    }

    fn answer_calls(&self, refuses: &mut dyn FnMut(&Change) -> bool) {
        for listener in self.0.iter().filter_map(|(_, starter)| starter.listener.as_ref()) {
            let mut interest = [Interest::read(listener.as_fd())];
            poll(&mut interest, Duration::ZERO);
            if interest[0].has_data() {
                listener::answer(listener, refuses);
            }
        }
    }

    fn sample(&self, _groups: &[Pid]) -> Vec<Sample> {
        tree::sample(&self.pids())
    }

    fn adopts_orphans(&self) -> bool {
        true
    }

    fn leftovers(&self) -> Vec<Pid> {
        tree::leftovers(&self.pids())
    }

    fn starvation_factor(&self) -> u32 {
        100
    }
}
