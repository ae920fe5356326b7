//! The system calls that a confined program may not make: those that Landlock does not cover.

use std::collections::BTreeMap;
use std::io;

use seccompiler::{
    sock_filter, BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};

use libc::c_long;

use super::landlock::{VERSION, WITH_SIGNALS, WITH_TRUNCATION};

/// Calls that are newer than `libc`'s lists. They have one number on every architecture.
const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const SYS_REMOVEXATTRAT: c_long = 466;
const SYS_FILE_SETATTR: c_long = 469;

const REFUSED: &[c_long] = &[
    // The network, local sockets included, and a way round this filter.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Leaving the process group, which is killed as one.
    libc::SYS_setsid,
    // What is shared by name and is no file, or holds memory that no process is charged for.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_memfd_create,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    // Parts of the kernel that no solution needs.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    libc::SYS_ioprio_set,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SYS_SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_REMOVEXATTRAT,
    SYS_FILE_SETATTR,
];

/// Landlock does not guard a file's mode, owner or times. Linkers and build scripts set those of
/// their own files and would fail on a refusal, so these calls succeed and do nothing.
const IGNORED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
];

#[cfg(target_arch = "x86_64")]
const IGNORED_OLD: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_OLD: &[c_long] = &[];

/// These change another process unless their first argument is 0.
const ONLY_ON_ITSELF: [c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

const SIGNALLING: [c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// The commands of `fcntl` and `ioctl` that make a descriptor send signals to any process:
/// `F_SETOWN` and `F_SETOWN_EX`; `FIOSETOWN` and `SIOCSPGRP`.
const OWNER_COMMANDS: [u64; 2] = [8, 15];
const OWNER_REQUESTS: [u64; 2] = [0x8901, 0x8902];

fn architecture() -> Result<TargetArch, BackendError> {
    std::env::consts::ARCH.try_into()
}

pub fn is_available() -> bool {
    // SAFETY: takes no pointers.
    architecture().is_ok() && unsafe { libc::prctl(libc::PR_GET_SECCOMP) } != -1
}

/// `setpgid` is refused too, unless its unused third argument is `group_key`. Only the judge's
/// own code between `clone` and `execve` knows that.
///
/// The filters also block what this version of Landlock cannot. With `has_listener`, the supervisor
/// checks the target of each signal. Without it, a program may only signal its whole group.
pub fn filters(group_key: u32, has_listener: bool) -> io::Result<Vec<BpfProgram>> {
    let rule = |index, operator, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(
            index,
            SeccompCmpArgLen::Dword,
            operator,
            value,
        )?])
    };
    let always = |calls: &[c_long]| {
        calls.iter().map(|&call| (call as _, Vec::new())).collect::<BTreeMap<_, _>>()
    };
    let filter = |rules, error: i32| {
        let failure = SeccompAction::Errno(error as u32);
        BpfProgram::try_from(SeccompFilter::new(
            rules,
            SeccompAction::Allow,
            failure,
            architecture()?,
        )?)
    };
    let build = || -> Result<_, BackendError> {
        let mut refused = always(REFUSED);
        let mut refuse_if = |call: c_long, rules| refused.insert(call as _, rules);
        for call in ONLY_ON_ITSELF {
            refuse_if(call, vec![rule(0, SeccompCmpOp::Ne, 0)?]);
        }
        refuse_if(
            libc::SYS_setpriority,
            vec![rule(0, SeccompCmpOp::Ne, 0)?, rule(1, SeccompCmpOp::Ne, 0)?],
        );
        refuse_if(libc::SYS_setpgid, vec![rule(2, SeccompCmpOp::Ne, group_key.into())?]);
        // A pair of datagram sockets can still send to any address.
        let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW]
            .map(|kind| rule(1, SeccompCmpOp::MaskedEq(0xF), kind as u64));
        refuse_if(libc::SYS_socketpair, datagrams.into_iter().collect::<Result<_, _>>()?);
        // Typing into the user's terminal, and setting a file's flags.
        let requests = [libc::TIOCSTI, libc::TIOCLINUX, libc::FS_IOC_SETFLAGS];
        let requests = requests.map(|request| u64::from(request as u32));
        let any_of = |values: &[u64]| -> Result<Vec<_>, _> {
            values.iter().map(|&value| rule(1, SeccompCmpOp::Eq, value)).collect()
        };
        refuse_if(libc::SYS_ioctl, any_of(&[&requests[..], &OWNER_REQUESTS].concat())?);
        // Programs fall back on older calls when these are missing.
        let mut missing = vec![libc::SYS_openat2];
        if *VERSION < WITH_TRUNCATION {
            refuse_if(libc::SYS_truncate, Vec::new());
            // Landlock checks an open for writing, but `O_TRUNC` also works in the other modes.
            let mask = SeccompCmpOp::MaskedEq((libc::O_TRUNC | 3) as u64);
            let truncating = |index| -> Result<Vec<_>, _> {
                let with_mode = |mode| rule(index, mask.clone(), (libc::O_TRUNC | mode) as u64);
                [libc::O_RDONLY, 3].map(with_mode).into_iter().collect()
            };
            refuse_if(libc::SYS_openat, truncating(2)?);
            #[cfg(target_arch = "x86_64")]
            refuse_if(libc::SYS_open, truncating(1)?);
        }
        if *VERSION < WITH_SIGNALS {
            missing.push(libc::SYS_pidfd_send_signal);
            refuse_if(libc::SYS_fcntl, any_of(&OWNER_COMMANDS)?);
            if !has_listener {
                for call in SIGNALLING {
                    refuse_if(call, vec![rule(0, SeccompCmpOp::Ne, 0)?]);
                }
            }
        }
        Ok(vec![
            filter(refused, libc::EPERM)?,
            filter(always(&[IGNORED, IGNORED_OLD].concat()), 0)?,
            // It would fill a disk at once. Its callers fall back on writing.
            filter(always(&[libc::SYS_fallocate]), libc::EOPNOTSUPP)?,
            filter(always(&missing), libc::ENOSYS)?,
            without_x32(),
        ])
    };
    build().map_err(io::Error::other)
}

/// On x86-64 every call has a second number, with bit 30 set, which the lists above do not hold.
fn without_x32() -> BpfProgram {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 1 << 30, 1),
        step(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ]
}

/// Installs the filters in this process, and drops its capabilities, in case it is root's. It
/// allocates nothing. No program can regain either, since the filters set `no_new_privs`.
pub fn install(filters: &[BpfProgram]) -> bool {
    const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
    let (header, none) = ([CAPABILITY_VERSION_3, 0], [0_u32; 6]);
    // SAFETY: the arrays have the layouts of the kernel's header and of its two data structures.
    let dropped = unsafe { libc::syscall(libc::SYS_capset, header.as_ptr(), none.as_ptr()) } == 0;
    dropped && filters.iter().all(|filter| seccompiler::apply_filter(filter).is_ok())
}
