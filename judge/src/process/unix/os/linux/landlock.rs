//! Landlock, which keeps a program to certain files.
//!
//! Every version is enough. `seccomp` blocks what the older ones cannot.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, ABI,
};

use crate::process::unix::os::Grants;

/// The first versions that control truncation (Linux 6.2) and signals (Linux 6.12).
pub const WITH_TRUNCATION: i32 = 3;
pub const WITH_SIGNALS: i32 = 6;

/// The version in use, or 0 without Landlock. `JUDGE_LANDLOCK_ABI` lowers it, to test old kernels.
pub static VERSION: LazyLock<i32> = LazyLock::new(|| {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag, the call reads no memory.
    let kernel = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, ASK_FOR_VERSION) };
    let asked = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|text| text.parse().ok());
    (kernel as i32).min(asked.unwrap_or(i32::MAX)).clamp(0, WITH_SIGNALS)
});

fn forbidding_all() -> Result<RulesetCreated, RulesetError> {
    let abi = ABI::from(*VERSION);
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if *VERSION < WITH_SIGNALS {
        return ruleset.create();
    }
    ruleset.scope(Scope::from_all(abi))?.create()
}

pub fn is_available() -> bool {
    forbidding_all().is_ok()
}

/// A ruleset that allows this and nothing else. A path that does not exist needs no rule.
pub fn ruleset(grants: &Grants) -> io::Result<OwnedFd> {
    let abi = ABI::from(*VERSION);
    let mut refused = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev;
    refused.set(AccessFs::MakeSym, !grants.may_link);
    let kinds: [(_, BitFlags<AccessFs>); 3] = [
        (&grants.read, AccessFs::from_read(abi)),
        (&grants.list, AccessFs::ReadDir.into()),
        (&grants.write, AccessFs::from_all(abi) & !refused),
    ];
    let mut ruleset = forbidding_all().map_err(io::Error::other)?;
    for (paths, rights) in kinds {
        for path in paths {
            let Ok(opened) = PathFd::new(path) else { continue };
            let rights =
                if Path::is_dir(path) { rights } else { rights & AccessFs::from_file(abi) };
            ruleset =
                ruleset.add_rule(PathBeneath::new(opened, rights)).map_err(io::Error::other)?;
        }
    }
    Option::from(ruleset).ok_or_else(|| io::Error::other("Landlock made no ruleset"))
}
