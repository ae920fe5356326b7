//! The test cases that no program may change.
//!
//! The list belongs to the whole process: a program of one request must not overwrite a case of
//! another. Each supervisor gets the list again whenever it has grown.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, Weak};

use anyhow::Result;

use super::{lock, system, Launch};

/// One problem's cases.
pub trait Protected: Send + Sync {
    /// Their files. A folder stands for every file below it that has the extension of a case.
    #[cfg_attr(windows, allow(dead_code))]
    fn paths(&self) -> Vec<OsString>;

    /// Copies them, unless that is done. It is called before a program whose writes cannot be refused.
    fn back_up(&self) -> Result<()>;
}

struct Registry {
    sets: Vec<Weak<dyn Protected>>,
    version: u64,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { sets: Vec::new(), version: 0 });

fn live_sets() -> Vec<Arc<dyn Protected>> {
    lock(&REGISTRY).sets.iter().filter_map(Weak::upgrade).collect()
}

/// Protects these cases from every program that starts while they are alive.
pub fn protect(cases: Weak<dyn Protected>) {
    let mut registry = lock(&REGISTRY);
    registry.sets.retain(|set| set.strong_count() > 0);
    registry.sets.push(cases);
    registry.version += 1;
}

/// All protected paths, if any were added since version `known`. It updates `known`.
#[cfg(unix)]
pub(super) fn paths_since(known: &mut u64) -> Option<Vec<OsString>> {
    let version = lock(&REGISTRY).version;
    let is_new = std::mem::replace(known, version) != version;
    is_new.then(|| live_sets().iter().flat_map(|set| set.paths()).collect())
}

/// Returns whether the supervisor must refuse this program's writes to the cases. Where it cannot
/// do so, the cases are copied first.
pub(super) fn prepare_for(launch: &Launch) -> Result<bool> {
    if launch.is_build || launch.rights.is_confined() {
        return Ok(false);
    }
    if system::can_refuse_writes(launch.words[0].as_ref()) {
        return Ok(true);
    }
    back_up().map(|()| false)
}

/// Copies all protected cases, before a program whose writes cannot be refused.
pub(super) fn back_up() -> Result<()> {
    live_sets().iter().try_for_each(|set| set.back_up())
}
