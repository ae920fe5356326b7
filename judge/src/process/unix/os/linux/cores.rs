//! Keeps a runner's thread, supervisor and starter on one core.
//!
//! They work strictly in turn. Without pinning, the scheduler spreads them out, and where every
//! core has a runner, each hand-over then waits behind another runner's program while its own
//! core idles. Programs are never tied to a core.

use std::sync::LazyLock;

/// The cores that this process was allowed before any pinning.
static ALLOWED: LazyLock<Option<libc::cpu_set_t>> = LazyLock::new(|| {
    // SAFETY: all-zero bytes are the empty set, and the size is the set's own.
    unsafe {
        let mut set = std::mem::zeroed();
        (libc::sched_getaffinity(0, size_of::<libc::cpu_set_t>(), &mut set) == 0).then_some(set)
    }
});

pub(super) fn allowed() -> Option<libc::cpu_set_t> {
    *ALLOWED
}

/// A core for each of `runners`, if they are as many as the cores.
pub fn cores_for(runners: usize) -> Option<Vec<usize>> {
    let allowed = allowed()?;
    // SAFETY: every index is within the set.
    let cores: Vec<usize> = (0..libc::CPU_SETSIZE as usize)
        .filter(|&core| unsafe { libc::CPU_ISSET(core, &allowed) })
        .collect();
    (cores.len() == runners).then_some(cores)
}

/// Ties the calling thread, and what it starts from now on, to one core, or frees it again.
/// A refusal only costs speed.
pub fn pin(core: Option<usize>) {
    let Some(mut set) = allowed() else { return };
    // SAFETY: the core came from a set, and the size is the set's own.
    unsafe {
        if let Some(core) = core {
            libc::CPU_ZERO(&mut set);
            libc::CPU_SET(core, &mut set);
        }
        libc::sched_setaffinity(0, size_of::<libc::cpu_set_t>(), &set);
    }
}
